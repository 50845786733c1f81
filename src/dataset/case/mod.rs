//! A case: one render path and one value for each scene flag.

mod batching;
mod choices;
mod count_flag;
mod counts;
mod flags;
mod materials;
mod meshes;
mod model_format;
mod pixels;
mod values;

pub use batching::Batching;
pub use choices::*;
pub use count_flag::CountFlag;
pub use counts::{parse_count, parse_counts};
pub use flags::{Case, Flag, Setting};
pub use materials::Materials;
pub use meshes::Meshes;
pub use model_format::OtherModelFormat;
pub use pixels::Pixels;
pub use values::{Cubes, MeshName, ModeName, Size, Subdivide, Value, pick};
