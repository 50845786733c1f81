//! Pixels read back from the driver, and how two pictures differ.

use std::io::Cursor;

use anyhow::Result;
use image::{DynamicImage, ImageFormat, Pixel, RgbImage, RgbaImage};

use crate::dataset::case::Size;
use crate::gl::Device;

/// Colours may be this far apart, in levels of 255, and still count as the same.
const TOLERANCE: u8 = 2;

/// A frame's pixels, bottom row first, as GL gives them.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(RgbaImage);

/// How a picture compares with the one expected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    /// Pixels that the expected picture covers.
    pub covered: u64,
    /// Pixels that the picture itself covers.
    pub drawn: u64,
    /// Pixels that are more than two levels apart.
    pub differing: u64,
}

impl Difference {
    /// Whether no more than 0.1% of the covered pixels differ.
    pub fn is_small(self) -> bool {
        self.differing * 1000 <= self.covered
    }
}

impl Picture {
    /// Reads the bound framebuffer.
    pub fn read(device: &Device, size: Size) -> Self {
        let mut pixels = RgbaImage::new(size.width, size.height);
        device.read_pixels(size, &mut pixels);
        Self(pixels)
    }

    /// Compares with a picture of the same size, both drawn over `background`.
    pub fn difference(&self, expected: &Self, background: [u8; 3]) -> Difference {
        let apart = |a: &[u8], b: &[u8]| u64::from(!is_same_color(a, b));
        let mut difference = Difference::default();
        for (got, wanted) in self.0.as_chunks::<4>().0.iter().zip(expected.0.as_chunks::<4>().0) {
            let covered = apart(wanted, &background);
            difference.covered += covered;
            if got == wanted {
                difference.drawn += covered;
            } else {
                difference.drawn += apart(got, &background);
                difference.differing += apart(got, wanted);
            }
        }
        difference
    }

    /// The expected picture in dim grey, with red where this one differs from it.
    pub fn marked_on(&self, expected: &Self) -> Self {
        let mut marked = expected.0.clone();
        for (pixel, own) in marked.pixels_mut().zip(self.0.pixels()) {
            let grey = pixel.to_luma()[0] / 3;
            let is_same = is_same_color(&pixel.0, &own.0);
            pixel.0 = if is_same { [grey, grey, grey, 255] } else { [255, 60, 60, 255] };
        }
        Self(marked)
    }

    /// Whether every pixel has a colour.
    pub fn is_all(&self, color: [u8; 3]) -> bool {
        self.0.pixels().all(|pixel| is_same_color(&pixel.0, &color))
    }

    /// The bytes that it takes.
    pub fn memory(&self) -> usize {
        self.0.len()
    }

    /// The picture the right way up.
    pub fn upright(&self) -> RgbImage {
        DynamicImage::from(image::imageops::flip_vertical(&self.0)).into_rgb8()
    }

    /// As a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        encode(&self.upright().into(), ImageFormat::Png)
    }

    /// As a JPEG file small enough to keep with the results.
    pub fn thumbnail(&self) -> Result<Vec<u8>> {
        let (width, height) = (self.0.width().min(560), self.0.height().min(315));
        encode(&DynamicImage::from(self.upright()).thumbnail(width, height), ImageFormat::Jpeg)
    }
}

fn is_same_color(a: &[u8], b: &[u8]) -> bool {
    (0..3).all(|at| a[at].abs_diff(b[at]) <= TOLERANCE)
}

fn encode(image: &DynamicImage, format: ImageFormat) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format)?;
    Ok(file.into_inner())
}
