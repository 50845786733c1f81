//! Option values that are more than a name, and how people type them.

use std::fmt::{self, Display};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{OtherModelFormat, Shape, parse_count, parse_counts};

/// A value of a command-line option.
pub trait Value: Sized + Display {
    /// Reads one value. The error says what the option takes.
    fn parse(text: &str) -> Result<Self, String>;

    /// The values that have names.
    fn choices() -> Vec<Self> {
        Vec::new()
    }

    /// Reads a comma-separated list.
    fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        split_list(text).map(Self::parse).collect()
    }
}

pub(super) fn split_list(text: &str) -> impl Iterator<Item = &str> {
    text.trim().trim_end_matches(',').split(',')
}

/// The choice that `text` names, in any letter case.
pub fn pick<T: Display + Clone>(text: &str, choices: &[T]) -> Result<T, String> {
    let wanted = text.trim().to_lowercase().replace(['_', ' '], "-");
    let names: Vec<String> = choices.iter().map(T::to_string).collect();
    match names.iter().position(|name| *name == wanted) {
        Some(at) => Ok(choices[at].clone()),
        None => Err(match nearest(&wanted, &names) {
            Some(name) => format!("did you mean {name}? It takes {}", names.join(", ")),
            None => format!("it takes {}", names.join(", ")),
        }),
    }
}

/// The name that `wanted` is a slip for, or else the first that has one of its words.
fn nearest<'a>(wanted: &str, names: &'a [String]) -> Option<&'a String> {
    let slips = |name: &&String| strsim::osa_distance(wanted, name);
    let shares_word = |name: &&String| name.split('-').any(|a| wanted.split('-').any(|b| a == b));
    let closest = names.iter().min_by_key(slips).filter(|name| 3 * slips(name) <= wanted.len());
    closest.or_else(|| names.iter().find(shares_word))
}

/// A render path's name. Results may name a path that only their author's build has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ModeName(pub String);

impl Display for ModeName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// How many copies of the mesh the scene holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cubes(pub u32);

impl Cubes {
    /// The largest scene.
    pub const MAX: u32 = 16_000_000;
}

impl Default for Cubes {
    fn default() -> Self {
        Self(10_000)
    }
}

impl Display for Cubes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match self.0 {
            n @ 1.. if n % 1_000_000 == 0 => format!("{}M", n / 1_000_000),
            n @ 1.. if n % 1000 == 0 => format!("{}k", n / 1000),
            n => n.to_string(),
        })
    }
}

impl Value for Cubes {
    fn parse(text: &str) -> Result<Self, String> {
        let count = parse_count(text).filter(|count| (1..=Self::MAX).contains(count));
        count
            .map(Self)
            .ok_or("it takes a whole number from 1 to 16M, such as 10000, 10k or 1.5M".into())
    }

    fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        parse_counts(text, Self::parse)
    }
}

/// Into how many parts each edge of a built-in mesh is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Subdivide(pub u32);

impl Subdivide {
    /// The finest cut: 12.6 million triangles on a cube.
    pub const MAX: u32 = 1024;
}

impl Default for Subdivide {
    fn default() -> Self {
        Self(1)
    }
}

impl Display for Subdivide {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Value for Subdivide {
    fn parse(text: &str) -> Result<Self, String> {
        match parse_count(text) {
            Some(parts @ 1..=Self::MAX) => Ok(Self(parts)),
            _ => Err(format!("it takes a whole number from 1 to {}", Self::MAX)),
        }
    }

    fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        parse_counts(text, Self::parse)
    }
}

/// A built-in mesh or the user's own. A file is shown and saved without its directory.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum MeshName {
    /// A mesh that comes with the program.
    BuiltIn(Shape),
    /// A Wavefront OBJ file.
    File(PathBuf),
}

impl Default for MeshName {
    fn default() -> Self {
        Self::BuiltIn(Shape::Cube)
    }
}

