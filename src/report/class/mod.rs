//! Many machines' runs compared, like with like.

pub mod cohort;
pub mod likeness;
pub mod verdicts;

use super::collection::Run;
use super::figures::{Timed, times};
use super::findings::winner;
use super::grid::{Grid, Row};
use super::layout::{BOLD, DIM, PLAIN, paragraph, table};
use super::names::Names;
use crate::units::counted;
use cohort::Cohort;

/// Why a report has more than one part.
pub const KEPT_APART: &str = "Only like cases are compared. Runs with another scene, picture \
    size or raster setting are kept apart, as are debug builds, runs whose pictures were not \
    checked, and runs that did not time the others' base case.";

/// A sentence for each result that has no like: a scene that one run drew, or a run without times.
pub fn uncompared(runs: &[Run], cohorts: &[Cohort]) -> Vec<String> {
    let alone = cohorts.iter().filter(|cohort| cohort.members.len() == 1).map(|cohort| {
        let (names, member) = (Names::new(&cohort.cases), &cohort.members[0]);
        let outcome = winner::sentence(&member.cases(), &names, None);
        format!("{} ({}). {outcome}", member.run.name, cohort.scene(&names))
    });
    let untimed = runs.iter().filter(|run| Timed::all(&run.results.results).is_empty());
    alone.chain(untimed.map(|run| format!("{}. No case was timed.", run.name))).collect()
}

/// The comparison in short, for a terminal.
pub fn summary(runs: &[Run]) -> String {
    const MOST_DISPUTES: usize = 3;
    let cohorts = cohort::sort(runs);
    let mut text = String::new();
    for cohort in cohorts.iter().filter(|cohort| cohort.members.len() > 1) {
        let names = Names::new(&cohort.cases);
        let machines = counted(cohort.members.len() as u64, "machine");
        text += &paragraph("", &format!("{machines} · {}", cohort.scene(&names)), BOLD);
        let base = names.in_workload(cohort.base);
        text += &paragraph("", &format!("Median speed-up over {base}"), PLAIN);
        text += &format!("\n{}\n", table(&medians(cohort, &names)));
        let disputes = verdicts::disputes(cohort, &names);
        let findings = verdicts::findings(cohort, &names, &disputes);
        text.extend(findings.iter().map(|finding| paragraph("• ", finding, PLAIN)));
        let disputes = disputes.iter().take(MOST_DISPUTES);
        text.extend(disputes.map(|dispute| paragraph("  - ", &dispute.sentence, PLAIN)));
        text += "\n";
    }
    let uncompared = uncompared(runs, &cohorts);
    if !uncompared.is_empty() {
        text += &paragraph("", "Not compared", BOLD);
        text.extend(uncompared.iter().map(|line| paragraph("- ", line, PLAIN)));
        text += "\n";
    }
    if cohorts.len() > 1 {
        text += &paragraph("", KEPT_APART, DIM);
    }
    text + &paragraph("", "For charts and each machine's figures, add --output FILE.html.", DIM)
}

fn medians(cohort: &Cohort, names: &Names) -> Grid {
    let columns = [["on", "GPUs"], ["", "runs"], ["in", "software"], ["", "runs"]];
    Grid::new(columns.map(|heading| heading.map(String::from)).into(), names, |case| {
        let cells = [false, true].map(|software| match cohort.typical(case, software) {
            Some(typical) => [times(typical.median), typical.samples.to_string()],
            None => ["n/a".into(), "0".into()],
        });
        Row::new(names.row(case), &cohort.cases[case], cells.concat())
    })
}
