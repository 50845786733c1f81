//! A context with its scenes, references and clock: what any host needs to draw and time a case.

use std::rc::Rc;

use anyhow::Result;

use super::references::{Reference, References};
use crate::dataset::case::{Batching, Case, Cubes, MeshName, Pipeline, Primitive, Shape, Size};
use crate::dataset::scene::{Lattice, MeshStats, Scene, SceneCache};
use crate::gl::{Capabilities, Device, Feature};
use crate::measure::clock::Clock;
use crate::measure::harness::{FrameParams, Frames, PreparedCase, QuadSplit, Renderer, Target};
use crate::measure::plan::Job;
use crate::paths::{client_arrays::ClientArrays, vbo::Vbo};

/// A size at which pictures are quick to check, and large enough for a wrong triangle to show.
pub const CHECK_SIZE: Size = Size { width: 320, height: 180 };

const UNSEEN_SIZE: Size = Size { width: 32, height: 18 };

/// The user asked to stop in the middle of a step.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it was stopped")]
pub struct Interrupted;

/// The milliseconds of one try at setting a path up.
#[derive(Clone, Copy, Debug)]
pub struct SetUpTimes {
    /// The path's set-up. A driver may put work off until the first draw, so this includes what the
    /// first frame takes beyond the second.
    pub set_up_ms: f64,
    /// That second frame, alone.
    pub frame_ms: f64,
}

/// One context and the data drawn in it.
pub struct Bench {
    /// The context.
    pub renderer: Rc<Renderer>,
    /// The meshes and arrays.
    pub scenes: SceneCache,
    /// What every figure is timed by.
    pub clock: Rc<dyn Clock>,
    /// Is asked between the frames of a step whether to stop. For a host that can learn of
    /// Ctrl-C while a step runs.
    pub interrupted: fn() -> bool,
    /// Whether the driver counts primitives rightly, without instances and with.
    pub(super) primitive_query_works: [Option<bool>; 2],
    references: References,
    /// One for all the user's paths. Freeing a small picture can slow radeonsi for every case.
    unseen: Option<Rc<Target>>,
}

impl Bench {
    /// Takes over a context.
    pub fn new(device: Device, scenes: SceneCache, clock: Rc<dyn Clock>) -> Result<Self> {
        let (renderer, interrupted) = (Renderer::new(device)?, || false);
        let (primitive_query_works, references) = Default::default();
        Ok(Self {
            renderer,
            scenes,
            clock,
            interrupted,
            primitive_query_works,
            references,
            unseen: None,
        })
    }

    /// What the context can do.
    pub fn capabilities(&self) -> &Capabilities {
        &self.renderer.device.capabilities
    }

    pub(super) fn is_software(&self) -> bool {
        self.renderer.device.driver.software
    }

    /// Whether fences hold the CPU back here. A case that sends data then gets one in each frame.
    pub(super) fn sets_fences(&self) -> bool {
        !self.is_software() && self.capabilities().has(Feature::Fences)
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
        let packing = job.packing(self.capabilities(), mesh);
        let scene = self.scenes.scene_in(lattice, &job.case, packing)?;
        PreparedCase::new(&self.renderer, job.mode, scene, || {
            if let Some(unseen) = &self.unseen {
                return Ok(unseen.clone());
            }
            Ok(self.unseen.insert(Target::new(&self.renderer, UNSEEN_SIZE)?.into()).clone())
        })
    }

    /// The case of the empty frame: what every frame costs, whatever it shows. It draws three
    /// points, because some drivers drop a clear that no draw follows.
    pub fn empty_frame(&self, pipeline: Pipeline) -> Job {
        let (mesh, primitive) = (MeshName::BuiltIn(Shape::Triangle), Primitive::Points);
        let merged = Case { cubes: Cubes(1), batch: Batching::Merged, ..Case::default() };
        self.plain_job(Case { mesh, primitive, pipeline, ..merged })
    }

    /// `flags` drawn from buffers, or from client arrays where there are none.
    pub(super) fn plain_job(&self, flags: Case) -> Job {
        let has_buffers = Vbo::MODE.runs_on(self.capabilities()).is_ok();
        Job::new(if has_buffers { Vbo::MODE } else { ClientArrays::MODE }, &flags)
    }

    /// Sets a path up afresh, and draws its first two frames.
    pub fn time_set_up(
        &self,
        prepared: &mut PreparedCase,
        params: FrameParams,
    ) -> Result<SetUpTimes> {
        let mut calls_ms = 0.0;
        prepared.set_up_within(|calls| {
            let start = self.clock.now();
            calls();
            calls_ms = self.clock.ms_since(start);
        })?;
        prepared.with_state(params, |frames| {
            let (first_ms, frame_ms) = (self.lone_frame_ms(frames)?, self.lone_frame_ms(frames)?);
            Ok(SetUpTimes { set_up_ms: calls_ms + (first_ms - frame_ms).max(0.0), frame_ms })
        })?
    }

    /// The time of one frame alone, from its first call to its last pixel. It is no frame time,
    /// because the CPU and the GPU do not work side by side.
    pub(super) fn lone_frame_ms(&self, frames: &mut Frames) -> Result<f64, Interrupted> {
        self.go_on()?;
        self.renderer.device.finish();
        let start = self.clock.now();
        frames.submit();
        self.renderer.device.finish();
        Ok(self.clock.ms_since(start))
    }

    /// As [`References::get`].
    pub(super) fn reference(
        &mut self,
        scene: &Scene,
        frame: (FrameParams, u32, QuadSplit),
    ) -> Result<&Reference> {
        let interrupted = self.interrupted;
        let go_on = || if interrupted() { Err(Interrupted.into()) } else { Ok(()) };
        self.references.get(&self.renderer, scene, frame, go_on)
    }

    pub(super) fn go_on(&self) -> Result<(), Interrupted> {
        if (self.interrupted)() { Err(Interrupted) } else { Ok(()) }
    }
}
