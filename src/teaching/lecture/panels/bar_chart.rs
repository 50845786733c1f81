//! Named bars on one axis.

use egui::{Align2, Color32, Rect, Stroke, Ui, pos2, vec2};

use super::widgets::{fitted, painted_button, swatch, text_width};
use crate::report::{BarScale, tick_label};
use crate::teaching::lecture::theme::{self, SMALL};

/// The least height of a row, and of the axis under the rows.
pub const ROW_HEIGHT: f32 = 15.0;

pub struct BarRow {
    pub name: String,
    pub color: Color32,
    /// `None` for a row that has only its text.
    pub ms: Option<f64>,
    /// After the bar.
    pub text: String,
    pub is_chosen: bool,
}

/// A scale that ends at a round number past the largest value, so that even a lone bar's length
/// means something, and the axis stays still while the figure wavers.
pub fn scale_for(values: impl IntoIterator<Item = f64>) -> BarScale {
    let mut values: Vec<f64> = values.into_iter().collect();
    let most = values.iter().copied().reduce(f64::max).unwrap_or(0.9).max(1e-9);
    let decade = 10f64.powf(most.log10().floor());
    let mut ends = [1.5, 2.0, 3.0, 4.0, 6.0, 10.0, 15.0].into_iter().map(|step| step * decade);
    // A hair more, so that the last mark is not lost to rounding.
    values.extend(ends.find(|&end| end > 1.02 * most).map(|end| 1.0001 * end));
    BarScale::new(values)
}

/// Returns the row that was pressed.
pub fn show(ui: &Ui, all: Rect, rows: &[BarRow], axis: &BarScale) -> Option<usize> {
    let colors = theme::of(ui);
    let height = ((all.height() - ROW_HEIGHT) / rows.len() as f32).min(34.0);
    let size = if height > 26.0 && all.width() > 500.0 { 17.0 } else { SMALL };
    let widest = |text: fn(&BarRow) -> Option<&String>| {
        let widths =
            rows.iter().filter_map(text).map(|text| text_width(ui, text, theme::bold(size)));
        widths.fold(0.0, f32::max) + 8.0
    };
    let names = widest(|row| Some(&row.name)).min(0.46 * all.width());
    // Steady, so that the axis does not move as digits come and go.
    let figures = (widest(|row| row.ms.and(Some(&row.text))) / 28.0).ceil().max(2.0) * 28.0;
    let (left, bottom) = (all.left() + names, all.top() + height * rows.len() as f32);
    let x_of =
        |value| left + (all.width() - names - figures).max(8.0) * axis.fraction(value) as f32;

    let mut labelled_to = f32::MIN;
    for value in axis.ticks(if axis.is_logarithmic() { 6 } else { 4 }) {
        let (x, label, font) = (x_of(value), tick_label(value), theme::regular(12.0));
        ui.painter().vline(x, all.top()..=bottom, Stroke::new(1.0, colors.raised));
        if x - text_width(ui, &label, font.clone()) / 2.0 > labelled_to + 5.0 {
            let at = pos2(x, bottom);
            labelled_to =
                fitted(ui, at, Align2::CENTER_TOP, &label, font, colors.muted, 60.0).right();
        }
    }
    if axis.is_logarithmic() {
        let (at, font) = (pos2(all.left(), bottom), theme::bold(12.0));
        fitted(ui, at, Align2::LEFT_TOP, "log scale", font, colors.warning, names - 20.0);
    }

    let mut pressed = None;
    for (number, row) in rows.iter().enumerate() {
        let corner = all.min + vec2(0.0, number as f32 * height);
        let rect = Rect::from_min_size(corner, vec2(all.width(), height));
        let font = if row.is_chosen { theme::bold(size) } else { theme::regular(size) };
        let color = if row.ms.is_some() { colors.text } else { colors.muted };
        let text =
            |at, text, width| fitted(ui, at, Align2::LEFT_CENTER, text, font.clone(), color, width);
        text(rect.left_center(), &row.name, names - 8.0);
        let mut end = left;
        if let Some(ms) = row.ms {
            end = x_of(ms).max(left + 2.0);
            let bar = Rect::from_x_y_ranges(left..=end, rect.y_range().shrink(0.15 * height));
            swatch(ui, bar, row.color);
        }
        text(pos2(end + 5.0, rect.center().y), &row.text, rect.right() - end - 5.0);
        if painted_button(ui, rect, &format!("{}: {}", row.name, row.text), row.is_chosen).clicked()
        {
            pressed = Some(number);
        }
    }
    pressed
}
