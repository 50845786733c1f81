//! A picture that a page names. The host reads its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use image::RgbaImage;
use percent_encoding::percent_decode_str;

use super::Span;

/// The largest file of a picture that is read.
pub const MAX_PICTURE_BYTES: u64 = 32 << 20;
/// A larger picture is scaled down to fit in this width and height. Any context can hold it.
pub const PICTURE_SIZE: [u32; 2] = [1920, 1080];

/// A picture in a passage.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// As the page has it.
    address: String,
    /// What the page says of it, or else its address.
    pub description: Span,
    /// `None` if its file was not read.
    pub pixels: Option<Arc<RgbaImage>>,
}

impl Picture {
    pub(super) fn new(address: &str, mut description: Span) -> Self {
        if description.text.trim().is_empty() {
            description.text = super::remarks::excerpt(address);
        }
        Self { address: address.into(), description, pixels: None }
    }

    /// What stands for it where it cannot be shown.
    pub fn plain_text(&self) -> String {
        format!("[picture: {}]", self.description.text)
    }

    pub(super) fn address(&self) -> &str {
        &self.address
    }

    /// Its file, for a page in `folder`.
    pub(super) fn path(&self, folder: &Path) -> Result<PathBuf> {
        let path = percent_decode_str(&self.address).decode_utf8_lossy().replace('\\', "/");
        // One letter is a drive. Windows would ask another computer for a path that starts with `//`.
        let has_scheme = path.find(':').is_some_and(|before| before > 1);
        ensure!(
            !has_scheme && !path.starts_with("//") && !path.starts_with("/??/"),
            "cuberace shows only files, and never uses the network. Save it beside the page"
        );
        ensure!(is_picture(path.as_ref()), "it is not a PNG or JPEG file");
        Ok(folder.join(path))
    }
}

/// Whether a file's name is that of a picture that a lesson can show.
fn is_picture(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ["png", "jpg", "jpeg"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}
