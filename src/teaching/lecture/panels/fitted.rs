//! One line of text in a place of a fixed width.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Pos2, Rect, Ui};

use super::screen::least_text;
use super::widgets::{painted_label, text_width};

/// Text that would be wider than `width` is made smaller, down to [`least_text`], and then cut.
pub fn fitted(
    ui: &Ui,
    at: Pos2,
    anchor: Align2,
    text: &str,
    mut font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    let least = least_text(ui);
    font.size = font.size.max(least);
    while font.size > least && text_width(ui, text, font.clone()) > width {
        font.size = (font.size - 1.0).max(least);
    }
    let mut job = LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0) + 1.0);
    let galley = ui.painter().layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().galley(rect.min, galley, color);
    painted_label(ui, rect, text);
    rect
}
