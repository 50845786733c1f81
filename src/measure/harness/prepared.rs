//! A path that has been set up for a scene.

use std::rc::Rc;

use anyhow::Result;

use super::own_case::OwnCase;
use super::{FrameParams, Picture, Renderer, StateGuard, Target, Watched};
use crate::dataset::case::{Raster, Upload};
use crate::dataset::scene::{Scene, topologies};
use crate::draw::own::OwnPath;
use crate::draw::{AnyFactory, AnyPath, Code, Mode, RING_REGIONS, ReadyPath};
use crate::gl::{DriverQuery, Gl, Observed, Observer, Probe, Silent};

/// A path with its scene and its GL objects, which it frees when dropped.
pub struct PreparedCase {
    /// The path.
    pub mode: Mode,
    /// What it draws.
    pub scene: Scene,
    /// The context that it lives in.
    pub renderer: Rc<Renderer>,
    path: Path,
    /// Whether its last frame showed the later of a stream's two moments.
    drew_later: bool,
}

enum Path {
    BuiltIn(&'static dyn AnyFactory, Option<Box<dyn ReadyPath>>),
    Own(Box<OwnCase>),
}

enum DrawingPath<'a> {
    BuiltIn(&'a mut (dyn ReadyPath + 'static)),
    Own(&'a mut (dyn OwnPath + 'static)),
}

/// Draws frames with the same parameters.
pub struct Frames<'a> {
    renderer: &'a Renderer,
    target: &'a Target,
    state: &'a StateGuard<'a>,
    scene: &'a mut Scene,
    path: DrawingPath<'a>,
    /// A stream shows this frame of the motion and the next by turns.
    moment: u32,
    shows_later: bool,
    drew_later: &'a mut bool,
    is_on_spare: bool,
}

impl PreparedCase {
    /// A case that has yet to be set up. Only a user's path asks for `unseen`, a picture that nobody
    /// looks at.
    pub fn new(
        renderer: &Rc<Renderer>,
        mode: Mode,
        scene: Scene,
        unseen: impl FnOnce() -> Result<Rc<Target>>,
    ) -> Result<Self> {
        let path = match mode.code {
            Code::BuiltIn(factory) => Path::BuiltIn(factory, None),
            Code::Own(code) => Path::Own(OwnCase::new(code, renderer, unseen()?, &scene).into()),
        };
        Ok(Self { mode, scene, renderer: renderer.clone(), path, drew_later: false })
    }

    /// Sets the path up afresh, and waits for the driver.
    pub fn set_up(&mut self) -> Result<()> {
        self.set_up_within(|calls| calls())
    }

    /// The same, but `around` is handed the path's own part to run, so that it can time it.
    pub fn set_up_within(&mut self, around: impl FnOnce(&mut dyn FnMut())) -> Result<()> {
        self.clear_the_way();
        let (device, scene) = (&self.renderer.device, &mut self.scene);
        match &mut self.path {
            Path::BuiltIn(factory, path) => around(&mut || {
                *path = Some(factory.set_up_silent(&device.silent(), scene));
                device.finish();
            }),
            Path::Own(own) => own.set_up(scene, around)?,
        }
        Ok(device.check()?)
    }

    /// Sets the path up afresh with its calls counted. A user's are [`watched`](Self::watched).
    pub fn set_up_observed(&mut self, observer: &Observer) -> Result<()> {
        self.clear_the_way();
        let Path::BuiltIn(factory, path) = &mut self.path else { return self.set_up() };
        let gl = self.renderer.device.observed(observer);
        *path = Some(factory.set_up_observed(&gl, &self.scene));
        Ok(self.renderer.device.check()?)
    }

    /// What a user's path did, once it has been set up.
    pub fn watched(&self) -> Option<&Watched> {
        if let Path::Own(own) = &self.path { own.watched.as_ref() } else { None }
    }

    /// Makes a user's path a watched copy, whose draws are held against the scene. It is not for timing.
    pub fn watch_closely(&mut self) -> Result<()> {
        self.clear_the_way();
        if let Path::Own(own) = &mut self.path { own.watch(&mut self.scene, true) } else { Ok(()) }
    }

    /// Why the picture of such a copy is wrong, if that can be told.
    pub fn cause(&self) -> Option<String> {
        if let Path::Own(own) = &self.path { own.cause() } else { None }
    }

