//! An off-screen picture to draw into.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};

use super::{Picture, Renderer};
use crate::dataset::case::Size;
use crate::gl::{self, Framebuffer};

/// A picture with colour and depth, and a spare one for timed frames to take turns with.
pub struct Target {
    /// Its size in pixels.
    pub size: Size,
    /// The colour buffer, for the window to show; `None` on a context without shaders.
    pub texture: Option<u32>,
    framebuffer: Framebuffer,
    spare: Framebuffer,
    renderer: Rc<Renderer>,
}

impl Target {
    /// The longest side that the driver allows.
    pub fn longest_side(renderer: &Renderer) -> u32 {
        let limits = [gl::MAX_RENDERBUFFER_SIZE, gl::MAX_TEXTURE_SIZE, gl::MAX_VIEWPORT_DIMS];
        limits
            // SAFETY: each has one value or two.
            .map(|limit| unsafe { renderer.device.integer(limit) } as u32)
            .into_iter()
            .fold(u32::MAX, u32::min)
    }

    /// The bytes that pictures of a size take beyond those of the default size: colour and depth
    /// twice, the frame read back, and the reference frames.
    pub fn extra_memory(size: Size) -> u64 {
        let bytes = |size: Size| 48 * u64::from(size.width) * u64::from(size.height);
        bytes(size).saturating_sub(bytes(Size::default()))
    }

    /// Allocates a target.
    pub fn new(renderer: &Rc<Renderer>, size: Size) -> Result<Self> {
        let [spare, framebuffer] = [(); 2].map(|()| renderer.device.create_framebuffer(size));
        let complete = renderer.device.framebuffer_is_complete();
        let (texture, renderer) = (framebuffer.texture, renderer.clone());
        let target = Self { size, texture, framebuffer, spare, renderer };
        target
            .renderer
            .device
            .check()
            .with_context(|| format!("cannot make a picture of {size}"))?;
        ensure!(complete, "the driver cannot draw into a picture of {size}");
        Ok(target)
    }

    /// Makes this what is drawn into and read from.
    pub fn bind(&self) {
        self.switch_to(false);
        self.renderer.device.silent().Viewport(
            0,
            0,
            self.size.width as i32,
            self.size.height as i32,
        );
    }

    /// Goes to the spare picture, which is never shown, or back. The target must be bound.
    pub(super) fn switch_to(&self, spare: bool) {
        self.renderer.device.bind_framebuffer(if spare { &self.spare } else { &self.framebuffer });
    }

    /// Fills the picture with one colour.
    pub fn clear(&self, color: [u8; 3]) {
        self.bind();
        self.renderer.device.silent().set_clear_color(color);
        self.renderer.device.silent().Clear(gl::COLOR_BUFFER_BIT);
    }

    /// Whether what is drawn can be read back. It clears the picture.
    pub fn holds_pixels(&self) -> bool {
        [[255, 0, 255], [0, 255, 0]].into_iter().all(|color| {
            self.clear(color);
            Picture::read(&self.renderer.device, Size { width: 1, height: 1 }).is_all(color)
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
        self.renderer.device.delete_framebuffer(&self.framebuffer);
        self.renderer.device.delete_framebuffer(&self.spare);
    }
}
