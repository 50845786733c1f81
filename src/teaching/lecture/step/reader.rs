//! The Step view's work: one mesh's real arrays, read an index at a time.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use anyhow::Result;
use glam::Vec3;

use crate::dataset::case::{
    Batching, Case, Cubes, Index, Materials, MeshName, Meshes, Motion, Primitive, Shape, Style,
    Subdivide,
};
use crate::dataset::scene::{
    IndexType, MeshStats, Packing, SMALL_MODEL_VERTICES, Scene, SceneCache, Vertex, Viewpoint,
};
use crate::draw::recorder::assemble;

/// Any finer and the numbers cannot be read.
const FINEST: u32 = 3;

/// A primitive, by the positions in the index array of its corners, in winding order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formed(pub Vec<usize>);

impl Formed {
    /// How many indices have been read when it is complete.
    pub fn complete_at(&self) -> usize {
        self.0.iter().max().map_or(0, |last| last + 1)
    }
}

/// What reading some of the indices has cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub stored: usize,
    /// Read for the first time.
    pub fetched: usize,
    /// Read again, which a GPU can serve from its cache of transformed vertices.
    pub reused: usize,
}

pub struct IndexReader {
    pub scene: Scene,
    /// The stored vertices.
    pub vertices: Vec<Vertex>,
    /// The stored vertex that each step reads; without indices, 0, 1, 2 and so on.
    pub indices: Vec<usize>,
    /// How many indices each primitive, strip, fan or loop takes.
    pub groups: Vec<usize>,
    pub primitives: Vec<Formed>,
    /// How many indices have been read.
    pub read: usize,
}

impl IndexReader {
    /// The one-object case that the view shows for some flags. The cube stands for a large model.
    pub fn case_for(flags: &Case, scenes: &SceneCache) -> Case {
        let is_small = |mesh: MeshStats| mesh.vertices <= SMALL_MODEL_VERTICES as u64;
        let mesh = match flags.mesh {
            MeshName::File(_) if !scenes.mesh_stats(flags).is_ok_and(is_small) => {
                MeshName::default()
            }
            ref small => small.clone(),
        };
        let subdivide = Subdivide(flags.subdivide.0.min(FINEST));
        let (cubes, batch, motion, style) =
            (Cubes(1), Batching::PerObject, Motion::None, Style::Solid);
        let (meshes, materials) = (Meshes(1), Materials(1));
        Case { mesh, subdivide, cubes, batch, motion, style, meshes, materials, ..flags.clone() }
    }

    /// Why the view cannot show some flags, if it cannot.
    pub fn refusal(scenes: &SceneCache, flags: &Case) -> Option<String> {
        let all_quads =
            scenes.mesh_stats(&Self::case_for(flags, scenes)).is_ok_and(|mesh| mesh.all_quads);
        (flags.primitive == Primitive::Quads && !all_quads)
            .then(|| "this mesh is not made of quads".into())
    }

    pub fn new(scenes: &mut SceneCache, case: &Case) -> Result<Self> {
        if let Some(why) = Self::refusal(scenes, case) {
            anyhow::bail!(why);
        }
        let quads = case.primitive == Primitive::Quads;
        let index_type = match case.index {
            Index::None => None,
            index => Some(IndexType::named(index).unwrap_or(IndexType::U16)),
        };
        let scene = scenes.scene(case, Packing { index_type, ..Packing::default() })?;
        let pass = &scene.passes()[0];
        let (mut indices, mut groups, mut primitives) = (Vec::new(), Vec::new(), Vec::new());
        for draw in &pass.batches[0].draws {
            let (start, count) = (indices.len(), draw.count as usize);
            indices.extend((start..start + count).map(|at| pass.index(at).unwrap_or(at)));
            let group = case.primitive.independent_size().unwrap_or(count);
            groups.extend(std::iter::repeat_n(group, count / group));
            let mut corners = Vec::new();
            match quads {
                true => corners.extend(start..start + count),
                false => assemble(case.primitive.into(), count, |at| corners.push(start + at)),
            }
            let joined_size = if case.primitive.has_faces() { 3 } else { 2 };
            let size = case.primitive.independent_size().unwrap_or(joined_size);
            primitives.extend(corners.chunks(size).map(|corners| Formed(corners.into())));
        }
        let vertices = scene.stored_vertices().collect();
        Ok(Self { scene, vertices, indices, groups, primitives, read: 0 })
    }

    pub fn go_to(&mut self, read: usize) {
        self.read = read.min(self.indices.len());
    }

    pub fn is_at_end(&self) -> bool {
        self.read == self.indices.len()
    }

    pub fn has_indices(&self) -> bool {
        self.scene.case.index != Index::None
    }

