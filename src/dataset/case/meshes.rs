//! The value of `--meshes`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Case, Cubes, Value, parse_counts};

/// Among how many separately stored copies of the mesh the objects are shared out. It is typed
/// and shown as a count of objects is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Meshes(pub u32);

impl Default for Meshes {
    fn default() -> Self {
        Self(1)
    }
}

impl Display for Meshes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Cubes(self.0).fmt(f)
    }
}

impl Value for Meshes {
    fn parse(text: &str) -> Result<Self, String> {
        Cubes::parse(text).map(|count| Self(count.0))
    }

    fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        parse_counts(text, Self::parse)
    }
}

impl Case {
    /// How many meshes are stored: `--meshes`, but no more than there are objects to use them.
    pub fn stored_meshes(&self) -> u32 {
        self.meshes.0.min(self.cubes.0).max(1)
    }
}
