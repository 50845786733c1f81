//! The Curve view: a line chart, and what it shows in words.

use egui::{
    Align2, Color32, ProgressBar, Rect, RichText, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2,
};

use super::screen::{FormFactor, least_text};
use super::widgets::{card, columns, empty_message, fitted, painted_label, rows, text_width};
use crate::report::{CurvePlot, Outline, PlotLine, sanitize, tick_label};
use crate::teaching::lecture::curve::{CurveState, CurveView};
use crate::teaching::lecture::theme::{self, BODY, SMALL};
use crate::units::short;

/// `with_words` is false where the chart has to share the room, or to stand alone.
pub fn show(ui: &mut Ui, all: Rect, view: &CurveView, with_words: bool) {
    match &view.state {
        CurveState::NotStarted => card(ui, all, |ui| progress(ui, 0.0)),
        CurveState::Measuring(done) => card(ui, all, |ui| progress(ui, *done)),
        CurveState::Failed(why) => empty_message(ui, all, &sanitize(why)),
        CurveState::Measured { plot, outline } => {
            let [left, right] = match FormFactor::of(ui) {
                FormFactor::Portrait => rows(all, [0.66, 0.34]),
                _ => columns(all, [0.66, 0.34]),
            };
            card(ui, if with_words { left } else { all }, |ui| match plot {
                Some(plot) => chart(ui, plot),
                None => empty_message(ui, ui.max_rect(), "No mode was timed at two counts."),
            });
            if with_words {
                card(ui, right, |ui| words(ui, outline));
            }
        }
    }
}

fn progress(ui: &mut Ui, done: f32) {
    ui.add_space((0.5 * ui.available_height() - 50.0).max(0.0));
    ui.vertical_centered(|ui| {
        ui.set_max_width(ui.available_width().min(480.0));
        ui.label(RichText::new("Measuring the curve").font(theme::bold(20.0)));
        ui.add(ProgressBar::new(done).desired_height(14.0)).accessible_name("Progress");
        ui.weak("The scenes are drawn off screen. Leave the computer alone.");
    });
}

fn words(ui: &mut Ui, outline: &Outline) {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        let size = if FormFactor::of(ui) == FormFactor::Wide { BODY } else { SMALL };
        for sentence in outline.findings.iter().chain(&outline.brief_reasons) {
            ui.label(RichText::new(sentence).size(size));
        }
        for warning in &outline.warnings {
            ui.label(RichText::new(warning).size(SMALL).color(theme::of(ui).warning));
        }
    });
}

/// A little towards the text's colour, so that a thin pale line shows on a pale background.
fn color(ui: &Ui, line: &PlotLine) -> Color32 {
    let [red, green, blue] = line.color;
    Color32::from_rgb(red, green, blue).lerp_to_gamma(theme::of(ui).text, 0.2)
}

fn chart(ui: &mut Ui, plot: &CurvePlot) {
    let is_wide = FormFactor::of(ui) == FormFactor::Wide;
    let (colors, size) = (theme::of(ui), if is_wide { BODY } else { least_text(ui).max(13.0) });
    ui.spacing_mut().interact_size.y = size + 2.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal_wrapped(|ui| plot.lines.iter().for_each(|line| legend_entry(ui, line, size)));

    let all = ui.available_rect_before_wrap();
    let area = Rect::from_min_max(all.min + size * vec2(2.8, 1.7), all.max - size * vec2(0.5, 2.6));
    let label = |at, anchor, text: &str, color| {
        fitted(ui, at, anchor, text, theme::regular(size), color, all.width());
    };
    label(all.min, Align2::LEFT_TOP, &format!("{} (log scale)", plot.up), colors.muted);
    let bottom = pos2(area.center().x, all.bottom());
    label(bottom, Align2::CENTER_BOTTOM, &format!("{} (log scale)", plot.across), colors.muted);
    if !area.is_positive() {
        return;
    }

    let ([across, up], painter) = (plot.axes(), ui.painter());
    let x = |count: f64| area.left() + area.width() * across.fraction(count) as f32;
    let y = |rate: f64| area.bottom() - area.height() * up.fraction(rate) as f32;
    let grid = Stroke::new(1.0, colors.raised);
    let counts = across.ticks((area.width() / (3.0 * size)).clamp(2.0, 8.0) as usize);
    for count in counts.into_iter().filter(|&count| count >= 1.0) {
        painter.vline(x(count), area.y_range(), grid);
        label(pos2(x(count), area.bottom()), Align2::CENTER_TOP, &tick_label(count), colors.text);
    }
    for rate in up.ticks((area.height() / (1.6 * size)).clamp(2.0, 9.0) as usize) {
        painter.hline(area.x_range(), y(rate), grid);
        label(
            pos2(area.left() - 5.0, y(rate)),
            Align2::RIGHT_CENTER,
            &tick_label(rate),
            colors.text,
        );
    }
    let place = |count: u32, rate: f64| pos2(x(count.into()), y(rate));
    // The intervals go behind all points, and side by side so that none hides another.
    for (nth, line) in plot.lines.iter().enumerate() {
        let aside = vec2(2.0 * nth as f32 - (plot.lines.len() - 1) as f32, 0.0);
        for &(count, rate) in &line.points {
            let interval = [rate.low, rate.high].map(|end| place(count, end) + aside);
            painter.line_segment(interval, Stroke::new(1.0, color(ui, line).gamma_multiply(0.6)));
        }
    }
    for line in plot.lines.iter().rev() {
        let path = line.points.iter().map(|&(count, rate)| place(count, rate.value)).collect();
        painter.add(Shape::line(path, Stroke::new(size / 5.0, color(ui, line))));
        for &(count, rate) in &line.points {
            let (center, outline) = (place(count, rate.value), Stroke::new(1.0, colors.text));
            painter.circle(center, size / 3.5, color(ui, line), outline);
            let figure = format!("{} at {count}: {} {}", line.name, short(rate.value), plot.up);
            painted_label(ui, Rect::from_center_size(center, vec2(size, size)), &figure);
        }
    }
}

fn legend_entry(ui: &mut Ui, line: &PlotLine, size: f32) {
    let (font, indent) = (theme::regular(size), 1.6 * size);
    let width = indent + text_width(ui, &line.name, font.clone()) + 6.0;
    let (rect, _) = ui.allocate_exact_size(vec2(width, size + 2.0), Sense::hover());
    let ends = [0.0, indent - 5.0].map(|x| rect.left_center() + vec2(x, 0.0));
    ui.painter().line_segment(ends, Stroke::new(size / 3.0, color(ui, line)));
    let at = rect.left_center() + vec2(indent, 0.0);
    fitted(ui, at, Align2::LEFT_CENTER, &line.name, font, theme::of(ui).text, width);
}
