//! One case on its way to the rounds: admitted, counted, set up and checked.

use anyhow::Result;

use super::Bench;
use super::schedule::Lane;
use crate::gl::Observer;
use crate::harness::{PreparedCase, Target};
use crate::plan::Job;
use crate::results::{CaseResult, Estimate, Outcome, PerFrame, Settings, Timings};
use crate::units::rounded;

/// A case without figures.
pub fn untimed(job: &Job, outcome: fn(String) -> Outcome, reason: impl ToString) -> CaseResult {
    CaseResult::new(job.case.clone(), job.unused_flags(), outcome(reason.to_string()))
}

/// The memory that a case needs, or its result if it cannot run. Nothing is allocated.
pub fn admit(
    bench: &mut Bench,
    job: &Job,
    settings: &Settings,
) -> Result<Result<u64, Box<CaseResult>>> {
    let mesh = bench.mesh_stats(job)?;
    let refuse = |outcome: fn(String) -> Outcome| move |why| Box::new(untimed(job, outcome, why));
    let possible = job.possible(bench.capabilities(), mesh).map_err(refuse(Outcome::Unsupported));
    let fits = || job.fits(mesh, settings.max_memory).map_err(refuse(Outcome::Skipped));
    Ok(possible.and_then(|()| fits()).map(|()| job.memory(mesh)))
}

/// A case that is to be timed, and its set-up time.
type Ready = (PreparedCase, Option<f64>);

/// Gets an admitted case ready. It has a runner only if it is to be timed; its result then
/// stays `skipped` until [`complete`] adds the samples.
pub fn prepare(
    bench: &mut Bench,
    job: &Job,
    target: &Target,
    settings: &Settings,
) -> Result<(CaseResult, Option<Ready>)> {
    let forecast = bench.forecast(job, target, settings.raster, settings.max_frame_ms)?;
    let frame_ms = forecast.map_or(0.0, |forecast| forecast.frame_ms(job.case.cubes.0));
    if frame_ms > settings.max_frame_ms {
        let (predicted, limit) = (rounded(frame_ms / 1e3), settings.max_frame_ms / 1e3);
        let why =
            format!("a small trial predicts {predicted} s a frame, and the limit is {limit} s");
        return Ok((untimed(job, Outcome::Skipped, why), None));
    }

    let mut prepared = bench.prepare(job)?;
    let mut result = untimed(job, Outcome::Skipped, "the run ended before it was timed");
    result.per_frame = Some(count_frame(&mut prepared, target)?);
    let setup_ms = Some(bench.time_set_up(&mut prepared, target)?);
    if settings.verify {
        let verdict = bench.check(&mut prepared, target)?;
        result.differing_pixels = Some(verdict.differing_pixels);
        if let Some(complaint) = verdict.complaint {
            return Ok((CaseResult { outcome: Outcome::WrongPicture(complaint), ..result }, None));
        }
    }
    Ok((result, Some((prepared, setup_ms))))
}

fn count_frame(prepared: &mut PreparedCase, target: &Target) -> Result<PerFrame> {
    let observer = Observer::default();
    prepared.set_up_observed(&observer)?;
    let params = prepared.frame_params(target, 0);
    Ok(prepared.observe_steady_frame(params, &observer)?.per_frame())
}

/// Adds a lane's samples, or its failure, to a prepared result.
pub fn complete(result: &mut CaseResult, lane: Lane) {
    // A timer that is implausible in some rounds is not believed in the others.
    let believable = lane.gpu_ms.len() * 4 >= lane.samples.len() * 3;
    let gpu_ms = Estimate::of(lane.gpu_ms).filter(|_| believable);
    if let Some(failure) = lane.failure {
        result.outcome = Outcome::Failed(failure);
    } else if let Some(timings) = Timings::of(lane.samples) {
        result.outcome = Outcome::Ok(Timings { gpu_ms, setup_ms: lane.setup_ms, ..timings });
    }
}
