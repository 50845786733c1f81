//! The Race view's work: a search and a block of objects for each lane.

use anyhow::{Result, bail, ensure};

use super::picture::{ShownTarget, draw_once, steered};
use super::{CHECK_SIZE, Drawing, SLOWEST_FRAME_MS, SLOWEST_SETUP_MS};
use crate::case::{Raster, Size};
use crate::harness::{FrameParams, PreparedCase, Target};
use crate::lecture::race::{Lane, RaceView, SearchState};
use crate::lecture::selection::Selection;
use crate::measure::{Bench, Search, frames_for, sample};
use crate::plan::Job;
use crate::results::Estimate;
use crate::scene::Lattice;

/// The vertices of the first block: 50 cubes.
const FIRST_VERTICES: u64 = 50 * 36;
/// Slow enough for an audience to watch the blocks grow.
const GROWTH: f64 = 2.0;
/// The frames that decide whether a count fits, and those that confirm one that was found.
const FRAMES_TO_DECIDE: usize = 3;
const FRAMES_TO_CONFIRM: usize = 15;

#[derive(Default)]
pub struct RaceGraphics {
    /// In the order of the view's lanes; `None` for one that cannot race.
    lanes: Vec<Option<LaneGraphics>>,
    started_with: Option<RaceSettings>,
}

/// What the race starts again for.
#[derive(Clone, PartialEq)]
struct RaceSettings {
    jobs: Vec<Job>,
    budget_ms: f64,
    raster: Raster,
    size: Size,
}

impl RaceGraphics {
    pub(super) fn update(
        &mut self,
        drawing: &mut Drawing,
        selection: &Selection,
        view: &mut RaceView,
    ) -> Result<()> {
        let Some(size) = view.canvas.size() else { return Ok(()) };
        let jobs = selection.race_modes.iter().map(|&mode| selection.job(mode).with_cubes(1));
        let (budget_ms, raster) = (view.budget_ms, selection.raster);
        let settings = RaceSettings { jobs: jobs.collect(), budget_ms, raster, size };
        if view.lanes.is_empty() || self.started_with.as_ref() != Some(&settings) {
            let memory = drawing.max_memory / settings.jobs.len() as u64;
            self.lanes.clear();
            view.lanes = settings.jobs.iter().cloned().map(Lane::new).collect();
            for lane in &mut view.lanes {
                let started = LaneGraphics::start(drawing.bench, &lane.job, budget_ms, memory);
                lane.refusal = started.as_ref().err().map(|error| format!("{error:#}"));
                self.lanes.push(started.ok());
            }
            self.started_with = Some(settings.clone());
        }

        let largest =
            self.lanes.iter().flatten().map(|lane| lane.search.count()).max().unwrap_or(1);
        let (start, mut built_one) = (drawing.bench.clock.now(), false);
        for (slot, lane) in self.lanes.iter_mut().zip(&mut view.lanes) {
            let Some(graphics) = slot else { continue };
            // Large blocks are built one to a frame, so that the controls keep working.
            let has_time = !built_one || drawing.bench.clock.ms_since(start) < SLOWEST_FRAME_MS;
            let mut outcome = Ok(());
            if graphics.drawn() != graphics.search.count() && has_time {
                (outcome, built_one) = (graphics.build(drawing.bench, &lane.job, size), true);
            }
            if let Err(error) =
                outcome.and_then(|()| graphics.draw(drawing, &settings, largest, lane))
            {
                (*slot, lane.picture, lane.count) = (None, None, 0);
                lane.refusal = Some(format!("{error:#}"));
            }
        }
        Ok(())
    }
}

struct LaneGraphics {
    prepared: Option<PreparedCase>,
    picture: Option<ShownTarget>,
    search: Search,
    limit: u32,
    times: Vec<f64>,
}

impl LaneGraphics {
    fn start(bench: &mut Bench, job: &Job, budget_ms: f64, memory: u64) -> Result<Self> {
        let mesh = bench.mesh_stats(job)?;
        let limit = job.most_that_fit(mesh, memory);
        ensure!(limit > 0, "even one of this mesh is too big");
        let mut prepared = bench.prepare(&job.with_cubes(limit.min(2)))?;
        let target = Target::new(&bench.renderer, CHECK_SIZE)?;
        if let Some(complaint) = bench.check(&mut prepared, &target)?.complaint {
            bail!(complaint);
        }
        let first = (FIRST_VERTICES / job.vertices_per_object(mesh)) as u32;
        let search = Search::new(budget_ms, first, limit, GROWTH);
        Ok(Self { prepared: None, picture: None, search, limit, times: Vec::new() })
    }

    fn drawn(&self) -> u32 {
        self.prepared.as_ref().map_or(0, |prepared| prepared.scene.case.cubes.0)
    }

    /// Builds the block that the search wants next, and lowers the limit if that was slow.
    fn build(&mut self, bench: &mut Bench, job: &Job, size: Size) -> Result<()> {
        let (start, count) = (bench.clock.now(), self.search.count());
        (self.prepared, self.times) = (None, Vec::new());
        let lattice = Lattice::tower(count, size.aspect());
        self.prepared.insert(bench.prepare_in(lattice, &job.with_cubes(count))?).set_up()?;
        if bench.clock.ms_since(start) > SLOWEST_SETUP_MS {
            self.limit = count;
            self.search.cap(count);
        }
        Ok(())
    }

    fn draw(
        &mut self,
        drawing: &mut Drawing,
        &RaceSettings { budget_ms, raster, size, .. }: &RaceSettings,
        largest: u32,
        lane: &mut Lane,
    ) -> Result<()> {
        let drawn = self.drawn();
        let Some(prepared) = &mut self.prepared else { return Ok(()) };
        let picture = ShownTarget::sized(&mut self.picture, size, drawing)?;
        let mut params = steered(prepared, &picture.target, drawing.orbit);
        params.viewpoint.zoom *= block_scale(drawn, largest, size);
        // The first frame of a new block is its warm-up.
        let frames = self.times.last().map_or(1, |&ms| frames_for(ms));
        self.times.push(sample(prepared, FrameParams { raster, ..params }, frames)?.frame_ms);
        if raster == Raster::Off {
            draw_once(prepared, params)?;
        }
        lane.picture = Some(picture.id);
        lane.count = if self.search.answer() == Some(0) { 0 } else { drawn };
        lane.search = match self.search.answer() {
            None => SearchState::Searching,
            Some(count) if count >= self.limit => SearchState::AtLimit,
            Some(_) => SearchState::Found,
        };

        let Some(frame_ms) = Estimate::of(self.times[1..].iter().copied()) else { return Ok(()) };
        let (samples, frame_ms) = (frame_ms.samples, frame_ms.median);
        lane.frame_ms = Some(frame_ms);
        if drawn != self.search.count() {
            return Ok(());
        }
        if lane.search == SearchState::Searching {
            if samples >= FRAMES_TO_DECIDE || frame_ms < budget_ms / 2.0 {
                self.search.record(frame_ms);
            }
        } else if samples >= FRAMES_TO_CONFIRM {
            self.times.truncate(1);
            self.search.follow(frame_ms);
        }
        Ok(())
    }
}

/// The zoom that shows a block's objects at the size that those of the largest block have. So a
/// block's volume shows its count, and one with a thousandth of the objects is a tenth as wide.
fn block_scale(count: u32, largest: u32, size: Size) -> f32 {
    let radius = |count| (Lattice::tower(count, size.aspect()).half_size() + 0.5).length();
    (radius(count) / radius(largest)).min(1.0)
}
