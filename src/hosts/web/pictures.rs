//! The pictures that have been dropped. The browser decodes those that a lesson names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use image::RgbaImage;
use wasm_bindgen::prelude::*;

use super::opened::{NOT_OPEN, OpenedFiles, best_matches, keep, path_to_keep};
use crate::teaching::lessons::{Lesson, MAX_PICTURE_BYTES, PICTURE_SIZE};

/// A file's pixels, or why it has none. `None` until the browser has been asked.
type Decoded = Option<Result<Arc<RgbaImage>, String>>;

#[derive(Default)]
pub struct Pictures(Vec<(PathBuf, Decoded)>);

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

#[wasm_bindgen]
impl OpenedFiles {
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
        keep(&mut self.pictures.0, path.into(), Some(picture.map(Arc::new)));
    }

    /// Notes why a picture has no pixels.
    #[wasm_bindgen(js_name = refusePicture)]
    pub fn refuse_picture(&mut self, path: &str, why: String) {
        keep(&mut self.pictures.0, path.into(), Some(Err(why)));
    }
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
