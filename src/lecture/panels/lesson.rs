//! The lesson's bar under the views, and the lessons in the menu.

use egui::text::LayoutJob;
use egui::{Align, Frame, Label, Layout, Stroke, TextFormat, Ui, vec2};

use super::Screen;
use super::widgets::{PADDING, ROUNDING, button};
use crate::lecture::action::{Action, Actions, Direction};
use crate::lecture::lesson::{LessonAction, Lessons};
use crate::lecture::theme;

pub fn bar(ui: &mut Ui, lessons: &Lessons, actions: &mut Actions) {
    let Some(step) = lessons.current() else { return };
    let colors = theme::of(ui);
    // The same room for every caption, so that the scene keeps its size from step to step.
    let (size, height) = match Screen::of(ui) {
        Screen::Wide => (19.0, 54.0),
        Screen::Landscape => (14.0, 40.0),
        Screen::Portrait => (14.0, 96.0),
    };
    let frame = Frame::NONE.fill(colors.card).stroke(Stroke::new(1.5, colors.accent));
    frame.corner_radius(ROUNDING).inner_margin(PADDING).show(ui, |ui| {
        ui.set_min_size(vec2(ui.available_width(), height));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (name, direction) in [("Next", Direction::Forward), ("Back", Direction::Back)] {
                button(ui, name, Action::Lesson(LessonAction::Move(direction)), actions);
            }
            let mut text = LayoutJob::default();
            text.append(&step.heading, 0.0, TextFormat::simple(theme::bold(size), colors.accent));
            text.append(&step.caption, 12.0, TextFormat::simple(theme::regular(size), colors.text));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(text).wrap())
            });
        });
    });
}

pub fn choices(ui: &mut Ui, lessons: &Lessons, actions: &mut Actions) {
    for lesson in 1..=lessons.count() {
        button(ui, format!("Lesson {lesson}"), Action::Lesson(LessonAction::Open(lesson)), actions);
    }
    if lessons.current().is_some() {
        button(ui, "Leave the lesson", Action::Lesson(LessonAction::Close), actions);
    }
}
