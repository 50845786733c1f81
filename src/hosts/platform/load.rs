//! How busy other programs keep the machine.

use std::time::{Duration, Instant};

use sysinfo::{CpuRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The system counts processor time coarsely, so a shorter time says nothing.
const SHORTEST: Duration = Duration::from_secs(2);

/// A measurement of other programs' processor time, from when it was started.
pub struct OtherLoad {
    system: Option<System>,
    own_ms: Option<u64>,
    started: Instant,
    #[cfg(windows)]
    ticks: [u64; 2],
}

impl OtherLoad {
    /// Starts measuring.
    pub fn start() -> Self {
        let mut system = System::new().ok();
        let own_ms = system.as_mut().and_then(refresh);
        Self {
            system,
            own_ms,
            started: Instant::now(),
            #[cfg(windows)]
            ticks: idle_and_all_ticks(),
        }
    }

    /// The part of all processors that other programs have used, from 0 to 1, if that is known.
    pub fn share(self) -> Option<f64> {
        let (mut system, time) = (self.system?, self.started.elapsed());
        let own_ms = refresh(&mut system)?.saturating_sub(self.own_ms?);
        let own = own_ms as f64 / 1e3 / time.as_secs_f64() / system.cpus().len().max(1) as f64;
        #[cfg(not(windows))]
        let busy = f64::from(system.global_cpu_usage()) / 100.0;
        #[cfg(windows)]
        let busy = {
            let now = idle_and_all_ticks();
            let [idle, all] = [0, 1].map(|at| now[at].saturating_sub(self.ticks[at]) as f64);
            (all - idle) / all.max(1.0)
        };
        (time >= SHORTEST).then(|| (busy - own).max(0.0))
    }
}

/// Reads the counters, and returns this program's processor time so far.
fn refresh(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    let cpu_only = ProcessRefreshKind::nothing().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, cpu_only);
    // On Windows the usage would come from the performance counters, which are slow to open, and
    // end the program under Wine.
    let usage = CpuRefreshKind::nothing().with_usage();
    system.refresh_cpu_specifics(if cfg!(windows) { usage.without_usage() } else { usage });
    Some(system.process(own)?.accumulated_cpu_time())
}

/// Summed over all processors since the system started; zeros if that is not known.
#[cfg(windows)]
fn idle_and_all_ticks() -> [u64; 2] {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetSystemTimes(idle: &mut u64, kernel: &mut u64, user: &mut u64) -> i32;
    }
    let (mut idle, mut kernel, mut user) = (0, 0, 0);
    GetSystemTimes(&mut idle, &mut kernel, &mut user);
    // The kernel's time includes the idle time.
    [idle, kernel + user]
}
