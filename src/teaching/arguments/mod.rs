//! The window's flags, as the command line, a lesson's steps and the page's address all give them.

mod lesson;
mod window;

pub use lesson::{LessonChoice, Place};
pub use window::WindowArgs;
