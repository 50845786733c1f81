//! What became of a user's own path between two runs.

use serde::Serialize;

use super::{Pair, both_timed};
use crate::dataset::case::ModeName;
use crate::report::figures::{SpeedDifference, times};
use crate::report::names::workload;
use crate::report::own_paths::{Judgement, PathReport};
use crate::report::text::sanitize;
use crate::results::{Estimate, Results};
use crate::units::grouped;

const BEFORE: &str = "Before";

/// A user's path as the runs have it: once if nothing changed, and else once for each run.
#[derive(Serialize)]
pub struct PathVersions(Vec<(&'static str, PathReport)>);

impl PathVersions {
    pub fn of(name: &ModeName, before: &Results, after: &Results) -> Self {
        let is_same = before.own_path(name) == after.own_path(name);
        let runs: &[_] =
            if is_same { &[("Both runs", after)] } else { &[(BEFORE, before), ("After", after)] };
        let report =
            |&(when, run): &(_, &Results)| Some((when, PathReport::new(run.own_path(name)?, run)));
        Self(runs.iter().filter_map(report).collect())
    }

    /// The verdict of the second run, if the path went wrong there.
    pub fn fault_that_stays(&self) -> Option<&Judgement> {
        let (when, path) = self.0.last()?;
        Some(&path.judgement).filter(|judgement| *when != BEFORE && judgement.is_fault)
    }
}

/// What became of a user's path, and of its heaviest case that both runs timed.
pub fn path_change(
    name: &ModeName,
    runs: [&Results; 2],
    pairs: &[Pair],
    changes: &[Option<Estimate>],
) -> String {
    let shown = sanitize(&name.0);
    let [before, after] = match runs.map(|run| run.own_path(name)) {
        [Some(before), Some(after)] => [before, after],
        [Some(path), None] => {
            return format!("{shown} ({}) is only in the first run.", path.verdict);
        }
        [None, Some(path)] => return format!("{shown} ({}) is new.", path.verdict),
        [None, None] => return format!("{shown} is in neither run."),
    };
    let is_same = (&before.source, &before.headers) == (&after.source, &after.headers);
    let source = if is_same { "is the same" } else { "has changed" };
    let mut text = match [before.verdict, after.verdict] {
        [first, second] if first == second => {
            format!("The source of {shown} {source} ({second} in both runs).")
        }
        [first, second] => {
            format!("The source of {shown} {source} (before: {first}; after: {second}).")
        }
    };
    let timed =
        pairs.iter().zip(changes).filter_map(|(pair, change)| both_timed(pair).zip(*change));
    let own = timed.filter(|([case, _], _)| case.result.case.mode == *name);
    if let Some(([first, second], change)) = own.max_by_key(|([case, _], _)| case.result.case.cubes)
    {
        let speed = match SpeedDifference::of(change) {
            SpeedDifference::Unclear => "changed too little in speed to be sure".into(),
            _ => format!("is {} as fast as before", times(change.value)),
        };
        text += &format!(" At {}, it {speed}.", workload(&second.result.case));
        if let Some((old, new)) = first.result.per_frame.zip(second.result.per_frame) {
            let counts = [
                ("Draws", [old.draw_calls, new.draw_calls]),
                ("Bytes sent", [old.bytes_sent, new.bytes_sent]),
            ];
            for (what, [old, new]) in counts.into_iter().filter(|(_, [old, new])| old != new) {
                text += &format!(" {what} went from {} to {}.", grouped(old), grouped(new));
            }
        }
    }
    text
}
