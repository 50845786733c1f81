//! What opens over the views: the menu, the list of modes, the keys, and notices.

use egui::{Align, Align2, Area, Frame, Grid, Id, Layout, Modal, RichText, ScrollArea, Ui, vec2};

use super::environment::Environment;
use super::screen::{FormFactor, layout_rect};
use super::widgets::{ROUNDING, button};
use super::{lesson, modes};
use crate::report::sanitize;
use crate::teaching::lecture::action::{Action, Actions, HostAction};
use crate::teaching::lecture::appearance::{Blank, Dialog};
use crate::teaching::lecture::benchmark::BenchmarkAction;
use crate::teaching::lecture::direction::Direction::{Back, Forward};
use crate::teaching::lecture::host::BenchmarkKind;
use crate::teaching::lecture::keys;
use crate::teaching::lecture::state::AppState;
use crate::teaching::lecture::theme::{self, BODY, SMALL};

pub fn show(
    ui: &Ui,
    dialog: Dialog,
    state: &AppState,
    environment: Environment,
    actions: &mut Actions,
) {
    let (title, widest) = match dialog {
        Dialog::Menu => ("Menu", 600.0),
        Dialog::Modes => ("Modes", 600.0),
        Dialog::Keys => ("Keys", 940.0),
    };
    let (style, room) = (ui.style().clone(), layout_rect(ui).size() - vec2(48.0, 100.0));
    let frame = Frame::popup(&style).inner_margin(16.0).corner_radius(ROUNDING);
    let modal = Modal::new(Id::unique(title)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_style(style);
        ui.set_width(room.x.min(widest));
        ui.horizontal(|ui| {
            ui.heading(title);
            let from_right = Layout::right_to_left(Align::Center);
            ui.with_layout(from_right, |ui| button(ui, "Close", Action::CloseDialog, actions));
        });
        let area = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        area.show(ui, |ui| match dialog {
            Dialog::Menu => menu(ui, state, environment, actions),
            Dialog::Modes => modes::list(ui, &state.selection, environment.support, actions),
            Dialog::Keys => key_lists(ui, environment.is_window),
        });
    });
    actions.extend(modal.backdrop_response.clicked().then_some(Action::CloseDialog));
}

/// A button for every action that has none elsewhere.
fn menu(ui: &mut Ui, state: &AppState, environment: Environment, actions: &mut Actions) {
    let mut closing = Actions::new();
    section(ui, "Lessons", |ui| lesson::choices(ui, &state.lessons, &mut closing));
    section(ui, "Scene", |ui| {
        let pause = if state.orbit.paused { "Keep turning" } else { "Pause" };
        button(ui, pause, Action::Pause, &mut closing);
        button(ui, "Start again", Action::Restart, &mut closing);
        button(ui, "Options", Action::ToggleOptions, &mut closing);
        let copy = if environment.is_window { "Copy the command" } else { "Copy the link" };
        button(ui, copy, Action::Host(HostAction::Copy), &mut closing);
    });
    section(ui, "This machine", |ui| {
        let open = BenchmarkAction::Open(BenchmarkKind::Prices);
        button(ui, "Measure the price list", Action::Benchmark(open), &mut closing);
    });
    section(ui, "Screen", |ui| {
        button(ui, "Smaller text", Action::TextSize(Some(Back)), actions);
        button(ui, "Larger text", Action::TextSize(Some(Forward)), actions);
        button(ui, "Light or dark", Action::ToggleTheme, actions);
        button(ui, "Hide panels", Action::TogglePanels, &mut closing);
        button(ui, "Full screen", Action::Host(HostAction::ToggleFullScreen), &mut closing);
        if state.lessons.is_open() {
            button(ui, "Black screen", Action::Blank(Some(Blank::Black)), &mut closing);
            button(ui, "White screen", Action::Blank(Some(Blank::White)), &mut closing);
        }
        if environment.is_window {
            button(ui, "Screenshot", Action::Host(HostAction::Screenshot), &mut closing);
        }
        button(ui, "Keys", Action::ToggleDialog(Dialog::Keys), actions);
    });
    if !environment.is_window {
        section(ui, "Page", |ui| {
            button(ui, "Open a file", Action::Host(HostAction::ChooseFiles), &mut closing);
            button(ui, "Start page", Action::Host(HostAction::StartPage), &mut closing);
        });
    }
    if !closing.is_empty() {
        actions.push(Action::CloseDialog);
        actions.append(&mut closing);
    }
    let driver = environment.driver;
    let kind = if driver.software { ", which is software and not a GPU" } else { "" };
    let about =
        format!("Drawn by {}{kind}. {} context, {}.", driver.renderer, driver.api, driver.version);
    ui.add_space(8.0);
    ui.label(RichText::new(sanitize(&about)).size(SMALL).weak());
}

fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    ui.label(RichText::new(title).font(theme::bold(SMALL)).weak());
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.spacing_mut().item_spacing.x = 6.0;
        contents(ui);
    });
}

fn key_lists(ui: &mut Ui, is_window: bool) {
    key_list(ui, &[keys::HELP, if is_window { keys::WINDOW_HELP } else { &[] }].concat());
    ui.add_space(4.0);
    ui.label(RichText::new("In a lesson, as in a slide program").font(theme::bold(BODY)));
    key_list(ui, keys::LESSON_HELP);
}

fn key_list(ui: &mut Ui, keys: &[(&str, &str)]) {
    let columns = if FormFactor::of(ui) == FormFactor::Wide { 2 } else { 1 };
    let (rows, widest) =
        (keys.len().div_ceil(columns), ui.available_width() / columns as f32 - 140.0);
    let grid = Grid::new(keys).spacing(vec2(14.0, 6.0)).min_row_height(24.0).max_col_width(widest);
    grid.show(ui, |ui| {
        for row in 0..rows {
            for (key, what) in keys.iter().skip(row).step_by(rows) {
                ui.label(RichText::new(*key).font(theme::bold(BODY)).color(theme::of(ui).accent));
                ui.label(*what);
            }
            ui.end_row();
        }
    });
}

pub fn notice(ui: &Ui, text: &str) {
    let area = Area::new(Id::unique(("notice", text))).anchor(Align2::CENTER_TOP, vec2(0.0, 4.0));
    let area = area.order(egui::Order::Tooltip).interactable(false);
    area.default_width(layout_rect(ui).width() * 0.9).show(ui.ctx(), |ui| {
        let frame = Frame::NONE.fill(theme::of(ui).highlight).corner_radius(ROUNDING);
        let text = RichText::new(sanitize(text)).color(theme::ON_HIGHLIGHT);
        frame.inner_margin(vec2(14.0, 6.0)).show(ui, |ui| ui.label(text));
    });
}
