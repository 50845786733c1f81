//! The Step view's strip of memory: every byte of the vertex arrays, coloured by what it holds.

use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use super::widgets::{fitted, painted_label};
use crate::dataset::scene::Attribute;
use crate::teaching::lecture::step::{Column, IndexReader};
use crate::teaching::lecture::theme::{self, SMALL};

pub const HEIGHT: f32 = 52.0;
/// The room for the strip's name.
const NAME_WIDTH: f32 = 62.0;
const ARRAY_GAP: f32 = 12.0;

/// These stay apart for colour-blind readers, in both themes.
pub fn color_of(ui: &Ui, column: &Column) -> Color32 {
    match column.field.map(|field| field.attribute) {
        Some(Attribute::Position) => Color32::from_rgb(0x3D, 0x9B, 0xE0),
        Some(Attribute::Color) => Color32::from_rgb(0xD5, 0x5E, 0x00),
        Some(Attribute::Normal) => Color32::from_rgb(0x00, 0x9E, 0x73),
        Some(Attribute::TexCoord) => Color32::from_rgb(0xCC, 0x79, 0xA7),
        None => theme::of(ui).line,
    }
}

pub fn show(ui: &mut Ui, reader: &IndexReader) {
    let (all, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (top, foot) = all.split_top_bottom_at_y(all.top() + 30.0);
    let (colors, font) = (theme::of(ui), theme::regular(SMALL));
    fitted(
        ui,
        top.left_center(),
        Align2::LEFT_CENTER,
        "memory",
        font.clone(),
        colors.muted,
        NAME_WIDTH - 6.0,
    );
    strip(ui, top.with_min_x(top.left() + NAME_WIDTH).shrink2(vec2(2.0, 6.0)), reader);
    let line = address_line(reader, all.width() > 480.0);
    fitted(ui, foot.left_center(), Align2::LEFT_CENTER, &line, font, colors.muted, all.width());
}

/// The arrays side by side, with the bytes of the current vertex raised.
fn strip(ui: &Ui, all: Rect, reader: &IndexReader) {
    let (arrays, columns) = (&reader.scene.arrays, reader.columns());
    let gaps = ARRAY_GAP * (arrays.len() - 1) as f32;
    let per_byte = (all.width() - gaps) / reader.vertex_bytes() as f32;
    let has_room_for_lines = arrays.iter().all(|array| per_byte * array.layout.stride as f32 > 3.0);
    let mut left = all.left();
    for (array, columns) in
        arrays.iter().zip(columns.chunk_by(|a, b| std::ptr::eq(a.array, b.array)))
    {
        let place = |start: usize, bytes: usize| {
            let start = left + per_byte * start as f32;
            Rect::from_x_y_ranges(start..=start + per_byte * bytes as f32, all.y_range())
        };
        let stride = array.layout.stride;
        let vertex = |number: usize, growth: f32| {
            for column in columns {
                let rect = place(column.address(number), column.bytes).expand2(vec2(0.0, growth));
                ui.painter().rect_filled(rect, 0.0, color_of(ui, column));
            }
            place(number * stride, stride).expand2(vec2(0.0, growth))
        };
        for number in 0..reader.vertices.len() {
            let rect = vertex(number, 0.0);
            if has_room_for_lines {
                ui.painter().vline(
                    rect.left(),
                    rect.y_range(),
                    Stroke::new(1.5, theme::of(ui).card),
                );
            }
        }
        if let Some(number) = reader.current() {
            let outline = Stroke::new(2.5, theme::of(ui).highlight);
            ui.painter().rect_stroke(vertex(number, 3.0), 1.0, outline, StrokeKind::Outside);
        }
        let whole = place(0, array.bytes().len());
        let names = itertools::join(columns.iter().map(Column::name), ", ");
        painted_label(ui, whole, &format!("An array of {names}"));
        left = whole.right() + ARRAY_GAP;
    }
}

/// How GL finds the current vertex's position, and the bytes that it finds there.
fn address_line(reader: &IndexReader, with_bytes: bool) -> String {
    let (Some(vertex), Some(column)) = (reader.current(), reader.columns().pop()) else {
        return "address = vertex number × stride + offset".into();
    };
    let (address, stride) = (column.address(vertex), column.array.layout.stride);
    let sum =
        format!("position {vertex} is at {vertex} × {stride} + {} = byte {address}", column.offset);
    let hex = |word: &[u8]| word.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    let bytes = itertools::join(column.bytes_of(vertex).chunks(4).map(hex), " ");
    if with_bytes { format!("{sum}:  {bytes}") } else { sum }
}
