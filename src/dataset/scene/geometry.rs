//! The index arrays of a whole scene and the draws that cover them.

use std::ops::Range;

use super::groups::Cuts;
use super::{Cut, Piece, StoredGroup};
use crate::dataset::case::{Index, Primitive};

/// The width of an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum IndexType {
    U8 = 1,
    U16 = 2,
    U32 = 4,
}

impl IndexType {
    /// The type that `--index` names, if it names one.
    pub fn named(index: Index) -> Option<Self> {
        match index {
            Index::Auto | Index::None => None,
            Index::U8 => Some(Self::U8),
            Index::U16 => Some(Self::U16),
            Index::U32 => Some(Self::U32),
        }
    }
}

/// The indices that a context does not take. By default it takes all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IndexLimits {
    /// It has no 32-bit indices.
    pub narrow_only: bool,
    /// The largest index of each type names no vertex, but starts a new strip.
    pub largest_restarts: bool,
}

impl IndexLimits {
    /// How many vertices a type can address.
    pub fn range(self, index_type: IndexType) -> usize {
        let all = 1usize.checked_shl(8 * index_type as u32).unwrap_or(usize::MAX);
        all - usize::from(self.largest_restarts)
    }

    /// 16 bits if they reach every vertex or nothing wider is allowed, else 32.
    pub fn fitting(self, vertices: u64) -> IndexType {
        let reached = vertices <= self.range(IndexType::U16) as u64;
        if reached || self.narrow_only { IndexType::U16 } else { IndexType::U32 }
    }
}

/// One draw call's share of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    /// Without indices, the first vertex.
    pub first: i32,
    /// How many indices or vertices.
    pub count: i32,
    /// With indices, where the first one is among those of its stored mesh, in bytes.
    pub offset: usize,
}

/// Vertices that one setting of the array pointers reaches, and the draws that use them. A path
/// sees it as a `Batch`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredBatch {
    /// The stored mesh that it is part of.
    pub mesh: usize,
    /// Whether it is the first batch of that mesh.
    pub starts_mesh: bool,
    /// The vertex of that mesh that index 0 means.
    pub first_vertex: usize,
    /// How many vertices follow.
    pub vertices: usize,
    /// The same first vertex, counted among those of all stored meshes.
    pub first_in_scene: usize,
    /// Where the indices of its mesh are among those of the pass, in bytes.
    pub index_bytes: Range<usize>,
    /// One draw, or one for each strip, fan or loop.
    pub draws: Vec<Draw>,
    /// All its objects and draws as one group, which has the batch's own number.
    pub whole: StoredGroup,
    /// Empty if a path has nothing to do between its objects.
    pub groups: Vec<StoredGroup>,
}

impl StoredBatch {
    /// Takes note of a baked object, whose draws have just been added.
    fn add_to_group(&mut self, object: usize, material: usize, first_draw: usize, may_join: bool) {
        let (objects, draws) = (object..object + 1, first_draw..self.draws.len());
        match self.groups.last_mut() {
            Some(last) if may_join && (last.objects.end, last.material) == (object, material) => {
                (last.objects.end, last.draws.end) = (objects.end, draws.end);
            }
            _ => {
                self.groups.push(StoredGroup { objects, draws, material, ..StoredGroup::default() })
            }
        }
    }
}

/// Everything drawn with one primitive: the faces, or the edges over them. A path sees it as a
/// `Pass`.
#[derive(Clone, Debug)]
pub struct StoredPass {
    /// How the vertices are joined.
    pub primitive: Primitive,
    /// `None` for drawing without indices.
    pub index_type: Option<IndexType>,
    /// One for each stored mesh; more if that is too big for its index type.
    pub batches: Vec<StoredBatch>,
    /// The size of the indices of one copy of the mesh.
    pub(super) bytes_per_copy: usize,
    indices: Indices,
}

#[derive(Clone, Debug)]
enum Indices {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
}

