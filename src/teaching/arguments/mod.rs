//! The window's flags, as the command line, a lesson's steps and the page's address all give them.

mod lesson;
mod lists;
mod window;

pub use lesson::{LessonChoice, Place};
pub use lists::{CaseLists, MOST_LISTED};
pub use window::WindowArgs;
