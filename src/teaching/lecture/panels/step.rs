//! Where the panels of the Step view go, and its controls.

use egui::{Align, Button, Layout, Rect, Ui, UiBuilder, vec2};

use super::command::CommandLine;
use super::screen::{FormFactor, is_large};
use super::widgets::{GAP, card, columns, rows, scrolling, text_width, toggle};
use super::{options, step_indices, step_model, step_vertices};
use crate::dataset::case::{
    Case, Detail, Flag, Index, MeshName, Primitive, Setting, Shape, Subdivide,
};
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::direction::Direction;
use crate::teaching::lecture::selection::Selection;
use crate::teaching::lecture::state::AppState;
use crate::teaching::lecture::step::{IndexReader, StepAction, StepView};
use crate::teaching::lecture::support::Support;
use crate::teaching::lecture::theme::{self, BODY};

const TALLY_HEIGHT: f32 = 96.0;
const SMALL_TALLY_HEIGHT: f32 = 56.0;

pub fn show(ui: &mut Ui, all: Rect, view: &StepView, selection: &Selection, actions: &mut Actions) {
    if is_large(ui) {
        return large(ui, all, view, selection, actions);
    } else if FormFactor::of(ui) != FormFactor::Wide {
        return small(ui, all, view, selection, actions);
    }
    let [left, right] = columns(all, [0.42, 0.58]);
    let [model, tally] = rows(left, [left.height() - TALLY_HEIGHT - GAP, TALLY_HEIGHT]);
    step_model::show(ui, model, view, selection, actions);
    let Ok(reader) = view.reader() else { return };
    let height = step_indices::height(reader, right.width()).min(0.3 * right.height());
    let [indices, vertices] = rows(right, [height, right.height() - height - GAP]);
    cards(ui, [indices, vertices, tally], reader, selection.detail, actions);
}

/// The model, and the one table that the step is about: the indices if they are its subject.
fn large(ui: &mut Ui, all: Rect, view: &StepView, selection: &Selection, actions: &mut Actions) {
    let detail = selection.detail;
    let [model, mut panel] =
        columns(all, if detail == Detail::Full { [0.34, 0.66] } else { [0.46, 0.54] });
    step_model::show(ui, model, view, selection, actions);
    let Ok(reader) = view.reader() else { return };
    if detail == Detail::Basic {
        let tally;
        [tally, panel] =
            rows(panel, [SMALL_TALLY_HEIGHT, panel.height() - SMALL_TALLY_HEIGHT - GAP]);
        card(ui, tally, |ui| step_indices::tally(ui, reader));
    }
    card(ui, panel, |ui| match detail == Detail::Basic && reader.has_indices() {
        true => step_indices::show(ui, reader, detail, actions),
        false => step_vertices::show(ui, reader, detail),
    });
}

/// One column that scrolls as a whole. A card that scrolled by itself would take the swipe.
fn small(ui: &mut Ui, all: Rect, view: &StepView, selection: &Selection, actions: &mut Actions) {
    let [model, panel] = match FormFactor::of(ui) {
        // The numbers on a cube's corners need a square.
        FormFactor::Portrait => rows(all, [0.56, 0.44]),
        form => form.picture_and_panel(all),
    };
    step_model::show(ui, model, view, selection, actions);
    let Ok(reader) = view.reader() else { return };
    let (width, detail) = (panel.width() - GAP, selection.detail);
    let indices = step_indices::height(reader, width);
    let vertices = step_vertices::height(ui, reader, detail, width);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(panel));
    scrolling(&mut ui, SMALL_TALLY_HEIGHT + indices + vertices + 2.0 * GAP, |ui, all| {
        let mut top = all.top();
        let mut next = |height: f32| {
            top += height + GAP;
            all.with_min_y(top - GAP - height).with_max_y(top - GAP)
        };
        let tally = next(SMALL_TALLY_HEIGHT);
        // The layout in memory comes early, if it is on show.
        let (indices, vertices) = match detail {
            Detail::Basic => (next(indices), next(vertices)),
            Detail::Full => {
                let vertices = next(vertices);
                (next(indices), vertices)
            }
        };
        cards(ui, [indices, vertices, tally], reader, detail, actions);
    });
}

