//! The Step view's table of the vertices as they are stored.

use egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, Ui, pos2, vec2};

use super::step_indices::has_moved;
use super::widgets::{aside, fitted, swatch, title_row};
use super::{step_memory, step_model};
use crate::case::Detail;
use crate::lecture::step::{Column, IndexReader};
use crate::lecture::theme::{self, BODY, SMALL};
use crate::scene::Attribute;

/// The room for a vertex's number and colour.
const ROW_HEAD: f32 = 58.0;
const COLUMN_GAP: f32 = 6.0;
const LEAST_ROW_HEIGHT: f32 = 21.0;

struct Table<'a> {
    reader: &'a IndexReader,
    columns: Vec<Column<'a>>,
    width: f32,
    /// The width of one number.
    unit: f32,
}

pub fn show(ui: &mut Ui, reader: &IndexReader, detail: Detail) {
    title(ui, reader, detail);
    let (columns, width) = (reader.columns(), ui.available_width() - 8.0);
    let numbers: usize = columns.iter().map(|column| column.values(0).len()).sum();
    let unit = (width - ROW_HEAD - COLUMN_GAP * columns.len() as f32) / numbers as f32;
    let table = Table { reader, columns, width, unit };
    ui.spacing_mut().item_spacing.y = 2.0;
    if detail == Detail::Full {
        step_memory::show(ui, reader);
    }
    table.head(ui, detail);

    let follow = has_moved(ui, "vertices", reader);
    let height = ui.available_height() / reader.vertices.len() as f32;
    let height = height.floor().clamp(LEAST_ROW_HEIGHT, 38.0);
    let area = ScrollArea::vertical().id_salt("vertices").auto_shrink(false);
    area.min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for vertex in 0..reader.vertices.len() {
            let (row, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
            if follow && vertex == reader.current().unwrap_or(0) {
                ui.scroll_to_rect(row.expand2(vec2(0.0, height)), None);
            }
            if ui.is_rect_visible(row) {
                table.row(ui, row, vertex);
            }
        }
    });
}

fn title(ui: &mut Ui, reader: &IndexReader, detail: Detail) {
    let (count, total) = (reader.vertices.len(), reader.vertex_bytes());
    let size = format!("{count} × {} = {total} bytes", total / count);
    let (title, facts) = match (&reader.scene.arrays[..], detail) {
        (_, Detail::Basic) => ("Vertices".into(), format!("{count} in all")),
        ([one], _) => ("Vertex array".into(), format!("{size} · stride {}", one.layout.stride)),
        (several, _) => (format!("{} vertex arrays", several.len()), size),
    };
    title_row(ui, &title, |ui| _ = aside(ui, facts));
}

impl Table<'_> {
    /// Each column, and its part of a row.
    fn cells(&self, row: Rect) -> impl Iterator<Item = (&Column<'_>, Rect)> {
        let mut left = row.left() + ROW_HEAD;
        self.columns.iter().map(move |column| {
            let span = self.unit * column.values(0).len() as f32;
            left += span + COLUMN_GAP;
            (column, Rect::from_x_y_ranges(left - span..=left, row.y_range()))
        })
    }

    fn head(&self, ui: &mut Ui, detail: Detail) {
        let colors = theme::of(ui);
        let (head, _) = ui.allocate_exact_size(vec2(self.width, 42.0), Sense::hover());
        for (column, rect) in self.cells(head) {
            ui.painter().rect_filled(rect, 5.0, colors.raised);
            let (top, width) = (rect.center_top() + vec2(0.0, 2.0), rect.width() - 6.0);
            fitted(
                ui,
                top,
                Align2::CENTER_TOP,
                &column.name(),
                theme::bold(BODY),
                colors.text,
                width,
            );
            let (foot, font) = (rect.bottom() - 1.0, theme::regular(SMALL));
            if detail == Detail::Basic {
                self.numbers(
                    ui,
                    rect.with_min_y(foot - 19.0),
                    component_names(column),
                    &font,
                    colors.muted,
                );
                continue;
            }
            let key = rect.with_max_y(rect.top() + 4.0);
            ui.painter().rect_filled(key, 2.0, step_memory::color_of(ui, column));
            let place = match self.reader.scene.arrays.len() {
                1 => format!("offset {}", column.offset),
                _ => format!("stride {}", column.array.layout.stride),
            };
            let facts =
                if width > 100.0 { format!("{} B · {place}", column.bytes) } else { place };
            fitted(ui, pos2(top.x, foot), Align2::CENTER_BOTTOM, &facts, font, colors.muted, width);
        }
    }

    fn row(&self, ui: &Ui, row: Rect, vertex: usize) {
        let (reader, colors) = (self.reader, theme::of(ui));
        let (fill, text) = if reader.current() == Some(vertex) {
            (colors.highlight, theme::ON_HIGHLIGHT)
        } else if reader.lit_vertices().contains(&vertex) {
            (colors.card.lerp_to_gamma(colors.highlight, 0.3), colors.text)
        } else if reader.has_read(vertex) {
            (Color32::TRANSPARENT, colors.text)
        } else {
            (Color32::TRANSPARENT, colors.muted.gamma_multiply(0.8))
        };
        ui.painter().rect_filled(row.shrink2(vec2(0.0, 1.0)), 5.0, fill);
        let start = row.left_center();
        ui.painter().text(
            start + vec2(32.0, 0.0),
            Align2::RIGHT_CENTER,
            vertex,
            theme::bold(17.0),
            text,
        );
        let color = step_model::color_of(reader.vertices[vertex].color);
        swatch(ui, Rect::from_center_size(start + vec2(47.0, 0.0), vec2(14.0, 14.0)), color);
        // One size for all, at which `-0.5` fits.
        let font = FontId::monospace(BODY.min(((self.unit - 3.0) / 2.45).floor()).max(6.0));
        for (column, rect) in self.cells(row) {
            self.numbers(ui, rect, &column.values(vertex), &font, text);
        }
    }

    /// A word in each of a cell's places for a number.
    fn numbers(
        &self,
        ui: &Ui,
        cell: Rect,
        words: &[impl AsRef<str>],
        font: &FontId,
        color: Color32,
    ) {
        for (number, word) in words.iter().enumerate() {
            let at = pos2(cell.left() + self.unit * (number as f32 + 0.5), cell.center().y);
            fitted(
                ui,
                at,
                Align2::CENTER_CENTER,
                word.as_ref(),
                font.clone(),
                color,
                self.unit - 3.0,
            );
        }
    }
}

fn component_names(column: &Column) -> &'static [&'static str] {
    let Some(field) = column.field else { return &[] };
    let names: &[&str] = match field.attribute {
        Attribute::Position | Attribute::Normal => &["x", "y", "z"],
        Attribute::Color => &["red", "green", "blue", "alpha"],
        Attribute::TexCoord => &["s", "t"],
    };
    &names[..field.components]
}
