//! A lesson's slides, its bar under the views, and the lessons in the menu.

mod layout;
mod sheet;
mod text;

use egui::text::LayoutJob;
use egui::{
    Align, Button, Layout, Rect, Sense, Stroke, StrokeKind, TextFormat, Ui, UiBuilder, vec2,
};

use super::screen::FormFactor;
use super::widgets::{GAP, PADDING, ROUNDING, button, card, text_width};
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::appearance::Dialog;
use crate::teaching::lecture::direction::Direction;
use crate::teaching::lecture::lesson::{Content, LessonAction, Lessons, ShownPart};
use crate::teaching::lecture::theme;
use layout::Column;
use sheet::Sheet;
use text::Pen;

const BUTTON_WIDTH: f32 = 60.0;
/// The most of the screen's height that the bar takes for a long caption.
const TALLEST_BAR: f32 = 0.4;

/// A caption or a question. `keys` says what the clicker does now, if that is not plain.
pub fn bar(ui: &mut Ui, lessons: &Lessons, keys: Option<&str>, actions: &mut Actions) {
    let Some(ShownPart { title, content }) = lessons.current() else { return };
    let (colors, screen) = (theme::of(ui), FormFactor::of(ui));
    let (place, passage, note, color) = match content {
        Content::Slide(_) => return,
        Content::Question(question) => ("Question ·".into(), question, None, colors.highlight),
        Content::Step { step, number, of } => {
            (format!("Step {number} of {of} ·"), &step.caption, step.note.as_deref(), colors.accent)
        }
    };
    // The same room for nearly every caption, so that the scene keeps its size from step to step.
    let (size, usual_height) = match screen {
        FormFactor::Portrait => (14.0_f32, 132.0),
        _ if is_projector(ui) => (18.0, 78.0),
        _ => (13.0, 60.0),
    };
    let is_portrait = screen == FormFactor::Portrait;
    let (padding, buttons_width) = (vec2(PADDING.x, 4.0), 2.0 * (BUTTON_WIDTH + GAP));
    let head_height = if is_portrait { 42.0 } else { size + 2.0 };
    let width =
        ui.available_width() - 2.0 * padding.x - if is_portrait { 0.0 } else { buttons_width };

    // A note takes the place of the title; on a narrow screen it follows the caption.
    let (note_above, note_after) = if is_portrait { (None, note) } else { (note, None) };
    let caption = |column: &mut Column, size| {
        let pen = Pen { size, color: colors.text, is_bold: lessons.shows_question() };
        column.passage(passage, pen);
        column.plain(note_after.unwrap_or(""), Pen { color: colors.warning, ..pen });
    };
    let (around, least) = (head_height + 2.0 * padding.y, least_size(ui));
    let mut sheet = layout::fit(ui, vec2(width, usual_height - around), least..=size, caption);
    let mut height = usual_height;
    if sheet.height > height - around {
        let tallest = (TALLEST_BAR * ui.ctx().content_rect().height()).max(height);
        sheet = layout::fit(ui, vec2(width, tallest - around), least..=size, caption);
        height = (sheet.height + around).ceil().min(tallest);
    }

    let (all, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect(all, ROUNDING, colors.card, Stroke::new(1.5, color), StrokeKind::Inside);
    let inside = all.shrink2(padding);
    let (head, body) = inside.split_top_bottom_at_y(inside.top() + head_height);
    let buttons = match is_portrait {
        true => head.with_max_y(head.bottom() - 2.0),
        false => inside.with_min_y(inside.bottom() + 2.0 * padding.y - usual_height),
    };
    row(ui, buttons, |ui| next_and_back(ui, lessons, actions));
    let head = head.with_max_x(head.right() - buttons_width);
    let keys = keys.filter(|_| screen == FormFactor::Wide).unwrap_or("");
    let about = note_above.map_or((title, colors.muted), |note| (note, colors.warning));
    bar_heading(ui, head, size.min(14.0), &place, about, keys).show(ui, head);
    sheet.show(ui, body.with_max_x(body.left() + width));
}

fn bar_heading(
    ui: &Ui,
    rect: Rect,
    size: f32,
    place: &str,
    (about, color): (&str, egui::Color32),
    keys: &str,
) -> Sheet {
    let colors = theme::of(ui);
    layout::fit(ui, rect.size(), text::LEAST_SIZE..=size, |column, size| {
        let mut job = LayoutJob::default();
        job.append(place, 0.0, TextFormat::simple(theme::bold(size), colors.accent));
        job.append(about, 5.0, TextFormat::simple(theme::regular(size), color));
        job.append(keys, 24.0, TextFormat::simple(theme::bold(size), colors.muted));
        column.job(job);
    })
}

/// Text that fills the window, and the buttons that lead on from it.
pub fn slide(ui: &mut Ui, lessons: &Lessons, actions: &mut Actions) {
    let Some(ShownPart { title, content: Content::Slide(slide) }) = lessons.current() else {
        return;
    };
    let colors = theme::of(ui);
    let (size, margin) =
        if is_projector(ui) { (36.0, vec2(60.0, 28.0)) } else { (20.0, vec2(4.0, 6.0)) };
    card(ui, ui.available_rect_before_wrap(), |ui| {
        let all = ui.max_rect();
        let (body, foot) = all.split_top_bottom_at_y(all.bottom() - 40.0);
        let body = body.shrink2(margin);
        let sheet = layout::fit(ui, body.size(), least_size(ui)..=size, |column, size| {
            let pen = Pen { size, color: colors.text, is_bold: false };
            column.plain(title, Pen { size: 1.15 * size, is_bold: true, ..pen });
            column.gap(0.6 * size);
            column.text(&slide.heading, Pen { color: colors.accent, is_bold: true, ..pen });
            column.gap(0.6 * size);
            column.passage(&slide.body, pen);
        });
        sheet.show(ui, body);
        row(ui, foot, |ui| {
            next_and_back(ui, lessons, actions);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                button(ui, "Menu", Action::ToggleDialog(Dialog::Menu), actions);
                leave_button(ui, actions);
            });
        });
    });
}

