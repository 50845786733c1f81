//! Cases that are in memory together, and their shuffled rounds.

use std::time::Duration;

use anyhow::Result;

use super::{Bench, FrameTimes, Sampler};
use crate::case::Raster;
use crate::harness::{FrameParams, PreparedCase, Target};

/// Rounds cycle through this many frames, so that a long run times what a short one does.
const FRAMES_TIMED: u32 = 32;

/// A case that is set up.
struct Member {
    /// Its place among the run's entries; `None` for the empty frame.
    entry: Option<usize>,
    prepared: PreparedCase,
    sampler: Sampler,
}

/// A member's entry and its sample of a round.
type Taken = (Option<usize>, FrameTimes);

/// What one round asks of each member.
#[derive(Clone, Copy)]
pub struct Round {
    pub number: u32,
    /// The frames to time, if the user has said.
    pub frames: Option<u32>,
    /// Whether to wait for the GPU's clock to rise.
    pub warm_up: bool,
    pub raster: Raster,
}

#[derive(Default)]
pub struct Group {
    /// In the order of the present round.
    members: Vec<Member>,
    /// The samples of the present round so far.
    taken: Vec<FrameTimes>,
    /// Whether the member whose turn it is has had a step in it.
    in_turn: bool,
    /// How long the last round took.
    pub round_time: Duration,
    round_start: Duration,
}

impl Group {
    pub fn add(&mut self, entry: Option<usize>, prepared: PreparedCase) {
        self.members.push(Member { entry, prepared, sampler: Sampler::default() });
    }

    /// The entries in the group.
    pub fn entries(&self) -> impl Iterator<Item = usize> {
        self.members.iter().filter_map(|member| member.entry)
    }

    /// Frees every member but one.
    pub fn keep_only(&mut self, entry: Option<usize>) {
        self.members.retain(|member| entry.is_some() && member.entry == entry);
        self.restart_round();
    }

    /// Forgets the round that is under way.
    pub fn restart_round(&mut self) {
        self.taken.clear();
        self.in_turn = false;
    }

    /// Whether no round is under way.
    pub fn is_between_rounds(&self) -> bool {
        self.taken.is_empty() && !self.in_turn
    }

    /// The part of the present round that is done, from 0 to 1.
    pub fn round_done(&self) -> f64 {
        self.taken.len() as f64 / self.members.len().max(1) as f64
    }

    /// The entry whose turn it is.
    pub fn current(&self) -> Option<usize> {
        self.members.get(self.taken.len())?.entry
    }

    /// Takes out the member whose turn it is.
    pub fn drop_current(&mut self) {
        self.members.remove(self.taken.len());
        self.in_turn = false;
    }

    /// Gives one member a step. When that completes the round, it returns everyone's sample.
    pub fn step(
        &mut self,
        bench: &Bench,
        target: &Target,
        round: Round,
    ) -> Result<Option<Vec<Taken>>> {
        if self.is_between_rounds() {
            self.round_start = bench.clock.now();
            // The order only has to be unrelated to the machine's drift, so a fixed seed will do.
            fastrand::Rng::with_seed(round.number.into()).shuffle(&mut self.members);
            // Side by side, the cases that load the GPU keep its clock up for one another.
            self.members.sort_by_key(|member| member.sampler.loads_gpu(bench));
        }
        if let Some(Member { prepared, sampler, .. }) = self.members.get_mut(self.taken.len()) {
            if !std::mem::replace(&mut self.in_turn, true) {
                sampler.resume();
            }
            if !round.warm_up {
                sampler.skip_warm_up();
            }
            let params = prepared.frame_params(target, round.number % FRAMES_TIMED);
            let params = FrameParams { raster: round.raster, ..params };
            if let Some(times) = sampler.step_with(bench, prepared, params, round.frames)? {
                self.taken.push(times);
                self.in_turn = false;
            }
        }
        if self.taken.len() < self.members.len() {
            return Ok(None);
        }
        self.round_time = bench.clock.now() - self.round_start;
        let entries = self.members.iter().map(|member| member.entry);
        Ok(Some(entries.zip(self.taken.drain(..)).collect()))
    }
}
