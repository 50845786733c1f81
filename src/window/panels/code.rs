//! The path's own source file, with the calls that each line made in one frame.

use std::collections::BTreeMap;
use std::path::Path;

use egui::{Align2, FontId, Id, ScrollArea, Sense, Ui, pos2, vec2};
use egui_extras::syntax_highlighting::{CodeTheme, TokenType, highlight};

use super::widgets::{aside, title_row};
use crate::draw::Mode;
use crate::gl::Line;
use crate::units::{counted, grouped};
use crate::window::room::Room;
use crate::window::theme;

/// A monospace character's width, as a share of its size.
const ADVANCE: f32 = 0.603;

pub fn show(ui: &mut Ui, room: &Room) {
    let live = room.compare.live();
    let mode = live.map_or(room.setup.mode, |live| live.asked.mode);
    let own = |line: &&Line| {
        Path::new(line.site.file()).file_stem().is_some_and(|stem| stem == mode.file_stem)
    };
    let mut by_row: BTreeMap<usize, Vec<&Line>> = BTreeMap::new();
    for line in live.iter().flat_map(|live| &live.counted.lines).filter(own) {
        by_row.entry(line.site.line() as usize - 1).or_default().push(line);
    }
    let calls =
        |row: usize| by_row.get(&row).into_iter().flatten().map(|line| line.calls).sum::<u64>();
    let busiest = by_row.keys().copied().max_by_key(|&row| calls(row));

    title_row(ui, &format!("{}.rs", mode.file_stem), |ui| {
        if let Some(live) = live {
            let here = counted(by_row.keys().map(|&row| calls(row)).sum(), "GL call");
            let all = grouped(live.counted.totals.gl_calls);
            aside(ui, format!("{here} a frame from this file"))
                .on_hover_text(format!("{all} with the clear, the camera and the flush"));
        }
    });

    // Half the indentation buys a larger type.
    let rows: Vec<&str> = mode
        .source
        .lines()
        .map(|row| &row[(row.len() - row.trim_start_matches(' ').len()) / 2..])
        .collect();
    let margin = busiest.map_or(0, |row| grouped(calls(row)).len()).max(3) + 2;
    let longest =
        rows.iter().filter(|row| !row.starts_with("//")).map(|row| row.len()).max().unwrap_or(0);
    let size =
        ((ui.available_width() - 6.0) / (margin + longest) as f32 / ADVANCE).clamp(13.0, 16.0);
    let height = (size * 1.22).round();

    let mut area = ScrollArea::both().id_salt("code").auto_shrink(false);
    let visible = (ui.available_height() / height) as usize;
    let top = first_row(mode, busiest, visible);
    let (shown, wanted) = (Id::unique("code shown"), (mode.file_stem, top, height as u32));
    if ui.data(|data| data.get_temp(shown)) != Some(wanted) {
        ui.data_mut(|data| data.insert_temp(shown, wanted));
        area = area.scroll_offset(vec2(0.0, top as f32 * height));
    }

    let (colors, font, syntax) = (theme::of(ui), FontId::monospace(size), code_theme(ui, size));
    let width = ((margin + longest) as f32 * size * ADVANCE).max(ui.available_width() - 8.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    area.show_rows(ui, height, rows.len().max(top + visible), |ui, range| {
        for row in range {
            let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
            let code_x = rect.left() + margin as f32 * size * ADVANCE;
            if let (Some(lines), Some(busiest)) = (by_row.get(&row), busiest) {
                let heat = ((calls(row) + 1) as f32).ln() / ((calls(busiest) + 1) as f32).ln();
                ui.painter().rect_filled(
                    rect,
                    2.0,
                    theme::mode_color(mode).gamma_multiply(0.08 + 0.27 * heat),
                );
                let at = pos2(code_x - 1.5 * size * ADVANCE, rect.center().y);
                ui.painter().text(
                    at,
                    Align2::RIGHT_CENTER,
                    grouped(calls(row)),
                    theme::bold(size),
                    colors.text,
                );
                let each = |line: &&Line| {
                    format!("{} × gl{}", grouped(line.calls), <&str>::from(line.function))
                };
                response.on_hover_text(lines.iter().map(each).collect::<Vec<_>>().join("\n"));
            }
            let mut job =
                highlight(ui.ctx(), ui.style(), &syntax, rows.get(row).unwrap_or(&""), "rs");
            job.sections.iter_mut().for_each(|section| section.format.font_id = font.clone());
            let galley = ui.painter().layout_job(job);
            ui.painter().galley(
                pos2(code_x, rect.center().y - galley.size().y / 2.0),
                galley,
                colors.text,
            );
        }
    });
}

/// The draw function's first row; or if the busiest row would then be out of sight, the nearest
/// that shows it.
fn first_row(mode: Mode, busiest: Option<usize>, visible: usize) -> usize {
    let draw = mode.source.lines().position(|row| row.contains("fn draw(")).unwrap_or(0);
    draw.max(busiest.map_or(0, |row| (row + 3).saturating_sub(visible)))
}

fn code_theme(ui: &Ui, size: f32) -> CodeTheme {
    let colors = theme::of(ui);
    let mut syntax =
        if ui.visuals().dark_mode { CodeTheme::dark(size) } else { CodeTheme::light(size) };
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
