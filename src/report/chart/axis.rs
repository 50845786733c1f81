//! Logarithmic axes with round ticks.

use std::ops::Range;

/// An axis that holds some values with a little room on both sides.
pub struct LogAxis {
    pub range: Range<f64>,
}

impl LogAxis {
    /// Whatever the values, the range is finite, positive and wide enough to hold two ticks.
    pub fn holding(values: impl IntoIterator<Item = f64>) -> Self {
        let values = values.into_iter().filter(|v| !v.is_nan()).map(|v| v.clamp(1e-18, 1e18));
        let ends = values.map(|v| (v, v)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = ends.unwrap_or((1.0, 1.0));
        let margin = (high / low).powf(0.04).max((5.0 * low / high).sqrt());
        Self { range: low / margin..high * margin }
    }

    /// Steps of 1, 2 and 5 if at most `most` of them cover the axis, and else powers of ten.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        let inside = |steps: &[f64]| -> Vec<f64> {
            let all = (-20..=20).flat_map(|power| steps.iter().map(move |s| s * 10f64.powi(power)));
            all.filter(|tick| self.range.contains(tick)).collect()
        };
        let (fine, decades) = (inside(&[1.0, 2.0, 5.0]), inside(&[1.0]));
        let stride = decades.len().div_ceil(most).max(1);
        if fine.len() <= most { fine } else { decades.into_iter().step_by(stride).collect() }
    }

    /// Where a value lies, from 0 to 1.
    pub fn position(&self, value: f64) -> f64 {
        let Range { start, end } = self.range;
        ((value / start).ln() / (end / start).ln()).clamp(0.0, 1.0)
    }
}

/// A tick's value without trailing zeros: `0.02`, `5`, `10k`.
pub fn tick_label(tick: f64) -> String {
    let tidy = |value: f64| format!("{value:.0e}").parse().unwrap_or(value);
    match tidy(tick) {
        tick @ 1e-4..1e3 => tick.to_string(),
        tick @ 1e3..1e6 => format!("{}k", tidy(tick / 1e3)),
        tick @ 1e6..1e9 => format!("{}M", tidy(tick / 1e6)),
        tick => format!("{tick:e}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_values_get_a_few_ticks_and_a_place_inside() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..2000 {
            let span = [0.0, 1.0, 4.0, 16.0][random.usize(..4)];
            let values = [(); 2].map(|()| 10f64.powf(span * (random.f64() - 0.5) + 0.3));
            let axis = LogAxis::holding(values);
            assert!((2..=7).contains(&axis.ticks(7).len()), "{values:?}");
            assert!(values.iter().all(|&value| (0.01..0.99).contains(&axis.position(value))));
        }
        assert_eq!([0.02, 5.0, 1e4, 2e6].map(tick_label), ["0.02", "5", "10k", "2M"]);
    }
}
