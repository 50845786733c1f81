//! `cuberace lessons`, and the reading of a lecturer's pages.

use std::fs::File;
use std::io::Read;
use std::iter::{once, repeat};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage};
use itertools::Itertools;

use super::context;
use super::output::{self, OutputFile};
use crate::dataset::scene::SceneCache;
use crate::measure::arguments::BadUsage;
use crate::report::in_natural_order;
use crate::teaching::arguments::{LessonChoice, Place};
use crate::teaching::lecture::font_coverage;
use crate::teaching::lessons::{
    self, Lesson, MAX_PAGE_BYTES, MAX_PICTURE_BYTES, MODELS, PAGES, PICTURE_SIZE, Part, is_readme,
};

const FORMAT: (&str, &str) = ("README.md", include_str!("../../../docs/writing-lessons.md"));
/// Notepad adds `.txt` to a name unless it is told not to.
const PAGE_ENDINGS: [&str; 3] = [".md", ".markdown", ".md.txt"];

#[derive(clap::Args)]
pub struct Args {
    /// A page, or a folder of pages, to check and list in place of the built-in lessons
    path: Option<PathBuf>,
    /// Write the built-in lessons into this folder, as a start for your own
    #[arg(short, long, value_name = "DIR", conflicts_with = "path")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(folder) = args.output {
        return write_built_in(&folder);
    }
    let mut scenes = SceneCache::default();
    let all = read(args.path.as_deref(), &mut scenes)?;
    context::print_notes(&mut scenes);
    output::print(&outline(&all))
}

/// The lessons that `--lesson` names and the place in them. Their models are added to `scenes`.
pub fn choose(choice: &LessonChoice, scenes: &mut SceneCache) -> Result<(Vec<Lesson>, Place)> {
    let all = read(choice.path.as_deref(), scenes)?;
    let is_page = choice.path.as_ref().is_some_and(|path| !path.is_dir());
    let place = if is_page { choice.place.in_one_page() } else { choice.place };
    lessons::find(&all, place).map_err(|why| BadUsage(format!("--lesson: {why}")))?;
    Ok((all, place))
}

fn read(path: Option<&Path>, scenes: &mut SceneCache) -> Result<Vec<Lesson>> {
    match path {
        None => lessons::built_in(scenes),
        Some(folder) if folder.is_dir() => read_folder(folder, scenes),
        Some(page) => Ok(vec![read_page(page, scenes)?]),
    }
}

fn read_contents(page: &Path) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    File::open(page)?.take(MAX_PAGE_BYTES + 1).read_to_end(&mut contents)?;
    Ok(contents)
}

fn read_page(path: &Path, scenes: &mut SceneCache) -> Result<Lesson> {
    let mut read = || {
        let lesson = Lesson::read(path, &read_contents(path)?)?;
        lesson.open_models(scenes, context::read_model)?;
        anyhow::Ok(lesson)
    };
    let mut lesson = read().with_context(|| format!("cannot use the lesson {}", path.display()))?;
    lesson.open_pictures(read_picture);
    lesson.check_letters(font_coverage());
    for warning in &lesson.remarks.warnings {
        output::warn(&format!("{}: {warning}.", path.display()));
    }
    Ok(lesson)
}

/// The right way up, and no larger than a slide needs.
fn read_picture(path: &Path) -> Result<Arc<RgbaImage>> {
    let file = path.metadata()?;
    ensure!(file.is_file(), "it is not a file");
    ensure!(file.len() <= MAX_PICTURE_BYTES, "it is larger than the limit of 32 MiB");
    let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder()?;
    Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    let [width, height] = PICTURE_SIZE;
    if picture.width() > width || picture.height() > height {
        picture = picture.resize(width, height, FilterType::Triangle);
    }
    Ok(Arc::new(picture.into_rgba8()))
}

fn read_folder(folder: &Path, scenes: &mut SceneCache) -> Result<Vec<Lesson>> {
    let entries = folder.read_dir().and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let named =
        entries.iter().map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry));
    // Editors and macOS leave hidden files beside the pages.
    let pages = named.filter(|(name, _)| {
        !name.starts_with(['.', '~']) && PAGE_ENDINGS.iter().any(|ending| name.ends_with(ending))
    });
    let mut all = Vec::new();
    for (_, entry) in pages.sorted_by_key(|(name, _)| in_natural_order(name)) {
        if !read_contents(&entry.path()).is_ok_and(|it| is_readme(&entry.path(), &it)) {
            all.push(read_page(&entry.path(), scenes)?);
        }
    }
    ensure!(!all.is_empty(), "{} has no .md page", folder.display());
    Ok(all)
}

/// Every part of every lesson, with the numbers that `--lesson` takes, and all that is not shown.
fn outline(all: &[Lesson]) -> String {
    let mut lines = Vec::new();
    for (lesson, number) in all.iter().zip(lessons::numbers(all)) {
        lines.push(format!("{number}. {}", lesson.name()));
        let (mut step_number, mut heading) = (0, "");
        for part in &lesson.parts {
            match part {
                Part::Slide(slide) => lines.push(entry("slide", &slide.plain_text())),
                Part::Question(question) => lines.push(entry("ask", &question.plain_text())),
                Part::Step(step) => {
                    step_number += 1;
                    if std::mem::replace(&mut heading, &step.heading) != step.heading
                        && !heading.is_empty()
                    {
                        lines.push(entry("over", heading));
                    }
                    let labels = once(format!("{number}.{step_number}")).chain(repeat("or".into()));
                    let versions = labels.zip(&step.versions);
                    lines.extend(
                        versions.map(|(label, it)| entry(&label, &it.caption.plain_text())),
                    );
                }
            }
        }
        if !lesson.remarks.unshown.is_empty() {
            lines.push("  Not shown in the window:".into());
            lines.extend(lesson.remarks.unshown.iter().map(|unshown| format!("    {unshown}")));
        }
        lines.push(String::new());
    }
    lines.join("\n")
}

fn entry(label: &str, text: &str) -> String {
    let (first, others) = (format!("  {label:<6} "), " ".repeat(9));
    let options = textwrap::Options::new(80).initial_indent(&first).subsequent_indent(&others);
    textwrap::fill(text, options).trim_end().into()
}

/// Writes nothing if one of the files is there already.
fn write_built_in(folder: &Path) -> Result<()> {
    let files = || PAGES.iter().chain(MODELS).chain([&FORMAT]);
    for path in files().map(|(name, _)| folder.join(name)) {
        ensure!(
            path.symlink_metadata().is_err(),
            "{} is there already, so nothing was written; name a new folder",
            path.display()
        );
    }
    let shown = folder.display();
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {shown}"))?;
    for (name, text) in files() {
        OutputFile::check(&folder.join(name))?.write_text(&lessons::without_the_manual(text))?;
    }
    output::note(&format!(
        "Wrote {} lessons to {shown}. Its README.md describes the format.",
        PAGES.len()
    ));
    output::note(&format!("To show them: cuberace --lesson \"{shown}\""));
    Ok(())
}
