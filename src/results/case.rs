//! What a run found out about one case.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::estimate::fit_times;
use super::record::CaseRecord;
use super::{Counts, Estimate, Sample};
use crate::dataset::case::{Case, Flag};

/// What holds a case's frame rate down.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Limit {
    /// The program and the driver: making calls and copying data.
    #[strum(serialize = "CPU")]
    Cpu,
    /// Filling pixels.
    Pixels,
    /// Uploads that wait for draws, and draws that wait for uploads.
    Waiting,
    /// Working out the vertices and the triangles.
    Vertices,
    /// The times do not tell.
    #[default]
    Unknown,
}

/// A case's frame time with one thing taken away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Experiments {
    /// With `--raster off`.
    pub raster_off_ms: Option<f64>,
    /// With `--motion none`.
    pub still_ms: Option<f64>,
}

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
    /// How often that frame does each thing that has a price.
    pub counts: Counts,
    /// Pixels unlike the reference in the worst frame checked.
    pub differing_pixels: Option<u64>,
    /// The figures that an older file had in the place of today's. They are only saved again.
    pub as_saved: Option<serde_json::Value>,
    /// Its timings, or why it has none.
    pub outcome: Outcome,
}

/// A case's timings, or the reason why it has none.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly every case is timed")]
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
    /// The part of that in which the CPU does not wait for the GPU.
    pub submit_ms: Estimate,
    /// The GPU's own timer, where there is a GPU and its timer fits the frame.
    pub gpu_ms: Option<Estimate>,
    /// A frame's calls with no driver behind them.
    pub program_ms: Option<f64>,
    /// What was tried to find the limit.
    pub experiments: Experiments,
    /// What holds the frame rate down.
    pub limit: Limit,
    /// The path's own set-up, with the scene's arrays already built.
    pub setup_ms: Option<f64>,
    /// Against the first case that ran with the same mesh and cube count.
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
            experiments: Experiments::default(),
            limit: Limit::Unknown,
            setup_ms: None,
            speedup: None,
            cubes_at_fps: None,
            rounds,
        })
    }

    /// How many times faster this is than `base`, a case of the same run: the ratio of the two
    /// times. Its interval comes from the ratios within each round, which the machine's drift does
    /// not reach. Cases that share no round get the widest that their own intervals allow.
    pub fn speedup_over(&self, base: &Self) -> Estimate {
        let apart = base.frame_ms.divided_by(self.frame_ms);
        let together = Estimate::of(self.rounds.iter().filter_map(|sample| {
            let at = base.rounds.binary_search_by_key(&sample.round, |other| other.round).ok()?;
            Some(base.rounds[at].frame_ms / sample.frame_ms)
        }));
        together.map_or(apart, |ratios| ratios.centred_on(apart.value))
    }

    /// The frames that are drawn in a second.
    pub fn frames_per_s(&self) -> f64 {
        1e3 / self.frame_ms.value
    }

    /// How many of something are drawn in a second, if the scene has `in_scene` of them.
    pub fn per_second(&self, in_scene: u64) -> f64 {
        in_scene as f64 * 1e3 / self.frame_ms.value
    }

    /// The submit time, unless it is no part of the frame. Older methods took it from other frames.
    pub fn fitting_submit_ms(&self) -> Option<Estimate> {
        Some(self.submit_ms).filter(|submit| submit.value <= self.frame_ms.value)
    }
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
    /// Vertices that the scene's primitives name, repeats included. It is the same for every mode.
    pub vertices: u64,
    /// Triangles drawn; a quad is two.
    pub triangles: u64,
    /// How often the vertex shader ran, where the driver counts it.
    pub vertex_shader_runs: Option<u64>,
}

