//! Checks and times cases. Nothing here prints. `docs/method.md` gives the reasons.

mod bench;
mod prepare;
mod rate;
mod run;
mod sample;
mod schedule;
mod search;
mod verify;
mod warnings;

pub use bench::{Bench, Forecast};
pub use run::{Unwatched, Watcher, run};
pub use sample::{SAMPLE_MS, Timing, frames_for, sample};
pub use search::Search;
pub use verify::{CheckOutcome, PictureCheck};