impl Indices {
    fn extend(&mut self, indices: &[u32], base: u32) {
        let shifted = indices.iter().map(|index| index + base);
        match self {
            Self::U8(all) => all.extend(shifted.map(|index| index as u8)),
            Self::U16(all) => all.extend(shifted.map(|index| index as u16)),
            Self::U32(all) => all.extend(shifted),
        }
    }
}

impl StoredPass {
    /// Topology `number` of some stored meshes, each with some objects. A stored mesh has its
    /// vertices piece by piece: all copies of the first, then of the second.
    pub(super) fn new(
        pieces: &[Piece],
        number: usize,
        meshes: &[Range<usize>],
        cuts: &Cuts,
        index_type: Option<IndexType>,
        limits: IndexLimits,
    ) -> Self {
        // Draws and per-vertex loops read through these indices without looking again.
        let range = index_type.map_or(usize::MAX, |index_type| limits.range(index_type));
        for Piece { vertices, topologies } in pieces {
            let in_piece = |&index: &u32| (index as usize) < vertices.len();
            assert!(vertices.len() <= range && topologies[number].indices.iter().all(in_piece));
        }
        let per_copy: usize = pieces.iter().map(|p| p.topologies[number].indices.len()).sum();
        let copies = if cuts.baked { meshes.iter().map(Range::len).sum() } else { meshes.len() };
        let total = per_copy * copies;
        let mut pass = Self {
            primitive: pieces[0].topologies[number].primitive,
            index_type,
            batches: Vec::new(),
            bytes_per_copy: per_copy * index_type.map_or(0, |width| width as usize),
            indices: match index_type {
                None => Indices::U8(Vec::new()),
                Some(IndexType::U8) => Indices::U8(Vec::with_capacity(total)),
                Some(IndexType::U16) => Indices::U16(Vec::with_capacity(total)),
                Some(IndexType::U32) => Indices::U32(Vec::with_capacity(total)),
            },
        };
        for mesh in meshes.iter().enumerate() {
            pass.add_mesh(pieces, number, mesh, cuts, range);
        }
        let vertices_per_copy: usize = pieces.iter().map(|piece| piece.vertices.len()).sum();
        for batch in &mut pass.batches {
            let (objects, draws) = (meshes[batch.mesh].clone(), batch.draws.len());
            let copies = if cuts.baked { objects.clone() } else { batch.mesh..batch.mesh + 1 };
            batch.first_in_scene = copies.start * vertices_per_copy + batch.first_vertex;
            batch.index_bytes =
                copies.start * pass.bytes_per_copy..copies.end * pass.bytes_per_copy;
            if !cuts.baked {
                batch.groups = cuts.share_out(&objects, draws);
            }
            batch.whole = StoredGroup { objects, draws: 0..draws, ..StoredGroup::default() };
        }
        pass
    }

    fn add_mesh(
        &mut self,
        pieces: &[Piece],
        number: usize,
        (mesh, objects): (usize, &Range<usize>),
        cuts: &Cuts,
        range: usize,
    ) {
        let copies = if cuts.baked { objects.len() } else { 1 };
        let width = self.index_type.map_or(0, |index_type| index_type as usize);
        let (mut stored, mut written) = (0, 0);
        for piece in pieces {
            let (topology, size) = (&piece.topologies[number], piece.vertices.len());
            if topology.indices.is_empty() {
                stored += copies * size;
                continue;
            }
            for object in objects.clone().take(copies) {
                let run = cuts.runs_from(object).first().filter(|_| cuts.baked);
                let starts_run =
                    run.is_some_and(|run| object == run.objects.start.max(objects.start));
                let starts_mesh = written == 0;
                let fits = |last: &StoredBatch| stored + size - last.first_vertex <= range;
                // A streamed run is sent by itself, so its indices start from 0.
                if starts_mesh
                    || starts_run && cuts.streamed
                    || !self.batches.last().is_some_and(fits)
                {
                    self.batches.push(StoredBatch {
                        mesh,
                        starts_mesh,
                        first_vertex: stored,
                        draws: Vec::with_capacity(1),
                        groups: Vec::with_capacity(cuts.has_groups.into()),
                        ..StoredBatch::default()
                    });
                }
                let batch = self.batches.last_mut().expect("one was just added");
                let base = stored - batch.first_vertex;
                let first_draw = batch.draws.len();
                let mut starts_draw = starts_run || cuts.cut == Cut::Objects;
                for run in &topology.runs {
                    let joins = !std::mem::take(&mut starts_draw);
                    match batch.draws.last_mut() {
                        Some(draw) if joins && self.primitive.independent_size().is_some() => {
                            draw.count += run.len() as i32;
                        }
                        _ => batch.draws.push(Draw {
                            first: (base + run.start) as i32,
                            count: run.len() as i32,
                            offset: (written + run.start) * width,
                        }),
                    }
                }
                if let Some(run) = run.filter(|_| cuts.has_groups) {
                    let may_join = !starts_run || cuts.cut == Cut::Draws;
                    batch.add_to_group(object, run.material, first_draw, may_join);
                }
                if self.index_type.is_some() {
                    self.indices.extend(&topology.indices, base as u32);
                }
                batch.vertices = base + size;
                stored += size;
                written += topology.indices.len();
            }
        }
    }

