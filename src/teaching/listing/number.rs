//! A whole number together with the code that works it out.

use std::fmt;
use std::ops::{Add, Mul};

/// A sum of named terms and a constant, and what it comes to at the moment.
#[derive(Clone, Debug, Default)]
pub struct Number {
    pub value: usize,
    terms: Vec<(usize, String)>,
    constant: usize,
}

impl Number {
    pub fn literal(value: usize) -> Self {
        Self { value, terms: Vec::new(), constant: value }
    }

    pub fn named(name: impl Into<String>, value: usize) -> Self {
        Self { value, terms: vec![(1, name.into())], constant: 0 }
    }

    /// The product with something that has a name, such as `sizeof(Vertex)`.
    pub fn times(self, name: &str, value: usize) -> Self {
        let text = self.to_string();
        let product = match &text[..] {
            "0" => return self,
            "1" => name.into(),
            _ if text.contains('+') => format!("({text}) * {name}"),
            _ => format!("{text} * {name}"),
        };
        Self::named(product, self.value * value)
    }
}

impl Add for Number {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.terms.extend(other.terms);
        Self { value: self.value + other.value, constant: self.constant + other.constant, ..self }
    }
}

impl Mul<usize> for Number {
    type Output = Self;

    fn mul(self, factor: usize) -> Self {
        let terms = self.terms.into_iter().map(|(count, name)| (count * factor, name));
        let terms = terms.filter(|term| term.0 > 0).collect();
        Self { value: self.value * factor, terms, constant: self.constant * factor }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let terms = self.terms.iter().map(|(count, name)| match count {
            1 => name.clone(),
            _ => format!("{count} * {name}"),
        });
        let constant =
            (self.constant > 0 || self.terms.is_empty()).then(|| self.constant.to_string());
        f.write_str(&terms.chain(constant).collect::<Vec<_>>().join(" + "))
    }
}
