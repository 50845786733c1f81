//! Getting an OpenGL context, with a window or without.
//!
//! A thread has one context at a time: while a [`Device`](crate::gl::Device) is alive, whatever
//! would make another current there gives [`ContextError::InUse`].

#[cfg(target_os = "macos")]
mod cgl;
mod choice;
mod context;
#[cfg(all(unix, not(target_os = "macos")))]
mod egl;
mod error;
mod headless;
mod load;
mod reset;
mod software;
mod system;
#[cfg(not(target_os = "android"))]
pub mod window;
#[cfg(not(target_os = "android"))]
mod windowed;

use crate::dataset::case::Api;
use crate::gl::Capabilities;
pub use error::ContextError;
pub use headless::{gpu_for_window, gpus, headless, several_gpus};
pub use load::OtherLoad;
pub use system::{SystemClock, console_closes_with_program, this_machine};
#[cfg(not(target_os = "android"))]
pub use windowed::{Events, GlWindow, Surface, has_display};

/// Which context to ask for.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContextRequest {
    /// `None` takes the kind that runs the most modes.
    pub api: Option<Api>,
    /// A position in [`gpus`]; `None` takes the first real GPU that works, or else software.
    pub gpu: Option<usize>,
}

/// Rates a context by the number of modes that it cannot run.
pub type MissingModes = fn(&Capabilities) -> usize;
