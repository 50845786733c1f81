//! The flags of a price list, for `costs` and for the page.

use super::{ContextArgs, seconds};
use crate::results::Settings;

/// How to measure the prices, and on which context.
#[derive(Clone, clap::Args)]
pub struct CostsArgs {
    /// The whole run's time budget [default: 10]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Time cases without checking their pictures
    #[arg(long)]
    pub no_verify: bool,
    /// Your name, which tells in reports whose the run is
    #[arg(long, value_name = "TEXT")]
    pub label: Option<String>,
    /// The context.
    #[command(flatten)]
    pub context: ContextArgs,
}

impl CostsArgs {
    /// The settings of the run.
    pub fn settings(&self) -> Settings {
        Settings {
            size: self.context.size,
            seconds: self.seconds,
            verify: !self.no_verify,
            max_memory: self.context.max_memory,
            ..Settings::default()
        }
    }
}
