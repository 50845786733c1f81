//! A whole comparison, from jobs to results, a step at a time.

mod costs;
mod progress;
mod steps;
mod targets;

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::Ending;
use super::bench::Interrupted;
use super::entry::{Entry, Role};
use super::prepare::Preparation;
use super::prices::{self, Pair};
use super::round::Round;
use super::{Bench, RateSearch, SceneLimits, own, warnings};
use crate::dataset::case::{Flag, Pipeline, Pixels};
use crate::draw::Mode;
use crate::draw::own::Mistake;
use crate::gl::Fault;
use crate::measure::harness::Target;
use crate::measure::plan::{Job, Request};
use crate::paths;
use crate::results::{self, Estimate, Limit, Machine, Method, Outcome, Results, Settings, Verdict};
pub use progress::{Activity, Progress};
pub(super) use targets::Targets;

/// The budget when none is given.
const DEFAULT_SECONDS: f64 = 10.0;
/// Windows resets a GPU that spends two seconds on one piece of work.
const LONGEST_GPU_FRAME_MS: f64 = 1000.0;

enum RunPhase {
    /// Predicting what each case will cost, from this place in the queue on.
    Sizing(usize),
    /// Setting up as many of the queue as fit in memory together.
    Preparing(Option<Preparing>),
    /// Running their rounds.
    Timing(Timing),
    /// Searching for `--fps`. The first search has the turn.
    Searching(VecDeque<(usize, RateSearch)>),
    Over(Ending),
}

/// An entry that is being got ready.
struct Preparing {
    entry: usize,
    preparation: Box<Preparation>,
    started: Duration,
}

/// The rounds of the cases that are in memory together.
struct Timing {
    first_round: u32,
    least_rounds: u32,
    /// Further rounds are run if they end before this.
    deadline: Duration,
    /// How long a sample should count.
    sample_ms: f64,
    /// The one that is under way, and when it began.
    round: Option<(Round, Duration)>,
    /// How long the last one took.
    round_time: Duration,
}

/// Checks and times jobs. A case that cannot run or goes wrong is reported in the results and
/// does not stop the others.
pub struct Run {
    /// All but the cases.
    heading: Results,
    entries: Vec<Entry>,
    /// The entries that give a price list its prices.
    pairs: Vec<Pair>,
    /// The entries that have yet to be prepared.
    queue: VecDeque<usize>,
    phase: RunPhase,
    targets: Targets,
    rounds: u32,
    pictured_cubes: u32,
    started: Duration,
    time_limit: Option<Duration>,
    /// How many times its budget it may take, while a case is not steady.
    patience: u32,
    surroundings: warnings::Surroundings,
    /// The most progress that has been reported.
    done: Cell<f64>,
}

impl Run {
    /// A run of exactly these jobs, at each size and raster of the settings. Nothing is drawn yet.
    pub fn new(bench: &Bench, jobs: Vec<Job>, settings: &Settings, host: Machine) -> Result<Self> {
        let mut run = Self::without_cases(bench, settings, host)?;
        let one = [Pixels::default()];
        let variants = if settings.pixels.is_empty() { &one } else { settings.pixels.as_slice() };
        for (&pixels, job) in variants.iter().cartesian_product(&jobs) {
            run.enter(bench, job.with_pixels(pixels))?;
        }
        if let Some(&first) = run.queue.front() {
            run.enter_empty_frames(bench, run.entries[first].job.case.pipeline);
        }
        Ok(run)
    }

    fn without_cases(bench: &Bench, settings: &Settings, host: Machine) -> Result<Self> {
        let (device, mut settings) = (&bench.renderer.device, settings.clone());
        if !device.driver.software {
            settings.max_frame_ms = settings.max_frame_ms.min(LONGEST_GPU_FRAME_MS);
        }
        let targets = Targets::new(bench, &settings)?;
        let notes = device.software_reason.iter().cloned().chain(targets.notes()).collect();
        Ok(Self {
            heading: Results {
                format: results::FORMAT,
                method: Method::CURRENT,
                version: env!("CARGO_PKG_VERSION").into(),
                label: None,
                partial: false,
                settings,
                host,
                warnings: notes,
                gl: device.driver.clone(),
                empty_frame_ms: None,
                results: Vec::new(),
                follow_ups: Vec::new(),
                prices: Vec::new(),
                own_paths: Vec::new(),
                picture: None,
            },
            entries: Vec::new(),
            pairs: Vec::new(),
            queue: VecDeque::new(),
            phase: RunPhase::Sizing(0),
            targets,
            rounds: 0,
            pictured_cubes: 0,
            started: bench.clock.now(),
            time_limit: None,
            patience: 1,
            surroundings: warnings::Surroundings {
                other_load: None,
                tick_ms: bench.clock.tick_ms(),
                has_flags: true,
            },
            done: Cell::default(),
        })
    }

