//! An off-screen picture to draw into.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::{Picture, Renderer};
use crate::case::{Api, Size};
use crate::gl::{self, Feature};

/// A framebuffer object with colour and depth.
pub struct Target {
    /// Its size in pixels.
    pub size: Size,
    /// The colour buffer, for the window to show. Without shaders it is a renderbuffer, because
    /// such contexts take textures only in powers of two.
    pub texture: Option<u32>,
    framebuffer: u32,
    renderbuffers: [u32; 2],
    renderer: Rc<Renderer>,
}

impl Target {
    /// The longest side that the driver allows.
    pub fn longest_side(renderer: &Renderer) -> u32 {
        let limits = [gl::MAX_RENDERBUFFER_SIZE, gl::MAX_TEXTURE_SIZE, gl::MAX_VIEWPORT_DIMS];
        limits
            .map(|limit| renderer.device.integer(limit) as u32)
            .into_iter()
            .fold(u32::MAX, u32::min)
    }

    /// Allocates a target.
    pub fn new(renderer: &Rc<Renderer>, size: Size) -> Result<Self> {
        let (raw, capabilities) = (&renderer.device.raw, &renderer.device.capabilities);
        let (width, height) = (size.width as i32, size.height as i32);
        let shallow = matches!(capabilities.api, Api::Es1 | Api::Es2)
            && !capabilities.has_extension("GL_OES_depth24");
        let mut target = Self {
            size,
            texture: None,
            framebuffer: 0,
            renderbuffers: [0; 2],
            renderer: renderer.clone(),
        };
        // SAFETY: every context in use has framebuffer objects; the pointers are to room for the
        // names asked for, or null for a texture without contents.
        let status = unsafe {
            raw.GenFramebuffers(1, &mut target.framebuffer);
            raw.BindFramebuffer(gl::FRAMEBUFFER, target.framebuffer);
            raw.GenRenderbuffers(2, target.renderbuffers.as_mut_ptr());
            let attach = |name, format, attachment| {
                raw.BindRenderbuffer(gl::RENDERBUFFER, name);
                raw.RenderbufferStorage(gl::RENDERBUFFER, format, width, height);
                raw.FramebufferRenderbuffer(gl::FRAMEBUFFER, attachment, gl::RENDERBUFFER, name);
            };
            let depth = if shallow { gl::DEPTH_COMPONENT16 } else { gl::DEPTH_COMPONENT24 };
            attach(target.renderbuffers[0], depth, gl::DEPTH_ATTACHMENT);
            if capabilities.has(Feature::Shaders) {
                let (name, kind) = (target.texture.insert(0), gl::TEXTURE_2D);
                raw.GenTextures(1, name);
                raw.BindTexture(kind, *name);
                raw.TexParameteri(kind, gl::TEXTURE_MIN_FILTER, gl::NEAREST as i32);
                raw.TexParameteri(kind, gl::TEXTURE_MAG_FILTER, gl::NEAREST as i32);
                raw.TexParameteri(kind, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE as i32);
                raw.TexParameteri(kind, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE as i32);
                let (rgba, empty) = (gl::RGBA, std::ptr::null());
                raw.TexImage2D(
                    kind,
                    0,
                    rgba as i32,
                    width,
                    height,
                    0,
                    rgba,
                    gl::UNSIGNED_BYTE,
                    empty,
                );
                raw.FramebufferTexture2D(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, kind, *name, 0);
            } else {
                attach(target.renderbuffers[1], gl::RGBA8, gl::COLOR_ATTACHMENT0);
            }
            raw.CheckFramebufferStatus(gl::FRAMEBUFFER)
        };
        renderer.device.check().with_context(|| format!("cannot make a picture of {size}"))?;
        ensure!(
            status == gl::FRAMEBUFFER_COMPLETE,
            "the driver cannot draw into a picture of {size}"
        );
        Ok(target)
    }

    /// Makes this what is drawn into and read from.
    pub fn bind(&self) {
        let raw = &self.renderer.device.raw;
        // SAFETY: the name is this context's.
        unsafe {
            raw.BindFramebuffer(gl::FRAMEBUFFER, self.framebuffer);
            raw.Viewport(0, 0, self.size.width as i32, self.size.height as i32);
        }
    }

    /// Fills the picture with one colour.
    pub fn clear(&self, color: [u8; 3]) {
        let (raw, [red, green, blue]) =
            (&self.renderer.device.raw, color.map(|level| f32::from(level) / 255.0));
        self.bind();
        // SAFETY: neither call takes a pointer.
        unsafe {
            raw.ClearColor(red, green, blue, 1.0);
            raw.Clear(gl::COLOR_BUFFER_BIT);
        }
    }

    /// Whether what is drawn can be read back. It clears the picture.
    pub fn holds_pixels(&self) -> bool {
        [[255, 0, 255], [0, 255, 0]].into_iter().all(|color| {
            self.clear(color);
            Picture::read(&self.renderer.device, Size { width: 1, height: 1 }).upright()[(0, 0)].0
                == color
        })
    }

    /// What has been drawn.
    pub fn read(&self) -> Picture {
        self.bind();
        Picture::read(&self.renderer.device, self.size)
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        let raw = &self.renderer.device.raw;
        // SAFETY: the names are this context's, and the counts match the arrays.
        unsafe {
            raw.DeleteFramebuffers(1, &self.framebuffer);
            raw.DeleteRenderbuffers(2, self.renderbuffers.as_ptr());
            raw.DeleteTextures(1, &self.texture.unwrap_or(0));
        }
    }
}
