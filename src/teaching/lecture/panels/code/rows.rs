//! Paints lines of code, with their calls in the margin.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use egui::{Align2, FontId, Galley, Id, Rect, ScrollArea, Sense, Ui, pos2, vec2};
use egui_extras::syntax_highlighting::{CodeTheme, TokenType, highlight};

use crate::draw::Mode;
use crate::teaching::lecture::compare::CodeText;
use crate::teaching::lecture::panels::widgets::{fitted, painted_label};
use crate::teaching::lecture::theme;
use crate::teaching::listing::{CodeLine, Receiver};
use crate::units::grouped;

/// How far a level, and the rest of a wrapped row, are indented, in characters.
const INDENT: f32 = 1.5;
const HANG: f32 = 2.0;
/// The width of a monospace character, how much closer than that they stand, and the height of a
/// row, in units of the size.
const CHARACTER: f32 = 0.603;
const TIGHTENING: f32 = 0.04;
const ROW_HEIGHT: f32 = 1.1;

#[derive(Clone, Copy)]
pub struct Style {
    /// The language, by its usual file ending.
    pub syntax: &'static str,
    pub size: f32,
    /// The mode, if each line's calls are shown.
    pub counts: Option<Mode>,
}

/// Some lines, laid out.
pub struct Rows<'a> {
    rows: Vec<Row<'a>>,
    style: Style,
    width: f32,
    /// The width of the column of calls, and the most calls in it.
    margin: f32,
    busiest: u64,
}

struct Row<'a> {
    line: &'a CodeLine,
    is_changed: bool,
    indent: f32,
    height: f32,
    galley: Arc<Galley>,
}

impl<'a> Rows<'a> {
    pub fn new(ui: &Ui, text: &'a CodeText, lines: Range<usize>, style: Style, width: f32) -> Self {
        let (size, colors) = (style.size, code_theme(ui, style.size));
        let busiest = text.lines[lines.clone()].iter().filter_map(|it| it.calls).max().unwrap_or(1);
        let digits = grouped(busiest).len().max(2) as f32;
        let margin = if style.counts.is_some() { (digits * CHARACTER + 0.3) * size } else { 0.0 };
        let row = |at: usize| {
            let (line, character) = (&text.lines[at], CHARACTER * size);
            let indent = margin + 5.0 + (line.depth as f32 * INDENT + HANG) * character;
            // A row should not break inside a cast or a size.
            let code = line.text.replace(" *", "\u{a0}*").replace("sizeof ", "sizeof\u{a0}");
            let mut job = highlight(ui.ctx(), ui.style(), &colors, &code, style.syntax);
            for egui::text::LayoutSection { format, .. } in &mut job.sections {
                (format.font_id, format.line_height) =
                    (FontId::monospace(size), Some(ROW_HEIGHT * size));
                format.extra_letter_spacing = -TIGHTENING * size;
            }
            job.sections.iter_mut().take(1).for_each(|it| it.leading_space = -HANG * character);
            job.wrap.max_width = (width - indent).max(8.0 * character);
            let galley = ui.painter().layout_job(job);
            let height = if line.text.is_empty() { size / 2.0 } else { galley.size().y };
            Row { line, is_changed: text.changed[at], indent, height, galley }
        };
        Self { rows: lines.map(row).collect(), style, width, margin, busiest }
    }

    /// Whether they have room, with no line broken.
    pub fn fits(&self, height: f32) -> bool {
        let is_whole = self.rows.iter().all(|row| row.galley.rows.len() < 2);
        is_whole && self.rows.iter().map(|row| row.height).sum::<f32>() <= height
    }

    /// Fills the room. Each new `contents` starts at the row `first`, or higher if there is room.
    pub fn scroll(&self, ui: &mut Ui, contents: impl Hash + Debug, first: usize) {
        let height_of = |rows: &[Row]| rows.iter().map(|row| row.height).sum::<f32>();
        let (room, all) = (ui.available_height(), height_of(&self.rows));
        let first = (0..first).find(|&at| height_of(&self.rows[at..]) <= room).unwrap_or(first);
        let top = height_of(&self.rows[..first]);
        let contents = Id::unique(("code", contents, first, [self.width, room].map(f32::to_bits)));
        let mut area =
            ScrollArea::vertical().id_salt(contents).auto_shrink(false).min_scrolled_height(0.0);
        let last_shown = ui.scope_id().with("code shown");
        if ui.data(|data| data.get_temp(last_shown)) != Some(contents) {
            ui.data_mut(|data| data.insert_temp(last_shown, contents));
            area = area.vertical_scroll_offset(top);
        }
        area.show(ui, |ui| {
            let (place, _) =
                ui.allocate_exact_size(vec2(self.width, all.max(top + room)), Sense::hover());
            self.paint(ui, &self.rows, place);
        });
    }

