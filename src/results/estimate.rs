//! Typical values with 95% intervals, and the fit that gives cases their times.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// A ratio counts as a difference only if its whole interval is this far from 1. Two copies of
/// one case differ by a percent or two for reasons that more rounds do not average out.
pub const PRACTICAL_MARGIN: f64 = 1.05;

/// A machine whose speed swings is mostly fast or slow, and seldom between. Among fewer rounds than
/// this, the trimmed ones may be the only sign of one of those speeds, so an interval counts them.
const FEW_DIFFERENCES: usize = 15;

/// One case's times in one round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// Samples of one run with the same number were taken together.
    pub round: u32,
    /// The consecutive frames that `frame_ms` is the mean of.
    pub frames: u32,
    /// Milliseconds a frame.
    pub frame_ms: f64,
    /// The part of those in which the CPU did not wait for the GPU.
    pub submit_ms: f64,
}

/// A typical value and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The middle of the values: their mean without the highest and the lowest fifth. Files
    /// have always called it the median, which it was in the first two formats.
    #[serde(rename = "median")]
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
    /// How many values it rests on.
    pub samples: usize,
}

impl Estimate {
    /// With fewer values than this, an interval is rough.
    pub const ENOUGH_SAMPLES: usize = 5;

    /// The trimmed geometric mean of positive values, with Tukey and McLaughlin's interval; `None`
    /// if there are none.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let sorted = values.into_iter().map(f64::ln).sorted_by(f64::total_cmp).collect_vec();
        let logs = Self::around_mean(&sorted, trimmed_half_width(&sorted))?;
        Some(Self { value: logs.value.exp(), low: logs.low.exp(), high: logs.high.exp(), ..logs })
    }

    /// The trimmed arithmetic mean of differences, whose interval also has a `lasting_error` that
    /// they all share.
    pub fn of_differences(
        values: impl IntoIterator<Item = f64>,
        lasting_error: f64,
    ) -> Option<Self> {
        let sorted = values.into_iter().sorted_by(f64::total_cmp).collect_vec();
        let of_all = if sorted.len() < FEW_DIFFERENCES { half_width(&sorted, 0) } else { 0.0 };
        Self::around_mean(&sorted, trimmed_half_width(&sorted).max(of_all) + lasting_error)
    }

    fn around_mean(sorted: &[f64], spread: f64) -> Option<Self> {
        let value = trimmed_mean(sorted.iter().copied())?;
        Some(Self { value, low: value - spread, high: value + spread, samples: sorted.len() })
    }

    /// The same interval around another value.
    pub fn centred_on(self, value: f64) -> Self {
        let moved = |end: f64| value * (end / self.value);
        Self { value, low: moved(self.low), high: moved(self.high), ..self }
    }

    /// The ratio of two estimates that were not measured together.
    pub fn divided_by(self, other: Self) -> Self {
        Self {
            value: self.value / other.value,
            low: self.low / other.high,
            high: self.high / other.low,
            samples: self.samples.min(other.samples),
        }
    }

    /// Whether enough values differ so much that it should be ranked against no other.
    pub fn is_unsteady(self) -> bool {
        self.samples >= Self::ENOUGH_SAMPLES && self.high > 1.5 * self.low
    }

    /// Whether this ratio differs from 1 by more than noise.
    pub fn is_distinct(self) -> bool {
        self.samples > 1 && (self.low > PRACTICAL_MARGIN || self.high < 1.0 / PRACTICAL_MARGIN)
    }
}

/// The middle value; `None` if there are none.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let sorted = values.into_iter().sorted_by(f64::total_cmp).collect_vec();
    Some(sorted.get(sorted.len() / 2)?.midpoint(sorted[(sorted.len() - 1) / 2]))
}

/// The frame time of each of some cases that took turns. A sample is taken as a time for its case
/// times a factor for its round, so a slow spell of the machine counts against no case.
pub(super) fn fit_times(cases: &[&[Sample]]) -> Vec<f64> {
    // The two are fitted by turns, as in Tukey's median polish, which settles within a few.
    const TURNS: usize = 4;
    let log_times = |rounds: &BTreeMap<u32, f64>| {
        let adjusted = |s: &Sample| s.frame_ms.ln() - rounds.get(&s.round).unwrap_or(&0.0);
        cases
            .iter()
            .map(|case| trimmed_mean(case.iter().map(adjusted)).unwrap_or(0.0))
            .collect_vec()
    };
    let mut times = log_times(&BTreeMap::new());
    for _ in 0..TURNS {
        let residuals = cases.iter().zip(&times).flat_map(|(case, time)| {
            case.iter().map(move |sample| (sample.round, sample.frame_ms.ln() - time))
        });
        let factor = |(round, residuals)| Some((round, trimmed_mean(residuals)?));
        let mut rounds: BTreeMap<u32, f64> =
            residuals.into_group_map().into_iter().filter_map(factor).collect();
        // The times are those of a typical round.
        let typical = trimmed_mean(rounds.values().copied()).unwrap_or(0.0);
        rounds.values_mut().for_each(|factor| *factor -= typical);
        times = log_times(&rounds);
    }
    times.into_iter().map(f64::exp).collect()
}

