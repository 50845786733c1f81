//! A round: each case that is set up gives a sample, in a random order.

use std::collections::VecDeque;

use anyhow::Result;
use itertools::Itertools;

use super::entry::{Entry, Role};
use super::run::Targets;
use super::{Bench, FrameTimes, SampleLength, Sampler};
use crate::dataset::case::{Case, Motion, Raster};
use crate::measure::harness::FrameParams;
use crate::measure::plan::Job;

/// Rounds cycle through this many points of the orbit, so that a long run times what a short one does.
const VIEWPOINTS: u32 = 32;
/// The empty frame is compared with nothing, so it needs only this many samples.
const EMPTY_SAMPLES: usize = 3;
/// An experiment only has to tell a half from a whole. It draws the frames that the case draws in
/// this time.
const EXPERIMENT_MS: f64 = 10.0;

/// What a round goes by.
#[derive(Clone, Copy)]
pub struct RoundPlan {
    pub number: u32,
    pub length: SampleLength,
    /// The memory that the cases of the round leave free.
    pub spare_memory: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    WarmUp,
    Sample,
    /// The two experiments that find a limit.
    RasterOff,
    Still,
}

/// A round that is under way.
pub struct Round {
    plan: RoundPlan,
    /// Each entry with its task.
    turns: VecDeque<(usize, Task)>,
    all_turns: usize,
    taken: Vec<(usize, FrameTimes)>,
}

impl Round {
    /// A round of the entries that are set up.
    pub fn new(entries: &[Entry], plan: RoundPlan) -> Self {
        let members = entries.iter().positions(|entry| entry.prepared.is_some());
        let (mut asked, mut empty): (Vec<usize>, Vec<usize>) =
            members.partition(|&entry| entries[entry].role == Role::Asked);
        empty.retain(|&entry| entries[entry].samples.len() < EMPTY_SAMPLES);
        // Side by side, the cases that load the GPU keep its clock up for one another.
        let loads_gpu = |&entry: &usize| entries[entry].sampler.loads_gpu();
        let is_first = asked.iter().any(|&entry| !entries[entry].is_timed());
        let needs_warm_up = is_first || !asked.iter().all(loads_gpu);
        // The one with the fewest calls has the best chance to keep the GPU busy.
        let calls =
            |&entry: &usize| entries[entry].result.per_frame.map(|it| (it.bytes_sent, it.gl_calls));
        let warming = asked.iter().copied().filter(loads_gpu).min_by_key(calls);
        let warm_up = warming.filter(|_| needs_warm_up).map(|entry| (entry, Task::WarmUp));
        // The order only has to be unrelated to the machine's drift, so a fixed seed will do. Every
        // other round is the one before it backwards, so that a steady drift cancels.
        fastrand::Rng::with_seed((plan.number / 2).into()).shuffle(&mut asked);
        if plan.number % 2 == 1 {
            asked.reverse();
        }
        let (loading, others): (Vec<usize>, Vec<usize>) = asked.into_iter().partition(loads_gpu);

        let turns = |entry: usize| tasks(&entries[entry], plan).map(move |task| (entry, task));
        let turns: VecDeque<_> = (others.into_iter().flat_map(turns).chain(warm_up))
            .chain(loading.into_iter().chain(empty).flat_map(turns))
            .collect();
        Self { plan, all_turns: turns.len(), turns, taken: Vec::new() }
    }

    /// The part that is done, from 0 to 1.
    pub fn done(&self) -> f64 {
        1.0 - self.turns.len() as f64 / self.all_turns.max(1) as f64
    }

    /// Takes out the entry whose turn it is, and returns it.
    pub fn drop_current(&mut self) -> Option<usize> {
        let &(entry, _) = self.turns.front()?;
        self.turns.retain(|&(other, _)| other != entry);
        self.taken.retain(|&(other, _)| other != entry);
        Some(entry)
    }

    /// Gives one entry a step. When that completes the round, the entries get their samples and it
    /// returns true.
    pub fn step(
        &mut self,
        bench: &mut Bench,
        entries: &mut [Entry],
        targets: &Targets,
    ) -> Result<bool> {
        if let Some(&(number, task)) = self.turns.front() {
            let entry = &mut entries[number];
            let prepared =
                entry.prepared.as_mut().expect("only entries that are set up get a turn");
            let params = FrameParams {
                target: targets.of(&entry.job.case),
                viewpoint: prepared.scene.viewpoint(self.plan.number % VIEWPOINTS),
                raster: entry.raster,
            };
            let length = match (task, entry.samples.first()) {
                (Task::Sample, _) if entry.role == Role::Asked => self.plan.length,
                (Task::RasterOff | Task::Still, Some((_, times))) => {
                    SampleLength::Frames((EXPERIMENT_MS / times.frame_ms).ceil() as u32)
                }
                _ => SampleLength::Brief,
            };
            let is_done = match task {
                Task::WarmUp => (entry.sampler.step(bench, prepared, params, length)?)
                    .is_some_and(|times| entry.warm_up.ends_with(times)),
                Task::Sample => {
                    let times = entry.sampler.step(bench, prepared, params, length)?;
                    self.taken.extend(times.map(|times| (number, times)));
                    times.is_some()
                }
                Task::RasterOff => {
                    let params = FrameParams { raster: Raster::Off, ..params };
                    let times = entry.sampler.clone().sample(bench, prepared, params, length)?;
                    entry.experiments.raster_off_ms = Some(times.frame_ms);
                    true
                }
                Task::Still => {
                    // A user's path need not work without motion. Its limit is then unknown.
                    let case = Case { motion: Motion::None, ..entry.job.case.clone() };
                    let times =
                        bench.prepare(&Job::new(entry.job.mode, &case)).and_then(|mut still| {
                            Sampler::default().sample(bench, &mut still, params, length)
                        });
                    entry.experiments.still_ms = times.ok().map(|times| times.frame_ms);
                    true
                }
            };
            self.turns.drain(..usize::from(is_done));
        }
        if self.turns.is_empty() {
            for (entry, times) in self.taken.drain(..) {
                entries[entry].samples.push((self.plan.number, times));
            }
        }
        Ok(self.turns.is_empty())
    }
}

/// What an entry does in a round. If it waits for the GPU, its second round also finds out why.
fn tasks(entry: &Entry, plan: RoundPlan) -> impl Iterator<Item = Task> + use<> {
    let experiments =
        entry.role == Role::Asked && entry.samples.len() == 1 && entry.waits_for_gpu();
    let moves = entry.job.case.motion != Motion::None;
    let tasks = [
        (Task::Sample, true),
        (Task::RasterOff, experiments && entry.raster == Raster::On),
        (Task::Still, experiments && moves && entry.memory <= plan.spare_memory),
    ];
    tasks.into_iter().filter_map(|(task, is_due)| is_due.then_some(task))
}
