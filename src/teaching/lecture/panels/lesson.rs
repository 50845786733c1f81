//! A lesson's slides, its captions, and the lessons in the menu.

mod layout;
mod sheet;
mod text;

use egui::{Align, Align2, Button, Layout, Rect, Stroke, StrokeKind, Ui, UiBuilder, vec2};

use super::screen::{FormFactor, hide_unless_wanted, is_large, least_text};
use super::widgets::{GAP, PADDING, ROUNDING, button, card, fitted, text_width};
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::appearance::Dialog;
use crate::teaching::lecture::direction::Direction;
use crate::teaching::lecture::lesson::{Content, LessonAction, Lessons, ShownPart};
use crate::teaching::lecture::state::AppState;
use crate::teaching::lecture::theme;
use layout::Column;
use text::Pen;

const BUTTON_WIDTH: f32 = 60.0;
/// The most of its room that a caption takes. A longer one scrolls.
const TALLEST_CAPTION: f32 = 0.4;
/// The same among all the controls.
const TALLEST_AMONG_CONTROLS: f32 = 0.2;

/// A caption or a question, at the bottom of `room`. It returns its place.
pub fn caption(
    ui: &mut Ui,
    room: Rect,
    state: &AppState,
    caution: Option<&str>,
    actions: &mut Actions,
) -> Rect {
    let (lessons, colors, screen) = (&state.lessons, theme::of(ui), FormFactor::of(ui));
    let nothing = room.with_min_y(room.bottom());
    let Some(ShownPart { title, content }) = lessons.current() else { return nothing };
    let (place, heading, passage, note, color) = match content {
        Content::Slide(_) => return nothing,
        Content::Question(question) => ("Question ·".into(), "", question, None, colors.highlight),
        Content::Step { step, heading, number, of } => {
            let place = format!("Step {number} of {of} ·");
            (place, heading, &step.caption, step.note.as_deref(), colors.accent)
        }
    };
    // The same room for nearly every caption, so that the scene seldom changes its size.
    let (size, usual_height) = match screen {
        _ if is_large(ui) => (16.0_f32, 72.0),
        FormFactor::Portrait => (14.0, 132.0),
        FormFactor::Wide => (18.0, 78.0),
        FormFactor::Landscape => (13.0, 60.0),
    };
    let (is_portrait, buttons) =
        (screen == FormFactor::Portrait, if is_large(ui) { 0.0 } else { 3.0 });
    let (padding, buttons_width) = (vec2(PADDING.x, 4.0), buttons * (BUTTON_WIDTH + GAP));
    let head_height = if is_portrait { 42.0 } else { size + 3.0 };
    let width = room.width() - 2.0 * padding.x - if is_portrait { 0.0 } else { buttons_width };

    let (around, least) = (head_height + 2.0 * padding.y, least_size(ui));
    let pen =
        Pen { size, least: least_text(ui), color: colors.text, is_bold: lessons.shows_question() };
    let caption = |column: &mut Column, size| {
        column.passage(passage, Pen { size, ..pen });
        // On a phone held upright, the buttons leave no room for the caution in the head.
        for note in [note, caution.filter(|_| is_portrait)].into_iter().flatten() {
            column.plain(note, Pen { size, color: colors.warning, ..pen });
        }
    };
    let mut sheet = layout::fit(ui, vec2(width, usual_height - around), least..=size, caption);
    let mut height = usual_height;
    if sheet.height > height - around {
        let share = if state.presents() { TALLEST_CAPTION } else { TALLEST_AMONG_CONTROLS };
        let (tallest, size) =
            ((share * room.height()).max(height), if is_large(ui) { least } else { size });
        sheet = layout::fit(ui, vec2(width, tallest - around), least..=size, caption);
        height = (sheet.height + around).ceil().min(tallest);
    }

    let all = room.with_min_y(room.bottom() - height);
    ui.painter().rect(all, ROUNDING, colors.card, Stroke::new(1.5, color), StrokeKind::Inside);
    let inside = all.shrink2(padding);
    let (head, body) = inside.split_top_bottom_at_y(inside.top() + head_height);
    if !is_large(ui) {
        let buttons = match is_portrait {
            true => head.with_max_y(head.bottom() - 2.0),
            false => inside.with_min_y(inside.bottom() + 2.0 * padding.y - usual_height),
        };
        row(ui, buttons, |ui| {
            next_and_back(ui, lessons, actions);
            let name = if state.presents() { "More" } else { "Less" };
            let more = ui.add(Button::new(name).min_size(vec2(BUTTON_WIDTH, 0.0)));
            actions.extend(more.clicked().then_some(Action::TogglePanels));
        });
    }
    let about = match state.clicker_hint().filter(|_| !is_portrait) {
        Some(keys) if heading.is_empty() => keys,
        _ if heading.is_empty() => title,
        _ => heading,
    };
    let mut head = head.with_max_x(head.right() - buttons_width);
    let (at, size) = (head.left_center(), size.min(14.0));
    if let Some(caution) = caution.filter(|_| !is_portrait) {
        let (at, font) = (head.right_center(), theme::regular(size));
        let place =
            fitted(ui, at, Align2::RIGHT_CENTER, caution, font, colors.warning, head.width());
        head.max.x = place.left() - GAP;
    }
    let place =
        fitted(ui, at, Align2::LEFT_CENTER, &place, theme::bold(size), colors.accent, head.width());
    let (at, room) = (place.right_center() + vec2(5.0, 0.0), head.right() - place.right() - 5.0);
    if room > 4.0 * size {
        fitted(ui, at, Align2::LEFT_CENTER, about, theme::regular(size), colors.muted, room);
    }
    sheet.show(ui, body.with_max_x(body.left() + width));
    all
}

/// Text that fills the window, and the buttons that lead on from it.
pub fn slide(ui: &mut Ui, lessons: &Lessons, actions: &mut Actions) {
    let Some(ShownPart { title, content: Content::Slide(slide) }) = lessons.current() else {
        return;
    };
    let colors = theme::of(ui);
    let (size, margin, foot) =
        if is_large(ui) { (22.0, vec2(16.0, 4.0), 0.0) } else { (20.0, vec2(4.0, 6.0), 40.0) };
    card(ui, ui.available_rect_before_wrap(), |ui| {
        let all = ui.max_rect();
        let body = all.with_max_y(all.bottom() - foot).shrink2(margin);
        let sheet = layout::fit(ui, body.size(), least_size(ui)..=size, |column, size| {
            let pen = Pen { size, least: least_text(ui), color: colors.text, is_bold: false };
            // Over a heading, the title only says where we are.
            column.plain(
                title,
                match slide.heading.is_empty() {
                    true => Pen { size: 1.3 * size, is_bold: true, ..pen },
                    false => Pen { size: least_size(ui), color: colors.muted, ..pen },
                },
            );
            column.text(
                &slide.heading,
                Pen { size: 1.15 * size, color: colors.accent, is_bold: true, ..pen },
            );
            column.gap(0.5 * size);
            column.passage(&slide.body, pen);
        });
        sheet.show(ui, body);
        row(ui, all.with_min_y(all.bottom() - 40.0), |ui| {
            hide_unless_wanted(ui);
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

/// Text that does not fit gets smaller, down to this size, and then scrolls.
fn least_size(ui: &Ui) -> f32 {
    least_text(ui).max(12.0)
}

fn leave_button(ui: &mut Ui, actions: &mut Actions) {
    button(ui, "Leave the lesson", Action::Lesson(LessonAction::Close), actions);
}

pub fn next_and_back(ui: &mut Ui, lessons: &Lessons, actions: &mut Actions) {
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