fn cards(
    ui: &mut Ui,
    [indices, vertices, tally]: [Rect; 3],
    reader: &IndexReader,
    detail: Detail,
    actions: &mut Actions,
) {
    card(ui, indices, |ui| step_indices::show(ui, reader, detail, actions));
    card(ui, vertices, |ui| step_vertices::show(ui, reader, detail));
    card(ui, tally, |ui| step_indices::tally(ui, reader));
}

pub fn controls(
    ui: &mut Ui,
    state: &AppState,
    support: Support,
    command: CommandLine,
    actions: &mut Actions,
) {
    let (view, selection) = (&state.step, &state.selection);
    let (is_wide, options_open) =
        (FormFactor::of(ui) == FormFactor::Wide, state.appearance.options_open);
    if is_wide {
        ui.horizontal_wrapped(|ui| menus(ui, selection, options_open, support, actions));
    }
    ui.horizontal(|ui| {
        for (name, action) in [
            ("Restart", Action::Restart),
            ("−1", Action::Step(StepAction::Move(Direction::Back))),
            (if view.is_playing() { "Pause" } else { "Play" }, Action::Pause),
            ("+1", Action::Step(StepAction::Move(Direction::Forward))),
        ] {
            let button = Button::new(name).min_size(vec2(64.0, 0.0));
            actions.extend(ui.add(button).clicked().then_some(action));
        }
        if is_wide {
            // They would give away what the first lessons ask.
            if selection.detail == Detail::Full {
                cube_choices(ui, &selection.flags, view.is_playing(), actions);
            }
            ui.add_space(12.0);
            options::bytes_button(ui, selection.detail, actions);
        }
        toggle(ui, "Options", options_open, Action::ToggleOptions, actions);
        command.show_in_row(ui, actions);
    });
}

/// The usual menus. A wide screen's "Options" adds the rest here, where they cover nothing.
fn menus(ui: &mut Ui, selection: &Selection, all: bool, support: Support, actions: &mut Actions) {
    for (flag, width, is_usual) in [
        (Flag::Mesh, 138.0, true),
        (Flag::Primitive, 138.0, true),
        (Flag::Index, 84.0, true),
        (Flag::Layout, 138.0, selection.detail == Detail::Full),
        (Flag::Cull, 84.0, true),
        (Flag::FrontFace, 84.0, true),
        (Flag::Subdivide, 64.0, false),
        (Flag::PositionType, 84.0, false),
    ] {
        if !is_usual && !all {
            continue;
        }
        // As one piece, so that a name and its menu wrap together.
        let size = vec2(text_width(ui, flag.into(), theme::regular(BODY)) + width + 20.0, 28.0);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.add_space(4.0);
            ui.weak(flag.to_string());
            options::flag_menu(ui, flag, width, selection, support, actions);
        });
    }
}

fn cube_choices(ui: &mut Ui, flags: &Case, playing: bool, actions: &mut Actions) {
    ui.add_space(12.0);
    ui.weak("A cube in");
    for (name, shape, index) in [
        ("36", Shape::Cube, Index::None),
        ("24", Shape::CubeFaces, Index::Auto),
        ("8", Shape::Cube, Index::Auto),
    ] {
        let settings = [
            Setting::Mesh(MeshName::BuiltIn(shape)),
            Setting::Index(index),
            Setting::Primitive(Primitive::Triangles),
            Setting::Subdivide(Subdivide(1)),
        ];
        let chosen = settings.iter().all(|setting| flags.get(setting.flag()) == *setting);
        if ui.add(Button::new(name).selected(chosen).min_size(vec2(40.0, 0.0))).clicked() {
            actions.extend(settings.map(Action::Set));
            actions.extend((!playing).then_some(Action::Pause));
        }
    }
    ui.weak("vertices");
}
