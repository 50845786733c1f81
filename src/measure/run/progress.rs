//! How far a run has got, and how long it will take.

use std::cell::Cell;
use std::fmt;
use std::time::Duration;

use itertools::Itertools;

use super::{Run, RunPhase};
use crate::draw::Mode;
use crate::measure::entry::Cost;
use crate::measure::{Bench, Sampler};

/// About how many frames a search for `--fps` draws.
const FRAMES_A_SEARCH: f64 = 90.0;

/// What a run is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    /// Trying small scenes, to predict the large ones.
    Planning,
    /// Setting a mode up and checking its picture.
    Checking(Mode),
    /// Running rounds.
    Timing,
    /// Searching for the most cubes at a frame rate.
    Searching,
}

impl fmt::Display for Activity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Planning => f.write_str("planning"),
            Self::Checking(mode) => write!(f, "checking {mode}"),
            Self::Timing => f.write_str("timing"),
            Self::Searching => f.write_str("searching"),
        }
    }
}

/// How far a run has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// What it is doing.
    pub activity: Activity,
    /// The part that is done, from 0 to 1. It never falls.
    pub done: f64,
    /// The time that is expected to be left.
    pub left: Duration,
    /// The time that the whole run is expected to take, if that is well past its budget.
    pub overrun: Option<Duration>,
}

/// How the preparations so far compare with what was predicted for them.
#[derive(Default)]
pub(super) struct Pace {
    predicted_ms: f64,
    taken_ms: f64,
    /// The start and the prediction of the one under way.
    current: Option<(Duration, f64)>,
    done: Cell<f64>,
}

impl Pace {
    pub fn begin_preparing(&mut self, now: Duration, cost: Cost) {
        self.current = Some((now, cost.preparation_ms()));
    }

    pub fn end_preparing(&mut self, now: Duration) {
        // Short ones are mostly the reading back of pictures, which is not predicted.
        if let Some((start, predicted_ms)) = self.current.take().filter(|&(_, ms)| ms > 200.0) {
            self.predicted_ms += predicted_ms;
            self.taken_ms += (now - start).as_secs_f64() * 1e3;
        }
    }

    /// The expected time to prepare a case.
    pub fn preparation_ms(&self, cost: Cost) -> f64 {
        const PRIOR_MS: f64 = 1000.0;
        cost.preparation_ms() * (PRIOR_MS + self.taken_ms) / (PRIOR_MS + self.predicted_ms)
    }
}

impl Run {
    /// How far the run has got.
    pub fn progress(&self, bench: &Bench) -> Progress {
        let current = match &self.phase {
            RunPhase::Preparing(current) => current.as_ref().map(|(entry, _)| *entry),
            _ => None,
        };
        let activity = match (&self.phase, current.or(self.queue.front().copied())) {
            (RunPhase::Forecasting(_), _) => Activity::Planning,
            (RunPhase::Preparing(_), Some(entry)) => {
                Activity::Checking(self.entries[entry].job.mode)
            }
            (RunPhase::Searching(_), _) if self.settings().fps.is_some() => Activity::Searching,
            _ => Activity::Timing,
        };
        let (spent_ms, budget_ms) =
            (bench.clock.ms_since(self.started), self.budget().as_secs_f64() * 1e3);
        let mut tried = self.entries.iter().rev().filter(|entry| entry.setup_ms.is_some());
        let typical = tried.next().map(|entry| entry.cost).unwrap_or_default();
        let rounds_ms = self.needed_ms(bench, current, typical);
        let left_ms = match self.phase {
            RunPhase::Over(_) => 0.0,
            RunPhase::Searching(_) => self.searches_ms(),
            _ if self.settings().frames.is_some() => rounds_ms + self.searches_ms(),
            _ => rounds_ms.max(budget_ms - spent_ms) + self.searches_ms(),
        };
        let limit_ms = self.time_limit.map_or(f64::MAX, |limit| limit.as_secs_f64() * 1e3);
        let left_ms = left_ms.min(limit_ms - spent_ms).max(0.0);
        let total_ms = spent_ms + left_ms;
        let known = activity != Activity::Planning;
        if known {
            self.pace.done.set(self.pace.done.get().max(spent_ms / total_ms.max(1e-3)));
        }
        // The first cases are the slowest, so only what is known for sure can raise the alarm.
        let sure_ms =
            spent_ms + self.needed_ms(bench, current, Cost::default()) + self.searches_ms();
        let overruns =
            known && self.time_limit.is_none() && sure_ms > (2.0 * budget_ms).max(budget_ms + 10e3);
        Progress {
            activity,
            done: self.pace.done.get(),
            left: Duration::from_secs_f64(left_ms / 1e3),
            overrun: overruns.then(|| Duration::from_secs_f64(total_ms / 1e3)),
        }
    }

