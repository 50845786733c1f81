//! The Race view's work: a search and a block of objects for each lane.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::drawing::Drawing;
use super::picture::{ShownTarget, draw_once, steered};
use super::schedule::Schedule;
use crate::dataset::case::{Raster, Size};
use crate::dataset::scene::Lattice;
use crate::measure::harness::{FrameParams, PreparedCase, Target};
use crate::measure::plan::Job;
use crate::measure::{
    Bench, CHECK_SIZE, RateGoal, RateSearch, SceneLimits, SearchState, SearchStep,
};
use crate::teaching::lecture::orbit::Orbit;
use crate::teaching::lecture::race::{Lane, RaceView};
use crate::teaching::lecture::selection::Selection;

/// The vertices of the first block: 50 cubes.
const FIRST_VERTICES: u64 = 50 * 36;
/// Slow enough for an audience to watch the blocks grow.
const GROWTH: f64 = 3.0;

#[derive(Default)]
pub struct RaceGraphics {
    /// In the order of the view's lanes; `None` for one that cannot race.
    lanes: Vec<Option<LaneGraphics>>,
    started_with: Option<RaceSettings>,
    /// The lanes whose searches have a turn before the next break. The first has it now.
    turns: VecDeque<usize>,
    schedule: Schedule,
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
        let jobs = selection.compared_modes.iter().map(|&mode| selection.job(mode).with_cubes(1));
        let (budget_ms, raster) = (selection.race_ms, selection.raster);
        let settings = RaceSettings { jobs: jobs.collect(), budget_ms, raster, size };
        if view.lanes.is_empty() || self.started_with.as_ref() != Some(&settings) {
            self.start(drawing, &settings, view);
        }
        let largest = self.largest();
        for number in 0..self.lanes.len() {
            let Some(graphics) = &mut self.lanes[number] else { continue };
            let drawn = graphics.draw(drawing, size, largest, &mut view.lanes[number]);
            self.end_if_failed(number, drawn, view);
        }
        Ok(())
    }

    /// Whether a search wants a step.
    pub(super) fn is_due(&self, now: Duration) -> bool {
        self.lanes.iter().any(Option::is_some) && self.schedule.is_due(now)
    }

    /// Gives a search a step, and says whether to go on before the lanes are shown.
    pub(super) fn measure(
        &mut self,
        bench: &mut Bench,
        orbit: &Orbit,
        view: &mut RaceView,
    ) -> bool {
        if self.turns.is_empty() {
            self.turns = self.lanes.iter().positions(Option::is_some).collect();
        }
        let (largest, raster) = (self.largest(), self.started_with.as_ref().map(|it| it.raster));
        let Some((&number, raster)) = self.turns.front().zip(raster) else { return false };
        let step = self.lanes[number].as_mut().map(|lane| lane.step(bench, orbit, raster, largest));
        if matches!(step, Some(Ok(SearchStep::Unfinished))) {
            return true;
        }
        self.end_if_failed(number, step.transpose().map(drop), view);
        self.turns.pop_front();
        let searches = |lane: &LaneGraphics| lane.search.state() == SearchState::Searching;
        if self.lanes[number].as_ref().is_some_and(searches) {
            self.turns.push_back(number);
        }
        if self.turns.is_empty() {
            self.schedule.take_break(bench.clock.now());
        }
        // The counts of one turn each are shown together, since every frame costs a wait for quiet.
        self.turns.front().is_some_and(|&next| next > number)
    }

    fn largest(&self) -> u32 {
        self.lanes.iter().flatten().map(|lane| lane.search.count()).max().unwrap_or(1)
    }

    fn end_if_failed(&mut self, number: usize, outcome: Result<()>, view: &mut RaceView) {
        if let Err(error) = outcome {
            let (lane, refusal) = (&mut view.lanes[number], Some(format!("{error:#}")));
            (*lane, self.lanes[number]) = (Lane { refusal, ..Lane::new(lane.job.clone()) }, None);
        }
    }

    fn start(&mut self, drawing: &mut Drawing, settings: &RaceSettings, view: &mut RaceView) {
        *self = Self { started_with: Some(settings.clone()), ..Self::default() };
        let memory = drawing.limits.memory / settings.jobs.len() as u64;
        let limits = SceneLimits { memory, frame_ms: settings.budget_ms, ..drawing.limits };
        view.lanes = settings.jobs.iter().cloned().map(Lane::new).collect();
        for lane in &mut view.lanes {
            let started = LaneGraphics::start(drawing.bench, &lane.job, limits);
            lane.refusal = started.as_ref().err().map(|error| format!("{error:#}"));
            self.lanes.push(started.ok());
        }
    }
}

struct LaneGraphics {
    search: RateSearch,
    check_target: Target,
    picture: Option<ShownTarget>,
}

impl LaneGraphics {
    fn start(bench: &Bench, job: &Job, limits: SceneLimits) -> Result<Self> {
        let mesh = bench.mesh_stats(job)?;
        job.possible(bench.capabilities(), mesh)?;
        ensure!(job.most_that_fit(mesh, limits.memory) > 0, "even one of this mesh is too big");
        let first = (FIRST_VERTICES / job.vertices_per_object(mesh)) as u32;
        Ok(Self {
            search: RateSearch::new(bench, job, RateGoal { first, growth: GROWTH, limits })?,
            check_target: Target::new(&bench.renderer, CHECK_SIZE)?,
            picture: None,
        })
    }

    fn step(
        &mut self,
        bench: &mut Bench,
        orbit: &Orbit,
        raster: Raster,
        largest: u32,
    ) -> Result<SearchStep> {
        let target = &self.picture.as_ref().expect("a lane is drawn when it starts").target;
        let lattice = Lattice::tower(self.search.count(), target.size.aspect());
        let params = |case: &mut _| FrameParams { raster, ..framed(case, target, orbit, largest) };
        self.search.step(bench, lattice, params, Some(&self.check_target))
    }

    /// Draws the block, and tells the view of it.
    fn draw(
        &mut self,
        drawing: &mut Drawing,
        size: Size,
        largest: u32,
        lane: &mut Lane,
    ) -> Result<()> {
        let picture = ShownTarget::sized(&mut self.picture, size, drawing)?;
        (lane.picture, lane.search) = (Some(picture.id), self.search.state());
        if let Some(prepared) = self.search.prepared() {
            lane.count = match lane.search {
                SearchState::Confirmed(answer, _) => answer.cubes,
                _ => prepared.scene.case.cubes.0,
            };
            let params = framed(prepared, &picture.target, drawing.orbit, largest);
            draw_once(prepared, params)?;
        }
        Ok(())
    }
}

/// A block's frame, beside one of `largest` objects. Objects are one size in every lane. So a block's
/// volume shows its count, and one with a thousandth of the objects is still a tenth as wide.
fn framed<'a>(
    prepared: &mut PreparedCase,
    target: &'a Target,
    orbit: &Orbit,
    largest: u32,
) -> FrameParams<'a> {
    let radius = |lattice: Lattice| (lattice.half_size() + 0.5).length();
    let largest = Lattice::tower(largest, target.size.aspect());
    let mut params = steered(prepared, target, orbit);
    params.viewpoint.zoom *= (radius(prepared.scene.lattice) / radius(largest)).min(1.0);
    params
}
