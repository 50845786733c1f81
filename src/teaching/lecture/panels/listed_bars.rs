//! A step's bars: for each of its cases the time, and under that the calls and the bytes.

use egui::{Align2, Rect, Ui, vec2};

use super::widgets::{aside, fitted, scrolling, swatch, title_row};
use crate::dataset::case::Size;
use crate::report::sanitize;
use crate::teaching::lecture::compare::{Bar, Listed, ListedBar, ListedCases};
use crate::teaching::lecture::theme::{self, SMALL};
use crate::units::rounded;

const LINE: f32 = 21.0;
const BAR: f32 = 12.0;
/// The heights of a row with its counts, and without.
const FULL_ROW: f32 = 2.0 * LINE + BAR + 6.0;
const BRIEF_ROW: f32 = LINE + BAR + 3.0;
const TALLEST_ROW: f32 = 1.4 * FULL_ROW;

pub fn show(ui: &mut Ui, view: &Listed, cases: &ListedCases) {
    title_row(ui, "One frame", |ui| {
        aside(
            ui,
            match view.progress {
                Some(done) => format!("measuring, {:.0}%", 100.0 * done),
                None => format!("{} pixels", Size::default()),
            },
        );
    });
    let (each, bars) = (cases.each(), view.bars_of(cases).unwrap_or_default());
    let time = |bar: &ListedBar| if let Bar::Time(ms) = bar.bar { Some(ms) } else { None };
    let slowest = bars.iter().filter_map(time).fold(0.0, f64::max);
    let height = (ui.available_height() / each.len() as f32).floor().clamp(BRIEF_ROW, TALLEST_ROW);
    scrolling(ui, height * each.len() as f32, |ui, all| {
        let (colors, thickness) = (theme::of(ui), BAR + 0.6 * (height - FULL_ROW).max(0.0));
        for (at, ((job, _), name)) in each.iter().zip(cases.names()).enumerate() {
            let (top, bar) = (all.top() + at as f32 * height, bars.get(at));
            // The text at the right comes first, and the other gets what is left.
            let line = |top: f32, [left, right]: [&str; 2], font: egui::FontId, color| {
                let line = Rect::from_x_y_ranges(all.x_range(), top..=top + LINE);
                let right = fitted(
                    ui,
                    line.right_center(),
                    Align2::RIGHT_CENTER,
                    right,
                    font.clone(),
                    color,
                    line.width(),
                );
                fitted(
                    ui,
                    line.left_center(),
                    Align2::LEFT_CENTER,
                    left,
                    font,
                    color,
                    right.left() - line.left() - 8.0,
                );
            };
            let ms = bar.and_then(time);
            let color = if ms.is_some() { colors.text } else { colors.muted };
            line(
                top,
                [&sanitize(&name), &bar.map_or_else(String::new, ListedBar::time)],
                theme::bold(17.0),
                color,
            );
            let track = Rect::from_min_size(
                all.min + vec2(0.0, top - all.top() + LINE + 1.0),
                vec2(all.width(), thickness),
            );
            ui.painter().rect_filled(track, 3.0, colors.raised);
            if let Some(ms) = ms {
                let length = (track.width() * (ms / slowest) as f32).max(3.0);
                swatch(ui, track.with_max_x(track.left() + length), theme::mode_color(job.mode));
            }
            if let Some(counts) = bar.and_then(ListedBar::counts).filter(|_| height >= FULL_ROW) {
                let speedup =
                    bar.and_then(|it| it.speedup).map(|it| format!("{}x as fast", rounded(it)));
                line(
                    track.bottom(),
                    [&counts, &speedup.unwrap_or_default()],
                    theme::regular(SMALL),
                    colors.muted,
                );
            }
        }
    });
}
