//! The page of many runs.

use serde::Serialize;

use crate::palette::mode_color;
use crate::report::class::cohort::{self, Cohort, Member};
use crate::report::class::verdicts::{self, Dispute};
use crate::report::class::{self, KEPT_APART};
use crate::report::collection::Run;
use crate::report::figures::{NOISE_MARK, number, times};
use crate::report::findings::winner;
use crate::report::names::Names;
use crate::report::scale::{LogAxis, tick_label};
use crate::report::text::unique;
use crate::report::{overview, sanitize};
use crate::results::Status;
use crate::units::counted;

#[derive(Serialize)]
struct Page<'a> {
    title: String,
    left_out: &'a [String],
    kept_apart: Option<&'static str>,
    scenes: Vec<Scene<'a>>,
    uncompared: Vec<String>,
    machines: Vec<Machine<'a>>,
    /// Each different caveat once. A machine refers to its own by number.
    notes: Vec<String>,
    verified: bool,
}

/// The part of the page about one cohort.
#[derive(Serialize)]
struct Scene<'a> {
    title: String,
    base: String,
    findings: Vec<String>,
    disputes: Vec<Dispute>,
    ticks: Vec<(f64, String)>,
    /// Where a speed-up of 1 lies.
    unity: f64,
    groups: Vec<StripGroup<'a>>,
    matrix: Vec<MatrixRow<'a>>,
}

#[derive(Serialize)]
struct StripGroup<'a> {
    heading: String,
    batch: String,
    strips: Vec<Strip<'a>>,
}

/// One case's speed-up on every machine.
#[derive(Serialize)]
struct Strip<'a> {
    name: String,
    color: [u8; 3],
    dots: Vec<Dot<'a>>,
    /// Among the GPUs, and among the software renderers.
    medians: [Option<String>; 2],
}

#[derive(Serialize)]
struct Dot<'a> {
    x: f64,
    y: f64,
    software: bool,
    machine: &'a str,
    speedup: String,
}

#[derive(Serialize)]
struct MatrixRow<'a> {
    name: &'a str,
    renderer: String,
    software: bool,
    base_ms: Option<String>,
    cells: Vec<Option<MatrixCell>>,
}

#[derive(Serialize)]
struct MatrixCell {
    text: String,
    /// From 0 for this machine's slowest case to 1 for its fastest.
    heat: f64,
    winner: bool,
}

#[derive(Serialize)]
struct Machine<'a> {
    name: &'a str,
    file: &'a str,
    renderer: String,
    software: bool,
    system: String,
    notes: Vec<usize>,
}

/// `left_out` names the files that added nothing.
pub fn of_class(runs: &[Run], left_out: &[String]) -> anyhow::Result<String> {
    let cohorts = cohort::sort(runs);
    let notes = unique(runs.iter().flat_map(caveats));
    let machines = runs.iter().map(|run| {
        let own = caveats(run);
        let numbered = (1..).zip(&notes).filter(|(_, note)| own.contains(note));
        Machine {
            name: &run.name,
            file: &run.file,
            renderer: sanitize(&run.results.gl.renderer),
            software: run.results.gl.software,
            system: overview::machine(&run.results),
            notes: numbered.map(|(number, _)| number).collect(),
        }
    });
    let page = Page {
        title: format!("{} compared", counted(runs.len() as u64, "run")),
        left_out,
        kept_apart: (cohorts.len() > 1).then_some(KEPT_APART),
        scenes: cohorts.iter().filter(|cohort| cohort.members.len() > 1).map(scene).collect(),
        uncompared: class::uncompared(runs, &cohorts),
        machines: machines.collect(),
        notes,
        verified: runs.iter().all(|run| run.results.settings.verify),
    };
    super::fill("class.html", page)
}

/// A run's warnings, and the faults that would otherwise be only gaps in the charts.
fn caveats(run: &Run) -> Vec<String> {
    let cases = &run.results.results;
    let faulty =
        cases.iter().filter(|r| matches!(r.status(), Status::WrongPicture | Status::Failed));
    let faults =
        faulty.map(|r| sanitize(&format!("A case of {} ended as {}.", r.case.mode, r.status())));
    overview::warnings(&run.results).into_iter().chain(faults).collect()
}

fn scene<'a>(cohort: &Cohort<'a>) -> Scene<'a> {
    let names = Names::new(&cohort.cases);
    let speedups = cohort.members.iter().flat_map(|member| member.speedups.iter().flatten());
    let axis = LogAxis::holding(speedups.map(|speedup| speedup.median));
    let groups = names.groups();
    let order: Vec<usize> = groups.iter().flat_map(|group| group.members.clone()).collect();
    let disputes = verdicts::disputes(cohort, &names);
    let groups = groups.into_iter().map(|group| StripGroup {
        heading: group.heading,
        batch: cohort.cases[group.members[0]].case.batch.to_string(),
        strips: group.members.iter().map(|&case| strip(cohort, case, &names, &axis)).collect(),
    });
    Scene {
        title: cohort.scene(&names),
        base: names.in_workload(cohort.base),
        findings: verdicts::findings(cohort, &names, &disputes),
        disputes,
        ticks: axis.ticks(7).into_iter().map(|at| (axis.fraction(at), tick_label(at))).collect(),
        unity: axis.fraction(1.0),
        groups: groups.collect(),
        matrix: cohort
            .members
            .iter()
            .map(|member| matrix_row(member, cohort.base, &order))
            .collect(),
    }
}

fn strip<'a>(cohort: &Cohort<'a>, case: usize, names: &Names, axis: &LogAxis) -> Strip<'a> {
    let dots = cohort.members.iter().enumerate().filter_map(|(place, member)| {
        let speedup = member.speedups[case]?.median;
        Some(Dot {
            x: axis.fraction(speedup),
            // A machine keeps its height in every strip, which also keeps the dots apart.
            y: (place as f64 + 0.5) / cohort.members.len() as f64,
            software: member.is_software(),
            machine: &member.run.name,
            speedup: times(speedup),
        })
    });
    Strip {
        name: names.row(case).into(),
        color: mode_color(&cohort.cases[case].case.mode),
        dots: dots.collect(),
        medians: [false, true].map(|software| Some(times(cohort.typical(case, software)?.median))),
    }
}

fn matrix_row<'a>(member: &Member<'a>, base: usize, order: &[usize]) -> MatrixRow<'a> {
    let logs = member.speedups.iter().flatten().map(|speedup| speedup.median.ln());
    let (low, high) = (logs.clone().fold(0.0, f64::min), logs.fold(0.0, f64::max));
    // Differences of a few percent must not span the whole scale.
    let span = (high - low).max(2f64.ln());
    let winner = winner::clear(&member.cases()).map(|case| case.index);
    let cell = |&case: &usize| {
        let speedup = member.speedups[case]?;
        let mark = if speedup.is_distinct() || case == base { "" } else { NOISE_MARK };
        Some(MatrixCell {
            text: format!("{mark}{}", times(speedup.median).trim_end_matches('x')),
            heat: (speedup.median.ln() - low) / span,
            winner: winner == Some(case),
        })
    };
    MatrixRow {
        name: &member.run.name,
        renderer: sanitize(&member.run.results.gl.renderer),
        software: member.is_software(),
        base_ms: member.timed[base].map(|case| number(case.frame_ms.median)),
        cells: order.iter().map(cell).collect(),
    }
}