    /// What one of the primitives is called.
    pub fn primitive_name(&self) -> &'static str {
        match self.scene.case.primitive {
            Primitive::Points => "Point",
            Primitive::Quads => "Quad",
            other if other.has_faces() => "Triangle",
            _ => "Line",
        }
    }

    /// The primitives whose indices have all been read.
    pub fn complete(&self) -> impl Iterator<Item = &Formed> {
        self.primitives.iter().filter(|formed| formed.complete_at() <= self.read)
    }

    /// Where the corners of a primitive are.
    pub fn positions(&self, formed: &Formed) -> Vec<Vec3> {
        formed.0.iter().map(|&at| self.vertices[self.indices[at]].position).collect()
    }

    /// The usual viewpoint, or the one nearest to it that shows the first face well.
    pub fn first_viewpoint(&self) -> Viewpoint {
        // From higher than the orbit, so that a top face has room for its numbers.
        let pitch = if self.scene.mesh.is_flat() { 0.1 } else { 0.58 };
        let usual = Viewpoint { pitch, ..self.scene.viewpoint(0) };
        if self.scene.case.mesh == MeshName::BuiltIn(Shape::Tetrahedron) {
            // From above corner 0, three of the four faces are seen from outside.
            return Viewpoint { yaw: FRAC_PI_4.copysign(usual.yaw), ..usual };
        }
        let mesh = &self.scene.mesh;
        let first = match self.scene.case.primitive.has_faces() {
            true => self.primitives.first().map(|formed| self.positions(formed)),
            false => mesh.faces.first().map(|face| {
                face.corners()
                    .iter()
                    .map(|&corner| mesh.vertices[corner as usize].position)
                    .collect()
            }),
        };
        let Some(&[a, b, c, ..]) = first.as_deref().filter(|_| !mesh.is_flat()) else {
            return usual;
        };
        // Away from the middle, so that a face that is wound wrongly is seen from outside too.
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let outward = if normal.dot(a) < -1e-4 { -normal } else { normal };
        let quarter_turns = |pitch| {
            [0.0, 1.0, -1.0, 2.0].map(|turns| Viewpoint {
                yaw: usual.yaw + turns * FRAC_PI_2,
                pitch,
                ..usual
            })
        };
        let mut choices = [pitch, -pitch].into_iter().flat_map(quarter_turns);
        choices.find(|view| (view.rotation() * outward).z > 0.5).unwrap_or(usual)
    }

    /// The vertex just read.
    pub fn current(&self) -> Option<usize> {
        Some(self.indices[self.read.checked_sub(1)?])
    }

    /// The primitive that the last index completed, or else the one that it belongs to.
    pub fn forming(&self) -> Option<&Formed> {
        self.primitives
            .iter()
            .find(|primitive| self.read > 0 && primitive.complete_at() >= self.read)
    }

    /// The positions of the indices read so far that belong to that primitive.
    pub fn lit(&self) -> Vec<usize> {
        self.forming()
            .into_iter()
            .flat_map(|formed| &formed.0)
            .copied()
            .filter(|&at| at < self.read)
            .collect()
    }

    /// The vertices that those indices name.
    pub fn lit_vertices(&self) -> Vec<usize> {
        self.lit().into_iter().map(|at| self.indices[at]).collect()
    }

    pub fn has_read(&self, vertex: usize) -> bool {
        self.indices[..self.read].contains(&vertex)
    }

    /// Whether the index at a position names a vertex that an earlier one did.
    pub fn is_reuse(&self, at: usize) -> bool {
        self.indices[..at].contains(&self.indices[at])
    }

    pub fn tally(&self) -> Tally {
        let reused = (0..self.read).filter(|&at| self.is_reuse(at)).count();
        Tally { stored: self.vertices.len(), fetched: self.read - reused, reused }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::case::{Shape, Value};

    fn read_all(flags: Case) -> Result<IndexReader> {
        let mut scenes = SceneCache::default();
        let case = IndexReader::case_for(&flags, &scenes);
        let mut reader = IndexReader::new(&mut scenes, &case)?;
        reader.go_to(usize::MAX);
        Ok(reader)
    }

    #[test]
    fn a_cube_is_36_or_24_or_8_vertices() {
        for (shape, index, stored) in [
            (Shape::Cube, Index::None, 36),
            (Shape::CubeFaces, Index::U8, 24),
            (Shape::Cube, Index::Auto, 8),
        ] {
            let reader =
                read_all(Case { mesh: MeshName::BuiltIn(shape), index, ..Case::default() })
                    .unwrap();
            assert_eq!(reader.tally(), Tally { stored, fetched: stored, reused: 36 - stored });
        }
    }

    #[test]
    fn every_primitive_of_every_mesh_can_be_read() {
        for (mesh, primitive) in MeshName::choices()
            .iter()
            .flat_map(|m| Primitive::choices().into_iter().map(move |p| (m, p)))
        {
            for (index, subdivide) in
                [(Index::U8, Subdivide(1)), (Index::U8, Subdivide(99)), (Index::None, Subdivide(2))]
            {
                let Ok(mut reader) = read_all(Case {
                    mesh: mesh.clone(),
                    primitive,
                    index,
                    subdivide,
                    ..Case::default()
                }) else {
                    assert!(
                        primitive == Primitive::Quads
                            && matches!(
                                mesh,
                                MeshName::BuiltIn(Shape::Tetrahedron | Shape::Triangle)
                            )
                    );
                    continue;
                };
                assert_eq!(reader.tally().fetched, reader.vertices.len());
                assert_eq!(reader.groups.iter().sum::<usize>(), reader.indices.len());
                for read in 1..=reader.indices.len() {
                    reader.go_to(read);
                    assert!(reader.lit().contains(&(read - 1)), "{mesh} as {primitive} at {read}");
                }
            }
        }
    }
}
