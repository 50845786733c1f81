//! The code of the chosen case, with the calls that each line makes and what has just changed.

mod columns;
mod message;
mod rows;

use egui::{Align, Layout, Ui, vec2};

use super::screen::{FormFactor, is_large};
use super::widgets::{button, empty_message, toggle};
use crate::dataset::case::Panel;
use crate::teaching::lecture::action::{Action, Actions, HostAction};
use crate::teaching::lecture::compare::CodeTab;
use crate::teaching::lecture::state::AppState;
use crate::teaching::lecture::theme::SMALL;
use crate::teaching::listing::Language;

/// The width that holds the tabs and every button in one row.
const ONE_ROW: f32 = 540.0;

/// One function of a step's cases, with no buttons.
pub fn in_step(ui: &mut Ui, state: &AppState) {
    match &state.compare.message {
        Some(message) => message::show(ui, message, SMALL),
        None => columns::show(ui, state, if is_large(ui) { SMALL } else { 12.0 }),
    }
}

pub fn show(ui: &mut Ui, state: &AppState, actions: &mut Actions) {
    let (view, mode, large) = (&state.compare, state.selection.mode, state.appearance.large_code);
    let size = match (FormFactor::of(ui), large) {
        (FormFactor::Wide, true) => 20.0,
        (FormFactor::Wide, false) => 14.0,
        _ => 12.0,
    };
    if let Some(message) = &view.message {
        return message::show(ui, message, size);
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
        _ if state.shows_listed_code() && language.is_some() => columns::show(ui, state, size),
        (Some(Ok(text)), Some(shown)) => {
            let first = if state.appearance.panel == Panel::SetUp { 0 } else { text.start };
            let style =
                rows::Style { syntax: code.tab().syntax(mode), size, counts: Some(shown.job.mode) };
            let rows = rows::Rows::new(ui, text, 0..text.lines.len(), style, rest.width() - 6.0);
            rows.scroll(ui, (code.serial, code.tab(), code.shows_all), first);
        }
        (Some(Err(why)), _) => empty_message(ui, rest, why),
        _ if matches!(view.current, Some(Err(_))) => {
            empty_message(ui, rest, "This case cannot be drawn here, so it makes no calls.");
        }
        _ => {}
    }
}
