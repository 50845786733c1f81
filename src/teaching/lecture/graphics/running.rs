//! One case running in Compare: held to a size that keeps the controls working, counted once,
//! checked a little at a time, and timed now and then.

use std::time::Duration;

use anyhow::{Result, ensure};
use egui::TextureId;

use super::drawing::{Drawing, SLOWEST_FRAME_MS};
use super::picture::{ShownTarget, draw_once, steered};
use super::schedule::Schedule;
use crate::dataset::case::{Motion, Raster, Size};
use crate::dataset::scene::Scene;
use crate::draw::own;
use crate::gl::Observer;
use crate::measure::harness::{FrameParams, PreparedCase, Target};
use crate::measure::plan::Job;
use crate::measure::{
    Bench, CHECK_SIZE, FrameTimes, PictureCheck, SampleLength, Sampler, Sizing, WarmUp,
};
use crate::teaching::lecture::compare::{SceneArrays, ShownCase};
use crate::teaching::lecture::orbit::Orbit;
use crate::teaching::lecture::selection::objects;
use crate::units::grouped;

/// How long a frame may spend on checking the picture.
const CHECK_SLICE_MS: f64 = 60.0;
/// One measurement takes samples for this long. It goes on up to the second time while it has
/// fewer than three, or while they are not steady.
const MEASURING_MS: [f64; 2] = [200.0, 1000.0];
/// With more objects than this, each is too small for its vertices to be seen moving.
const MOST_WITHOUT_CLOSE_UP: u32 = 30;

pub struct RunningCase {
    prepared: PreparedCase,
    /// `None` once the picture has been checked.
    check: Option<(PictureCheck, Target)>,
    timer: Timer,
    rest_until: Duration,
    /// One object of the same case.
    close_up: Option<PreparedCase>,
    close_up_picture: Option<ShownTarget>,
}

/// All that starts again with the figures.
#[derive(Default)]
struct Timer {
    sampler: Sampler,
    warm_up: WarmUp,
    schedule: Schedule,
    /// The samples of the present measurement, and their time. There are none during its warm-up.
    samples: u32,
    sampled_ms: f64,
}

impl RunningCase {
    pub(super) fn start(
        drawing: &mut Drawing,
        asked: &Job,
        target: &Target,
        raster: Raster,
    ) -> Result<(Self, ShownCase)> {
        let (mut job, held) = hold(drawing, asked, target, raster)?;
        let bench = &mut *drawing.bench;
        let (mut prepared, observer) = (bench.prepare(&job)?, Observer::default());
        prepared.set_up_observed(&observer)?;
        let params = prepared.frame_params(target, 0);
        let counted = prepared.observe_steady_frame(params, &observer)?;
        if job.mode.is_own() {
            job.case.batch = own::batching(&job.case, counted.totals.draw_calls)?;
        }
        let needs_close_up =
            job.case.motion == Motion::Vertices && job.case.cubes.0 > MOST_WITHOUT_CLOSE_UP;
        let close_up = needs_close_up.then(|| bench.prepare(&job.with_cubes(1))).transpose()?;
        let shown = ShownCase { held, ..ShownCase::new(job, counted, arrays_of(&prepared.scene)) };
        let check = Some((PictureCheck::default(), Target::new(&bench.renderer, CHECK_SIZE)?));
        let (timer, rest_until, close_up_picture) = Default::default();
        Ok((Self { prepared, check, timer, rest_until, close_up, close_up_picture }, shown))
    }

    pub fn scene(&self) -> &Scene {
        &self.prepared.scene
    }

    /// Starts the figures again, because something that they depend on has changed.
    pub fn forget_times(&mut self, shown: &mut ShownCase) {
        (self.timer, shown.history) = Default::default();
    }