/// How many of `n` values are left out at each end: a fifth, and from three values on at least one.
fn trimmed(n: usize) -> usize {
    if n < 3 { 0 } else { (n / 5).max(1) }
}

fn trimmed_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let sorted = values.into_iter().sorted_by(f64::total_cmp).collect_vec();
    let kept = &sorted[trimmed(sorted.len())..sorted.len() - trimmed(sorted.len())];
    (!kept.is_empty()).then(|| kept.iter().sum::<f64>() / kept.len() as f64)
}

/// Half the width of the 95% interval of some sorted values' trimmed mean. Too few values to
/// trim get Student's interval of them all.
fn trimmed_half_width(sorted: &[f64]) -> f64 {
    let n = sorted.len();
    half_width(sorted, if n < Estimate::ENOUGH_SAMPLES { 0 } else { trimmed(n) })
}

/// The same with `cut` values left out at each end.
fn half_width(sorted: &[f64], cut: usize) -> f64 {
    let n = sorted.len();
    if n < 2 {
        return 0.0;
    }
    let winsorized = sorted.iter().map(|value| value.max(sorted[cut]).min(sorted[n - 1 - cut]));
    let mean = winsorized.clone().sum::<f64>() / n as f64;
    let squares: f64 = winsorized.map(|value| (value - mean).powi(2)).sum();
    let kept = n - 2 * cut;
    students_t(kept - 1) * (squares / (kept * (kept - 1)) as f64).sqrt()
}

/// Student's t for 95%, by Fisher's series where that is good to three digits.
fn students_t(freedom: usize) -> f64 {
    let series = || {
        let inverse = 1.0 / freedom as f64;
        1.96 + inverse * (2.372 + inverse * (2.822 + inverse * 2.556))
    };
    [12.706, 4.303, 3.182, 2.776].get(freedom - 1).copied().unwrap_or_else(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn students_t_matches_the_table() {
        for (freedom, t) in [(1, 12.706), (5, 2.571), (10, 2.228), (100, 1.984)] {
            assert!((students_t(freedom) - t).abs() < 0.005, "{freedom}");
        }
    }

    #[test]
    fn one_bad_value_does_not_move_the_estimate() {
        for n in 3..30 {
            let estimate = Estimate::of((1..n).map(|_| 2.0).chain([4000.0])).unwrap();
            assert!((estimate.value - 2.0).abs() < 1e-9, "{n} values");
        }
        assert_eq!(Estimate::of([]), None);
    }

    #[test]
    fn intervals_hold_the_true_value_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(2);
        for n in [2, 3, 5, 6, 15, 40, 500] {
            let hits = (0..1000).filter(|_| {
                let skewed = (0..n).map(|_| (random.f64() + random.f64() - 1.0).exp());
                let estimate = Estimate::of(skewed).unwrap();
                (estimate.low..=estimate.high).contains(&1.0)
            });
            assert!((925..980).contains(&hits.count()), "{n} samples");
        }
    }

    #[test]
    fn a_few_differences_on_a_machine_of_two_speeds_hold_the_true_value() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut speed = || if random.bool() { 0.8 } else { 1.2 };
        let mut holds = |n| {
            let differences = (0..n).map(|_| 4.0 * speed() - speed());
            let estimate = Estimate::of_differences(differences, 0.08).unwrap();
            (estimate.low..=estimate.high).contains(&3.0)
        };
        let hits = (5..=20).cycle().take(4000).filter(|&n| holds(n)).count();
        assert!((3720..3920).contains(&hits), "{hits}");
    }

    #[test]
    fn the_fit_takes_out_slow_rounds_and_single_bad_samples() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..100 {
            let factors = (0..15).map(|_| 1.0 + random.f64()).collect_vec();
            let truths = (0..8).map(|_| 1e3f64.powf(random.f64())).collect_vec();
            let samples = truths.iter().map(|truth| {
                let bad = random.u32(..15);
                let sample = |(round, factor): (u32, &f64)| {
                    let frame_ms = truth * factor * if round == bad { 3.0 } else { 1.0 };
                    Sample { round, frames: 1, frame_ms, submit_ms: 0.1 }
                };
                (0..).zip(&factors).map(sample).collect_vec()
            });
            let samples = samples.collect_vec();
            let times = fit_times(&samples.iter().map(Vec::as_slice).collect_vec());
            for (time, truth) in times.iter().zip(&truths) {
                assert!((time / times[0] / (truth / truths[0]) - 1.0).abs() < 0.01);
            }
        }
    }
}
