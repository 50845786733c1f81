//! One case on its way to the rounds: built, counted, set up and checked, a step at a time.

use std::mem::take;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::entry::{Entry, Role};
use super::own::wrong_picture;
use super::sizing::Cost;
use super::{Bench, PictureCheck, SetUpTimes, WrongPicture, prices};
use crate::draw::own;
use crate::gl::Observer;
use crate::measure::harness::{FrameParams, PreparedCase, Target};

/// Set-up is timed this often, unless it is slow.
const SET_UPS: usize = 5;
/// The time that the tries of a set-up may take, unless one takes more.
const SET_UPS_MS: f64 = 30.0;

enum Next {
    /// Only for a user's path.
    SmallScene,
    Count,
    TimeProgram,
    SetUp,
    Check(PictureCheck),
}

pub struct Preparation {
    pub prepared: PreparedCase,
    build_ms: f64,
    next: Next,
}

impl Cost {
    /// The time from building a case to the end of its picture check.
    pub fn preparation_ms(self) -> f64 {
        2.0 * self.setup_ms + 8.0 * self.frame_ms
    }
}

impl Preparation {
    /// Builds the scene.
    pub fn start(bench: &mut Bench, entry: &Entry) -> Result<Self> {
        let start = bench.clock.now();
        let prepared = bench.prepare(&entry.job)?;
        let next = if entry.job.mode.is_own() { Next::SmallScene } else { Next::Count };
        Ok(Self { prepared, build_ms: bench.clock.ms_since(start), next })
    }

    /// Does the next piece of work, notes what it found, and says whether the case is ready to be
    /// timed. With no `check_target` the picture is not checked.
    pub fn step(
        &mut self,
        bench: &mut Bench,
        entry: &mut Entry,
        target: &Target,
        check_target: Option<&Target>,
    ) -> Result<bool> {
        let params = FrameParams { raster: entry.raster, ..self.prepared.frame_params(target, 0) };
        match &mut self.next {
            Next::SmallScene => {
                check_target
                    .map(|target| bench.check_small_scene(&entry.job, target))
                    .transpose()?;
                self.next = Next::Count;
            }
            Next::Count => {
                let observer = Observer::default();
                self.prepared.set_up_observed(&observer)?;
                let frame = self.prepared.observe_steady_frame(params, &observer)?;
                entry.result.per_frame = Some(frame.per_frame());
                entry.uses = self.prepared.watched().map(|watched| watched.uses.clone());
                let has_fence = self.prepared.streams() && bench.sets_fences();
                entry.result.counts =
                    prices::counts(frame.totals, has_fence, target.size, entry.raster);
                self.next = Next::TimeProgram;
                return Ok(entry.role != Role::Asked);
            }
            Next::TimeProgram => {
                let time = |frame: &mut dyn FnMut()| program_ms(bench, frame);
                entry.program_ms = self.prepared.without_driver(params, time)?;
                self.next = Next::SetUp;
            }
            Next::SetUp => {
                let SetUpTimes { set_up_ms, frame_ms } =
                    bench.time_set_up(&mut self.prepared, params)?;
                entry.set_ups_ms.push(set_up_ms);
                entry.cost = Cost { frame_ms, setup_ms: self.build_ms + set_up_ms };
                let tries = entry.set_ups_ms.len();
                let with_one_more_ms = (tries + 1) as f64 * (set_up_ms + 2.0 * frame_ms);
                if tries == SET_UPS || with_one_more_ms > SET_UPS_MS {
                    self.next = Next::Check(PictureCheck::default());
                }
            }
            Next::Check(check) => {
                if let Some(target) = check_target {
                    let Some(outcome) = check.step(bench, &mut self.prepared, target)? else {
                        return Ok(false);
                    };
                    entry.result.differing_pixels = Some(outcome.differing_pixels);
                    match outcome.complaint {
                        Some(why) if entry.job.mode.is_own() => {
                            self.prepared.tear_down();
                            bench.check_watched(&entry.job, target)?;
                            bail!(wrong_picture(&entry.job, take(check), why))
                        }
                        Some(why) => bail!(WrongPicture(why)),
                        None => {}
                    }
                }
                if entry.job.mode.is_own() {
                    let draws = entry.result.per_frame.unwrap_or_default().draw_calls;
                    entry.result.case.batch = own::batching(&entry.job.case, draws)?;
                }
                // The first round must know which cases load the GPU.
                if !bench.is_software() {
                    entry.cost.frame_ms =
                        entry.sampler.try_out(bench, &mut self.prepared, params)?;
                }
                return Ok(true);
            }
        }
        Ok(false)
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
