//! What won among the cases of one workload.

use crate::report::figures::{SpeedDifference, TimedCase, number, times};
use crate::report::names::Names;
use crate::report::text::listed;

fn fastest<'a>(cases: &[TimedCase<'a>]) -> TimedCase<'a> {
    let faster = |a: TimedCase<'a>, b: &TimedCase<'a>| {
        if b.frame_ms.median < a.frame_ms.median { *b } else { a }
    };
    cases.iter().fold(cases[0], faster)
}

/// The case that is clearly faster than each of the others, if there are others and one is.
pub fn clear<'a>(cases: &[TimedCase<'a>]) -> Option<TimedCase<'a>> {
    let best = (cases.len() > 1).then(|| fastest(cases))?;
    let beats = |&other: &TimedCase| {
        SpeedDifference::of(best.speedup_over(other)) == SpeedDifference::Faster
    };
    cases.iter().filter(|other| other.index != best.index).all(beats).then_some(best)
}

/// Names the winner if it is clear of every other case, and else the cases in the lead. `cases`
/// is not empty; `workload` is named if the run has several.
pub fn sentence(cases: &[TimedCase], names: &Names, workload: Option<String>) -> String {
    let best = fastest(cases);
    let (name, ms) = (names.in_workload(best.index), number(best.frame_ms.median));
    let others = cases.iter().copied().filter(|case| case.index != best.index);
    let (behind, level): (Vec<TimedCase>, Vec<TimedCase>) = others.partition(|&other| {
        SpeedDifference::of(best.speedup_over(other)) == SpeedDifference::Faster
    });
    let level: Vec<String> = level.iter().map(|case| names.in_workload(case.index)).collect();

    // The table's base is the natural case to compare with, unless it is in the lead itself.
    let base = behind.iter().find(|case| case.index == cases[0].index);
    let slowest = || behind.iter().max_by(|a, b| a.frame_ms.median.total_cmp(&b.frame_ms.median));
    let lead = base.or_else(slowest).map_or_else(String::new, |&other| {
        let ratio = times(best.speedup_over(other).median);
        let which = if base.is_some() { "" } else { " (the slowest case, not the base)" };
        format!(", {ratio} as fast as {}{which}", names.in_workload(other.index))
    });
    let (opening, rest) = if cases.len() == 1 {
        ("Only", format!("{name} was timed: {ms} ms a frame."))
    } else if level.is_empty() {
        ("The", format!("fastest is {name}: {ms} ms a frame{lead}."))
    } else {
        let rivals = match level.len() {
            2.. if behind.is_empty() => "every other case".into(),
            1 | 2 => listed(&level),
            more => format!("{more} other cases"),
        };
        (
            "No",
            format!(
                "clear winner: {name} takes {ms} ms a frame{lead}, but {rivals} may be as fast."
            ),
        )
    };
    match workload {
        Some(workload) => format!("At {workload}, {} {rest}", opening.to_lowercase()),
        None => format!("{opening} {rest}"),
    }
}
