//! The Step view's table of the vertices as they are stored.

use egui::{Align2, Color32, FontId, Rect, ScrollArea, Sense, Ui, pos2, vec2};

use super::screen::least_text;
use super::step_indices::should_follow;
use super::widgets::{PADDING, aside, fitted, swatch, text_width, title_row};
use super::{step_memory, step_model};
use crate::dataset::case::Detail;
use crate::dataset::scene::Attribute;
use crate::teaching::lecture::step::{Column, IndexReader};
use crate::teaching::lecture::theme::{self, BODY, SMALL};

/// The room for a vertex's number and colour.
const ROW_HEAD: f32 = 44.0;
const COLUMN_GAP: f32 = 3.0;
/// Between the smallest numbers.
const NUMBER_GAP: f32 = 4.0;
const HEAD_HEIGHT: f32 = 42.0;
const LEAST_LINE_HEIGHT: f32 = 21.0;
/// Between the parts of the card.
const SPACING: f32 = 2.0;
const SCROLL_BAR: f32 = 6.0;

struct Table<'a> {
    reader: &'a IndexReader,
    detail: Detail,
    /// One line of columns; several if the smallest numbers do not fit in one.
    lines: Vec<Vec<SizedColumn<'a>>>,
    width: f32,
    font: FontId,
}

struct SizedColumn<'a> {
    column: Column<'a>,
    /// The least width of each of its numbers.
    widths: Vec<f32>,
    /// The least width of the whole, with its gap.
    width: f32,
}

/// The height of a card of this width that shows every vertex.
pub fn height(ui: &Ui, reader: &IndexReader, detail: Detail, width: f32) -> f32 {
    let lines = Table::new(ui, reader, detail, width - 2.0 * PADDING.x).lines.len() as f32;
    let memory = if detail == Detail::Full { step_memory::HEIGHT + SPACING } else { 0.0 };
    let rows = lines * (HEAD_HEIGHT + LEAST_LINE_HEIGHT * reader.vertices.len() as f32);
    2.0 * PADDING.y + 34.0 + memory + rows
}

