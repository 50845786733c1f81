//! The operating system's clock, and what it says of the machine.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::measure::clock::Clock;
use crate::results::Machine;

/// The clock is read this often by a thread of its own.
const HEARTBEAT: Duration = Duration::from_millis(500);
/// So a gap this long between two readings means that the program was not running.
const LONGEST_GAP: Duration = Duration::from_secs(3);

/// The time that the program has been running. It stands still while the program is stopped or the
/// computer sleeps, so that neither uses up a run's budget.
pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        /// The last reading of the system's clock, and the running time until then.
        static LAST: LazyLock<Mutex<(Instant, Duration)>> = LazyLock::new(|| {
            std::thread::spawn(|| {
                loop {
                    std::thread::sleep(HEARTBEAT);
                    SystemClock.now();
                }
            });
            Mutex::new((Instant::now(), Duration::ZERO))
        });
        let (read_at, running) = &mut *LAST.lock().unwrap_or_else(PoisonError::into_inner);
        let now = Instant::now();
        let gap = now - std::mem::replace(read_at, now);
        *running += if gap < LONGEST_GAP { gap } else { HEARTBEAT };
        *running
    }
}

/// The machine that this runs on.
pub fn this_machine() -> Machine {
    let cpus_only = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(cpus_only).ok();
    let cpu = system.as_ref().and_then(|system| system.cpus().first());
    let brand = cpu.map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    Machine {
        os: System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.into()),
        cpu: brand.unwrap_or(std::env::consts::ARCH).into(),
        browser: None,
    }
}

/// Whether the program has a console to itself, as after a double click on Windows. A message there
/// is gone as soon as the program ends.
pub fn console_closes_with_program() -> bool {
    #[cfg(windows)]
    {
        use std::io::{IsTerminal, stderr, stdin};
        #[link(name = "kernel32")]
        unsafe extern "system" {
            fn GetConsoleProcessList(processes: *mut u32, room: u32) -> u32;
        }
        // SAFETY: it writes no more than the one number that there is room for.
        let processes = unsafe { GetConsoleProcessList(&mut 0, 1) };
        // A script that starts the program gives it arguments, and cannot press a key.
        let by_hand = std::env::args_os().len() == 1 && stdin().is_terminal();
        processes == 1 && by_hand && stderr().is_terminal()
    }
    #[cfg(not(windows))]
    false
}
