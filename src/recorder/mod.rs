//! Immediate mode and display lists without the driver's help: what the two emulated modes share.

mod assemble;
mod compile;
mod sink;

use std::ops::Range;

use crate::case::Primitive;
use crate::gl::{GlPrimitive, Immediate};
use crate::scene::ArrayLayout;
pub use assemble::{assemble, basic};
pub use compile::{Compiled, ReplayDraw};
pub use sink::{Sink, Stream, Weld};

/// Recorded vertices that one draw call can take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedDraw {
    /// Points, lines or triangles.
    pub primitive: Primitive,
    /// Which vertices.
    pub range: Range<usize>,
}

impl RecordedDraw {
    /// The first vertex, as GL takes it.
    pub fn first(&self) -> i32 {
        self.range.start as i32
    }

    /// How many vertices, as GL takes it.
    pub fn count(&self) -> i32 {
        self.range.len() as i32
    }
}

/// Takes the calls of immediate mode and builds arrays from them.
pub struct Recorder<S> {
    /// The words in a vertex, which tell the plain layouts apart.
    width: usize,
    /// The attributes that the next vertex gets.
    color: [f32; 3],
    normal: [f32; 3],
    texcoord: [f32; 2],
    /// The open primitive and its first item.
    begun: Option<(GlPrimitive, usize)>,
    sink: S,
    items: Vec<u32>,
    scratch: Vec<u32>,
    draws: Vec<RecordedDraw>,
    /// The draws that nothing more may join.
    closed_draws: usize,
}

impl<S: Sink> Recorder<S> {
    /// A recorder in GL's initial state, for a layout from [`ArrayLayout::interleaved`].
    pub fn new(layout: &ArrayLayout) -> Self {
        let width = layout.stride / 4;
        assert!([6, 7, 10, 12].contains(&width), "no plain layout has {width} words");
        Self {
            width,
            color: [1.0; 3],
            normal: [0.0, 0.0, 1.0],
            texcoord: [0.0; 2],
            begun: None,
            sink: S::default(),
            items: Vec::new(),
            scratch: Vec::new(),
            draws: Vec::new(),
            closed_draws: 0,
        }
    }

    /// Keeps what follows out of the draws so far.
    pub fn cut(&mut self) {
        self.closed_draws = self.draws.len();
    }

    /// The draws so far. Neighbours of one kind have been merged, unless cut apart.
    pub fn draws(&self) -> &[RecordedDraw] {
        &self.draws
    }

    #[inline(always)]
    fn push<const WIDTH: usize>(&mut self, vertex: [f32; WIDTH]) {
        self.sink.push(vertex.map(f32::to_bits), &mut self.items);
    }
}

impl<S: Sink> Immediate for Recorder<S> {
    fn Begin(&mut self, primitive: GlPrimitive) {
        self.begun.get_or_insert((primitive, self.items.len() / S::item_width(self.width)));
    }

    fn End(&mut self) {
        let Some((begun, first)) = self.begun.take() else { return };
        let (width, primitive) = (S::item_width(self.width), basic(begun));
        let count = self.items.len() / width - first;
        if let Some(size) = primitive.independent_size().filter(|_| begun == primitive.into()) {
            self.items.truncate((first + count - count % size) * width);
        } else {
            self.scratch.clear();
            self.scratch.extend(self.items.drain(first * width..));
            assemble(begun, count, |at| self.items.extend(&self.scratch[at * width..][..width]));
        }
        let range = first..self.items.len() / width;
        match self.draws[self.closed_draws..].last_mut() {
            _ if range.is_empty() => {}
            Some(draw) if draw.primitive == primitive && draw.range.end == first => {
                draw.range.end = range.end;
            }
            _ => self.draws.push(RecordedDraw { primitive, range }),
        }
    }

    #[inline(always)]
    fn Color3fv(&mut self, &[r, g, b]: &[f32; 3]) {
        self.color = [r, g, b];
    }

    #[inline(always)]
    fn Normal3fv(&mut self, &[x, y, z]: &[f32; 3]) {
        self.normal = [x, y, z];
    }

    #[inline(always)]
    fn TexCoord2fv(&mut self, &[s, t]: &[f32; 2]) {
        self.texcoord = [s, t];
    }

    /// The vertex is put together in registers. Putting it together in memory and copying it from
    /// there is several times slower: the processor waits when one load spans several fresh stores.
    #[inline(always)]
    fn Vertex3fv(&mut self, &[x, y, z]: &[f32; 3]) {
        let ([s, t], [r, g, b], [nx, ny, nz]) = (self.texcoord, self.color, self.normal);
        match self.width {
            6 => self.push([r, g, b, x, y, z]),
            7 => self.push([r, g, b, 1.0, x, y, z]),
            10 => self.push([r, g, b, 1.0, nx, ny, nz, x, y, z]),
            _ => self.push([s, t, r, g, b, 1.0, nx, ny, nz, x, y, z]),
        }
    }
}

impl Recorder<Stream> {
    /// The vertices so far.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.items)
    }

    /// Forgets the vertices and keeps their memory for the next frame.
    pub fn clear(&mut self) {
        self.items.clear();
        self.draws.clear();
        (self.closed_draws, self.begun) = (0, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::VertexFormat;

    fn square(gl: &mut impl Immediate, x: f32) {
        gl.Begin(GlPrimitive::Quads);
        for corner in &[[x, 0., 0.], [x + 1., 0., 0.], [x + 1., 1., 0.], [x, 1., 0.]] {
            gl.Vertex3fv(corner);
        }
        gl.End();
    }

    fn welder() -> Recorder<Weld> {
        Recorder::new(&ArrayLayout::interleaved(VertexFormat::Colored, false))
    }

    #[test]
    fn compiling_welds_equal_vertices_and_merges_draws() {
        let mut recorder = welder();
        square(&mut recorder, 0.0);
        square(&mut recorder, 1.0);
        recorder.Color3fv(&[1.0, 0.0, 0.0]);
        square(&mut recorder, 1.0);
        let compiled = recorder.compile(Default::default());
        assert_eq!(compiled.vertices().len() / 24, 4 + 2 + 4);
        assert_eq!(compiled.draws.iter().map(|draw| draw.count).collect::<Vec<_>>(), [18]);
    }

    #[test]
    fn welding_keeps_every_vertex_and_no_repeat_however_far_apart() {
        let mut random = fastrand::Rng::with_seed(12);
        for distinct in [1, 50, 20_000] {
            let sent: Vec<f32> = (0..60_000).map(|_| random.u32(..distinct) as f32).collect();
            let mut recorder = welder();
            recorder.Begin(GlPrimitive::Points);
            sent.iter().for_each(|&x| recorder.Vertex3fv(&[x, 0.0, 0.0]));
            recorder.End();
            let compiled = recorder.compile(Default::default());
            let vertices: &[[f32; 6]] = bytemuck::cast_slice(compiled.vertices());
            let indices: &[u16] = bytemuck::cast_slice(compiled.indices());
            assert!(
                indices.iter().map(|&index| vertices[index as usize][3]).eq(sent.iter().copied())
            );
            let different: hashbrown::HashSet<u32> = sent.iter().map(|x| x.to_bits()).collect();
            assert_eq!(vertices.len(), different.len());
        }
    }
}
