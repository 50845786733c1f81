//! The time, from whoever hosts the program: the system, a browser, or a test.

use std::time::Duration;

/// A clock that never goes back.
pub trait Clock {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// The smallest step that [`now`](Self::now) takes. Browsers round their clocks.
    fn tick(&self) -> Duration {
        Duration::ZERO
    }

    /// The same in milliseconds.
    fn tick_ms(&self) -> f64 {
        self.tick().as_secs_f64() * 1e3
    }

    /// The milliseconds since an earlier reading.
    fn ms_since(&self, start: Duration) -> f64 {
        self.now().saturating_sub(start).as_secs_f64() * 1e3
    }
}
