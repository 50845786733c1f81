//! The stopwatch. Only unwatched frames can be timed.

use std::time::Instant;

use anyhow::Result;

use crate::gl::Counter;
use crate::harness::{FrameParams, PreparedCase};

/// How long a sample should last, so that waiting for the last frame is a small part of it.
pub const SAMPLE_MS: f64 = 8.0;

/// The times of one sample.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// The mean time of its frames.
    pub frame_ms: f64,
    /// The time to make one frame's calls, with nothing else queued.
    pub submit_ms: f64,
    /// The GPU's own time for that frame, if it agrees with the wall clock.
    pub gpu_ms: Option<f64>,
}

/// How many frames of this length make a sample.
pub fn frames_for(frame_ms: f64) -> u32 {
    (SAMPLE_MS / frame_ms).ceil().clamp(1.0, 2000.0) as u32
}

/// Times consecutive frames of the scene's present pose. Each is flushed and only the last is
/// waited for, so a fast GPU shows its throughput and not the latency of `glFinish`.
pub fn sample(prepared: &mut PreparedCase, params: FrameParams, count: u32) -> Result<Timing> {
    let renderer = prepared.renderer.clone();
    let ms_since = |start: Instant| (start.elapsed().as_secs_f64() * 1e3).max(1e-6);
    prepared.with_state(params, |frames| {
        renderer.device.finish();
        let in_a_row = (count > 1).then(|| {
            let start = Instant::now();
            for _ in 0..count {
                frames.submit();
                frames.flush();
            }
            renderer.device.finish();
            ms_since(start) / f64::from(count)
        });

        // One frame alone, because a full queue would make the calls wait for the GPU.
        let mut submit = || {
            let start = Instant::now();
            frames.submit();
            (start, ms_since(start))
        };
        // A software renderer has no GPU, whatever its timer says.
        let ((start, submit_ms), gpu_ns) = match renderer.device.driver.software {
            true => (submit(), None),
            false => Counter::Time.around(&renderer.device, submit),
        };
        frames.flush();
        renderer.device.finish();
        let alone = ms_since(start);
        let gpu_ms =
            gpu_ns.map(|ns| ns as f64 / 1e6).filter(|&ms| is_plausible(ms, submit_ms, alone));
        Timing { frame_ms: in_a_row.unwrap_or(alone), submit_ms, gpu_ms }
    })
}

/// The GPU cannot have worked for longer than the frame took, nor for much less than we waited
/// after submitting. The slack is for the round trip of `glFinish`.
fn is_plausible(gpu_ms: f64, submit_ms: f64, wall_ms: f64) -> bool {
    const ROUND_TRIP_MS: f64 = 1.0;
    gpu_ms > 0.0 && gpu_ms <= 1.1 * wall_ms && gpu_ms >= 0.5 * (wall_ms - submit_ms - ROUND_TRIP_MS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timer_that_disagrees_with_the_wall_clock_is_not_believed() {
        assert!(is_plausible(14.0, 5.0, 20.0));
        assert!(is_plausible(0.02, 0.01, 0.3));
        assert!(!is_plausible(0.002, 5.0, 20.0));
        assert!(!is_plausible(40.0, 5.0, 20.0));
        assert!(!is_plausible(0.0, 0.1, 0.2));
    }
}
