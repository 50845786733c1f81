//! The most cubes that a case draws in a given time, for `bench --fps` and the Race view.

use anyhow::Result;

use super::search::Search;
use super::{Bench, Sampler};
use crate::harness::{FrameParams, PreparedCase};
use crate::plan::Job;
use crate::results::{CubesAtFps, Estimate};
use crate::scene::Lattice;

/// The samples that decide whether a count fits.
const SAMPLES_TO_DECIDE: usize = 3;
/// The samples after which an answer is held against the machine's present speed.
const SAMPLES_TO_CONFIRM: usize = 5;

/// What a search looks for, and its limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RateGoal {
    /// The time that a frame may take.
    pub budget_ms: f64,
    /// The count to start from.
    pub first: u32,
    /// The most that the count grows in one step, as a factor.
    pub growth: f64,
    /// The most bytes that the scene may take.
    pub max_memory: u64,
    /// A scene that takes longer than this to build is not made any larger.
    pub max_setup_ms: f64,
}

/// What a step of a search did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchStep {
    /// It built a scene or warmed up. The same search should have the next step too.
    WarmedUp,
    /// It took a sample.
    Sampled,
    /// It has finished with one count.
    Decided,
}

/// One case's search. After it has an answer, further steps follow the machine's speed.
pub struct RateSearch {
    job: Job,
    goal: RateGoal,
    search: Search,
    prepared: Option<PreparedCase>,
    /// The count and the lattice of `prepared`.
    built: Option<(u32, Lattice)>,
    sampler: Sampler,
    times_ms: Vec<f64>,
    frame_ms: Option<f64>,
}

impl RateSearch {
    /// A search for `job`, whose own count is ignored.
    pub fn new(bench: &Bench, job: &Job, goal: RateGoal) -> Result<Self> {
        let limit = job.most_that_fit(bench.mesh_stats(job)?, goal.max_memory);
        Ok(Self {
            job: job.clone(),
            goal,
            search: Search::new(goal.budget_ms, goal.first, limit, goal.growth),
            prepared: None,
            built: None,
            sampler: Sampler::default(),
            times_ms: Vec::new(),
            frame_ms: None,
        })
    }

    /// The count that the next step draws.
    pub fn count(&self) -> u32 {
        self.search.count()
    }

    /// The most cubes that fit, once that is known.
    pub fn answer(&self) -> Option<CubesAtFps> {
        let cubes = self.search.answer()?;
        Some(CubesAtFps { cubes, at_least: self.search.is_at_limit() })
    }

    /// The frame time of the last count that was timed.
    pub fn frame_ms(&self) -> Option<f64> {
        self.frame_ms
    }

    /// The scene that was last drawn, for showing it between steps.
    pub fn prepared(&mut self) -> Option<&mut PreparedCase> {
        self.prepared.as_mut()
    }

    /// Frees the scene. The next step builds it again.
    pub fn release(&mut self) {
        (self.prepared, self.built) = (None, None);
    }

    /// Draws a few frames of the present count. Its objects stand in `lattice`, which must have
    /// room for them; `params` says where and from which side they are drawn.
    pub fn step<'a>(
        &mut self,
        bench: &mut Bench,
        lattice: Lattice,
        params: impl FnOnce(&mut PreparedCase) -> FrameParams<'a>,
    ) -> Result<SearchStep> {
        let wanted = Some((self.count(), lattice));
        if self.built != wanted {
            self.rebuild(bench, lattice)?;
            self.built = wanted;
        }
        let prepared = self.prepared.as_mut().expect("it has just been built");
        let params = params(prepared);
        let sample = self.sampler.step(bench, prepared, params)?;
        // More speed from a warm GPU could only leave a count further under the budget.
        let last_ms = self.sampler.last().map(|times| times.frame_ms);
        let far_under =
            last_ms.filter(|&ms| self.answer().is_none() && ms < self.goal.budget_ms / 2.0);
        let Some(frame_ms) = sample.map(|times| times.frame_ms).or(far_under) else {
            return Ok(SearchStep::WarmedUp);
        };
        self.sampler.resume();
        self.times_ms.push(frame_ms);
        let frame_ms = Estimate::of(self.times_ms.iter().copied()).map_or(frame_ms, |e| e.median);
        self.frame_ms = Some(frame_ms);
        match self.answer() {
            None if far_under.is_some() || self.times_ms.len() >= SAMPLES_TO_DECIDE => {
                self.search.record(frame_ms)
            }
            Some(_) if self.times_ms.len() >= SAMPLES_TO_CONFIRM => self.search.follow(frame_ms),
            _ => return Ok(SearchStep::Sampled),
        }
        self.times_ms.clear();
        Ok(SearchStep::Decided)
    }

    fn rebuild(&mut self, bench: &mut Bench, lattice: Lattice) -> Result<()> {
        let (start, count) = (bench.clock.now(), self.count());
        self.release();
        self.prepared.insert(bench.prepare_in(lattice, &self.job.with_cubes(count))?).set_up()?;
        if bench.clock.ms_since(start) > self.goal.max_setup_ms {
            self.search.cap(count);
        }
        self.sampler = Sampler::default();
        self.times_ms.clear();
        Ok(())
    }
}