impl CaseResult {
    /// A case of which nothing is known but its outcome.
    pub fn new(case: Case, unused_flags: Vec<Flag>, outcome: Outcome) -> Self {
        let (per_frame, counts, differing_pixels) = Default::default();
        Self { case, unused_flags, per_frame, counts, differing_pixels, as_saved: None, outcome }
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

    /// Triangles a second.
    pub fn triangles_per_s(&self) -> Option<f64> {
        Some(self.timings()?.per_second(self.per_frame?.triangles))
    }

    /// Vertices a second.
    pub fn vertices_per_s(&self) -> Option<f64> {
        Some(self.timings()?.per_second(self.per_frame?.vertices))
    }
}

/// Gives the cases that took turns with one another their frame times, from one fit of all their
/// samples. A base that stayed on from earlier rounds keeps its time, and sets the scale of theirs.
pub fn fit_frame_times(results: &mut [CaseResult]) {
    let mut cases = results.iter_mut().filter_map(CaseResult::timings_mut).collect_vec();
    let first_round = |case: &Timings| case.rounds.first().map_or(0, |sample| sample.round);
    let starts = cases.iter().map(|case| first_round(case)).sorted().dedup().collect_vec();
    for (&start, &end) in starts.iter().chain([&u32::MAX]).tuple_windows() {
        let in_group = |case: &Timings| {
            case.rounds
                .iter()
                .filter(|sample| (start..end).contains(&sample.round))
                .copied()
                .collect_vec()
        };
        let members = cases.iter_mut().map(|case| (in_group(case), case));
        let (samples, group): (Vec<_>, Vec<_>) = members.filter(|(own, _)| !own.is_empty()).unzip();
        let times = fit_times(&samples.iter().map(Vec::as_slice).collect_vec());
        let earlier = group.iter().zip(&times).find(|(case, _)| first_round(case) < start);
        let scale = earlier.map_or(1.0, |(base, ms)| base.frame_ms.value / ms);
        for (case, ms) in group.into_iter().zip(times) {
            case.frame_ms = case.frame_ms.centred_on(scale * ms);
            // As a share of each sample's frame, submit stays a part of the fitted time.
            let shares = case.rounds.iter().map(|sample| sample.submit_ms / sample.frame_ms);
            let share = Estimate::of(shares).map_or(1.0, |share| share.value.min(1.0));
            case.submit_ms = case.submit_ms.centred_on(share * scale * ms);
        }
    }
}

/// Compares each timed case with the first of its workload.
pub fn add_speedups(results: &mut [CaseResult]) {
    for number in 0..results.len() {
        let result = &results[number];
        let base = (results.iter())
            .filter(|peer| peer.case.same_workload(&result.case))
            .find_map(CaseResult::timings);
        let speedup = base.zip(result.timings()).map(|(base, own)| own.speedup_over(base));
        if let Some(timings) = results[number].timings_mut() {
            timings.speedup = speedup;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timings(first_round: u32, times: &[f64]) -> Timings {
        let sample = |(round, &frame_ms)| Sample { round, frames: 1, frame_ms, submit_ms: 0.1 };
        Timings::of((first_round..).zip(times).map(sample).collect()).unwrap()
    }

    #[test]
    fn a_small_steady_difference_is_not_distinct() {
        let is_distinct =
            |times| timings(0, times).speedup_over(&timings(0, &[10.0; 30])).is_distinct();
        assert_eq!([&[9.8; 30][..], &[9.0; 30], &[1.0]].map(is_distinct), [false, true, false]);
    }

    #[test]
    fn cases_that_share_no_round_get_a_wider_interval() {
        let times = [8.0, 9.0, 10.0, 10.0, 11.0, 12.0];
        let [together, apart] =
            [0, 6].map(|first| timings(first, &times).speedup_over(&timings(0, &times)));
        assert_eq!((together.low, together.high, apart.value), (1.0, 1.0, 1.0));
        assert!(apart.high > 1.3, "{apart:?}");
    }

    #[test]
    fn a_speedup_is_the_ratio_of_the_two_times() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let [base, case] = [(); 2].map(|()| timings(0, &[(); 6].map(|()| 1.0 + random.f64())));
            let speedup = case.speedup_over(&base);
            assert_eq!(speedup.value, base.frame_ms.value / case.frame_ms.value);
            assert!(speedup.low < speedup.value && speedup.value < speedup.high);
        }
    }
}
