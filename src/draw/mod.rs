//! What a render path is, and the plumbing that several paths share.

pub mod arrays;
mod buffer;
mod instances;
mod mode;
mod pass;

pub use buffer::{Buffer, RING_REGIONS, stream_hint, usage_hint};
pub use instances::InstanceBuffers;
pub use mode::{About, AnyPath, Data, Mode, ReadyPath, RenderPath};
pub use pass::{Pass, Placer, gl_index_type};

/// What a path's file needs.
pub mod prelude {
    pub use bytemuck::cast_slice;

    pub use super::{About, Buffer, Data, InstanceBuffers, Pass, RenderPath, arrays};
    pub use super::{gl_index_type, stream_hint, usage_hint};
    pub use crate::gl::{self, Feature, Gl, Immediate, Probe, offset};
    pub use crate::scene::{Scene, Vertices};
}
