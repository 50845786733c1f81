//! Packs a welded recording for a vertex buffer and an index buffer.

use super::{Recorder, Run, Weld};
use crate::gl::GlPrimitive;
use crate::scene::{ArrayLayout, IndexType, Topology, split};

/// One draw call of a compiled list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayDraw {
    /// Points, lines or triangles.
    pub mode: GlPrimitive,
    /// The vertex that index 0 means.
    pub first_vertex: usize,
    /// Where the first index is, in bytes.
    pub offset: usize,
    /// How many indices.
    pub count: i32,
}

/// All that is needed to draw a list once its data is in buffers.
pub struct Replay {
    /// The shape of the vertices.
    pub layout: ArrayLayout,
    /// The type of the indices.
    pub index_type: IndexType,
    /// The draws, in order.
    pub draws: Vec<ReplayDraw>,
}

/// A recording ready for upload.
pub struct Compiled {
    /// How to draw it.
    pub replay: Replay,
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
        match self.replay.index_type {
            IndexType::U32 => bytemuck::cast_slice(&self.wide),
            _ => bytemuck::cast_slice(&self.narrow),
        }
    }
}

impl Recorder<Weld> {
    /// Picks the index type. Without 32-bit indices, a big recording is split into more draws.
    pub fn compile(self, wide_indices: bool) -> Compiled {
        let (width, mut indices) = (self.layout.stride / 4, self.items);
        let mut vertices = self.sink.finish(width, &mut indices);
        let count = vertices.len() / width;
        let index_type = IndexType::fitting(count as u64, wide_indices);
        let draw = |run: &Run, first_vertex| ReplayDraw {
            mode: run.primitive.into(),
            first_vertex,
            offset: run.range.start * index_type as usize,
            count: run.count(),
        };
        let mut draws = Vec::new();
        if count <= index_type.range() {
            draws.extend(self.runs.iter().map(|run| draw(run, 0)));
        } else {
            let (welded, whole) = (std::mem::take(&mut vertices), std::mem::take(&mut indices));
            for &Run { primitive, ref range } in &self.runs {
                let mut topology = Topology::empty(primitive);
                topology.push(&whole[range.clone()]);
                for piece in split(count, vec![topology], index_type.range()) {
                    let start = indices.len();
                    indices.extend(&piece.topologies[0].indices);
                    draws.push(draw(
                        &Run { primitive, range: start..indices.len() },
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
        Compiled {
            replay: Replay { layout: self.layout, index_type, draws },
            vertices,
            wide,
            narrow,
        }
    }
}
