//! The code of the chosen case, with the calls that each line makes and what has just changed.

mod brief;
mod message;
mod rows;

use egui::{Align, Layout, Ui, vec2};

use super::screen::FormFactor;
use super::widgets::{button, empty_message, toggle};
use crate::draw::Mode;
use crate::teaching::lecture::action::{Action, Actions, HostAction};
use crate::teaching::lecture::compare::{CodeTab, CompareView};
use crate::teaching::listing::Language;

/// The width that holds the tabs and every button in one row.
const ONE_ROW: f32 = 540.0;

pub fn show(ui: &mut Ui, view: &CompareView, mode: Mode, large: bool, actions: &mut Actions) {
    let sizes = match (FormFactor::of(ui), large) {
        (FormFactor::Wide, true) => 18.0..=21.0,
        (FormFactor::Wide, false) => 14.0..=16.0,
        _ => 12.0..=13.0,
    };
    if let Some(message) = &view.message {
        return message::show(ui, message, *sizes.end());
    }
    let (code, is_wide) = (&view.code, ui.available_width() >= ONE_ROW);
    let text = view.shown().and(code.text());
    let language = code.tab().language().filter(|_| text.is_some_and(Result::is_ok));
    let listing_buttons = |ui: &mut Ui, actions: &mut Actions| {
        let Some(language) = language else { return };
        let save = if language == Language::C { "Save .c" } else { "Save .html" };
        button(ui, save, Action::Host(HostAction::Export(language)), actions);
        toggle(ui, "All lines", code.shows_all, Action::ToggleAllLines, actions);
    };
    if FormFactor::of(ui) == FormFactor::Wide {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (22.0, 1.0);
    }
    ui.spacing_mut().item_spacing.x = 4.0;
    let row = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
        for &tab in code.tabs() {
            // The padding makes the C tab wide enough for a finger.
            ui.spacing_mut().button_padding.x = if tab == CodeTab::C { 14.0 } else { 8.0 };
            toggle(ui, tab.name(mode), tab == code.tab(), Action::CodeTab(tab), actions);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, if large { "Shrink" } else { "Enlarge" }, Action::ToggleLargeCode, actions);
            if is_wide {
                listing_buttons(ui, actions);
            }
        });
    });
    if large && !is_wide && language.is_some() {
        let layout = Layout::right_to_left(Align::Center);
        ui.allocate_ui_with_layout(row, layout, |ui| listing_buttons(ui, actions));
    }

    let rest = ui.available_rect_before_wrap();
    match (text, view.shown()) {
        (Some(Ok(text)), Some(shown)) => rows::show(ui, code, text, shown.job.mode, sizes),
        (Some(Err(why)), _) => empty_message(ui, rest, why),
        _ if matches!(view.current, Some(Err(_))) => {
            empty_message(ui, rest, "This case cannot be drawn here, so it makes no calls.");
        }
        _ => {}
    }
}
