//! The models and lessons that the visitor has dropped or chosen. They stay until the page closes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;
use itertools::Itertools;
use wasm_bindgen::prelude::*;

use super::Message;
use super::file_paths::{NOT_OPEN, best_matches, keep, parts, path_to_keep};
use super::pictures::Pictures;
use crate::dataset::scene::SceneCache;
use crate::measure::plan::Request;
use crate::teaching::arguments::{LessonChoice, Place};
use crate::teaching::lecture::font_coverage;
use crate::teaching::lessons::{self, Lesson, built_in_model};

/// The files, each with as much of its path as the browser told.
#[wasm_bindgen]
#[derive(Default)]
pub struct OpenedFiles {
    models: Vec<(PathBuf, Vec<u8>)>,
    lessons: Vec<(PathBuf, Lesson)>,
    pictures: Pictures,
}

/// A model that was taken.
#[wasm_bindgen(getter_with_clone)]
pub struct OwnModel {
    /// The path that it is kept under.
    pub path: String,
    /// What of the file is left out.
    pub notes: Vec<String>,
}

/// A lesson that was taken.
#[wasm_bindgen(getter_with_clone)]
pub struct OwnLesson {
    /// The path that it is kept under.
    pub path: String,
    /// Its title.
    pub title: String,
    /// A line for each model that it still waits for, with what to do.
    pub waits: String,
    /// The paths of the dropped pictures that it names.
    pub pictures: Vec<String>,
    /// What is probably not as its author meant it.
    pub warnings: Vec<String>,
}

#[wasm_bindgen]
impl OpenedFiles {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a model, or a new version of one. A bad file changes nothing.
    #[wasm_bindgen(js_name = addModel)]
    pub fn add_model(&mut self, name: &str, contents: Vec<u8>) -> Result<OwnModel, Message> {
        let path = path_to_keep(&self.models, name);
        let mut trial = SceneCache::default();
        trial.add_model(&path, &contents).with_context(|| format!("cannot use the mesh {name}"))?;
        Ok(OwnModel { path: keep(&mut self.models, path, contents), notes: trial.take_notes() })
    }

    /// The same for a lesson. It returns the path that it is kept under.
    #[wasm_bindgen(js_name = addLesson)]
    pub fn add_lesson(&mut self, name: &str, contents: &[u8]) -> Result<String, Message> {
        let path = path_to_keep(&self.lessons, name);
        let lesson = Lesson::read(&path, contents);
        let mut lesson = lesson.with_context(|| format!("cannot use the lesson {name}"))?;
        lesson.check_letters(font_coverage());
        Ok(keep(&mut self.lessons, path, lesson))
    }

    /// Notes a picture, or a new version of one. It returns the path that it is kept under.
    #[wasm_bindgen(js_name = addPicture)]
    pub fn add_picture(&mut self, name: &str) -> String {
        let path = path_to_keep(&self.pictures.0, name);
        keep(&mut self.pictures.0, path, None)
    }

    /// Takes a picture's pixels, with four bytes for each.
    #[wasm_bindgen(js_name = setPixels)]
    pub fn set_pixels(&mut self, path: &str, width: u32, height: u32, pixels: Vec<u8>) {
        let picture = RgbaImage::from_raw(width, height, pixels).ok_or("it is cut short".into());
        keep(&mut self.pictures.0, path.into(), Some(picture.map(Into::into)));
    }

    /// Notes why a picture has no pixels.
    #[wasm_bindgen(js_name = refusePicture)]
    pub fn refuse_picture(&mut self, path: &str, why: String) {
        keep(&mut self.pictures.0, path.into(), Some(Err(why)));
    }

    /// The lessons, in the order in which they came.
    #[wasm_bindgen(js_name = lessons)]
    pub fn own_lessons(&self) -> Vec<OwnLesson> {
        let named = self.named_by_lessons();
        let lack = |(model, _): (&Path, usize)| {
            let cause = self.find_model(model, &named).err()?;
            Some(format!("{}: {cause}", model.display()))
        };
        let describe = |(path, lesson): &(PathBuf, Lesson)| {
            let mut lesson = lesson.clone();
            let pictures = self.pictures.open_in(&mut lesson);
            let waits = lesson.models().filter_map(lack).unique().join("\n");
            OwnLesson {
                path: path.display().to_string(),
                title: lesson.title.clone(),
                waits,
                pictures,
                warnings: lesson.remarks.warnings.iter().map(ToString::to_string).collect(),
            }
        };
        self.lessons.iter().map(describe).collect()
    }
}

/// What the lecture's menu lists.
pub(super) struct LessonMenu {
    pub lessons: Vec<Lesson>,
    /// The file of each, unless it is built in.
    pub paths: Vec<Option<PathBuf>>,
    /// The positions of the lesson and of the part to open on.
    pub start: Option<(usize, usize)>,
}

impl OpenedFiles {
    /// The paths of the models.
    pub(super) fn model_paths(&self) -> impl Iterator<Item = &Path> {
        self.models.iter().map(|(path, _)| path.as_path())
    }

