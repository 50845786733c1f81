//! Samples of one case's steady frame time, taken when the GPU is up to speed.

use std::time::Duration;

use anyhow::Result;

use super::Bench;
use super::stopwatch::{LoneFrame, alone, in_a_row};
use crate::harness::{FrameParams, PreparedCase};

/// How long the timed frames of a sample should last.
const SAMPLE_MS: f64 = 12.0;
/// How many ticks of a coarse clock they should span.
const SAMPLE_TICKS: f64 = 40.0;
/// A frame this slow is long enough to be timed singly.
const SLOW_FRAME_MS: f64 = 100.0;
/// The least time that is reported, so that every ratio exists.
const LEAST_MS: f64 = 1e-6;

/// A GPU raises its clock in steps, after a while under load. It is taken to be at full speed when
/// a case's frames have stopped getting faster for this long.
const RAMP_MS: f64 = 300.0;
/// The same, if other cases have kept it under load for two such times.
const PLATEAU_MS: f64 = 60.0;
/// The longest warm-up.
const MOST_WARM_UP_MS: f64 = 1200.0;
/// A driver may learn that a buffer is free again only after this many later submissions.
const SUBMISSIONS_TRACKED: u32 = 33;
/// A pause this long lets a GPU's clock fall.
const IDLE: Duration = Duration::from_millis(50);

/// The times of one sample, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameTimes {
    /// How many frames `frame_ms` is the mean of.
    pub frames: u32,
    /// The time from one frame to the next, with several in flight.
    pub frame_ms: f64,
    /// From a frame's first call until the driver has passed it on, with nothing else queued.
    pub submit_ms: f64,
    /// From then until that frame's last pixel.
    pub wait_ms: f64,
    /// The GPU's own time for that frame, if it agrees with the clock.
    pub gpu_ms: Option<f64>,
}

impl FrameTimes {
    /// The times of a frame of which no others have been drawn.
    pub(super) fn of(lone: LoneFrame) -> Self {
        Self {
            frames: 1,
            frame_ms: lone.total_ms.max(LEAST_MS),
            submit_ms: lone.submit_ms.max(LEAST_MS),
            wait_ms: lone.total_ms - lone.submit_ms,
            gpu_ms: lone.gpu_ms,
        }
    }

    /// The same, with what frames in a row have shown.
    pub(super) fn with(self, frames: u32, frame_ms: f64, submit_ms: f64) -> Self {
        Self {
            frames,
            frame_ms: frame_ms.max(LEAST_MS),
            submit_ms: submit_ms.max(LEAST_MS),
            ..self
        }
    }

    /// Whether the frames come slower than their calls are made.
    fn lags(&self) -> bool {
        self.frame_ms > 1.1 * self.submit_ms
    }

    /// Whether a faster GPU would make these frames faster.
    fn depends_on_gpu(&self) -> bool {
        self.gpu_ms.unwrap_or(self.wait_ms) >= 0.75 * self.frame_ms
            || self.lags() && self.wait_ms >= 0.1 * self.frame_ms
    }

    /// How many frames like these last long enough to be timed well.
    pub(super) fn frames_wanted(&self, bench: &Bench) -> u32 {
        let tick_ms = bench.clock.tick_ms();
        // The trip through the driver varies, and in a browser it takes milliseconds.
        let trip_ms = (self.submit_ms + self.wait_ms - self.frame_ms).clamp(0.0, 4.0);
        let wanted_ms = SAMPLE_MS.max(8.0 * trip_ms).max(SAMPLE_TICKS * tick_ms);
        // The GPU rests while a row's first frame is submitted. If that is much of a short row, it
        // lowers its clock.
        let rests = self.lags() && self.depends_on_gpu() && self.submit_ms > self.frame_ms / 4.0;
        let least = match self.frame_ms {
            SLOW_FRAME_MS.. => 1.0,
            ms if rests && !bench.renderer.device.driver.software => (400.0 / ms).min(8.0),
            _ => 2.0,
        };
        // A frame that read as no time at all may have taken up to a tick.
        let frame_ms = self.frame_ms.max(tick_ms / f64::from(self.frames));
        (wanted_ms / frame_ms).ceil().clamp(least, 2000.0) as u32
    }
}

/// From when to when the GPU has been kept busy without a pause.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GpuLoad {
    since: Duration,
    until: Duration,
}

/// Where a case stands in bringing the GPU up to speed.
#[derive(Clone, Copy, Debug)]
struct WarmUp {
    started: Duration,
    best_ms: f64,
    improved: Duration,
}

/// Takes the samples of one case.
#[derive(Clone, Debug, Default)]
pub struct Sampler {
    last: Option<FrameTimes>,
    /// The frame time with the GPU at full speed, once that has been seen.
    full_speed_ms: Option<f64>,
    warm_up: Option<WarmUp>,
    /// Whether the step before ran at full speed.
    warm: bool,
}

impl Sampler {
    /// Draws a few frames. It returns their times unless they were only a warm-up; then the host
    /// should step this case again before any other.
    pub fn step(
        &mut self,
        bench: &Bench,
        prepared: &mut PreparedCase,
        params: FrameParams,
    ) -> Result<Option<FrameTimes>> {
        self.step_with(bench, prepared, params, None)
    }

