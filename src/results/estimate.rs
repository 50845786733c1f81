//! Medians with 95% intervals, and ratios taken round by round.

use serde::{Deserialize, Serialize};

/// A ratio counts as a difference only if its whole interval is this far from 1. Two copies of
/// one case differ by a percent or two for reasons that more rounds do not average out.
pub const PRACTICAL_MARGIN: f64 = 1.05;

/// One case's times in one round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// Samples of one run with the same number were taken together.
    pub round: u32,
    /// The consecutive frames that `frame_ms` is the mean of.
    pub frames: u32,
    /// Milliseconds a frame.
    pub frame_ms: f64,
    /// Milliseconds spent making one frame's calls.
    pub submit_ms: f64,
}

/// A median and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The middle value.
    pub median: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
    /// How many values it rests on.
    pub samples: usize,
}

impl Estimate {
    /// The fewest values whose order alone gives a 95% interval.
    pub const ENOUGH_SAMPLES: usize = 6;

    /// Estimates the median of positive values; `None` if there are none.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut sorted: Vec<f64> = values.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let samples = sorted.len();
        let median = (sorted.get(samples / 2)? + sorted[(samples - 1) / 2]) / 2.0;
        let (low, high) = if samples >= Self::ENOUGH_SAMPLES {
            let outside = values_outside_interval(samples);
            (sorted[outside], sorted[samples - 1 - outside])
        } else {
            let spread = student_factor(&sorted);
            ((median / spread).min(sorted[0]), (median * spread).max(sorted[samples - 1]))
        };
        Some(Self { median, low, high, samples })
    }

    /// How many times faster `case` is than `base`. Each round gives one ratio, which cancels
    /// the machine's drift; cases that share no round get the widest ratio of their intervals.
    pub fn speedup(base: &[Sample], case: &[Sample]) -> Option<Self> {
        let paired = Self::of(case.iter().filter_map(|sample| {
            let at = base.binary_search_by_key(&sample.round, |other| other.round).ok()?;
            Some(base[at].frame_ms / sample.frame_ms)
        }));
        let frame_ms = |samples: &[Sample]| Self::of(samples.iter().map(|s| s.frame_ms));
        paired.or_else(|| Some(frame_ms(base)?.divided_by(frame_ms(case)?)))
    }

    /// The ratio of two estimates that were not measured together.
    pub fn divided_by(self, other: Self) -> Self {
        Self {
            median: self.median / other.median,
            low: self.low / other.high,
            high: self.high / other.low,
            samples: self.samples.min(other.samples),
        }
    }

    /// Whether this ratio differs from 1 by more than noise.
    pub fn is_distinct(self) -> bool {
        self.samples > 1 && (self.low > PRACTICAL_MARGIN || self.high < 1.0 / PRACTICAL_MARGIN)
    }
}

/// How many of `n` sorted values lie below the interval: the most that keep the chance of the
/// true median being lower still, a binomial tail, within 2.5%.
fn values_outside_interval(n: usize) -> usize {
    let mut log_chance = n as f64 * 0.5f64.ln();
    let mut tail = 0.0;
    for below in 0..n {
        tail += log_chance.exp();
        if tail > 0.025 {
            return below.saturating_sub(1);
        }
        log_chance += ((n - below) as f64 / (below + 1) as f64).ln();
    }
    0
}

/// Student's 95% half-width on the logarithms of up to five values, as a factor.
fn student_factor(values: &[f64]) -> f64 {
    const T_BY_FREEDOM: [f64; 4] = [12.706, 4.303, 3.182, 2.776];
    if values.len() < 2 || values[0] <= 0.0 {
        return 1.0;
    }
    let n = values.len() as f64;
    let mean = values.iter().map(|value| value.ln()).sum::<f64>() / n;
    let variance = values.iter().map(|value| (value.ln() - mean).powi(2)).sum::<f64>() / (n - 1.0);
    (T_BY_FREEDOM[values.len() - 2] * (variance / n).sqrt()).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(first_round: u32, times: &[f64]) -> Vec<Sample> {
        let sample = |(round, &frame_ms)| Sample { round, frames: 1, frame_ms, submit_ms: 0.1 };
        (first_round..).zip(times).map(sample).collect()
    }

    #[test]
    fn intervals_match_the_binomial_table() {
        for (n, low, high) in [(6, 1, 6), (9, 2, 8), (20, 6, 15), (100, 40, 61)] {
            let estimate = Estimate::of((1..=n).rev().map(f64::from)).unwrap();
            assert_eq!((estimate.low, estimate.high), (f64::from(low), f64::from(high)));
            assert_eq!(estimate.median, f64::from(n + 1) / 2.0);
        }
        assert_eq!(Estimate::of([]), None);
    }

    #[test]
    fn intervals_hold_the_true_median_95_times_in_100() {
        let mut random = fastrand::Rng::with_seed(2);
        for n in [2, 3, 5, 6, 15, 40, 1500] {
            let hits = (0..400).filter(|_| {
                let skewed = (0..n).map(|_| (random.f64() + random.f64() - 1.0).exp());
                let estimate = Estimate::of(skewed).unwrap();
                (estimate.low..=estimate.high).contains(&1.0)
            });
            assert!(hits.count() >= 368, "{n} samples");
        }
    }

    #[test]
    fn a_small_steady_difference_is_not_distinct() {
        let base = samples(0, &[10.0; 30]);
        assert!(!Estimate::speedup(&base, &samples(0, &[9.8; 30])).unwrap().is_distinct());
        assert!(Estimate::speedup(&base, &samples(0, &[9.0; 30])).unwrap().is_distinct());
        assert!(!Estimate::speedup(&base, &samples(0, &[1.0])).unwrap().is_distinct());
    }

    #[test]
    fn cases_that_share_no_round_get_a_wider_interval() {
        let times = [8.0, 9.0, 10.0, 10.0, 11.0, 12.0];
        let together = Estimate::speedup(&samples(0, &times), &samples(0, &times)).unwrap();
        let apart = Estimate::speedup(&samples(0, &times), &samples(6, &times)).unwrap();
        assert_eq!((together.low, together.high), (1.0, 1.0));
        assert_eq!((apart.median, apart.high), (1.0, 1.5));
    }
}
