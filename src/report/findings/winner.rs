//! What won among the cases of one workload, and why.

use super::effects::differ_only_in;
use crate::case::{Batch, Flag};
use crate::report::figures::{Timed, Verdict, number, times};
use crate::report::names::Names;
use crate::report::text::listed_briefly;
use crate::results::Estimate;

fn quickest<'a>(cases: &[Timed<'a>]) -> Timed<'a> {
    let quicker = |a: Timed<'a>, b: &Timed<'a>| {
        if b.frame_ms.median < a.frame_ms.median { *b } else { a }
    };
    cases.iter().fold(cases[0], quicker)
}

/// The case that is clearly faster than each of the others, if there are others and one is.
pub fn clear<'a>(cases: &[Timed<'a>]) -> Option<Timed<'a>> {
    let best = (cases.len() > 1).then(|| quickest(cases))?;
    let beats = |&other: &Timed| Verdict::of(best.speedup_over(other)) == Verdict::Faster;
    cases.iter().filter(|other| other.index != best.index).all(beats).then_some(best)
}

/// Names the winner if it is clear of every other case, and else the cases in the lead. `cases`
/// is not empty; `workload` is named if the run has several.
pub fn sentence(cases: &[Timed], names: &Names, workload: Option<String>) -> String {
    let best = quickest(cases);
    let (name, ms) = (names.in_workload(best.index), number(best.frame_ms.median));
    let others = cases.iter().copied().filter(|case| case.index != best.index);
    let (behind, level): (Vec<Timed>, Vec<Timed>) =
        others.partition(|&other| Verdict::of(best.speedup_over(other)) == Verdict::Faster);
    let level: Vec<String> = level.iter().map(|case| names.in_workload(case.index)).collect();

    // The table's base is the natural yardstick; when it is in the lead, the slowest case is.
    let base = behind.iter().find(|case| case.index == cases[0].index);
    let slowest = || behind.iter().max_by(|a, b| a.frame_ms.median.total_cmp(&b.frame_ms.median));
    let lead = base.or_else(slowest).map_or_else(String::new, |&other| {
        let ratio = times(best.speedup_over(other).median);
        format!(", {ratio} as fast as {}", names.in_workload(other.index))
    });
    let (opening, rest) = if cases.len() == 1 {
        ("Only", format!("{name} was timed: {ms} ms a frame."))
    } else if level.is_empty() {
        ("The", format!("fastest is {name}: {ms} ms a frame{lead}."))
    } else {
        let rivals = match level.len() {
            2.. if behind.is_empty() => "any other case".into(),
            _ => listed_briefly(&level, 2),
        };
        let tie = format!("but cannot be told apart from {rivals}");
        ("There", format!("is no clear winner: {name} takes {ms} ms a frame{lead}, {tie}."))
    };
    match workload {
        Some(workload) => format!("At {workload}, {} {rest}", opening.to_lowercase()),
        None => format!("{opening} {rest}"),
    }
}

/// Splits the gain from a per-object base to a merged leader into its two steps.
pub fn batching_and_path(cases: &[Timed], names: &Names) -> Option<String> {
    let (base, best) = (cases[0], quickest(cases));
    let (from, to) = (&base.result.case, &best.result.case);
    let applies = (from.batch, to.batch) == (Batch::PerObject, Batch::Merged)
        && from.mode != to.mode
        && differ_only_in(base, best, Flag::Batch)
        && Verdict::of(best.speedup_over(base)) == Verdict::Faster;
    let halfway = *cases.iter().filter(|_| applies).find(|&&case| {
        (&case.result.case.mode, case.result.case.batch) == (&from.mode, Batch::Merged)
            && differ_only_in(base, case, Flag::Batch)
    })?;
    Some(format!(
        "Of that gain, batching {} (merging {}) and the path {} (from {} to {}, both merged).",
        share(halfway.speedup_over(base)),
        names.row(base.index),
        share(best.speedup_over(halfway)),
        names.row(halfway.index),
        names.row(best.index),
    ))
}

fn share(step: Estimate) -> String {
    match Verdict::of(step) {
        Verdict::Faster => format!("gives {}", times(step.median)),
        Verdict::Slower => format!("costs {}", times(1.0 / step.median)),
        Verdict::Unclear => format!("is within noise at {}", times(step.median)),
    }
}