    /// The time for the preparations and the rounds that must still be done. A case of which
    /// nothing is known yet is taken to cost `typical`.
    fn needed_ms(&self, bench: &Bench, preparing: Option<usize>, typical: Cost) -> f64 {
        let group = self.group.entries().collect_vec();
        let mut later = self.queue.iter().copied().chain(preparing).collect_vec();
        let cost = |&entry: &usize| match self.entries[entry].cost {
            cost if cost.frame_ms > 0.0 => cost,
            _ => typical,
        };
        let rounds_ms = |entries: &[usize], rounds: u32| -> f64 {
            entries.iter().map(|entry| self.rounds_ms(cost(entry), rounds)).sum()
        };
        let mut needed_ms: f64 = self.queue.iter().map(|e| self.pace.preparation_ms(cost(e))).sum();
        let scenes = self.queue.iter().unique_by(|&&entry| self.entries[entry].job.case.cubes);
        needed_ms += scenes.map(|&entry| self.reference_ms(bench, entry)).sum::<f64>();
        if let (Some(entry), Some((start, _))) = (preparing, self.pace.current) {
            needed_ms +=
                (self.pace.preparation_ms(cost(&entry)) - bench.clock.ms_since(start)).max(0.0);
        }
        if let RunPhase::Timing(length) = self.phase {
            let (done, least) = (self.rounds - length.first_round, f64::from(length.least_rounds));
            let round_ms = match done {
                0 | 1 => rounds_ms(&group, length.least_rounds) / least,
                _ => self.group.round_time.as_secs_f64() * 1e3,
            };
            needed_ms += round_ms * (least - f64::from(done) - self.group.round_done()).max(0.0);
        } else {
            later.extend(group.iter());
        }
        needed_ms + rounds_ms(&later, self.least_rounds(&later))
    }

    /// The time of a case's part in some rounds.
    pub(super) fn rounds_ms(&self, cost: Cost, rounds: u32) -> f64 {
        let frames = self.settings().frames.map(|frames| frames.div_ceil(rounds));
        f64::from(rounds) * Sampler::cost_ms(cost.frame_ms, frames, !self.heading.gl.software)
    }

    /// The time to draw an entry's reference frames, unless those of its scene are drawn already.
    pub(super) fn reference_ms(&self, bench: &Bench, entry: usize) -> f64 {
        let case = &self.entries[entry].job.case;
        let mut checked =
            self.entries.iter().filter(|other| other.result.differing_pixels.is_some());
        let is_due =
            self.settings().verify && !checked.any(|other| other.job.case.same_workload(case));
        if is_due { bench.references.expected_ms(case.cubes.0) } else { 0.0 }
    }

    fn searches_ms(&self) -> f64 {
        let searches = match &self.phase {
            RunPhase::Searching(searches) => searches.len(),
            _ => self.entries.iter().map(|entry| entry.job.with_cubes(1).case).unique().count(),
        };
        self.settings().fps.map_or(0.0, |fps| searches as f64 * FRAMES_A_SEARCH * 1e3 / fps)
    }
}
