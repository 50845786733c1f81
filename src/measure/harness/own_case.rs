//! A user's path, set up for a scene. Its calls are watched once, before it may run at full speed.

use std::rc::Rc;

use anyhow::Result;

use super::{FrameParams, Renderer, StateGuard, Target};
use crate::dataset::case::{Motion, Raster};
use crate::dataset::scene::Scene;
use crate::draw::own::{Checks, Given, Mistake, Moment, OwnCode, OwnPath, Shading};
use crate::gl::{DriverQuery, Fault, Observed, Observer};
use crate::results::Verdict;

/// What the watched copy of a path did.
#[derive(Clone, Debug)]
pub struct Watched {
    /// In its set-up.
    pub set_up: Observed,
    /// In its second frame. A path may put work off until the first.
    pub frame: Observed,
    /// What may explain a wrong picture.
    pub hints: Vec<String>,
}

pub(super) struct OwnCase {
    code: &'static dyn OwnCode,
    moments: [Moment; 2],
    renderer: Rc<Renderer>,
    /// For what is drawn in a set-up, or while the calls are watched.
    unseen: Rc<Target>,
    path: Option<Box<dyn OwnPath>>,
    pub watched: Option<Watched>,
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
        Self { code, moments, renderer, unseen, path: None, watched: None }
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
        let (renderer, target) = (self.renderer.clone(), self.unseen.clone());
        let params =
            FrameParams { target: &target, viewpoint: scene.viewpoint(0), raster: Raster::On };
        if self.watched.is_none() {
            let watched = match self.watch(scene, params, false) {
                Err(error) if error.is::<Fault>() => self.watch(scene, params, true),
                watched => watched,
            };
            self.watched = Some(watched.map_err(as_mistake)?);
        }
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

    fn load(&mut self, scene: &Scene, checks: Option<Checks>) -> Result<()> {
        self.tear_down();
        self.path = Some(self.code.load(&self.renderer.device, scene, checks)?);
        Ok(())
    }

    fn watch(
        &mut self,
        scene: &mut Scene,
        params: FrameParams,
        every_call: bool,
    ) -> Result<Watched> {
        let (observer, renderer) = (Rc::new(Observer::default()), self.renderer.clone());
        self.load(scene, Some(Checks { observer: observer.clone(), every_call }))?;
        self.run(scene, params, |_, _, path| path.set_up())?;
        let set_up = observer.take();
        let now = scene.frame();
        let mut frame_at = |moment| {
            scene.advance(moment);
            let (hints, vertex_shader_runs) = self.run(scene, params, |_, state, path| {
                let gl = renderer.device.observed(&observer);
                DriverQuery::ShaderRuns.around(&renderer.device, || {
                    state.clear(&gl);
                    path.draw_frame();
                    gl.Flush();
                    path.hints()
                })
            })?;
            anyhow::Ok((Observed { vertex_shader_runs, ..observer.take() }, hints))
        };
        frame_at(now.wrapping_add(1))?;
        let (frame, hints) = frame_at(now)?;
        Ok(Watched { set_up, frame, hints })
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