pub fn show(ui: &mut Ui, reader: &IndexReader, detail: Detail) {
    title(ui, reader, detail);
    let table = Table::new(ui, reader, detail, ui.available_width());
    ui.spacing_mut().item_spacing.y = SPACING;
    if detail == Detail::Full {
        step_memory::show(ui, reader);
    }
    table.head(ui);

    let follow = should_follow(ui, "vertices", reader);
    let (height, lines) = (ui.available_height() / reader.vertices.len() as f32, table.lines.len());
    let height = height.floor().min(38.0).max(LEAST_LINE_HEIGHT * lines as f32);
    let area = ScrollArea::vertical().id_salt("vertices").auto_shrink(false);
    area.min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for vertex in 0..reader.vertices.len() {
            let (row, _) = ui.allocate_exact_size(vec2(table.width, height), Sense::hover());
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

impl<'a> SizedColumn<'a> {
    fn new(
        ui: &Ui,
        reader: &IndexReader,
        column: Column<'a>,
        detail: Detail,
        font: &FontId,
    ) -> Self {
        let least = |text: &str| text_width(ui, text, theme::bold(least_text(ui)));
        let mut widths = vec![0.0; column.values(0).len()];
        if detail == Detail::Basic {
            widths
                .iter_mut()
                .zip(component_names(&column))
                .for_each(|(width, name)| *width = least(name));
        }
        let character = text_width(ui, "0", font.clone());
        for values in (0..reader.vertices.len()).map(|vertex| column.values(vertex)) {
            for (width, value) in widths.iter_mut().zip(values) {
                *width = width.max(character * value.chars().count() as f32);
            }
        }
        let gap = NUMBER_GAP + 1.5 * (font.size - least_text(ui));
        widths.iter_mut().for_each(|width| *width += gap);
        let heading = least(&column.name()).max(least("offset 00")) + 2.0;
        let width = widths.iter().sum::<f32>().max(heading) + COLUMN_GAP;
        Self { column, widths, width }
    }

    /// A word in each of a cell's places for a number.
    fn write(&self, ui: &Ui, cell: Rect, words: &[impl AsRef<str>], font: &FontId, color: Color32) {
        let spare = (cell.width() - self.widths.iter().sum::<f32>()) / self.widths.len() as f32;
        let mut left = cell.left();
        for (word, width) in words.iter().zip(self.widths.iter().map(|width| width + spare)) {
            let at = pos2(left + width / 2.0, cell.center().y);
            fitted(
                ui,
                at,
                Align2::CENTER_CENTER,
                word.as_ref(),
                font.clone(),
                color,
                width - NUMBER_GAP + 1.0,
            );
            left += width;
        }
    }
}

impl<'a> Table<'a> {
    /// With the largest numbers at which a vertex takes one line.
    fn new(ui: &Ui, reader: &'a IndexReader, detail: Detail, width: f32) -> Self {
        let (width, mut font) = (width - SCROLL_BAR, FontId::monospace(BODY));
        loop {
            let (mut lines, mut room) = (Vec::<Vec<SizedColumn>>::new(), 0.0);
            for column in reader.columns() {
                let column = SizedColumn::new(ui, reader, column, detail, &font);
                if column.width > room {
                    lines.push(Vec::new());
                    room = width - ROW_HEAD;
                }
                room -= column.width;
                lines.last_mut().expect("the first column starts a line").push(column);
            }
            if lines.len() == 1 || font.size <= least_text(ui) {
                return Self { reader, detail, lines, width, font };
            }
            font.size -= 1.0;
        }
    }

    /// Each column, and its part of a row.
    fn cells(&self, row: Rect) -> impl Iterator<Item = (&SizedColumn<'a>, Rect)> {
        let height = row.height() / self.lines.len() as f32;
        self.lines.iter().enumerate().flat_map(move |(number, line)| {
            let scale = (row.width() - ROW_HEAD) / line.iter().map(|it| it.width).sum::<f32>();
            let mut corner = row.min + vec2(ROW_HEAD, number as f32 * height);
            line.iter().map(move |column| {
                let cell =
                    Rect::from_min_size(corner, vec2(scale * column.width - COLUMN_GAP, height));
                corner.x += scale * column.width;
                (column, cell)
            })
        })
    }

    fn head(&self, ui: &mut Ui) {
        let (colors, size) =
            (theme::of(ui), vec2(self.width, HEAD_HEIGHT * self.lines.len() as f32));
        let (head, _) = ui.allocate_exact_size(size, Sense::hover());
        for (sized, rect) in self.cells(head) {
            let column = &sized.column;
            ui.painter().rect_filled(rect, 5.0, colors.raised);
            let (top, width) = (rect.center_top() + vec2(0.0, 2.0), rect.width() - 2.0);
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
            if self.detail == Detail::Basic {
                let names = component_names(column);
                sized.write(ui, rect.with_min_y(foot - 19.0), names, &font, colors.muted);
                continue;
            }
            let key = rect.with_max_y(rect.top() + 4.0);
            ui.painter().rect_filled(key, 2.0, step_memory::color_of(ui, column));
            let place = match self.reader.scene.arrays.len() {
                1 => format!("offset {}", column.offset),
                _ => format!("stride {}", column.array.layout.stride),
            };
            let facts =
                if width > 110.0 { format!("{} B · {place}", column.bytes) } else { place };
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
            start + vec2(27.0, 0.0),
            Align2::RIGHT_CENTER,
            vertex,
            theme::bold(if vertex < 100 { 17.0 } else { SMALL }),
            text,
        );
        let color = step_model::color_of(reader.vertices[vertex].color);
        swatch(ui, Rect::from_center_size(start + vec2(36.0, 0.0), vec2(12.0, 12.0)), color);
        for (sized, rect) in self.cells(row) {
            sized.write(ui, rect, &sized.column.values(vertex), &self.font, text);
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
