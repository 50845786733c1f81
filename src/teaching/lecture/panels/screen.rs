//! The scale and the layout that the screen has room for.

use egui::{Id, Rect, Ui, Vec2, vec2};

use super::widgets::{columns, rows};
use crate::teaching::lecture::state::AppState;
use crate::teaching::lecture::theme;

/// The wide layout is made for this size, and is scaled to a window that is not much smaller.
const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);
const LEAST_SCALE: f32 = 0.75;
/// The least room, in points, that the wide layout and that any layout needs.
const LEAST_WIDE: Vec2 = vec2(1040.0, 580.0);
const LEAST_PORTRAIT: Vec2 = vec2(370.0, 560.0);
const LEAST_LANDSCAPE: Vec2 = vec2(700.0, 340.0);
/// On a screen at least as high as this, a lesson is for the back row. The screen is then
/// [`LARGE_HEIGHT`] points high, so that the smallest text is 3.5% of it.
const LEAST_PROJECTOR_HEIGHT: f32 = 500.0;
const LARGE_HEIGHT: f32 = theme::SMALL / 0.035;
const LEAST_LARGE: Vec2 = vec2(500.0, 280.0);
/// The smallest text that can be read on a phone.
const LEAST_TEXT: f32 = 11.0;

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
pub fn set_appearance(ui: &mut Ui, state: &AppState) {
    let (egui, appearance) = (ui.ctx().clone(), &state.appearance);
    let size = egui.content_rect().size() * egui.zoom_factor();
    let is_projector = size.x > size.y && size.y >= LEAST_PROJECTOR_HEIGHT;
    let is_large = is_projector && state.presents() && appearance.dialog.is_none();
    egui.data_mut(|data| data.insert_temp(Id::unique("is large"), is_large));
    let scale = match (size / DESIGN_SIZE).min_elem() {
        _ if is_large => size.y / LARGE_HEIGHT,
        fit if fit >= LEAST_SCALE - 0.001 => fit,
        _ => 1.0,
    };
    let text = 1.0 + 0.1 * f32::from(appearance.text_size);
    let zoom = (text * scale).min((size / least_room(ui)).min_elem()).max(0.3);
    if (zoom / egui.zoom_factor() - 1.0).abs() > 0.002 {
        egui.set_zoom_factor(zoom);
        egui.request_discard("a new scale");
    }
    theme::apply(ui, appearance.theme, FormFactor::of(ui) != FormFactor::Wide);
}

/// The screen; or for one that is too small even at the least scale, a layout that runs off it.
pub fn layout_rect(ui: &Ui) -> Rect {
    let screen = ui.ctx().content_rect();
    Rect::from_min_size(screen.min, screen.size().max(least_room(ui)))
}

fn least_room(ui: &Ui) -> Vec2 {
    match ui.ctx().content_rect().aspect_ratio() > 1.0 {
        true if is_large(ui) => LEAST_LARGE,
        true => LEAST_LANDSCAPE,
        false => LEAST_PORTRAIT,
    }
}

/// Whether the screen shows a lesson to the back row.
pub fn is_large(egui: &egui::Context) -> bool {
    egui.data(|data| data.get_temp(Id::unique("is large"))).unwrap_or(false)
}

/// No text is smaller than this.
pub fn least_text(ui: &Ui) -> f32 {
    if is_large(ui) { theme::SMALL } else { LEAST_TEXT }
}

/// Whether someone is about to use a button.
pub fn wants_buttons(ui: &Ui) -> bool {
    ui.input(|input| input.has_touch_screen() || input.pointer.time_since_last_movement() < 3.0)
}

/// On a projector, buttons are painted only when they are wanted. A screen reader always has them.
pub fn hide_unless_wanted(ui: &mut Ui) {
    if is_large(ui) && !wants_buttons(ui) {
        ui.set_opacity(0.0);
    }
}
