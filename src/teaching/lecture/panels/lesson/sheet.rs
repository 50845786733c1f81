//! Paints a passage that has been laid out.

use std::sync::Arc;

use egui::{
    Align, Color32, ColorImage, Galley, Id, Layout, Pos2, Rect, ScrollArea, TextureHandle,
    TextureOptions, Ui, UiBuilder, pos2, vec2,
};
use image::RgbaImage;

use crate::teaching::lecture::panels::widgets::painted_label;

/// Things in their places, measured from the top left corner.
#[derive(Default)]
pub struct Sheet {
    pub height: f32,
    /// From back to front.
    pub elements: Vec<Element>,
}

/// A `label` is what a screen reader says.
pub enum Element {
    Text { at: Pos2, galley: Arc<Galley>, label: String },
    Picture { rect: Rect, pixels: Arc<RgbaImage>, label: String },
    Fill { rect: Rect, rounding: f32, color: Color32 },
}

impl Sheet {
    /// It scrolls if it is taller than `rect`.
    pub fn show(&self, ui: &mut Ui, rect: Rect) {
        let builder = UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min));
        // Named after its text, so that each new text starts at its top.
        let labels: Vec<_> = self.elements.iter().filter_map(Element::label).collect();
        let area = ScrollArea::vertical().id_salt(labels).min_scrolled_height(0.0);
        area.auto_shrink(false).show(&mut ui.new_child(builder), |ui| {
            let (_, place) = ui.allocate_space(vec2(0.0, self.height));
            self.elements.iter().for_each(|element| element.paint(ui, place.min));
        });
    }
}

impl Element {
    fn label(&self) -> Option<&str> {
        match self {
            Self::Text { label, .. } | Self::Picture { label, .. } => Some(label),
            Self::Fill { .. } => None,
        }
    }

    fn paint(&self, ui: &Ui, corner: Pos2) {
        let (painter, shift) = (ui.painter(), corner.to_vec2());
        match self {
            Self::Text { at, galley, label } => {
                painter.galley(*at + shift, galley.clone(), Color32::PLACEHOLDER);
                painted_label(ui, galley.rect.translate(at.to_vec2() + shift), label);
            }
            Self::Picture { rect, pixels, label } => {
                let (rect, whole) =
                    (rect.translate(shift), Rect::from_two_pos(Pos2::ZERO, pos2(1.0, 1.0)));
                // A diagram with no background of its own was drawn for paper.
                painter.rect_filled(rect.shrink(0.5), 0.0, Color32::WHITE);
                painter.image(texture(ui, pixels).id(), rect, whole, Color32::WHITE);
                painted_label(ui, rect, label);
            }
            Self::Fill { rect, rounding, color } => {
                painter.rect_filled(rect.translate(shift), *rounding, *color);
            }
        }
    }
}

#[derive(Clone)]
struct Uploaded {
    pixels: Arc<RgbaImage>,
    texture: TextureHandle,
    last_pass: u64,
}

/// A picture's texture. Those of the pictures that have left the screen are freed.
fn texture(ui: &Ui, pixels: &Arc<RgbaImage>) -> TextureHandle {
    let (id, pass) = (Id::unique("lesson pictures"), ui.ctx().cumulative_pass_nr());
    let mut uploaded: Vec<Uploaded> = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    let known = uploaded.extract_if(.., |one| Arc::ptr_eq(&one.pixels, pixels)).next();
    let texture = known.map(|known| known.texture).unwrap_or_else(|| {
        let size = [pixels.width(), pixels.height()].map(|side| side as usize);
        let image = ColorImage::from_rgba_unmultiplied(size, pixels);
        ui.ctx().load_texture("lesson picture", image, TextureOptions::LINEAR)
    });
    uploaded.retain(|one| one.last_pass + 1 >= pass);
    uploaded.push(Uploaded { pixels: pixels.clone(), texture: texture.clone(), last_pass: pass });
    ui.data_mut(|data| data.insert_temp(id, uploaded));
    texture
}
