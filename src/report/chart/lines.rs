//! A rate against a count, on logarithmic axes.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::{Area, FAINT, INK, MUTED, font, ink, label_font, text_width};
use crate::report::curves::{CurvePlot, Curves, PlotLine};
use crate::report::scale::tick_label;

const LEGEND_LINE: u32 = 21;

/// Where the legend goes.
#[derive(Clone, Copy, PartialEq)]
pub enum LegendPlace {
    /// Beside the plot, for a desktop, a projector or paper.
    Beside,
    /// Under it, for a phone.
    Below,
}

pub struct LineChart {
    plot: CurvePlot,
}

impl LineChart {
    pub fn new(curves: &Curves) -> Self {
        Self { plot: curves.plot() }
    }

    pub fn size(&self, place: LegendPlace) -> (u32, u32) {
        let lines = &self.plot.lines;
        let legend_height = LEGEND_LINE * lines.len() as u32 + 10;
        let legend_width = 60 + text_width(lines.iter().map(|line| line.name.as_str()));
        match place {
            LegendPlace::Beside => (660 + legend_width, legend_height.max(480)),
            LegendPlace::Below => (legend_width.max(360), 360 + legend_height),
        }
    }

    pub fn draw(&self, area: &Area, place: LegendPlace) -> anyhow::Result<()> {
        let (plot, legend) = match place {
            LegendPlace::Beside => area.split_horizontally(660),
            LegendPlace::Below => area.split_vertically(360),
        };
        let [across, up] = self.plot.axes();
        let mut counts = across.ticks(8);
        counts.retain(|&count| count >= 1.0);
        let mut chart = ChartBuilder::on(&plot)
            .margin(8)
            .x_label_area_size(42)
            .y_label_area_size(64)
            .build_cartesian_2d(
                across.range.clone().log_scale().with_key_points(counts),
                up.range.clone().log_scale().with_key_points(up.ticks(9)),
            )?;
        chart
            .configure_mesh()
            .bold_line_style(FAINT)
            .axis_style(MUTED)
            .label_style(font(13, MUTED))
            .x_label_formatter(&|&tick| tick_label(tick))
            .y_label_formatter(&|&tick| tick_label(tick))
            .x_desc(self.plot.across)
            .y_desc(format!("{} (higher is faster)", self.plot.up))
            .draw()?;

        let (left, top) = area.get_base_pixel();
        let pixel = |(count, rate): (f64, f64)| {
            let (x, y) = chart.backend_coord(&(count, rate.clamp(up.range.start, up.range.end)));
            (x - left, y - top)
        };
        for (y, line) in (18..).step_by(LEGEND_LINE as usize).zip(&self.plot.lines) {
            let (style, at) =
                (LineStyle::new(line), |count: u32, rate| pixel((count.into(), rate)));
            let path: Vec<_> =
                line.points.iter().map(|&(count, rate)| at(count, rate.value)).collect();
            style.line(area, &path)?;
            for (&(count, rate), &center) in line.points.iter().zip(&path) {
                area.draw(&PathElement::new(
                    [at(count, rate.low), at(count, rate.high)],
                    style.color,
                ))?;
                style.marker(area, center)?;
            }
            style.line(&legend, &[(10, y), (44, y)])?;
            style.marker(&legend, (27, y))?;
            legend.draw_text(&line.name, &label_font(INK), (52, y))?;
        }
        Ok(())
    }
}

/// The colour shows the mode, dashes the batching, and the marker any other flag.
struct LineStyle {
    color: RGBColor,
    dashed: bool,
    variant: usize,
}

impl LineStyle {
    fn new(line: &PlotLine) -> Self {
        Self { color: ink(line.color), dashed: line.dashed, variant: line.variant }
    }

    fn line(&self, area: &Area, path: &[(i32, i32)]) -> anyhow::Result<()> {
        let style = self.color.stroke_width(2);
        if self.dashed {
            area.draw(&DashedPathElement::new(path.to_vec(), 6, 4, style))?;
        } else {
            area.draw(&PathElement::new(path, style))?;
        }
        Ok(())
    }

    fn marker(&self, area: &Area, (x, y): (i32, i32)) -> anyhow::Result<()> {
        let hollow = self.variant % 6 >= 3;
        let style = if hollow { self.color.stroke_width(1) } else { self.color.filled() };
        match self.variant % 3 {
            0 => area.draw(&Circle::new((x, y), 3 + i32::from(hollow), style))?,
            1 => area.draw(&Rectangle::new([(x - 4, y - 4), (x + 4, y + 4)], style))?,
            _ if hollow => area.draw(&Cross::new((x, y), 4, style))?,
            _ => area.draw(&TriangleMarker::new((x, y), 5, style))?,
        }
        Ok(())
    }
}
