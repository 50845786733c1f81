//! The kinds of model file that people bring in place of an OBJ file.

use std::path::Path;

/// A model's format that cuberace does not read. As an error, it says how to get an OBJ file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "it is {} file, and cuberace reads only OBJ. To get one, import the model into Blender or \
     MeshLab, which are free, and export it as Wavefront (.obj)",
    self.name()
)]
#[expect(missing_docs, reason = "each is a format's name")]
pub enum OtherModelFormat {
    Ply,
    Stl,
    Gltf,
    Fbx,
}

impl OtherModelFormat {
    /// The format that a file's extension names.
    pub fn of_name(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "ply" => Some(Self::Ply),
            "stl" => Some(Self::Stl),
            "gltf" | "glb" => Some(Self::Gltf),
            "fbx" => Some(Self::Fbx),
            _ => None,
        }
    }

    /// The format of a file that was only renamed to `.obj`.
    pub fn of_contents(bytes: &[u8]) -> Option<Self> {
        let starts = [
            ("ply", Self::Ply),
            ("solid", Self::Stl),
            ("glTF", Self::Gltf),
            // Of the usual formats, only glTF is JSON.
            ("{", Self::Gltf),
            ("Kaydara FBX", Self::Fbx),
        ];
        let text = bytes.trim_ascii_start();
        let marked = starts.into_iter().find(|(start, _)| text.starts_with(start.as_bytes()));
        marked.map(|(_, format)| format).or(is_binary_stl(bytes).then_some(Self::Stl))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Ply => "a PLY",
            Self::Stl => "an STL",
            Self::Gltf => "a glTF",
            Self::Fbx => "an FBX",
        }
    }
}

/// It has no mark: only 80 bytes of any text, a count, and 50 bytes for each triangle.
fn is_binary_stl(bytes: &[u8]) -> bool {
    let parts = bytes.get(80..).and_then(<[u8]>::split_first_chunk);
    parts.is_some_and(|(count, rest)| {
        50 * u64::from(u32::from_le_bytes(*count)) == rest.len() as u64
    })
}
