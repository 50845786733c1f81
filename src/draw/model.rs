//! A batch's vertices one by one, for the paths that make a call for each.

use bytemuck::{Pod, cast_slice};

use super::DrawBatch;
use crate::dataset::scene::{
    ArrayLayout, ColoredVertex, Draw, LitVertex, TexturedVertex, VertexFormat,
};
use crate::gl::{self, GlPrimitive, Immediate, Listener, Loop, Turns};

/// Plain interleaved vertices, and the indices that name them in the order of drawing.
#[derive(Clone, Copy)]
pub struct IndexedModel<'a> {
    primitive: GlPrimitive,
    format: VertexFormat,
    vertices: &'a [u8],
    indices: &'a [u32],
    draws: &'a [Draw],
    listener: Option<&'a dyn Listener>,
}

/// The vertices between one `glBegin` and its `glEnd`.
#[allow(missing_docs)]
pub enum Vertices<'a> {
    Colored(IndexedVertices<'a, ColoredVertex>),
    Lit(IndexedVertices<'a, LitVertex>),
    Textured(IndexedVertices<'a, TexturedVertex>),
}

/// The vertices that some indices name.
pub struct IndexedVertices<'a, V> {
    all: *const V,
    indices: Turns<'a, std::slice::Iter<'a, u32>>,
}

impl<'a> IndexedModel<'a> {
    #[inline(always)]
    pub(super) fn new(batch: &DrawBatch<'a>, draws: &'a [Draw]) -> Self {
        let (pass, format) = (batch.pass(), batch.pass().scene().mesh.format);
        let (ArrayLayout { stride, .. }, vertices) = batch.arrays().next().expect("there is one");
        let plain_stride = match format {
            VertexFormat::Colored => size_of::<ColoredVertex>(),
            VertexFormat::Lit => size_of::<LitVertex>(),
            VertexFormat::Textured => size_of::<TexturedVertex>(),
        };
        assert!(
            *stride == plain_stride && pass.index_type() == Some(gl::UNSIGNED_INT),
            "only a mode whose data is calls or a list gets its vertices one by one"
        );
        let indices = cast_slice(batch.indices());
        Self {
            primitive: pass.primitive(),
            format,
            vertices,
            indices,
            draws,
            listener: pass.listener,
        }
    }

    /// How the vertices are joined.
    pub fn primitive(&self) -> GlPrimitive {
        self.primitive
    }

    /// How many vertices its runs have in all, repeats included.
    pub fn vertex_count(&self) -> usize {
        self.draws.iter().map(|draw| draw.count as usize).sum()
    }

    /// One run, or one for each strip, fan or loop.
    #[inline(always)]
    pub fn runs(self) -> impl Iterator<Item = Vertices<'a>> {
        Turns::new(self.listener, Loop::Draws, self.draws.iter()).map(move |draw| {
            let indices = &self.indices[draw.offset / 4..][..draw.count as usize];
            match self.format {
                VertexFormat::Colored => Vertices::Colored(self.named_by(indices)),
                VertexFormat::Lit => Vertices::Lit(self.named_by(indices)),
                VertexFormat::Textured => Vertices::Textured(self.named_by(indices)),
            }
        })
    }

    /// The same runs. Unless `gl` is traced, the compiler then knows that they tell no one.
    #[inline(always)]
    pub fn runs_for<G: Immediate>(
        self,
        _gl: &G,
    ) -> impl Iterator<Item = Vertices<'a>> + use<'a, G> {
        Self { listener: self.listener.filter(|_| G::HAS_LISTENER), ..self }.runs()
    }

    #[inline(always)]
    fn named_by<V>(&self, indices: &'a [u32]) -> IndexedVertices<'a, V> {
        let indices = Turns::new(self.listener, Loop::Vertices, indices.iter());
        IndexedVertices { all: self.vertices.as_ptr().cast(), indices }
    }
}

impl<'a, V: Pod> Iterator for IndexedVertices<'a, V> {
    type Item = &'a V;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a V> {
        // SAFETY: a scene's indices were checked against its vertices when it was built, and its
        // arrays are made of words. `IndexedModel::new` has checked that a vertex is as big as `V`.
        self.indices.next().map(|&index| unsafe { &*self.all.add(index as usize) })
    }
}
