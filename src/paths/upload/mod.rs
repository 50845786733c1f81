//! The four ways of `--upload`, a file each, and the buffers that use them.

mod map;
mod mesh_buffers;
mod orphan;
mod persistent;
mod scene_buffers;
mod stream;
mod sub_data;

use crate::draw::prelude::*;
pub use mesh_buffers::{BufferedArray, MeshBuffers};
use persistent::Ring;
pub use scene_buffers::SceneBuffers;
pub use stream::Stream;

/// Makes a buffer for a target, with this data and this usage hint.
pub type CreateBuffer<P> = fn(&Gl<P>, u32, &[u8], u32) -> Buffer;

/// A buffer of vertices or translations, which knows how to send them again.
pub struct VertexBuffer {
    buffer: Buffer,
    size: usize,
    refill: Refill,
}

enum Refill {
    Never,
    SubData,
    Orphan { usage: u32 },
    Map { has_map_range: bool },
    Persistent(Ring),
}

impl VertexBuffer {
    /// A buffer from `create`; or for `--upload persistent`, a ring.
    ///
    /// # Safety
    /// `create` must return a buffer that holds exactly the data it is given.
    pub unsafe fn new<P: Probe>(
        gl: &Gl<P>,
        scene: &Scene,
        data: &[u8],
        moves: bool,
        create: CreateBuffer<P>,
    ) -> Self {
        let (size, usage) = (data.len(), usage_hint(gl, scene, moves));
        let refill = match scene.case.upload {
            _ if !moves => Refill::Never,
            Upload::SubData => Refill::SubData,
            Upload::Orphan => Refill::Orphan { usage },
            Upload::Map => Refill::Map {
                has_map_range: gl.capabilities.has(Feature::MapRange),
            },
            Upload::Persistent => {
                let (buffer, ring) = Ring::create(gl, data);
                return Self { buffer, size, refill: Refill::Persistent(ring) };
            }
        };
        Self { buffer: create(gl, ARRAY_BUFFER, data, usage), size, refill }
    }

    /// The buffer, for binding.
    pub fn buffer(&self) -> &Buffer {
        &self.buffer
    }

    /// Where this frame's data begins; not 0 only in a ring.
    pub fn start(&self) -> usize {
        match &self.refill {
            Refill::Persistent(ring) => ring.region * self.size,
            _ => 0,
        }
    }

    /// Sends the data again, in the way that `--upload` says, if it moves.
    pub fn upload(&mut self, gl: &Gl<impl Probe>, data: &[u8]) {
        assert_eq!(data.len(), self.size, "a buffer keeps its size");
        let buffer = &self.buffer;
        // SAFETY: the buffer lives as long as we do, and the size is right.
        unsafe {
            match &mut self.refill {
                Refill::Never => {}
                Refill::SubData => sub_data::upload(gl, buffer, data),
                Refill::Orphan { usage } => {
                    orphan::upload(gl, buffer, data, *usage)
                }
                Refill::Map { has_map_range } => {
                    map::upload(gl, buffer, data, *has_map_range)
                }
                Refill::Persistent(ring) => ring.upload(gl, data),
            }
        }
    }

    /// Frees the buffer.
    pub fn delete(self, gl: &Gl<impl Probe>) {
        if let Refill::Persistent(ring) = self.refill {
            ring.delete(gl);
        }
        gl.DeleteBuffer(self.buffer);
    }
}
