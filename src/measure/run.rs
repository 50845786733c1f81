//! A whole `bench` run, from jobs to results.

use std::time::{Duration, Instant};

use anyhow::Result;
use base64::prelude::*;

use super::prepare::{admit, complete, prepare, untimed};
use super::schedule::{Lane, Length, SampleError, Track, race};
use super::{Bench, Timing, rate, sample, warnings};
use crate::case::{Case, Cubes};
use crate::draw::Mode;
use crate::draw::prelude::*;
use crate::gl::Fault;
use crate::harness::{FrameParams, PreparedCase, Target};
use crate::plan::Job;
use crate::results::{self, Estimate, Machine, Outcome, Results, Settings};

/// The budget when none is given.
const DEFAULT_SECONDS: f64 = 10.0;
/// Rounds cycle through this many frames, so that a long run times what a short one does.
const FRAMES_TIMED: u32 = 32;

/// Someone who follows a run and can stop it.
pub trait Watcher {
    /// Is told what is being done and how far the run has got, from 0 to 1.
    fn progress(&self, _doing: &str, _done: f64) {}

    /// Whether to stop and report what there is.
    fn interrupted(&self) -> bool {
        false
    }
}

/// Nobody.
pub struct Unwatched;

impl Watcher for Unwatched {}

/// Checks and times `jobs`. A case that cannot run or goes wrong is reported in the results and
/// does not stop the others.
pub fn run(
    bench: &mut Bench,
    jobs: &[Job],
    settings: &Settings,
    machine: Machine,
    watcher: &dyn Watcher,
) -> Result<Results> {
    let started = Instant::now();
    let target = Target::new(&bench.renderer, settings.size)?;
    let outcomes =
        jobs.iter().map(|job| untimed(job, Outcome::Skipped, "the run ended before it was timed"));
    let results = Results {
        format: results::FORMAT,
        version: env!("CARGO_PKG_VERSION").into(),
        label: None,
        partial: false,
        settings: settings.clone(),
        host: machine,
        warnings: Vec::new(),
        gl: bench.renderer.device.driver.clone(),
        empty_frame_ms: None,
        results: outcomes.collect(),
        picture: None,
    };
    let lanes = vec![Lane::default(); jobs.len() + 1];
    let mut run = Run {
        bench,
        jobs,
        target,
        watcher,
        started,
        results,
        lanes,
        field: Vec::new(),
        rounds: 0,
        pictured_cubes: 0,
        span: (0.0, 0.0),
    };
    run.time_all()?;
    run.conclude()
}

struct Entry {
    job: usize,
    memory: u64,
    prepared: PreparedCase,
}

struct Run<'a> {
    bench: &'a mut Bench,
    jobs: &'a [Job],
    target: Target,
    watcher: &'a dyn Watcher,
    started: Instant,
    results: Results,
    /// The samples of each job, then those of the empty frame.
    lanes: Vec<Lane>,
    /// The cases that are set up now.
    field: Vec<Entry>,
    rounds: u32,
    pictured_cubes: u32,
    /// The part of the progress bar that the present rounds fill.
    span: (f64, f64),
}

