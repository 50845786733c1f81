//! Checks and times cases. Nothing here prints. `docs/method.md` gives the reasons.

mod entrant;
mod lab;
mod rate;
mod run;
mod sample;
mod schedule;
mod search;
mod verify;
mod warnings;

pub use lab::{Forecast, Lab};
pub use run::{Unwatched, Watcher, run};
pub use sample::{SAMPLE_MS, Timing, frames_for, sample};
pub use search::Search;
pub use verify::{PictureCheck, Verdict};
