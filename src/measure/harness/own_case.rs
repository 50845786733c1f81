//! A user's path, set up for a scene. Its calls are watched once, before it may run at full speed.

use std::rc::Rc;

use anyhow::Result;

use super::watched::{Growth, WatchedPath};
use super::{FrameParams, Renderer, StateGuard, Target};
use crate::dataset::case::{Motion, Raster};
use crate::dataset::scene::Scene;
use crate::draw::own::{Checks, Given, Inspector, Mistake, Moment, OwnCode, OwnPath, Shading};
use crate::gl::{DriverQuery, Fault, Observed};
use crate::results::{CallUses, Verdict};

/// The counts are the mean of this many frames, or of fewer if those have this many calls.
const COUNTED_FRAMES: u64 = 4;
const COUNTED_CALLS: u64 = 1_000_000;

/// What the watched copy of a path did.
#[derive(Clone, Debug)]
pub struct Watched {
    /// In its set-up.
    pub set_up: Observed,
    /// In a frame after the first, to which a path may put work off.
    pub frame: Observed,
    /// The kinds of call in both.
    pub uses: CallUses,
}

pub(super) struct OwnCase {
    code: &'static dyn OwnCode,
    moments: [Moment; 2],
    renderer: Rc<Renderer>,
    /// For what is drawn in a set-up, or while the calls are watched.
    unseen: Rc<Target>,
    path: Option<Box<dyn OwnPath>>,
    pub watched: Option<Watched>,
    /// Set while the path is a watched copy.
    inspector: Option<Rc<Inspector>>,
}

impl OwnCase {
    pub fn new(
        code: &'static dyn OwnCode,
        renderer: &Rc<Renderer>,
        unseen: Rc<Target>,
        scene: &Scene,
    ) -> Self {
        let renderer = renderer.clone();
        let moments = [(); 2].map(|()| Moment::of(scene));
        Self { code, moments, renderer, unseen, path: None, watched: None, inspector: None }
    }

    pub fn is_set_up(&self) -> bool {
        self.path.is_some()
    }

    /// Sets a fresh copy up. `around` is handed the part that counts as set-up.
    pub fn set_up(
        &mut self,
        scene: &mut Scene,
        around: impl FnOnce(&mut dyn FnMut()),
    ) -> Result<()> {
        if self.watched.is_none() {
            self.watch(scene, false)?;
        }
        let (renderer, target) = (self.renderer.clone(), self.unseen.clone());
        let params = unseen_params(&target, scene);
        self.load(scene, None)?;
        self.with_state(scene, params, |_, _, path| {
            renderer.device.finish();
            around(&mut || {
                path.set_up();
                renderer.device.finish();
            });
        })
    }

