//! Predicts what a large scene will cost from trials of smaller ones.

use anyhow::Result;

use super::Bench;
use super::stopwatch::in_a_row;
use crate::case::{Case, MeshName, Raster, Shape, Subdivide};
use crate::harness::{FrameParams, Target};
use crate::plan::Job;

/// No driver needs a second for this many vertices, so smaller scenes get no trial.
const SAFE_VERTICES: u64 = 500_000;
/// Filling pixels grows far slower than the count, so a shorter trial predicts too much.
const LEAST_TRIAL_MS: f64 = 30.0;

/// A frame's time as a straight line over the number of objects.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    objects: f64,
    frame_ms: f64,
    ms_per_object: f64,
    /// The time to build the scene and set the path up, for each object.
    pub setup_ms_per_object: f64,
}

impl Forecast {
    /// The line through a trial and the one before it. The bounds keep noise from making it absurd.
    fn new(objects: f64, frame_ms: f64, setup_ms: f64, before: Option<Self>) -> Self {
        let mean = frame_ms / objects;
        let slope =
            before.map_or(mean, |before| (frame_ms - before.frame_ms) / (objects - before.objects));
        Self {
            objects,
            frame_ms,
            ms_per_object: slope.clamp(mean / 4.0, mean),
            setup_ms_per_object: setup_ms / objects,
        }
    }

    /// The expected time of a frame.
    pub fn frame_ms(&self, objects: u32) -> f64 {
        self.frame_ms + self.ms_per_object * (f64::from(objects) - self.objects)
    }

    /// The most objects that are expected to fit a time.
    pub fn objects_within(&self, frame_ms: f64) -> u32 {
        (self.objects + (frame_ms - self.frame_ms) / self.ms_per_object) as u32
    }

    /// Whether it reaches a count from below, which is the only way that it is good for.
    pub(super) fn covers(&self, objects: u32) -> bool {
        self.objects <= f64::from(objects)
    }

    /// Whether the trial was long enough to speak for any larger count too.
    pub(super) fn is_firm(&self) -> bool {
        self.frame_ms.max(self.setup_ms_per_object * self.objects / 4.0) >= LEAST_TRIAL_MS
    }
}

impl Bench {
    /// Predicts a job's times; `None` if it is too small to need that.
    pub fn forecast(
        &mut self,
        job: &Job,
        target: &Target,
        raster: Raster,
    ) -> Result<Option<Forecast>> {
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
            let start = self.clock.now();
            let mut prepared = self.prepare(&trial.with_cubes(count))?;
            prepared.set_up()?;
            let setup_ms = self.clock.ms_since(start);
            let params = FrameParams { raster, ..prepared.frame_params(target, 0) };
            let frame_ms = prepared.with_state(params, |frames| {
                in_a_row(self, frames, 1)?;
                anyhow::Ok(in_a_row(self, frames, 2)?.total_ms / 2.0)
            })??;
            let objects = f64::from(count) * trial_each as f64 / each as f64;
            let forecast = Forecast::new(objects, frame_ms.max(1e-3), setup_ms, before);
            let enough = forecast.is_firm() && (before.is_some() || frame_ms > 200.0);
            if enough || objects > f64::from(job.case.cubes.0) / 5.0 {
                return Ok(Some(forecast));
            }
            before = Some(forecast);
            count *= 4;
        }
    }
}
