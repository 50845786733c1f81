//! The controls: the bar under each view, and the panel with every scene flag.

use egui::{Align, Button, ComboBox, Grid, Label, Layout, RichText, ScrollArea, Slider, Ui, vec2};

use super::widgets::{aside, title_row};
use crate::case::{
    Batch, Case, Cubes, Flag, Index, MeshName, Primitive, Setting, Shape, Subdivide, Value, View,
};
use crate::lecture::keys::{Action, Direction};
use crate::lecture::room::Room;
use crate::lecture::theme::{self, SMALL};
use crate::lecture::walk::Walk;
use crate::plan::why_unused;
use crate::report::sanitize;
use crate::units::grouped;

pub fn bar(ui: &mut Ui, room: &mut Room) {
    if room.setup.view == View::Step {
        return step_bar(ui, room);
    }
    ui.horizontal(|ui| {
        ui.add_space(4.0);
        ui.spacing_mut().slider_width = (0.17 * ui.available_width()).max(60.0);
        if room.setup.view == View::Race {
            ui.label("Budget");
            let slider = Slider::new(&mut room.race.budget_ms, 1.0..=100.0).logarithmic(true);
            ui.add(
                slider
                    .suffix(" ms")
                    .fixed_decimals(1)
                    .trailing_fill(true)
                    .update_while_editing(false)
                    .clamping(egui::SliderClamping::Edits),
            );
            button(ui, room, "Restart", Action::Restart);
        } else {
            ui.label("Cubes");
            ui.spacing_mut().interact_size.x = 100.0;
            let slider =
                Slider::new(&mut room.setup.flags.cubes.0, 1..=Cubes::MAX).logarithmic(true);
            let slider = slider.custom_formatter(|count, _| grouped(count as u64));
            let slider = slider.custom_parser(|text| Some(Cubes::parse(text).ok()?.0.into()));
            room.settling =
                ui.add(slider.trailing_fill(true).update_while_editing(false)).dragged();
            ui.spacing_mut().interact_size.x = 40.0;
        }
        for batch in Batch::choices() {
            let shown = if room.setup.view == View::Race {
                room.setup.flags.batch
            } else {
                room.setup.job(room.setup.mode).case.batch
            };
            let possible = room.setup.view == View::Race
                || room.setup.mode.about.data != crate::draw::Data::Instances
                || batch == shown;
            let choice =
                ui.add_enabled(possible, Button::new(batch.to_string()).selected(batch == shown));
            if choice.on_disabled_hover_text("This mode draws the whole scene at once").clicked() {
                room.setup.flags.batch = batch;
            }
        }
        ui.add_space(8.0);
        if ui.add(Button::new("Options").selected(room.options_open)).clicked() {
            room.act(Action::Options, ui.ctx());
        }
        command(ui, room);
    });
}

fn button(ui: &mut Ui, room: &mut Room, name: &str, action: Action) {
    if ui.add(Button::new(name).min_size(vec2(64.0, 0.0))).clicked() {
        room.act(action, ui.ctx());
    }
}

fn command(ui: &mut Ui, room: &mut Room) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        button(ui, room, "Copy", Action::CopyCommand);
        ui.add(Label::new(RichText::new(sanitize(&room.command())).monospace().weak()).truncate());
    });
}

fn step_bar(ui: &mut Ui, room: &mut Room) {
    ui.horizontal_wrapped(|ui| {
        for flag in
            [Flag::Mesh, Flag::Primitive, Flag::Index, Flag::Layout, Flag::Cull, Flag::FrontFace]
        {
            // As one piece, so that a name and its menu wrap together.
            let width = if matches!(flag, Flag::Mesh | Flag::Primitive | Flag::Layout) {
                138.0
            } else {
                84.0
            };
            let name = ui.painter().layout_no_wrap(
                flag.to_string(),
                theme::regular(theme::BODY),
                theme::of(ui).muted,
            );
            ui.allocate_ui_with_layout(
                vec2(name.size().x + width + 20.0, 28.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.add_space(4.0);
                    ui.label(name);
                    menu(ui, room, flag, width);
                },
            );
        }
    });
    ui.horizontal(|ui| {
        button(ui, room, "Restart", Action::Restart);
        button(ui, room, "Back", Action::Step(Direction::Back));
        button(ui, room, if room.playing { "Pause" } else { "Play" }, Action::Pause);
        button(ui, room, "Next", Action::Step(Direction::Forward));
        ui.add_space(12.0);
        ui.weak("A cube in");
        for (name, shape, index) in [
            ("36", Shape::Cube, Index::None),
            ("24", Shape::CubeFaces, Index::Auto),
            ("8", Shape::Cube, Index::Auto),
        ] {
            let (mesh, primitive, subdivide) =
                (MeshName::BuiltIn(shape), Primitive::Triangles, Subdivide(1));
            let flags = Case { mesh, index, primitive, subdivide, ..room.setup.flags.clone() };
            if ui
                .add(
                    Button::new(name).selected(flags == room.setup.flags).min_size(vec2(40.0, 0.0)),
                )
                .clicked()
            {
                (room.setup.flags, room.playing) = (flags, true);
            }
        }
        ui.weak("vertices");
        command(ui, room);
    });
}

