//! Parsers for single values.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, Command};

use crate::case::Value;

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

/// The parser for one value of a type.
pub fn one<T: Value + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    Named(T::parse, names(&T::choices()))
}

/// The parser for one of some values, by name.
pub fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: std::fmt::Display + Clone + Send + Sync,
{
    Named(move |text: &str| crate::case::pick(text, choices), names(choices))
}

/// The parser for a number in a range.
pub fn number<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display + Clone + Send + Sync + 'static,
{
    move |text: &str| {
        let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
        let number =
            text.trim().replace('_', "").parse().ok().filter(|number| range.contains(number));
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
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|&prefix| prefix == unit.trim_end_matches(['i', 'b']));
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(n, power)| n * 1024f64.powi(power as i32));
    // A bare "4" is a slip for gigabytes far more often than it is four bytes.
    let bytes = bytes.filter(|bytes| (1024.0..1e18).contains(bytes));
    bytes
        .map(|bytes| bytes as u64)
        .ok_or("it takes an amount with its unit, such as 512MiB or 4GiB".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_read_as_people_type_it() {
        for text in ["4GiB", "4G", "4 gb", "4096M", "4294967296"] {
            assert_eq!(memory(text), Ok(4 << 30), "{text}");
        }
        for text in ["4", "", "-1G", "4 bananas", "infG", "é"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
