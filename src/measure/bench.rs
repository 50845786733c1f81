//! A context with its scenes and references: what any command needs to draw and time a case.

use std::rc::Rc;

use anyhow::Result;

use super::verify::References;
use super::{CheckOutcome, PictureCheck, frames_for, sample};
use crate::case::Raster;
use crate::clock::Clock;
use crate::gl::{Capabilities, Device};
use crate::harness::{FrameParams, PreparedCase, Renderer, Target};
use crate::plan::Job;
use crate::results::Estimate;
use crate::scene::{Lattice, MeshStats, SceneCache};

/// No driver needs seconds for this many vertices, so smaller scenes get no trial.
const SAFE_VERTICES: u64 = 500_000;
/// A shorter trial is too little to refuse a case on.
const LEAST_TRIAL_MS: f64 = 40.0;

/// A frame's time as a straight line over the number of objects.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    objects: f64,
    frame_ms: f64,
    ms_per_object: f64,
    /// The trial's set-up time for each object.
    pub setup_ms_per_object: f64,
}

impl Forecast {
    /// The line through a trial and the one before it. The bounds keep noise from making it absurd.
    fn new(objects: u32, frame_ms: f64, setup_ms: f64, before: Option<Self>) -> Self {
        let (objects, mean) = (f64::from(objects), frame_ms / f64::from(objects));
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
}

/// One context and the data drawn in it.
pub struct Bench {
    /// The context.
    pub renderer: Rc<Renderer>,
    /// The meshes and arrays.
    pub scenes: SceneCache,
    /// What every figure is timed by.
    pub clock: Rc<dyn Clock>,
    references: References,
}

impl Bench {
    /// Takes over a context.
    pub fn new(device: Device, scenes: SceneCache, clock: Rc<dyn Clock>) -> Result<Self> {
        Ok(Self {
            renderer: Renderer::new(device)?,
            scenes,
            clock,
            references: References::default(),
        })
    }

    /// What the context can do.
    pub fn capabilities(&self) -> &Capabilities {
        &self.renderer.device.capabilities
    }

    /// The size of a job's mesh.
    pub fn mesh_stats(&self, job: &Job) -> Result<MeshStats> {
        self.scenes.mesh_stats(&job.case)
    }

    /// Builds a job's scene, or says why the job cannot exist here. The path is set up at its
    /// first frame, if not before.
    pub fn prepare(&mut self, job: &Job) -> Result<PreparedCase> {
        self.prepare_in(Lattice::new(job.case.cubes.0), job)
    }

    /// The same in a lattice that is given.
    pub fn prepare_in(&mut self, lattice: Lattice, job: &Job) -> Result<PreparedCase> {
        let mesh = self.mesh_stats(job)?;
        job.possible(self.capabilities(), mesh)?;
        let scene =
            self.scenes.scene_in(lattice, &job.case, job.packing(self.capabilities(), mesh))?;
        Ok(PreparedCase::new(&self.renderer, job.mode, scene))
    }

    /// Sets a path up afresh, and returns the milliseconds that this took. A driver may put work
    /// off until the first draw, so what the first frame takes beyond the second is added.
    pub fn time_set_up(&self, prepared: &mut PreparedCase, target: &Target) -> Result<f64> {
        let (clock, device) = (&self.clock, &self.renderer.device);
        let params = prepared.frame_params(target, 0);
        prepared.tear_down();
        device.finish();
        let start = clock.now();
        prepared.set_up()?;
        let calls_ms = clock.ms_since(start);
        let [first_ms, second_ms] = prepared.with_state(params, |frames| {
            device.finish();
            [(); 2].map(|()| {
                let start = clock.now();
                frames.submit();
                device.finish();
                clock.ms_since(start)
            })
        })?;
        Ok(calls_ms + (first_ms - second_ms).max(0.0))
    }

    /// Checks one more frame of a runner's picture, and returns the verdict once there is one.
    pub fn check_step(
        &mut self,
        check: &mut PictureCheck,
        prepared: &mut PreparedCase,
        target: &Target,
    ) -> Result<Option<CheckOutcome>> {
        check.step(prepared, target, &mut self.references)
    }

    /// Checks a runner's picture.
    pub fn check(&mut self, prepared: &mut PreparedCase, target: &Target) -> Result<CheckOutcome> {
        let mut check = PictureCheck::default();
        loop {
            if let Some(verdict) = self.check_step(&mut check, prepared, target)? {
                return Ok(verdict);
            }
        }
    }

    /// Predicts a job's frame time from smaller scenes, well enough to compare with `limit_ms`;
    /// `None` if it is too small to need that, or has too few objects to make smaller.
    pub fn forecast(
        &mut self,
        job: &Job,
        target: &Target,
        raster: Raster,
        limit_ms: f64,
    ) -> Result<Option<Forecast>> {
        let (each, wanted) = (job.vertices_per_object(self.mesh_stats(job)?), job.case.cubes.0);
        if each * u64::from(wanted) <= SAFE_VERTICES || wanted == 1 {
            return Ok(None);
        }
        let mut objects = (SAFE_VERTICES / 16 / each).max(1) as u32;
        let mut before: Option<Forecast> = None;
        loop {
            let mut prepared = self.prepare(&job.with_cubes(objects))?;
            let setup_ms = self.time_set_up(&mut prepared, target)?;
            let frame_ms = quick_time(&mut prepared, target, raster, 2)?;
            let forecast = Forecast::new(objects, frame_ms, setup_ms, before);
            // Small trials predict too much, since filling pixels grows far slower than the count.
            // So a prediction under the limit can be trusted early, and one over it only late.
            let trial_ms = frame_ms.max(setup_ms / 4.0);
            let settled = forecast.frame_ms(wanted) <= limit_ms
                || trial_ms >= (limit_ms / 16.0).max(LEAST_TRIAL_MS);
            if before.is_some() && settled || trial_ms > limit_ms / 2.0 || objects > wanted / 5 {
                return Ok(Some(forecast));
            }
            before = Some(forecast);
            objects *= 4;
        }
    }

    /// A job's frame time from three samples, without checking its picture.
    pub fn quick_time(&mut self, job: &Job, target: &Target, raster: Raster) -> Result<f64> {
        quick_time(&mut self.prepare(job)?, target, raster, 3)
    }
}

/// The median of a few samples, after one to warm up.
fn quick_time(
    prepared: &mut PreparedCase,
    target: &Target,
    raster: Raster,
    samples: usize,
) -> Result<f64> {
    let params = FrameParams { raster, ..prepared.frame_params(target, 0) };
    let frames = frames_for(sample(prepared, params, 1)?.frame_ms);
    let times = (0..samples).map(|_| Ok(sample(prepared, params, frames)?.frame_ms));
    Ok(Estimate::of(times.collect::<Result<Vec<_>>>()?).map_or(0.0, |estimate| estimate.median))
}