/// Every scene flag that the bar does not have.
pub fn options(ui: &mut Ui, room: &mut Room) {
    title_row(ui, "Scene options", |ui| _ = aside(ui, "point at a grey one for the reason"));
    let flags: Vec<Flag> = Flag::ALL
        .iter()
        .copied()
        .filter(|flag| !matches!(flag, Flag::Batch | Flag::Cubes))
        .collect();
    let pairs = if ui.available_width() >= 560.0 { 2 } else { 1 };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Grid::new("flags").spacing(vec2(14.0, 8.0)).show(ui, |ui| {
            for row in flags.chunks(pairs) {
                for &flag in row {
                    // In a race a flag counts if any lane uses it.
                    let reasons = modes_on_show(room)
                        .into_iter()
                        .map(|mode| why_unused(mode, &room.setup.flags, flag));
                    let unused =
                        reasons.collect::<Option<Vec<_>>>().and_then(|mut reasons| reasons.pop());
                    let why = format!("No effect here: {}", unused.unwrap_or_default());
                    ui.add_enabled(unused.is_none(), Label::new(flag.to_string()))
                        .on_hover_text(flag.about())
                        .on_disabled_hover_text(&why);
                    ui.add_enabled_ui(unused.is_none(), |ui| {
                        menu(ui, room, flag, 160.0).on_disabled_hover_text(why)
                    });
                }
                ui.end_row();
            }
        });
        ui.add_space(4.0);
        ui.label(RichText::new(sanitize(&room.command())).monospace().weak());
    });
}

fn modes_on_show(room: &Room) -> Vec<crate::draw::Mode> {
    if room.setup.view == View::Race { room.setup.lanes.clone() } else { vec![room.setup.mode] }
}

/// Why these flags cannot be shown in the present view, if they cannot.
fn refusal(room: &mut Room, flags: &Case) -> Option<String> {
    if room.setup.view == View::Step {
        return Walk::new(&mut room.bench.scenes, &Walk::case_for(flags))
            .err()
            .map(|error| error.to_string());
    }
    let reasons = modes_on_show(room).into_iter().map(|mode| room.refusal(mode, flags));
    reasons.collect::<Option<Vec<_>>>()?.pop()
}

fn menu(ui: &mut Ui, room: &mut Room, flag: Flag, width: f32) -> egui::Response {
    let stepping = room.setup.view == View::Step;
    let current =
        if stepping { Walk::case_for(&room.setup.flags) } else { room.setup.flags.clone() }
            .get(flag);
    let menu = ComboBox::from_id_salt(flag)
        .width(width)
        .height(480.0)
        .truncate()
        .selected_text(sanitize(&current.to_string()));
    let shown = menu.show_ui(ui, |ui| {
        let mut choices = flag.choices();
        match flag {
            Flag::Subdivide => choices.extend(
                [1, 2, 3, 4, 8, 16, 32, 64].map(|parts| Setting::Subdivide(Subdivide(parts))),
            ),
            Flag::Mesh if !stepping => choices.extend(
                room.bench.scenes.files().map(|file| Setting::Mesh(MeshName::File(file.into()))),
            ),
            _ => {}
        }
        // If the scene is already refused, only a new reason greys a choice out.
        let standing = refusal(room, &room.setup.flags.clone());
        for choice in choices {
            let why = refusal(room, &room.setup.flags.with(choice.clone()))
                .filter(|why| Some(why) != standing.as_ref());
            let item = ui.add_enabled(
                why.is_none(),
                Button::selectable(choice == current, sanitize(&choice.to_string())),
            );
            if item
                .on_disabled_hover_text(RichText::new(why.unwrap_or_default()).size(SMALL))
                .clicked()
            {
                room.setup.flags.set(choice);
            }
        }
    });
    shown.response
}
