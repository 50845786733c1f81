//! The page of one run.

use serde::Serialize;

use super::summary::Summary;
use crate::report::chart::bars::BarChart;
use crate::report::chart::prices::PriceChart;
use crate::report::chart::{self, lines::LegendPlace, lines::LineChart};
use crate::report::collection::LeftOut;
use crate::report::curves::Curves;
use crate::report::figures::{TimedCase, number};
use crate::report::findings::corners::Corners;
use crate::report::names::Names;
use crate::report::own_paths::PathReport;
use crate::report::palette::mode_color;
use crate::report::prices::PriceTable;
use crate::report::table::CaseTable;
use crate::report::{Outline, columns};
use crate::results::Results;

#[derive(Serialize)]
struct RunPage {
    #[serde(flatten)]
    summary: Summary,
    own_paths: Vec<PathReport>,
    curves: Option<CurvesFigure>,
    bars: BarChart,
    corners: Option<CornersFigure>,
    comparison: CaseTable,
    columns_note: String,
    mark_note: Option<String>,
    follow_ups: Option<CaseTable>,
    details: Option<CaseTable>,
}

#[derive(Serialize)]
struct PricesPage {
    #[serde(flatten)]
    summary: Summary,
    chart: PriceChart,
    prices: PriceTable,
}

/// The four corners, with the gain along each side.
#[derive(Serialize)]
struct CornersFigure {
    /// The base's path, then the other.
    paths: [CornersPath; 2],
    /// From the first path to the second, per-object and merged.
    path_gains: [String; 2],
    whole_gain: String,
}

#[derive(Serialize)]
struct CornersPath {
    name: String,
    color: [u8; 3],
    /// Per-object and merged.
    frame_ms: [String; 2],
    merging_gain: String,
}

impl CornersFigure {
    fn new(corners: &Corners, names: &Names) -> Self {
        let Corners { base, merged, other_path, both } = *corners;
        let path = |[per_object, merged]: [TimedCase; 2]| CornersPath {
            name: names.row(merged.index).into(),
            color: mode_color(&merged.result.case.mode),
            frame_ms: [per_object, merged].map(|case| number(case.frame_ms.value)),
            merging_gain: Corners::step(per_object, merged),
        };
        Self {
            paths: [[base, merged], [other_path, both]].map(path),
            path_gains: [Corners::step(base, other_path), Corners::step(merged, both)],
            whole_gain: Corners::step(base, both),
        }
    }
}

#[derive(Serialize)]
struct CurvesFigure {
    title: String,
    wide_svg: String,
    narrow_svg: String,
    table: CaseTable,
}

impl CurvesFigure {
    fn new(curves: &Curves) -> anyhow::Result<Self> {
        let chart = LineChart::new(curves);
        Ok(Self {
            title: format!("{} against {}", curves.rate_name(), curves.along.unit()),
            wide_svg: chart::of_lines(&chart, LegendPlace::Beside)?,
            narrow_svg: chart::of_lines(&chart, LegendPlace::Below)?,
            table: curves.table(),
        })
    }
}

/// `left_out` names the files that were given with this one and added nothing.
pub fn of_run(results: &Results, left_out: &[LeftOut]) -> anyhow::Result<String> {
    let run = Outline::of(results);
    let summary = Summary::new(results, &run, left_out);
    if let Some(prices) = run.prices {
        let chart = PriceChart::new(&prices);
        return super::fill("prices.html", PricesPage { summary, chart, prices });
    }
    let cases = &results.results;
    let names = Names::new(cases);
    let (comparison, details) = run.table.split_off_details();
    let corners = Corners::find(cases, &names);
    let page = RunPage {
        summary,
        own_paths: results.own_paths.iter().map(|path| PathReport::new(path, results)).collect(),
        curves: Curves::find(cases, &names).as_ref().map(CurvesFigure::new).transpose()?,
        bars: BarChart::new(cases, &names),
        corners: corners.map(|corners| CornersFigure::new(&corners, &names)),
        comparison,
        columns_note: columns::columns_note(),
        mark_note: run.mark_note,
        follow_ups: run.follow_ups,
        details,
    };
    super::fill("run.html", page)
}
