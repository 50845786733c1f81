//! The flags that say what to measure, as the command line and the page's address give them.

mod comparison;
mod context;
mod costs;
mod measuring;
mod scene;
mod values;

pub use comparison::ComparisonArgs;
pub use context::{ApiChoice, ContextArgs};
pub use costs::CostsArgs;
pub use measuring::MeasuringArgs;
pub use scene::{SceneArgs, single_job};
pub use values::{List, memory, number, one, one_of, seconds};

/// A mistake in the arguments that only shows after they are parsed. It exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadUsage(pub String);
