//! The frame timer of a scene that is being watched.

use std::collections::VecDeque;

use anyhow::Result;

use super::stopwatch::{LoneFrame, alone, in_a_row};
use super::{Bench, FrameTimes};
use crate::harness::{FrameParams, PreparedCase};
use crate::results::Estimate;

/// The overlaps that are remembered.
const REMEMBERED: usize = 15;
/// A frame this short does not hold up the picture if a step draws it more often.
const SHORT_FRAME_MS: f64 = 4.0;

/// Times what a [`Sampler`](super::Sampler) does, but in the shortest steps possible, so that the
/// scene moves smoothly. It draws one frame alone and then two or more in a row, by turns.
#[derive(Clone, Debug, Default)]
pub struct FrameTimer {
    last: Option<FrameTimes>,
    /// The lone frame that the next row is compared with.
    lone: Option<LoneFrame>,
    /// How much longer a lone frame took than one in a row. A single one is too noisy to use.
    overlaps_ms: VecDeque<f64>,
}

impl FrameTimer {
    /// Draws the scene, and returns its times if this step has given new ones.
    pub fn step(
        &mut self,
        bench: &Bench,
        prepared: &mut PreparedCase,
        params: FrameParams,
    ) -> Result<Option<FrameTimes>> {
        prepared.with_state(params, |frames| {
            bench.renderer.device.finish();
            let lone = match self.lone.take() {
                Some(lone) => lone,
                None => match alone(bench, frames)? {
                    lone if lone.total_ms < SHORT_FRAME_MS => lone,
                    lone => {
                        self.lone = Some(lone);
                        return Ok(None);
                    }
                },
            };
            let wanted = self.last.unwrap_or(FrameTimes::of(lone)).frames_wanted(bench);
            let row = in_a_row(bench, frames, wanted.max(2))?;

            self.overlaps_ms.truncate(REMEMBERED - 1);
            self.overlaps_ms.push_front(lone.total_ms - row.steady_ms(lone));
            let overlap_ms =
                Estimate::of(self.overlaps_ms.iter().copied()).map_or(0.0, |e| e.median);
            let frame_ms =
                (row.total_ms - overlap_ms.min(row.total_ms / 2.0)) / f64::from(row.frames);
            self.last = Some(FrameTimes::of(lone).with(row.frames, frame_ms, row.submit_ms(lone)));
            Ok(self.last)
        })?
    }
}
