//! The layout, and a file for each panel. A panel is given what it shows, and returns actions.

mod bar_chart;
mod bars;
mod benchmark;
mod blank;
mod code;
mod command;
mod compare;
mod controls;
mod curve;
mod diagram;
mod dialogs;
mod environment;
mod fitted;
mod header;
mod lesson;
mod listed_bars;
mod modes;
mod options;
mod presentation;
mod race;
mod scene;
pub(super) mod screen;
mod step;
mod step_indices;
mod step_memory;
mod step_model;
mod step_vertices;
mod timing;
mod widgets;

use egui::{CentralPanel, Frame, Id, Margin, Panel, Ui, UiBuilder};

use super::action::Actions;
use super::state::AppState;
use super::theme;
use crate::dataset::case::View;
pub use environment::Environment;
pub use screen::set_appearance;
use screen::{FormFactor, layout_rect};
use widgets::card;

pub fn show(ui: &mut Ui, state: &AppState, environment: Environment) -> Actions {
    let mut actions = Actions::new();
    if let Some(blank) = state.appearance.blank {
        blank::show(ui, blank, &mut actions);
        return actions;
    }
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
    } else if state.presents() {
        presentation::show(ui, state, environment.driver, &mut actions);
    } else {
        let mut room = ui.max_rect();
        if state.lessons.is_open() {
            room.max.y = lesson::caption(ui, room.shrink(8.0), state, None, &mut actions).top();
        }
        views(&mut ui.new_child(UiBuilder::new().max_rect(room)), state, environment, &mut actions);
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
    if !hidden {
        bar(Panel::bottom("controls"), margin(0, 8)).show(ui, |ui| match selection.view {
            View::Step => step::controls(ui, state, support, command, actions),
            View::Compare | View::Race | View::Curve => {
                controls::show(ui, selection, appearance.options_open, command, actions)
            }
        });
    }
    let frame = if hidden { Frame::NONE } else { margin(8, 8) };
    CentralPanel::default().frame(frame).show(ui, |ui| {
        let all = ui.available_rect_before_wrap();
        // egui places a bar by its height in the last pass. A frame with the bars out of place
        // would stay on the screen while a scene is built, and give that scene a wrong size.
        let (id, bars) =
            (Id::unique("bars' height"), (layout_rect(ui).height() - all.height()).round());
        if ui.data(|data| data.get_temp(id)) != Some(bars) {
            ui.data_mut(|data| data.insert_temp(id, bars));
            ui.ctx().request_discard("the bars have a new height");
        }
        let options = |ui: &mut Ui, actions: &mut Actions| {
            options::show(ui, selection, support, command, actions)
        };
        let [picture, panel] = FormFactor::of(ui).picture_and_panel(all);
        let places_options = match selection.view {
            View::Compare => true,
            View::Step => FormFactor::of(ui) == FormFactor::Wide,
            View::Race | View::Curve => false,
        };
        let options_beside = appearance.options_open && !hidden && !places_options;
        let main = if options_beside { picture } else { all };
        match selection.view {
            View::Compare if hidden => scene::alone(ui, all, &state.compare, selection, actions),
            View::Compare => compare::show(ui, all, state, options, actions),
            View::Step if hidden || options_beside => {
                step_model::show(ui, main, &state.step, selection, actions)
            }
            View::Step => step::show(ui, all, &state.step, selection, actions),
            View::Curve => curve::show(ui, main, &state.curve, !hidden && !options_beside),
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
