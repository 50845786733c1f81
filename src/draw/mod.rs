//! What a render path is, and what it is handed: a scene's passes, batches, groups and draws in GL's terms.

pub mod arrays;
mod batch;
mod data;
mod group;
mod mode;
mod model;
pub mod own;
mod pass;
pub mod recorder;
mod usage;

pub use batch::Batch;
pub use data::{Data, Footprint, SceneSize, SentAs};
pub use group::{DrawCall, Group};
pub use mode::{About, AnyFactory, AnyPath, Code, Mode, ReadyPath, RenderPath};
pub use model::{IndexedVertices, Model, Vertices};
pub use pass::{Material, Pass, Translate, TranslationMethod, gl_index_type};
pub use usage::{stream_hint, usage_hint};

/// A persistent ring's regions: one being written, and two that the GPU may still be reading.
pub const RING_REGIONS: usize = 3;

/// What a path's file needs.
pub mod prelude {
    pub use bytemuck::cast_slice;

    pub use super::arrays::ArrayName::{BuiltIn, Generic};
    pub use super::arrays::PointerCall::{Color, Normal, Packed, Position, Slot, TexCoord};
    pub use super::arrays::{self, ArrayPointer, TRANSLATION_SLOT};
    pub use super::{
        About, Batch, Data, DrawCall, Group, Material, Model, Pass, RenderPath, Vertices,
    };
    pub use super::{gl_index_type, stream_hint, usage_hint};
    pub use crate::dataset::case::Upload;
    pub use crate::dataset::scene::{ArrayLayout, Scene, SceneId, Translation};
    pub use crate::gl::{self, ARRAY_BUFFER, Buffer, ELEMENT_ARRAY_BUFFER};
    pub use crate::gl::{Feature, Gl, Immediate, Probe, Step, offset};
}
