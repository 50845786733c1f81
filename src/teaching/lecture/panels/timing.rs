//! Frame and submit time, large, over a graph of the last samples.

use egui::{Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::bar_chart::scale_for;
use super::screen::least_text;
use super::widgets::{columns, fitted, text_width};
use crate::measure::FrameTimes;
use crate::report::tick_label;
use crate::teaching::lecture::compare::{HISTORY, ShownCase};
use crate::teaching::lecture::theme::{self, SMALL};
use crate::units::rounded;

/// A name, how to read its value, and its colour.
type Series = (&'static str, fn(&FrameTimes) -> f64, Color32);

pub fn show(ui: &mut Ui, shown: Option<&ShownCase>) {
    let colors = theme::of(ui);
    let recent = shown.and_then(ShownCase::recent);
    let color = shown.map_or(colors.muted, |shown| theme::mode_color(shown.job.mode));
    let series: [Series; 2] = [
        ("frame ms", |times| times.frame_ms, colors.text),
        ("submit ms", |times| times.submit_ms, color),
    ];
    let (top, _) = ui.allocate_exact_size(vec2(ui.available_width(), 60.0), Sense::hover());
    for (rect, (name, value, color)) in columns(top, [1.0, 1.0]).into_iter().zip(series) {
        ui.painter().rect_filled(
            Rect::from_min_size(rect.min + vec2(0.0, 9.0), vec2(14.0, 4.0)),
            1.0,
            color,
        );
        let (at, font) = (rect.min + vec2(19.0, 1.0), theme::regular(SMALL));
        fitted(ui, at, Align2::LEFT_TOP, name, font, colors.muted, rect.width() - 19.0);
        let figure = recent.map_or("–".into(), |times| rounded(value(&times)));
        let at = rect.left_bottom() - vec2(0.0, 19.0);
        fitted(ui, at, Align2::LEFT_CENTER, &figure, theme::bold(32.0), colors.text, rect.width());
    }
    if let Some(shown) = shown.filter(|_| recent.is_some()) {
        graph(ui, ui.available_rect_before_wrap().shrink2(vec2(0.0, 6.0)), shown, series);
    }
}

/// From zero to past the highest peak, with the newest sample on the right.
fn graph(ui: &Ui, all: Rect, shown: &ShownCase, series: [Series; 2]) {
    let (colors, font, history) =
        (theme::of(ui), theme::regular(least_text(ui).max(12.0)), &shown.history);
    let peak = history.iter().map(|times| times.frame_ms.max(times.submit_ms)).fold(0.0, f64::max);
    let (axis, steps) = (scale_for([peak]), history.len().max(HISTORY / 6) - 1);
    let ticks = axis.ticks(4).into_iter().map(|ms| (ms, tick_label(ms))).collect::<Vec<_>>();
    let labels =
        ticks.iter().map(|(_, label)| text_width(ui, label, font.clone())).fold(16.0, f32::max);
    let plot = all.with_min_x(all.left() + labels + 5.0);
    let y_of = |ms| plot.bottom() - plot.height() * axis.fraction(ms) as f32;
    ui.painter().rect_filled(plot, 0.0, colors.raised);
    for (ms, label) in ticks {
        ui.painter().hline(plot.x_range(), y_of(ms), Stroke::new(1.0, colors.line));
        let at = pos2(plot.left() - 5.0, y_of(ms));
        fitted(ui, at, Align2::RIGHT_CENTER, &label, font.clone(), colors.muted, labels);
    }
    for (_, value, color) in series.into_iter().rev() {
        let point = |(age, times)| {
            pos2(plot.right() - plot.width() * age as f32 / steps as f32, y_of(value(times)))
        };
        let points: Vec<Pos2> = history.iter().rev().enumerate().map(point).collect();
        // As separate pieces, since the joint of a sharp peak would reach far past it.
        let pieces =
            points.array_windows().map(|&ends| Shape::line_segment(ends, Stroke::new(2.0, color)));
        ui.painter().extend(pieces);
    }
}
