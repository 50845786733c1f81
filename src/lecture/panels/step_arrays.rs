//! The Step view's arrays: the indices, the vertices as they are stored, and the tally.

use egui::{
    Align2, Color32, FontId, Id, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::step_model::color_of;
use super::widgets::{PADDING, aside, columns, fitted, painted_button, swatch, title_row};
use crate::lecture::action::{Action, Actions};
use crate::lecture::step::{IndexReader, StepAction};
use crate::lecture::theme::{self, BODY, SMALL};
use crate::scene::{Field, VertexArray};
use crate::units::counted;

const CELL: Vec2 = vec2(34.0, 32.0);
const GROUP_GAP: f32 = 10.0;
/// The room for a vertex's number and colour.
const ROW_HEAD: f32 = 58.0;

pub fn tally(ui: &mut Ui, reader: &IndexReader) {
    let (colors, tally) = (theme::of(ui), reader.tally());
    let figures =
        [(tally.stored, "vertices stored"), (tally.fetched, "fetched"), (tally.reused, "reused")];
    for (rect, (count, name)) in columns(ui.max_rect(), [1.0; 3]).into_iter().zip(figures) {
        fitted(
            ui,
            rect.center_top() - vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            &count.to_string(),
            theme::bold(46.0),
            colors.text,
            rect.width(),
        );
        fitted(
            ui,
            rect.center_bottom(),
            Align2::CENTER_BOTTOM,
            name,
            theme::regular(17.0),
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
pub fn index_height(reader: &IndexReader, width: f32) -> f32 {
    let last = cells(reader, width - 2.0 * PADDING.x - 8.0).last().map_or(0.0, |cell| cell.y);
    last + CELL.y + 34.0 + 2.0 * PADDING.y
}

/// Whether the reader has moved since this part was last drawn, so that it should follow.
fn has_moved(ui: &Ui, part: &str, reader: &IndexReader) -> bool {
    let id = Id::unique(("followed", part));
    let moved = ui.data(|data| data.get_temp(id)) != Some(reader.read);
    ui.data_mut(|data| data.insert_temp(id, reader.read));
    moved
}

pub fn indices(ui: &mut Ui, reader: &IndexReader, actions: &mut Actions) {
    let (colors, layer, count) = (theme::of(ui), &reader.scene.layers()[0], reader.indices.len());
    let draws = counted(layer.sections[0].draws.len() as u64, "draw");
    let (title, facts) = match layer.index_type {
        Some(width) => (
            "Index array",
            format!(
                "{count} × {} = {} bytes · {draws} · ringed: reused",
                width as usize,
                layer.indices().len()
            ),
        ),
        None => {
            ("No indices", format!("glDrawArrays reads the {count} vertices in order · {draws}"))
        }
    };
    title_row(ui, title, |ui| _ = aside(ui, facts));
    let (cells, lit, follow) =
        (cells(reader, ui.available_width() - 8.0), reader.lit(), has_moved(ui, "indices", reader));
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
                if painted_button(ui, rect, &format!("Go to index {}", at + 1), false).clicked() {
                    actions.push(Action::Step(StepAction::GoTo(at + 1)));
                }
            }
        },
    );
}

/// A stretch of a stored vertex: an attribute, or padding.
struct Column<'a> {
    array: &'a VertexArray,
    field: Option<Field>,
    offset: usize,
    bytes: usize,
}

fn stored_columns(reader: &IndexReader) -> Vec<Column<'_>> {
    let mut columns = Vec::new();
    for array in &reader.scene.arrays {
        let mut end = 0;
        for &field in &array.layout.fields {
            if field.offset > end {
                columns.push(Column { array, field: None, offset: end, bytes: field.offset - end });
            }
            columns.push(Column {
                array,
                field: Some(field),
                offset: field.offset,
                bytes: 4 * field.components,
            });
            end = field.offset + 4 * field.components;
        }
    }
    columns
}

impl Column<'_> {
    fn address(&self, vertex: usize) -> usize {
        vertex * self.array.layout.stride + self.offset
    }

    /// The numbers, read from the very bytes that GL is given.
    fn values(&self, vertex: usize) -> Vec<String> {
        let Some(field) = self.field else { return vec!["·".into(); 2] };
        let (words, _) = self.array.bytes()[self.address(vertex)..][..self.bytes].as_chunks::<4>();
        let value = |&word: &[u8; 4]| match field.fixed_point {
            true => i32::from_ne_bytes(word) as f32 / 65536.0,
            false => f32::from_ne_bytes(word),
        };
        words.iter().map(|word| ((value(word) * 100.0).round() / 100.0 + 0.0).to_string()).collect()
    }
}

