//! Samples of one case's steady frame time. Every figure in every view comes from here.

use anyhow::Result;

use super::Bench;
use super::bench::Interrupted;
use super::stream::{Pacing, Stream};
use crate::measure::harness::{FrameParams, Frames, PreparedCase};
use crate::results::{Estimate, is_cpu_bound};

/// Just after a wait, a driver fills its caches and may stall for some 3 ms. So the first frames of
/// a stream are left out, and all that come within this time. A case that streams leaves out one
/// more, while the driver finds memory for each frame on its way.
const FIRST_FRAMES: u32 = 2;
const LEAD_IN_MS: f64 = 6.0;
/// A sample counts this many times the frames that it leaves out. Slow frames get the lower
/// number, if the higher would take over `LONG_MS`.
const COUNTED_TIMES: [u32; 2] = [2, 5];
const LONG_MS: f64 = 400.0;
/// Without fences, a sample includes one wait for the GPU. That is a small part of this time.
const UNFENCED_MS: f64 = 120.0;
/// The ticks of a coarse clock that a sample must span.
const LEAST_TICKS: f64 = 25.0;

/// How many frames a sample counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SampleLength {
    /// As few as give a true time, for someone who is waiting.
    Brief,
    /// Most of those that it draws, and for at least these milliseconds.
    Full(f64),
    /// This many, or more where a clock or a context could not time so few.
    Frames(u32),
}

/// The milliseconds of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameTimes {
    /// How many frames they are the mean of.
    pub frames: u32,
    /// The time from one frame to the next.
    pub frame_ms: f64,
    /// The part of that in which the CPU does not wait for the GPU.
    pub submit_ms: f64,
    /// What the GPU's own timer read for one frame.
    pub gpu_ms: Option<f64>,
}

impl FrameTimes {
    /// The typical frame time and submit time; `None` without samples.
    pub fn typical<'a>(samples: impl Iterator<Item = &'a Self> + Clone) -> Option<Self> {
        let typical = |time: fn(&Self) -> f64| Some(Estimate::of(samples.clone().map(time))?.value);
        Some(Self {
            frames: samples.clone().map(|times| times.frames).sum(),
            frame_ms: typical(|times| times.frame_ms)?,
            submit_ms: typical(|times| times.submit_ms)?,
            gpu_ms: None,
        })
    }
}

/// The frames of one sample.
#[derive(Clone, Copy)]
pub(super) struct SampleSize {
    pacing: Pacing,
    /// Those that are left out: first the watched ones, and then the others.
    watched: u32,
    lead_in: u32,
    counted: u32,
    /// What the counted ones should last at least.
    least_ms: f64,
}

impl SampleSize {
    pub fn new(bench: &Bench, frame_ms: f64, streams: bool, length: SampleLength) -> Self {
        let lasting = |ms: f64| ((ms / frame_ms).ceil() as u32).max(1);
        let mut pacing = Pacing::new(bench, frame_ms, streams);
        let is_unfenced = pacing == Pacing::EachSpan;
        let needed_ms =
            (LEAST_TICKS * bench.clock.tick_ms()).max(f64::from(is_unfenced) * UNFENCED_MS);
        let least_ms = match length {
            SampleLength::Frames(_) => needed_ms,
            _ => needed_ms.max(f64::from(COUNTED_TIMES[1]) * LEAD_IN_MS),
        };
        if let (SampleLength::Frames(count), Pacing::Fences { block, .. }) = (length, &mut pacing) {
            *block = (1..=*block).rfind(|block| count % block == 0).unwrap_or(1);
        }

        let block = pacing.block();
        let watched =
            if pacing == Pacing::EachFrame { 0 } else { FIRST_FRAMES + u32::from(streams) };
        let lead_in = match block {
            1 => ((LEAD_IN_MS / frame_ms) as u32).saturating_sub(watched),
            // The blocks that are on their way must be of one size before a span starts.
            _ => ((LEAD_IN_MS / frame_ms) as u32 / block).max(2) * block,
        };
        let [fewest, most] = COUNTED_TIMES.map(|times| times * (watched + lead_in));
        let enough = lasting(LONG_MS).clamp(fewest, most);
        let counted = match length {
            SampleLength::Frames(count) => count,
            SampleLength::Brief if !is_unfenced => 1,
            SampleLength::Brief => enough,
            SampleLength::Full(ms) => enough.max(lasting(ms)),
        };
        let counted = counted.max(lasting(least_ms)).next_multiple_of(block);
        Self { pacing, watched, lead_in, counted, least_ms }
    }

