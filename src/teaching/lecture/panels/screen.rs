//! The scale and the layout that the screen has room for.

use egui::{Rect, Ui, Vec2, vec2};

use super::widgets::{columns, rows};
use crate::teaching::lecture::appearance::Appearance;
use crate::teaching::lecture::theme;

/// The wide layout is made for this size, and is scaled to a window that is not much smaller.
const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);
const LEAST_SCALE: f32 = 0.75;
/// The least room, in points, that the wide layout and that any layout needs.
const LEAST_WIDE: Vec2 = vec2(1040.0, 580.0);
const LEAST_PORTRAIT: Vec2 = vec2(370.0, 560.0);
const LEAST_LANDSCAPE: Vec2 = vec2(700.0, 340.0);

/// The layout that the screen has room for. Larger text leaves less room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormFactor {
    /// Every panel at once.
    Wide,
    /// The picture, and one panel beside it.
    Landscape,
    /// The picture, and one panel under it.
    Portrait,
}

impl FormFactor {
    pub fn of(ui: &Ui) -> Self {
        let size = ui.ctx().content_rect().size();
        if size.x >= LEAST_WIDE.x && size.y >= LEAST_WIDE.y {
            Self::Wide
        } else if size.x > size.y {
            Self::Landscape
        } else {
            Self::Portrait
        }
    }

    /// Places for a picture and for the panel that goes with it.
    pub fn picture_and_panel(self, all: Rect) -> [Rect; 2] {
        match self {
            Self::Wide => columns(all, [0.48, 0.52]),
            Self::Landscape => columns(all, [0.44, 0.56]),
            Self::Portrait => rows(all, [0.44, 0.56]),
        }
    }
}

/// Sets the colours and the scale. If either changes, the frame is laid out again.
pub fn set_appearance(ui: &mut Ui, appearance: &Appearance) {
    let egui = ui.ctx().clone();
    let size = egui.content_rect().size() * egui.zoom_factor();
    let fit = (size / DESIGN_SIZE).min_elem();
    let text = 1.0 + 0.1 * f32::from(appearance.text_size);
    let least = if size.x > size.y { LEAST_LANDSCAPE } else { LEAST_PORTRAIT };
    let wanted = text * if fit >= LEAST_SCALE - 0.001 { fit } else { 1.0 };
    let zoom = wanted.min((size / least).min_elem()).max(0.3);
    if (zoom / egui.zoom_factor() - 1.0).abs() > 0.002 {
        egui.set_zoom_factor(zoom);
        egui.request_discard("a new scale");
    }
    theme::apply(ui, appearance.theme, FormFactor::of(ui) != FormFactor::Wide);
}

/// The screen; or for one that is too small even at the least scale, a layout that runs off it.
pub fn layout_rect(ui: &Ui) -> Rect {
    let screen = ui.ctx().content_rect();
    let least = if screen.width() > screen.height() { LEAST_LANDSCAPE } else { LEAST_PORTRAIT };
    Rect::from_min_size(screen.min, screen.size().max(least))
}
