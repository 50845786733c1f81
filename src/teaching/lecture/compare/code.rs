//! The code of the chosen case, and which of its lines the case before did not have.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use strum::VariantArray;

use crate::dataset::case::Api;
use crate::dataset::scene::{Scene, SceneCache};
use crate::draw::Mode;
use crate::gl::{Capabilities, Observed};
use crate::measure::plan::Job;
use crate::teaching::lecture::direction::Direction;
use crate::teaching::listing::{self, CodeLine, Language, Listing, Receiver};
use crate::units::{counted, grouped};

/// The most lines that are shown, and the most characters of each. Only a mode whose calls follow
/// none of its loops has more.
const MOST_LINES: usize = 600;
const MOST_CHARACTERS: usize = 200;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, strum::VariantArray,
)]
pub enum CodeTab {
    #[default]
    C,
    WebGl,
    Shader,
    /// The mode's own file.
    Source,
}

impl CodeTab {
    /// The language, if the tab shows a listing.
    pub fn language(self) -> Option<Language> {
        match self {
            Self::C => Some(Language::C),
            Self::WebGl => Some(Language::JavaScript),
            Self::Shader | Self::Source => None,
        }
    }

    pub fn name(self, mode: Mode) -> &'static str {
        match self {
            Self::C => "C",
            Self::WebGl => "WebGL",
            Self::Shader => "Shader",
            Self::Source if is_rust(mode) => "Rust",
            Self::Source => "File",
        }
    }

    /// The language to colour it as, by its usual file ending.
    pub fn syntax(self, mode: Mode) -> &'static str {
        match self {
            Self::WebGl => "js",
            Self::Source if mode.file_name.ends_with(".js") => "js",
            Self::Source if is_rust(mode) => "rs",
            Self::C | Self::Shader | Self::Source => "c",
        }
    }
}

/// One tab's contents.
pub struct CodeText {
    pub lines: Vec<CodeLine>,
    /// For each line, whether the case before did not have it.
    pub changed: Vec<bool>,
    /// The line at which the part that matters most begins: the frame, or the draw function.
    pub start: usize,
}

impl CodeText {
    /// The lines of the set-up, or else of the frame.
    pub fn function(&self, set_up: bool) -> std::ops::Range<usize> {
        if set_up { 0..self.start.saturating_sub(1) } else { self.start..self.lines.len() }
    }

    /// Marks the lines that another text does not have. A call that has moved between the set-up
    /// and the frame is new there.
    fn mark_against(&mut self, other: &Self) {
        let (old, new) = (other.lines.split_at(other.start), self.lines.split_at(self.start));
        self.changed = [new_lines(old.0, new.0), new_lines(old.1, new.1)].concat();
    }

    fn new((mut lines, start): (Vec<CodeLine>, usize)) -> Self {
        lines.iter_mut().filter(|line| line.text.len() > MOST_CHARACTERS).for_each(|line| {
            line.text.replace_range(line.text.floor_char_boundary(MOST_CHARACTERS).., "…");
        });
        Self { changed: vec![false; lines.len()], lines, start }
    }
}

/// By the tab, and by whether it is a listing with all its lines.
type Texts = BTreeMap<(CodeTab, bool), Result<CodeText, String>>;

#[derive(Default)]
pub struct CodeView {
    pub chosen_tab: CodeTab,
    /// A user's own mode has no listing.
    has_only_source: bool,
    /// Whether a listing has its declarations and the state that every mode shares.
    pub shows_all: bool,
    /// The calls of one frame that our recorder takes in place of GL.
    pub recorder_calls: u64,
    /// Whether the next case is held against no other.
    is_first: bool,
    /// Goes up with each new case.
    pub serial: u32,
    /// Each tab's text, or why it has none.
    texts: Texts,
    texts_before: Texts,
    /// The code of the last two listed cases, and what that was made from.
    pub listed: Vec<Result<CodeText, String>>,
    listed_from: Option<(Vec<Job>, Language)>,
    /// The page of it that a step shows, and how many there were when it was last laid out.
    pub page: usize,
    pub pages: Cell<usize>,
}

