//! Option values that are more than a name, and how people type them.

use std::fmt::{self, Display};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Shape;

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

fn split_list(text: &str) -> impl Iterator<Item = &str> {
    text.trim().trim_end_matches(',').split(',')
}

/// The choice that `text` names, in any letter case.
pub fn pick<T: Display + Clone>(text: &str, choices: &[T]) -> Result<T, String> {
    let wanted = text.trim().to_lowercase().replace(['_', ' '], "-");
    let names: Vec<String> = choices.iter().map(T::to_string).collect();
    match names.iter().position(|name| *name == wanted) {
        Some(at) => Ok(choices[at].clone()),
        None => Err(format!("it takes {}", names.join(", "))),
    }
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

/// Whether the commas in `text` could be thousands separators.
fn is_grouped_number(text: &str) -> bool {
    let mut groups = text.trim().split(',');
    text.trim().chars().all(|c| c.is_ascii_digit() || c == ',')
        && groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.all(|group| group.len() == 3)
}

impl Value for Cubes {
    fn parse(text: &str) -> Result<Self, String> {
        let mut digits = text.to_lowercase().replace(['_', ' '], "");
        if is_grouped_number(&digits) {
            digits = digits.replace(',', "");
        }
        let (number, scale) = match (digits.strip_suffix('k'), digits.strip_suffix('m')) {
            (Some(number), _) => (number, 1e3),
            (_, Some(number)) => (number, 1e6),
            _ => (digits.as_str(), 1.0),
        };
        // "10.000" is ten to some people and ten thousand to others.
        let ambiguous = scale == 1.0 && number.contains('.') && !number.contains('e');
        let count = number.parse::<f64>().map_or(f64::NAN, |number| number * scale);
        let whole = (count - count.round()).abs() < 1e-6;
        if whole && !ambiguous && (1.0..=f64::from(Self::MAX)).contains(&count.round()) {
            Ok(Self(count.round() as u32))
        } else {
            Err("it takes a whole number from 1 to 16M, such as 10000, 10k or 1.5M".into())
        }
    }

    fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        // No count starts with a zero, so "10,000" is one number and "1,100" is two.
        if !text.contains(",0") {
            split_list(text).map(Self::parse).collect()
        } else if is_grouped_number(text) {
            Ok(vec![Self::parse(text)?])
        } else {
            Err("commas separate the counts of a list, so write 1000 or 1k for 1,000".into())
        }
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
        match text.trim().parse() {
            Ok(parts @ 1..=Self::MAX) => Ok(Self(parts)),
            _ => Err(format!("it takes a whole number from 1 to {}", Self::MAX)),
        }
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
        Shape::parse(text).map(Self::BuiltIn).map_err(|takes| format!("{takes}, or a FILE.obj"))
    }

    fn parse_list(text: &str) -> Result<Vec<Self>, String> {
        // A file's own name may hold a comma.
        if std::path::Path::new(text).is_file() {
            return Ok(vec![Self::parse(text)?]);
        }
        split_list(text).map(Self::parse).collect()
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
    use crate::case::Usage;

    #[test]
    fn counts_are_read_as_people_type_them() {
        for text in ["10000", "10k", "10K", " 10 k ", "10_000", "10,000", "1e4", "0.01M"] {
            assert_eq!(Cubes::parse_list(text), Ok(vec![Cubes(10_000)]), "{text}");
        }
        assert_eq!(Cubes::parse_list("1,500,000"), Ok(vec![Cubes(1_500_000)]));
        assert_eq!(Cubes::parse_list("1,100, 1M,"), Ok([1, 100, 1_000_000].map(Cubes).into()));
        for text in ["0", "-1", "17M", "1.5", "10.000", "nan", "inf", "", "k", "5k,2,048"] {
            assert!(Cubes::parse_list(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_printed_count_reads_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let cubes = Cubes(random.u32(1..=16_000) * [1, 10, 1000][random.usize(..3)]);
            assert_eq!(Cubes::parse(&cubes.to_string()), Ok(cubes));
        }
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
