//! How busy other programs keep the machine.

use std::time::{Duration, Instant};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The system counts processor time coarsely, so a shorter time says nothing.
const SHORTEST: Duration = Duration::from_secs(2);

/// A measurement of other programs' processor time, from when it was started.
pub struct OtherLoad {
    system: Option<System>,
    own_ms: Option<u64>,
    started: Instant,
}

impl OtherLoad {
    /// Starts measuring.
    pub fn start() -> Self {
        let mut system = System::new().ok();
        let own_ms = system.as_mut().and_then(refresh);
        Self { system, own_ms, started: Instant::now() }
    }

    /// The part of all processors that other programs have used, from 0 to 1, if that is known.
    pub fn share(self) -> Option<f64> {
        let (mut system, time) = (self.system?, self.started.elapsed());
        let own_ms = refresh(&mut system)?.saturating_sub(self.own_ms?);
        let own = own_ms as f64 / 1e3 / time.as_secs_f64() / system.cpus().len().max(1) as f64;
        (time >= SHORTEST).then(|| (f64::from(system.global_cpu_usage()) / 100.0 - own).max(0.0))
    }
}

/// Reads the counters, and returns this program's processor time so far.
fn refresh(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    let cpu_only = ProcessRefreshKind::nothing().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, cpu_only);
    system.refresh_cpu_usage();
    Some(system.process(own)?.accumulated_cpu_time())
}