    /// The contents of an opened model, or of a built-in lesson's.
    pub(super) fn model(&self, path: &Path) -> Result<Vec<u8>> {
        let opened = self.models.iter().find(|(own, _)| own == path);
        let contents = opened.map(|(_, contents)| contents.clone());
        contents.or_else(|| built_in_model(path)).context(NOT_OPEN)
    }

    /// Makes the models that a request names the opened ones, and reads them.
    pub(super) fn scenes_for(&self, request: &mut Request) -> Result<SceneCache> {
        let named = lessons::models_of(request).map(|path| path.clone()).collect_vec();
        let mut scenes = SceneCache::default();
        for path in lessons::models_of(request) {
            self.point_at_opened(path, &named)?;
            scenes.add_model(path, &self.model(path)?)?;
        }
        Ok(scenes)
    }

    /// The built-in lessons and then the opened ones that have their models. An edited copy of a
    /// built-in lesson, which is one with its title, takes its place.
    pub(super) fn menu(&self, choice: Option<&LessonChoice>) -> Result<LessonMenu> {
        let mut lessons = lessons::built_in(&mut SceneCache::default())?;
        let mut paths: Vec<Option<&Path>> = vec![None; lessons.len()];
        for (path, lesson) in &self.lessons {
            let Ok(lesson) = self.with_opened_models(lesson) else { continue };
            let is_original =
                |&at: &usize| paths[at].is_none() && lessons[at].title == lesson.title;
            match (0..lessons.len()).find(is_original) {
                Some(at) => (paths[at], lessons[at]) = (Some(path.as_path()), lesson),
                None => {
                    paths.push(Some(path));
                    lessons.push(lesson);
                }
            }
        }
        let start = match choice {
            None => None,
            Some(LessonChoice { path: None, place }) => Some(lessons::find(&lessons, *place)?),
            Some(LessonChoice { path: Some(wanted), place }) => {
                let (path, part) = self
                    .find_lesson(wanted, *place)
                    .with_context(|| format!("cannot use the lesson {}", wanted.display()))?;
                paths.iter().position(|&own| own == Some(path)).map(|at| (at, part))
            }
        };
        let paths = paths.iter().map(|path| path.map(PathBuf::from)).collect();
        Ok(LessonMenu { lessons, paths, start })
    }

    /// The page and its part that a place in a page, or in a folder of pages, stands for.
    fn find_lesson(&self, wanted: &Path, place: Place) -> Result<(&Path, usize)> {
        let paths = || self.lessons.iter().map(|(path, _)| path.as_path());
        let (pages, place) = match best_matches(paths(), wanted)[..] {
            [page, ..] => (vec![page], place.in_one_page()),
            [] => {
                let folders = best_matches(paths().filter_map(Path::parent), wanted);
                (paths().filter(|path| path.parent() == folders.first().copied()).collect(), place)
            }
        };
        ensure!(!pages.is_empty(), NOT_OPEN);
        let chosen = self.lessons.iter().filter(|(path, _)| pages.contains(&path.as_path()));
        let chosen: Vec<_> = chosen.map(|(_, it)| self.with_opened_models(it)).try_collect()?;
        lessons::find(&chosen, place).map(|(at, part)| (pages[at], part))
    }

    fn named_by_lessons(&self) -> Vec<PathBuf> {
        let models = self.lessons.iter().flat_map(|(_, lesson)| lesson.models());
        models.map(|(path, _)| path.into()).collect()
    }

    /// The lesson with the opened models and pictures in place of those that it names.
    fn with_opened_models(&self, lesson: &Lesson) -> Result<Lesson> {
        let (named, mut lesson) = (self.named_by_lessons(), lesson.clone());
        lesson.models_mut().try_for_each(|path| self.point_at_opened(path, &named))?;
        self.pictures.open_in(&mut lesson);
        Ok(lesson)
    }

    fn point_at_opened(&self, model: &mut PathBuf, named: &[PathBuf]) -> Result<()> {
        let opened = self.find_model(model, named);
        *model = opened.with_context(|| format!("cannot use the mesh {}", model.display()))?;
        Ok(())
    }

    /// The opened model that `wanted` stands for. One file never stands for two of `named`.
    fn find_model(&self, wanted: &Path, named: &[PathBuf]) -> Result<PathBuf> {
        let matches = |wanted: &Path| best_matches(self.model_paths(), wanted);
        let is_shared = |file: &Path| {
            let mut others = named.iter().filter(|other| parts(other) != parts(wanted));
            parts(file) != parts(wanted) && others.any(|other| matches(other) == [file])
        };
        match matches(wanted)[..] {
            [file] if !is_shared(file) => Ok(file.into()),
            [] if built_in_model(wanted).is_some() => Ok(wanted.into()),
            [] => bail!(NOT_OPEN),
            _ => bail!("two models have this file name; drop the folder that holds them both"),
        }
    }
}

/// Whether a page among several only tells of the others.
#[wasm_bindgen(js_name = isReadme)]
pub fn is_readme(path: &str, contents: &[u8]) -> bool {
    lessons::is_readme(path.as_ref(), contents)
}
