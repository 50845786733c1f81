//! The page of one run.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::report::chart::bars::{self, BarGroup};
use crate::report::chart::{self, lines::Shape};
use crate::report::figures::Timed;
use crate::report::findings::{self, sweep};
use crate::report::grid::{self, Grid, Section};
use crate::report::names::Names;
use crate::report::{overview, sanitize};
use crate::results::Results;

#[derive(Serialize)]
struct Page<'a> {
    title: String,
    facts: Vec<(&'static str, String)>,
    software: bool,
    picture: Option<String>,
    left_out: &'a [String],
    findings: Vec<String>,
    warnings: Vec<String>,
    sweeps: Vec<SweepChart>,
    bars: Vec<BarGroup>,
    bar_legend: String,
    comparison: Table,
    legend: String,
    details: Table,
    reasons: Vec<String>,
    verified: bool,
}

#[derive(Serialize)]
struct SweepChart {
    mesh: String,
    wide_svg: String,
    narrow_svg: String,
    crossovers: Vec<String>,
}

#[derive(Serialize)]
struct Table {
    headings: Vec<String>,
    sections: Vec<Section>,
}

impl From<Grid> for Table {
    fn from(grid: Grid) -> Self {
        Self { headings: grid.headings(), sections: grid.sections }
    }
}

/// `left_out` names the files that were given with this one and added nothing.
pub fn of_run(results: &Results, left_out: &[String]) -> anyhow::Result<String> {
    let cases = &results.results;
    let names = Names::new(cases);
    let sweeps = sweep::find(&Timed::all(cases), &names).into_iter().map(|sweep| {
        Ok(SweepChart {
            wide_svg: chart::of_sweep(&sweep, Shape::Wide)?,
            narrow_svg: chart::of_sweep(&sweep, Shape::Narrow)?,
            crossovers: sweep.crossovers.into_iter().map(|crossover| crossover.sentence).collect(),
            mesh: sweep.mesh,
        })
    });
    let (gl, host, label) = (&results.gl, &results.host, overview::label(results));
    let mut facts = Vec::from_iter(label.as_ref().map(|_| ("Renderer", sanitize(&gl.renderer))));
    facts.extend([
        ("Scene", overview::scene(results, &names)),
        ("Driver", sanitize(&format!("{} · {} · {} context", gl.vendor, gl.version, gl.api))),
        ("Computer", sanitize(&format!("{} · {}", host.cpu, host.os))),
        ("Measured by", sanitize(&format!("cuberace {}", results.version))),
    ]);
    let page = Page {
        title: label.unwrap_or_else(|| sanitize(&gl.renderer)),
        facts,
        software: gl.software,
        picture: results.picture.as_deref().and_then(checked_jpeg),
        left_out,
        findings: findings::of(results, &names),
        warnings: overview::warnings(results),
        sweeps: sweeps.collect::<anyhow::Result<_>>()?,
        bars: bars::groups(cases, &names),
        bar_legend: grid::bar_legend(cases, &names),
        comparison: grid::comparison(cases, &names, results.settings.fps).into(),
        legend: grid::legend(cases, &names),
        details: grid::details(cases, &names).into(),
        reasons: overview::reasons(cases, &names),
        verified: results.settings.verify,
    };
    super::fill("run.html", page)
}

/// The picture encoded afresh, so that it is known to hold nothing but base64.
fn checked_jpeg(base64: &str) -> Option<String> {
    let bytes = BASE64_STANDARD.decode(base64).ok()?;
    bytes.starts_with(&[0xff, 0xd8, 0xff]).then(|| BASE64_STANDARD.encode(bytes))
}
