//! Each case's speed-up on every machine, as a row of dots. The page draws them with CSS;
//! [`DotChart::draw`] puts them into an SVG file.

use itertools::Itertools;
use plotters::prelude::*;
use serde::Serialize;

use super::rows::{self, RowGroup, Ruler};
use super::{Area, ink};
use crate::report::class::run_set::{RunKind, RunSet};
use crate::report::figures::times;
use crate::report::names::Names;
use crate::report::palette::mode_color;
use crate::report::sanitize;
use crate::report::scale::LogAxis;

#[derive(Serialize)]
pub struct DotChart {
    ruler: Ruler,
    groups: Vec<RowGroup<Dots>>,
    /// The kinds of run that it shows, each with the heading of its medians.
    kinds: Vec<(RunKind, String)>,
}

#[derive(Serialize)]
struct Dots {
    dots: Vec<Dot>,
    /// One for each kind of run.
    medians: Vec<String>,
}

/// Places are from 0 to 1.
#[derive(Serialize)]
struct Dot {
    x: f64,
    y: f64,
    kind: RunKind,
    /// The chart is for the projector, so a dot tells its renderer and not its student.
    renderer: String,
    speedup: String,
}

impl DotChart {
    pub fn new(set: &RunSet, names: &Names) -> Self {
        let speedups = set.members.iter().flat_map(|member| member.speedups.iter().flatten());
        let (axis, kinds) = (LogAxis::holding(speedups.map(|ratio| ratio.value)), set.kinds());
        let groups = rows::grouped(names, |case| {
            let dots = set.members.iter().enumerate().filter_map(|(place, member)| {
                let speedup = member.speedups[case]?.value;
                Some(Dot {
                    x: axis.fraction(speedup),
                    // A machine keeps its height in every row, which also keeps the dots apart.
                    y: (place as f64 + 0.5) / set.members.len() as f64,
                    kind: member.kind(),
                    renderer: sanitize(&member.run.results.gl.name()),
                    speedup: times(speedup),
                })
            });
            let median = |&kind| set.typical(case, kind).map_or("–".into(), times);
            let medians = kinds.iter().map(median).collect();
            (mode_color(&set.cases[case].case.mode), Dots { dots: dots.collect(), medians })
        });
        let heading = |kind: RunKind| (kind, kind.heading().join(" ").trim().into());
        let ruler = Ruler::new(axis.ticks(6), |ratio| axis.fraction(ratio));
        Self { ruler, groups, kinds: kinds.into_iter().map(heading).collect() }
    }

    /// How to read the drawn chart.
    pub fn legend(&self) -> String {
        let key = self.kinds.iter().map(|(kind, _)| {
            let symbol =
                [["●", "○"], ["◆", "◇"]][usize::from(kind.browser)][usize::from(kind.software)];
            format!("{symbol} {kind}")
        });
        let key = key.format(", ");
        format!(
            "Each mark is one machine: {key}. The scale is logarithmic. The figures are medians."
        )
    }

    pub fn size(&self) -> (u32, u32) {
        rows::size(&self.groups, self.kinds.len())
    }

    pub fn draw(&self, area: &Area) -> anyhow::Result<()> {
        let headings = self.kinds.iter().map(|(_, heading)| heading.as_str()).collect_vec();
        rows::draw(area, &self.groups, &self.ruler, &headings, |plot, middle, color, row| {
            for dot in &row.dots {
                let (x, y) = (rows::x(dot.x), middle + (16.0 * (dot.y - 0.5)) as i32);
                let (outline, fill) = (ink(color).stroke_width(1), ink(color).mix(0.8).filled());
                let diamond = vec![(x - 5, y), (x, y - 5), (x + 5, y), (x, y + 5), (x - 5, y)];
                match (dot.kind.browser, dot.kind.software) {
                    (false, false) => plot.draw(&Circle::new((x, y), 4, fill))?,
                    (false, true) => plot.draw(&Circle::new((x, y), 4, outline))?,
                    (true, false) => plot.draw(&Polygon::new(diamond, fill))?,
                    (true, true) => plot.draw(&PathElement::new(diamond, outline))?,
                }
            }
            Ok(row.medians.clone())
        })
    }
}
