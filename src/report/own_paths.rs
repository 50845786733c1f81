//! What a report says of a path that its user wrote. Its source is only ever text here.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde::Serialize;

use super::layout::{BOLD, FAULT, PLAIN, TextLayout};
use super::text::{portable_file_name, sanitize, sanitize_lines};
use crate::results::Language;
use crate::results::{CallUses, CaseResult, OwnPathResult, Results, Status, Verdict, checked_jpeg};
use crate::units::counted;

/// A path's verdict and the reason for it, safe for a terminal.
#[derive(Serialize)]
pub struct Judgement {
    /// The file's name.
    pub name: String,
    /// `wrong picture in 1 of its 3 cases`.
    pub verdict: String,
    /// Whether something went wrong.
    pub is_fault: bool,
    /// Whether it passed, and every one of its cases was timed.
    pub is_whole_pass: bool,
    /// `Set-up uses: buffers. A frame uses: buffers, instancing.`, if the run says.
    pub uses: Option<String>,
    /// The reason's first line.
    pub headline: Option<String>,
    /// Its other lines. A compiler lines them up, so they must not be wrapped.
    pub details: Vec<String>,
}

impl Judgement {
    /// One for each own path of a run.
    pub fn all(results: &Results) -> Vec<Self> {
        results.own_paths.iter().map(|path| Self::new(path, results)).collect()
    }

    /// That of one of them.
    pub fn new(path: &OwnPathResult, results: &Results) -> Self {
        let cases = results.cases_of(path).count();
        let is_fault = path.verdict.is_fault();
        let has_verdict = |case: &&CaseResult| match path.verdict {
            Verdict::Passed => case.status() == Status::Ok,
            _ => case.status().is_fault(),
        };
        let some = results.cases_of(path).filter(has_verdict).count();
        let is_partial = (1..cases).contains(&some);
        let verdict = match path.verdict {
            verdict if is_partial => format!("{verdict} in {some} of its {cases} cases"),
            verdict => verdict.to_string(),
        };
        let mut lines = sanitize_lines(path.reason.as_deref().unwrap_or_default().trim_end());
        Self {
            name: sanitize(&path.name.0),
            verdict,
            is_fault,
            uses: path.uses.as_ref().map(CallUses::in_words).map(|[set_up, frame]| {
                format!("The set-up uses: {set_up}. A frame uses: {frame}.")
            }),
            is_whole_pass: path.verdict == Verdict::Passed && !is_partial,
            headline: (!lines.is_empty()).then(|| lines.remove(0)),
            details: lines,
        }
    }

    /// The headline, unless it only repeats one of a compiler's lines.
    pub fn opening(&self) -> Option<&str> {
        self.headline.as_deref().filter(|line| !self.details.iter().any(|other| other == line))
    }

    /// All but the details, on one line.
    pub fn sentence(&self) -> String {
        let reason = self.headline.iter().map(|reason| format!(": {reason}")).join("");
        format!("{} ({}){reason}", self.name, self.verdict)
    }

    /// All of it, as lines.
    pub fn for_terminal(&self, layout: TextLayout) -> String {
        let style = if self.is_fault { FAULT } else { BOLD };
        let mut text = layout.paragraph("", &format!("{}: {}", self.name, self.verdict), style);
        text.extend(self.opening().map(|reason| layout.paragraph("  ", reason, PLAIN)));
        text.extend(
            self.details.iter().map(|line| format!("  {line}").trim_end().to_owned() + "\n"),
        );
        text.extend(
            self.uses.iter().filter(|_| !self.is_fault).map(|it| layout.paragraph("  ", it, PLAIN)),
        );
        text
    }
}

/// Whether its path's verdict already says why a case has no timings.
pub fn explains(results: &Results, case: &CaseResult) -> bool {
    results.own_path(&case.case.mode).is_some_and(|path| {
        let first_fault = results.cases_of(path).map(CaseResult::status).find(|it| it.is_fault());
        path.reason.as_ref().is_some_and(|reason| {
            first_fault == Some(case.status()) || reason.lines().next() == case.reason()
        })
    })
}

/// All that a page shows of a path.
#[derive(Serialize)]
pub struct PathReport {
    #[serde(flatten)]
    pub judgement: Judgement,
    opening: Option<String>,
    pictures: Option<Pictures>,
    files: Vec<ShownFile>,
}

#[derive(Serialize)]
struct ShownFile {
    name: String,
    lines: Vec<String>,
    /// The source to the last byte, for the link that saves it.
    base64: String,
}

#[derive(Serialize)]
struct Pictures {
    /// `8 objects`.
    subject: String,
    /// The path's, the reference and the difference, in base64.
    jpegs: Vec<String>,
}

impl PathReport {
    pub fn new(path: &OwnPathResult, results: &Results) -> Self {
        let pictures = path.pictures.as_ref().and_then(|pictures| {
            Some(Pictures {
                subject: counted(pictures.objects.into(), "object"),
                jpegs: pictures.all().into_iter().map(checked_jpeg).collect::<Option<_>>()?,
            })
        });
        let shown = |(place, text): (Vec<String>, &str)| ShownFile {
            name: place.join("/"),
            lines: sanitize_lines(text),
            base64: BASE64_STANDARD.encode(text),
        };
        let judgement = Judgement::new(path, results);
        Self {
            opening: judgement.opening().map(String::from),
            judgement,
            pictures,
            files: source_files(path).map(shown).collect(),
        }
    }
}

/// The name under which a path's source is saved. Whoever wrote the results file chose the path's
/// name, so it gets no ending but that of source code.
pub fn source_file_name(path: &OwnPathResult) -> String {
    let name = portable_file_name(&path.name.0);
    if Language::of_file(&name).is_some() { name } else { name + ".txt" }
}

/// A path's own file and then its headers, each with its folders and its name.
pub fn source_files(path: &OwnPathResult) -> impl Iterator<Item = (Vec<String>, &str)> {
    let headers = path.headers.iter().map(|header| {
        let mut place = header.name.split('/').map(portable_file_name).collect_vec();
        let ending = header.name.rsplit_once('.').unwrap_or_default().1.to_lowercase();
        let is_code = ["h", "hh", "hpp", "hxx", "inc", "inl", "glsl", "vert", "frag", "txt"]
            .contains(&ending.as_str());
        if !is_code && Language::of_file(&header.name).is_none() {
            place.iter_mut().next_back().into_iter().for_each(|name| *name += ".txt");
        }
        (place, header.source.as_str())
    });
    [(vec![source_file_name(path)], path.source.as_str())].into_iter().chain(headers)
}
