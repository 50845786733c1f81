//! A case as the file has it: flat, with null for what its status does not have.

use serde::{Deserialize, Serialize};

use super::{
    CaseResult, Counts, CubesAtFps, Estimate, Experiments, Limit, Outcome, PerFrame, Sample,
    Status, Timings,
};
use crate::dataset::case::{Case, Flag};

/// The fields with a default, and some optional ones, are missing from older formats.
#[derive(Serialize, Deserialize)]
pub struct CaseRecord {
    case: Case,
    unused_flags: Vec<Flag>,
    status: Status,
    reason: Option<String>,
    frame_ms: Option<Estimate>,
    submit_ms: Option<Estimate>,
    gpu_ms: Option<Estimate>,
    program_ms: Option<f64>,
    raster_off_ms: Option<f64>,
    still_ms: Option<f64>,
    limit: Option<Limit>,
    setup_ms: Option<f64>,
    speedup: Option<Estimate>,
    distinct: bool,
    triangles_per_s: Option<f64>,
    vertices_per_s: Option<f64>,
    differing_pixels: Option<u64>,
    per_frame: Option<PerFrame>,
    #[serde(default)]
    counts: Counts,
    cubes_at_fps: Option<u32>,
    #[serde(default)]
    cubes_at_fps_at_least: bool,
    rounds: Vec<Sample>,
    #[serde(skip_serializing_if = "Option::is_none")]
    as_saved: Option<serde_json::Value>,
}

impl From<CaseResult> for CaseRecord {
    fn from(result: CaseResult) -> Self {
        let timings = result.timings();
        let speedup = timings.and_then(|timings| timings.speedup);
        let cubes_at_fps = timings.and_then(|timings| timings.cubes_at_fps);
        Self {
            status: result.status(),
            reason: result.reason().map(String::from),
            frame_ms: timings.map(|timings| timings.frame_ms),
            submit_ms: timings.map(|timings| timings.submit_ms),
            gpu_ms: timings.and_then(|timings| timings.gpu_ms),
            program_ms: timings.and_then(|timings| timings.program_ms),
            raster_off_ms: timings.and_then(|timings| timings.experiments.raster_off_ms),
            still_ms: timings.and_then(|timings| timings.experiments.still_ms),
            limit: timings.map(|timings| timings.limit),
            setup_ms: timings.and_then(|timings| timings.setup_ms),
            speedup,
            distinct: speedup.is_some_and(Estimate::is_distinct),
            triangles_per_s: result.triangles_per_s(),
            vertices_per_s: result.vertices_per_s(),
            differing_pixels: result.differing_pixels,
            per_frame: result.per_frame,
            cubes_at_fps: cubes_at_fps.map(|answer| answer.cubes),
            cubes_at_fps_at_least: cubes_at_fps.is_some_and(|answer| answer.at_least),
            rounds: timings.map(|timings| timings.rounds.clone()).unwrap_or_default(),
            case: result.case,
            counts: result.counts,
            as_saved: result.as_saved,
            unused_flags: result.unused_flags,
        }
    }
}

impl TryFrom<CaseRecord> for CaseResult {
    type Error = &'static str;

    fn try_from(record: CaseRecord) -> Result<Self, Self::Error> {
        let reason = record.reason.unwrap_or_else(|| "no reason was recorded".into());
        let outcome = match record.status {
            Status::Ok => {
                let times = record.frame_ms.zip(record.submit_ms);
                let (frame_ms, submit_ms) =
                    times.ok_or("a case is marked ok but has no timings")?;
                let at_least = record.cubes_at_fps_at_least;
                Outcome::Ok(Timings {
                    frame_ms,
                    submit_ms,
                    gpu_ms: record.gpu_ms,
                    program_ms: record.program_ms,
                    experiments: Experiments {
                        raster_off_ms: record.raster_off_ms,
                        still_ms: record.still_ms,
                    },
                    limit: record.limit.unwrap_or_default(),
                    setup_ms: record.setup_ms,
                    speedup: record.speedup,
                    cubes_at_fps: record.cubes_at_fps.map(|cubes| CubesAtFps { cubes, at_least }),
                    rounds: record.rounds,
                })
            }
            Status::Unsupported => Outcome::Unsupported(reason),
            Status::Skipped => Outcome::Skipped(reason),
            Status::WrongPicture => Outcome::WrongPicture(reason),
            Status::Failed => Outcome::Failed(reason),
        };
        Ok(Self {
            case: record.case,
            unused_flags: record.unused_flags,
            per_frame: record.per_frame,
            counts: record.counts,
            differing_pixels: record.differing_pixels,
            as_saved: record.as_saved,
            outcome,
        })
    }
}
