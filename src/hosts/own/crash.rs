//! The kinds of crash, and what a student should look for after each.

use std::process::ExitStatus;

use super::activity::LastCall;

#[derive(Clone, Copy, strum::Display)]
pub enum Crash {
    #[strum(to_string = "bad memory address")]
    BadAddress,
    #[strum(to_string = "division by zero")]
    DivisionByZero,
    #[strum(to_string = "aborted")]
    Aborted,
    #[cfg(unix)]
    #[strum(to_string = "bad instruction")]
    BadInstruction,
    #[cfg(unix)]
    #[strum(to_string = "killed")]
    Killed,
    #[cfg(windows)]
    #[strum(to_string = "stack overflow")]
    StackOverflow,
}

impl Crash {
    /// The one that a process ended with, if it crashed.
    #[cfg(unix)]
    pub fn of(status: ExitStatus) -> Option<Self> {
        Some(match std::os::unix::process::ExitStatusExt::signal(&status)? {
            libc::SIGSEGV | libc::SIGBUS => Self::BadAddress,
            libc::SIGFPE => Self::DivisionByZero,
            libc::SIGILL | libc::SIGTRAP => Self::BadInstruction,
            libc::SIGABRT => Self::Aborted,
            libc::SIGKILL => Self::Killed,
            _ => return None,
        })
    }

    #[cfg(windows)]
    pub fn of(status: ExitStatus) -> Option<Self> {
        Some(match status.code()? as u32 {
            0xC000_0005 | 0xC000_0374 => Self::BadAddress,
            0xC000_0094 => Self::DivisionByZero,
            0xC000_00FD => Self::StackOverflow,
            // Ctrl-C.
            0xC000_013A => return None,
            3 | 0x8000_0000.. => Self::Aborted,
            _ => return None,
        })
    }

    /// `call` is the last GL call, if it is known.
    pub fn advice(self, call: Option<&LastCall>) -> &'static str {
        match self {
            _ if call.is_some_and(|call| !call.has_returned) => {
                "Check the call's counts, sizes and addresses. With no buffer bound, GL takes an \
                 offset for an address."
            }
            Self::BadAddress => {
                "Look for a null pointer, an array that is too small, or a very large local array."
            }
            Self::DivisionByZero => "Look at each / and % of whole numbers.",
            // Rust aborts when the stack is full.
            Self::Aborted => {
                "Look for a failed assert, a wrong free, an array that is too small, a very large \
                 local array, or a function that calls itself without end."
            }
            #[cfg(unix)]
            Self::BadInstruction => "Look for a function that does not return its value.",
            #[cfg(unix)]
            Self::Killed => {
                "The system may have run out of memory. Look for memory that is never freed."
            }
            #[cfg(windows)]
            Self::StackOverflow => {
                "Look for a very large local array, or a function that calls itself without end."
            }
        }
    }
}
