//! The two things that are ever timed: frames in a row, and one frame alone. Both start with the
//! GPU idle and end when it is idle again. Only unwatched frames can be timed.

use std::cell::Cell;

use anyhow::Result;

use super::Bench;
use crate::harness::Frames;

/// The user asked to stop in the middle of a step.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it was stopped")]
pub struct Interrupted;

/// The times of a frame that has the machine to itself.
#[derive(Clone, Copy, Debug)]
pub struct LoneFrame {
    /// From its first call to its last pixel.
    pub total_ms: f64,
    /// From its first call until the driver has passed it on.
    pub submit_ms: f64,
    /// The GPU's own time, if it agrees with the clock.
    pub gpu_ms: Option<f64>,
}

/// The times of frames in a row.
#[derive(Clone, Copy, Debug)]
pub struct FramesInARow {
    pub frames: u32,
    /// From the first call to the last pixel.
    pub total_ms: f64,
    /// From the first call to the last.
    calls_ms: f64,
    /// The step of the clock that timed them.
    tick_ms: f64,
}

impl FramesInARow {
    /// The time that each further frame adds. The row and a lone frame both include one trip
    /// through the driver and the GPU, which cancels.
    pub fn steady_ms(self, lone: LoneFrame) -> f64 {
        // A hiccup in the lone frame must not make the others take no time.
        let least = self.total_ms / f64::from(self.frames) / 2.5;
        ((self.total_ms - lone.total_ms) / f64::from(self.frames - 1)).max(least)
    }

    /// The lone frame's submit time; or if a coarse clock cannot show that, the row's mean.
    pub fn submit_ms(self, lone: LoneFrame) -> f64 {
        if lone.submit_ms >= 10.0 * self.tick_ms {
            return lone.submit_ms;
        }
        // The row's calls may have waited for the GPU, and the lone frame's did not.
        (self.calls_ms.max(self.tick_ms) / f64::from(self.frames))
            .min(lone.submit_ms + self.tick_ms)
    }
}

/// Times `count` frames. Each is flushed and only the last is waited for, so the CPU and the GPU
/// work side by side, as in a real program.
pub fn in_a_row(
    bench: &Bench,
    frames: &mut Frames,
    count: u32,
) -> Result<FramesInARow, Interrupted> {
    let (clock, start) = (&bench.clock, bench.clock.now());
    for _ in 0..count {
        bench.go_on()?;
        frames.submit();
        frames.flush();
    }
    let calls_ms = clock.ms_since(start);
    bench.renderer.device.finish();
    Ok(FramesInARow {
        frames: count,
        total_ms: clock.ms_since(start),
        calls_ms,
        tick_ms: clock.tick_ms(),
    })
}

/// Times one frame. With nothing else queued, its calls do not have to wait for the GPU.
pub fn alone(bench: &Bench, frames: &mut Frames) -> Result<LoneFrame, Interrupted> {
    bench.go_on()?;
    let (clock, start, mut submit_ms) = (&bench.clock, Cell::default(), 0.0);
    let submit = || {
        start.set(clock.now());
        frames.submit();
    };
    let gpu_ns =
        bench.renderer.device.submit_and_finish(submit, || submit_ms = clock.ms_since(start.get()));
    let total_ms = clock.ms_since(start.get());
    let gpu_ms =
        gpu_ns.map(|ns| ns as f64 / 1e6).filter(|&ms| is_plausible(ms, submit_ms, total_ms));
    Ok(LoneFrame { total_ms, submit_ms, gpu_ms })
}

/// The GPU cannot have worked for longer than the frame took, nor for much less than we waited
/// after submitting. The slack is for the round trip of `glFinish`.
fn is_plausible(gpu_ms: f64, submit_ms: f64, total_ms: f64) -> bool {
    const ROUND_TRIP_MS: f64 = 1.0;
    let waited_ms = total_ms - submit_ms - ROUND_TRIP_MS;
    gpu_ms > 0.0 && gpu_ms <= 1.1 * total_ms && gpu_ms >= 0.5 * waited_ms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timer_that_disagrees_with_the_clock_is_not_believed() {
        assert!(is_plausible(14.0, 5.0, 20.0));
        assert!(is_plausible(0.02, 0.01, 0.3));
        assert!(!is_plausible(0.002, 5.0, 20.0));
        assert!(!is_plausible(40.0, 5.0, 20.0));
        assert!(!is_plausible(0.0, 0.1, 0.2));
    }
}
