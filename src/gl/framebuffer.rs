//! Framebuffer objects, and reading pixels back.

use super::{self as gl, Device, Feature};
use crate::dataset::case::{Api, Size};

/// The names of a framebuffer object and of its colour and depth buffers.
#[derive(Default)]
pub(crate) struct Framebuffer {
    /// The colour buffer. Without shaders it is a renderbuffer instead, because such contexts
    /// take textures only in powers of two.
    pub texture: Option<u32>,
    name: u32,
    renderbuffers: [u32; 2],
}

impl Device {
    /// Creates a framebuffer object and binds it.
    pub(crate) fn create_framebuffer(&self, size: Size) -> Framebuffer {
        let (raw, capabilities, mut made) = (&self.raw, &self.capabilities, Framebuffer::default());
        let (width, height) = (size.width as i32, size.height as i32);
        let (depth_format, depth_attachment) = match capabilities.api {
            // The only way that WebGL 1 gives 24 bits.
            Api::Webgl1 => (gl::DEPTH_STENCIL, gl::DEPTH_STENCIL_ATTACHMENT),
            Api::Es1 | Api::Es2 if !capabilities.has_extension("GL_OES_depth24") => {
                (gl::DEPTH_COMPONENT16, gl::DEPTH_ATTACHMENT)
            }
            _ => (gl::DEPTH_COMPONENT24, gl::DEPTH_ATTACHMENT),
        };
        // SAFETY: every context in use has framebuffer objects; the pointers are to room for the
        // names asked for, or null for a texture without contents.
        unsafe {
            raw.GenFramebuffers(1, &mut made.name);
            raw.BindFramebuffer(gl::FRAMEBUFFER, made.name);
            raw.GenRenderbuffers(2, made.renderbuffers.as_mut_ptr());
            let attach = |name, format, attachment| {
                raw.BindRenderbuffer(gl::RENDERBUFFER, name);
                raw.RenderbufferStorage(gl::RENDERBUFFER, format, width, height);
                raw.FramebufferRenderbuffer(gl::FRAMEBUFFER, attachment, gl::RENDERBUFFER, name);
            };
            attach(made.renderbuffers[0], depth_format, depth_attachment);
            if capabilities.has(Feature::Shaders) {
                let (name, target) = (made.texture.insert(0), gl::TEXTURE_2D);
                raw.GenTextures(1, name);
                raw.BindTexture(target, *name);
                raw.TexParameteri(target, gl::TEXTURE_MIN_FILTER, gl::NEAREST as i32);
                raw.TexParameteri(target, gl::TEXTURE_MAG_FILTER, gl::NEAREST as i32);
                raw.TexParameteri(target, gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE as i32);
                raw.TexParameteri(target, gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE as i32);
                let (rgba, bytes, empty) = (gl::RGBA, gl::UNSIGNED_BYTE, std::ptr::null());
                raw.TexImage2D(target, 0, rgba as i32, width, height, 0, rgba, bytes, empty);
                raw.FramebufferTexture2D(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, target, *name, 0);
            } else {
                attach(made.renderbuffers[1], gl::RGBA8, gl::COLOR_ATTACHMENT0);
            }
        }
        made
    }

    /// Whether the driver can draw into the bound framebuffer.
    pub(crate) fn framebuffer_is_complete(&self) -> bool {
        // SAFETY: the call takes no pointer.
        unsafe { self.raw.CheckFramebufferStatus(gl::FRAMEBUFFER) == gl::FRAMEBUFFER_COMPLETE }
    }

    pub(crate) fn bind_framebuffer(&self, framebuffer: &Framebuffer) {
        self.silent().BindFramebuffer(gl::FRAMEBUFFER, framebuffer.name);
    }

    /// Makes the window, or the page's canvas, what is drawn into and read from.
    pub fn bind_window(&self) {
        self.silent().BindFramebuffer(gl::FRAMEBUFFER, 0);
    }

    /// A texture as egui takes it.
    pub fn glow_texture(&self, name: u32) -> Option<glow::Texture> {
        #[cfg(target_family = "wasm")]
        return self.raw.texture(name);
        #[cfg(not(target_family = "wasm"))]
        std::num::NonZeroU32::new(name).map(glow::NativeTexture)
    }

    pub(crate) fn delete_framebuffer(&self, framebuffer: &Framebuffer) {
        // SAFETY: the counts match the arrays.
        unsafe {
            self.raw.DeleteFramebuffers(1, &framebuffer.name);
            self.raw.DeleteRenderbuffers(2, framebuffer.renderbuffers.as_ptr());
            self.raw.DeleteTextures(1, &framebuffer.texture.unwrap_or(0));
        }
    }

    /// Reads the lower left part of the bound framebuffer as RGBA, bottom row first.
    pub(crate) fn read_pixels(&self, size: Size, into: &mut [u8]) {
        assert_eq!(into.len() as u64, 4 * u64::from(size.width) * u64::from(size.height));
        let (width, height, room) = (size.width as i32, size.height as i32, into.as_mut_ptr());
        // SAFETY: there is room for four bytes a pixel, and such rows are never padded.
        unsafe {
            self.raw.ReadPixels(0, 0, width, height, gl::RGBA, gl::UNSIGNED_BYTE, room.cast())
        };
    }
}
