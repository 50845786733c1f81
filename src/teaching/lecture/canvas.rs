//! A place in the layout for a picture that a path draws off screen. Drawing there, as `bench`
//! does, keeps the panels and the swap out of the figures.

use std::cell::Cell;

use egui::{Color32, Rect, TextureId, Ui, Vec2, pos2};

use crate::dataset::case::Size;

#[derive(Default)]
pub struct Canvas {
    size: Cell<Option<Size>>,
}

impl Canvas {
    /// The pixels that its place had when it was last shown.
    pub fn size(&self) -> Option<Size> {
        self.size.get()
    }

    /// Takes a place in the layout, and shows the picture there if there is one.
    pub fn show(&self, ui: &Ui, rect: Rect, picture: Option<TextureId>) {
        let pixels = (rect.size() * ui.pixels_per_point()).round().max(Vec2::splat(1.0));
        self.size.set(Some(Size { width: pixels.x as u32, height: pixels.y as u32 }));
        if let Some(picture) = picture {
            let upside_down = Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0));
            ui.painter().image(picture, rect, upside_down, Color32::WHITE);
        }
    }
}