    /// Shows one page, or the last if it has fewer. It returns how many there are.
    pub fn page(&self, ui: &Ui, place: Rect, page: usize) -> usize {
        let foot = ROW_HEIGHT * self.style.size;
        let (mut pages, mut rest) = (Vec::new(), &self.rows[..]);
        while !rest.is_empty() {
            let fitting = |room: f32| {
                let bottoms = rest.iter().scan(0.0, |bottom, row| {
                    Some(*bottom + row.height).inspect(|it| *bottom = *it)
                });
                bottoms.take_while(|&bottom| bottom <= room).count().max(1)
            };
            let is_alone = pages.is_empty() && fitting(place.height()) == rest.len();
            let (rows, later) =
                rest.split_at(if is_alone { rest.len() } else { fitting(place.height() - foot) });
            pages.push(rows);
            rest = later;
        }
        let page = page.min(pages.len().saturating_sub(1));
        self.paint(ui, pages.get(page).copied().unwrap_or_default(), place);
        if pages.len() > 1 {
            let (text, font) =
                (format!("page {} of {}", page + 1, pages.len()), theme::bold(self.style.size));
            fitted(
                ui,
                place.max,
                Align2::RIGHT_BOTTOM,
                &text,
                font,
                theme::of(ui).accent,
                place.width(),
            );
        }
        pages.len()
    }

    fn paint(&self, ui: &Ui, rows: &[Row], place: Rect) {
        let (colors, size, mut corner) = (theme::of(ui), self.style.size, place.min);
        for Row { line, is_changed, indent, height, galley } in rows {
            let rect = Rect::from_min_size(corner, vec2(self.width, *height));
            corner.y += height;
            // A row that is only partly in view would read as clipped.
            if !ui.clip_rect().expand(1.0).contains_rect(rect) {
                continue;
            }
            let code = rect.with_min_x(rect.left() + self.margin);
            if *is_changed {
                ui.painter().rect_filled(code, 0.0, colors.highlight.gamma_multiply(0.2));
                ui.painter().rect_filled(code.with_max_x(code.left() + 3.0), 0.0, colors.highlight);
            }
            let calls = line.calls.zip(self.style.counts);
            if let Some((calls, mode)) = calls {
                let heat = (calls as f32).ln() / (self.busiest.max(10) as f32).ln();
                let cell = rect.with_max_x(code.left());
                // Only calls to GL have the mode's colour.
                let color = match line.receiver {
                    Receiver::Gl => theme::mode_color(mode),
                    Receiver::Recorder => colors.muted.gamma_multiply(0.5),
                };
                ui.painter().rect_filled(cell, 0.0, color.gamma_multiply(0.1 + 0.4 * heat));
                let at = pos2(cell.right() - 0.2 * size, cell.top() + 0.55 * size);
                ui.painter().text(
                    at,
                    Align2::RIGHT_CENTER,
                    grouped(calls),
                    theme::bold(size),
                    colors.text,
                );
            }
            ui.painter().galley(rect.min + vec2(*indent, 0.0), galley.clone(), colors.text);
            let calls =
                calls.map_or_else(String::new, |(calls, _)| format!("{} × ", grouped(calls)));
            let note = if *is_changed { " (changed)" } else { "" };
            painted_label(ui, rect, &format!("{calls}{}{note}", line.text));
        }
    }
}

fn code_theme(ui: &Ui, size: f32) -> CodeTheme {
    let colors = theme::of(ui);
    let mut syntax =
        if ui.visuals().dark_mode { CodeTheme::dark(size) } else { CodeTheme::light(size) };
    for (token, color) in [
        (TokenType::Comment, colors.muted),
        (TokenType::Function, colors.warning),
        (TokenType::Keyword, colors.accent),
        (TokenType::Literal, colors.text),
        (TokenType::StringLiteral, colors.warning),
        (TokenType::Punctuation, colors.muted),
    ] {
        syntax.format_mut(token).color = color;
    }
    syntax
}
