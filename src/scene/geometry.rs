//! The index arrays of a whole batch and the draws that cover them.

use super::Piece;
use crate::case::{Index, Primitive};

/// The width of an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum IndexType {
    U8 = 1,
    U16 = 2,
    U32 = 4,
}

impl IndexType {
    /// How many vertices it can address.
    pub fn range(self) -> usize {
        1usize.checked_shl(8 * self as u32).unwrap_or(usize::MAX)
    }

    /// The type that `--index` names, if it names one.
    pub fn named(index: Index) -> Option<Self> {
        match index {
            Index::Auto | Index::None => None,
            Index::U8 => Some(Self::U8),
            Index::U16 => Some(Self::U16),
            Index::U32 => Some(Self::U32),
        }
    }

    /// 16 bits if they reach every vertex or nothing wider is allowed, else 32.
    pub fn fitting(vertices: u64, wide_allowed: bool) -> Self {
        if vertices > Self::U16.range() as u64 && wide_allowed { Self::U32 } else { Self::U16 }
    }
}

/// One draw call's share of a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    /// Without indices, the first vertex.
    pub first: i32,
    /// How many indices or vertices.
    pub count: i32,
    /// With indices, where the first one is, in bytes.
    pub offset: usize,
}

/// Vertices that one setting of the array pointers reaches, and the draws that use them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// The vertex that index 0 means.
    pub first_vertex: usize,
    /// How many vertices follow.
    pub vertices: usize,
    /// One draw, or one for each strip, fan or loop.
    pub draws: Vec<Draw>,
}

/// Everything drawn with one primitive: the faces, or the edges over them.
#[derive(Clone, Debug)]
pub struct Layer {
    /// How the vertices are joined.
    pub primitive: Primitive,
    /// `None` for drawing without indices.
    pub index_type: Option<IndexType>,
    /// More than one only when the batch is too big for its index type.
    pub sections: Vec<Section>,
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

impl Layer {
    /// Topology `number` of `copies` of the pieces, whose vertices are stored piece by piece:
    /// all copies of the first, then all of the second. No piece may exceed the index type.
    pub fn new(
        pieces: &[Piece],
        number: usize,
        copies: usize,
        index_type: Option<IndexType>,
    ) -> Self {
        let primitive = pieces[0].topologies[number].primitive;
        let total =
            copies * pieces.iter().map(|p| p.topologies[number].indices.len()).sum::<usize>();
        let mut indices = match index_type {
            None => Indices::U8(Vec::new()),
            Some(IndexType::U8) => Indices::U8(Vec::with_capacity(total)),
            Some(IndexType::U16) => Indices::U16(Vec::with_capacity(total)),
            Some(IndexType::U32) => Indices::U32(Vec::with_capacity(total)),
        };
        let range = index_type.map_or(usize::MAX, IndexType::range);
        let width = index_type.map_or(0, |index_type| index_type as usize);
        let mut sections: Vec<Section> = Vec::new();
        let (mut stored, mut written) = (0, 0);
        for piece in pieces {
            let (topology, size) = (&piece.topologies[number], piece.vertices.len());
            if topology.indices.is_empty() {
                stored += copies * size;
                continue;
            }
            for _ in 0..copies {
                let fits = |last: &Section| stored + size - last.first_vertex <= range;
                if !sections.last().is_some_and(fits) {
                    sections.push(Section { first_vertex: stored, vertices: 0, draws: Vec::new() });
                }
                let section = sections.last_mut().expect("one was just added");
                let base = stored - section.first_vertex;
                for run in &topology.runs {
                    match section.draws.last_mut() {
                        Some(draw) if primitive.independent_size().is_some() => {
                            draw.count += run.len() as i32;
                        }
                        _ => section.draws.push(Draw {
                            first: (base + run.start) as i32,
                            count: run.len() as i32,
                            offset: (written + run.start) * width,
                        }),
                    }
                }
                if index_type.is_some() {
                    indices.extend(&topology.indices, base as u32);
                }
                section.vertices = base + size;
                stored += size;
                written += topology.indices.len();
            }
        }
        Self { primitive, index_type, sections, indices }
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
    use crate::case::{Shape, Subdivide};
    use crate::scene::{Topology, shapes, split};

    fn cubes(copies: usize, primitive: Primitive, index_type: IndexType) -> Layer {
        let cube = shapes::build(Shape::Cube, Subdivide(1));
        let pieces = split(8, vec![Topology::of(&cube, primitive)], index_type.range());
        Layer::new(&pieces, 0, copies, Some(index_type))
    }

    #[test]
    fn a_batch_is_split_just_past_its_index_range() {
        for (index_type, fit) in [(IndexType::U8, 32), (IndexType::U16, 8192)] {
            assert_eq!(cubes(fit, Primitive::Triangles, index_type).sections.len(), 1);
            let split = cubes(fit + 1, Primitive::Triangles, index_type).sections;
            assert_eq!((split.len(), split[1].first_vertex), (2, 8 * fit));
            assert_eq!(
                split[1].draws,
                [Draw { first: 0, count: 36, offset: 36 * fit * index_type as usize }]
            );
        }
    }

    #[test]
    fn merged_strips_stay_apart() {
        let draws = &cubes(5, Primitive::TriangleStrip, IndexType::U16).sections[0].draws;
        assert_eq!(draws.iter().map(|draw| draw.count).collect::<Vec<_>>(), [14; 5]);
    }
}
