//! The pictures that have been dropped. The browser decodes those that a lesson names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use image::RgbaImage;
use wasm_bindgen::prelude::*;

use super::file_paths::{NOT_OPEN, best_matches};
use crate::teaching::lessons::{Lesson, MAX_PICTURE_BYTES, PICTURE_SIZE};

/// A file's pixels, or why it has none. `None` until the browser has been asked.
type Decoded = Option<Result<Arc<RgbaImage>, String>>;

#[derive(Default)]
pub struct Pictures(pub Vec<(PathBuf, Decoded)>);

/// The same limits as outside a browser.
#[wasm_bindgen]
pub struct PictureLimits {
    /// Of the file.
    pub bytes: u32,
    /// A wider picture is scaled down.
    pub width: u32,
    /// So is a higher one.
    pub height: u32,
}

/// The limits.
#[wasm_bindgen(js_name = pictureLimits)]
pub fn picture_limits() -> PictureLimits {
    let [width, height] = PICTURE_SIZE;
    PictureLimits { bytes: MAX_PICTURE_BYTES as u32, width, height }
}

impl Pictures {
    /// Gives a lesson its pictures, and a warning for each that is not here. It returns the paths
    /// of the files that the lesson names.
    pub fn open_in(&self, lesson: &mut Lesson) -> Vec<String> {
        let mut named = Vec::new();
        lesson.open_pictures(|wanted| {
            let (path, decoded) = self.find(wanted)?;
            named.push(path.display().to_string());
            decoded.clone().context(NOT_OPEN)?.map_err(|why| anyhow!(why))
        });
        named
    }

    fn find(&self, wanted: &Path) -> Result<&(PathBuf, Decoded)> {
        match best_matches(self.0.iter().map(|(path, _)| path.as_path()), wanted)[..] {
            [_, _, ..] => {
                bail!("two pictures have this file name; drop the folder that holds both")
            }
            ref best => self.0.iter().find(|(path, _)| best == [path]).context(NOT_OPEN),
        }
    }
}
