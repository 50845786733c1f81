//! When a view measures again. The picture stands still meanwhile, so the breaks grow: a figure
//! that was disturbed is soon put right, and a scene that stays on show turns in peace.

use std::time::Duration;

const FIRST_BREAK: Duration = Duration::from_secs(1);

/// By default it is due at once.
#[derive(Clone, Copy, Default)]
pub struct Schedule {
    next: Duration,
    last_break: Duration,
}

impl Schedule {
    pub fn is_due(self, now: Duration) -> bool {
        now >= self.next
    }

    /// Starts the next break, which is twice as long as the last.
    pub fn take_break(&mut self, now: Duration) {
        self.last_break = FIRST_BREAK.max(2 * self.last_break);
        self.next = now + self.last_break;
    }
}
