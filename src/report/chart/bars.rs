//! Each case's speed-up as a bar. The page draws them with CSS, so that they fit any screen and
//! break across printed pages; [`BarChart::draw`] puts them into an SVG file.

use serde::Serialize;

use super::rows::{self, RowGroup, Ruler};
use super::{Area, MUTED, label_font};
use crate::report::figures::{RateUnit, TimedCase, number};
use crate::report::names::Names;
use crate::report::palette::mode_color;
use crate::report::{columns, overview};
use crate::results::CaseResult;

#[derive(Serialize)]
pub struct BarChart {
    ruler: Ruler,
    groups: Vec<RowGroup<Result<SpeedupBar, String>>>,
    /// The heading of the rates.
    rate: String,
    /// Whether any case's limit is known.
    has_limits: bool,
    /// How to read it.
    pub legend: String,
}

/// Lengths are from 0 to 1.
#[derive(Serialize)]
struct SpeedupBar {
    length: f64,
    /// The ends of its interval. One that is 0 or 1 runs off the scale, and so gets no cap.
    low: f64,
    high: f64,
    label: String,
    frame_ms: String,
    rate: String,
    limit: String,
}

impl BarChart {
    pub fn new(results: &[CaseResult], names: &Names) -> Self {
        let (scale, rate) = (columns::speedup_scale(results), RateUnit::for_run(results));
        let bar = |case: TimedCase| {
            let speedup = case.timings.speedup?;
            let [length, low, high] =
                [speedup.value, speedup.low, speedup.high].map(|ratio| scale.fraction(ratio));
            Some(SpeedupBar {
                length,
                low,
                high,
                label: case.speedup_text(results)?,
                frame_ms: number(case.frame_ms.value),
                rate: rate.text(case).unwrap_or_default(),
                limit: columns::limit(case).unwrap_or(columns::ABSENT.into()),
            })
        };
        let groups = rows::of_groups(names, names.supported_groups(), |index| {
            let result = &results[index];
            let bar =
                TimedCase::new(index, result).and_then(bar).ok_or_else(|| columns::status(result));
            (mode_color(&result.case.mode), bar)
        });
        let kind = match scale.is_logarithmic() {
            true => "The scale is logarithmic: equal steps are equal factors.",
            false => "A longer bar is faster.",
        };
        let base = columns::base_note(results, names);
        let interval = "The thin line at a bar's end is its 95% interval.";
        let legend = [base, kind.into(), interval.into()]
            .into_iter()
            .chain(overview::unsupported(results, names));
        Self {
            ruler: Ruler::new(scale.ticks(5), |ratio| scale.fraction(ratio)),
            groups,
            has_limits: TimedCase::all(results)
                .into_iter()
                .any(|case| columns::limit(case).is_some()),
            rate: format!("{rate}/s"),
            legend: legend.collect::<Vec<_>>().join(" "),
        }
    }

    fn headings(&self) -> Vec<&str> {
        let limit = self.has_limits.then_some("limited by");
        ["speed-up", "frame ms", &self.rate].into_iter().chain(limit).collect()
    }

    pub fn size(&self) -> (u32, u32) {
        rows::size(&self.groups, self.headings().len())
    }

    pub fn draw(&self, area: &Area) -> anyhow::Result<()> {
        let headings = self.headings();
        rows::draw(area, &self.groups, &self.ruler, &headings, |plot, y, color, bar| {
            let bar = match bar {
                Ok(bar) => bar,
                Err(status) => {
                    plot.draw_text(status, &label_font(MUTED), (4, y))?;
                    return Ok(Vec::new());
                }
            };
            rows::draw_bar(plot, y, color, [bar.length, bar.low, bar.high])?;
            let figures = [&bar.label, &bar.frame_ms, &bar.rate, &bar.limit];
            Ok(figures.into_iter().take(headings.len()).cloned().collect())
        })
    }
}
