//! What a run does in each of its phases.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use base64::prelude::*;
use itertools::Itertools;

use super::{Preparing, Run, RunPhase, Timing};
use crate::dataset::scene::Lattice;
use crate::draw::own::Mistake;
use crate::measure::entry::{Entry, Role};
use crate::measure::harness::{FrameParams, PreparedCase};
use crate::measure::plan::{Job, Refusal};
use crate::measure::prepare::Preparation;
use crate::measure::round::{Round, RoundPlan};
use crate::measure::sizing::Cost;
use crate::measure::{
    Bench, RateGoal, RateSearch, SampleLength, SceneLimits, SearchStep, WrongPicture,
};
use crate::measure::{Ending, PictureCheck};

/// The fewest rounds in which one bad sample decides nothing.
const FEWEST_ROUNDS: u32 = 3;
/// If there is time for more rounds than this, the samples grow up to this length, so that less
/// is left out.
const ROUNDS_WANTED: u32 = 30;
const ENOUGH_SAMPLE_MS: f64 = 80.0;
/// With `--frames`, the rounds that they are spread over, unless those would be long.
const ROUNDS_FOR_FRAMES: u32 = 25;
/// The longest that a sample should be, so that the host is not kept waiting.
const LONGEST_SAMPLE_MS: f64 = 200.0;
/// More rounds than this would only swell the results file.
const MOST_ROUNDS: u32 = 1000;

impl Run {
    pub(super) fn advance(&mut self, bench: &mut Bench) -> Result<()> {
        match self.phase {
            RunPhase::Sizing(at) => self.size(bench, at),
            RunPhase::Preparing(None) => self.fill_group(bench),
            RunPhase::Preparing(Some(_)) => self.prepare(bench),
            RunPhase::Timing(_) => self.time(bench),
            RunPhase::Searching(_) => self.search(bench),
            RunPhase::Over(_) => Ok(()),
        }
    }

    /// Predicts the cost of one queued case, and refuses it if its frames would be too slow.
    fn size(&mut self, bench: &mut Bench, at: usize) -> Result<()> {
        let asked = |&at: &usize| self.entries[self.queue[at]].role == Role::Asked;
        let Some(at) = (at..self.queue.len()).find(asked) else {
            self.phase = RunPhase::Preparing(None);
            return Ok(());
        };
        self.phase = RunPhase::Sizing(at);
        let limits = self.limits();
        let entry = &mut self.entries[self.queue[at]];
        let sizing =
            bench.size(&entry.job, limits, self.targets.of(&entry.job.case), entry.raster)?;
        entry.cost = sizing.cost;
        if let Some(excess) = sizing.excess {
            let limit = limits.frame_ms / 1e3;
            entry.refuse(Refusal::TooBig(format!("it would {excess}, and the limit is {limit} s")));
            self.queue.remove(at);
        } else {
            self.phase = RunPhase::Sizing(at + 1);
        }
        Ok(())
    }

    /// Starts on the next case if it fits in memory beside the group; else starts the rounds.
    fn fill_group(&mut self, bench: &mut Bench) -> Result<()> {
        match self.queue.front().copied() {
            Some(next) if self.would_overrun(bench, next) => {
                self.queue.pop_front();
                self.entries[next].refuse(Refusal::TooBig("there was no time left for it".into()));
            }
            Some(entry) if self.entries[entry].memory <= self.spare_memory() => {
                let started = bench.clock.now();
                let preparation = Preparation::start(bench, &self.entries[entry])?.into();
                self.queue.pop_front();
                self.phase = RunPhase::Preparing(Some(Preparing { entry, preparation, started }));
            }
            _ if self.group().any(|entry| !entry.is_timed()) => self.start_rounds(bench),
            Some(_) => self.free_group(None),
            None => self.start_searches(bench)?,
        }
        Ok(())
    }

    fn spare_memory(&self) -> u64 {
        self.limits().memory.saturating_sub(self.group().map(|entry| entry.memory).sum())
    }

    /// Whether a case would carry the run past its time limit.
    fn would_overrun(&self, bench: &Bench, next: usize) -> bool {
        let next = &self.entries[next];
        let group = self.group().chain([next]).collect_vec();
        let needed_ms = next.cost.preparation_ms() + self.rounds_ms(bench, &group);
        let end_ms = bench.clock.ms_since(self.started) + needed_ms;
        self.time_limit.is_some_and(|limit| end_ms > limit.as_secs_f64() * 1e3)
    }

