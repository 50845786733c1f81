//! The value of `--materials`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Case, Cubes, Value, parse_count, parse_counts};

/// Among how many materials the objects are shared out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Materials(pub u32);

impl Materials {
    /// The most. Each may be a program that has to be compiled.
    pub const MAX: u32 = 1000;
}

impl Default for Materials {
    fn default() -> Self {
        Self(1)
    }
}

impl Display for Materials {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Cubes(self.0).fmt(f)
    }
}

impl Value for Materials {
    fn parse(text: &str) -> Result<Self, String> {
        match parse_count(text) {
            Some(count @ 1..=Self::MAX) => Ok(Self(count)),
            _ => Err(format!("it takes a whole number from 1 to {}", Self::MAX)),
        }
    }

    fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        parse_counts(text, Self::parse)
    }
}

impl Case {
    /// How many materials are used: `--materials`, but no more than there are objects.
    pub fn used_materials(&self) -> u32 {
        self.materials.0.min(self.cubes.0).max(1)
    }
}
