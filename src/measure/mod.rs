//! Checks and times cases. Nothing here prints, and nothing keeps the thread for long: whoever
//! owns the loop calls `step` again and again. `docs/method.md` gives the reasons.

#[doc(hidden)]
pub mod arguments;
mod bench;
pub mod clock;
mod ending;
mod entry;
pub mod harness;
mod own;
mod own_hints;
mod pairs;
pub mod plan;
mod prepare;
mod prices;
mod primitive_query;
mod rate;
mod references;
mod round;
mod run;
mod sampler;
mod search;
mod sizing;
mod stream;
mod verify;
mod warm_up;
mod warnings;

pub use bench::{Bench, CHECK_SIZE, SetUpTimes};
pub use ending::Ending;
pub use rate::{RateGoal, RateSearch, SearchState, SearchStep};
pub use run::{Activity, Progress, Run};
pub use sampler::{FrameTimes, SampleLength, Sampler};
pub use sizing::{SceneLimits, Sizing};
pub use verify::{CheckOutcome, PictureCheck, WrongPicture};
pub use warm_up::WarmUp;
