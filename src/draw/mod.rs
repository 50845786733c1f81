//! What a render path is, and what it is handed: a scene's passes, batches and draws in GL's terms.

pub mod arrays;
mod batch;
mod data;
mod mode;
mod model;
pub mod own;
mod pass;
pub mod recorder;
mod usage;

pub use batch::{DrawBatch, DrawCall};
pub use data::{Data, Footprint, SceneSize, SentAs};
pub use mode::{About, AnyFactory, AnyPath, Code, Mode, ReadyPath, RenderPath};
pub use model::{IndexedModel, IndexedVertices, Vertices};
pub use pass::{Material, Pass, Translate, TranslationMethod, gl_index_type};
pub use usage::{stream_hint, usage_hint};

/// A persistent ring's regions: one being written, and two that the GPU may still be reading.
pub const RING_REGIONS: usize = 3;

/// What a path's file needs.
pub mod prelude {
    pub use bytemuck::cast_slice;

    pub use super::Translate::{Matrix, Stay, Uniform};
    pub use super::arrays::ArrayName::{BuiltIn, Generic};
    pub use super::arrays::PointerCall::{Color, Normal, Packed, Position, Slot, TexCoord};
    pub use super::arrays::{self, ArrayPointer, TRANSLATION_SLOT};
    pub use super::{
        About, Data, DrawBatch, DrawCall, IndexedModel, Material, Pass, RenderPath, Vertices,
    };
    pub use super::{gl_index_type, stream_hint, usage_hint};
    pub use crate::dataset::case::Upload;
    pub use crate::dataset::scene::{ArrayLayout, Scene, SceneId, Translation};
    pub use crate::gl::{self, ARRAY_BUFFER, Buffer, ELEMENT_ARRAY_BUFFER};
    pub use crate::gl::{Feature, Gl, Immediate, Probe, Step, offset};
}