    /// Fails if such a copy takes more memory or GL objects in every frame.
    pub fn check_for_leaks(&mut self) -> Result<()> {
        if let Path::Own(own) = &mut self.path {
            own.check_for_leaks(&mut self.scene)
        } else {
            Ok(())
        }
    }

    /// As [`Data::streams`](crate::draw::Data::streams), for this case.
    pub fn streams(&self) -> bool {
        let mut data = self.mode.about.data;
        // A user's path declares nothing, but it must be timed as one of ours with its calls is.
        if let Some(Watched { frame: Observed { totals, .. }, .. }) = self.watched() {
            data.kept = totals.bytes_sent() == totals.translation_bytes;
        }
        data.streams(self.scene.case.motion)
    }

    /// Moves the scene to a frame, and returns the parameters of that frame.
    pub fn frame_params<'a>(&mut self, target: &'a Target, frame: u32) -> FrameParams<'a> {
        self.scene.advance(frame);
        FrameParams { target, viewpoint: self.scene.viewpoint(frame), raster: Raster::On }
    }

    /// Sets the state for a frame, lets `work` draw frames, and reports any GL error.
    pub fn with_state<T>(
        &mut self,
        params: FrameParams,
        work: impl FnOnce(&mut Frames) -> T,
    ) -> Result<T> {
        let is_set_up = match &self.path {
            Path::BuiltIn(_, path) => path.is_some(),
            Path::Own(own) => own.is_set_up(),
        };
        if !is_set_up {
            self.set_up()?;
        }
        let is_instanced = self.is_instanced();
        let (renderer, target, scene) = (&*self.renderer, params.target, &mut self.scene);
        let (moment, drew_later) = (scene.frame(), &mut self.drew_later);
        let draw = |scene: &mut Scene, state: &StateGuard, path: DrawingPath| {
            let outcome = work(&mut Frames {
                renderer,
                target,
                state,
                scene,
                path,
                moment,
                shows_later: false,
                drew_later,
                is_on_spare: false,
            });
            scene.advance(moment);
            outcome
        };
        match &mut self.path {
            Path::BuiltIn(_, path) => {
                let state = StateGuard::new(renderer, scene, is_instanced, params)?;
                let path = path.as_deref_mut().expect("it has just been set up");
                let outcome = draw(scene, &state, DrawingPath::BuiltIn(path));
                renderer.device.check()?;
                Ok(outcome)
            }
            Path::Own(own) => own.with_state(scene, params, |scene, state, path| {
                draw(scene, state, DrawingPath::Own(path))
            }),
        }
    }

    /// Draws one frame and reads it back.
    pub fn picture(&mut self, params: FrameParams) -> Result<Picture> {
        self.with_state(params, |frames| frames.submit())?;
        Ok(params.target.read())
    }

    /// Counts a frame as it is once every region of a buffer ring has been used. The path must
    /// have been set up under the same observer.
    pub fn observe_steady_frame(
        &mut self,
        params: FrameParams,
        observer: &Observer,
    ) -> Result<Observed> {
        let mut seen = match self.watched() {
            Some(watched) => watched.frame.clone(),
            None => self.observe_built_in(params, observer)?,
        };
        // Some drivers answer the query without counting.
        let plausible = (seen.totals.vertices / 64).max(1)..=4 * seen.totals.vertices;
        seen.vertex_shader_runs.take_if(|runs| !plausible.contains(runs));
        // The emulated modes repeat the vertices of quads and strips. That is no more of the scene.
        seen.totals.vertices = self.vertices_in_scene();
        if seen.has_strips {
            seen.totals.triangles = seen.totals.triangles.min(self.triangles_in_scene());
        }
        Ok(seen)
    }

    fn observe_built_in(&mut self, params: FrameParams, observer: &Observer) -> Result<Observed> {
        let lead_in = if self.scene.case.upload == Upload::Persistent { RING_REGIONS } else { 0 };
        self.with_state(params, |frames| (0..lead_in).for_each(|_| frames.submit()))?;
        observer.take();
        let renderer = self.renderer.clone();
        let ((), vertex_shader_runs) = self.with_state(params, |frames| {
            DriverQuery::ShaderRuns.around(&renderer.device, || frames.observe(observer))
        })?;
        Ok(Observed { vertex_shader_runs, ..observer.take() })
    }

    /// Sets up a copy of the path that has no driver behind it, and lets `work` run its frames. A
    /// user's path gives `None`: it may need what the driver answers.
    pub fn without_driver<T>(
        &self,
        params: FrameParams,
        work: impl FnOnce(&mut dyn FnMut()) -> T,
    ) -> Result<Option<T>> {
        let Code::BuiltIn(factory) = self.mode.code else { return Ok(None) };
        let (gl, scene) = (&self.renderer.device.without_driver(), &self.scene);
        let state = StateGuard::new(&self.renderer, scene, self.is_instanced(), params)?;
        let mut path = factory.set_up_without_driver(gl, scene);
        Ok(Some(work(&mut || {
            path.update_any(gl, scene);
            state.passes(gl, scene, |pass| path.draw_any(gl, pass));
        })))
    }

    /// The triangles of all its objects.
    pub fn triangles_in_scene(&self) -> u64 {
        u64::from(self.scene.case.cubes.0) * self.scene.mesh.stats().triangles
    }

    /// The vertices that the scene's primitives name, repeats included.
    fn vertices_in_scene(&self) -> u64 {
        let each: usize = topologies(&self.scene.mesh, &self.scene.case)
            .iter()
            .map(|topology| topology.indices.len())
            .sum();
        u64::from(self.scene.case.cubes.0) * each as u64
    }

    fn is_instanced(&self) -> bool {
        self.mode.about.data.instanced
    }

    /// Frees what the path has set up. Its next frame sets it up again.
    pub fn tear_down(&mut self) {
        match &mut self.path {
            Path::BuiltIn(_, path) => {
                if let Some(path) = path.take() {
                    AnyPath::<Silent>::tear_down_any(path, &self.renderer.device.silent());
                }
            }
            Path::Own(own) => own.tear_down(),
        }
    }

    fn clear_the_way(&mut self) {
        self.tear_down();
        self.renderer.bind_vertex_array(self.is_instanced());
        self.renderer.device.finish();
    }
}

