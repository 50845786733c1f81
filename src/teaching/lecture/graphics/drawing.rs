//! What every view draws with, and the limits that keep the lecture responsive.

use crate::measure::{Bench, SceneLimits};
use crate::teaching::lecture::host::Host;
use crate::teaching::lecture::orbit::Orbit;

/// More than this takes too long to fill between two frames.
const MOST_MEMORY: u64 = 2 << 30;
/// The longest frame that the lecture puts up with.
pub const SLOWEST_FRAME_MS: f64 = 250.0;
/// The longest set-up.
const SLOWEST_SETUP_MS: f64 = 800.0;

/// What every view draws with.
pub struct Drawing<'a> {
    pub bench: &'a mut Bench,
    pub host: &'a mut dyn Host,
    pub orbit: &'a Orbit,
    pub limits: SceneLimits,
}

/// The limits on a scene, for a user who allows `max_memory` bytes.
pub fn limits(max_memory: u64) -> SceneLimits {
    let memory = max_memory.min(MOST_MEMORY);
    SceneLimits { memory, frame_ms: SLOWEST_FRAME_MS, setup_ms: SLOWEST_SETUP_MS }
}
