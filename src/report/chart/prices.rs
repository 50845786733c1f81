//! Each price as a bar. The page draws them with CSS; [`PriceChart::draw`] puts them into an SVG
//! file.

use serde::Serialize;

use super::rows::{self, ChartRow, RowGroup, Ruler};
use super::{Area, MUTED, label_font};
use crate::report::prices::{LEGEND, PriceRow, PriceTable};
use crate::report::scale::{BarScale, tick_label};

#[derive(Serialize)]
pub struct PriceChart {
    ruler: Ruler,
    groups: Vec<RowGroup<PriceBar>>,
    /// How to read it.
    pub legend: String,
}

#[derive(Serialize)]
struct PriceBar {
    /// The bar's length and the ends of its interval, from 0 to 1.
    lengths: Option<[f64; 3]>,
    /// The nanoseconds, or why there are none.
    figure: String,
}

impl PriceChart {
    pub fn new(prices: &PriceTable) -> Self {
        // Up to the highest interval's end, so that every interval has both of its caps.
        let highest = prices.rows().filter_map(|row| Some(1.05 * row.ns?.high)).reduce(f64::max);
        let scale = BarScale::new(prices.values().chain(highest));
        let groups = prices.groups.iter().map(|group| {
            let row = |row: &PriceRow| {
                let lengths =
                    row.ns.map(|ns| [ns.value, ns.low, ns.high].map(|ns| scale.fraction(ns)));
                let data = PriceBar { lengths, figure: row.figure.clone() };
                ChartRow { name: row.name.into(), color: group.color, data }
            };
            RowGroup { heading: group.heading.into(), rows: group.rows.iter().map(row).collect() }
        });
        let ticks = scale.ticks(7).into_iter().map(|tick| (scale.fraction(tick), tick_label(tick)));
        let kind = match scale.is_logarithmic() {
            true => "The scale is logarithmic: equal steps are equal factors.",
            false => "A longer bar costs more.",
        };
        Self {
            ruler: Ruler { ticks: ticks.collect(), unity: 0.0 },
            groups: groups.collect(),
            legend: format!("{LEGEND} {kind} The thin line at a bar's end is its 95% interval."),
        }
    }

    pub fn size(&self) -> (u32, u32) {
        rows::size(&self.groups, 1)
    }

    pub fn draw(&self, area: &Area) -> anyhow::Result<()> {
        rows::draw(area, &self.groups, &self.ruler, &["ns"], |plot, y, color, bar| {
            let Some(lengths) = bar.lengths else {
                plot.draw_text(&bar.figure, &label_font(MUTED), (4, y))?;
                return Ok(Vec::new());
            };
            rows::draw_bar(plot, y, color, lengths)?;
            Ok(vec![bar.figure.clone()])
        })
    }
}