pub fn vertices(ui: &mut Ui, reader: &IndexReader) {
    let (colors, stored, arrays) = (theme::of(ui), stored_columns(reader), &reader.scene.arrays);
    let total: usize = arrays.iter().map(|array| array.bytes().len()).sum();
    let facts =
        format!("{} × {} = {total} bytes", reader.vertices.len(), total / reader.vertices.len());
    match arrays.as_slice() {
        [array] => title_row(ui, "Vertex array", |ui| {
            _ = aside(ui, format!("{facts} · stride {}", array.layout.stride))
        }),
        _ => title_row(ui, &format!("{} vertex arrays", arrays.len()), |ui| _ = aside(ui, facts)),
    }
    let width = ui.available_width() - 8.0;
    let numbers: usize = stored.iter().map(|column| column.values(0).len()).sum();
    let unit = (width - ROW_HEAD - 6.0 * stored.len() as f32) / numbers as f32;
    let places = |row: Rect| {
        let mut left = row.left() + ROW_HEAD;
        stored.iter().map(move |column| {
            let span = unit * column.values(0).len() as f32;
            left += span + 6.0;
            (column, Rect::from_x_y_ranges(left - span..=left, row.y_range()))
        })
    };

    let (head, _) = ui.allocate_exact_size(vec2(width, 44.0), Sense::hover());
    for (column, rect) in places(head) {
        ui.painter().rect_filled(rect, 5.0, colors.raised);
        let name = column.field.map_or("padding".into(), |field| field.attribute.to_string());
        let place = if arrays.len() > 1 {
            format!("stride {}", column.array.layout.stride)
        } else {
            format!("offset {}", column.offset)
        };
        fitted(
            ui,
            rect.center_top() + vec2(0.0, 2.0),
            Align2::CENTER_TOP,
            &name,
            theme::bold(BODY),
            colors.text,
            rect.width() - 6.0,
        );
        let facts = format!("{} B · {place}", column.bytes);
        fitted(
            ui,
            rect.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            &facts,
            theme::regular(SMALL),
            colors.muted,
            rect.width() - 6.0,
        );
    }

    let (foot, follow) = (26.0, has_moved(ui, "vertices", reader));
    let room = (ui.available_height() - foot).max(24.0);
    let height = (room / reader.vertices.len() as f32).floor().clamp(24.0, 38.0);
    let lit: Vec<usize> = reader.lit().into_iter().map(|at| reader.indices[at]).collect();
    ScrollArea::vertical()
        .id_salt("vertices")
        .max_height(room)
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (vertex, data) in reader.vertices.iter().enumerate() {
                let (row, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
                if follow && vertex == reader.current().unwrap_or(0) {
                    ui.scroll_to_rect(row.expand2(vec2(0.0, height)), None);
                }
                if !ui.is_rect_visible(row) {
                    continue;
                }
                let (fill, text) = match (
                    reader.current() == Some(vertex),
                    lit.contains(&vertex),
                    reader.indices[..reader.read].contains(&vertex),
                ) {
                    (true, ..) => (colors.highlight, theme::ON_HIGHLIGHT),
                    (_, true, _) => (colors.card.lerp_to_gamma(colors.highlight, 0.3), colors.text),
                    (_, _, true) => (Color32::TRANSPARENT, colors.text),
                    _ => (Color32::TRANSPARENT, colors.muted.gamma_multiply(0.8)),
                };
                ui.painter().rect_filled(row.shrink2(vec2(0.0, 1.0)), 5.0, fill);
                ui.painter().text(
                    row.left_center() + vec2(32.0, 0.0),
                    Align2::RIGHT_CENTER,
                    vertex,
                    theme::bold(17.0),
                    text,
                );
                swatch(
                    ui,
                    Rect::from_center_size(row.left_center() + vec2(47.0, 0.0), vec2(14.0, 14.0)),
                    color_of(data.color),
                );
                for (column, rect) in places(row) {
                    for (number, value) in column.values(vertex).iter().enumerate() {
                        let at = pos2(rect.left() + unit * (number as f32 + 0.5), rect.center().y);
                        fitted(
                            ui,
                            at,
                            Align2::CENTER_CENTER,
                            value,
                            FontId::monospace(BODY),
                            text,
                            unit - 3.0,
                        );
                    }
                }
            }
        });
    ui.label(egui::RichText::new(address_line(reader, &stored)).size(15.0).weak());
}

/// How GL finds the current vertex's position, and the bytes that it finds there.
fn address_line(reader: &IndexReader, stored: &[Column]) -> String {
    let (Some(vertex), Some(column)) = (reader.current(), stored.last()) else {
        return "address = index × stride + offset".into();
    };
    let (address, stride) = (column.address(vertex), column.array.layout.stride);
    let hex = |word: &[u8]| word.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let bytes: Vec<String> =
        column.array.bytes()[address..][..column.bytes].chunks(4).map(hex).collect();
    format!(
        "position {vertex} is at {vertex} × {stride} + {} = byte {address}:  {}",
        column.offset,
        bytes.join(" ")
    )
}
