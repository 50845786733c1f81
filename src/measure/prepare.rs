//! One case on its way to the rounds: built, counted, set up and checked, a step at a time.

use anyhow::Result;
use itertools::Itertools;

use super::entry::{Cost, Entry};
use super::{Bench, PictureCheck};
use crate::case::Raster;
use crate::gl::Observer;
use crate::harness::{FrameParams, PreparedCase, Target};
use crate::results::{Estimate, Outcome};

/// Set-up is timed this often, unless it is slow.
const SET_UPS: usize = 5;
/// The time after which no further set-up is tried.
const SET_UPS_MS: f64 = 100.0;

enum Next {
    TimeProgram,
    Count,
    SetUp { times_ms: Vec<f64>, spent_ms: f64 },
    Check(PictureCheck),
}

pub struct Preparation {
    pub prepared: PreparedCase,
    build_ms: f64,
    raster: Raster,
    next: Next,
}

/// Where a preparation stands after a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    NotYet,
    Ready,
    WrongPicture,
}

impl Preparation {
    /// Builds the scene.
    pub fn start(bench: &mut Bench, entry: &Entry, raster: Raster) -> Result<Self> {
        let start = bench.clock.now();
        let prepared = bench.prepare(&entry.job)?;
        Ok(Self {
            prepared,
            build_ms: bench.clock.ms_since(start),
            raster,
            next: Next::TimeProgram,
        })
    }

    /// Does the next piece of work and notes what it found. With no `check_target` the picture is
    /// not checked.
    pub fn step(
        &mut self,
        bench: &mut Bench,
        entry: &mut Entry,
        target: &Target,
        check_target: Option<&Target>,
    ) -> Result<Readiness> {
        match &mut self.next {
            Next::TimeProgram => {
                let params = self.prepared.frame_params(target, 0);
                let time = |frame: &mut dyn FnMut()| program_ms(bench, frame);
                entry.program_ms = Some(self.prepared.without_driver(params, time)?);
                self.next = Next::Count;
            }
            Next::Count => {
                let observer = Observer::default();
                self.prepared.set_up_observed(&observer)?;
                let params = self.prepared.frame_params(target, 0);
                let frame = self.prepared.observe_steady_frame(params, &observer)?;
                entry.result.per_frame = Some(frame.per_frame());
                self.next = Next::SetUp { times_ms: Vec::new(), spent_ms: 0.0 };
            }
            Next::SetUp { times_ms, spent_ms } => {
                let params =
                    FrameParams { raster: self.raster, ..self.prepared.frame_params(target, 0) };
                let [setup_ms, frame_ms] = bench.time_set_up(&mut self.prepared, params)?;
                times_ms.push(setup_ms);
                *spent_ms += setup_ms + 2.0 * frame_ms;
                entry.setup_ms = Estimate::of(times_ms.iter().copied()).map(|time| time.median);
                entry.cost = Cost { frame_ms, setup_ms: self.build_ms + setup_ms };
                if times_ms.len() == SET_UPS
                    || *spent_ms + *spent_ms / times_ms.len() as f64 > SET_UPS_MS
                {
                    self.next = Next::Check(PictureCheck::default());
                }
            }
            Next::Check(check) => {
                let Some(target) = check_target else { return Ok(Readiness::Ready) };
                if let Some(outcome) = bench.check_step(check, &mut self.prepared, target)? {
                    entry.result.differing_pixels = Some(outcome.differing_pixels);
                    let Some(complaint) = outcome.complaint else { return Ok(Readiness::Ready) };
                    entry.result.outcome = Outcome::WrongPicture(complaint);
                    return Ok(Readiness::WrongPicture);
                }
            }
        }
        Ok(Readiness::NotYet)
    }
}

/// The least time that a path's frame takes with no driver behind it.
fn program_ms(bench: &Bench, frame: &mut dyn FnMut()) -> f64 {
    const MOST_FRAMES: u32 = 256;
    let (clock, start) = (&bench.clock, bench.clock.now());
    let enough_ms = (10.0 * clock.tick_ms()).max(0.5);
    let time = || {
        let (start, mut frames) = (clock.now(), 0);
        while frames == 0 || frames < MOST_FRAMES && clock.ms_since(start) < enough_ms {
            frame();
            frames += 1;
        }
        clock.ms_since(start) / f64::from(frames)
    };
    // The first frame also touches the path's memory for the first time.
    let times = std::iter::repeat_with(time).take(3);
    let times = times.take_while_inclusive(|_| clock.ms_since(start) < 500.0);
    times.fold(f64::INFINITY, f64::min)
}
