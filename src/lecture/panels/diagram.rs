//! Where the data lives in this mode, and what crosses to the driver each frame.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, pos2, vec2};

use super::widgets::{arrow, aside, columns, fitted, title_row};
use crate::draw::Data;
use crate::lecture::live::Live;
use crate::lecture::theme::{self, BODY, SMALL};
use crate::units::{bytes, short};

/// A block of data, and whether frames are drawn from it.
struct Block {
    name: &'static str,
    bytes: u64,
    in_use: bool,
}

/// The blocks in the application, the driver and the GPU.
fn blocks(live: &Live) -> [Vec<Block>; 3] {
    let (scene, totals, resident) =
        (&live.prepared.scene, live.counted.totals, live.counted.resident);
    let data = live.asked.mode.about.data;
    let resent = matches!(data, Data::Calls | Data::RecordedCalls | Data::ClientArrays);
    let block = |name, bytes: u64, in_use| Block { name, bytes, in_use };
    let vertices = scene.arrays.iter().map(|array| array.bytes().len() as u64).sum();
    let indices = scene.layers().iter().map(|layer| layer.indices().len() as u64).sum();
    let places = if scene.baked { 0 } else { size_of_val(scene.places()) as u64 };
    let application = vec![
        block("vertices", vertices, resent || scene.vertices_move()),
        block("indices", indices, resent || scene.vertices_move() && !data.uses_arrays()),
        block("places", places, totals.placement_bytes > 0 || scene.places_move()),
    ];
    let copied = totals.array_bytes + if data == Data::Calls { totals.call_bytes } else { 0 };
    let driver = vec![block("list", resident.lists, true), block("copies", copied, true)];
    let placed = if data == Data::Instances { places } else { 0 };
    let gpu = vec![
        block("vertices", resident.vertices.saturating_sub(placed), true),
        block("indices", resident.indices, true),
        block("places", placed, true),
        block("commands", resident.commands, true),
    ];
    [application, driver, gpu]
        .map(|blocks| blocks.into_iter().filter(|block| block.bytes > 0).collect())
}

pub fn show(ui: &mut Ui, live: Option<&Live>) {
    title_row(ui, "Where the data lives", |ui| {
        _ = aside(ui, "filled: used every frame · arrows: each frame")
    });
    let Some(live) = live else { return };
    let (colors, color, totals) =
        (theme::of(ui), theme::mode_color(live.asked.mode), live.counted.totals);
    let all = ui.available_rect_before_wrap();
    let [application, calls, driver, draws, gpu] = columns(all, [1.0, 0.6, 0.92, 0.64, 1.1]);
    // GL does not say where a list is stored.
    let empty = if live.counted.resident.lists > 0 { "up to the driver" } else { "keeps nothing" };
    let homes = [(application, "Application"), (driver, "Driver"), (gpu, "GPU memory")];
    for ((rect, name), blocks) in homes.into_iter().zip(blocks(live)) {
        ui.painter().rect_filled(rect, 6.0, colors.raised);
        fitted(
            ui,
            rect.center_top() + vec2(0.0, 5.0),
            Align2::CENTER_TOP,
            name,
            theme::bold(15.0),
            colors.text,
            rect.width() - 8.0,
        );
        if blocks.is_empty() {
            let middle = rect.center() + vec2(0.0, 10.0);
            fitted(
                ui,
                middle,
                Align2::CENTER_CENTER,
                empty,
                theme::regular(SMALL),
                colors.muted,
                rect.width() - 8.0,
            );
        }
        for (row, block) in blocks.iter().enumerate() {
            let corner = rect.min + vec2(6.0, 31.0 + 31.0 * row as f32);
            show_block(
                ui,
                Rect::from_min_size(corner, vec2(rect.width() - 12.0, 27.0)),
                block,
                color,
            );
        }
    }
    let count = |number: u64, noun: &str| {
        format!("{} {noun}{}", short(number as f64), if number == 1 { "" } else { "s" })
    };
    crossing(
        ui,
        calls,
        &count(totals.gl_calls, "call"),
        Some(totals.bytes_sent()),
        totals.gl_calls,
        color,
    );
    crossing(ui, draws, &count(totals.draw_calls, "draw"), None, totals.draw_calls, color);
}

fn show_block(ui: &Ui, rect: Rect, block: &Block, color: Color32) {
    let colors = theme::of(ui);
    let (fill, outline, text) = match block.in_use {
        true => (colors.raised.lerp_to_gamma(color, 0.38), color, colors.text),
        false => (Color32::TRANSPARENT, colors.line, colors.muted),
    };
    ui.painter().rect(rect, 4.0, fill, Stroke::new(1.5, outline), StrokeKind::Inside);
    let (inside, font) = (rect.shrink(6.0), theme::regular(SMALL));
    let size = fitted(
        ui,
        inside.right_center(),
        Align2::RIGHT_CENTER,
        &bytes(block.bytes),
        font.clone(),
        text,
        inside.width() / 2.0,
    );
    fitted(
        ui,
        inside.left_center(),
        Align2::LEFT_CENTER,
        block.name,
        font,
        text,
        size.left() - inside.left() - 4.0,
    );
}

/// An arrow that is thicker for each tenfold of `weight`.
fn crossing(ui: &Ui, rect: Rect, above: &str, sent: Option<u64>, weight: u64, color: Color32) {
    let (colors, y, width) = (theme::of(ui), rect.center().y, rect.width() + 12.0);
    let thickness = 1.5 + 2.2 * (weight.max(1) as f32).log10();
    arrow(
        ui,
        pos2(rect.left() - 4.0, y),
        pos2(rect.right() + 4.0, y),
        Stroke::new(thickness, color),
    );
    let label = |dy: f32, anchor, text: &str| {
        fitted(
            ui,
            pos2(rect.center().x, y + dy),
            anchor,
            text,
            theme::bold(BODY),
            colors.text,
            width,
        )
    };
    label(-20.0, Align2::CENTER_BOTTOM, above);
    sent.into_iter().for_each(|sent| _ = label(20.0, Align2::CENTER_TOP, &bytes(sent)));
}
