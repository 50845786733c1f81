//! A picture that a path draws off screen, at the size of its place in the layout. Drawing
//! there, as `bench` does, is what keeps the overlay and the swap out of the figures.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::Result;
use egui::{Color32, Rect, TextureId, Ui, pos2};
use egui_glow::Painter;
use glow::NativeTexture;

use crate::case::Size;
use crate::harness::{Renderer, Target};

pub struct Canvas {
    id: TextureId,
    wanted: Option<Size>,
    target: Option<Target>,
}

impl Canvas {
    pub fn new(painter: &mut Painter) -> Self {
        // No texture has this name, and nothing is shown before it is replaced.
        let id = painter.register_native_texture(NativeTexture(NonZeroU32::MAX));
        Self { id, wanted: None, target: None }
    }

    /// The size in pixels of its place in the layout.
    pub fn size(&self) -> Option<Size> {
        self.wanted
    }

    /// Takes a place in the layout, and shows the picture there if `visible`.
    pub fn show(&mut self, ui: &Ui, rect: Rect, visible: bool) {
        let pixels = (rect.size() * ui.pixels_per_point()).round().max(egui::Vec2::splat(1.0));
        self.wanted = Some(Size { width: pixels.x as u32, height: pixels.y as u32 });
        if visible && self.target.is_some() {
            let upside_down = Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0));
            ui.painter().image(self.id, rect, upside_down, Color32::WHITE);
        }
    }

    /// The target to draw into, once the canvas has a place.
    pub fn target(
        &mut self,
        renderer: &Rc<Renderer>,
        painter: &mut Painter,
    ) -> Result<Option<&Target>> {
        if let Some(size) = self.wanted
            && self.target.as_ref().map(|target| target.size) != Some(size)
        {
            let target = self.target.insert(Target::new(renderer, size)?);
            target.clear(renderer.scene_colors.get().background);
            if let Some(name) = target.texture.and_then(NonZeroU32::new) {
                painter.replace_native_texture(self.id, NativeTexture(name));
            }
        }
        Ok(self.target.as_ref())
    }
}
