//! Sentences worked out from a run's figures. Each can be checked against its table.

pub mod corners;
pub mod effects;
pub mod winner;

use super::figures::{TimedCase, number};
use super::names::{Names, workload, workload_key};
use super::text::group_by;
use crate::dataset::case::Raster;
use crate::results::{Limit, Results};
use corners::Corners;
use winner::Lead;

/// The four corners count as one of them.
const MOST_FINDINGS: usize = 3;

/// What the run shows. The first sentence says which case is fastest.
pub fn of(results: &Results, names: &Names) -> Vec<String> {
    let timed = TimedCase::all(&results.results);
    let workloads = group_by(timed.iter().copied(), |case| workload_key(&case.result.case));
    // The heaviest scene in which most cases ran says most about the paths.
    let weight =
        |cases: &&Vec<TimedCase>| (cases.len(), cases[0].result.per_frame.map(|it| it.vertices));
    let Some(cases) = workloads.iter().map(|(_, cases)| cases).rev().max_by_key(weight) else {
        return vec!["No case was timed, so there is nothing to compare.".into()];
    };
    let scene = names.workload_varies().then(|| workload(&cases[0].result.case));
    let has_corners = Corners::find(&results.results, names).is_some();
    let lead = Lead::new(cases);
    let mut sentences = vec![lead.sentence(names, scene)];
    sentences.extend(effects::of_copies(&timed, names));
    if !has_corners {
        sentences.extend(effects::of_flags(&timed, &lead, names));
    }
    let empty_frame = empty_frame(results, lead.subject, names);
    sentences.truncate(MOST_FINDINGS - usize::from(has_corners) - empty_frame.iter().len());
    sentences.extend(empty_frame);
    sentences
}

/// Says so if the empty frame is a quarter of a case's time, and how to see past it.
fn empty_frame(results: &Results, case: TimedCase, names: &Names) -> Option<String> {
    // A run with a list of sizes or rasters has saved the empty frame of only one.
    let empty_ms = results.empty_frame_ms.filter(|_| results.settings.pixels.is_empty())?.value;
    let (share, name) = (empty_ms / case.frame_ms.value, names.full(case.index));
    let part = if share < 0.95 { format!("{:.0}%", 100.0 * share) } else { "about all".into() };
    let api = results.gl.api;
    let change = match results.settings.raster {
        Raster::On => api.advice("--raster off"),
        Raster::Off => format!("more {}", api.advice("--cubes")),
    };
    // Where the CPU is the limit, the GPU clears the picture in time that it has to spare.
    (share >= 0.25 && case.timings.limit != Limit::Cpu).then(|| {
        format!(
            "An empty frame takes {} ms: {part} of the time of {name}. To see more of the \
             difference, run bench with {change}.",
            number(empty_ms)
        )
    })
}
