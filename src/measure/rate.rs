//! `bench --fps`: the most cubes that each timed case draws at a frame rate.

use std::collections::BTreeMap;

use anyhow::Result;

use super::prepare::untimed;
use super::{Bench, Search, Watcher};
use crate::harness::Target;
use crate::plan::Job;
use crate::results::{CubesAtFps, Outcome, Results, Settings};

/// Fills in `cubes_at_fps`, if the settings ask for it. The searches take their steps in turn, so
/// that the machine's drift reaches them all alike.
pub fn find_cubes_at_fps(
    bench: &mut Bench,
    jobs: &[Job],
    target: &Target,
    run: &mut Results,
    watcher: &dyn Watcher,
) -> Result<()> {
    let Settings { fps: Some(fps), raster, max_memory, .. } = run.settings else { return Ok(()) };
    // Cases that differ only in their count have one answer.
    let question = |job: &Job| job.with_cubes(1).case;
    let mut searches = BTreeMap::new();
    for (job, result) in jobs.iter().zip(&run.results) {
        if let Some(timings) = result.timings() {
            let limit = job.most_that_fit(bench.mesh_stats(job)?, max_memory);
            let mut search = Search::new(1e3 / fps, job.case.cubes.0, limit, 8.0);
            search.record(timings.frame_ms.median);
            searches.entry(question(job)).or_insert((job, Ok(search)));
        }
    }

    let is_open =
        |search: &Result<Search>| search.as_ref().is_ok_and(|search| search.answer().is_none());
    while !run.partial && searches.values().any(|(_, search)| is_open(search)) {
        let done = searches.values().filter(|(_, search)| !is_open(search)).count();
        watcher.progress("searching", done as f64 / searches.len() as f64);
        for (job, outcome) in searches.values_mut().filter(|(_, search)| is_open(search)) {
            run.partial |= watcher.interrupted();
            let (Ok(search), false) = (&mut *outcome, run.partial) else { break };
            match bench.quick_time(&job.with_cubes(search.count()), target, raster) {
                Ok(frame_ms) => search.record(frame_ms),
                Err(error) => *outcome = Err(error),
            }
        }
    }

    for (job, result) in jobs.iter().zip(&mut run.results) {
        let Some(timings) = result.timings_mut() else { continue };
        match &searches[&question(job)].1 {
            Ok(search) => {
                timings.cubes_at_fps =
                    search.answer().map(|cubes| CubesAtFps { cubes, at_least: false })
            }
            Err(error) => {
                *result =
                    untimed(job, Outcome::Failed, format!("while searching for --fps, {error:#}"))
            }
        }
    }
    Ok(())
}
