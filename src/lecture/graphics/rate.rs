//! Finds out whether the scene on show is too light to give a case's rate, and if so measures the
//! rate on a heavier one.

use anyhow::Result;

use super::Drawing;
use super::running::hold;
use crate::case::{Cubes, Raster};
use crate::harness::{FrameParams, PreparedCase, Target};
use crate::lecture::compare::Rate;
use crate::measure::{FrameTimes, Sampler, heavier_count};
use crate::plan::Job;

/// The samples of each scene. The median of them counts.
const SAMPLES: usize = 3;

/// Times the empty frame, then heavier and heavier scenes.
pub struct RateCheck {
    /// The heaviest scene that has been timed, and its times.
    heaviest: (Job, FrameTimes),
    empty: Option<FrameTimes>,
    prepared: PreparedCase,
    sampler: Sampler,
    samples: Vec<FrameTimes>,
    /// Whether the scene being timed is lighter than was wanted, to fit the lecture's limits.
    is_held: bool,
}

impl RateCheck {
    pub(super) fn new(drawing: &mut Drawing, job: &Job, times: FrameTimes) -> Result<Self> {
        Ok(Self {
            heaviest: (job.clone(), times),
            empty: None,
            prepared: drawing.bench.empty_frame(job.case.pipeline)?,
            sampler: Sampler::default(),
            samples: Vec::new(),
            is_held: false,
        })
    }

    /// Draws a few frames into `target`, and returns the rate of `shown` once it is known.
    pub(super) fn step(
        &mut self,
        drawing: &mut Drawing,
        shown: &Job,
        target: &Target,
        raster: Raster,
    ) -> Result<Option<Rate>> {
        let params = FrameParams { raster, ..self.prepared.frame_params(target, 0) };
        drawing.bench.renderer.device.finish();
        self.samples.extend(self.sampler.step(drawing.bench, &mut self.prepared, params)?);
        if self.samples.len() < SAMPLES {
            return Ok(None);
        }
        self.samples.sort_by(|a, b| a.frame_ms.total_cmp(&b.frame_ms));
        let median = std::mem::take(&mut self.samples)[SAMPLES / 2];
        if self.empty.is_some() {
            self.heaviest = (shown.with_cubes(self.prepared.scene.case.cubes.0), median);
        }
        let (empty, (job, times)) = (*self.empty.get_or_insert(median), &self.heaviest);
        let count = job.case.cubes.0;
        let heavier = |at_least| Rate::OfHeavier { count, frame_ms: times.frame_ms, at_least };
        let Some(wanted) = heavier_count(count, *times, empty) else {
            return Ok(Some(if job == shown { Rate::OfThisScene } else { heavier(false) }));
        };
        // A count that someone chose is what they want to see the rate of.
        if shown.case.cubes != Cubes::default() {
            return Ok(Some(Rate::TooLow));
        }
        if self.is_held {
            return Ok(Some(heavier(true)));
        }
        let (next, held) = hold(drawing, &shown.with_cubes(wanted), target, raster)?;
        if next.case.cubes.0 <= count {
            return Ok(Some(if job == shown { Rate::TooLow } else { heavier(true) }));
        }
        (self.prepared, self.sampler) = (drawing.bench.prepare(&next)?, Sampler::default());
        self.is_held = held.is_some();
        Ok(None)
    }
}