impl CodeView {
    pub fn tabs(&self) -> &'static [CodeTab] {
        if self.has_only_source { &[CodeTab::Source] } else { CodeTab::VARIANTS }
    }

    /// The tab on show.
    pub fn tab(&self) -> CodeTab {
        if self.has_only_source { CodeTab::Source } else { self.chosen_tab }
    }

    /// What that tab shows.
    pub fn text(&self) -> Option<&Result<CodeText, String>> {
        self.texts.get(&(self.tab(), self.shows_all && self.tab().language().is_some()))
    }

    /// Forgets the case, so that no line of the next counts as changed.
    pub fn clear(&mut self) {
        (self.texts_before, self.page) = Default::default();
        self.texts.values_mut().flatten().for_each(|text| text.changed.fill(false));
        self.is_first = true;
        self.pages.set(1);
    }

    /// Says whether there was a page to turn to.
    pub fn turn_page(&mut self, direction: Direction) -> bool {
        let (old, last) = (self.page.min(self.pages.get().max(1) - 1), self.pages.get().max(1) - 1);
        self.page = direction.next_to(old).min(last);
        self.page != old
    }

    /// Lists the last two of some cases, each marked against the other. A listing needs no driver,
    /// so a mode that the context lacks gets one too.
    pub fn list(&mut self, jobs: &[Job], own: &Capabilities, scenes: &mut SceneCache) {
        let jobs = &jobs[jobs.len().saturating_sub(2)..];
        let language = self.chosen_tab.language().unwrap_or(Language::C);
        let from = Some((jobs.to_vec(), language));
        if std::mem::replace(&mut self.listed_from, from) == self.listed_from {
            return;
        }
        let mut list_on = |context: Capabilities| {
            let list = |job: &Job| {
                let scene = listing::scene_for(job, &context, scenes);
                let listing = scene.and_then(|scene| Listing::new(job.mode, &scene, &context));
                listing_lines(&listing, false).map(CodeText::new)
            };
            Vec::from_iter(jobs.iter().map(list))
        };
        self.listed = list_on(language.context(own));
        if self.listed.iter().any(Result::is_err) {
            self.listed = list_on(Capabilities::new(Api::Compat, (4, 6), ""));
        }
        if let [Ok(left), Ok(right)] = &mut self.listed[..] {
            left.mark_against(right);
            right.mark_against(left);
        }
    }

    /// Takes a new case, with its scene on its context and the calls of one frame.
    pub fn start(
        &mut self,
        job: &Job,
        scene: &Scene,
        capabilities: &Capabilities,
        counted: &Observed,
    ) {
        self.texts_before = std::mem::take(&mut self.texts);
        if std::mem::take(&mut self.is_first) {
            self.texts_before.clear();
        }
        self.serial += 1;
        (self.has_only_source, self.recorder_calls) = (!is_rust(job.mode), 0);
        if self.has_only_source {
            return self.add((CodeTab::Source, false), Ok(file_lines(job.mode.source, counted)));
        }
        let listing = Listing::new(job.mode, scene, capabilities);
        if let Ok(listing) = &listing {
            self.recorder_calls = listing::calls_to(Receiver::Recorder, &listing.frame);
        }
        let shaders = match listing::shaders(job.mode, scene, capabilities) {
            Some(sources) => Ok((shader_lines(sources), 0)),
            None => Err("The fixed pipeline has no shaders. Its calls are in the C tab.".into()),
        };
        let own = if capabilities.api.is_webgl() { CodeTab::WebGl } else { CodeTab::C };
        self.add_listing(own, &listing.map(with_total));
        self.add((CodeTab::Shader, false), shaders);
        self.add((CodeTab::Source, false), Ok(rust_lines(job, counted)));
    }

    /// Lists the case in the language that is not its context's, once that tab is chosen. That
    /// can need a scene of its own. It gets no total, which could differ from that of the frames
    /// on show.
    pub fn complete(&mut self, job: &Job, own: &Capabilities, scenes: &mut SceneCache) {
        let Some(language) = self.tab().language().filter(|_| self.text().is_none()) else {
            return;
        };
        let capabilities = language.context(own);
        let listing = listing::scene_for(job, &capabilities, scenes)
            .and_then(|scene| Listing::new(job.mode, &scene, &capabilities));
        self.add_listing(self.tab(), &listing);
    }

    fn add_listing(&mut self, tab: CodeTab, listing: &Result<Listing>) {
        for is_whole in [false, true] {
            self.add((tab, is_whole), listing_lines(listing, is_whole));
        }
    }

    fn add(&mut self, key: (CodeTab, bool), text: Result<(Vec<CodeLine>, usize), String>) {
        let mut text = text.map(CodeText::new);
        if let (Ok(text), Some(Ok(before))) = (&mut text, self.texts_before.get(&key))
            && key.0 != CodeTab::Source
        {
            text.mark_against(before);
        }
        self.texts.insert(key, text);
    }
}

