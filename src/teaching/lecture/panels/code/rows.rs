//! Paints lines of code, with their calls in the margin.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{Align2, FontId, Galley, Id, Rect, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2};
use egui_extras::syntax_highlighting::{CodeTheme, TokenType, highlight};

use super::brief::{self, Fit};
use crate::draw::Mode;
use crate::teaching::lecture::compare::{CodeText, CodeView};
use crate::teaching::lecture::panels::fitted::LEAST_TEXT;
use crate::teaching::lecture::panels::widgets::painted_label;
use crate::teaching::lecture::theme;
use crate::teaching::listing::{CodeLine, Receiver, Weight};
use crate::units::grouped;

/// How far a level, and the rest of a wrapped row, are indented, in characters.
const INDENT: f32 = 2.0;
const HANG: f32 = 3.0;
/// The width of a monospace character, in units of its size.
const CHARACTER: f32 = 0.603;
/// The height of the dotted rule that stands for lines left out.
const GAP_HEIGHT: f32 = 5.0;

/// A line, laid out.
struct Row {
    indent: f32,
    height: f32,
    galley: Arc<Galley>,
}

/// The text at one size.
struct Page {
    size: f32,
    /// The width of the column of calls.
    margin: f32,
    rows: Vec<Row>,
    shown: Vec<bool>,
    fit: Fit,
}

/// At the largest of `sizes` at which the main lines fit; or a little smaller, not to scroll.
pub fn show(ui: &mut Ui, view: &CodeView, text: &CodeText, mode: Mode, sizes: RangeInclusive<f32>) {
    let busiest = text.lines.iter().filter_map(|line| line.calls).max().unwrap_or(1);
    let (width, room) = (ui.available_width() - 6.0, ui.available_height());
    let page_at = |size: f32| {
        let margin = (grouped(busiest).len().max(2) as f32 * CHARACTER + 0.3) * size;
        let (syntax, language) = (code_theme(ui, size), view.tab().syntax(mode));
        let lay_out = |line| lay_out(ui, line, language, &syntax, size, margin..width);
        let rows: Vec<Row> = text.lines.iter().map(lay_out).collect();
        let (shown, fit) = match view.tab().language() {
            Some(_) if !view.shows_all => {
                brief::choose(text, |shown| heights(&rows, shown).sum::<f32>() <= room)
            }
            _ => (vec![true; rows.len()], Fit::Main),
        };
        Page { size, margin, rows, shown, fit }
    };
    let mut page = page_at(*sizes.end());
    while page.fit < Fit::Main && page.size > *sizes.start()
        || page.fit == Fit::Scrolls && page.size > LEAST_TEXT.max(sizes.start() - 2.0)
    {
        page = page_at(page.size - 1.0);
    }
    let Page { size, margin, rows, shown, .. } = page;
    let heights: Vec<f32> = heights(&rows, &shown).collect();
    let top = scroll_target(text, &heights, room);
    // Each text gets a scroll area of its own, which starts at the target.
    let contents = Id::unique((
        "code",
        view.serial,
        view.tab(),
        view.shows_all,
        [width, room].map(f32::to_bits),
    ));
    let mut area =
        ScrollArea::vertical().id_salt(contents).auto_shrink(false).min_scrolled_height(0.0);
    let last_shown = Id::unique("code shown");
    if ui.data(|data| data.get_temp(last_shown)) != Some(contents) {
        ui.data_mut(|data| data.insert_temp(last_shown, contents));
        area = area.vertical_scroll_offset(top);
    }
    area.show(ui, |ui| {
        let size_of_all = vec2(width, heights.iter().sum::<f32>().max(top + room));
        let mut corner = ui.allocate_exact_size(size_of_all, Sense::hover()).0.min;
        for (number, (row, height)) in rows.into_iter().zip(heights).enumerate() {
            let rect = Rect::from_min_size(corner, vec2(width, height));
            corner.y += height;
            // A row that is only partly in view would read as clipped.
            if height == 0.0 || !ui.clip_rect().expand(1.0).contains_rect(rect) {
                continue;
            }
            let code = rect.with_min_x(rect.left() + margin);
            if !shown[number] {
                let ends = [code.left_center() + vec2(6.0, 0.0), code.right_center()];
                let stroke = Stroke::new(1.0, theme::of(ui).muted.gamma_multiply(0.6));
                ui.painter().extend(Shape::dashed_line(&ends, stroke, 3.0, 5.0));
                continue;
            }
            let (line, changed) = (&text.lines[number], text.changed[number]);
            if changed {
                let color = theme::of(ui).highlight;
                ui.painter().rect_filled(code, 0.0, color.gamma_multiply(0.2));
                ui.painter().rect_filled(code.with_max_x(code.left() + 3.0), 0.0, color);
            }
            if let Some(calls) = line.calls {
                let heat = (calls as f32).ln() / (busiest.max(10) as f32).ln();
                let cell = rect.with_max_x(code.left());
                // Only calls to GL have the mode's colour.
                let color = match line.receiver {
                    Receiver::Gl => theme::mode_color(mode),
                    Receiver::Recorder => theme::of(ui).muted.gamma_multiply(0.5),
                };
                ui.painter().rect_filled(cell, 0.0, color.gamma_multiply(0.1 + 0.4 * heat));
                let (at, font) =
                    (pos2(cell.right() - 0.2 * size, cell.top() + 0.6 * size), theme::bold(size));
                ui.painter().text(
                    at,
                    Align2::RIGHT_CENTER,
                    grouped(calls),
                    font,
                    theme::of(ui).text,
                );
            }
            ui.painter().galley(rect.min + vec2(row.indent, 0.0), row.galley, theme::of(ui).text);
            let calls =
                line.calls.map_or_else(String::new, |calls| format!("{} × ", grouped(calls)));
            let note = if changed { " (changed)" } else { "" };
            painted_label(ui, rect, &format!("{calls}{}{note}", line.text));
        }
    });
}