impl Drop for PreparedCase {
    fn drop(&mut self) {
        self.tear_down();
        // An error left by a broken path must not be blamed on the next.
        let _ = self.renderer.device.check();
    }
}

impl Frames<'_> {
    /// Makes one frame's calls, unwatched, without flushing.
    pub fn submit(&mut self) {
        self.calls(&self.renderer.device.silent());
    }

    /// Works out the other moment of the motion, so that [`move_scene`](Self::move_scene) need not.
    pub fn work_out_motion(&mut self) {
        self.scene.advance(self.moment.wrapping_add(1));
        self.scene.advance(self.moment);
    }

    /// Goes to the moment that the last frame did not show, so that what moves is always new.
    pub fn move_scene(&mut self) {
        if self.shows_later != *self.drew_later {
            return;
        }
        self.shows_later ^= true;
        match &mut self.path {
            DrawingPath::BuiltIn(_) => {
                self.scene.advance(self.moment.wrapping_add(self.shows_later.into()))
            }
            DrawingPath::Own(path) => path.move_scene(),
        }
    }

    /// Goes to the other of two pictures, as a window's swap does. Mali and ANGLE on Vulkan end a
    /// frame only at such a change, whatever is flushed.
    pub fn switch_picture(&mut self) {
        self.is_on_spare ^= true;
        self.target.switch_to(self.is_on_spare);
    }

    /// Hands what has been submitted to the GPU.
    pub fn flush(&self) {
        self.renderer.device.silent().Flush();
    }

    /// One whole frame, with its calls counted.
    fn observe(&mut self, observer: &Observer) {
        let gl = self.renderer.device.observed(observer);
        self.calls(&gl);
        gl.Flush();
    }

    fn calls<P: Probe>(&mut self, gl: &Gl<P>)
    where
        dyn ReadyPath: AnyPath<P>,
    {
        *self.drew_later = self.shows_later;
        self.state.clear(gl);
        match &mut self.path {
            DrawingPath::BuiltIn(path) => {
                path.update_any(gl, self.scene);
                self.state.passes(gl, self.scene, |pass| path.draw_any(gl, pass));
            }
            DrawingPath::Own(path) => path.draw_frame(),
        }
    }
}