    fn prepare(&mut self, bench: &mut Bench) -> Result<()> {
        let RunPhase::Preparing(current) = &mut self.phase else { return Ok(()) };
        let Some(Preparing { entry, preparation, .. }) = current else { return Ok(()) };
        let case = &self.entries[*entry].job.case;
        let (target, check_target) = (self.targets.of(case), self.targets.for_check(case));
        let is_ready = preparation.step(bench, &mut self.entries[*entry], target, check_target)?;
        if let Some(Preparing { entry, mut preparation, .. }) = current.take_if(|_| is_ready) {
            self.keep_picture(entry, &mut preparation.prepared);
            self.entries[entry].prepared = Some(preparation.prepared);
        }
        Ok(())
    }

    /// A run shows its largest scene.
    fn keep_picture(&mut self, entry: usize, prepared: &mut PreparedCase) {
        let entry = &self.entries[entry];
        if entry.role == Role::Asked && entry.job.case.cubes.0 > self.pictured_cubes {
            self.pictured_cubes = entry.job.case.cubes.0;
            let params = prepared.frame_params(self.targets.of(&entry.job.case), 0);
            let jpeg = prepared.picture(params).and_then(|picture| picture.thumbnail());
            self.heading.picture = jpeg.ok().map(|jpeg| BASE64_STANDARD.encode(jpeg));
        }
    }

    /// Gives the group its share of the time that is left.
    fn start_rounds(&mut self, bench: &Bench) {
        let (costs, now) = (self.group().map(|entry| entry.cost).collect_vec(), bench.clock.now());
        let later_ms = self.queue.iter().map(|&entry| self.entries[entry].cost.preparation_ms());
        let left = (self.started + self.budget()).saturating_sub(now);
        let left = left.saturating_sub(Duration::from_secs_f64(later_ms.sum::<f64>() / 1e3));
        let share = costs.len() as f64 / (costs.len() + self.queue.len()) as f64;
        let time = left.mul_f64(if self.settings().frames.is_some() { 0.0 } else { share });
        let sample_ms = 1e3 * time.as_secs_f64() / f64::from(ROUNDS_WANTED) / costs.len() as f64;
        self.phase = RunPhase::Timing(Timing {
            first_round: self.rounds,
            least_rounds: self.least_rounds(&costs),
            deadline: now + time,
            sample_ms: sample_ms.min(ENOUGH_SAMPLE_MS),
            round: None,
            round_time: Duration::ZERO,
        });
    }

    /// The rounds that some cases get, whatever the time.
    pub(super) fn least_rounds(&self, costs: &[Cost]) -> u32 {
        let Some(frames) = self.settings().frames else { return FEWEST_ROUNDS };
        let slowest_ms = costs.iter().map(|cost| cost.frame_ms).fold(0.0, f64::max);
        let rounds = (f64::from(frames) * slowest_ms / LONGEST_SAMPLE_MS) as u32;
        rounds.clamp(ROUNDS_FOR_FRAMES, MOST_ROUNDS).min(frames)
    }

    fn time(&mut self, bench: &mut Bench) -> Result<()> {
        let (settings, now) = (&self.heading.settings, bench.clock.now());
        let RunPhase::Timing(timing) = &self.phase else { return Ok(()) };
        let mut next = None;
        if timing.round.is_none() {
            let done = self.rounds - timing.first_round;
            let is_late = done >= MOST_ROUNDS || now + timing.round_time > timing.deadline;
            if done >= timing.least_rounds && is_late && !self.waits_to_be_steady(now, done) {
                self.check_own_paths_again(bench)?;
                self.end_rounds();
                return Ok(());
            }
            let length = match settings.frames {
                Some(all) => SampleLength::Frames((all - 1 - done) / timing.least_rounds + 1),
                None => SampleLength::Full(timing.sample_ms),
            };
            let plan = RoundPlan { number: self.rounds, length, spare_memory: self.spare_memory() };
            next = Some((Round::new(&self.entries, plan), now));
        }
        let RunPhase::Timing(timing) = &mut self.phase else { return Ok(()) };
        timing.round = timing.round.take().or(next);
        if let Some((round, started)) = &mut timing.round
            && round.step(bench, &mut self.entries, &self.targets)?
        {
            (timing.round_time, timing.round) = (bench.clock.now() - *started, None);
            self.rounds += 1;
        }
        Ok(())
    }

