//! What frames every view: the tabs, the modes, the lesson's caption, notices and the keys.

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Area, Button, Frame, Grid, Id, Layout, Modal, Rect, RichText, Sense, Stroke,
    StrokeKind, TextFormat, Ui, vec2,
};

use super::widgets::{PADDING, ROUNDING, aside, swatch};
use crate::case::View;
use crate::draw::Mode;
use crate::lecture::keys::{self, Action, Direction};
use crate::lecture::room::Room;
use crate::lecture::theme::{self, BODY, SMALL};
use crate::paths::MODES;
use crate::report::sanitize;

pub fn show(ui: &mut Ui, room: &mut Room) {
    ui.horizontal(|ui| {
        ui.add_space(4.0);
        ui.label(RichText::new("cuberace").font(theme::bold(22.0)));
        ui.add_space(12.0);
        for (view, name) in [(View::Compare, "Compare"), (View::Step, "Step"), (View::Race, "Race")]
        {
            let tab = Button::selectable(
                room.setup.view == view,
                RichText::new(name).font(theme::bold(17.0)),
            );
            if ui.add(tab.min_size(vec2(92.0, 30.0))).clicked() {
                room.act(Action::View(view), ui.ctx());
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("?  Keys").clicked() {
                room.act(Action::Help, ui.ctx());
            }
            if cfg!(debug_assertions) {
                ui.label(RichText::new("debug build").size(SMALL).color(theme::of(ui).warning));
            }
            let driver = &room.bench.renderer.device.driver;
            if driver.software {
                ui.label(
                    RichText::new("software, not a GPU").size(SMALL).color(theme::of(ui).warning),
                );
            }
            aside(ui, sanitize(&format!("{} · {}", driver.renderer, driver.api)));
        });
    });
    if room.setup.view != View::Step {
        ui.horizontal_wrapped(|ui| {
            MODES.iter().enumerate().for_each(|(number, &mode)| mode_chip(ui, room, number, mode))
        });
    }
}

fn mode_chip(ui: &mut Ui, room: &mut Room, number: usize, mode: Mode) {
    let (colors, color) = (theme::of(ui), theme::mode_color(mode));
    let refusal = room.refusal(mode, &room.setup.flags.clone());
    let chosen = if room.setup.view == View::Race {
        room.setup.lanes.contains(&mode)
    } else {
        room.setup.mode == mode
    };
    let strength = if refusal.is_some() { 0.35 } else { 1.0 };

    let mut label = LayoutJob::default();
    label.append(
        &format!("{}", number + 1),
        0.0,
        TextFormat::simple(theme::bold(BODY), colors.muted.gamma_multiply(strength)),
    );
    label.append(
        &mode.to_string(),
        7.0,
        TextFormat::simple(theme::regular(BODY), colors.text.gamma_multiply(strength)),
    );
    let label = ui.painter().layout_job(label);
    let (rect, response) =
        ui.allocate_exact_size(vec2(label.size().x + 40.0, 32.0), Sense::click());
    let fill = match (chosen, response.hovered()) {
        (true, _) => colors.card.lerp_to_gamma(color, 0.25),
        (false, true) => colors.raised,
        (false, false) => colors.card,
    };
    let outline = if chosen { Stroke::new(2.0, colors.text) } else { Stroke::NONE };
    ui.painter().rect(rect, ROUNDING, fill, outline, StrokeKind::Inside);
    swatch(
        ui,
        Rect::from_center_size(rect.left_center() + vec2(16.0, 0.0), vec2(12.0, 16.0)),
        color.gamma_multiply(strength),
    );
    ui.painter().galley(rect.left_center() + vec2(29.0, -label.size().y / 2.0), label, colors.text);
    let about = format!("{} (OpenGL: {})", mode.about.summary, mode.about.since);
    if response.on_hover_text(refusal.unwrap_or(about)).clicked() {
        room.act(Action::Mode(number), ui.ctx());
    }
}

pub fn caption(ui: &mut Ui, room: &mut Room) {
    let Some(slide) = room.course.as_ref().map(|course| course.slides[course.at].clone()) else {
        return;
    };
    let colors = theme::of(ui);
    Frame::NONE
        .fill(colors.card)
        .stroke(Stroke::new(1.5, colors.accent))
        .corner_radius(ROUNDING)
        .inner_margin(PADDING)
        .show(ui, |ui| {
            // Room for two lines always, so that the scene keeps its size from step to step.
            ui.set_min_size(vec2(ui.available_width(), 54.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (name, direction) in [("Next", Direction::Forward), ("Back", Direction::Back)] {
                    if ui.button(name).clicked() {
                        room.act(Action::Slide(direction), ui.ctx());
                    }
                }
                let mut text = LayoutJob::default();
                text.append(
                    &slide.heading,
                    0.0,
                    TextFormat::simple(theme::bold(19.0), colors.accent),
                );
                text.append(
                    &slide.caption,
                    12.0,
                    TextFormat::simple(theme::regular(19.0), colors.text),
                );
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(text).wrap())
                });
            });
        });
}

pub fn notice(ui: &Ui, room: &Room) {
    let Some(text) = room.notice() else { return };
    let area = Area::new(Id::unique(("notice", text)))
        .anchor(Align2::CENTER_TOP, vec2(0.0, 4.0))
        .interactable(false);
    area.default_width(ui.ctx().content_rect().width() * 0.8).show(ui.ctx(), |ui| {
        Frame::NONE
            .fill(theme::of(ui).spot)
            .corner_radius(ROUNDING)
            .inner_margin(vec2(14.0, 6.0))
            .show(ui, |ui| {
                ui.label(RichText::new(sanitize(text)).color(theme::ON_SPOT));
            });
    });
}

pub fn help(ui: &Ui, room: &mut Room) {
    if !room.help_open {
        return;
    }
    let frame = Frame::popup(ui.style()).inner_margin(20.0).corner_radius(ROUNDING);
    let modal = Modal::new(Id::unique("help")).frame(frame).show(ui.ctx(), |ui| {
        ui.heading("Keys");
        ui.spacing_mut().interact_size.y = 24.0;
        let (left, right) = keys::HELP.split_at(keys::HELP.len().div_ceil(2));
        Grid::new("keys").spacing(vec2(14.0, 6.0)).show(ui, |ui| {
            for (row, first) in left.iter().enumerate() {
                for (key, what) in [first].into_iter().chain(right.get(row)) {
                    ui.label(
                        RichText::new(*key).font(theme::bold(BODY)).color(theme::of(ui).accent),
                    );
                    ui.label(format!("{what}     "));
                }
                ui.end_row();
            }
        });
    });
    room.help_open = !modal.should_close();
}
