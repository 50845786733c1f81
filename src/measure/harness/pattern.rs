//! The texture of `cube-faces`: a chequered tile in a dark frame. A material's texture is a tinted
//! copy, or for a mesh with no texture coordinates, one texel.

use image::{Rgba, RgbaImage};
use serde::Serialize;

use crate::dataset::case::Api;
use crate::dataset::scene::{Scene, VertexFormat};
use crate::gl::{self, Gl, Probe};

/// The tile's sizes in texels, and its levels of grey.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
pub struct Pattern {
    pub side: u32,
    frame: u32,
    square: u32,
    frame_level: u8,
    square_levels: [u8; 2],
}

pub const PATTERN: Pattern =
    Pattern { side: 128, frame: 4, square: 32, frame_level: 110, square_levels: [255, 195] };

/// The tint that changes nothing.
pub const WHITE: [f32; 3] = [1.0; 3];

impl Pattern {
    /// The pattern of a scene's textures, if it has any.
    pub fn of(scene: &Scene) -> Self {
        match scene.mesh.format {
            VertexFormat::Textured => PATTERN,
            _ => Self { side: 1, frame: 0, ..PATTERN },
        }
    }

    /// Makes the texture with its mipmaps, and leaves it bound.
    pub fn create(self, gl: &Gl<impl Probe>, tint: [f32; 3]) -> u32 {
        let Self { side, frame, square, .. } = self;
        let texels = RgbaImage::from_fn(side, side, |x, y| {
            let in_frame = x.min(y) < frame || x.max(y) >= side - frame;
            let chequer = self.square_levels[((x / square + y / square) % 2) as usize];
            let level = if in_frame { self.frame_level } else { chequer };
            let [red, green, blue] = tint.map(|share| (share * f32::from(level)) as u8);
            Rgba([red, green, blue, 255])
        });
        let texture = gl.GenTexture();
        gl.BindTexture(gl::TEXTURE_2D, texture);
        gl.TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, gl::LINEAR_MIPMAP_LINEAR);
        if matches!(gl.capabilities.api, Api::Compat | Api::Es1) {
            gl.TexParameteri(gl::TEXTURE_2D, gl::GENERATE_MIPMAP, gl::TRUE.into());
            gl.TexImage2D(&texels);
        } else {
            gl.TexImage2D(&texels);
            gl.GenerateMipmap(gl::TEXTURE_2D);
        }
        texture
    }
}
