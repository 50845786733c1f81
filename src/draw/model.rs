//! A group's vertices one by one, for the paths that make a call for each.

use bytemuck::{Pod, cast_slice};
use itertools::Either;

use super::Group;
use crate::dataset::scene::{
    ArrayLayout, ColoredVertex, Draw, LitVertex, TexturedVertex, VertexFormat,
};
use crate::gl::{self, GlPrimitive, Immediate, Listener, Loop, TracedLoop};

const NOT_PLAIN: &str = "only a mode whose data is calls or a list gets its vertices one by one";

/// Plain interleaved vertices, and the indices that name them in the order of drawing.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    group: Group<'a>,
    vertices: AllVertices<'a>,
    indices: &'a [u32],
    draws: &'a [Draw],
}

#[derive(Clone, Copy)]
enum AllVertices<'a> {
    Colored(&'a [ColoredVertex]),
    Lit(&'a [LitVertex]),
    Textured(&'a [TexturedVertex]),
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
    all: &'a [V],
    indices: TracedLoop<'a, std::slice::Iter<'a, u32>>,
}

impl<'a> Model<'a> {
    #[inline(always)]
    pub(super) fn new(group: Group<'a>) -> Self {
        let (batch, pass) = (group.batch, group.batch.pass);
        let (layout, bytes) = batch.arrays().next().expect("a scene has an array");
        assert!(pass.index_type() == Some(gl::UNSIGNED_INT), "{NOT_PLAIN}");
        let vertices = match pass.scene().mesh.format {
            VertexFormat::Colored => AllVertices::Colored(plain(layout, bytes)),
            VertexFormat::Lit => AllVertices::Lit(plain(layout, bytes)),
            VertexFormat::Textured => AllVertices::Textured(plain(layout, bytes)),
        };
        Self { group, vertices, indices: cast_slice(batch.indices()), draws: group.stored_draws() }
    }

    /// Its position among the models of all batches.
    pub fn number(&self) -> usize {
        self.group.model_number()
    }

    /// The groups that draw it.
    pub fn groups(self) -> impl Iterator<Item = Group<'a>> {
        match self.group.batch.pass.scene().baked {
            true => Either::Left(std::iter::once(self.group)),
            false => Either::Right(self.group.batch.groups()),
        }
    }

    /// How the vertices are joined.
    pub fn primitive(&self) -> GlPrimitive {
        self.group.batch.pass.primitive()
    }

    /// How many vertices its runs have in all, repeats included.
    pub fn vertex_count(&self) -> usize {
        self.draws.iter().map(|draw| draw.count as usize).sum()
    }

    /// One run, or one for each strip, fan or loop. `gl` is what will take them: unless it is
    /// traced, the compiler leaves the listener out of the loop over the vertices.
    #[inline(always)]
    pub fn runs<G: Immediate>(&self, _gl: &G) -> impl Iterator<Item = Vertices<'a>> + use<'a, G> {
        let Self { vertices, indices, draws, .. } = *self;
        let listener = self.group.batch.pass.listener.filter(|_| G::HAS_LISTENER);
        TracedLoop::new(listener, Loop::Draws, draws.iter()).map(move |draw| {
            let indices = &indices[draw.offset / 4..][..draw.count as usize];
            match vertices {
                AllVertices::Colored(all) => Vertices::Colored(named(all, indices, listener)),
                AllVertices::Lit(all) => Vertices::Lit(named(all, indices, listener)),
                AllVertices::Textured(all) => Vertices::Textured(named(all, indices, listener)),
            }
        })
    }
}

fn plain<'a, V: Pod>(layout: &ArrayLayout, bytes: &'a [u8]) -> &'a [V] {
    assert!(layout.stride == size_of::<V>(), "{NOT_PLAIN}");
    cast_slice(bytes)
}

fn named<'a, V>(
    all: &'a [V],
    indices: &'a [u32],
    listener: Option<&'a dyn Listener>,
) -> IndexedVertices<'a, V> {
    IndexedVertices { all, indices: TracedLoop::new(listener, Loop::Vertices, indices.iter()) }
}

impl<'a, V> Iterator for IndexedVertices<'a, V> {
    type Item = &'a V;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a V> {
        // SAFETY: a scene's indices were checked against its vertices when it was built. A check
        // for each vertex would slow the recorder by a tenth.
        self.indices.next().map(|&index| unsafe { self.all.get_unchecked(index as usize) })
    }
}
