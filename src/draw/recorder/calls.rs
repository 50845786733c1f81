//! The calls of immediate mode, made on a recording.

use super::append::Appender;
use super::draws::DrawList;
use super::sink::Sink;
use crate::gl::{GlPrimitive, Immediate};

/// Takes the calls of immediate mode.
///
/// Stores limit how fast it records. So it is a small local value, and all its calls are inlined:
/// the attributes then stay in registers, and only the finished vertex is stored.
pub struct Recorder<'a, S> {
    /// The words in a vertex, which tell the plain layouts apart.
    width: usize,
    /// The attributes that the next vertex gets.
    color: [f32; 3],
    normal: [f32; 3],
    texcoord: [f32; 2],
    sink: &'a mut S,
    items: Appender<'a>,
    draws: &'a mut DrawList,
}

impl<'a, S: Sink> Recorder<'a, S> {
    /// A recorder in GL's initial state.
    #[inline(always)]
    pub(super) fn new(
        width: usize,
        sink: &'a mut S,
        items: &'a mut Vec<u32>,
        draws: &'a mut DrawList,
    ) -> Self {
        let (color, normal, texcoord) = ([1.0; 3], [0.0, 0.0, 1.0], [0.0; 2]);
        Self { width, color, normal, texcoord, sink, items: Appender::new(items), draws }
    }

    #[inline(always)]
    fn push<const WIDTH: usize>(&mut self, vertex: [f32; WIDTH]) {
        self.sink.push(vertex.map(f32::to_bits), &mut self.items);
    }
}

impl<S: Sink> Immediate for &mut Recorder<'_, S> {
    #[inline(always)]
    fn Begin(&mut self, primitive: GlPrimitive) {
        self.items.with_vec(|items| self.draws.begin(primitive, items));
    }

    #[inline(always)]
    fn End(&mut self) {
        self.items.with_vec(|items| self.draws.end(items, S::item_width(self.width)));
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
