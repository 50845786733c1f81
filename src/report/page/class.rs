//! The page of a class. What is for the projector comes first, and names nobody.

use serde::Serialize;

use super::students::StudentTable;
use crate::report::chart::dots::DotChart;
use crate::report::class::findings::{self, Disagreement};
use crate::report::class::run_set::{RunKind, RunSet};
use crate::report::class::{Class, KEPT_APART};
use crate::report::names::Names;
use crate::report::prices::several::side_by_side;
use crate::report::table::CaseTable;

#[derive(Serialize)]
struct ClassPage<'a> {
    title: String,
    summary: String,
    verdicts: Option<String>,
    kept_apart: &'static str,
    parts: Vec<ClassPart>,
    /// The table of prices under its caption, if any run is a price list.
    prices: Option<(String, CaseTable)>,
    students: StudentTable<'a>,
    /// The files that are no student's.
    left_out: Vec<String>,
    verified: bool,
    other_method: Option<String>,
}

/// The part of the page about one set of runs.
#[derive(Serialize)]
struct ClassPart {
    scene: String,
    base: String,
    machines: usize,
    findings: Vec<String>,
    disagreements: Vec<Disagreement>,
    chart: DotChart,
    /// Each kind of run in words, with how many there are.
    kinds: Vec<(RunKind, String, usize)>,
}

pub fn of_class(class: &Class) -> anyhow::Result<String> {
    let (runs, left_out) = (&class.files.runs, class.files.left_out());
    let page = ClassPage {
        title: class.title(),
        summary: class.summary(),
        verdicts: class.verdicts(),
        kept_apart: KEPT_APART,
        parts: class.sets.iter().map(part).collect(),
        // This part is for the projector, so it names nobody.
        prices: side_by_side(runs, |run| run.results.gl.name()),
        students: StudentTable::new(class),
        left_out: super::left_out_lines(left_out.iter().filter(|file| file.student.is_none())),
        verified: runs.iter().all(|run| run.results.settings.verify),
        other_method: runs.iter().find_map(|run| run.results.method.note()),
    };
    super::fill("class.html", page)
}

fn part(set: &RunSet) -> ClassPart {
    let names = Names::new(&set.cases);
    let disagreements = findings::disagreements(set, &names);
    let counted = |kind: RunKind| (kind, kind.to_string(), set.of_kind(kind).count());
    ClassPart {
        scene: set.scene(),
        base: set.base_name(),
        machines: set.members.len(),
        findings: findings::of(set, &names, &disagreements),
        disagreements,
        chart: DotChart::new(set, &names),
        kinds: set.kinds().into_iter().map(counted).collect(),
    }
}
