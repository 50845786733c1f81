//! The value of `--batch`.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Cubes, Value, parse_counts, pick};

/// How many objects one draw call covers.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub enum Batching {
    /// A translation and a draw for each object.
    #[default]
    PerObject,
    /// This many objects, and at least two, merged into each draw.
    Of(u32),
    /// The whole scene at once.
    Merged,
}

impl Batching {
    /// The batching with this many objects in each draw.
    pub fn of(objects: u32) -> Self {
        if objects <= 1 { Self::PerObject } else { Self::Of(objects) }
    }

    /// Its name where `--batch` does not stand before it: `merged`, `batch=100`.
    pub fn name(self) -> String {
        if let Self::Of(_) = self { format!("batch={self}") } else { self.to_string() }
    }

    /// The most objects in one draw of a scene.
    pub fn objects(self, cubes: Cubes) -> u32 {
        match self {
            Self::PerObject => 1,
            Self::Of(objects) => objects.min(cubes.0),
            Self::Merged => cubes.0,
        }
    }
}

impl Display for Batching {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::PerObject => f.pad("per-object"),
            Self::Of(objects) => Cubes(objects).fmt(f),
            Self::Merged => f.pad("merged"),
        }
    }
}

impl Value for Batching {
    fn choices() -> Vec<Self> {
        vec![Self::PerObject, Self::Merged]
    }

    fn parse(text: &str) -> Result<Self, String> {
        let named = || pick(text, &Self::choices());
        Cubes::parse(text)
            .map(|count| Self::of(count.0))
            .or_else(|_| named().map_err(|takes| format!("{takes}, or a count from 1 to 16M")))
    }

    fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        parse_counts(text, Self::parse)
    }
}

impl TryFrom<String> for Batching {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text)
    }
}

impl From<Batching> for String {
    fn from(batching: Batching) -> Self {
        batching.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::{Batching::*, *};

    #[test]
    fn names_and_counts_share_a_list_and_are_saved_as_typed() {
        let list = Batching::parse_list("1,10,1k,Merged").unwrap();
        assert_eq!(list, [PerObject, Of(10), Of(1000), Merged]);
        let saved = serde_json::to_string(&list).unwrap();
        assert_eq!(saved, r#"["per-object","10","1k","merged"]"#);
        assert_eq!(serde_json::from_str::<Vec<Batching>>(&saved).unwrap(), list);
        assert!(Batching::parse("0").unwrap_err().contains("merged, or a count"));
    }
}