    fn waits_to_be_steady(&self, now: Duration, rounds_done: u32) -> bool {
        let is_unsteady =
            |entry: &Entry| entry.conclude().timings().is_some_and(|it| it.frame_ms.is_unsteady());
        let has_time = self.patience > 1 && now < self.started + self.patience * self.budget();
        let mut cases = self.group().filter(|entry| entry.role == Role::Asked);
        has_time && rounds_done < MOST_ROUNDS && cases.any(is_unsteady)
    }

    /// A user's path may go wrong only after many frames, and then its times are of no use.
    fn check_own_paths_again(&mut self, bench: &mut Bench) -> Result<()> {
        for entry in self.entries.iter_mut().filter(|entry| entry.job.mode.is_own()) {
            let target = self.targets.for_check(&entry.job.case);
            let Some((prepared, target)) = entry.prepared.as_mut().zip(target) else { continue };
            match PictureCheck::default()
                .run(bench, prepared, target)
                .map(|outcome| outcome.complaint)
            {
                Ok(None) => {}
                Ok(Some(why)) => {
                    entry.fail(&WrongPicture(format!("after many frames, {why}")).into())
                }
                Err(error) if error.is::<Mistake>() => entry.fail(&error),
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Frees the group, except for a small base that later cases will be compared with. Only in
    /// rounds that they share does the machine's drift cancel.
    fn end_rounds(&mut self) {
        let next = self.queue.front().map(|&entry| &self.entries[entry].job.case);
        let base = self.entries.iter().position(|entry| {
            let is_peer = next.is_some_and(|next| next.same_workload(&entry.job.case));
            is_peer && entry.role == Role::Asked && entry.prepared.is_some()
        });
        self.free_group(base.filter(|&base| self.entries[base].memory <= self.limits().memory / 4));
        self.phase = RunPhase::Preparing(None);
    }

    fn free_group(&mut self, but: Option<usize>) {
        let asked = self.entries.iter_mut().enumerate().filter(|(_, it)| it.role == Role::Asked);
        asked
            .filter(|&(number, _)| Some(number) != but)
            .for_each(|(_, entry)| entry.prepared = None);
    }

    fn start_searches(&mut self, bench: &Bench) -> Result<()> {
        self.free_group(None);
        let mut searches = VecDeque::new();
        if let Some(fps) = self.settings().fps {
            let limits = SceneLimits { frame_ms: 1e3 / fps, ..self.limits() };
            let entries = self.entries.iter().enumerate();
            let timed = entries.filter(|(_, entry)| entry.role == Role::Asked && entry.is_timed());
            // Cases that differ only in their count have one answer.
            for (number, entry) in timed.unique_by(|(_, entry)| entry.job.with_cubes(1).case) {
                let goal = RateGoal { first: entry.job.case.cubes.0, growth: 8.0, limits };
                searches.push_back((number, RateSearch::new(bench, &entry.job, goal)?));
            }
        }
        self.phase = RunPhase::Searching(searches);
        Ok(())
    }

    /// The searches take their counts in turn, so that the machine's drift reaches them all alike.
    fn search(&mut self, bench: &mut Bench) -> Result<()> {
        let RunPhase::Searching(searches) = &mut self.phase else { return Ok(()) };
        let Some((entry, search)) = searches.front_mut() else {
            self.end(Ending::Complete);
            return Ok(());
        };
        if let Some(answer) = search.answer() {
            let question = self.entries[*entry].job.with_cubes(1);
            for entry in self.entries.iter_mut().filter(|e| e.job.with_cubes(1) == question) {
                entry.cubes_at_fps = Some(answer);
            }
            searches.pop_front();
            return Ok(());
        }
        let Entry { job: Job { case, .. }, raster, .. } = &self.entries[*entry];
        let (target, raster) = (self.targets.of(case), *raster);
        let params = |prepared: &mut PreparedCase| FrameParams {
            raster,
            ..prepared.frame_params(target, 0)
        };
        let check_target = self.targets.for_check(case);
        let lattice = Lattice::new(search.count());
        if search.step(bench, lattice, params, check_target)? == SearchStep::Decided {
            search.release();
            searches.rotate_left(1);
        }
        Ok(())
    }
}
