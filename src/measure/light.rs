//! Scenes that are too light: the empty frame is so much of their time that it hides their rate.

use anyhow::Result;

use super::{Bench, FrameTimes};
use crate::case::{Case, Cubes, Pipeline};
use crate::draw::Mode;
use crate::draw::prelude::*;
use crate::harness::PreparedCase;
use crate::plan::Job;

/// If more of a frame than this is fixed cost, its rate is too far from the true one.
const FIXED_SHARE: f64 = 0.09;
/// A heavier scene aims for this share, to be safely under the other.
const AIM: f64 = 0.06;
/// Times that are nearly all fixed cost say little of the rest, so a scene grows by this at most.
const MOST_GROWTH: f64 = 20.0;

/// The part of a case's frame time that does not grow with the scene, going by the empty frame.
pub(super) fn fixed_ms(case: FrameTimes, empty: FrameTimes) -> f64 {
    // The GPU clears while a case that is busy with its calls makes them.
    let clear_is_hidden = case.submit_ms >= 0.9 * case.frame_ms;
    if clear_is_hidden { empty.submit_ms.min(empty.frame_ms) } else { empty.frame_ms }
}

/// The count at which a case would show its true rate; `None` if it does so at `cubes`.
pub fn heavier_count(cubes: u32, case: FrameTimes, empty: FrameTimes) -> Option<u32> {
    count_past(fixed_ms(case, empty), cubes, case.frame_ms)
}

/// The first round count at which `fixed_ms` is a small part of the frame; `None` if it already is.
pub(super) fn count_past(fixed_ms: f64, cubes: u32, frame_ms: f64) -> Option<u32> {
    let growing_ms = (frame_ms - fixed_ms).max(0.0);
    let growth = (fixed_ms * (1.0 - AIM) / AIM / growing_ms).min(MOST_GROWTH);
    let mut counts = (0..8).flat_map(|power| [1, 2, 3, 5].map(|step| step * 10u32.pow(power)));
    let count = counts.find(|&count| f64::from(count) >= f64::from(cubes) * growth);
    let count = count.unwrap_or(Cubes::MAX).min(Cubes::MAX);
    (fixed_ms > FIXED_SHARE * frame_ms && count > cubes).then_some(count)
}

impl Bench {
    /// The empty frame: what every frame costs before a path does anything.
    pub fn empty_frame(&mut self, pipeline: Pipeline) -> Result<PreparedCase> {
        let flags = Case { cubes: Cubes(1), pipeline, ..Case::default() };
        self.prepare(&Job::new(Mode::of::<Nothing>("nothing", ""), &flags))
    }
}

struct Nothing;

impl RenderPath for Nothing {
    const ABOUT: About =
        About { since: "any", summary: "", data: Data::Calls, needs: &[], instead: &[] };

    fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
        Self
    }

    fn draw(&mut self, _: &Gl<impl Probe>, _: &Pass) {}
}