fn lay_out(
    ui: &Ui,
    line: &CodeLine,
    language: &str,
    syntax: &CodeTheme,
    size: f32,
    place: std::ops::Range<f32>,
) -> Row {
    let character = CHARACTER * size;
    let indent = place.start + 6.0 + (line.depth as f32 * INDENT + HANG) * character;
    // A row should not break inside a cast or a size.
    let text = line.text.replace(" *", "\u{a0}*").replace("sizeof ", "sizeof\u{a0}");
    let mut job = highlight(ui.ctx(), ui.style(), syntax, &text, language);
    job.sections.iter_mut().for_each(|section| section.format.font_id = FontId::monospace(size));
    job.sections.iter_mut().take(1).for_each(|first| first.leading_space = -HANG * character);
    job.wrap.max_width = (place.end - indent).max(8.0 * character);
    let galley = ui.painter().layout_job(job);
    let height = if line.text.is_empty() { size / 2.0 } else { galley.size().y };
    Row { indent, height: height.round(), galley }
}

/// Each line's height. Lines that are left out share one rule, which the first of them has.
fn heights(rows: &[Row], shown: &[bool]) -> impl Iterator<Item = f32> {
    rows.iter().enumerate().map(|(number, row)| match shown[number] {
        true => row.height,
        false if number > 0 && shown[number - 1] => GAP_HEIGHT,
        false => 0.0,
    })
}

/// The top of the line to scroll to. The first change is in sight, or else the part that matters
/// most; and so is the last draw, if both fit.
fn scroll_target(text: &CodeText, heights: &[f32], room: f32) -> f32 {
    let top_of = |number: usize| heights[..number].iter().sum::<f32>();
    if top_of(heights.len()) <= room {
        return 0.0;
    }
    let is_changed = |&number: &usize| text.changed[number] && heights[number] > GAP_HEIGHT;
    let in_body = |number: &usize| is_changed(number) && text.lines[*number].depth > 0;
    let change = (text.start..heights.len()).find(is_changed).or((0..text.start).find(in_body));
    let is_draw = |line: &CodeLine| line.weight == Weight::Key && line.calls.is_some();
    let last = text.lines.iter().rposition(is_draw).max(change);
    let needed = last.map_or(0.0, |last| top_of(last + 1) - room);
    let mut firsts =
        change.map_or(text.start..heights.len(), |change| change.min(text.start)..change + 1);
    top_of(firsts.find(|&first| top_of(first) >= needed).or(change).unwrap_or(0))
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
