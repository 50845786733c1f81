//! How much of a gain comes from merging, and how much from the path.
//!
//! The answer depends on which is changed first, so it is shown as four corners.

use super::winner::VBO;
use super::winner::fastest;
use crate::dataset::case::{Batching, Flag};
use crate::report::figures::{TimedCase, marked_times, number};
use crate::report::names::{Names, values};
use crate::results::CaseResult;

/// The base's mode and another, each per-object and merged.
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
    /// Those that end at `vbo`, or else at the fastest merged case that has all four, in a run whose
    /// cases differ in nothing but the mode and these two batches.
    pub fn find(results: &'a [CaseResult], names: &Names) -> Option<Self> {
        let is_plain = Flag::ALL.iter().all(|&flag| flag == Flag::Batch || !names.varies(flag))
            && values(results, Flag::Batch).len() == 2;
        let cases =
            Some(TimedCase::all(results)).filter(|_| is_plain && !names.workload_varies())?;
        let base = *cases.first().filter(|base| base.result.case.batch == Batching::PerObject)?;
        let like = |like: TimedCase, batch: Batching| {
            let wanted = (&like.result.case.mode, batch);
            cases.iter().copied().find(|it| (&it.result.case.mode, it.result.case.batch) == wanted)
        };
        let ends = cases.iter().copied().filter(|&end| {
            end.result.case.batch == Batching::Merged
                && end.result.case.mode != base.result.case.mode
                && like(end, Batching::PerObject).is_some()
        });
        let vbo = ends.clone().find(|end| end.result.case.mode.0 == VBO);
        let both = vbo.or_else(|| fastest(ends))?;
        let (merged, other_path) =
            (like(base, Batching::Merged)?, like(both, Batching::PerObject)?);
        Some(Self { base, merged, other_path, both })
    }

    /// The gain from one corner to another.
    pub fn step(from: TimedCase, to: TimedCase) -> String {
        let gain = to.speedup_over(from);
        marked_times(gain.value, gain.is_distinct())
    }

    /// The corners in three lines, for a font whose letters all have one width.
    pub fn lines(&self, names: &Names) -> [String; 3] {
        let Self { base, merged, other_path, both } = *self;
        let time = |case: TimedCase| format!("{} ms", number(case.frame_ms.value));
        let named = |case: TimedCase| format!("{} {}", names.row(case.index), time(case));
        let down = |from, to| format!("↓ the path {}", Self::step(from, to));
        let across = |from, to| format!("→ merging {}", Self::step(from, to));
        let rows = [
            [named(base), across(base, merged), time(merged)],
            [down(base, other_path), String::new(), down(merged, both)],
            [named(other_path), across(other_path, both), time(both)],
        ];
        let [left, middle] =
            [0, 1].map(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
        rows.map(|[from, step, to]| {
            let arrow = if step.is_empty() { ' ' } else { '→' };
            format!("{from:left$}  {step:middle$} {arrow}  {to}")
        })
    }
}
