//! The axis of the bars and of the graph.

use itertools::Itertools;

use crate::units::short;

/// Past this ratio of longest to shortest, the short bars would all be the same thin line.
const MOST_LINEAR_RATIO: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    /// From zero to this.
    Linear(f64),
    /// Between these powers of ten.
    Logarithmic(i32, i32),
}

impl Axis {
    /// From zero to a round number just past `most`, so that a lone bar's length means something.
    pub fn linear(most: f64) -> Self {
        let decade = 10f64.powf(most.max(1e-9).log10().floor());
        let mut ends = [2.0, 4.0, 6.0, 10.0, 20.0].into_iter().map(|step| step * decade);
        Self::Linear(ends.find(|&end| end > 1.02 * most).unwrap_or(1.0))
    }

    /// One on which every value has a length that can be read.
    pub fn for_values(values: impl IntoIterator<Item = f64>) -> Self {
        match values.into_iter().filter(|&value| value > 0.0).minmax().into_option() {
            Some((least, most)) if most > MOST_LINEAR_RATIO * least => {
                Self::Logarithmic((least / 1.5).log10().floor() as i32, most.log10().ceil() as i32)
            }
            range => Self::linear(range.map_or(0.9, |(_, most)| most)),
        }
    }

    /// How far along a value lies, from 0 to 1.
    pub fn fraction(self, value: f64) -> f32 {
        let fraction = match self {
            Self::Linear(end) => value / end,
            Self::Logarithmic(low, high) => {
                (value.log10() - f64::from(low)) / f64::from(high - low)
            }
        };
        fraction.clamp(0.0, 1.0) as f32
    }

    /// The round values to mark, with their labels.
    pub fn ticks(self) -> Vec<(f64, String)> {
        let values = match self {
            Self::Linear(end) => vec![0.0, end / 2.0, end],
            Self::Logarithmic(low, high) => (low..=high).map(|power| 10f64.powi(power)).collect(),
        };
        let label =
            |value: f64| if value < 1e4 { (value as f32).to_string() } else { short(value) };
        values.into_iter().map(|value| (value, label(value))).collect()
    }
}
