//! The layout, and a file for each panel. A panel is given what it shows, and returns actions.

mod bar_chart;
mod bars;
mod benchmark;
mod code;
mod command;
mod compare;
mod controls;
mod diagram;
mod dialogs;
mod header;
mod lesson;
mod modes;
mod options;
mod race;
mod scene;
mod step;
mod step_indices;
mod step_memory;
mod step_model;
mod step_vertices;
mod timing;
mod widgets;

use egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui, UiBuilder, Vec2, vec2};

use super::action::Actions;
use super::state::{AppState, Appearance};
use super::support::Support;
use super::theme;
use crate::case::View;
use crate::results::Driver;
use widgets::{card, columns, rows};

/// The wide layout is made for this size, and is scaled to a window that is not much smaller.
const DESIGN_SIZE: Vec2 = vec2(1280.0, 720.0);
const LEAST_SCALE: f32 = 0.75;
/// The least room, in points, that the wide layout and that any layout needs.
const LEAST_WIDE: Vec2 = vec2(1040.0, 580.0);
const LEAST_PORTRAIT: Vec2 = vec2(370.0, 560.0);
const LEAST_LANDSCAPE: Vec2 = vec2(700.0, 340.0);

/// What the lecture runs on.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub support: Support<'a>,
    pub driver: &'a Driver,
    pub is_window: bool,
}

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
fn layout_rect(ui: &Ui) -> Rect {
    let screen = ui.ctx().content_rect();
    let least = if screen.width() > screen.height() { LEAST_LANDSCAPE } else { LEAST_PORTRAIT };
    Rect::from_min_size(screen.min, screen.size().max(least))
}

pub fn show(ui: &mut Ui, state: &AppState, environment: Environment) -> Actions {
    let mut actions = Actions::new();
    ui.painter().rect_filled(ui.ctx().viewport_rect(), 0.0, theme::of(ui).page);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(layout_rect(ui)));
    if state.benchmark.is_open {
        let frame = Frame::NONE.inner_margin(8.0);
        CentralPanel::default()
            .frame(frame)
            .show(ui, |ui| benchmark::show(ui, &state.benchmark, environment.driver, &mut actions));
    } else if state.lessons.shows_slide() {
        let panel = CentralPanel::default().frame(Frame::NONE.inner_margin(8.0));
        panel.show(ui, |ui| lesson::slide(ui, &state.lessons, &mut actions));
    } else {
        views(ui, state, environment, &mut actions);
    }
    if let Some(dialog) = state.appearance.dialog {
        dialogs::show(ui, dialog, state, environment, &mut actions);
    }
    if let Some(text) = state.notice() {
        dialogs::notice(ui, text);
    }
    actions
}

fn views(ui: &mut Ui, state: &AppState, environment: Environment, actions: &mut Actions) {
    let AppState { selection, appearance, .. } = state;
    let margin = |top, bottom| Frame::NONE.inner_margin(Margin { left: 8, right: 8, top, bottom });
    let bar = |panel: Panel, frame| panel.frame(frame).resizable(false).show_separator_line(false);
    let (support, hidden) = (environment.support, appearance.panels_hidden);
    let arguments = state.arguments(environment.driver.api);
    let command = command::CommandLine { arguments: &arguments, changed: &state.changed_arguments };
    if !hidden {
        bar(Panel::top("header"), margin(6, 0))
            .show(ui, |ui| header::show(ui, selection, environment, actions));
    }
    if state.lessons.current().is_some() {
        bar(Panel::bottom("lesson"), margin(0, 8))
            .show(ui, |ui| lesson::bar(ui, &state.lessons, state.clicker_hint(), actions));
    }
    if !hidden {
        bar(Panel::bottom("controls"), margin(0, 8)).show(ui, |ui| match selection.view {
            View::Step => step::controls(ui, &state.step, selection, support, command, actions),
            View::Compare | View::Race => {
                let (budget_ms, options_open) = (state.race.budget_ms, appearance.options_open);
                controls::show(ui, selection, budget_ms, options_open, command, actions)
            }
        });
    }
    let frame = if hidden { Frame::NONE } else { margin(8, 8) };
    CentralPanel::default().frame(frame).show(ui, |ui| {
        let all = ui.available_rect_before_wrap();
        let options = |ui: &mut Ui, actions: &mut Actions| {
            options::show(ui, selection, support, command, actions)
        };
        let [picture, panel] = FormFactor::of(ui).picture_and_panel(all);
        let options_beside = appearance.options_open && !hidden && selection.view != View::Compare;
        let main = if options_beside { picture } else { all };
        match selection.view {
            View::Compare if hidden => scene::alone(ui, all, &state.compare, selection, actions),
            View::Compare => {
                compare::show(ui, all, &state.compare, selection, appearance, options, actions)
            }
            View::Step if hidden || options_beside => {
                step_model::show(ui, main, &state.step, selection, actions)
            }
            View::Step => step::show(ui, all, &state.step, selection, actions),
            View::Race => race::show(ui, main, &state.race, selection, actions),
        }
        if options_beside {
            card(ui, panel, |ui| options(ui, actions));
        }
        if hidden {
            header::show_panels_button(ui, all, actions);
        }
    });
}
