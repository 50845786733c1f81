//! Frame and submit time, large, over a rolling graph.

use egui::{Align2, Color32, Sense, Ui, vec2};
use egui_plot::{Line, Plot};

use super::widgets::{columns, fitted};
use crate::lecture::live::{HISTORY, Live};
use crate::lecture::theme::{self, SMALL};
use crate::measure::Timing;
use crate::units::rounded;

/// A name, how to read its value, and its colour.
type Series = (&'static str, fn(&Timing) -> f64, Color32);

pub fn show(ui: &mut Ui, live: Option<&Live>) {
    let colors = theme::of(ui);
    let recent = live.and_then(Live::recent);
    let color = live.map_or(colors.muted, |live| theme::mode_color(live.asked.mode));
    let series: [Series; 2] = [
        ("frame ms", |timing| timing.frame_ms, colors.text),
        ("submit ms", |timing| timing.submit_ms, color),
    ];

    let (top, _) = ui.allocate_exact_size(vec2(ui.available_width(), 60.0), Sense::hover());
    for (rect, (name, value, color)) in columns(top, [1.0, 1.0]).into_iter().zip(series) {
        let figure = recent.map_or("–".into(), |timing| rounded(value(&timing)));
        ui.painter().rect_filled(
            egui::Rect::from_min_size(rect.min + vec2(0.0, 9.0), vec2(14.0, 4.0)),
            1.0,
            color,
        );
        ui.painter().text(
            rect.min + vec2(19.0, 1.0),
            Align2::LEFT_TOP,
            name,
            theme::regular(SMALL),
            colors.muted,
        );
        fitted(
            ui,
            rect.left_bottom() + vec2(0.0, 4.0),
            Align2::LEFT_BOTTOM,
            &figure,
            theme::bold(34.0),
            colors.text,
            rect.width(),
        );
    }

    let Some((live, recent)) = live.zip(recent) else { return };
    let span = live.history.len().max(HISTORY / 6);
    let plot = Plot::new("timing").height(ui.available_height()).min_size(vec2(10.0, 10.0));
    let plot =
        plot.show_axes(false).show_grid(false).show_x(false).show_y(false).sense(Sense::hover());
    plot.allow_zoom(false).allow_scroll(false).allow_drag(false).allow_boxed_zoom(false).show(
        ui,
        |plot| {
            // From zero, and steady through a hiccup.
            plot.set_plot_bounds_x(0.0..=(span - 1) as f64);
            plot.set_plot_bounds_y(0.0..=1.7 * recent.frame_ms);
            let first = span - live.history.len();
            for (number, (name, value, color)) in series.into_iter().enumerate().rev() {
                let points: Vec<[f64; 2]> = live
                    .history
                    .iter()
                    .zip(first..)
                    .map(|(timing, x)| [x as f64, value(timing)])
                    .collect();
                let line = Line::new(name, points).color(color).width(2.0).allow_hover(false);
                plot.line(if number == 1 { line.fill(0.0).fill_alpha(0.35) } else { line });
            }
        },
    );
}
