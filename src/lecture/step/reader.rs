//! The Step view's work: one mesh's real arrays, read an index at a time.

use std::time::Duration;

use anyhow::Result;

use crate::case::{Batch, Case, Cubes, Index, MeshName, Motion, Primitive, Style, Subdivide};
use crate::recorder::assemble;
use crate::scene::{IndexType, Packing, Scene, SceneCache, Vertex};

/// Any finer and the numbers cannot be read.
const FINEST: u32 = 3;
const PLAY_STEP: Duration = Duration::from_millis(450);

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
    since_step: Duration,
}

impl IndexReader {
    /// The one-object case that the view shows for some flags.
    pub fn case_for(flags: &Case) -> Case {
        let mesh = match flags.mesh {
            MeshName::File(_) => MeshName::default(),
            ref built_in => built_in.clone(),
        };
        let subdivide = Subdivide(flags.subdivide.0.min(FINEST));
        let (cubes, batch, motion, style) =
            (Cubes(1), Batch::PerObject, Motion::None, Style::Solid);
        Case { mesh, subdivide, cubes, batch, motion, style, ..flags.clone() }
    }

    /// Why the view cannot show some flags, if it cannot.
    pub fn refusal(scenes: &SceneCache, flags: &Case) -> Option<String> {
        let all_quads = scenes.mesh_stats(&Self::case_for(flags)).is_ok_and(|mesh| mesh.all_quads);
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
        let layer = &scene.layers()[0];
        let (mut indices, mut groups, mut primitives) = (Vec::new(), Vec::new(), Vec::new());
        for draw in &layer.sections[0].draws {
            let (start, count) = (indices.len(), draw.count as usize);
            indices.extend((start..start + count).map(|at| layer.index(at).unwrap_or(at)));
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
        Ok(Self {
            scene,
            vertices,
            indices,
            groups,
            primitives,
            read: 0,
            since_step: Duration::ZERO,
        })
    }

    pub fn go_to(&mut self, read: usize) {
        (self.read, self.since_step) = (read.min(self.indices.len()), Duration::ZERO);
    }

    /// Plays for a while, and says whether there is more to play.
    pub fn play(&mut self, elapsed: Duration) -> bool {
        self.since_step += elapsed;
        if self.since_step >= PLAY_STEP {
            self.go_to(self.read + 1);
        }
        self.read < self.indices.len()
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
    use crate::case::{Shape, Value};

    fn read_all(flags: Case) -> Result<IndexReader> {
        let mut reader =
            IndexReader::new(&mut SceneCache::default(), &IndexReader::case_for(&flags))?;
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
