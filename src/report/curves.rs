//! Cases followed along a count: how their rate changes as the count grows.

use std::cmp::Reverse;

use itertools::Itertools;

use super::columns;
use super::figures::{RateUnit, TimedCase, number_with_prefix};
use super::names::{Names, differences, values};
use super::scale::LogAxis;
use super::table::{CaseTable, Priority, TableColumn, TableRow, TableSection};
use crate::dataset::case::{Batching, CountFlag, Cubes, Value};
use crate::report::palette::mode_color;
use crate::results::{CaseResult, Estimate, Results, Status};

/// A run's cases, as a curve for each set of them that differ only in one count.
pub struct Curves<'a> {
    pub along: CountFlag,
    pub unit: RateUnit,
    pub lines: Vec<Curve<'a>>,
}

/// One way of drawing at rising counts.
pub struct Curve<'a> {
    pub name: String,
    /// Never empty. Some may have no timings.
    cases: Vec<&'a CaseResult>,
    /// The cases that were timed.
    pub points: Vec<CurvePoint>,
}

#[derive(Clone, Copy)]
pub struct CurvePoint {
    pub count: u32,
    /// Triangles or vertices a second.
    pub rate: Estimate,
}

impl CurvePoint {
    fn new(case: TimedCase, along: CountFlag, unit: RateUnit) -> Option<Self> {
        let value = unit.of(case).filter(|rate| rate.is_normal() && *rate > 0.0)?;
        let time = case.frame_ms;
        let [low, high] = [time.high, time.low].map(|end| value * time.value / end);
        let rate = Estimate { value, low, high, ..time };
        Some(Self { count: along.of(&case.result.case), rate })
    }
}

impl<'a> Curves<'a> {
    /// The curves along the count that has the most points; `None` if no curve has two.
    pub fn find(results: &'a [CaseResult], names: &Names) -> Option<Self> {
        // Per-object and merged alone are two ways to draw, not a list of counts.
        let has_number = |along: &CountFlag| {
            let flag = along.flag();
            values(results, flag).iter().any(|value| !flag.choices().contains(value))
        };
        let listed = CountFlag::choices().into_iter().filter(|along| names.varies(along.flag()));
        let most_points = |all: &Self| all.lines.iter().map(|line| line.points.len()).max();
        let all = listed.filter(has_number).map(|along| Self::new(results, names, along));
        all.filter(|all| most_points(all) > Some(1)).min_by_key(|all| Reverse(most_points(all)))
    }

    fn new(results: &'a [CaseResult], names: &Names, along: CountFlag) -> Self {
        let (flag, unit) = (along.flag(), RateUnit::for_run(results));
        let shown = (0..results.len())
            .filter(|&at| results[at].status() != Status::Unsupported)
            .collect_vec();
        let is_like = |a: usize, b: usize| {
            let (a, b) = (&results[a], &results[b]);
            (&a.case.mode, a.case.pixels) == (&b.case.mode, b.case.pixels)
                && differences(a, b).all(|other| other == flag)
        };
        // A flag may mean nothing at one count, as `--change` does with one material. Such a case
        // is on several curves, so each curve is named after the case that uses the most flags.
        let mut examples = Vec::new();
        for &at in shown.iter().sorted_by_key(|&&at| results[at].unused_flags.len()) {
            if !examples.iter().any(|&example| is_like(example, at)) {
                examples.push(at);
            }
        }
        let curve = |example: usize| {
            let count = |&at: &usize| along.of(&results[at].case);
            let members = shown.iter().copied().filter(|&at| is_like(example, at));
            let members = members.unique_by(count).sorted_by_key(count).collect_vec();
            let timed = members.iter().filter_map(|&at| TimedCase::new(at, &results[at]));
            Curve {
                name: names.apart_from(example, flag),
                points: timed.filter_map(|case| CurvePoint::new(case, along, unit)).collect(),
                cases: members.iter().map(|&at| &results[at]).collect(),
            }
        };
        Self { along, unit, lines: examples.into_iter().sorted().map(curve).collect() }
    }

    /// `triangles a second`.
    pub fn rate_name(&self) -> String {
        format!("{} a second", self.unit)
    }

    /// A row for each curve, and a column for each count.
    pub fn table(&self) -> CaseTable {
        let count = |result: &CaseResult| self.along.of(&result.case);
        let cases = self.lines.iter().flat_map(|line| &line.cases);
        let counts = cases.map(|result| count(result)).unique().sorted().collect_vec();
        let cell = |line: &Curve, at: u32| match line.points.iter().find(|it| it.count == at) {
            Some(point) => number_with_prefix(point.rate.value),
            None => {
                let untimed = line.cases.iter().find(|result| count(result) == at);
                untimed.map(|result| columns::status(result)).unwrap_or_default()
            }
        };
        let row = |line: &Curve| {
            let cells = counts.iter().map(|&at| cell(line, at)).collect();
            TableRow::new(&line.name, line.cases[0], cells)
        };
        let column = |&at: &u32| {
            TableColumn::new(&self.along.to_string(), &Cubes(at).to_string(), Priority::High)
        };
        let rows = self.lines.iter().map(row).collect();
        CaseTable {
            columns: counts.iter().map(column).collect(),
            sections: vec![TableSection { heading: self.rate_name(), rows }],
        }
    }

    /// What a chart of them shows.
    pub fn plot(&self) -> CurvePlot {
        let mut lines = Vec::<PlotLine>::new();
        for line in self.lines.iter().filter(|line| !line.points.is_empty()) {
            let color = mode_color(&line.cases[0].case.mode);
            let dashed = line.cases.iter().all(|result| result.case.batch == Batching::PerObject);
            let variant =
                lines.iter().filter(|it| (it.color, it.dashed) == (color, dashed)).count();
            let points = line.points.iter().map(|point| (point.count, point.rate)).collect();
            lines.push(PlotLine { name: line.name.clone(), color, dashed, variant, points });
        }
        let end = |line: &PlotLine| line.points[line.points.len() - 1].1.value;
        lines.sort_by(|a, b| end(b).total_cmp(&end(a)));
        CurvePlot { across: self.along.unit(), up: self.rate_name(), lines }
    }
}

/// A line chart's contents, for a report and for the window.
#[derive(Clone, Debug)]
pub struct CurvePlot {
    /// What is counted along the bottom.
    pub across: &'static str,
    /// The rate up the side.
    pub up: String,
    /// In the order in which they end, the fastest first.
    pub lines: Vec<PlotLine>,
}

/// One line of a [`CurvePlot`].
#[derive(Clone, Debug)]
pub struct PlotLine {
    /// Its name in the legend.
    pub name: String,
    /// Its mode's colour.
    pub color: [u8; 3],
    /// Whether it is per-object throughout.
    pub dashed: bool,
    /// Tells it from other lines that look the same.
    pub variant: usize,
    /// Rising counts with their rates. There is at least one.
    pub points: Vec<(u32, Estimate)>,
}

impl CurvePlot {
    /// `None` unless the run timed a case at two counts or more.
    pub fn of(results: &Results) -> Option<Self> {
        Some(Curves::find(&results.results, &Names::new(&results.results))?.plot())
    }

    /// The axis of the counts, and that of the rates.
    pub fn axes(&self) -> [LogAxis; 2] {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        [
            LogAxis::holding(points().map(|&(count, _)| count.into())),
            LogAxis::holding(points().map(|(_, rate)| rate.value)),
        ]
    }
}