    /// Sets the state for a frame, with the path's own changes, and lets `work` use the path.
    pub fn with_state<T>(
        &mut self,
        scene: &mut Scene,
        params: FrameParams,
        work: impl FnOnce(&mut Scene, &StateGuard, &mut (dyn OwnPath + 'static)) -> T,
    ) -> Result<T> {
        self.run(scene, params, work).map_err(as_mistake)
    }

    pub fn tear_down(&mut self) {
        if let Some(path) = self.path.take() {
            path.unload(&self.renderer.device);
        }
    }

    /// Sets a watched copy up and counts its calls. It stays, for any further frames. `compares`
    /// has its draws held against the scene, so that it can give a [`cause`](Self::cause).
    pub fn watch(&mut self, scene: &mut Scene, compares: bool) -> Result<()> {
        let watched = match self.count(scene, compares, false) {
            Err(error) if error.is::<Fault>() => self.count(scene, compares, true),
            watched => watched,
        };
        self.watched = Some(watched.map_err(as_mistake)?);
        Ok(())
    }

    /// Why the watched copy's picture is wrong, if that can be told.
    pub fn cause(&self) -> Option<String> {
        self.path.as_ref()?.doubt().or_else(|| self.inspector.as_ref()?.cause())
    }

    /// Draws frames of the watched copy for as long as each takes more than the one before.
    pub fn check_for_leaks(&mut self, scene: &mut Scene) -> Result<()> {
        let (Some(inspector), target) = (self.inspector.clone(), self.unseen.clone()) else {
            return Ok(());
        };
        let mut growth = Growth::default();
        loop {
            let heap_bytes =
                self.with_state(scene, unseen_params(&target, scene), |_, _, path| {
                    path.draw_frame();
                    path.heap_bytes()
                })?;
            if !growth.goes_on(inspector.objects(), heap_bytes)? {
                return Ok(());
            }
        }
    }

    fn load(&mut self, scene: &Scene, checks: Option<Checks>) -> Result<()> {
        self.tear_down();
        self.inspector = checks.as_ref().map(|checks| checks.inspector.clone());
        let path = self.code.load(&self.renderer.device, scene, checks)?;
        self.path = Some(match self.inspector.clone() {
            Some(inspector) => Box::new(WatchedPath { path, inspector }),
            None => path,
        });
        Ok(())
    }

    fn count(&mut self, scene: &mut Scene, compares: bool, every_call: bool) -> Result<Watched> {
        let (renderer, target) = (self.renderer.clone(), self.unseen.clone());
        let inspector = Rc::new(Inspector::new(renderer.device.capabilities.api, scene, compares));
        let (observer, params, now) =
            (&inspector.observer, unseen_params(&target, scene), scene.frame());
        self.load(scene, Some(Checks { inspector: inspector.clone(), every_call }))?;
        self.run(scene, params, |_, _, path| path.set_up())?;
        let (set_up, set_up_uses) = (observer.take(), inspector.take_uses());
        let mut frame_at = |later: u64| {
            scene.advance(now.wrapping_add(later as u32));
            self.run(scene, params, |_, state, path| {
                let gl = renderer.device.observed(observer);
                let frame = || {
                    state.clear(&gl);
                    path.draw_frame();
                    gl.Flush();
                };
                DriverQuery::ShaderRuns.around(&renderer.device, frame).1
            })
        };
        frame_at(1)?;
        observer.take();
        let first_uses = inspector.take_uses();
        let (mut frames, mut vertex_shader_runs) = (0, None);
        while frames < COUNTED_FRAMES && observer.calls() < COUNTED_CALLS {
            vertex_shader_runs = frame_at(2 + frames)?;
            frames += 1;
        }
        scene.advance(now);
        let mut frame = Observed { vertex_shader_runs, ..observer.take() };
        frame.totals = frame.totals.divided_by(frames);
        frame.own_lines.values_mut().for_each(|calls| *calls = calls.div_ceil(frames));
        // What only the first frame does is set-up that was put off.
        let mut uses = CallUses { set_up: set_up_uses, frame: inspector.take_uses() };
        uses.set_up.extend(&first_uses - &uses.frame);
        Ok(Watched { set_up, frame, uses })
    }

    fn run<T>(
        &mut self,
        scene: &mut Scene,
        params: FrameParams,
        work: impl FnOnce(&mut Scene, &StateGuard, &mut (dyn OwnPath + 'static)) -> T,
    ) -> Result<T> {
        let (device, state) =
            (&self.renderer.device, StateGuard::for_own_path(&self.renderer, scene, params)?);
        let path = self.path.as_deref_mut().expect("it has been loaded");
        if scene.case.motion != Motion::None {
            let now = scene.frame();
            for (moment, later) in self.moments.iter_mut().zip(0..2).rev() {
                scene.advance(now.wrapping_add(later));
                *moment = Moment::of(scene);
            }
        }
        let (program, view) = (state.program().expect("the plan asks for shaders"), state.view());
        let [x, y, z, _] = view.block.light;
        let shading = Shading {
            program: program.name,
            translation_location: program.translation,
            camera: view.block.camera,
            projection: view.projection_matrix,
            view: view.view_matrix,
            light: [x, y, z],
        };
        path.enter(device, &Given::of(scene, &self.moments, shading));
        let outcome = work(scene, &state, path);
        let (left, checked) = (path.leave(device), device.check());
        if checked != Err(Fault::ContextLost) {
            left?;
        }
        checked?;
        Ok(outcome)
    }
}

fn unseen_params<'a>(target: &'a Target, scene: &Scene) -> FrameParams<'a> {
    FrameParams { target, viewpoint: scene.viewpoint(0), raster: Raster::On }
}

/// A GL error that no watched call raised is still the path's.
fn as_mistake(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(fault @ Fault::Error(_)) => {
            let reason = format!("{fault}, but not in the first frames, whose calls are watched");
            Mistake::new(Verdict::GlError, reason).into()
        }
        _ => error,
    }
}
