//! A whole comparison, from jobs to results, a step at a time.

mod follow_up;
mod progress;
mod steps;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use anyhow::Result;

use super::entry::{Entry, Samples};
use super::group::Group;
use super::prepare::Preparation;
use super::stopwatch::Interrupted;
use super::{Bench, CHECK_SIZE, Forecast, RateSearch, warnings};
use crate::case::{Case, Flag};
use crate::gl::Fault;
use crate::harness::Target;
use crate::paths::MODES;
use crate::plan::{Job, Request};
use crate::results::{self, Machine, Results, Settings};
pub use progress::{Activity, Progress};

/// The budget when none is given.
const DEFAULT_SECONDS: f64 = 10.0;
/// Windows resets a GPU that spends two seconds on one piece of work.
const LONGEST_GPU_FRAME_MS: f64 = 1000.0;
/// A picture with a shorter side than this shows too little to be checked.
const LEAST_CHECKED_SIDE: u32 = 32;

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It did all that it was asked to.
    Complete,
    /// The user stopped it.
    Stopped,
    /// The GPU was reset or removed.
    ContextLost,
}

enum RunPhase {
    /// Predicting what each case will cost, from this place in the queue on.
    Forecasting(usize),
    /// Filling the group from the queue; this entry is being got ready.
    Preparing(Option<(usize, Box<Preparation>)>),
    /// Running the group's rounds.
    Timing(Length),
    /// Searching for `--fps`. The first search has the turn.
    Searching(VecDeque<(usize, RateSearch)>),
    Over(Ending),
}

/// When a group's rounds end.
#[derive(Clone, Copy, Debug)]
struct Length {
    first_round: u32,
    least_rounds: u32,
    /// Further rounds are run if they end before this.
    deadline: Duration,
}

/// Checks and times jobs. A case that cannot run or goes wrong is reported in the results and
/// does not stop the others.
pub struct Run {
    /// All but the cases.
    heading: Results,
    entries: Vec<Entry>,
    empty: Samples,
    /// The entries that have yet to be prepared.
    queue: VecDeque<usize>,
    group: Group,
    phase: RunPhase,
    target: Target,
    /// For checking pictures, if `target` is too small for that.
    larger_target: Option<Target>,
    /// By case, with a count of one.
    forecasts: BTreeMap<Case, Forecast>,
    rounds: u32,
    pictured_cubes: u32,
    started: Duration,
    follows_up: bool,
    /// The entries before this one have had their follow-ups considered.
    followed_up: usize,
    time_limit: Option<Duration>,
    surroundings: warnings::Surroundings,
    pace: progress::Pace,
}

impl Run {
    /// A run of exactly these jobs. Nothing is drawn yet.
    pub fn new(bench: &Bench, jobs: Vec<Job>, settings: &Settings, host: Machine) -> Result<Self> {
        let (device, mut settings) = (&bench.renderer.device, settings.clone());
        if !device.driver.software {
            settings.max_frame_ms = settings.max_frame_ms.min(LONGEST_GPU_FRAME_MS);
        }
        let (size, mut notes) = (settings.size, Vec::from_iter(device.software_reason.clone()));
        let too_small = settings.verify && size.width.min(size.height) < LEAST_CHECKED_SIDE;
        notes.extend(too_small.then(|| {
            format!(
                "A picture of {size} is too small to check. The cases were checked at {CHECK_SIZE}."
            )
        }));
        let mut run = Self {
            heading: Results {
                format: results::FORMAT,
                version: env!("CARGO_PKG_VERSION").into(),
                label: None,
                partial: false,
                settings,
                host,
                warnings: notes,
                gl: device.driver.clone(),
                empty_frame_ms: None,
                results: Vec::new(),
                picture: None,
            },
            entries: Vec::new(),
            empty: Samples::default(),
            queue: VecDeque::new(),
            group: Group::default(),
            phase: RunPhase::Forecasting(0),
            target: Target::new(&bench.renderer, size)?,
            larger_target: too_small
                .then(|| Target::new(&bench.renderer, CHECK_SIZE))
                .transpose()?,
            forecasts: BTreeMap::new(),
            rounds: 0,
            pictured_cubes: 0,
            started: bench.clock.now(),
            follows_up: false,
            followed_up: 0,
            time_limit: None,
            surroundings: warnings::Surroundings {
                other_load: None,
                tick_ms: bench.clock.tick_ms(),
            },
            pace: progress::Pace::default(),
        };
        jobs.into_iter().try_for_each(|job| run.enter(bench, Entry::new(job, None)))?;
        Ok(run)
    }

    /// The run that `bench` makes of its flags: every mode unless some are named, and with no
    /// count given, heavier scenes too for the cases that turn out too light.
    pub fn of_request(
        bench: &Bench,
        mut request: Request,
        settings: &Settings,
        host: Machine,
    ) -> Result<Self> {
        if request.modes.is_empty() {
            request.modes = MODES.to_vec();
        }
        request.adapt(bench.capabilities());
        let jobs = request.jobs();
        let idle_flags = request.idle_flags(&jobs);
        let mut run = Self::new(bench, jobs, settings, host)?;
        run.heading.warnings.extend(idle_flags);
        run.follows_up = !request.lists.contains_key(&Flag::Cubes) && settings.frames.is_none();
        Ok(run)
    }

