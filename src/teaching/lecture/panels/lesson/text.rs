//! The fonts of a lesson's styles.

use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Stroke, TextFormat};

use crate::teaching::lecture::theme;
use crate::teaching::lessons::{Mark, Style, Text};

/// How plain text looks in one place.
#[derive(Clone, Copy)]
pub struct Pen {
    pub size: f32,
    /// No text is smaller, whatever its style.
    pub least: f32,
    pub color: Color32,
    pub is_bold: bool,
}

impl Pen {
    pub fn job(self, text: &Text) -> LayoutJob {
        // As high as a line of plain text, also if all of it is in a smaller font.
        let mut job = LayoutJob { first_row_min_height: 1.36 * self.size, ..LayoutJob::default() };
        text.0.iter().for_each(|span| job.append(&span.text, 0.0, self.format(span.style)));
        job
    }

    pub fn format(self, style: Style) -> TextFormat {
        // egui lines up the bottoms of two fonts' lines. These heights move the baselines into place.
        let (scale, line_height, valign) = match () {
            _ if style.has(Mark::Superscript) => (0.7, None, Align::TOP),
            _ if style.has(Mark::Subscript) => (0.7, Some(0.86), Align::BOTTOM),
            _ if style.has(Mark::Code) => (0.9, Some(1.13), Align::BOTTOM),
            _ => (1.0, None, Align::BOTTOM),
        };
        let size = (scale * self.size).max(self.least);
        let font_id = match () {
            _ if style.has(Mark::Code) => FontId::monospace(size),
            _ if style.has(Mark::Bold) || self.is_bold => theme::bold(size),
            _ => theme::regular(size),
        };
        let line = |mark| Stroke::new(if style.has(mark) { size / 14.0 } else { 0.0 }, self.color);
        TextFormat {
            line_height: line_height.map(|height| height * self.size),
            valign,
            italics: style.has(Mark::Italic),
            underline: line(Mark::Underlined),
            strikethrough: line(Mark::Struck),
            ..TextFormat::simple(font_id, self.color)
        }
    }
}