/// Adds the frame's calls to its first line.
fn with_total(mut listing: Listing) -> Listing {
    let calls = |receiver| listing::calls_to(receiver, &listing.frame);
    let total = match (counted(calls(Receiver::Gl), "call"), calls(Receiver::Recorder)) {
        (to_gl, 0) => format!(" // {to_gl}"),
        (to_gl, recorded) => format!(" // {to_gl} to GL, {} to the recorder", grouped(recorded)),
    };
    listing.frame[0].text += &total;
    listing
}

/// All of a listing, or else its two functions with the shared state folded.
fn listing_lines(
    listing: &Result<Listing>,
    is_whole: bool,
) -> Result<(Vec<CodeLine>, usize), String> {
    let listing = listing.as_ref().map_err(|why| format!("{why:#}"))?;
    let lines = match is_whole {
        true => listing.lines(),
        false => [&listing.folded_set_up[..], &listing.frame].join(&CodeLine::default()),
    };
    if lines.len() > MOST_LINES {
        return Err("These calls do not fold into loops. `cuberace trace` prints them all.".into());
    }
    let start = lines.len() - listing.frame.len();
    Ok((lines, start))
}

fn shader_lines([vertex, fragment]: [String; 2]) -> Vec<CodeLine> {
    let text = format!("// The vertex shader\n{vertex}\n// The fragment shader\n{fragment}");
    CodeLine::all(&text).collect()
}

fn is_rust(mode: Mode) -> bool {
    mode.file_name.ends_with(".rs")
}

/// A user's file with its own indentation, and the calls that each line made in one frame.
fn file_lines(source: &str, counted: &Observed) -> (Vec<CodeLine>, usize) {
    let line = |(text, number)| CodeLine {
        calls: counted.own_lines.get(&number).copied(),
        ..CodeLine::new(0, text)
    };
    let lines: Vec<CodeLine> = source.lines().zip(1..).map(line).collect();
    let first_call = lines.iter().position(|line| line.calls.is_some()).unwrap_or(0);
    // From the line that opens the function.
    let is_outermost = |line: &CodeLine| line.text.starts_with(char::is_alphabetic);
    let start = lines[..first_call].iter().rposition(is_outermost).unwrap_or(0);
    (lines, start)
}

/// The mode's own file, with the calls that each line made in one frame.
fn rust_lines(job: &Job, counted: &Observed) -> (Vec<CodeLine>, usize) {
    let name = CodeLine::new(0, format!("// src/paths/{}", job.mode.file_name));
    let mut lines: Vec<CodeLine> =
        [name].into_iter().chain(CodeLine::all(job.mode.source)).collect();
    for call in &counted.lines {
        let is_own = Path::new(call.site.file()).file_name() == Some(job.mode.file_name.as_ref());
        if let Some(line) = lines.get_mut(call.site.line() as usize).filter(|_| is_own) {
            *line.calls.get_or_insert(0) += call.calls;
        }
    }
    let start = lines.iter().position(|line| line.text.contains("fn draw(")).unwrap_or(0);
    (lines, start)
}

/// Which of `now` are not in the longest sequence of lines that both have. Comments, such as the
/// one with the frame's calls, do not count.
fn new_lines(before: &[CodeLine], now: &[CodeLine]) -> Vec<bool> {
    fn code(line: &CodeLine) -> Option<&str> {
        line.text.split(" //").next()
    }
    let (before, now): (Vec<_>, Vec<_>) =
        (before.iter().map(code).collect(), now.iter().map(code).collect());
    let mut changed: Vec<bool> = now.iter().map(|line| !matches!(line, Some("" | "}"))).collect();
    for step in similar::capture_diff_slices(similar::Algorithm::Myers, &before, &now) {
        if step.tag() == similar::DiffTag::Equal {
            changed[step.new_range()].fill(false);
        }
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lines_that_were_put_in_are_new() {
        let mut random = fastrand::Rng::with_seed(8);
        for _ in 0..200 {
            let (mut before, mut now, mut added) = (Vec::new(), Vec::new(), Vec::new());
            for _ in 0..random.usize(..30) {
                let (kind, line) = (random.usize(..3), random.u8(..4));
                let line = CodeLine::new(0, format!("{} {line}", ["kept", "gone", "new"][kind]));
                before.extend((kind != 2).then(|| line.clone()));
                now.extend((kind != 1).then_some(line));
                added.extend((kind != 1).then_some(kind == 2));
            }
            assert_eq!(new_lines(&before, &now), added);
        }
    }
}
