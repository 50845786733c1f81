//! Where the data lives in this mode, and what crosses to the driver each frame.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, vec2};

use super::screen::{is_large, least_text};
use super::widgets::{arrow, aside, columns, fitted, rows, scrolling, title_row};
use crate::teaching::lecture::compare::{CompareView, ShownCase};
use crate::teaching::lecture::theme::{self, BODY, SMALL};
use crate::units::{bytes, counted};

/// With less, the three memories go one under another.
const LEAST_WIDTH_FOR_ROW: f32 = 380.0;
/// In a row: the room for a memory's name, and for a block's two lines.
const NAME_HEIGHT: f32 = 26.0;
const LEAST_BLOCK_HEIGHT: f32 = 30.0;

/// A block of data, and whether frames are drawn from it.
struct DataBlock {
    name: &'static str,
    bytes: u64,
    in_use: bool,
}

/// The blocks in the application, the driver and the GPU.
fn blocks(shown: &ShownCase) -> [Vec<DataBlock>; 3] {
    let (arrays, totals, resident) = (shown.arrays, shown.counted.totals, shown.counted.resident);
    let data = shown.job.mode.about.data;
    // A user's own mode declares nothing, so only what it was seen to send counts.
    let resent = match shown.job.mode.is_own() {
        true => totals.bytes_sent() > totals.translation_bytes,
        false => !data.kept,
    };
    let block = |name, bytes: u64, in_use| DataBlock { name, bytes, in_use };
    let translations = arrays.translation_bytes;
    let application = vec![
        block("vertices", arrays.vertex_bytes, resent || arrays.vertices_move),
        block("indices", arrays.index_bytes, resent || arrays.vertices_move && !data.uses_arrays()),
        block("translations", translations, totals.translation_bytes > 0 || arrays.objects_move),
    ];
    let copied =
        totals.array_bytes + if resent && data.driver_collects() { totals.call_bytes } else { 0 };
    let driver = vec![block("list", resident.lists, true), block("copies", copied, true)];
    let placed = if data.instanced { translations } else { 0 };
    let gpu = vec![
        block("vertices", resident.vertices.saturating_sub(placed), true),
        block("indices", resident.indices, true),
        block("translations", placed, true),
        block("commands", resident.commands, true),
    ];
    [application, driver, gpu]
        .map(|blocks| blocks.into_iter().filter(|block| block.bytes > 0).collect())
}

pub fn show(ui: &mut Ui, view: &CompareView) {
    let in_a_row = ui.available_width() >= LEAST_WIDTH_FOR_ROW && !is_large(ui);
    let key = if ui.available_width() >= 470.0 {
        "filled: used every frame · arrows: each frame"
    } else {
        "filled: used every frame"
    };
    let (shown, recorded) = (view.shown(), view.shown().map_or(0, |_| view.code.recorder_calls));
    title_row(ui, "Where the data lives", |ui| {
        if recorded == 0 {
            aside(ui, key);
            return;
        }
        // They never reach the driver, so no arrow has them.
        let (room, text) =
            (ui.available_rect_before_wrap(), format!("recorder: {}", counted(recorded, "call")));
        fitted(
            ui,
            room.right_center(),
            Align2::RIGHT_CENTER,
            &text,
            theme::bold(BODY),
            theme::of(ui).text,
            room.width(),
        );
    });
    let Some(shown) = shown else { return };
    let (color, totals) = (theme::mode_color(shown.job.mode), shown.counted.totals);
    // GL does not say where a list is stored.
    let empty = if shown.counted.resident.lists > 0 { "up to the driver" } else { "keeps nothing" };
    let blocks = blocks(shown);
    let most = blocks.iter().map(Vec::len).fold(2, usize::max) as f32;
    let height = if in_a_row { NAME_HEIGHT + LEAST_BLOCK_HEIGHT * most } else { 200.0 };
    scrolling(ui, height, |ui, all| {
        let [application, calls, driver, draws, gpu] = match in_a_row {
            true => columns(all, [1.0, 0.72, 0.92, 0.72, 1.05]),
            false => rows(all, [1.0, 0.3, 0.6, 0.3, 1.0]),
        };
        let owners = [(application, "Application"), (driver, "Driver"), (gpu, "GPU memory")];
        for ((rect, name), blocks) in owners.into_iter().zip(blocks) {
            show_memory(ui, rect, name, &blocks, empty, color, in_a_row);
        }
        let sent = [counted(totals.gl_calls, "call"), bytes(totals.bytes_sent())];
        show_arrow(ui, calls, &sent, totals.gl_calls, color, in_a_row);
        show_arrow(
            ui,
            draws,
            &[counted(totals.draw_calls, "draw")],
            totals.draw_calls,
            color,
            in_a_row,
        );
    });
}

