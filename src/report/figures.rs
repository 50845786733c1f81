//! What follows from a case's timings, and how each figure is written.

use crate::results::{CaseResult, Estimate, Results, Timings};
use crate::units;

/// Follows a ratio that cannot be told from 1.
pub const NOISE_MARK: char = '?';

/// A case that was timed.
#[derive(Clone, Copy)]
pub struct TimedCase<'a> {
    /// Its place in the run.
    pub index: usize,
    pub result: &'a CaseResult,
    pub timings: &'a Timings,
    pub frame_ms: Estimate,
}

impl<'a> TimedCase<'a> {
    /// `None` unless the case is `ok` and has a frame time that can be divided by.
    pub fn new(index: usize, result: &'a CaseResult) -> Option<Self> {
        let timings = result.timings()?;
        let frame_ms = timings.frame_ms;
        let is_time = frame_ms.value.is_normal() && frame_ms.value > 0.0;
        is_time.then_some(Self { index, result, timings, frame_ms })
    }

    /// The timed cases of a run, in order.
    pub fn all(results: &'a [CaseResult]) -> Vec<Self> {
        Self::among(results).collect()
    }

    /// Those that are not of a user's own path, and so are the same code in everyone's run.
    pub fn built_in(run: &'a Results) -> Vec<Self> {
        let all = Self::all(&run.results).into_iter();
        all.filter(|case| run.own_path(&case.result.case.mode).is_none()).collect()
    }

    fn among(results: &'a [CaseResult]) -> impl Iterator<Item = Self> {
        results.iter().enumerate().filter_map(|(index, result)| Self::new(index, result))
    }

    /// The first timed case with the same workload, which may be itself.
    fn base(self, results: &'a [CaseResult]) -> Self {
        let is_peer = |other: &Self| other.result.case.same_workload(&self.result.case);
        Self::among(results).find(is_peer).unwrap_or(self)
    }

    /// Its speed-up as the table shows it. The base is not marked, though it equals itself.
    pub fn speedup_text(self, results: &'a [CaseResult]) -> Option<String> {
        let (speedup, is_base) = (self.timings.speedup?, self.base(results).index == self.index);
        Some(marked_times(speedup.value, speedup.is_distinct() || is_base))
    }

    /// How many times faster this is than another case of the same run.
    pub fn speedup_over(self, base: Self) -> Estimate {
        self.timings.speedup_over(base.timings)
    }
}

/// What a run's throughput is counted in.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum RateUnit {
    Triangles,
    /// The one measure that faces, lines and points share.
    Vertices,
}

impl RateUnit {
    pub fn for_run(results: &[CaseResult]) -> Self {
        let has_triangles =
            |case: &TimedCase| case.result.per_frame.is_some_and(|f| f.triangles > 0);
        if TimedCase::all(results).iter().all(has_triangles) {
            Self::Triangles
        } else {
            Self::Vertices
        }
    }

    pub fn short_heading(self) -> &'static str {
        match self {
            Self::Triangles => "tri/s",
            Self::Vertices => "vert/s",
        }
    }

    /// How many a case draws in a second.
    pub fn of(self, case: TimedCase) -> Option<f64> {
        match self {
            Self::Triangles => case.result.triangles_per_s(),
            Self::Vertices => case.result.vertices_per_s(),
        }
    }

    pub fn text(self, case: TimedCase) -> Option<String> {
        self.of(case).map(number_with_prefix)
    }
}

/// What a speed-up shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpeedDifference {
    Faster,
    Slower,
    Unclear,
}

impl SpeedDifference {
    pub fn of(speedup: Estimate) -> Self {
        match speedup.is_distinct() {
            true if speedup.value > 1.0 => Self::Faster,
            true => Self::Slower,
            false => Self::Unclear,
        }
    }
}

/// Three significant digits in at most seven characters.
pub fn number(value: f64) -> String {
    match value {
        0.0 => "0".into(),
        0.0..0.0001 => "<0.0001".into(),
        0.0001..99_999.5 => units::rounded(value),
        99_999.5..1e15 => units::short(value),
        _ => format!("{value:.0e}"),
    }
}

/// `1.90x`.
pub fn times(ratio: f64) -> String {
    if (0.5..1.0).contains(&ratio) { format!("{ratio:.2}x") } else { number(ratio) + "x" }
}

/// A ratio, marked unless it is more than noise.
pub fn marked_times(ratio: f64, distinct: bool) -> String {
    if distinct { times(ratio) } else { format!("{}{NOISE_MARK}", times(ratio)) }
}

/// The farther end of the interval as a part of the value, rounded up: `±3%`.
pub fn spread(estimate: Estimate) -> String {
    let farther = (estimate.high - estimate.value).max(estimate.value - estimate.low);
    match (100.0 * farther / estimate.value - 1e-9).ceil() {
        _ if estimate.samples < 2 => "unknown".into(),
        percent @ ..1000.0 => format!("±{:.0}%", percent.abs()),
        _ => "wide".into(),
    }
}

/// A count in full while that is short, else to three digits.
pub fn count(count: u64) -> String {
    if count < 1000 { count.to_string() } else { number_with_prefix(count as f64) }
}

/// `4.48M`.
pub fn number_with_prefix(value: f64) -> String {
    if (1.0..1e15).contains(&value) { units::short(value) } else { number(value) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiny_time_is_written_without_an_exponent() {
        assert_eq!([0.0, 5e-5, 0.0001, 0.254].map(number), ["0", "<0.0001", "0.00010", "0.254"]);
    }
}
