//! Immediate mode and display lists without the driver's help: what the two emulated modes share.

mod assemble;
mod compile;
mod sink;

use std::ops::Range;

use crate::case::Primitive;
use crate::gl::{GlPrimitive, Immediate};
use crate::scene::{ArrayLayout, Attribute};
pub use assemble::{assemble, basic};
pub use compile::{Compiled, ReplayDraw};
use sink::WIDEST;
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
    /// The words in a vertex.
    width: usize,
    /// The vertex being built, then spare room for attributes that the layout lacks.
    current: [u32; WIDEST + 4],
    /// Where each attribute goes in `current`.
    slots: [usize; 4],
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
        use Attribute::*;
        let slot = |attribute| layout.field(attribute).map_or(WIDEST, |field| field.offset / 4);
        let mut recorder = Self {
            // Ones, for white and for the alpha that no call sets.
            current: [1f32.to_bits(); WIDEST + 4],
            slots: [TexCoord, Color, Normal, Position].map(slot),
            width: layout.stride / 4,
            begun: None,
            sink: S::default(),
            items: Vec::new(),
            scratch: Vec::new(),
            draws: Vec::new(),
            closed_draws: 0,
        };
        recorder.Normal3fv(&[0.0, 0.0, 1.0]);
        recorder.TexCoord2fv(&[0.0, 0.0]);
        recorder
    }

    /// Keeps what follows out of the draws so far.
    pub fn cut(&mut self) {
        self.closed_draws = self.draws.len();
    }

    /// The draws so far. Neighbours of one kind have been merged, unless cut apart.
    pub fn draws(&self) -> &[RecordedDraw] {
        &self.draws
    }

    #[inline]
    fn set<const N: usize>(&mut self, attribute: Attribute, values: [f32; N]) {
        let slot = self.slots[attribute as usize].min(WIDEST);
        self.current[slot..slot + N].copy_from_slice(&values.map(f32::to_bits));
    }

    fn item_width(&self) -> usize {
        S::item_width(self.width)
    }
}

impl<S: Sink> Immediate for Recorder<S> {
    fn Begin(&mut self, primitive: GlPrimitive) {
        self.begun.get_or_insert((primitive, self.items.len() / self.item_width()));
    }

    fn End(&mut self) {
        let Some((begun, first)) = self.begun.take() else { return };
        let (width, primitive) = (self.item_width(), basic(begun));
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
            Some(draw) if draw.primitive == primitive => draw.range.end = range.end,
            _ => self.draws.push(RecordedDraw { primitive, range }),
        }
    }

    #[inline]
    fn Color3fv(&mut self, color: &[f32; 3]) {
        self.set(Attribute::Color, *color);
    }

    #[inline]
    fn Normal3fv(&mut self, normal: &[f32; 3]) {
        self.set(Attribute::Normal, *normal);
    }

    #[inline]
    fn TexCoord2fv(&mut self, texcoord: &[f32; 2]) {
        self.set(Attribute::TexCoord, *texcoord);
    }

    #[inline(always)]
    fn Vertex3fv(&mut self, position: &[f32; 3]) {
        if self.begun.is_some() {
            self.set(Attribute::Position, *position);
            let vertex = self.current.first_chunk().expect("there is room for the widest vertex");
            self.sink.push(vertex, self.width, &mut self.items);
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
