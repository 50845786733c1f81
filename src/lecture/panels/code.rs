//! The path's own source file, with the calls that each line made in one frame.

use std::collections::BTreeMap;
use std::path::Path;

use egui::{Align2, FontId, Id, ScrollArea, Sense, Ui, vec2};
use egui_extras::syntax_highlighting::{CodeTheme, TokenType, highlight};

use super::widgets::{aside, button, title_row};
use crate::draw::Mode;
use crate::gl::Line;
use crate::lecture::action::{Action, Actions};
use crate::lecture::compare::ShownCase;
use crate::lecture::theme;
use crate::units::{counted, grouped};

const SIZE: f32 = 14.0;
/// How far the rest of a wrapped row is indented, in characters.
const HANG: usize = 4;
/// The width of a monospace character.
const CHARACTER: f32 = 0.603 * SIZE;

pub fn show(
    ui: &mut Ui,
    mode: Mode,
    shown: Option<&ShownCase>,
    large: bool,
    actions: &mut Actions,
) {
    let mode = shown.map_or(mode, |shown| shown.job.mode);
    let own = |line: &&Line| {
        Path::new(line.site.file()).file_stem().is_some_and(|stem| stem == mode.file_stem)
    };
    let mut by_row: BTreeMap<usize, Vec<&Line>> = BTreeMap::new();
    for line in shown.iter().flat_map(|shown| &shown.counted.lines).filter(own) {
        by_row.entry(line.site.line() as usize - 1).or_default().push(line);
    }
    let calls =
        |row: usize| by_row.get(&row).into_iter().flatten().map(|line| line.calls).sum::<u64>();
    let busiest = by_row.keys().copied().max_by_key(|&row| calls(row));

    title_row(ui, &format!("{}.rs", mode.file_stem), |ui| {
        ui.spacing_mut().button_padding.y = 1.0;
        button(ui, if large { "Shrink" } else { "Enlarge" }, Action::ToggleLargeCode, actions);
        if let Some(shown) = shown {
            aside(ui, format!("{} a frame", counted(shown.counted.totals.gl_calls, "call")));
        }
    });

    let (colors, syntax) = (theme::of(ui), code_theme(ui));
    let digits = busiest.map_or(0, |row| grouped(calls(row)).len()).max(3);
    let (margin, width) = (digits as f32 * CHARACTER + 6.0, ui.available_width() - 8.0);
    let lay_out = |source: &str| {
        // Half the indentation buys a larger type.
        let code = source.trim_start();
        let indent = margin + ((source.len() - code.len()) / 2 + HANG) as f32 * CHARACTER + 4.0;
        let mut job = highlight(ui.ctx(), ui.style(), &syntax, code, "rs");
        job.sections
            .iter_mut()
            .for_each(|section| section.format.font_id = FontId::monospace(SIZE));
        job.sections
            .iter_mut()
            .take(1)
            .for_each(|first| first.leading_space = -(HANG as f32) * CHARACTER);
        job.wrap.max_width = (width - indent).max(8.0 * CHARACTER);
        (indent, ui.painter().layout_job(job))
    };
    let rows: Vec<_> = mode.source.lines().map(lay_out).collect();
    let heights: Vec<f32> = rows
        .iter()
        .map(|(_, text)| if text.is_empty() { SIZE / 2.0 } else { text.size().y.round() })
        .collect();

    let mut area = ScrollArea::vertical().id_salt("code").auto_shrink(false);
    let last_needed = drawing_row(&by_row).or(busiest);
    let top = scroll_target(mode, last_needed, &heights, ui.available_height());
    let (shown, wanted) = (Id::unique("code shown"), (mode.file_stem, top as u32));
    if ui.data(|data| data.get_temp(shown)) != Some(wanted) {
        area = area.vertical_scroll_offset(top);
    }
    let spare = (top + ui.available_height() - heights.iter().sum::<f32>()).max(0.0);
    let scrolled = area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (row, ((indent, text), height)) in rows.into_iter().zip(heights).enumerate() {
            let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
            // A row that is only partly in view would read as clipped.
            if !ui.clip_rect().expand(1.0).contains_rect(rect) {
                continue;
            }
            if let (Some(lines), Some(busiest)) = (by_row.get(&row), busiest) {
                let heat = ((calls(row) + 1) as f32).ln() / ((calls(busiest) + 1) as f32).ln();
                ui.painter().rect_filled(
                    rect,
                    2.0,
                    theme::mode_color(mode).gamma_multiply(0.08 + 0.27 * heat),
                );
                let at = rect.min + vec2(margin - 4.0, 0.6 * SIZE);
                ui.painter().text(
                    at,
                    Align2::RIGHT_CENTER,
                    grouped(calls(row)),
                    theme::bold(SIZE),
                    colors.text,
                );
                let each = |line: &&Line| {
                    format!("{} × gl{}", grouped(line.calls), <&str>::from(line.function))
                };
                response.on_hover_text(lines.iter().map(each).collect::<Vec<_>>().join("\n"));
            }
            ui.painter().galley(rect.min + vec2(indent, 0.0), text, colors.text);
        }
        ui.add_space(spare);
    });
    // The first try is cut short at the length of the file shown before.
    if (scrolled.state.clamped_offset().y - top).abs() < 1.0 {
        ui.data_mut(|data| data.insert_temp(shown, wanted));
    }
}

/// The row of the `glDraw…` call. In a merged batch it is the point of the slide, but not busy.
fn drawing_row(by_row: &BTreeMap<usize, Vec<&Line>>) -> Option<usize> {
    let draws = |line: &&Line| <&str>::from(line.function).contains("Draw");
    by_row.iter().rfind(|(_, lines)| lines.iter().any(draws)).map(|(&row, _)| row)
}

/// The top of the draw function; or if the last row needed would then be out of sight, of the
/// first row that lets it be seen.
fn scroll_target(mode: Mode, last_needed: Option<usize>, heights: &[f32], visible: f32) -> f32 {
    let top_of = |row: usize| heights.iter().take(row).sum::<f32>();
    let draw = mode.source.lines().position(|row| row.contains("fn draw(")).unwrap_or(0);
    let needed = last_needed.map_or(0.0, |row| top_of(row + 1) - visible);
    (draw..heights.len()).map(top_of).find(|&top| top >= needed).unwrap_or(0.0)
}

fn code_theme(ui: &Ui) -> CodeTheme {
    let colors = theme::of(ui);
    let mut syntax =
        if ui.visuals().dark_mode { CodeTheme::dark(SIZE) } else { CodeTheme::light(SIZE) };
    for (token, color) in [
        (TokenType::Comment, colors.muted),
        (TokenType::Keyword, colors.accent),
        (TokenType::Literal, colors.text),
        (TokenType::StringLiteral, colors.warning),
        (TokenType::Punctuation, colors.muted),
    ] {
        syntax.format_mut(token).color = color;
    }
    syntax
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::Value;
    use crate::gl::Function;

    #[test]
    fn a_draw_made_once_is_scrolled_into_sight() {
        let line = |function, calls| Line { site: std::panic::Location::caller(), function, calls };
        let (point, draw) = (line(Function::VertexPointer, 2), line(Function::DrawElements, 1));
        let unbind = line(Function::BindBuffer, 1);
        let by_row = [(58, vec![&point]), (65, vec![&draw]), (74, vec![&unbind])].into();
        assert_eq!(drawing_row(&by_row), Some(65));
        let vbo = Mode::parse("vbo").unwrap();
        assert_eq!(scroll_target(vbo, Some(65), &[10.0; 90], 50.0), 610.0);
    }
}
