//! What a process does for itself because a user's code runs in it.

use std::fs::File;
use std::path::Path;

use super::supervise::{ACTIVITY_VARIABLE, lock_file};

/// Makes this process end with its supervisor, and never wait for a dialog.
pub fn begin(activity_file: &Path) {
    if let Ok(lock) = File::open(lock_file(activity_file)) {
        // The system gives the lock up when the supervisor ends, however that happens.
        std::thread::spawn(move || lock.lock_shared().map(|()| end_process(1)));
    }
    #[cfg(windows)]
    {
        /// No dialog for a critical error, a crash or a missing file.
        const NO_DIALOGS: u32 = 0x0001 | 0x0002 | 0x8000;
        #[link(name = "kernel32")]
        unsafe extern "system" {
            fn SetErrorMode(mode: u32) -> u32;
        }
        // SAFETY: it takes only a number.
        unsafe { SetErrorMode(NO_DIALOGS) };
    }
}

/// Ends this process at once, if it is supervised. A library that the system would not unload has
/// destructors, and those must not run when the context is gone.
pub fn end_process(status: u8) {
    if std::env::var_os(ACTIVITY_VARIABLE).is_some() {
        // SAFETY: a null stream stands for all, and nothing is left to do.
        unsafe {
            libc::fflush(std::ptr::null_mut());
            libc::_exit(status.into());
        }
    }
}