    /// Draws the scene. A frame that is too slow even with one object is followed by a rest, in
    /// which the controls run alone.
    pub(super) fn draw(
        &mut self,
        drawing: &mut Drawing,
        target: &Target,
        shown: &mut ShownCase,
    ) -> Result<()> {
        let now = drawing.bench.clock.now();
        // The first frame is shown before any checking, so that a key press answers at once.
        if shown.picture.is_some() {
            self.check_picture(drawing.bench, shown)?;
        }
        let may_be_timed = self.check.is_none() && shown.complaint.is_none();
        shown.is_being_measured = may_be_timed && self.timer.schedule.is_due(now);
        if now >= self.rest_until {
            let params = steered(&mut self.prepared, target, drawing.orbit);
            draw_once(&mut self.prepared, params)?;
            let slow = shown.recent().filter(|times| times.frame_ms > 3.0 * SLOWEST_FRAME_MS);
            let frame = Duration::from_secs_f64(slow.map_or(0.0, |times| times.frame_ms / 1e3));
            self.rest_until = now + 3 * frame;
        }
        Ok(())
    }

    /// Takes a step of the measurement that is due, and returns its sample if it has one.
    pub(super) fn measure(
        &mut self,
        bench: &Bench,
        (target, orbit, raster): (&Target, &Orbit, Raster),
        shown: &mut ShownCase,
    ) -> Result<Option<FrameTimes>> {
        let (params, timer) = (steered(&mut self.prepared, target, orbit), &mut self.timer);
        let params = FrameParams { raster, ..params };
        let sample = timer.sampler.step(bench, &mut self.prepared, params, SampleLength::Brief)?;
        let Some(times) = sample else { return Ok(None) };
        if timer.samples == 0 && timer.sampler.loads_gpu() && !timer.warm_up.ends_with(times) {
            return Ok(None);
        }
        shown.record(times);
        timer.samples += 1;
        timer.sampled_ms += times.frame_ms * f64::from(times.frames);
        let needs_more = timer.samples < 3 || shown.is_unsteady();
        if timer.sampled_ms >= MEASURING_MS[usize::from(needs_more)] {
            timer.schedule.take_break(bench.clock.now());
            (timer.samples, timer.sampled_ms, shown.is_being_measured) = (0, 0.0, false);
        }
        Ok(Some(times))
    }

    /// Draws the close-up, if the case has one. It gets its place once it has been shown, so until
    /// then it has any size.
    pub(super) fn draw_close_up(
        &mut self,
        drawing: &mut Drawing,
        size: Option<Size>,
    ) -> Result<Option<TextureId>> {
        let Some(prepared) = &mut self.close_up else { return Ok(None) };
        let size = size.unwrap_or(CHECK_SIZE);
        let picture = ShownTarget::sized(&mut self.close_up_picture, size, drawing)?;
        let params = prepared.frame_params(&picture.target, drawing.orbit.frame());
        draw_once(prepared, params)?;
        Ok(Some(picture.id))
    }

    fn check_picture(&mut self, bench: &mut Bench, shown: &mut ShownCase) -> Result<()> {
        let start = bench.clock.now();
        while let Some((check, target)) = &mut self.check
            && bench.clock.ms_since(start) < CHECK_SLICE_MS
        {
            if let Some(outcome) = check.step(bench, &mut self.prepared, target)? {
                (self.check, shown.complaint) = (None, outcome.complaint);
            }
        }
        Ok(())
    }
}

/// The job with as many of its objects as the lecture can bear, and why, if that is not all.
fn hold(
    drawing: &mut Drawing,
    asked: &Job,
    target: &Target,
    raster: Raster,
) -> Result<(Job, Option<String>)> {
    let bench = &mut *drawing.bench;
    asked.possible(bench.capabilities(), bench.mesh_stats(asked)?)?;
    let Sizing { count, excess, .. } = bench.size(asked, drawing.limits, target, raster)?;
    let (why, wanted) = (excess.unwrap_or_default(), asked.case.cubes.0);
    ensure!(count > 0, "even one of this mesh would {why}");
    let held = (count < wanted).then(|| {
        let (drawn, wanted) = (objects(&asked.case.mesh, count), grouped(wanted.into()));
        format!("Held at {drawn}: {wanted} would {why}")
    });
    Ok((asked.with_cubes(count), held))
}

fn arrays_of(scene: &Scene) -> SceneArrays {
    SceneArrays {
        vertex_bytes: scene.arrays.iter().map(|array| array.bytes().len() as u64).sum(),
        index_bytes: scene.passes().iter().map(|pass| pass.indices().len() as u64).sum(),
        translation_bytes: if scene.baked { 0 } else { size_of_val(scene.translations()) as u64 },
        vertices_move: scene.vertices_move(),
        objects_move: scene.objects_move(),
    }
}