pub fn choices(ui: &mut Ui, lessons: &Lessons, actions: &mut Actions) {
    for (lesson, title) in lessons.titles().enumerate() {
        let is_long =
            text_width(ui, title, theme::regular(theme::BODY)) > ui.max_rect().width() - 24.0;
        let choice = if is_long { Button::new(title).wrap() } else { Button::new(title) };
        if is_long {
            ui.end_row();
        }
        let open = Action::Lesson(LessonAction::Open { lesson, part: 0 });
        actions.extend(ui.add(choice).clicked().then_some(open));
    }
    if lessons.current().is_some() {
        leave_button(ui, actions);
    }
}

/// Larger text takes a projector out of the wide layout, and must not make a lesson's text smaller.
fn is_projector(ui: &Ui) -> bool {
    FormFactor::of(ui) != FormFactor::Portrait && ui.ctx().content_rect().height() > 440.0
}

/// Text that does not fit gets smaller, down to this size, and then scrolls.
fn least_size(ui: &Ui) -> f32 {
    if is_projector(ui) { 14.0 } else { 12.0 }
}

fn leave_button(ui: &mut Ui, actions: &mut Actions) {
    button(ui, "Leave the lesson", Action::Lesson(LessonAction::Close), actions);
}

fn next_and_back(ui: &mut Ui, lessons: &Lessons, actions: &mut Actions) {
    for (name, direction) in [("Next", Direction::Forward), ("Back", Direction::Back)] {
        let button = Button::new(name).min_size(vec2(BUTTON_WIDTH, 0.0));
        let pressed = ui.add_enabled(lessons.next(direction).is_some(), button).clicked();
        actions.extend(pressed.then_some(Action::Lesson(LessonAction::Move(direction))));
    }
}

/// Lays `contents` out from the right of `rect`.
fn row(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    let from_right = Layout::right_to_left(Align::Center);
    contents(&mut ui.new_child(UiBuilder::new().max_rect(rect).layout(from_right)));
}
