//! The flags that say how a comparison is measured.

use super::{ContextArgs, List, number, one, seconds};
use crate::dataset::case::Raster;
use crate::results::Settings;

/// How long and how to measure.
#[derive(Clone, Default, clap::Args)]
pub struct MeasuringArgs {
    /// The whole run's time budget [default: 10]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Time this many frames of each case, in place of a budget
    #[arg(long, value_name = "N", conflicts_with = "seconds", allow_negative_numbers = true)]
    #[arg(value_parser = number(1..=10_000_000u32))]
    pub frames: Option<u32>,
    /// off fills one pixel only, which leaves the cost of the vertices; on,off times both
    #[arg(long, default_value_t, value_parser = one::<List<Raster>>())]
    pub raster: List<Raster>,
    /// Time cases without checking their pictures
    #[arg(long)]
    pub no_verify: bool,
    /// Also find the most cubes that each case draws at this frame rate
    #[arg(long, value_name = "F", value_parser = number(1.0..=10_000.0f64), allow_negative_numbers = true)]
    pub fps: Option<f64>,
    /// Your name, which tells in reports whose the run is
    #[arg(long, value_name = "TEXT")]
    pub label: Option<String>,
}

impl MeasuringArgs {
    /// The settings of a run with these flags.
    pub fn settings(&self, context: &ContextArgs) -> Settings {
        Settings {
            size: context.size,
            seconds: self.seconds,
            frames: self.frames,
            raster: self.raster.first(),
            verify: !self.no_verify,
            fps: self.fps,
            max_memory: context.max_memory,
            ..Settings::default()
        }
    }
}