    /// The same, with the number of frames in a sample given.
    pub(super) fn step_with(
        &mut self,
        bench: &Bench,
        prepared: &mut PreparedCase,
        params: FrameParams,
        frames: Option<u32>,
    ) -> Result<Option<FrameTimes>> {
        let Some(last) = self.last else {
            let lone = prepared.with_state(params, |frames| {
                bench.renderer.device.finish();
                alone(bench, frames)
            })??;
            self.last = Some(FrameTimes::of(lone));
            return Ok(None);
        };
        // Decided before the frames are drawn, so that no sample is kept for being fast.
        // A slow frame is its own warm-up.
        let counts = self.warm || !self.loads_gpu(bench) || last.frame_ms >= RAMP_MS;
        let (tick_ms, start) = (bench.clock.tick_ms(), bench.clock.now());
        let count = match frames.filter(|_| counts) {
            Some(frames) if tick_ms == 0.0 => frames,
            frames => last.frames_wanted(bench).max(frames.unwrap_or(1)),
        };
        let is_hardware = !bench.renderer.device.driver.software;
        let refills = counts && is_hardware && prepared.streams() && last.frame_ms < SLOW_FRAME_MS;
        let times = prepared.with_state(params, |frames| {
            if refills {
                // The driver has freed this case's buffers while the others had their turns.
                in_a_row(bench, frames, count.min(last.frames_wanted(bench)) + 2)?;
                (0..SUBMISSIONS_TRACKED).for_each(|_| frames.submit_empty());
            }
            // The others have had the caches too. That matters little to a long frame.
            let is_cold = !refills && !self.loads_gpu(bench) && last.frame_ms < SAMPLE_MS;
            in_a_row(bench, frames, is_cold.into())?;
            let row = in_a_row(bench, frames, count + 1)?;
            let lone = alone(bench, frames)?;
            anyhow::Ok(FrameTimes::of(lone).with(count, row.steady_ms(lone), row.submit_ms(lone)))
        })??;
        self.last = Some(times);
        if self.loads_gpu(bench) {
            self.follow_warm_up(bench, start, times);
        }
        Ok(counts.then_some(times))
    }

    /// Says that other work has come between this case's steps, so the GPU may have slowed down.
    pub fn resume(&mut self) {
        (self.warm, self.warm_up) = (false, None);
    }

    /// Lets the next step count without a warm-up.
    pub(super) fn skip_warm_up(&mut self) {
        self.warm = true;
    }

    /// The latest times, from a warm-up or not.
    pub(super) fn last(&self) -> Option<FrameTimes> {
        self.last
    }

    /// Whether the speed of a GPU could show in this case's frame time.
    pub(super) fn loads_gpu(&self, bench: &Bench) -> bool {
        !bench.renderer.device.driver.software
            && self.last.is_some_and(|last| last.depends_on_gpu())
    }

    /// About how long a sample of frames like these takes, with its warm-up if it has one.
    pub(super) fn cost_ms(frame_ms: f64, frames: Option<u32>, warms_up: bool) -> f64 {
        let least = if frame_ms < SLOW_FRAME_MS { 2.0 } else { 1.0 };
        let step_ms = (least * frame_ms).max(SAMPLE_MS) + 2.0 * frame_ms;
        let sample_ms = frames.map_or(step_ms, |frames| f64::from(frames + 2) * frame_ms);
        sample_ms + if warms_up && frame_ms < RAMP_MS { step_ms } else { 0.0 }
    }

    fn follow_warm_up(&mut self, bench: &Bench, start: Duration, times: FrameTimes) {
        let (clock, load, frame_ms) = (&bench.clock, bench.gpu_load.get(), times.frame_ms);
        let since = if start.saturating_sub(load.until) > IDLE { start } else { load.since };
        bench.gpu_load.set(GpuLoad { since, until: clock.now() });

        let fresh = WarmUp { started: start, best_ms: frame_ms, improved: clock.now() };
        let warm_up = self.warm_up.get_or_insert(fresh);
        if frame_ms < 0.99 * warm_up.best_ms {
            (warm_up.best_ms, warm_up.improved) = (frame_ms, clock.now());
        }
        let is_loaded = warm_up.started.saturating_sub(since).as_secs_f64() * 1e3 >= 2.0 * RAMP_MS;
        let settled = clock.ms_since(warm_up.improved)
            >= if is_loaded { PLATEAU_MS } else { RAMP_MS }
            || clock.ms_since(warm_up.started) >= MOST_WARM_UP_MS;
        // A GPU that has grown hot never gets back to its best, and settles at a new speed.
        let as_before = self.full_speed_ms.filter(|&before| frame_ms <= 1.05 * before);
        self.warm = settled || as_before.is_some();
        if self.warm {
            self.full_speed_ms =
                Some(frame_ms.min(frame_ms.midpoint(as_before.unwrap_or(frame_ms))));
            self.warm_up = None;
        }
    }
}
