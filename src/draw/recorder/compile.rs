//! Packs a welded recording for a vertex buffer and an index buffer.

use super::{RecordedDraw, Recording, Weld};
use crate::dataset::scene::{IndexLimits, IndexType, Topology, split};
use crate::gl::GlPrimitive;

/// One draw call of a compiled list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayDraw {
    /// Points, lines or triangles.
    pub primitive: GlPrimitive,
    /// Where the vertex is that index 0 means, in bytes.
    pub vertex_offset: usize,
    /// The type of the indices.
    pub index_type: IndexType,
    /// Where the first index is, in bytes.
    pub offset: usize,
    /// How many indices.
    pub count: i32,
}

/// A recording ready for upload.
pub struct Compiled {
    /// How to draw it.
    pub draws: Vec<ReplayDraw>,
    vertices: Vec<u32>,
    /// One of these two is empty.
    wide: Vec<u32>,
    narrow: Vec<u16>,
}

impl Compiled {
    /// The welded vertices.
    pub fn vertices(&self) -> &[u8] {
        bytemuck::cast_slice(&self.vertices)
    }

    /// The indices.
    pub fn indices(&self) -> &[u8] {
        match self.narrow.is_empty() {
            true => bytemuck::cast_slice(&self.wide),
            false => bytemuck::cast_slice(&self.narrow),
        }
    }
}

impl Recording<Weld> {
    /// Picks the index type. Without 32-bit indices, a big recording is split into more draws.
    pub fn compile(self, limits: IndexLimits) -> Compiled {
        let (width, mut indices) = (self.width, self.items);
        let mut vertices = self.sink.finish(width, &mut indices);
        let count = vertices.len() / width;
        let index_type = limits.fitting(count as u64);
        let draw = |recorded: &RecordedDraw, first_vertex: usize| ReplayDraw {
            primitive: recorded.primitive.into(),
            vertex_offset: 4 * width * first_vertex,
            index_type,
            offset: recorded.range.start * index_type as usize,
            count: recorded.count(),
        };
        let mut draws = Vec::new();
        if count <= limits.range(index_type) {
            draws.extend(self.list.draws.iter().map(|recorded| draw(recorded, 0)));
        } else {
            let (welded, whole) = (std::mem::take(&mut vertices), std::mem::take(&mut indices));
            for &RecordedDraw { primitive, ref range } in &self.list.draws {
                let mut topology = Topology::empty(primitive);
                topology.push(&whole[range.clone()]);
                for piece in split(count, vec![topology], limits.range(index_type)) {
                    let start = indices.len();
                    indices.extend(&piece.topologies[0].indices);
                    draws.push(draw(
                        &RecordedDraw { primitive, range: start..indices.len() },
                        vertices.len() / width,
                    ));
                    let stored = piece.vertices.iter().map(|&vertex| vertex as usize * width);
                    vertices.extend(stored.flat_map(|at| &welded[at..at + width]));
                }
            }
        }
        let (wide, narrow) = match index_type {
            IndexType::U32 => (indices, Vec::new()),
            _ => (Vec::new(), indices.into_iter().map(|index| index as u16).collect()),
        };
        Compiled { draws, vertices, wide, narrow }
    }
}
