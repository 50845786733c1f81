//! Tells when frames have reached their full speed. A GPU runs slowly until it has been busy for a
//! while, and a window's swap may go on working after it has returned.

use super::FrameTimes;

/// A GPU raises its clock in steps. It is at full speed when frames have not become faster for this
/// long.
pub(super) const SETTLED_MS: f64 = 250.0;

/// Follows the samples of one case, through any number of warm-ups.
#[derive(Clone, Copy, Debug)]
pub struct WarmUp {
    /// Times within this factor count as the same.
    tolerance: f64,
    /// The least time of the present warm-up, and how long it has stood.
    best: Option<(f64, f64)>,
    last_ms: f64,
    /// The time at the end of the last warm-up that had to settle.
    full_speed_ms: f64,
}

impl Default for WarmUp {
    fn default() -> Self {
        Self::within(1.02)
    }
}

impl WarmUp {
    /// One for which times within a factor are the same.
    pub fn within(tolerance: f64) -> Self {
        Self { tolerance, best: None, last_ms: f64::INFINITY, full_speed_ms: 0.0 }
    }

    /// Takes a sample, and says whether the warm-up is over. Only the first has to settle. The others
    /// end as soon as they are as fast.
    pub fn ends_with(&mut self, FrameTimes { frame_ms, frames, .. }: FrameTimes) -> bool {
        let (best_ms, stood_ms) = match self.best {
            Some((ms, stood_ms)) if ms <= self.tolerance * frame_ms => {
                (ms, stood_ms + frame_ms * f64::from(frames))
            }
            _ => (frame_ms, 0.0),
        };
        let before_ms = std::mem::replace(&mut self.last_ms, frame_ms);
        if stood_ms >= SETTLED_MS {
            // The faster of two, so that one slow sample does not end every later warm-up early.
            self.full_speed_ms = frame_ms.min(before_ms);
        }
        let is_over = stood_ms >= SETTLED_MS || frame_ms <= self.tolerance * self.full_speed_ms;
        self.best = (!is_over).then_some((best_ms, stood_ms));
        is_over
    }
}
