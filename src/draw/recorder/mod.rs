//! Immediate mode and display lists without the driver's help: what the two emulated modes share.

mod append;
mod assemble;
mod calls;
mod compile;
mod draws;
mod sink;

use crate::dataset::scene::ArrayLayout;
pub use assemble::{assemble, basic};
pub use calls::Recorder;
pub use compile::{Compiled, ReplayDraw};
use draws::DrawList;
pub use draws::RecordedDraw;
pub use sink::{Sink, Stream, Weld};

/// The arrays and draws that the calls of immediate mode have made.
pub struct Recording<S> {
    /// The words in a vertex.
    width: usize,
    sink: S,
    items: Vec<u32>,
    list: DrawList,
}

impl<S: Sink> Recording<S> {
    /// An empty recording, for a layout from [`ArrayLayout::interleaved`].
    pub fn new(layout: &ArrayLayout) -> Self {
        let width = layout.stride / 4;
        assert!([6, 7, 10, 12].contains(&width), "no plain layout has {width} words");
        Self { width, sink: S::default(), items: Vec::new(), list: DrawList::default() }
    }

    /// Adds what `calls` sends to a recorder. Mark it `#[inline(always)]`: each layout then gets a
    /// loop of its own, which is twice as fast.
    #[inline(always)]
    pub fn record(&mut self, calls: impl FnOnce(&mut Recorder<S>)) {
        let Self { width, sink, items, list } = self;
        match width {
            6 => calls(&mut Recorder::new(6, sink, items, list)),
            7 => calls(&mut Recorder::new(7, sink, items, list)),
            10 => calls(&mut Recorder::new(10, sink, items, list)),
            _ => calls(&mut Recorder::new(12, sink, items, list)),
        }
    }

    /// Keeps what follows out of the draws so far.
    pub fn cut(&mut self) {
        self.list.cut();
    }

    /// The draws so far. Neighbours of one kind have been merged, unless cut apart.
    pub fn draws(&self) -> &[RecordedDraw] {
        &self.list.draws
    }
}

impl Recording<Stream> {
    /// The vertices so far.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.items)
    }

    /// Forgets the vertices and keeps their memory for the next frame.
    pub fn clear(&mut self) {
        self.items.clear();
        self.list.clear();
    }
}

impl Recording<Weld> {
    /// Makes room for this many more vertices, even if no two are equal. Room that is never written
    /// costs no time, but growing copies everything to fresh memory, which costs more than welding.
    pub fn reserve(&mut self, vertices: usize) {
        self.items.reserve(vertices);
        self.sink.reserve(vertices * self.width);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::scene::VertexFormat;
    use crate::gl::{GlPrimitive, Immediate};

    fn square(mut gl: impl Immediate, x: f32) {
        gl.Begin(GlPrimitive::Quads);
        for corner in &[[x, 0., 0.], [x + 1., 0., 0.], [x + 1., 1., 0.], [x, 1., 0.]] {
            gl.Vertex3fv(corner);
        }
        gl.End();
    }

    fn welder() -> Recording<Weld> {
        Recording::new(&ArrayLayout::interleaved(VertexFormat::Colored, false))
    }

    #[test]
    fn compiling_welds_equal_vertices_and_merges_draws() {
        let mut recording = welder();
        recording.record(|mut gl| {
            square(&mut *gl, 0.0);
            square(&mut *gl, 1.0);
            gl.Color3fv(&[1.0, 0.0, 0.0]);
            square(gl, 1.0);
        });
        let compiled = recording.compile(Default::default());
        assert_eq!(compiled.vertices().len() / 24, 4 + 2 + 4);
        assert_eq!(compiled.draws.iter().map(|draw| draw.count).collect::<Vec<_>>(), [18]);
    }

    #[test]
    fn welding_keeps_every_vertex_and_no_repeat_however_far_apart() {
        let mut random = fastrand::Rng::with_seed(12);
        for distinct in [1, 50, 20_000] {
            let sent: Vec<f32> = (0..60_000).map(|_| random.u32(..distinct) as f32).collect();
            let mut recording = welder();
            recording.record(|mut gl| {
                gl.Begin(GlPrimitive::Points);
                sent.iter().for_each(|&x| gl.Vertex3fv(&[x, 0.0, 0.0]));
                gl.End();
            });
            let compiled = recording.compile(Default::default());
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