impl Run<'_> {
    /// Times the cases together, or if they do not fit in memory together, in heats.
    fn time_all(&mut self) -> Result<()> {
        let settings = self.results.settings.clone();
        let mut waiting = Vec::new();
        for (number, job) in self.jobs.iter().enumerate() {
            match admit(self.bench, job, &settings)? {
                Ok(memory) => waiting.push((number, memory)),
                Err(refusal) => self.results.results[number] = *refusal,
            }
        }
        let (total, mut waiting) = (waiting.len() as f64, waiting.as_slice());
        while !waiting.is_empty() && !self.results.partial {
            let mut used: u64 = self.field.iter().map(|entry| entry.memory).sum();
            let fitting = waiting.iter().take_while(|(_, memory)| {
                used += memory;
                used <= settings.max_memory
            });
            let (heat, later) = waiting.split_at(fitting.count());
            if heat.is_empty() {
                self.field.clear();
                continue;
            }
            let (from, to) = (1.0 - waiting.len() as f64 / total, 1.0 - later.len() as f64 / total);
            self.span = (from + 0.3 * (to - from), to);
            for (&(job, memory), done) in heat.iter().zip(0..) {
                let done = from + (self.span.0 - from) * f64::from(done) / heat.len() as f64;
                self.watcher.progress(&format!("checking {}", self.jobs[job].mode), done);
                self.enter(job, memory, &settings);
            }
            self.race(heat.len() as f64 / waiting.len() as f64, &settings)?;
            self.keep_bases(later, settings.max_memory / 4);
            waiting = later;
        }
        self.field.clear();
        Ok(())
    }

    fn enter(&mut self, job: usize, memory: u64, settings: &Settings) {
        self.results.partial |= self.watcher.interrupted();
        if self.results.partial {
            return;
        }
        let prepared = prepare(self.bench, &self.jobs[job], &self.target, settings);
        let (result, prepared) = prepared.unwrap_or_else(|error| {
            self.results.partial |= error.downcast_ref() == Some(&Fault::ContextLost);
            (untimed(&self.jobs[job], Outcome::Failed, format!("{error:#}")), None)
        });
        self.results.results[job] = result;
        if let Some((mut prepared, setup_ms)) = prepared {
            self.lanes[job].setup_ms = setup_ms;
            // A sweep shows its largest scene.
            if self.jobs[job].case.cubes.0 > self.pictured_cubes {
                self.pictured_cubes = self.jobs[job].case.cubes.0;
                let params = prepared.frame_params(&self.target, 0);
                let jpeg = prepared.picture(params).and_then(|picture| picture.thumbnail());
                self.results.picture = jpeg.ok().map(|jpeg| BASE64_STANDARD.encode(jpeg));
            }
            self.field.push(Entry { job, memory, prepared });
        }
    }

    /// Runs the field's rounds in a share of the time that is left.
    fn race(&mut self, share: f64, settings: &Settings) -> Result<()> {
        let Some(first) = self.field.first().filter(|_| !self.results.partial) else {
            return Ok(());
        };
        let bare = Case {
            cubes: Cubes(1),
            pipeline: first.prepared.scene.case.pipeline,
            ..Case::default()
        };
        let prepared = self.bench.prepare(&Job::new(Mode::of::<Nothing>("nothing", ""), &bare))?;
        self.field.push(Entry { job: self.jobs.len(), memory: 0, prepared });

        let (now, budget) =
            (self.now(), Duration::from_secs_f64(settings.seconds.unwrap_or(DEFAULT_SECONDS)));
        let deadline = now + budget.saturating_sub(now).mul_f64(share);
        // A budget that was asked for is kept to as nearly as an interval allows.
        let least_rounds =
            if settings.seconds.is_some() { 3 } else { Estimate::ENOUGH_SAMPLES as u32 };
        let length =
            settings.frames.map_or(Length::Until { deadline, least_rounds }, Length::Frames);
        let heat = race(self, self.field.len(), length, self.rounds);

        for (entry, lane) in self.field.iter().zip(heat.lanes) {
            let all = &mut self.lanes[entry.job];
            all.samples.extend(lane.samples);
            all.gpu_ms.extend(lane.gpu_ms);
            all.failure = all.failure.take().or(lane.failure);
        }
        self.field.pop();
        self.rounds += heat.rounds;
        self.results.partial |= heat.cut_short;
        Ok(())
    }

    /// Frees the field, except for a small base case that later cases will be compared with:
    /// ratios are taken within a round.
    fn keep_bases(&mut self, later: &[(usize, u64)], small: u64) {
        let next = later.first().map(|&(job, _)| &self.jobs[job].case);
        let is_base = |entry: &Entry| {
            self.lanes[entry.job].failure.is_none()
                && next.is_some_and(|next| next.same_workload(&self.jobs[entry.job].case))
        };
        let base = self.field.drain(..).find(is_base);
        self.field.extend(base.filter(|base| base.memory <= small));
    }

    fn conclude(mut self) -> Result<Results> {
        let empty = self.lanes.pop().unwrap_or_default();
        self.results.empty_frame_ms =
            Estimate::of(empty.samples.iter().map(|sample| sample.frame_ms));
        for (result, lane) in self.results.results.iter_mut().zip(std::mem::take(&mut self.lanes)) {
            complete(result, lane);
        }
        rate::find_cubes_at_fps(
            self.bench,
            self.jobs,
            &self.target,
            &mut self.results,
            self.watcher,
        )?;
        results::add_speedups(&mut self.results.results);
        let settings = &mut self.results.settings;
        settings.seconds =
            settings.frames.is_none().then_some(settings.seconds.unwrap_or(DEFAULT_SECONDS));
        self.results.warnings = warnings::about(&self.results);
        Ok(self.results)
    }
}

impl Track for Run<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn sample(&mut self, lane: usize, round: u32, frames: u32) -> Result<Timing, SampleError> {
        let (prepared, raster) = (&mut self.field[lane].prepared, self.results.settings.raster);
        let params =
            FrameParams { raster, ..prepared.frame_params(&self.target, round % FRAMES_TIMED) };
        sample(prepared, params, frames).map_err(|error| match error.downcast_ref() {
            Some(Fault::ContextLost) => SampleError::ContextLost(error.to_string()),
            _ => SampleError::Failed(format!("{error:#}")),
        })
    }

    fn proceed(&mut self, done: f64) -> bool {
        self.watcher.progress("timing", self.span.0 + done * (self.span.1 - self.span.0));
        !self.watcher.interrupted()
    }
}

/// The empty frame: what every frame costs before a path does anything.
struct Nothing;

impl RenderPath for Nothing {
    const ABOUT: About =
        About { since: "any", summary: "", data: Data::Calls, needs: &[], instead: &[] };

    fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
        Self
    }

    fn draw(&mut self, _: &Gl<impl Probe>, _: &Pass) {}
}
