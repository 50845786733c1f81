//! The most cubes that a case draws in a given time, for `bench --fps` and the Race view.

use anyhow::{Result, bail};

use super::search::Search;
use super::{
    Bench, FrameTimes, PictureCheck, SampleLength, Sampler, SceneLimits, WarmUp, WrongPicture,
};
use crate::dataset::scene::Lattice;
use crate::measure::harness::{FrameParams, PreparedCase, Target};
use crate::measure::plan::Job;
use crate::results::CubesAtFps;
use crate::units::grouped;

/// The samples that decide whether a count fits.
const SAMPLES_TO_DECIDE: usize = 3;
/// One is enough under this part of the time allowed, since a disturbance only adds time.
const CLEARLY_FITS: f64 = 0.7;
/// An answer that has to be corrected this often in a row is not steady.
const MOST_CORRECTIONS: u32 = 4;

/// What a search looks for, and its limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RateGoal {
    /// The count to start from.
    pub first: u32,
    /// The most that the count grows in one step, as a factor.
    pub growth: f64,
    /// The time that a frame may take. A scene at one of the other limits is not made any larger.
    pub limits: SceneLimits,
}

/// What a step of a search did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchStep {
    /// It is in the middle of a count. The same search should have the next step too.
    Unfinished,
    /// It has finished with one count.
    Decided,
}

/// How far a search has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchState {
    /// It has no answer, or has yet to time its answer again.
    Searching,
    /// The answer was timed again, and stood. This is its frame time.
    Confirmed(CubesAtFps, f64),
    /// The answer changes whenever it is timed.
    Unsteady,
}

/// Whether the samples of a count are taken with the GPU at full speed.
#[derive(Clone, Copy)]
enum GpuClock {
    Unknown,
    Rising(WarmUp),
    High,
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
    samples: Vec<FrameTimes>,
    gpu: GpuClock,
    state: SearchState,
    corrections: u32,
    check: PictureCheck,
    /// The last answer whose picture was right.
    checked: Option<CubesAtFps>,
}

impl RateSearch {
    /// A search for `job`, whose own count is ignored.
    pub fn new(bench: &Bench, job: &Job, goal: RateGoal) -> Result<Self> {
        let limit = job.most_that_fit(bench.mesh_stats(job)?, goal.limits.memory);
        Ok(Self {
            job: job.clone(),
            goal,
            search: Search::new(goal.limits.frame_ms, goal.first, limit, goal.growth),
            prepared: None,
            built: None,
            sampler: Sampler::default(),
            samples: Vec::new(),
            gpu: GpuClock::Unknown,
            state: SearchState::Searching,
            corrections: 0,
            check: PictureCheck::default(),
            checked: None,
        })
    }

    /// The count that the next step draws.
    pub fn count(&self) -> u32 {
        self.search.count()
    }

    /// The most cubes that fit, once that is known and their picture is checked.
    pub fn answer(&self) -> Option<CubesAtFps> {
        self.checked
    }

    fn found(&self) -> Option<CubesAtFps> {
        let cubes = self.search.answer()?;
        Some(CubesAtFps { cubes, at_least: self.search.is_at_limit() })
    }

    /// How far it has got.
    pub fn state(&self) -> SearchState {
        self.state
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
    /// room for them; `params` says where and from which side they are drawn. With no
    /// `check_target`, an answer's picture is not checked.
    pub fn step<'a>(
        &mut self,
        bench: &mut Bench,
        lattice: Lattice,
        params: impl FnOnce(&mut PreparedCase) -> FrameParams<'a>,
        check_target: Option<&Target>,
    ) -> Result<SearchStep> {
        let (wanted, found) = (Some((self.count(), lattice)), self.found());
        if self.built != wanted {
            self.rebuild(bench, lattice)?;
            self.built = wanted;
        }
        let prepared = self.prepared.as_mut().expect("it has just been built");
        if found != self.checked {
            if let Some(target) = check_target {
                let Some(outcome) = self.check.step(bench, prepared, target)? else {
                    return Ok(SearchStep::Unfinished);
                };
                if let Some(why) = outcome.complaint {
                    let count = grouped(self.count().into());
                    bail!(WrongPicture(format!("at a count of {count}, {why}")));
                }
            }
            (self.checked, self.check) = (found, PictureCheck::default());
            return Ok(SearchStep::Decided);
        }

        let params = params(prepared);
        let Some(sample) = self.sampler.step(bench, prepared, params, SampleLength::Brief)? else {
            return Ok(SearchStep::Unfinished);
        };
        match &mut self.gpu {
            GpuClock::Rising(warm_up) => {
                if warm_up.ends_with(sample) {
                    self.gpu = GpuClock::High;
                }
            }
            _ => self.samples.push(sample),
        }
        Ok(self.decide())
    }

    /// Tells the search of the present count, if there are enough samples of it.
    fn decide(&mut self) -> SearchStep {
        let (found, allowed_ms) = (self.found(), self.goal.limits.frame_ms);
        let Some(FrameTimes { frame_ms, .. }) = FrameTimes::typical(self.samples.iter()) else {
            return SearchStep::Unfinished;
        };
        let clearly_fits = found.is_none() && frame_ms < CLEARLY_FITS * allowed_ms;
        // A count that fits does so on a warm GPU too, so only one that does not needs a warm-up.
        if frame_ms > allowed_ms
            && matches!(self.gpu, GpuClock::Unknown)
            && self.sampler.loads_gpu()
        {
            (self.gpu, self.samples) = (GpuClock::Rising(WarmUp::default()), Vec::new());
        }
        if self.samples.len() < if clearly_fits { 1 } else { SAMPLES_TO_DECIDE } {
            return SearchStep::Unfinished;
        }
        (self.gpu, self.samples) = (GpuClock::Unknown, Vec::new());
        match found {
            None => self.search.record(frame_ms),
            Some(answer) => self.confirm(answer, frame_ms),
        }
        if self.found() == self.checked { SearchStep::Decided } else { SearchStep::Unfinished }
    }

    fn confirm(&mut self, answer: CubesAtFps, frame_ms: f64) {
        self.search.follow(frame_ms);
        self.corrections = if self.found() == Some(answer) { 0 } else { self.corrections + 1 };
        self.state = match self.corrections {
            0 => SearchState::Confirmed(answer, frame_ms),
            1..MOST_CORRECTIONS => SearchState::Searching,
            _ => SearchState::Unsteady,
        };
    }

    fn rebuild(&mut self, bench: &mut Bench, lattice: Lattice) -> Result<()> {
        let (start, count) = (bench.clock.now(), self.count());
        self.release();
        self.prepared.insert(bench.prepare_in(lattice, &self.job.with_cubes(count))?).set_up()?;
        if bench.clock.ms_since(start) > self.goal.limits.setup_ms {
            self.search.cap(count);
        }
        (self.sampler, self.samples, self.check) = Default::default();
        Ok(())
    }
}
