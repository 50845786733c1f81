//! Checks and times cases. Nothing here prints, and nothing keeps the thread for long: whoever
//! owns the loop calls `step` again and again. `docs/method.md` gives the reasons.

mod bench;
mod counter;
mod entry;
mod forecast;
mod frame_timer;
mod group;
mod light;
mod limit;
mod prepare;
mod rate;
mod run;
mod sampler;
mod search;
mod stopwatch;
mod verify;
mod warnings;

pub use bench::{Bench, CHECK_SIZE};
pub use forecast::Forecast;
pub use frame_timer::FrameTimer;
pub use light::heavier_count;
pub use rate::{RateGoal, RateSearch, SearchStep};
pub use run::{Activity, Ending, Progress, Run};
pub use sampler::{FrameTimes, Sampler};
pub use verify::{CheckOutcome, PictureCheck};
