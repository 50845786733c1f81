//! One case of a run, and all that is known of it so far.

use super::sizing::Cost;
use super::{FrameTimes, Sampler, WarmUp, WrongPicture};
use crate::dataset::case::{Motion, Raster};
use crate::draw::own::Mistake;
use crate::gl::Fault;
use crate::measure::harness::PreparedCase;
use crate::measure::plan::{Job, Refusal};
use crate::results::{
    CallUses, CaseResult, CubesAtFps, Estimate, Experiments, Outcome, Sample, Timings, Verdict,
    is_cpu_bound, median,
};

/// Why a case is in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The user asked for it.
    Asked,
    /// It is the empty frame.
    Empty,
}

pub struct Entry {
    pub job: Job,
    pub role: Role,
    pub raster: Raster,
    /// Its counts and its picture check. The outcome is `Skipped` until something else is known.
    pub result: CaseResult,
    pub memory: u64,
    pub cost: Cost,
    /// From when it is ready to be timed until its rounds are over.
    pub prepared: Option<PreparedCase>,
    /// What each try at its set-up took.
    pub set_ups_ms: Vec<f64>,
    pub program_ms: Option<f64>,
    pub sampler: Sampler,
    pub warm_up: WarmUp,
    /// With the number of each one's round.
    pub samples: Vec<(u32, FrameTimes)>,
    pub experiments: Experiments,
    pub cubes_at_fps: Option<CubesAtFps>,
    /// What went wrong, if it is a user's path.
    pub mistake: Option<Mistake>,
    pub uses: Option<CallUses>,
}

impl Entry {
    pub fn new(job: Job, role: Role, raster: Raster) -> Self {
        let unreached = Outcome::Skipped("the run ended before it was timed".into());
        Self {
            result: CaseResult::new(job.case.clone(), job.unused_flags(), unreached),
            job,
            role,
            raster,
            memory: 0,
            cost: Cost::default(),
            prepared: None,
            set_ups_ms: Vec::new(),
            program_ms: None,
            sampler: Sampler::default(),
            warm_up: WarmUp::default(),
            samples: Vec::new(),
            experiments: Experiments::default(),
            cubes_at_fps: None,
            mistake: None,
            uses: None,
        }
    }

    pub fn is_timed(&self) -> bool {
        !self.samples.is_empty()
    }

    pub fn times(&self) -> impl Iterator<Item = &FrameTimes> + Clone {
        self.samples.iter().map(|(_, times)| times)
    }

    /// Whether its samples so far show that it waits for the GPU.
    pub fn waits_for_gpu(&self) -> bool {
        FrameTimes::typical(self.times()).is_some_and(|it| !is_cpu_bound(it.submit_ms, it.frame_ms))
    }

    /// Whether an experiment that applies to it has not been made.
    pub fn lacks_experiment(&self) -> bool {
        self.raster == Raster::On && self.experiments.raster_off_ms.is_none()
            || self.job.case.motion != Motion::None && self.experiments.still_ms.is_none()
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.end_as(match refusal {
            Refusal::Unsupported(why) => Outcome::Unsupported(why),
            Refusal::TooBig(why) => Outcome::Skipped(why),
        });
    }

    /// Takes it out of the run because of an error.
    pub fn fail(&mut self, error: &anyhow::Error) {
        let why = format!("{error:#}");
        let is_own = self.job.mode.is_own();
        let verdict = match error.downcast_ref() {
            _ if error.is::<WrongPicture>() => Verdict::WrongPicture,
            Some(Fault::Error(_)) => Verdict::GlError,
            // A lost context, or a scene that cannot be built, says nothing about a user's code.
            _ if is_own => Verdict::NotChecked,
            _ => Verdict::GlError,
        };
        let mistake = error.downcast_ref().cloned().unwrap_or_else(|| Mistake::new(verdict, &why));
        let why = if is_own { mistake.headline().into() } else { why };
        self.end_as(match mistake.verdict {
            Verdict::NotChecked => Outcome::Unsupported(why),
            Verdict::WrongPicture => Outcome::WrongPicture(why),
            _ => Outcome::Failed(why),
        });
        self.mistake = is_own.then_some(mistake);
    }

    /// Takes it out of the run, with no figures.
    pub fn end_as(&mut self, outcome: Outcome) {
        (self.prepared, self.samples) = Default::default();
        self.result.outcome = outcome;
    }

    /// Its result with the rounds so far, but without what depends on the other cases.
    pub fn conclude(&self) -> CaseResult {
        let sample = |&(round, FrameTimes { frames, frame_ms, submit_ms, .. })| Sample {
            round,
            frames,
            frame_ms,
            submit_ms,
        };
        let Some(timings) = Timings::of(self.samples.iter().map(sample).collect()) else {
            return self.result.clone();
        };
        let timings = Timings {
            gpu_ms: Estimate::of(self.times().filter_map(|times| times.gpu_ms)),
            program_ms: self.program_ms,
            experiments: self.experiments,
            setup_ms: median(self.set_ups_ms.iter().copied()),
            cubes_at_fps: self.cubes_at_fps,
            ..timings
        };
        CaseResult { outcome: Outcome::Ok(timings), ..self.result.clone() }
    }
}
