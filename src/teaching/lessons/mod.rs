//! Lessons: Markdown pages that the lecture shows as slides and steps. `docs/writing-lessons.md`
//! describes the format, and the pages in `docs/lessons` are built in.

mod command;
mod inline;
mod item;
mod markdown;
mod nearest;
mod page;
mod passage;
mod picture;
mod remarks;
mod slide;
mod source;
#[cfg(test)]
mod tests;
mod text;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use image::RgbaImage;
use itertools::Itertools;

use crate::dataset::case::{Flag, MeshName, Setting};
use crate::dataset::scene::SceneCache;
use crate::measure::plan::Request;
use crate::teaching::arguments::{Place, WindowArgs};
pub use nearest::ShownStep;
pub use passage::{Block, Code, Item, Passage, Table};
pub use picture::{MAX_PICTURE_BYTES, PICTURE_SIZE, Picture};
pub use remarks::{Remarks, Unshown, UnshownKind, Warning};
pub use source::MAX_PAGE_BYTES;
pub use text::{Mark, Span, Style, Text};

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../docs/lessons/", $name)))),*] };
}

/// The name and the text of each built-in page, in order.
pub const PAGES: &[(&str, &str)] = files![
    "0-four-ways.md",
    "1-vertex-by-vertex.md",
    "2-primitives.md",
    "3-indices.md",
    "4-display-lists.md",
    "5-client-arrays.md",
    "6-buffer-objects.md",
    "7-draw-calls.md",
    "8-measuring.md",
    "9-many-meshes.md",
    "10-state-changes.md",
    "11-streaming.md"
];

/// The same for the models that those pages name.
pub const MODELS: &[(&str, &str)] = files!["miswound-quad.obj"];

/// One page.
#[derive(Clone)]
pub struct Lesson {
    /// Its first heading, or else the name of its file.
    pub title: String,
    /// What the clicker moves through. The first is a slide.
    pub parts: Vec<Part>,
    /// What its author should know.
    pub remarks: Remarks,
    title_line: usize,
    /// Where its pictures are looked for.
    folder: PathBuf,
}

/// One click of a lesson.
#[derive(Clone)]
pub enum Part {
    /// Text that fills the window.
    Slide(Slide),
    /// A question about the next step. The step before it stays on the screen.
    Question(Passage),
    /// A view with a caption.
    Step(Step),
}

/// The start of a section of the page.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slide {
    /// Empty under the title.
    pub heading: Text,
    /// What stands under the heading.
    pub body: Passage,
}

impl Slide {
    /// Without styles, for a terminal or a screen reader.
    pub fn plain_text(&self) -> String {
        let texts = [self.heading.plain_text(), self.body.plain_text()];
        texts.iter().filter(|text| !text.is_empty()).join("\n")
    }
}

/// One item of a page's list of steps.
#[derive(Clone)]
pub struct Step {
    /// The heading that stands directly over its list, if one does.
    pub heading: String,
    /// What to show, and then what to show where the context cannot. There is at least one.
    pub versions: Vec<Version>,
}

/// A command with its caption.
#[derive(Clone)]
pub struct Version {
    /// What to look at.
    pub caption: Passage,
    /// The command. A model's path includes the folder of the page.
    pub args: WindowArgs,
    /// Where the command is in the page.
    pub line: usize,
}

/// The built-in lessons. Their models are added to `scenes`.
pub fn built_in(scenes: &mut SceneCache) -> Result<Vec<Lesson>> {
    let open = |(name, page): &(&str, &str)| {
        let lesson = Lesson::read(Path::new(name), without_the_manual(page).as_bytes())?;
        // A model of the user's own may have the same name.
        let is_open = |path: &Path| scenes.files().any(|file| file == path);
        if !lesson.models().all(|(path, _)| is_open(path)) {
            lesson
                .open_models(scenes, |path| built_in_model(path).context("it is not built in"))?;
        }
        Ok(lesson)
    };
    PAGES.iter().map(open).collect()
}

/// A built-in page without the paragraphs that point to the rest of the manual, which the program
/// does not have.
pub fn without_the_manual(page: &str) -> String {
    let page = page.replace("\r\n", "\n");
    let own = page.split("\n\n").filter(|paragraph| !paragraph.contains("](../")).join("\n\n");
    format!("{}\n", own.trim_end())
}

/// A folder's README tells of its lessons, and is none of them, unless it has steps.
pub fn is_readme(path: &Path, contents: &[u8]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with("readme")
        && Lesson::read(path, contents).is_ok_and(|page| page.steps().next().is_none())
}

/// The contents of a built-in lesson's model. With it, a step's command works in any folder.
pub fn built_in_model(path: &Path) -> Option<Vec<u8>> {
    MODELS.iter().find(|(name, _)| path == Path::new(name)).map(|&(_, text)| text.into())
}

/// The models that a command names, to point them at other files.
pub fn models_of(request: &mut Request) -> impl Iterator<Item = &mut PathBuf> {
    request.lists.get_mut(&Flag::Mesh).into_iter().flatten().filter_map(|mesh| match mesh {
        Setting::Mesh(MeshName::File(path)) => Some(path),
        _ => None,
    })
}

/// The number of each lesson: the one that its title starts with, or else its position.
pub fn numbers(lessons: &[Lesson]) -> impl Iterator<Item = usize> {
    lessons.iter().zip(1..).map(|(lesson, position)| lesson.own_number().unwrap_or(position))
}

