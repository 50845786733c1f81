//! The run that gives a price list.

use anyhow::Result;

use super::Run;
use crate::dataset::case::{Pipeline, Raster};
use crate::gl::Feature;
use crate::measure::Bench;
use crate::measure::plan::Job;
use crate::results::{Item, Machine, Settings};

impl Run {
    /// The run that `costs` makes: a pair of ordinary cases for each price.
    pub fn of_costs(bench: &Bench, settings: &Settings, host: Machine) -> Result<Self> {
        let has_shaders = bench.capabilities().has(Feature::Shaders);
        let pipeline = if has_shaders { Pipeline::Shader } else { Pipeline::Fixed };
        let pair = |item| bench.pair(item, pipeline, settings.size);
        let pixels = pair(Item::Pixel).map(|job| job.case.pixels).into();
        let settings = Settings { raster: Raster::Off, pixels, ..settings.clone() };
        let (mut run, mut jobs) = (Self::without_cases(bench, &settings, host)?, Vec::new());
        let items = Item::IN_WORKING_ORDER.into_iter();
        for item in items.filter(|&item| item != Item::Fence || bench.sets_fences()) {
            // A case that two pairs share is timed once.
            let places = pair(item).map(|job| {
                let known = jobs.iter().position(|other| *other == job);
                jobs.extend(known.is_none().then_some(job));
                known.unwrap_or(jobs.len() - 1)
            });
            run.pairs.push((item, places));
        }
        run.also_time(bench, jobs)?;
        run.enter_empty_frames(bench, pipeline);
        Ok(run)
    }

    /// Adds cases to a price list's rounds, so that its predictions can be checked. They come last
    /// in the results.
    pub fn also_time(&mut self, bench: &Bench, jobs: impl IntoIterator<Item = Job>) -> Result<()> {
        jobs.into_iter().try_for_each(|job| self.enter(bench, job))
    }
}