    /// All that it draws.
    pub fn frames(self) -> u32 {
        self.watched + self.lead_in + self.counted
    }
}

/// Takes the samples of one case.
#[derive(Clone, Debug, Default)]
pub struct Sampler {
    /// The times of the last frames that it drew. They size the next sample.
    last: Option<FrameTimes>,
    loads_gpu: bool,
}

impl Sampler {
    /// Draws one stream of frames, and returns its sample. The first streams may only find out how
    /// many frames that takes.
    pub fn step(
        &mut self,
        bench: &Bench,
        prepared: &mut PreparedCase,
        params: FrameParams,
        length: SampleLength,
    ) -> Result<Option<FrameTimes>> {
        if self.last.is_none() && !bench.is_software() {
            return self.try_out(bench, prepared, params).map(|_| None);
        }
        let frame_ms = self.last.map_or(f64::INFINITY, |last| last.frame_ms);
        let size = SampleSize::new(bench, frame_ms, prepared.streams(), length);
        let times = prepared.with_state(params, |frames| time(bench, frames, size))??;
        self.learn(bench, times);
        let is_long_enough = times.frame_ms * f64::from(times.frames) >= size.least_ms / 2.0;
        Ok(is_long_enough.then_some(times))
    }

    /// Steps until there is a sample.
    pub fn sample(
        &mut self,
        bench: &Bench,
        prepared: &mut PreparedCase,
        params: FrameParams,
        length: SampleLength,
    ) -> Result<FrameTimes> {
        loop {
            if let Some(times) = self.step(bench, prepared, params, length)? {
                return Ok(times);
            }
        }
    }

    /// Draws the first frames, and returns their rough time. A driver may do work in them that
    /// never comes again.
    pub(super) fn try_out(
        &mut self,
        bench: &Bench,
        prepared: &mut PreparedCase,
        params: FrameParams,
    ) -> Result<f64> {
        let size = SampleSize::new(bench, f64::INFINITY, false, SampleLength::Frames(1));
        let times = prepared.with_state(params, |frames| time(bench, frames, size))??;
        self.learn(bench, times);
        Ok(times.frame_ms)
    }

    /// Whether any of its frames has mostly waited for the GPU.
    pub fn loads_gpu(&self) -> bool {
        self.loads_gpu
    }

    fn learn(&mut self, bench: &Bench, times: FrameTimes) {
        self.loads_gpu |= !bench.is_software() && times.submit_ms < times.frame_ms / 2.0;
        self.last = Some(times);
    }
}

fn time(bench: &Bench, frames: &mut Frames, size: SampleSize) -> Result<FrameTimes, Interrupted> {
    let (mut stream, tick_ms) = (Stream::new(bench, frames, size.pacing), bench.clock.tick_ms());
    let (mut unhindered_ms, mut timer) = (f64::INFINITY, None);
    for _ in 0..size.watched {
        let (submit_ms, query) = stream.draw_watched()?;
        (unhindered_ms, timer) = (unhindered_ms.min(submit_ms + tick_ms), timer.or(query));
    }
    stream.draw(size.lead_in)?;
    let span = stream.draw(size.counted)?;
    drop(stream);

    // What read as no time at all may have taken up to a tick, and every ratio must exist.
    let mean = |ms: f64| ms.max(tick_ms).max(1e-4) / f64::from(size.counted);
    let busy_ms = mean(span.total_ms - span.waited_ms);
    // A driver may also wait for the GPU inside a call. The first frames show that, because the GPU
    // then has nothing older to draw.
    let submit_ms = if is_cpu_bound(unhindered_ms, busy_ms) { busy_ms } else { unhindered_ms };
    let gpu_ms = timer.map(|timer| timer.result() as f64 / 1e6).filter(|&ms| ms > 0.0);
    Ok(FrameTimes { frames: size.counted, frame_ms: mean(span.total_ms), submit_ms, gpu_ms })
}
