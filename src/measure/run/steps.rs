//! What a run does in each of its phases.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use base64::prelude::*;
use itertools::Itertools;

use super::{Ending, Length, Run, RunPhase};
use crate::harness::{FrameParams, PreparedCase};
use crate::measure::entry::Cost;
use crate::measure::group::Round;
use crate::measure::prepare::{Preparation, Readiness};
use crate::measure::{Bench, RateGoal, RateSearch, SearchStep};
use crate::plan::Refusal;
use crate::results::Estimate;
use crate::scene::Lattice;
use crate::units::rounded;

/// The fewest rounds that give an interval worth showing.
pub(super) const FEWEST_ROUNDS: u32 = 3;
/// With `--frames`, the rounds that they are spread over, unless those would be long.
const ROUNDS_FOR_FRAMES: u32 = 25;
/// The longest that a sample should be, so that the host is not kept waiting.
const LONGEST_SAMPLE_MS: f64 = 200.0;
/// More rounds than this would only swell the results file.
const MOST_ROUNDS: u32 = 1000;

impl Run {
    pub(super) fn advance(&mut self, bench: &mut Bench) -> Result<()> {
        match self.phase {
            RunPhase::Forecasting(at) => self.forecast(bench, at),
            RunPhase::Preparing(None) => self.fill_group(bench),
            RunPhase::Preparing(Some(_)) => self.prepare(bench),
            RunPhase::Timing(length) => self.time(bench, length),
            RunPhase::Searching(_) => self.search(bench),
            RunPhase::Over(_) => Ok(()),
        }
    }

    /// Predicts the cost of one queued case, and refuses it if its frames would be too slow.
    fn forecast(&mut self, bench: &mut Bench, at: usize) -> Result<()> {
        let Some(&number) = self.queue.get(at) else {
            self.phase = RunPhase::Preparing(None);
            return Ok(());
        };
        let (entry, settings) = (&mut self.entries[number], &self.heading.settings);
        let (cubes, key) = (entry.job.case.cubes.0, entry.job.with_cubes(1).case);
        let known = self.forecasts.get(&key).copied();
        let forecast = match known.filter(|known| known.is_firm() && known.covers(cubes)) {
            None => bench.forecast(&entry.job, &self.target, settings.raster)?,
            known => known,
        };
        self.phase = RunPhase::Forecasting(at + 1);
        let Some(forecast) = forecast else { return Ok(()) };
        self.forecasts.insert(key, forecast);
        let setup_ms = forecast.setup_ms_per_object * f64::from(cubes);
        entry.cost = Cost { frame_ms: forecast.frame_ms(cubes), setup_ms };
        if entry.cost.frame_ms > settings.max_frame_ms {
            let (seconds, limit) =
                (rounded(entry.cost.frame_ms / 1e3), settings.max_frame_ms / 1e3);
            entry.refuse(Refusal::TooBig(format!(
                "a small trial predicts {seconds} s a frame, and the limit is {limit} s"
            )));
            self.queue.remove(at);
            self.phase = RunPhase::Forecasting(at);
        }
        Ok(())
    }

    /// Starts on the next case if it fits in memory beside the group; else starts the rounds.
    fn fill_group(&mut self, bench: &mut Bench) -> Result<()> {
        let used: u64 = self.group.entries().map(|entry| self.entries[entry].memory).sum();
        let has_new = self.group.entries().any(|entry| self.entries[entry].samples.0.is_empty());
        match self.queue.front().copied() {
            Some(next) if self.would_overrun(bench, next) => {
                self.queue.pop_front();
                self.entries[next].refuse(Refusal::TooBig("there was no time left for it".into()));
            }
            Some(next) if used + self.entries[next].memory <= self.memory() => {
                self.pace.begin_preparing(bench.clock.now(), self.entries[next].cost);
                let preparation =
                    Preparation::start(bench, &self.entries[next], self.settings().raster)?;
                self.queue.pop_front();
                self.phase = RunPhase::Preparing(Some((next, Box::new(preparation))));
            }
            _ if has_new => self.start_rounds(bench)?,
            Some(_) => self.group.keep_only(None),
            None => self.go_on_after_rounds(bench)?,
        }
        Ok(())
    }

    /// Whether a case would carry the run past its time limit, or a follow-up past the budget.
    fn would_overrun(&self, bench: &Bench, next: usize) -> bool {
        let (reference_ms, next) = (self.reference_ms(bench, next), &self.entries[next]);
        let Some(limit) = next.follows.map(|_| self.budget()).or(self.time_limit) else {
            return false;
        };
        let costs = self.group.entries().map(|entry| self.entries[entry].cost).chain([next.cost]);
        let rounds_ms: f64 = costs.map(|cost| self.rounds_ms(cost, FEWEST_ROUNDS)).sum();
        let needed_ms = self.pace.preparation_ms(next.cost) + reference_ms + rounds_ms;
        bench.clock.ms_since(self.started) + needed_ms > limit.as_secs_f64() * 1e3
    }

    fn prepare(&mut self, bench: &mut Bench) -> Result<()> {
        let RunPhase::Preparing(current) = &mut self.phase else { return Ok(()) };
        let Some((entry, preparation)) = current else { return Ok(()) };
        let check_target = self.larger_target.as_ref().unwrap_or(&self.target);
        let check_target = self.heading.settings.verify.then_some(check_target);
        let readiness =
            preparation.step(bench, &mut self.entries[*entry], &self.target, check_target)?;
        if let Some((entry, mut preparation)) = current.take_if(|_| readiness != Readiness::NotYet)
        {
            self.pace.end_preparing(bench.clock.now());
            if readiness == Readiness::Ready {
                self.keep_picture(entry, &mut preparation.prepared);
                self.group.add(Some(entry), preparation.prepared);
            }
        }
        Ok(())
    }

