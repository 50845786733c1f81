//! Waits until the window's own frame is over. A swap or a compositor may go on working long after
//! the call has returned, and a sample must not share the GPU or the driver with it.

use anyhow::Result;

use crate::dataset::case::{Pipeline, Size};
use crate::measure::harness::{PreparedCase, Target};
use crate::measure::{Bench, SampleLength, Sampler, WarmUp};

/// The empty frame is so short that its time is never very steady.
const TOLERANCE: f64 = 1.1;

/// Draws empty frames until they have their usual speed.
pub struct QuietCheck {
    empty: PreparedCase,
    target: Target,
    sampler: Sampler,
    warm_up: WarmUp,
}

impl QuietCheck {
    pub fn new(bench: &mut Bench) -> Result<Self> {
        Ok(Self {
            empty: bench.prepare(&bench.empty_frame(Pipeline::Shader))?,
            target: Target::new(&bench.renderer, Size::default())?,
            sampler: Sampler::default(),
            warm_up: WarmUp::within(TOLERANCE),
        })
    }

    /// Takes a sample, and says whether all is quiet.
    pub fn step(&mut self, bench: &Bench) -> Result<bool> {
        let params = self.empty.frame_params(&self.target, 0);
        let times = self.sampler.step(bench, &mut self.empty, params, SampleLength::Brief)?;
        Ok(times.is_some_and(|times| self.warm_up.ends_with(times)))
    }
}
