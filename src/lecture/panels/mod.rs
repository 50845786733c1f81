//! The window's layout, and a file for each panel.

mod bars;
mod code;
mod controls;
mod diagram;
mod header;
mod lanes;
mod scene;
mod step_arrays;
mod step_model;
mod timing;
mod widgets;

use egui::{CentralPanel, Frame, Margin, Panel, Rect, ScrollArea, Sense, Ui, vec2};

use super::room::Room;
use crate::case::View;
use widgets::{GAP, card, columns, rows};

/// Below these, the panels keep their size and scroll.
const LEAST_HEIGHT: f32 = 440.0;
const LEAST_WIDTH_FOR_ROW: f32 = 1100.0;
/// The code's share is what its rows need to stay unwrapped.
const SCENE_TO_CODE: [f32; 2] = [0.48, 0.52];
/// The height of Compare's row of small panels.
const STRIP: f32 = 200.0;

pub fn show(ui: &mut Ui, room: &mut Room) {
    let bare = |top, bottom| Frame::NONE.inner_margin(Margin { left: 8, right: 8, top, bottom });
    let bar = |panel: Panel, frame| panel.frame(frame).resizable(false).show_separator_line(false);
    room.settling = false;
    if !room.panels_hidden {
        bar(Panel::top("header"), bare(6, 0)).show(ui, |ui| header::show(ui, room));
    }
    if room.course.is_some() {
        bar(Panel::bottom("caption"), bare(0, 8)).show(ui, |ui| header::caption(ui, room));
    }
    if !room.panels_hidden {
        bar(Panel::bottom("controls"), bare(0, 8)).show(ui, |ui| controls::bar(ui, room));
    }
    let margin = if room.panels_hidden { Frame::NONE } else { bare(8, 8) };
    CentralPanel::default().frame(margin).show(ui, |ui| {
        let all = ui.available_rect_before_wrap();
        match (room.setup.view, room.panels_hidden) {
            (View::Compare, true) => scene::bare(ui, all, room),
            (View::Step, true) => step_model::show(ui, all, room),
            (View::Compare, false) => compare(ui, room),
            (View::Step, false) => scrolling(ui, LEAST_HEIGHT, |ui, all| step(ui, all, room)),
            (View::Race, hidden) if room.options_open && !hidden => {
                let [lanes, options] = columns(all, [1.0, 1.0]);
                lanes::show(ui, lanes, room);
                card(ui, options, |ui| controls::options(ui, room));
            }
            (View::Race, _) => lanes::show(ui, all, room),
        }
    });
    header::notice(ui, room);
    header::help(ui, room);
}

/// Gives `contents` all the room that there is, and at least `height`.
fn scrolling(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui, Rect)) {
    let height = ui.available_height().max(height);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let (all, _) =
            ui.allocate_exact_size(vec2(ui.available_width().max(480.0), height), Sense::hover());
        contents(ui, all);
    });
}

fn compare(ui: &mut Ui, room: &mut Room) {
    let one_row = ui.available_width() >= LEAST_WIDTH_FOR_ROW;
    let least =
        if one_row { LEAST_HEIGHT } else { ui.available_height().max(240.0) + 2.0 * (STRIP + GAP) };
    scrolling(ui, least, |ui, all| {
        let strips = if one_row { STRIP } else { 2.0 * STRIP + GAP };
        let [top, bottom] = rows(all, [all.height() - strips - GAP, strips]);
        let [scene, side] = columns(top, SCENE_TO_CODE);
        let [diagram, figures] =
            if one_row { columns(bottom, SCENE_TO_CODE) } else { rows(bottom, [1.0, 1.0]) };
        let [timing, bars] = columns(figures, [0.4, 0.6]);
        scene::framed(ui, scene, room);
        card(ui, side, |ui| match room.options_open {
            true => controls::options(ui, room),
            false => code::show(ui, room),
        });
        card(ui, diagram, |ui| diagram::show(ui, room.compare.live()));
        card(ui, timing, |ui| timing::show(ui, room.compare.live()));
        card(ui, bars, |ui| bars::show(ui, room));
    });
}

fn step(ui: &mut Ui, all: Rect, room: &mut Room) {
    let [left, right] = columns(all, [0.42, 0.58]);
    let [model, tally] = rows(left, [left.height() - 96.0 - GAP, 96.0]);
    step_model::show(ui, model, room);
    if let Ok(walk) = room.walk() {
        let height = step_arrays::index_height(walk, right.width()).min(0.4 * right.height());
        let [indices, vertices] = rows(right, [height, right.height() - height - GAP]);
        card(ui, tally, |ui| step_arrays::tally(ui, walk));
        card(ui, indices, |ui| step_arrays::indices(ui, walk));
        card(ui, vertices, |ui| step_arrays::vertices(ui, walk));
    }
}
