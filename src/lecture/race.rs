//! The Race view's work: each lane searches for the most cubes that fit the same budget.

use std::time::Instant;

use anyhow::{Result, bail};
use egui_glow::Painter;

use super::Setup;
use super::canvas::Canvas;
use super::compare::{CHECK_SIZE, mode_number};
use super::live::{SLOWEST_FRAME_MS, SLOWEST_SETUP_MS};
use super::orbit::Orbit;
use crate::case::Size;
use crate::harness::{PreparedCase, Target};
use crate::measure::{Bench, Search, frames_for, sample};
use crate::paths::MODES;
use crate::plan::Job;
use crate::results::Estimate;
use crate::scene::Lattice;

const FIRST_COUNT: u32 = 50;
/// Slow enough for a room to watch the piles grow.
const GROWTH: f64 = 2.0;
/// The frames that decide whether a count fits, and those that confirm a settled one.
const FRAMES_TO_DECIDE: usize = 3;
const FRAMES_TO_CONFIRM: usize = 15;

pub struct Lane {
    pub job: Job,
    /// Why it cannot race, if it cannot.
    pub out: Option<String>,
    /// The time of a frame at the present count.
    pub frame_ms: Option<f64>,
    prepared: Option<PreparedCase>,
    search: Search,
    limit: u32,
    times: Vec<f64>,
}

/// Where a lane's search stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Searching,
    Settled,
    /// It could draw more, but not hold or set up more.
    AtLimit,
}

impl Lane {
    fn new(bench: &mut Bench, job: Job, budget_ms: f64, memory: u64) -> Self {
        let mut qualify = || {
            let limit = job.most_that_fit(bench.mesh_stats(&job)?, memory);
            if limit == 0 {
                bail!("even one of this mesh is too big");
            }
            let mut prepared = bench.prepare(&job.with_cubes(limit.min(2)))?;
            match bench.check(&mut prepared, &Target::new(&bench.renderer, CHECK_SIZE)?)?.complaint
            {
                Some(complaint) => bail!(complaint),
                None => Ok(limit),
            }
        };
        let (limit, out) =
            qualify().map_or_else(|error| (0, Some(format!("{error:#}"))), |limit| (limit, None));
        let each = bench.mesh_stats(&job).map_or(1, |mesh| job.vertices_per_object(mesh));
        let search =
            Search::new(budget_ms, (u64::from(FIRST_COUNT) * 36 / each) as u32, limit, GROWTH);
        Self { job, out, frame_ms: None, prepared: None, search, limit, times: Vec::new() }
    }

    /// The cubes that this frame will show, since its text is laid out before its pile is built;
    /// 0 if not even one fits the budget.
    pub fn count(&self) -> u32 {
        if self.out.is_some() { 0 } else { self.search.answer().unwrap_or(self.search.count()) }
    }

    pub fn standing(&self) -> Standing {
        match self.search.answer() {
            None => Standing::Searching,
            Some(count) if count >= self.limit => Standing::AtLimit,
            Some(_) => Standing::Settled,
        }
    }

    fn drawn(&self) -> u32 {
        self.prepared.as_ref().map_or(0, |prepared| prepared.scene.case.cubes.0)
    }

    /// Builds the pile that the search wants next, and lowers the limit if that was slow.
    fn rebuild(&mut self, bench: &mut Bench, tower: Lattice) -> Result<()> {
        let (start, count) = (Instant::now(), self.search.count());
        (self.prepared, self.times) = (None, Vec::new());
        self.prepared.insert(bench.prepare_in(tower, &self.job.with_cubes(count))?).set_up()?;
        if start.elapsed().as_secs_f64() * 1e3 > SLOWEST_SETUP_MS {
            self.limit = count;
            self.search.cap(count);
        }
        Ok(())
    }

