//! What holds a case's frame rate down, where the times prove it.

use super::FrameTimes;
use crate::results::Limit;

/// A part that takes this share of the frame is keeping up with it only just.
const BUSY: f64 = 0.75;

/// Judges a case by its median times, those of the empty frame, and its time with no driver.
pub fn limit(
    case: FrameTimes,
    empty: FrameTimes,
    program_ms: Option<f64>,
    software: bool,
) -> Limit {
    let busy = |ms: f64| ms >= BUSY * case.frame_ms;
    let on_the_cpu = match program_ms {
        Some(ms) if ms >= case.frame_ms.min(case.submit_ms) / 2.0 => Limit::Program,
        Some(_) => Limit::Driver,
        None => Limit::Unknown,
    };
    // Waiting has a fixed price, which the empty frame pays too.
    let waited_ms = case.wait_ms - empty.wait_ms;
    if case.frame_ms < 2.0 * empty.frame_ms {
        Limit::Unknown
    } else if busy(case.submit_ms) && (software || !busy(waited_ms)) {
        on_the_cpu
    } else if software {
        // It draws on the driver's own threads.
        Limit::Driver
    } else if !busy(case.submit_ms) && case.gpu_ms.is_some_and(busy) {
        // Only the GPU's own timer shows that a wait was for the GPU and not for a thread.
        Limit::Gpu
    } else {
        Limit::Unknown
    }
}
