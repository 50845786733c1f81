//! The flags of a comparison, for `bench` and for the page.

use super::{BadUsage, ContextArgs, List, MeasuringArgs, SceneArgs};
use crate::dataset::case::{Pixels, Size};
use crate::measure::plan::{MOST_CASES, Request};
use crate::paths;
use crate::results::Settings;
use crate::units::grouped;

/// What to compare, how, and on which context.
#[derive(Clone, clap::Args)]
pub struct ComparisonArgs {
    /// How to measure.
    #[command(flatten)]
    pub measuring: MeasuringArgs,
    /// The modes and the scenes.
    #[command(flatten)]
    pub scene: SceneArgs<true>,
    /// The context, and the sizes to draw at.
    #[command(flatten)]
    pub context: ContextArgs<List<Size>>,
}

impl ComparisonArgs {
    /// The cases to compare, with the usual modes if none is named. Too many are refused.
    pub fn request(&self) -> Result<Request, BadUsage> {
        let mut request = self.scene.0.clone();
        if request.modes.is_empty() {
            request.modes = paths::usual();
        }
        match request.count().saturating_mul(self.pixels().len().max(1) as u128) {
            ..=MOST_CASES => Ok(request),
            count => Err(BadUsage(format!(
                "these lists make {} cases, and the limit is {MOST_CASES}; shorten one",
                grouped(count.try_into().unwrap_or(u64::MAX))
            ))),
        }
    }

    /// The context, with the first size.
    pub fn context(&self) -> ContextArgs {
        self.context.with_size(self.context.size.first())
    }

    /// The settings of the run.
    pub fn settings(&self) -> Settings {
        Settings { pixels: self.pixels(), ..self.measuring.settings(&self.context()) }
    }

    fn pixels(&self) -> Vec<Pixels> {
        Pixels::of_lists(self.context.size.all(), self.measuring.raster.all())
    }
}