impl Display for MeshName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn(shape) => shape.fmt(f),
            Self::File(path) => f.pad(&path.file_name().unwrap_or_default().to_string_lossy()),
        }
    }
}

impl From<String> for MeshName {
    fn from(name: String) -> Self {
        Shape::parse(&name).map_or_else(|_| Self::File(name.into()), Self::BuiltIn)
    }
}

impl From<MeshName> for String {
    fn from(mesh: MeshName) -> Self {
        mesh.to_string()
    }
}

impl Value for MeshName {
    fn choices() -> Vec<Self> {
        Shape::choices().into_iter().map(Self::BuiltIn).collect()
    }

    fn parse(text: &str) -> Result<Self, String> {
        if text.trim().to_lowercase().ends_with(".obj") {
            return Ok(Self::File(text.trim().into()));
        }
        if let Some(format) = OtherModelFormat::of_name(text.trim().as_ref()) {
            return Err(format.to_string());
        }
        Shape::parse(text).map(Self::BuiltIn).map_err(|takes| format!("{takes}, or a FILE.obj"))
    }

    fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        // A file's name may hold commas, so a comma separates only after a whole value.
        let (mut meshes, mut pending) = (Vec::new(), Vec::new());
        for piece in split_list(text) {
            pending.push(piece);
            if let Ok(mesh) = Self::parse(&pending.join(",")) {
                meshes.push(mesh);
                pending.clear();
            }
        }
        pending.first().map(|unknown| Self::parse(unknown)).transpose()?;
        Ok(meshes)
    }
}

/// A picture's size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl Size {
    /// Width over height.
    pub fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 1280, height: 720 }
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl Value for Size {
    fn parse(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|&side: &u32| side > 0);
        text.split_once(['x', 'X', '×', '*'])
            .and_then(|(width, height)| Some(Self { width: side(width)?, height: side(height)? }))
            .ok_or_else(|| "it takes WIDTHxHEIGHT in pixels, such as 1280x720".into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::case::Usage;

    #[test]
    fn a_name_that_is_nearly_right_gets_a_suggestion() {
        let modes = ["immediate", "display-list", "client-arrays", "vbo", "vao", "instanced"];
        for (typed, meant) in [
            ("vob", "vbo"),
            ("ibo", "vbo"),
            ("DisplayList", "display-list"),
            ("vertex-arrays", "client-arrays"),
            ("instancing", "instanced"),
        ] {
            let message = pick(typed, &modes).unwrap_err();
            assert!(message.starts_with(&format!("did you mean {meant}?")), "{message}");
        }
        assert!(pick("vulkan", &modes).unwrap_err().starts_with("it takes immediate, "));
    }

    #[test]
    fn a_mesh_files_name_may_hold_commas() {
        let meshes = MeshName::parse_list("quad, My Scan, v2.OBJ,./cube,big.obj,cube").unwrap();
        let names: Vec<String> = meshes.iter().map(MeshName::to_string).collect();
        assert_eq!(names, ["quad", "My Scan, v2.OBJ", "cube,big.obj", "cube"]);
        assert!(MeshName::parse_list("quad,cub,triangle").unwrap_err().contains("mean cube?"));
    }

    #[test]
    fn names_ignore_letter_case_and_list_what_they_take() {
        assert_eq!(Usage::parse("STATIC_DRAW"), Ok(Usage::StaticDraw));
        assert!(Usage::parse("fast").unwrap_err().contains("auto, static-draw"));
        assert_eq!(Size::parse("640 X 480"), Ok(Size { width: 640, height: 480 }));
        assert!(Size::parse("0x5").is_err());
    }

    #[test]
    fn a_mesh_file_is_saved_without_its_directory() {
        let mesh = MeshName::parse("/home/someone/Bunny.OBJ").unwrap();
        assert_eq!(serde_json::to_string(&mesh).unwrap(), "\"Bunny.OBJ\"");
    }
}