    /// Makes the run skip the cases that would carry it past a time.
    pub fn within(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }

    /// Does a little of the work: a few frames, or one set-up. It returns how the run ended, once
    /// it has.
    pub fn step(&mut self, bench: &mut Bench) -> Option<Ending> {
        if let Err(error) = bench.go_on().map_err(Into::into).and_then(|()| self.advance(bench)) {
            self.blame(&error);
        }
        self.ending()
    }

    /// How the run ended; `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        if let RunPhase::Over(ending) = self.phase { Some(ending) } else { None }
    }

    /// Ends the run now. The rounds that are finished count.
    pub fn stop(&mut self) {
        self.end(Ending::Stopped);
    }

    /// Forgets the round that is under way, because the host was hidden or held up for `pause`.
    /// That time is not taken from the budget.
    pub fn discard_round(&mut self, pause: Duration) {
        // The host learns of it after the step in which it began, and that may have ended a round.
        if let RunPhase::Timing(length) = self.phase
            && self.group.is_between_rounds()
            && self.rounds > length.first_round
        {
            self.rounds -= 1;
            let samples = self.entries.iter_mut().map(|entry| &mut entry.samples);
            for samples in samples.chain([&mut self.empty]) {
                samples.0.retain(|&(round, _)| round < self.rounds);
            }
        }
        self.group.restart_round();
        self.started += pause;
        match &mut self.phase {
            RunPhase::Timing(length) => length.deadline += pause,
            RunPhase::Searching(searches) => searches.iter_mut().for_each(|(_, s)| s.release()),
            _ => {}
        }
    }

    /// Takes the part of the processors that other programs used during the run, from 0 to 1.
    pub fn note_other_load(&mut self, share: Option<f64>) {
        self.surroundings.other_load = share;
    }

    /// What has been found so far.
    pub fn results(&self) -> Results {
        let (empty, software) = (self.empty.medians(), self.heading.gl.software);
        let mut run = Results {
            partial: self.ending() != Some(Ending::Complete),
            empty_frame_ms: self.empty.estimate(|times| times.frame_ms),
            results: self.entries.iter().map(|entry| entry.conclude(empty, software)).collect(),
            ..self.heading.clone()
        };
        results::add_speedups(&mut run.results);
        run.settings.seconds = run.settings.frames.is_none().then(|| self.budget().as_secs_f64());
        let notes = std::mem::take(&mut run.warnings);
        run.warnings = [warnings::about(&run, self.ending(), self.surroundings), notes].concat();
        run
    }

    fn settings(&self) -> &Settings {
        &self.heading.settings
    }

    fn budget(&self) -> Duration {
        Duration::from_secs_f64(self.settings().seconds.unwrap_or(DEFAULT_SECONDS))
    }

    /// The memory that is left for the cases.
    fn memory(&self) -> u64 {
        self.settings().max_memory.saturating_sub(Target::extra_memory(self.settings().size))
    }

    /// Queues a case, unless it cannot run. Nothing is allocated.
    fn enter(&mut self, bench: &Bench, mut entry: Entry) -> Result<()> {
        let (job, mesh) = (&entry.job, bench.mesh_stats(&entry.job)?);
        entry.memory = job.memory(mesh);
        match job.possible(bench.capabilities(), mesh).and_then(|()| job.fits(mesh, self.memory()))
        {
            Ok(()) => self.queue.push_back(self.entries.len()),
            Err(refusal) => entry.refuse(refusal),
        }
        self.entries.push(entry);
        Ok(())
    }

    fn end(&mut self, ending: Ending) {
        if self.ending().is_none() {
            self.phase = RunPhase::Over(ending);
            self.group.keep_only(None);
        }
    }

    /// Takes the case that has the turn out of the run, or ends the run.
    fn blame(&mut self, error: &anyhow::Error) {
        if error.is::<Interrupted>() {
            return self.end(Ending::Stopped);
        }
        let lost = error.downcast_ref() == Some(&Fault::ContextLost);
        let entry = match &mut self.phase {
            RunPhase::Forecasting(at) => self.queue.remove(*at),
            RunPhase::Preparing(current) => {
                current.take().map(|(entry, _)| entry).or_else(|| self.queue.pop_front())
            }
            RunPhase::Timing(_) => self.group.current().inspect(|_| self.group.drop_current()),
            RunPhase::Searching(searches) => searches.pop_front().map(|(entry, _)| entry),
            RunPhase::Over(_) => None,
        };
        match entry.map(|entry| &mut self.entries[entry]) {
            // Any program can cause a reset, and the rounds before it are good.
            Some(entry) if lost && !entry.samples.0.is_empty() => {}
            Some(entry) => entry.fail(error),
            // Not even the empty frame can be drawn.
            None if !lost => {
                self.group.entries().for_each(|entry| self.entries[entry].fail(error));
                self.end(Ending::Complete);
            }
            None => {}
        }
        if lost {
            self.end(Ending::ContextLost);
        }
    }
}
