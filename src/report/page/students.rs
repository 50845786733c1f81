//! The table of a class's page: a row for each student, and in it a line for each run.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use super::marking::{PathLines, usual_conditions};
use crate::report::class::run_set::{RunKind, RunSet, SetMember};
use crate::report::class::{Class, Standing, StudentRun};
use crate::report::collection::NamedRun;
use crate::report::figures::{marked_times, number};
use crate::report::findings::winner;
use crate::report::names::Names;
use crate::report::table::CaseTable;
use crate::report::text::listed;
use crate::report::{Outline, overview, sanitize};

#[derive(Serialize)]
pub struct StudentTable<'a> {
    rows: Vec<Row<'a>>,
    /// Each different warning once. A run refers to its own by number.
    notes: Vec<String>,
    /// Those of most cases of the own paths, if there are any.
    conditions: Option<String>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    runs: Vec<RunLine<'a>>,
    paths: Vec<PathLines>,
    faults: &'a [String],
}

#[derive(Serialize)]
struct RunLine<'a> {
    /// As `Collection::run` takes it.
    number: usize,
    file: &'a str,
    /// Unless it is the student's name.
    label: Option<String>,
    renderer: String,
    kind: RunKind,
    /// Its speed-ups if it is in the main set, and else what became of it.
    figures: Result<Figures, String>,
    identical: Option<&'a str>,
    notes: Vec<usize>,
    alone: RunAlone,
}

#[derive(Serialize)]
struct Figures {
    base_ms: Option<String>,
    cells: Vec<Option<Cell>>,
}

#[derive(Serialize)]
struct Cell {
    text: String,
    /// From 0 for this machine's slowest case to 1 for its fastest.
    heat: f64,
    winner: bool,
}

/// The short report that a run's link opens in a saved page.
#[derive(Serialize)]
struct RunAlone {
    system: String,
    scene: String,
    findings: Vec<String>,
    table: CaseTable,
    mark_notes: Vec<String>,
}

impl<'a> StudentTable<'a> {
    pub fn new(class: &'a Class) -> Self {
        let notes = class.files.runs.iter().flat_map(warnings).unique().collect_vec();
        let mut figures = class.sets.first().map(figures_by_run).unwrap_or_default();
        let scenes =
            class.sets.iter().map(|set| format!("{}, against {}", set.scene(), set.base_name()));
        let scenes = scenes.collect_vec();
        let mut line = |one: &'a StudentRun| {
            let (run, own) = (one.run, warnings(one.run));
            let paths = run.results.own_paths.iter().map(|path| sanitize(&path.name.0));
            let paths = paths.collect_vec();
            let of_paths = || format!("A run of {}.", listed(&paths));
            let elsewhere = || match &one.standing {
                Standing::OwnPaths => of_paths(),
                _ if !paths.is_empty() => of_paths(),
                Standing::Compared(set) => format!("Compared under {}.", scenes[*set]),
                Standing::Repeat => "Another run from this computer counts in its place.".into(),
                Standing::PriceList => "A price list. Its name leads to its prices.".into(),
                Standing::Alone(why) => format!("Not compared: {why}"),
            };
            RunLine {
                number: run.index + 1,
                file: &run.own_name,
                label: overview::label(&run.results).filter(|label| *label != run.student_name),
                renderer: sanitize(&run.results.gl.name()),
                kind: RunKind::of(&run.results),
                figures: figures.remove(&run.index).ok_or_else(elsewhere),
                identical: one.identical.as_deref(),
                notes: notes.iter().positions(|note| own.contains(note)).map(|at| at + 1).collect(),
                alone: RunAlone::new(&class.files.with_base(run)),
            }
        };
        let conditions = usual_conditions(class);
        let rows = class.rows.iter().map(|row| Row {
            name: &row.student.name,
            runs: row.runs.iter().map(&mut line).collect(),
            paths: row.paths.iter().map(|it| PathLines::new(it, conditions.as_deref())).collect(),
            faults: &row.faults,
        });
        Self { rows: rows.collect(), notes, conditions }
    }
}

impl RunAlone {
    fn new(run: &NamedRun) -> Self {
        let run = Outline::of(&run.results);
        let reasons = if run.prices.is_some() { &run.reasons[..] } else { &[] };
        Self {
            findings: run.findings.iter().cloned().chain(run.verdicts()).collect(),
            table: run.table.split_off_details().0,
            mark_notes: run.mark_note.iter().chain(reasons).cloned().collect(),
            system: run.machine,
            scene: run.subject,
        }
    }
}

/// A run's warnings, and the faults that would otherwise be only gaps in the charts.
fn warnings(run: &NamedRun) -> Vec<String> {
    let faulty = run.results.results.iter().filter(|result| result.status().is_fault());
    let faulty = faulty.filter(|result| run.results.own_path(&result.case.mode).is_none());
    let faults =
        faulty.map(|r| sanitize(&format!("A case of {} ended as {}.", r.case.mode, r.status())));
    overview::warnings(&run.results).into_iter().chain(faults).collect()
}

/// The figures of a set's runs, with the cases in the order of its chart.
fn figures_by_run(set: &RunSet) -> HashMap<usize, Figures> {
    let order = Names::new(&set.cases).groups().into_iter().flat_map(|group| group.members);
    let order = order.collect_vec();
    let members = set.members.iter().chain(&set.copies);
    members.map(|member| (member.run.index, figures(member, set.base, &order))).collect()
}

fn figures(member: &SetMember, base: usize, order: &[usize]) -> Figures {
    let logs = member.speedups.iter().flatten().map(|speedup| speedup.value.ln());
    let (low, high) = (logs.clone().fold(0.0, f64::min), logs.fold(0.0, f64::max));
    // Differences of a few percent must not span the whole scale.
    let span = (high - low).max(2f64.ln());
    let winner = winner::clear(&member.cases()).map(|case| case.index);
    let cell = |&case: &usize| {
        let speedup = member.speedups[case]?;
        let text = marked_times(speedup.value, speedup.is_distinct() || case == base);
        Some(Cell {
            text: text.replace('x', ""),
            heat: (speedup.value.ln() - low) / span,
            winner: winner == Some(case),
        })
    };
    Figures {
        base_ms: member.timed[base].map(|case| number(case.frame_ms.value)),
        cells: order.iter().map(cell).collect(),
    }
}
