//! One case of a run, and all that is known of it so far.

use super::FrameTimes;
use super::limit::limit;
use crate::plan::{Job, Refusal};
use crate::results::{CaseResult, CubesAtFps, Estimate, Outcome, Sample, Timings};

/// What a case takes, or is expected to take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub frame_ms: f64,
    /// Building the scene and setting the path up, once.
    pub setup_ms: f64,
}

impl Cost {
    /// The time from building a case to the end of its picture check.
    pub fn preparation_ms(self) -> f64 {
        3.0 * self.setup_ms + 7.0 * self.frame_ms
    }
}

/// The samples of one case, with the number of each one's round.
#[derive(Clone, Debug, Default)]
pub struct Samples(pub Vec<(u32, FrameTimes)>);

impl Samples {
    /// The median of each time; `None` without samples.
    pub fn medians(&self) -> Option<FrameTimes> {
        let median = |time: fn(&FrameTimes) -> f64| Some(self.estimate(time)?.median);
        Some(FrameTimes {
            frames: self.0.len() as u32,
            frame_ms: median(|times| times.frame_ms)?,
            submit_ms: median(|times| times.submit_ms)?,
            wait_ms: median(|times| times.wait_ms)?,
            gpu_ms: self.gpu_ms().map(|estimate| estimate.median),
        })
    }

    pub fn estimate(&self, time: fn(&FrameTimes) -> f64) -> Option<Estimate> {
        Estimate::of(self.0.iter().map(|(_, times)| time(times)))
    }

    /// A timer that is implausible in some rounds is not believed in the others.
    fn gpu_ms(&self) -> Option<Estimate> {
        let estimate = Estimate::of(self.0.iter().filter_map(|(_, times)| times.gpu_ms))?;
        (estimate.samples * 4 >= self.0.len() * 3).then_some(estimate)
    }
}

pub struct Entry {
    pub job: Job,
    /// Its counts and its picture check. The outcome is `Skipped` until something else is known.
    pub result: CaseResult,
    pub memory: u64,
    pub cost: Cost,
    pub setup_ms: Option<f64>,
    pub program_ms: Option<f64>,
    pub samples: Samples,
    pub cubes_at_fps: Option<CubesAtFps>,
    /// The entry of the lighter scene that this one follows up.
    pub follows: Option<usize>,
}

impl Entry {
    pub fn new(job: Job, follows: Option<usize>) -> Self {
        let unreached = Outcome::Skipped("the run ended before it was timed".into());
        let result = CaseResult::new(job.case.clone(), job.unused_flags(), unreached);
        Self {
            job,
            result: CaseResult { follow_up: follows.is_some(), ..result },
            memory: 0,
            cost: Cost::default(),
            setup_ms: None,
            program_ms: None,
            samples: Samples::default(),
            cubes_at_fps: None,
            follows,
        }
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        self.result.outcome = match refusal {
            Refusal::Unsupported(why) => Outcome::Unsupported(why),
            Refusal::TooBig(why) => Outcome::Skipped(why),
        };
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        self.samples.0.clear();
        self.result.outcome = Outcome::Failed(format!("{error:#}"));
    }

    /// Its result, with the rounds finished so far.
    pub fn conclude(&self, empty: Option<FrameTimes>, software: bool) -> CaseResult {
        let sample = |&(round, FrameTimes { frames, frame_ms, submit_ms, .. })| Sample {
            round,
            frames,
            frame_ms,
            submit_ms,
        };
        let timings = Timings::of(self.samples.0.iter().map(sample).collect());
        let (Some(timings), Some(medians), Some(empty)) = (timings, self.samples.medians(), empty)
        else {
            return self.result.clone();
        };
        let timings = Timings {
            gpu_ms: self.samples.gpu_ms(),
            program_ms: self.program_ms,
            limit: limit(medians, empty, self.program_ms, software),
            setup_ms: self.setup_ms,
            cubes_at_fps: self.cubes_at_fps,
            ..timings
        };
        CaseResult { outcome: Outcome::Ok(timings), ..self.result.clone() }
    }
}
