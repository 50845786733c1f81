//! The page of one run.

use serde::Serialize;

use crate::report::chart::bars::BarChart;
use crate::report::chart::{self, lines::LegendPlace, lines::LineChart};
use crate::report::class::run_set::RunKind;
use crate::report::collection::LeftOut;
use crate::report::curves::Curves;
use crate::report::figures::{TimedCase, number};
use crate::report::findings;
use crate::report::findings::corners::Corners;
use crate::report::names::Names;
use crate::report::own_paths::PathReport;
use crate::report::palette::mode_color;
use crate::report::prices::PriceTable;
use crate::report::table::CaseTable;
use crate::report::{columns, overview, sanitize};
use crate::results::{Results, checked_jpeg};

#[derive(Serialize)]
struct RunPage {
    #[serde(flatten)]
    heading: Heading,
    own_paths: Vec<PathReport>,
    findings: Vec<String>,
    curves: Option<CurvesFigure>,
    bars: BarChart,
    corners: Option<CornersFigure>,
    comparison: CaseTable,
    columns_note: String,
    mark_note: Option<String>,
    follow_ups: Option<CaseTable>,
    details: Option<CaseTable>,
    reasons: Vec<String>,
}

/// What the page of any one run has around its figures.
#[derive(Serialize)]
pub struct Heading {
    title: String,
    facts: Vec<(&'static str, String)>,
    kind: RunKind,
    picture: Option<String>,
    left_out: Vec<String>,
    warnings: Vec<String>,
    verified: bool,
    other_method: Option<String>,
}

impl Heading {
    /// `subject` is the fact that says what was measured.
    pub fn new(results: &Results, subject: (&'static str, String), left_out: &[LeftOut]) -> Self {
        let (gl, host, label) = (&results.gl, &results.host, overview::label(results));
        let mut facts =
            Vec::from_iter(label.as_ref().map(|_| ("Renderer", sanitize(&gl.renderer))));
        facts.extend([
            subject,
            ("Driver", sanitize(&format!("{} · {} · {} context", gl.vendor, gl.version, gl.api))),
            ("Computer", sanitize(&format!("{} · {}", host.cpu, host.os))),
            ("Measured by", sanitize(&format!("cuberace {}", results.version))),
        ]);
        facts.extend(host.browser.iter().map(|browser| ("Browser", sanitize(browser))));
        Self {
            title: label.unwrap_or_else(|| sanitize(&gl.name())),
            facts,
            kind: RunKind::of(results),
            picture: results.picture.as_deref().and_then(checked_jpeg),
            left_out: super::left_out_lines(left_out),
            warnings: overview::warnings(results),
            verified: results.settings.verify,
            other_method: results.method.note(),
        }
    }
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
            frame_ms: [per_object, merged].map(|case| number(case.frame_ms.median)),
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
    if let Some(table) = PriceTable::of(results) {
        return super::prices::of_prices(table, results, left_out);
    }
    let cases = &results.results;
    let names = Names::new(cases);
    let table = columns::of_cases(cases, &names, results.settings.fps);
    let (comparison, details) = table.split_off_details();
    let corners = Corners::find(cases, &names);
    let page = RunPage {
        heading: Heading::new(results, ("Scene", overview::scene(results, &names)), left_out),
        own_paths: results.own_paths.iter().map(|path| PathReport::new(path, results)).collect(),
        findings: findings::of(results, &names),
        curves: Curves::find(cases, &names).as_ref().map(CurvesFigure::new).transpose()?,
        bars: BarChart::new(cases, &names),
        corners: corners.map(|corners| CornersFigure::new(&corners, &names)),
        comparison,
        columns_note: columns::columns_note(),
        mark_note: columns::mark_note(cases),
        follow_ups: columns::of_follow_ups(&results.follow_ups),
        details,
        reasons: overview::reasons(results, &names),
    };
    super::fill("run.html", page)
}
