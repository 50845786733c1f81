//! What a run found out about one case.

use serde::{Deserialize, Serialize};

use super::record::CaseRecord;
use super::{Estimate, Sample};
use crate::case::{Case, Flag};

/// One case and how it ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "CaseRecord", into = "CaseRecord")]
pub struct CaseResult {
    /// What was drawn.
    pub case: Case,
    /// The flags that mean nothing to this case; `case` holds their defaults.
    pub unused_flags: Vec<Flag>,
    /// What one frame's calls amount to, if a frame was drawn.
    pub per_frame: Option<PerFrame>,
    /// Pixels unlike the reference in the worst frame checked.
    pub differing_pixels: Option<u64>,
    /// Whether the run added this case because the same one with fewer cubes was too light.
    pub follow_up: bool,
    /// Its timings, or why it has none.
    pub outcome: Outcome,
}

/// A case's timings, or the reason why it has none.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// Timed.
    Ok(Timings),
    /// It cannot exist on this context.
    Unsupported(String),
    /// Too big, too slow, or not reached before the run ended.
    Skipped(String),
    /// It did not draw what the reference drew.
    WrongPicture(String),
    /// The driver reported an error or lost the context.
    Failed(String),
}

/// The kind of an [`Outcome`], without its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "`Outcome` explains each")]
pub enum Status {
    Ok,
    Unsupported,
    Skipped,
    WrongPicture,
    Failed,
}

impl Status {
    /// Whether something went wrong, as opposed to not being run.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::WrongPicture | Self::Failed)
    }
}

/// The figures of a case that was timed. All times are milliseconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Timings {
    /// The time that a frame takes.
    pub frame_ms: Estimate,
    /// The time spent handing a frame to the driver.
    pub submit_ms: Estimate,
    /// The GPU's own timer, where there is a GPU and its timer is plausible.
    pub gpu_ms: Option<Estimate>,
    /// A frame's calls with no driver behind them.
    pub program_ms: Option<f64>,
    /// What holds the frame rate down.
    pub limit: Limit,
    /// The path's own set-up, with the scene's arrays already built.
    pub setup_ms: Option<f64>,
    /// Against the first case that ran with the same mesh and cube count. Follow-ups have none.
    pub speedup: Option<Estimate>,
    /// The most cubes that hold `settings.fps`.
    pub cubes_at_fps: Option<CubesAtFps>,
    /// The raw samples, one a round.
    pub rounds: Vec<Sample>,
}

impl Timings {
    /// The frame and submit times of `rounds`, and nothing else; `None` if there are no rounds.
    pub fn of(rounds: Vec<Sample>) -> Option<Self> {
        Some(Self {
            frame_ms: Estimate::of(rounds.iter().map(|sample| sample.frame_ms))?,
            submit_ms: Estimate::of(rounds.iter().map(|sample| sample.submit_ms))?,
            gpu_ms: None,
            program_ms: None,
            limit: Limit::Unknown,
            setup_ms: None,
            speedup: None,
            cubes_at_fps: None,
            rounds,
        })
    }

    /// How many times faster this is than `base`, a case of the same run.
    pub fn speedup_over(&self, base: &Self) -> Estimate {
        let paired = Estimate::speedup(&base.rounds, &self.rounds);
        paired.unwrap_or_else(|| base.frame_ms.divided_by(self.frame_ms))
    }

    /// How many of something are done in a second, if a frame does `per_frame` of them.
    pub fn per_second(&self, per_frame: u64) -> f64 {
        per_frame as f64 * 1e3 / self.frame_ms.median
    }
}

/// What holds a case's frame rate down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Limit {
    /// The path's own code.
    Program,
    /// The driver's work on the processor.
    Driver,
    /// The drawing itself.
    #[strum(serialize = "GPU")]
    Gpu,
    /// The evidence does not say.
    #[default]
    Unknown,
}

/// The answer of a search for the most cubes that hold a frame rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CubesAtFps {
    /// The count; 0 if not even one cube holds the rate.
    pub cubes: u32,
    /// Whether the search ended at a limit, so that more cubes might hold the rate too.
    pub at_least: bool,
}

/// What one frame's calls amount to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerFrame {
    /// Every GL call, including the clear and the flush.
    pub gl_calls: u64,
    /// The calls that draw: a `glBegin`…`glEnd` pair, a list call, or a `glDraw…`.
    pub draw_calls: u64,
    /// Vertex, index and translation data handed to GL.
    pub bytes_sent: u64,
    /// Vertices that the draws name, repeats included.
    pub vertices: u64,
    /// Triangles drawn; a quad is two.
    pub triangles: u64,
    /// How often the vertex shader ran, where the driver counts it.
    pub vertex_shader_runs: Option<u64>,
}

impl CaseResult {
    /// A case of which nothing is known but its outcome.
    pub fn new(case: Case, unused_flags: Vec<Flag>, outcome: Outcome) -> Self {
        let (per_frame, differing_pixels) = (None, None);
        Self { case, unused_flags, per_frame, differing_pixels, follow_up: false, outcome }
    }

    /// How it ended.
    pub fn status(&self) -> Status {
        match self.outcome {
            Outcome::Ok(_) => Status::Ok,
            Outcome::Unsupported(_) => Status::Unsupported,
            Outcome::Skipped(_) => Status::Skipped,
            Outcome::WrongPicture(_) => Status::WrongPicture,
            Outcome::Failed(_) => Status::Failed,
        }
    }

    /// Why it has no timings.
    pub fn reason(&self) -> Option<&str> {
        use Outcome::*;
        match &self.outcome {
            Ok(_) => None,
            Unsupported(why) | Skipped(why) | WrongPicture(why) | Failed(why) => Some(why),
        }
    }

    /// Its figures, if it was timed.
    pub fn timings(&self) -> Option<&Timings> {
        if let Outcome::Ok(timings) = &self.outcome { Some(timings) } else { None }
    }

    /// Its figures, to add to.
    pub fn timings_mut(&mut self) -> Option<&mut Timings> {
        if let Outcome::Ok(timings) = &mut self.outcome { Some(timings) } else { None }
    }

    /// Triangles a second at the median frame time.
    pub fn triangles_per_s(&self) -> Option<f64> {
        Some(self.timings()?.per_second(self.per_frame?.triangles))
    }

    /// Vertices a second at the median frame time.
    pub fn vertices_per_s(&self) -> Option<f64> {
        Some(self.timings()?.per_second(self.per_frame?.vertices))
    }
}

/// Compares each timed case with the first of its workload. A follow-up has a scene of its own,
/// so it is compared with nothing.
pub fn add_speedups(results: &mut [CaseResult]) {
    for number in 0..results.len() {
        let result = &results[number];
        let peers = results.iter().filter(|peer| !peer.follow_up && !result.follow_up);
        let base = peers
            .filter(|peer| peer.case.same_workload(&result.case))
            .find_map(CaseResult::timings);
        let speedup = base.zip(result.timings()).map(|(base, own)| own.speedup_over(base));
        if let Some(timings) = results[number].timings_mut() {
            timings.speedup = speedup;
        }
    }
}