/// A box with its name above one column of blocks, or if not `upright`, beside two columns.
fn show_memory(
    ui: &Ui,
    rect: Rect,
    name: &str,
    blocks: &[DataBlock],
    empty: &str,
    color: Color32,
    upright: bool,
) {
    let colors = theme::of(ui);
    ui.painter().rect_filled(rect, 6.0, colors.raised);
    let (head, body) = match upright {
        true => rect.split_top_bottom_at_y(rect.top() + NAME_HEIGHT),
        false => rect.split_left_right_at_x(rect.left() + if is_large(ui) { 106.0 } else { 80.0 }),
    };
    let centred = |rect: Rect, text, font, color| {
        fitted(ui, rect.center(), Align2::CENTER_CENTER, text, font, color, rect.width() - 8.0)
    };
    centred(head, name, theme::bold(15.0), colors.text);
    if blocks.is_empty() {
        centred(body, empty, theme::regular(SMALL), colors.muted);
    }
    let across =
        if upright || body.width() < 20.0 * least_text(ui) && is_large(ui) { 1 } else { 2 };
    let (body, down) = (body.shrink2(vec2(3.0, 1.0)), blocks.len().div_ceil(across) as f32);
    let cell = vec2(
        body.width() / across as f32,
        (body.height() / down).min(if upright { 46.0 } else { 32.0 }),
    );
    let first =
        body.min + vec2(0.0, if upright { 0.0 } else { (body.height() - down * cell.y) / 2.0 });
    for (number, block) in blocks.iter().enumerate() {
        let corner = first + cell * vec2((number % across) as f32, (number / across) as f32);
        show_block(ui, Rect::from_min_size(corner, cell).shrink(2.0), block, color, upright);
    }
}

fn show_block(ui: &Ui, rect: Rect, block: &DataBlock, color: Color32, upright: bool) {
    let colors = theme::of(ui);
    let (fill, outline, text) = match block.in_use {
        true => (colors.raised.lerp_to_gamma(color, 0.38), color, colors.text),
        false => (Color32::TRANSPARENT, colors.line, colors.muted),
    };
    ui.painter().rect(rect, 4.0, fill, Stroke::new(1.5, outline), StrokeKind::Inside);
    let (inside, size) = (rect.shrink2(vec2(6.0, 0.0)), bytes(block.bytes));
    let font = theme::regular(if upright && rect.height() < 32.0 { least_text(ui) } else { SMALL });
    let write = |at, anchor, words, width| fitted(ui, at, anchor, words, font.clone(), text, width);
    if upright {
        for (words, dy) in [(block.name, -0.22), (&size, 0.22)] {
            write(
                inside.center() + vec2(0.0, dy * rect.height()),
                Align2::CENTER_CENTER,
                words,
                inside.width(),
            );
        }
    } else {
        let size = write(inside.right_center(), Align2::RIGHT_CENTER, &size, 0.5 * inside.width());
        write(
            inside.left_center(),
            Align2::LEFT_CENTER,
            block.name,
            size.left() - inside.left() - 4.0,
        );
    }
}

/// An arrow that is thicker for each tenfold of `weight`, to the right or else down.
fn show_arrow(
    ui: &Ui,
    rect: Rect,
    labels: &[String],
    weight: u64,
    color: Color32,
    to_the_right: bool,
) {
    let (text, thickness) = (theme::of(ui).text, 1.5 + 2.2 * (weight.max(1) as f32).log10());
    let (rect, font) = (rect.expand(5.0), theme::bold(BODY));
    if to_the_right {
        arrow(ui, rect.left_center(), rect.right_center(), Stroke::new(thickness, color));
        for (label, dy) in labels.iter().zip([-32.0, 32.0]) {
            let at = rect.center() + vec2(0.0, dy);
            fitted(ui, at, Align2::CENTER_CENTER, label, font.clone(), text, rect.width());
        }
    } else {
        let stem = rect.with_max_x(rect.left() + 94.0);
        arrow(ui, stem.center_top(), stem.center_bottom(), Stroke::new(0.7 * thickness, color));
        let (label, width) = (format!("{} a frame", labels.join(", ")), rect.width() - 100.0);
        fitted(ui, stem.right_center(), Align2::LEFT_CENTER, &label, font, text, width);
    }
}