    /// The run that `bench` makes of its flags: the usual modes, unless some are named.
    pub fn of_request(
        bench: &Bench,
        mut request: Request,
        settings: &Settings,
        host: Machine,
    ) -> Result<Self> {
        if request.modes.is_empty() {
            request.modes = paths::usual();
        }
        request.adapt(bench.capabilities());
        let mut jobs = request.jobs();
        if !request.lists.contains_key(&Flag::Cubes) {
            for job in &mut jobs {
                *job = job.with_default_count(bench.mesh_stats(job)?);
            }
        }
        let idle_flags = request.idle_flags(&jobs, bench.capabilities().api);
        let mut run = Self::new(bench, jobs, settings, host)?;
        run.heading.warnings.extend(idle_flags);
        Ok(run)
    }

    /// Makes the run skip the cases that would carry it past a time.
    pub fn within(self, time_limit: Duration) -> Self {
        Self { time_limit: Some(time_limit), ..self }
    }

    /// Makes the run go on, for up to three times its budget, while a case is not steady.
    pub fn until_steady(self) -> Self {
        Self { patience: 3, ..self }
    }

    /// Adds a sentence, if there is one, that a reader of the results should see.
    pub fn noting(mut self, sentence: Option<String>) -> Self {
        self.heading.warnings.extend(sentence);
        self
    }

    /// For a run whose user gave no flags: its warnings and reasons then name none to change.
    pub fn without_flags(mut self) -> Self {
        self.surroundings.has_flags = false;
        for entry in &mut self.entries {
            if let Outcome::Skipped(why) = &mut entry.result.outcome {
                why.truncate(why.find("; raise ").unwrap_or(why.len()));
            }
        }
        self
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
        self.started += pause;
        match &mut self.phase {
            RunPhase::Timing(timing) => {
                timing.deadline += pause;
                // The host learns of it after the step in which it began, and that may have ended
                // a round.
                if timing.round.take().is_none() && self.rounds > timing.first_round {
                    self.rounds -= 1;
                }
                for entry in &mut self.entries {
                    entry.samples.retain(|&(round, _)| round < self.rounds);
                }
            }
            RunPhase::Searching(searches) => searches.iter_mut().for_each(|(_, s)| s.release()),
            _ => {}
        }
    }

    /// Takes the part of the processors that other programs used during the run, from 0 to 1.
    pub fn note_other_load(&mut self, share: Option<f64>) {
        self.surroundings.other_load = share;
    }

    /// The verdict on each case of a user's path that has one by now.
    pub fn own_verdicts(&self) -> impl Iterator<Item = (Mode, Verdict, Option<&str>)> {
        self.entries.iter().filter(|entry| entry.job.mode.is_own()).filter_map(|entry| {
            let verdict = match &entry.mistake {
                Some(mistake) => mistake.verdict,
                None => entry
                    .prepared
                    .as_ref()
                    .and(entry.result.differing_pixels)
                    .map(|_| Verdict::Passed)?,
            };
            Some((entry.job.mode, verdict, entry.mistake.as_ref().map(Mistake::headline)))
        })
    }