    fn draw(&mut self, target: &Target, orbit: &Orbit, budget_ms: f64) -> Result<()> {
        let drawn = self.drawn();
        let Some(prepared) = &mut self.prepared else { return Ok(()) };
        let mut params = prepared.frame_params(target, orbit.frame());
        params.viewpoint = orbit.applied_to(params.viewpoint);
        // The first frame of a new pile is its warm-up.
        let frames = self.times.last().map_or(1, |&ms| frames_for(ms));
        self.times.push(sample(prepared, params, frames)?.frame_ms);
        let Some(frame_ms) = Estimate::of(self.times[1..].iter().copied()) else { return Ok(()) };
        let (samples, frame_ms) = (frame_ms.samples, frame_ms.median);
        self.frame_ms = Some(frame_ms);

        if drawn != self.search.count() {
            return Ok(());
        }
        if self.standing() == Standing::Searching {
            let far_off = frame_ms < budget_ms / 2.0;
            if samples >= FRAMES_TO_DECIDE || far_off {
                self.search.record(frame_ms);
            }
        } else if samples >= FRAMES_TO_CONFIRM {
            self.times.truncate(1);
            self.search.follow(frame_ms);
        }
        Ok(())
    }
}

pub struct Race {
    pub budget_ms: f64,
    pub lanes: Vec<Lane>,
    /// By position in the registry.
    pub canvases: Vec<Canvas>,
    /// What the lanes were started on.
    terms: Option<(Vec<Job>, f64, Option<Size>)>,
    /// The cubes that the tower holds. All lanes have the same tower and the same camera, so a
    /// pile's height shows its count.
    capacity: u32,
}

impl Race {
    pub fn new(painter: &mut Painter) -> Self {
        let canvases = MODES.iter().map(|_| Canvas::new(painter)).collect();
        Self { budget_ms: 1e3 / 60.0, lanes: Vec::new(), canvases, terms: None, capacity: 0 }
    }

    /// Frees the piles; the next update starts the race again.
    pub fn reset(&mut self) {
        (self.lanes, self.terms) = (Vec::new(), None);
    }

    pub fn update(
        &mut self,
        bench: &mut Bench,
        setup: &Setup,
        orbit: &Orbit,
        max_memory: u64,
        painter: &mut Painter,
    ) -> Result<()> {
        let jobs: Vec<Job> =
            setup.lanes.iter().map(|&mode| setup.job(mode).with_cubes(1)).collect();
        let size = setup.lanes.first().and_then(|&mode| self.canvases[mode_number(mode)].size());
        let terms = (jobs, self.budget_ms, size);
        if self.terms.as_ref() != Some(&terms) {
            let memory = max_memory / terms.0.len().max(1) as u64;
            self.reset();
            self.lanes = terms
                .0
                .iter()
                .map(|job| Lane::new(bench, job.clone(), self.budget_ms, memory))
                .collect();
            (self.terms, self.capacity) = (Some(terms), 32 * FIRST_COUNT);
        }

        let most = self.lanes.iter().map(|lane| lane.search.count()).max().unwrap_or(1);
        let settled = self.lanes.iter().all(|lane| lane.standing() != Standing::Searching);
        if most > self.capacity || settled && most < self.capacity / 4 * 3 {
            self.capacity = most + most / 8;
        }
        let tower = Lattice::tower(self.capacity, size.map_or(1.0, Size::aspect));

        let (start, mut rebuilt_one) = (Instant::now(), false);
        for lane in self.lanes.iter_mut().filter(|lane| lane.out.is_none()) {
            let canvas = &mut self.canvases[mode_number(lane.job.mode)];
            let Some(target) = canvas.target(&bench.renderer, painter)? else { continue };
            let built =
                lane.prepared.as_ref().map(|prepared| (prepared.scene.lattice, lane.drawn()));
            // Large piles are rebuilt one to a frame, so that the controls stay alive.
            let has_time = start.elapsed().as_secs_f64() * 1e3 < SLOWEST_FRAME_MS || !rebuilt_one;
            let mut outcome = Ok(());
            if built != Some((tower, lane.search.count())) && has_time {
                (outcome, rebuilt_one) = (lane.rebuild(bench, tower), true);
            }
            if let Err(error) = outcome.and_then(|()| lane.draw(target, orbit, self.budget_ms)) {
                (lane.prepared, lane.out) = (None, Some(format!("{error:#}")));
            }
        }
        Ok(())
    }
}
