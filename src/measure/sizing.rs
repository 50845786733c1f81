//! How many objects of a case stay within limits of memory and time. The times are predicted from
//! trials of smaller scenes.

use anyhow::Result;

use super::Bench;
use crate::dataset::case::{Case, MeshName, Raster, Shape, Subdivide};
use crate::measure::harness::{FrameParams, Target};
use crate::measure::plan::Job;
use crate::units::two_digits;
use crate::units::{self, rounded};

/// No driver needs a second for this many vertices, so smaller scenes get no trial.
const SAFE_VERTICES: u64 = 500_000;
/// Filling pixels grows far slower than the count, so a shorter trial predicts too much.
const LEAST_TRIAL_MS: f64 = 30.0;

/// What a scene may take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneLimits {
    /// In bytes.
    pub memory: u64,
    /// For one frame.
    pub frame_ms: f64,
    /// For building the scene and setting the path up.
    pub setup_ms: f64,
}

/// What a case takes, or is expected to take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub frame_ms: f64,
    /// Building the scene and setting the path up, once.
    pub setup_ms: f64,
}

/// How much of a job is within some limits.
#[derive(Clone, Debug)]
pub struct Sizing {
    /// Its objects that are; 0 if not even one fits in memory.
    pub count: u32,
    /// If that is not all, what all of them would do: `need over 2 GiB`.
    pub excess: Option<String>,
    /// What the whole job is expected to take; nothing if it is too small to need a trial.
    pub(super) cost: Cost,
}

/// A frame's time as a straight line over the number of objects.
#[derive(Clone, Copy, Debug)]
struct Forecast {
    objects: f64,
    frame_ms: f64,
    ms_per_object: f64,
    setup_ms_per_object: f64,
}

impl Forecast {
    /// The line through a trial and the one before it. The bounds keep noise from making it absurd.
    fn new(objects: f64, cost: Cost, before: Option<Self>) -> Self {
        let (frame_ms, mean) = (cost.frame_ms, cost.frame_ms / objects);
        let slope =
            before.map_or(mean, |before| (frame_ms - before.frame_ms) / (objects - before.objects));
        let setup_before = before.map_or(f64::INFINITY, |before| before.setup_ms_per_object);
        Self {
            objects,
            frame_ms,
            ms_per_object: slope.clamp(mean / 4.0, mean),
            setup_ms_per_object: setup_before.min(cost.setup_ms / objects),
        }
    }

    fn cost(&self, objects: u32) -> Cost {
        Cost {
            frame_ms: self.frame_ms + self.ms_per_object * (f64::from(objects) - self.objects),
            setup_ms: self.setup_ms_per_object * f64::from(objects),
        }
    }
}

impl Bench {
    /// Finds how many of a job's objects are within the limits.
    pub fn size(
        &mut self,
        job: &Job,
        limits: SceneLimits,
        target: &Target,
        raster: Raster,
    ) -> Result<Sizing> {
        let wanted = job.case.cubes.0;
        let mut count = wanted.min(job.most_that_fit(self.mesh_stats(job)?, limits.memory));
        let mut excess = format!("need over {}", units::memory(limits.memory));
        let mut cost = Cost::default();
        if let Some(line) = self.forecast(&job.with_cubes(count), target, raster)? {
            cost = line.cost(wanted);
            let by_frame = line.objects + (limits.frame_ms - line.frame_ms) / line.ms_per_object;
            let by_setup = limits.setup_ms / line.setup_ms_per_object;
            for (most, ms, what) in
                [(by_frame, cost.frame_ms, "a frame"), (by_setup, cost.setup_ms, "to set up")]
            {
                if most < f64::from(count) {
                    count = two_digits(most as u32);
                    excess = format!("take about {} s {what}", rounded(ms / 1e3));
                }
            }
        }
        let is_over = count < wanted || cost.frame_ms > limits.frame_ms;
        Ok(Sizing { count, excess: is_over.then_some(excess), cost })
    }

    /// Predicts a job's times; `None` if it is too small to need that.
    fn forecast(&mut self, job: &Job, target: &Target, raster: Raster) -> Result<Option<Forecast>> {
        let each = job.vertices_per_object(self.mesh_stats(job)?);
        if each * u64::from(job.case.cubes.0) <= SAFE_VERTICES {
            return Ok(None);
        }
        // Even one of a large mesh may be too much, so smaller ones stand in for it.
        let (mesh, subdivide) = (MeshName::BuiltIn(Shape::CubeFaces), Subdivide(16));
        let trial = match each > SAFE_VERTICES / 4 {
            true => Job::new(job.mode, &Case { mesh, subdivide, ..job.case.clone() }),
            false => job.clone(),
        };
        let trial_each = trial.vertices_per_object(self.mesh_stats(&trial)?);
        let mut count = (SAFE_VERTICES / 16 / trial_each).max(1) as u32;
        let mut before = None;
        loop {
            let cost = self.try_out(&trial.with_cubes(count), target, raster)?;
            let objects = f64::from(count) * trial_each as f64 / each as f64;
            let forecast = Forecast::new(objects, cost, before);
            let is_long = cost.frame_ms.max(cost.setup_ms / 4.0) >= LEAST_TRIAL_MS;
            if is_long && before.is_some() || objects > f64::from(job.case.cubes.0) / 5.0 {
                return Ok(Some(forecast));
            }
            before = Some(forecast);
            count *= 4;
        }
    }

    /// The fastest of three frames counts: a pause, or work that the driver put off, only adds time.
    fn try_out(&mut self, job: &Job, target: &Target, raster: Raster) -> Result<Cost> {
        let start = self.clock.now();
        let mut prepared = self.prepare(job)?;
        prepared.set_up()?;
        let setup_ms = self.clock.ms_since(start);
        let params = FrameParams { raster, ..prepared.frame_params(target, 0) };
        let frame_ms = prepared.with_state(params, |frames| {
            (0..3).try_fold(f64::INFINITY, |least, _| {
                anyhow::Ok(least.min(self.lone_frame_ms(frames)?))
            })
        })??;
        Ok(Cost { frame_ms: frame_ms.max(1e-3), setup_ms })
    }
}
