//! How much of a gain comes from merging, and how much from the path.
//!
//! The answer depends on which is changed first, so both orders are always given.

use super::effects::differ_only_in;
use crate::case::{Batch, Flag};
use crate::report::figures::{SpeedDifference, TimedCase, marked_times};
use crate::report::names::Names;

/// The base's mode and a faster one, each per-object and merged.
pub struct Corners<'a> {
    /// Per-object, on the base's path.
    pub base: TimedCase<'a>,
    /// Merged, on the base's path.
    pub merged: TimedCase<'a>,
    /// Per-object, on the other path.
    pub other_path: TimedCase<'a>,
    /// Merged, on the other path.
    pub both: TimedCase<'a>,
}

impl<'a> Corners<'a> {
    /// Those that end at the fastest merged case that has all four. `cases` share a workload.
    pub fn find(cases: &[TimedCase<'a>]) -> Option<Self> {
        let base = *cases.first().filter(|base| base.result.case.batch == Batch::PerObject)?;
        let like = |like: TimedCase, batch: Batch| {
            cases.iter().copied().find(|&case| {
                (&case.result.case.mode, case.result.case.batch) == (&like.result.case.mode, batch)
                    && differ_only_in(like, case, Flag::Batch)
            })
        };
        let merged = like(base, Batch::Merged)?;
        let ends = cases.iter().copied().filter(|&end| {
            end.result.case.batch == Batch::Merged
                && end.result.case.mode != base.result.case.mode
                && differ_only_in(base, end, Flag::Batch)
                && SpeedDifference::of(end.speedup_over(base)) == SpeedDifference::Faster
        });
        let corners =
            |both| Some(Self { base, merged, other_path: like(both, Batch::PerObject)?, both });
        ends.filter_map(corners)
            .min_by(|a, b| a.both.frame_ms.median.total_cmp(&b.both.frame_ms.median))
    }

    /// The gain from one corner to another. It is taken from their speed-ups in the table, so
    /// that the steps of a route multiply to the table's figure.
    pub fn step(&self, from: TimedCase, to: TimedCase) -> String {
        let factor = to.speedup_over(self.base).median / from.speedup_over(self.base).median;
        marked_times(factor, to.speedup_over(from).is_distinct())
    }

    pub fn sentence(&self, names: &Names) -> String {
        let Self { base, merged, other_path, both } = *self;
        format!(
            "The speed-up of {1} ({0}) is {2} from merging and then {3} from the path; \
             or {4} from the path and then {5} from merging.",
            self.step(base, both),
            names.in_workload(both.index),
            self.step(base, merged),
            self.step(merged, both),
            self.step(base, other_path),
            self.step(other_path, both),
        )
    }
}
