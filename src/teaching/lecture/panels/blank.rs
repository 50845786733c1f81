//! The screen while a lecturer wants the class to look elsewhere.

use egui::{Color32, CursorIcon, Ui};

use super::widgets::painted_button;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::appearance::Blank;

pub fn show(ui: &Ui, blank: Blank, actions: &mut Actions) {
    let color = match blank {
        Blank::Black => Color32::BLACK,
        Blank::White => Color32::WHITE,
    };
    let all = ui.ctx().viewport_rect();
    ui.painter().rect_filled(all, 0.0, color);
    let screen = painted_button(ui, all, "Show the lesson again", false);
    actions
        .extend(screen.on_hover_cursor(CursorIcon::None).clicked().then_some(Action::Blank(None)));
}
