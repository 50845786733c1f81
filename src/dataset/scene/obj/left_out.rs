//! What an OBJ file has that its mesh does not, so that the user can be told.

use std::collections::HashSet;

use itertools::Itertools;

use crate::units::counted;

/// Counts those things as the file's statements go by.
#[derive(Default)]
pub struct LeftOut {
    /// The names of the current object and group.
    part: [String; 2],
    parts_with_faces: HashSet<[String; 2]>,
    has_materials: bool,
    lines: u64,
    points: u64,
    curves: u64,
}

impl LeftOut {
    /// Takes a statement that is no vertex and no face.
    pub fn add_statement(&mut self, keyword: &str, rest: &str) {
        match keyword {
            "o" => self.part = [rest.into(), String::new()],
            "g" => self.part[1] = rest.into(),
            "mtllib" | "usemtl" => self.has_materials = true,
            "l" => self.lines += 1,
            "p" => self.points += rest.split_whitespace().count() as u64,
            "curv" | "surf" => self.curves += 1,
            _ => {}
        }
    }

    pub fn add_face(&mut self, corners: usize) {
        match corners {
            0 => {}
            1 => self.points += 1,
            2 => self.lines += 1,
            _ if self.parts_with_faces.contains(&self.part) => {}
            _ => _ = self.parts_with_faces.insert(self.part.clone()),
        }
    }

    /// What happens to them, in words that follow the file's name. `None` if there are none.
    pub fn note(&self) -> Option<String> {
        let parts = self.parts_with_faces.len() as u64;
        let joined = (parts > 1)
            .then(|| format!("Its {} are joined into one mesh.", counted(parts, "part")));
        let counts = [(self.lines, "line"), (self.points, "point"), (self.curves, "curve")];
        let counts = counts.into_iter().filter(|(count, _)| *count > 0);
        let materials = self.has_materials.then(|| "its materials and textures".into());
        let things = materials
            .into_iter()
            .chain(counts.map(|(count, kind)| counted(count, kind)))
            .join(", ");
        let dropped = (!things.is_empty()).then(|| format!("Left out: {things}."));
        Some(joined.into_iter().chain(dropped).join(" ")).filter(|note| !note.is_empty())
    }
}