    /// What has been found so far.
    pub fn results(&self) -> Results {
        let mut run = Results {
            partial: self.ending() != Some(Ending::Complete),
            empty_frame_ms: self.entries.first().and_then(|first| self.empty_frame_ms(first)),
            results: self.entries_as(Role::Asked).map(Entry::conclude).collect(),
            prices: prices::of_pairs(&self.pairs, &self.entries, &self.heading.gl),
            own_paths: own::conclude(&self.entries),
            ..self.heading.clone()
        };
        results::fit_frame_times(&mut run.results);
        results::add_speedups(&mut run.results);
        results::keep_fitting_gpu_times(&mut run.results);
        for (result, entry) in run.results.iter_mut().zip(self.entries_as(Role::Asked)) {
            let Some(timings) = result.timings_mut() else { continue };
            let empty_ms = self.empty_frame_ms(entry).map_or(0.0, |time| time.value);
            // A browser's driver works in another process, and nothing tells that from the GPU.
            let is_unseen = entry.lacks_experiment() || self.heading.gl.api.is_webgl();
            timings.limit = Limit::of(timings, empty_ms, is_unseen);
        }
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

    fn entries_as(&self, role: Role) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.role == role)
    }

    /// The asked cases that are set up now.
    fn group(&self) -> impl Iterator<Item = &Entry> {
        self.entries_as(Role::Asked).filter(|entry| entry.prepared.is_some())
    }

    /// The time of the empty frame with the size and the raster of `entry`, once it is known.
    fn empty_frame_ms(&self, entry: &Entry) -> Option<Estimate> {
        let pixels = entry.job.case.pixels;
        let empty = self.entries_as(Role::Empty).find(|empty| empty.job.case.pixels == pixels)?;
        Estimate::of(empty.times().map(|times| times.frame_ms))
    }

    /// What a case may take.
    fn limits(&self) -> SceneLimits {
        let Settings { max_memory, max_frame_ms, .. } = *self.settings();
        let memory =
            max_memory.saturating_sub(self.settings().sizes().map(Target::extra_memory).sum());
        SceneLimits { memory, frame_ms: max_frame_ms, setup_ms: f64::INFINITY }
    }

    /// Queues a case, unless it cannot run. Nothing is allocated.
    fn enter(&mut self, bench: &Bench, job: Job) -> Result<()> {
        let (mesh, memory) = (bench.mesh_stats(&job)?, self.limits().memory);
        let allowed = job
            .possible(bench.capabilities(), mesh)
            .and_then(|()| job.fits(mesh, memory, bench.capabilities().api));
        let raster = self.settings().raster_of(&job.case);
        let mut entry = Entry { memory: job.memory(mesh), ..Entry::new(job, Role::Asked, raster) };
        match allowed {
            Ok(()) => self.queue.push_back(self.entries.len()),
            Err(refusal) => entry.refuse(refusal),
        }
        self.entries.push(entry);
        Ok(())
    }

    /// Queues an empty frame for each size and raster that the cases have, before all others.
    fn enter_empty_frames(&mut self, bench: &Bench, pipeline: Pipeline) {
        let empty = bench.empty_frame(pipeline);
        for pixels in self.entries.iter().map(|it| it.job.case.pixels).unique().collect_vec() {
            let job = empty.with_pixels(pixels);
            let raster = self.settings().raster_of(&job.case);
            self.queue.push_front(self.entries.len());
            self.entries.push(Entry::new(job, Role::Empty, raster));
        }
    }

    fn end(&mut self, ending: Ending) {
        if self.ending().is_none() {
            self.phase = RunPhase::Over(ending);
            self.entries.iter_mut().for_each(|entry| entry.prepared = None);
        }
    }

    /// Takes the case that has the turn out of the run, or ends the run.
    fn blame(&mut self, error: &anyhow::Error) {
        if error.is::<Interrupted>() {
            return self.end(Ending::Stopped);
        }
        let lost = error.downcast_ref() == Some(&Fault::ContextLost);
        let entry = match &mut self.phase {
            RunPhase::Sizing(at) => self.queue.remove(*at),
            RunPhase::Preparing(current) => {
                current.take().map(|current| current.entry).or_else(|| self.queue.pop_front())
            }
            RunPhase::Timing(timing) => timing.round.as_mut().and_then(|(it, _)| it.drop_current()),
            RunPhase::Searching(searches) => searches.pop_front().map(|(entry, _)| entry),
            RunPhase::Over(_) => None,
        };
        // Any program can cause a reset, and the rounds before it are good.
        if let Some(entry) = entry.filter(|&entry| !(lost && self.entries[entry].is_timed())) {
            self.entries[entry].fail(error);
        }
        if lost {
            self.end(Ending::ContextLost);
        }
    }
}
