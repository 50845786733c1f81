//! Parsers for single values.

use std::ffi::OsStr;
use std::fmt;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};
use itertools::Itertools;

use crate::dataset::case::{Value, parse_count};

/// Reads values with our own rules, and tells clap their names for help and completion.
#[derive(Clone)]
pub(super) struct Named<F>(pub F, pub Vec<String>);

impl<T, F> TypedValueParser for Named<F>
where
    T: Clone + Send + Sync + 'static,
    F: Fn(&str) -> Result<T, String> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.0.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.1.is_empty()).then(|| Box::new(self.1.iter().map(PossibleValue::new)) as _)
    }
}

pub(super) fn names<T: ToString>(choices: &[T]) -> Vec<String> {
    choices.iter().map(T::to_string).collect()
}

/// One value or more, with commas between them.
#[derive(Clone, Debug)]
pub struct List<T>(Vec<T>);

impl<T: Copy> List<T> {
    /// The first value.
    pub fn first(&self) -> T {
        self.0[0]
    }

    /// The values, in order.
    pub fn all(&self) -> &[T] {
        &self.0
    }
}

impl<T> From<T> for List<T> {
    fn from(value: T) -> Self {
        Self(vec![value])
    }
}

impl<T: Default> Default for List<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: fmt::Display> fmt::Display for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().format(",").fmt(f)
    }
}

impl<T: Value> Value for List<T> {
    fn choices() -> Vec<Self> {
        T::choices().into_iter().map(Self::from).collect()
    }

    fn parse(text: &str) -> Result<Self, String> {
        T::parse_list(text).map(Self)
    }
}

/// The parser for one value of a type.
pub fn one<T: Value + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    Named(T::parse, names(&T::choices()))
}

/// The parser for one of some values, by name.
pub fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: std::fmt::Display + Clone + Send + Sync,
{
    Named(move |text: &str| crate::dataset::case::pick(text, choices), names(choices))
}

/// The parser for a number in a range. A whole one may be spelled like any count, as in `1k`.
pub fn number<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display + Clone + Send + Sync + 'static,
{
    move |text: &str| {
        let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
        let digits = parse_count(text).map_or(text.trim().into(), |count| count.to_string());
        let number = digits.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it takes a {kind} from {} to {}", range.start(), range.end()))
    }
}

/// Reads a time such as `10`, `2.5` or `10s`.
pub fn seconds(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches(['s', 'S']).trim().parse().ok();
    number
        .filter(|seconds| *seconds > 0.0 && *seconds <= 86_400.0)
        .ok_or("it takes a number of seconds above 0, up to 86400".into())
}

/// Reads an amount of memory such as `4GiB`, `512M` or `1.5 gb`. All units are binary.
pub fn memory(text: &str) -> Result<u64, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text.trim()).ok();
    // A bare "4" is a slip for gigabytes far more often than it is four bytes.
    let bytes = bytes.filter(|bytes| (1 << 10..1 << 60).contains(bytes));
    bytes.ok_or("it takes an amount with its unit, such as 512MiB or 4GiB".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_count_takes_the_spellings_of_cubes() {
        let frames = |text: &str| {
            number(0..=10_000u32).parse_ref(&Command::new("test"), None, text.as_ref()).ok()
        };
        assert_eq!(["1k", "1,000", "1_000", "1e3"].map(frames), [Some(1000); 4]);
        assert_eq!(["0", "1.000", "11k", "-1"].map(frames), [Some(0), None, None, None]);
    }

    #[test]
    fn memory_is_read_as_people_type_it() {
        for text in ["4GiB", "4G", "4 gb", "4096M", "4Gi", " 4.0 GIB ", "0.00390625T", "4294967296"]
        {
            assert_eq!(memory(text), Ok(4 << 30), "{text}");
        }
        for text in ["4", "", "-1G", "4 bananas", "infG", "é"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
