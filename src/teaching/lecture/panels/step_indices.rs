//! The Step view's indices, or its vertices' order where there are none, and the tally.

use egui::{Align2, Id, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::screen::{FormFactor, is_large};
use super::widgets::{PADDING, aside, columns, fitted, painted_button, title_row};
use crate::dataset::case::Detail;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::step::{IndexReader, StepAction};
use crate::teaching::lecture::theme;
use crate::units::counted;

const CELL: Vec2 = vec2(34.0, 32.0);
const GROUP_GAP: f32 = 10.0;

pub fn tally(ui: &mut Ui, reader: &IndexReader) {
    let (colors, tally) = (theme::of(ui), reader.tally());
    let (complete, ending) = (reader.complete().count(), |count| if count == 1 { "" } else { "s" });
    let formed = reader.primitive_name().to_lowercase() + ending(complete);
    let first_uses = format!("first use{}", ending(tally.fetched));
    let figures = match reader.has_indices() {
        true => [
            (tally.stored, "vertices stored"),
            (tally.fetched, &*first_uses),
            (tally.reused, "used again"),
        ],
        false => [(tally.stored, "vertices stored"), (tally.fetched, "read"), (complete, &*formed)],
    };
    let (count_size, name_size) =
        if ui.max_rect().height() > 60.0 { (46.0, 17.0) } else { (24.0, 13.0) };
    for (rect, (count, name)) in columns(ui.max_rect(), [1.0; 3]).into_iter().zip(figures) {
        fitted(
            ui,
            rect.center_top() - vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            &count.to_string(),
            theme::bold(count_size),
            colors.text,
            rect.width(),
        );
        fitted(
            ui,
            rect.center_bottom() + vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            name,
            theme::regular(name_size),
            colors.muted,
            rect.width(),
        );
    }
}

/// Where each index goes: a group stays on one row if it can.
fn cells(reader: &IndexReader, width: f32) -> Vec<Vec2> {
    let (mut at, mut cells) = (Vec2::ZERO, Vec::new());
    for &group in &reader.groups {
        for member in 0..group {
            let needed = CELL.x * if member == 0 { group as f32 } else { 1.0 };
            if at.x > 0.0 && at.x + needed > width {
                at = vec2(0.0, at.y + CELL.y + 4.0);
            }
            cells.push(at);
            at.x += CELL.x;
        }
        at.x += GROUP_GAP;
    }
    cells
}

/// The height of a card of this width that shows every index.
pub fn height(reader: &IndexReader, width: f32) -> f32 {
    let last = cells(reader, width - 2.0 * PADDING.x - 8.0).last().map_or(0.0, |cell| cell.y);
    last + CELL.y + 34.0 + 2.0 * PADDING.y
}

/// Whether this part should scroll to the reader, which has moved since it was last drawn. On a
/// small screen that would move the whole column under the user's finger.
pub fn should_follow(ui: &Ui, part: &str, reader: &IndexReader) -> bool {
    let id = Id::unique(("followed", part));
    let moved = ui.data(|data| data.get_temp(id)) != Some(reader.read);
    ui.data_mut(|data| data.insert_temp(id, reader.read));
    moved && (FormFactor::of(ui) == FormFactor::Wide || is_large(ui))
}

pub fn show(ui: &mut Ui, reader: &IndexReader, detail: Detail, actions: &mut Actions) {
    let (colors, pass, count) = (theme::of(ui), &reader.scene.passes()[0], reader.indices.len());
    let draws = counted(pass.batches[0].draws.len() as u64, "draw");
    let key = if ui.available_width() > 440.0 { " · ring: used again" } else { "" };
    let (title, facts) = match (pass.index_type, detail) {
        (Some(width), Detail::Full) => {
            let bytes = format!("{count} × {} = {} bytes", width as usize, pass.indices().len());
            ("Index array", format!("{bytes} · {draws}{key}"))
        }
        (Some(_), Detail::Basic) => ("Index array", format!("{count} indices · {draws}{key}")),
        (None, Detail::Full) => ("Drawing order", format!("no indices: glDrawArrays · {draws}")),
        (None, Detail::Basic) => ("Drawing order", format!("as stored · {draws}")),
    };
    title_row(ui, title, |ui| _ = aside(ui, facts));
    let (cells, lit, follow) = (
        cells(reader, ui.available_width() - 8.0),
        reader.lit(),
        should_follow(ui, "indices", reader),
    );
    ScrollArea::vertical().id_salt("indices").auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            let height = cells.last().map_or(0.0, |cell| cell.y) + CELL.y;
            let (all, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
            for (at, &cell) in cells.iter().enumerate() {
                let rect = Rect::from_min_size(all.min + cell, CELL).shrink(1.0);
                let (fill, text) =
                    match (at + 1 == reader.read, lit.contains(&at), at < reader.read) {
                        (true, ..) => (colors.highlight, theme::ON_HIGHLIGHT),
                        (_, true, _) => {
                            (colors.card.lerp_to_gamma(colors.highlight, 0.4), colors.text)
                        }
                        (_, _, true) => (colors.line, colors.text),
                        _ => (colors.raised, colors.muted),
                    };
                let ring = if at < reader.read && reader.is_reuse(at) {
                    Stroke::new(2.5, colors.accent)
                } else {
                    Stroke::NONE
                };
                ui.painter().rect(rect, 5.0, fill, ring, StrokeKind::Inside);
                fitted(
                    ui,
                    rect.center(),
                    Align2::CENTER_CENTER,
                    &reader.indices[at].to_string(),
                    theme::bold(18.0),
                    text,
                    rect.width() - 4.0,
                );
                if follow && at == reader.read.saturating_sub(1) {
                    ui.scroll_to_rect(rect, None);
                }
                if painted_button(ui, rect, &format!("Go to number {}", at + 1), false).clicked() {
                    actions.push(Action::Step(StepAction::GoTo(at + 1)));
                }
            }
        },
    );
}
