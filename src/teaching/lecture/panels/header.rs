//! The top of every view: the tabs, the renderer, the benchmark's button and the modes.

use egui::{Align, Button, Label, Layout, Rect, RichText, Ui, UiBuilder};
use itertools::Itertools;

use super::environment::Environment;
use super::modes;
use super::screen::{FormFactor, wants_buttons};
use super::widgets::{aside, button, main_button};
use crate::dataset::case::View;
use crate::report::sanitize;
use crate::results::Driver;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::appearance::Dialog;
use crate::teaching::lecture::benchmark::BenchmarkAction;
use crate::teaching::lecture::host::BenchmarkKind;
use crate::teaching::lecture::selection::Selection;
use crate::teaching::lecture::theme::{self, SMALL};

/// Stands on every screen that shows a software renderer's times.
pub const SOFTWARE: &str = "software, not a GPU";

pub fn show(ui: &mut Ui, selection: &Selection, environment: Environment, actions: &mut Actions) {
    let (form, has_modes) = (FormFactor::of(ui), selection.view != View::Step);
    let chips_fit = form == FormFactor::Wide && modes::chips_width(ui) <= ui.available_width();
    ui.horizontal(|ui| {
        if chips_fit {
            ui.add_space(4.0);
            ui.label(RichText::new("cuberace").font(theme::bold(22.0)));
            ui.add_space(12.0);
        }
        tabs(ui, selection.view, actions);
        if has_modes && !chips_fit && form != FormFactor::Portrait {
            modes::dialog_button(ui, selection, actions);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, "Menu", Action::ToggleDialog(Dialog::Menu), actions);
            if form != FormFactor::Portrait {
                run_button_and_renderer(ui, environment.driver, actions);
            }
        });
    });
    if has_modes && chips_fit {
        ui.horizontal(|ui| modes::chips(ui, selection, environment.support, actions));
    } else if form == FormFactor::Portrait {
        ui.horizontal(|ui| {
            if has_modes {
                modes::dialog_button(ui, selection, actions);
            }
            let from_right = Layout::right_to_left(Align::Center);
            ui.with_layout(from_right, |ui| {
                run_button_and_renderer(ui, environment.driver, actions)
            });
        });
    }
}

fn run_button_and_renderer(ui: &mut Ui, driver: &Driver, actions: &mut Actions) {
    let name =
        if FormFactor::of(ui) == FormFactor::Wide { "Run the comparison" } else { "Run all" };
    let open = |kind| Action::Benchmark(BenchmarkAction::Open(kind));
    main_button(ui, name, open(BenchmarkKind::Comparison), actions);
    // A small screen has it in the menu only.
    if FormFactor::of(ui) == FormFactor::Wide {
        button(ui, "Price list", open(BenchmarkKind::Prices), actions);
    }
    renderer(ui, driver);
}

fn tabs(ui: &mut Ui, shown: View, actions: &mut Actions) {
    let size = if FormFactor::of(ui) == FormFactor::Wide { 17.0 } else { 15.0 };
    for (view, name) in [
        (View::Compare, "Compare"),
        (View::Step, "Step"),
        (View::Race, "Race"),
        (View::Curve, "Curve"),
    ] {
        let tab = Button::selectable(shown == view, RichText::new(name).font(theme::bold(size)));
        actions.extend(ui.add(tab).clicked().then_some(Action::View(view)));
    }
}

/// From the right: what would make the figures mislead, then as much of the name as fits.
fn renderer(ui: &mut Ui, driver: &Driver) {
    let cautions = [(driver.software, SOFTWARE), (cfg!(debug_assertions), "debug build")];
    let cautions = cautions.iter().filter(|(holds, _)| *holds).map(|(_, text)| text).join(" · ");
    if ui.available_width() > 80.0 && !cautions.is_empty() {
        ui.add(
            Label::new(RichText::new(cautions).size(SMALL).color(theme::of(ui).warning)).truncate(),
        );
    }
    if ui.available_width() > 80.0 {
        aside(ui, sanitize(&format!("{} · {}", driver.name(), driver.api)));
    }
}

/// The way back from hidden panels for someone without a keyboard. On a projector it goes away.
pub fn show_panels_button(ui: &mut Ui, all: Rect, actions: &mut Actions) {
    if wants_buttons(ui) {
        let corner =
            UiBuilder::new().max_rect(all.shrink(8.0)).layout(Layout::top_down(Align::Max));
        button(&mut ui.new_child(corner), "Show panels", Action::TogglePanels, actions);
    }
}
