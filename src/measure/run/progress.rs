//! How far a run has got, and how long it will take.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;

use super::{Run, RunPhase};
use crate::draw::Mode;
use crate::measure::entry::{Entry, Role};
use crate::measure::sampler::SampleSize;
use crate::measure::warm_up::SETTLED_MS;
use crate::measure::{Bench, SampleLength};

/// About how many frames a search for `--fps` draws.
const FRAMES_A_SEARCH: f64 = 120.0;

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

impl Run {
    /// How far the run has got.
    pub fn progress(&self, bench: &Bench) -> Progress {
        let current = match &self.phase {
            RunPhase::Preparing(Some(current)) => Some(current.entry),
            _ => self.queue.front().copied(),
        };
        let asked = current.map(|entry| &self.entries[entry]).filter(|it| it.role == Role::Asked);
        let activity = match (&self.phase, asked) {
            (RunPhase::Preparing(_), Some(entry)) => Activity::Checking(entry.job.mode),
            (RunPhase::Sizing(_), _) => Activity::Planning,
            (RunPhase::Preparing(_), None) if current.is_some() => Activity::Planning,
            (RunPhase::Searching(_), _) if self.settings().fps.is_some() => Activity::Searching,
            _ => Activity::Timing,
        };
        let (spent_ms, budget_ms) =
            (bench.clock.ms_since(self.started), self.budget().as_secs_f64() * 1e3);
        let needed_ms = self.needed_ms(bench);
        let left_ms = match self.phase {
            RunPhase::Over(_) => 0.0,
            RunPhase::Searching(_) => self.searches_ms(),
            _ if self.settings().frames.is_some() => needed_ms + self.searches_ms(),
            _ => needed_ms.max(budget_ms - spent_ms) + self.searches_ms(),
        };
        let limit_ms = self.time_limit.map_or(f64::MAX, |limit| limit.as_secs_f64() * 1e3);
        let left_ms = left_ms.min(limit_ms - spent_ms).max(0.0);
        let total_ms = spent_ms + left_ms;
        // A small case gets no trial, so its cost is known only once it is set up.
        let mut unprepared = self.queue.iter().copied().chain(current).map(|it| &self.entries[it]);
        let is_known =
            unprepared.all(|entry| entry.role != Role::Asked || entry.cost.frame_ms > 0.0);
        if is_known || activity != Activity::Planning && self.settings().frames.is_none() {
            self.done.set(self.done.get().max(spent_ms / total_ms.max(1e-3)));
        }
        let is_long = total_ms > (2.0 * budget_ms).max(budget_ms + 10e3);
        let overruns = is_known && is_long && self.time_limit.is_none();
        Progress {
            activity,
            done: self.done.get(),
            left: Duration::from_secs_f64(left_ms / 1e3),
            overrun: overruns.then(|| Duration::from_secs_f64(total_ms / 1e3)),
        }
    }

    /// The time for the preparations and the rounds that must still be done.
    fn needed_ms(&self, bench: &Bench) -> f64 {
        let group = self.group().collect_vec();
        let mut later = self.queue.iter().map(|&entry| &self.entries[entry]).collect_vec();
        let mut needed_ms: f64 = later.iter().map(|entry| entry.cost.preparation_ms()).sum();
        match &self.phase {
            RunPhase::Timing(timing) => {
                let under_way = timing.round.as_ref().map_or(0.0, |(round, _)| round.done());
                let done = f64::from(self.rounds - timing.first_round) + under_way;
                let part_left = (1.0 - done / f64::from(timing.least_rounds)).max(0.0);
                needed_ms += part_left * self.rounds_ms(bench, &group);
            }
            RunPhase::Preparing(Some(current)) => {
                let (entry, spent_ms) =
                    (&self.entries[current.entry], bench.clock.ms_since(current.started));
                needed_ms += (entry.cost.preparation_ms() - spent_ms).max(0.0);
                later.extend(group.into_iter().chain([entry]));
            }
            _ => later.extend(group),
        }
        needed_ms + self.rounds_ms(bench, &later)
    }

    /// The time of the rounds that some cases get at least, with one experiment each.
    pub(super) fn rounds_ms(&self, bench: &Bench, entries: &[&Entry]) -> f64 {
        let rounds = self.least_rounds(&entries.iter().map(|entry| entry.cost).collect_vec());
        let frames = self.settings().frames.map(|frames| frames.div_ceil(rounds));
        let length = frames.map_or(SampleLength::Full(0.0), SampleLength::Frames);
        let sample_ms = |entry: &Entry, length| {
            let (frame_ms, data) = (entry.cost.frame_ms.max(1e-3), entry.job.mode.about.data);
            let size =
                SampleSize::new(bench, frame_ms, data.streams(entry.job.case.motion), length);
            f64::from(size.frames()) * frame_ms
        };
        let brief_ms = entries.iter().map(|entry| sample_ms(entry, SampleLength::Brief));
        let experiments_ms = if rounds > 1 { brief_ms.clone().sum() } else { 0.0 };
        // A warm-up takes one sample, and then more until the GPU's clock has settled.
        let warm_up_ms = brief_ms.reduce(f64::min).filter(|_| !bench.is_software());
        let round_ms: f64 = entries.iter().map(|entry| sample_ms(entry, length)).sum();
        f64::from(rounds) * round_ms
            + experiments_ms
            + warm_up_ms.map_or(0.0, |ms| ms + ms.max(SETTLED_MS))
    }

    fn searches_ms(&self) -> f64 {
        let searches = match &self.phase {
            RunPhase::Searching(searches) => searches.len(),
            _ => self.entries_as(Role::Asked).map(|it| it.job.with_cubes(1).case).unique().count(),
        };
        self.settings().fps.map_or(0.0, |fps| searches as f64 * FRAMES_A_SEARCH * 1e3 / fps)
    }
}
