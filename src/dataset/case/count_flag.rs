//! The scene flags whose values are counts, and so can be the bottom of a curve.

use strum::VariantArray;

use super::{Case, Flag, Value, pick};

/// A scene flag that counts something. It displays as the flag does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "`Flag` explains each")]
pub enum CountFlag {
    #[default]
    Batch,
    Cubes,
    Subdivide,
    Meshes,
    Materials,
}

impl CountFlag {
    /// The scene flag.
    pub fn flag(self) -> Flag {
        match self {
            Self::Batch => Flag::Batch,
            Self::Cubes => Flag::Cubes,
            Self::Subdivide => Flag::Subdivide,
            Self::Meshes => Flag::Meshes,
            Self::Materials => Flag::Materials,
        }
    }

    /// What it counts, to stand after a number above 1.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Batch => "objects in a batch",
            Self::Cubes => "cubes",
            Self::Subdivide => "parts to an edge",
            Self::Meshes => "meshes",
            Self::Materials => "materials",
        }
    }

    /// A count with its unit: `1 mesh`, `1,000 meshes`.
    pub fn counted(self, count: u32) -> String {
        let unit = match (count, self) {
            (1, Self::Batch) => "object in a batch",
            (1, Self::Cubes) => "cube",
            (1, Self::Subdivide) => "part to an edge",
            (1, Self::Meshes) => "mesh",
            (1, Self::Materials) => "material",
            _ => self.unit(),
        };
        format!("{} {unit}", crate::units::grouped(count.into()))
    }

    /// The count that a case really has: never more than its objects can use.
    pub fn of(self, case: &Case) -> u32 {
        match self {
            Self::Batch => case.batch.objects(case.cubes),
            Self::Cubes => case.cubes.0,
            Self::Subdivide => case.subdivide.0,
            Self::Meshes => case.stored_meshes(),
            Self::Materials => case.used_materials(),
        }
    }
}

impl Value for CountFlag {
    fn choices() -> Vec<Self> {
        Self::VARIANTS.to_vec()
    }

    fn parse(text: &str) -> Result<Self, String> {
        pick(text, Self::VARIANTS)
    }
}