    /// One index; `None` for drawing without indices.
    pub fn index(&self, at: usize) -> Option<usize> {
        match &self.indices {
            Indices::U8(all) => all.get(at).map(|&index| index.into()),
            Indices::U16(all) => all.get(at).map(|&index| index.into()),
            Indices::U32(all) => all.get(at).map(|&index| index as usize),
        }
    }

    /// The index array; empty for drawing without indices.
    pub fn indices(&self) -> &[u8] {
        match &self.indices {
            Indices::U8(all) => all,
            Indices::U16(all) => bytemuck::cast_slice(all),
            Indices::U32(all) => bytemuck::cast_slice(all),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::case::{Shape, Subdivide};
    use crate::dataset::scene::{Topology, shapes, split};

    fn cubes(copies: usize, primitive: Primitive, index_type: IndexType) -> StoredPass {
        cubes_within(IndexLimits::default(), copies, primitive, index_type)
    }

    fn cubes_within(
        limits: IndexLimits,
        copies: usize,
        primitive: Primitive,
        index_type: IndexType,
    ) -> StoredPass {
        let cube = shapes::build(Shape::Cube, Subdivide(1));
        let pieces = split(8, vec![Topology::of(&cube, primitive)], limits.range(index_type));
        let (objects, cuts) = (0..copies, Cuts::new(None, true, Cut::Draws));
        StoredPass::new(&pieces, 0, &[objects], &cuts, Some(index_type), limits)
    }

    #[test]
    fn a_batch_is_split_just_past_its_index_range() {
        for (index_type, fit) in [(IndexType::U8, 32), (IndexType::U16, 8192)] {
            assert_eq!(cubes(fit, Primitive::Triangles, index_type).batches.len(), 1);
            let split = cubes(fit + 1, Primitive::Triangles, index_type).batches;
            assert_eq!((split.len(), split[1].first_vertex), (2, 8 * fit));
            assert_eq!(
                split[1].draws,
                [Draw { first: 0, count: 36, offset: 36 * fit * index_type as usize }]
            );
        }
    }

    #[test]
    fn an_index_that_restarts_is_never_used() {
        let limits = IndexLimits { largest_restarts: true, ..IndexLimits::default() };
        let pass = cubes_within(limits, 32, Primitive::Triangles, IndexType::U8);
        assert_eq!(pass.batches.iter().map(|part| part.vertices).collect::<Vec<_>>(), [248, 8]);
        assert_eq!([65_535, 65_536].map(|n| limits.fitting(n)), [IndexType::U16, IndexType::U32]);
    }

    #[test]
    fn merged_strips_stay_apart() {
        let draws = &cubes(5, Primitive::TriangleStrip, IndexType::U16).batches[0].draws;
        assert_eq!(draws.iter().map(|draw| draw.count).collect::<Vec<_>>(), [14; 5]);
    }
}
