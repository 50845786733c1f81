//! Turns Ctrl-C, a closed terminal and SIGTERM into a request to stop and keep what is finished.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

/// The exit status of a program that was stopped before it had done its job.
pub const INTERRUPTED_STATUS: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on those only make [`interrupted`] true. A second Ctrl-C ends the program at once.
pub fn catch() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // If no handler can be set, Ctrl-C keeps its usual meaning.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED_STATUS.into());
            }
        });
        catch_termination();
    });
}

/// Whether the program has been asked to stop.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// `ctrlc` can catch these too, but it cannot tell them from a second Ctrl-C, and a closed terminal
/// sends SIGHUP twice. It would also undo `nohup`.
#[cfg(unix)]
fn catch_termination() {
    /// Nobody may be there to end a program that hangs in its driver, so SIGALRM does.
    const SECONDS_TO_STOP: libc::c_uint = 60;
    extern "C" fn stop(_signal: libc::c_int) {
        INTERRUPTED.store(true, Ordering::Relaxed);
        // SAFETY: `alarm` takes only a number, and may be called in a signal handler.
        unsafe { libc::alarm(SECONDS_TO_STOP) };
    }
    for signal in [libc::SIGHUP, libc::SIGTERM] {
        // SAFETY: `stop` does nothing that a signal handler may not do.
        unsafe {
            if libc::signal(signal, stop as *const () as libc::sighandler_t) == libc::SIG_IGN {
                libc::signal(signal, libc::SIG_IGN);
            }
        }
    }
}

/// When its console closes, Windows ends a program as soon as the handler returns, or after five
/// seconds. So this one does not return, and the program ends by itself once it has saved.
#[cfg(windows)]
fn catch_termination() {
    const CTRL_CLOSE_EVENT: u32 = 2;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }
    extern "system" fn stop(event: u32) -> i32 {
        if event == CTRL_CLOSE_EVENT {
            INTERRUPTED.store(true, Ordering::Relaxed);
            std::thread::sleep(std::time::Duration::MAX);
        }
        // Any other event goes on to the handler of `ctrlc`.
        0
    }
    // SAFETY: `stop` has the type that Windows expects, and lasts as long as the program.
    unsafe { SetConsoleCtrlHandler(stop, 1) };
}