/// The positions of the lesson, and of its part, that `place` stands for.
pub fn find(lessons: &[Lesson], place: Place) -> Result<(usize, usize)> {
    let at = place.lesson.map_or(Some(0), |wanted| numbers(lessons).position(|n| n == wanted));
    let at = at.ok_or_else(|| {
        anyhow!("there is no such lesson; the numbers are {}", numbers(lessons).join(", "))
    })?;
    let Some(step) = place.step else { return Ok((at, 0)) };
    let Lesson { title, parts, .. } = &lessons[at];
    let steps = || (0..parts.len()).filter(|&part| matches!(parts[part], Part::Step(_)));
    let part = step.checked_sub(1).and_then(|before| steps().nth(before));
    let has = match steps().count() {
        0 => "only slides".into(),
        count => format!("steps 1 to {count}"),
    };
    Ok((at, part.with_context(|| format!("\"{title}\" has {has}"))?))
}

impl Lesson {
    /// Reads the contents of the page at `path`. An error names its line.
    pub fn read(path: &Path, contents: &[u8]) -> Result<Self> {
        page::read(path, contents)
    }

    /// Adds the models that the steps name to `scenes`. `read` gives the contents of a file.
    pub fn open_models(
        &self,
        scenes: &mut SceneCache,
        mut read: impl FnMut(&Path) -> Result<Vec<u8>>,
    ) -> Result<()> {
        self.models().unique_by(|&(path, _)| path).try_for_each(|(path, line)| {
            let added = read(path).and_then(|contents| scenes.add_model(path, &contents));
            added.with_context(|| format!("line {line}: cannot use the mesh {}", path.display()))
        })
    }

    /// Gives each picture its pixels, or else a warning. `read` is called once for each file.
    pub fn open_pictures(&mut self, mut read: impl FnMut(&Path) -> Result<Arc<RgbaImage>>) {
        let mut files = HashMap::new();
        let passages = self.parts.iter_mut().flat_map(Part::passages_mut);
        for picture in passages.flat_map(Passage::pictures_mut) {
            let pixels = files
                .entry(picture.address().to_string())
                .or_insert_with(|| picture.path(&self.folder).and_then(|path| read(&path)));
            match pixels {
                Ok(pixels) => picture.pixels = Some(pixels.clone()),
                Err(why) => {
                    let name = remarks::excerpt(picture.address());
                    let text = format!("cannot show the picture {name}: {why:#}");
                    self.remarks.warn(picture.description.line, text);
                }
            }
        }
    }

    /// Warns of each line that would be shown with a letter that is not `in_font`.
    pub fn check_letters(&mut self, mut in_font: impl FnMut(char) -> bool) {
        let title = Span { text: self.title.clone(), line: self.title_line, ..Span::default() };
        let mut lacking = BTreeMap::<usize, Vec<char>>::new();
        for span in [&title].into_iter().chain(self.parts.iter().flat_map(Part::spans)) {
            for letter in span.text.chars().filter(|&it| !it.is_ascii() && !in_font(it)) {
                lacking.entry(span.line).or_default().push(letter);
            }
        }
        for (line, letters) in lacking {
            let letters = letters.iter().unique().join(" ");
            self.remarks
                .warn(line, format!("the font lacks these letters, and shows a box: {letters}"));
        }
    }

    /// The steps, in order.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.parts.iter().filter_map(Part::as_step)
    }

    /// The title without the number that it starts with.
    pub fn name(&self) -> &str {
        self.split_title().map_or(&self.title, |(_, name)| name)
    }

    fn own_number(&self) -> Option<usize> {
        Some(self.split_title()?.0)
    }

    fn split_title(&self) -> Option<(usize, &str)> {
        let (first, name) = self.title.split_once(' ')?;
        Some((first.strip_suffix(['.', ')', ':'])?.parse().ok()?, name))
    }

    /// Each model, to point it at another file.
    pub fn models_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let steps = self.parts.iter_mut().filter_map(|part| match part {
            Part::Step(step) => Some(&mut step.versions),
            _ => None,
        });
        steps.flatten().flat_map(|version| models_of(&mut version.args.scene.0))
    }

    /// Each model, with the line that names it.
    pub fn models(&self) -> impl Iterator<Item = (&Path, usize)> {
        let versions = self.steps().flat_map(|step| &step.versions);
        versions.flat_map(|version| {
            let meshes = version.args.scene.0.lists.get(&Flag::Mesh).into_iter().flatten();
            meshes.filter_map(|mesh| match mesh {
                Setting::Mesh(MeshName::File(path)) => Some((path.as_path(), version.line)),
                _ => None,
            })
        })
    }
}

impl Part {
    /// The step, if it is one.
    pub fn as_step(&self) -> Option<&Step> {
        if let Self::Step(step) = self { Some(step) } else { None }
    }

    fn passages_mut(&mut self) -> Vec<&mut Passage> {
        match self {
            Self::Slide(Slide { body, .. }) | Self::Question(body) => vec![body],
            Self::Step(step) => step.versions.iter_mut().map(|it| &mut it.caption).collect(),
        }
    }

    /// All the text that it can show.
    fn spans(&self) -> Vec<&Span> {
        match self {
            Self::Slide(slide) => slide.heading.0.iter().chain(slide.body.spans()).collect(),
            Self::Question(question) => question.spans(),
            Self::Step(step) => step.versions.iter().flat_map(|it| it.caption.spans()).collect(),
        }
    }
}