    /// A sweep shows its largest scene.
    fn keep_picture(&mut self, entry: usize, prepared: &mut PreparedCase) {
        let entry = &self.entries[entry];
        if entry.follows.is_none() && entry.job.case.cubes.0 > self.pictured_cubes {
            self.pictured_cubes = entry.job.case.cubes.0;
            let params = prepared.frame_params(&self.target, 0);
            let jpeg = prepared.picture(params).and_then(|picture| picture.thumbnail());
            self.heading.picture = jpeg.ok().map(|jpeg| BASE64_STANDARD.encode(jpeg));
        }
    }

    /// Gives the group its share of the time that is left.
    fn start_rounds(&mut self, bench: &mut Bench) -> Result<()> {
        let members = self.group.entries().collect_vec();
        let now = bench.clock.now();
        let later_ms = self.queue.iter().map(|&e| self.pace.preparation_ms(self.entries[e].cost));
        let left = (self.started + self.budget()).saturating_sub(now);
        let left = left.saturating_sub(Duration::from_secs_f64(later_ms.sum::<f64>() / 1e3));
        let share = members.len() as f64 / (members.len() + self.queue.len()) as f64;
        let least_rounds = self.least_rounds(&members);
        let deadline =
            if self.settings().frames.is_some() { now } else { now + left.mul_f64(share) };
        self.group.add(None, bench.empty_frame(self.entries[members[0]].job.case.pipeline)?);
        self.phase = RunPhase::Timing(Length { first_round: self.rounds, least_rounds, deadline });
        Ok(())
    }

    /// The rounds that some cases get, whatever the time.
    pub(super) fn least_rounds(&self, entries: &[usize]) -> u32 {
        let costs = || entries.iter().map(|&entry| self.entries[entry].cost);
        if let Some(frames) = self.settings().frames {
            let slowest_ms = costs().map(|cost| cost.frame_ms).fold(0.0, f64::max);
            let rounds = (f64::from(frames) * slowest_ms / LONGEST_SAMPLE_MS) as u32;
            return rounds.clamp(ROUNDS_FOR_FRAMES, MOST_ROUNDS).min(frames);
        }
        // A budget that was asked for is kept to as nearly as an interval allows.
        let enough = Estimate::ENOUGH_SAMPLES as u32;
        let enough_ms: f64 = costs().map(|cost| self.rounds_ms(cost, enough)).sum();
        let affordable = enough_ms <= 2e3 * self.budget().as_secs_f64();
        let is_extra = entries.iter().any(|&entry| self.entries[entry].follows.is_some());
        if self.settings().seconds.is_none() && affordable && !is_extra {
            enough
        } else {
            FEWEST_ROUNDS
        }
    }

    fn time(&mut self, bench: &mut Bench, length: Length) -> Result<()> {
        let done = self.rounds - length.first_round;
        if self.group.is_between_rounds() && done >= length.least_rounds {
            // Heavier scenes need their part of the budget.
            let halfway = self.started + self.budget() / 2;
            let deadline = match self.has_light_cases() {
                true => length.deadline.min(halfway),
                false => length.deadline,
            };
            if done >= MOST_ROUNDS || bench.clock.now() + self.group.round_time > deadline {
                self.end_rounds();
                return Ok(());
            }
        }
        let total = self.settings().frames;
        let round = Round {
            number: self.rounds,
            frames: total.map(|total| (total - 1 - done) / length.least_rounds + 1),
            // One frame is asked for to check a picture, not for its time.
            warm_up: total != Some(1),
            raster: self.settings().raster,
        };
        if let Some(taken) = self.group.step(bench, &self.target, round)? {
            for (entry, times) in taken {
                let samples = entry.map_or(&mut self.empty, |e| &mut self.entries[e].samples);
                samples.0.push((self.rounds, times));
            }
            self.rounds += 1;
        }
        Ok(())
    }

    /// Frees the group, except for a small base case that later cases will be compared with:
    /// ratios are taken within a round.
    fn end_rounds(&mut self) {
        let next = self.queue.front().map(|&entry| &self.entries[entry].job.case);
        let is_peer = |&entry: &usize| {
            next.is_some_and(|next| next.same_workload(&self.entries[entry].job.case))
        };
        let base = self.group.entries().filter(is_peer).min();
        self.group.keep_only(base.filter(|&base| self.entries[base].memory <= self.memory() / 4));
        self.phase = RunPhase::Preparing(None);
    }

    /// With the queue empty: heavier scenes, then the searches, then the end.
    fn go_on_after_rounds(&mut self, bench: &Bench) -> Result<()> {
        self.group.keep_only(None);
        self.queue_follow_ups(bench)?;
        if !self.queue.is_empty() {
            return Ok(());
        }
        let mut searches = VecDeque::new();
        if let Some(fps) = self.settings().fps {
            // Cases that differ only in their count have one answer.
            let timed = self.entries.iter().enumerate().filter(|(_, e)| !e.samples.0.is_empty());
            for (number, entry) in timed.unique_by(|(_, entry)| entry.job.with_cubes(1).case) {
                let goal = RateGoal {
                    budget_ms: 1e3 / fps,
                    first: entry.job.case.cubes.0,
                    growth: 8.0,
                    max_memory: self.memory(),
                    max_setup_ms: f64::INFINITY,
                };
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
        let (target, raster) = (&self.target, self.heading.settings.raster);
        let params = |prepared: &mut PreparedCase| FrameParams {
            raster,
            ..prepared.frame_params(target, 0)
        };
        if search.step(bench, Lattice::new(search.count()), params)? == SearchStep::Decided {
            search.release();
            searches.rotate_left(1);
        }
        Ok(())
    }
}
