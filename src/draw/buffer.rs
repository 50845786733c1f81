//! A vertex buffer whose contents may move, and the four ways of `--upload`.

use crate::case::{Api, Batch, Upload, Usage};
use crate::gl::{self, ARRAY_BUFFER, Feature, Fence, Gl, Probe};
use crate::scene::Scene;

/// A persistent ring's regions: one being written, and two that the GPU may still be reading.
pub const RING_REGIONS: usize = 3;

/// The hint for one of a scene's buffers. `--usage` is for those that move, or for all if none
/// does.
pub fn usage_hint(gl: &Gl<impl Probe>, scene: &Scene, moves: bool) -> u32 {
    let others_move =
        scene.vertices_move() || scene.places_move() && scene.case.batch == Batch::Merged;
    match scene.case.usage {
        _ if others_move && !moves => gl::STATIC_DRAW,
        Usage::Auto if moves => stream_hint(gl),
        Usage::Auto | Usage::StaticDraw => gl::STATIC_DRAW,
        Usage::StaticRead => gl::STATIC_READ,
        Usage::StaticCopy => gl::STATIC_COPY,
        Usage::DynamicDraw => gl::DYNAMIC_DRAW,
        Usage::DynamicRead => gl::DYNAMIC_READ,
        Usage::DynamicCopy => gl::DYNAMIC_COPY,
        Usage::StreamDraw => gl::STREAM_DRAW,
        Usage::StreamRead => gl::STREAM_READ,
        Usage::StreamCopy => gl::STREAM_COPY,
    }
}

/// `GL_STREAM_DRAW`, or the nearest that ES 1.1 has.
pub fn stream_hint(gl: &Gl<impl Probe>) -> u32 {
    if gl.capabilities.api == Api::Es1 { gl::DYNAMIC_DRAW } else { gl::STREAM_DRAW }
}

enum Refill {
    Never,
    SubData,
    Orphan { usage: u32 },
    Map,
    MapRange,
    Ring { mapping: *mut u8, fences: [Option<Fence>; RING_REGIONS] },
}

/// A buffer object for vertices or places.
pub struct Buffer {
    /// GL's name for it.
    pub name: u32,
    /// Where the current contents begin; not 0 only in a ring.
    pub start: usize,
    size: usize,
    refill: Refill,
}

impl Buffer {
    /// `glGenBuffers`, `glBindBuffer` and `glBufferData`; for a ring, `glBufferStorage` and a
    /// mapping that stays.
    #[track_caller]
    pub fn new(gl: &Gl<impl Probe>, scene: &Scene, data: &[u8], moves: bool) -> Self {
        let (name, size, usage) = (gl.GenBuffer(), data.len(), usage_hint(gl, scene, moves));
        gl.BindBuffer(ARRAY_BUFFER, name);
        let mut refill = match scene.case.upload {
            _ if !moves => Refill::Never,
            Upload::SubData => Refill::SubData,
            Upload::Orphan => Refill::Orphan { usage },
            Upload::Map if gl.capabilities.has(Feature::MapRange) => Refill::MapRange,
            Upload::Map => Refill::Map,
            Upload::Persistent => {
                Refill::Ring { mapping: std::ptr::null_mut(), fences: Default::default() }
            }
        };
        if let Refill::Ring { mapping, .. } = &mut refill {
            let access = gl::MAP_WRITE_BIT | gl::MAP_PERSISTENT_BIT | gl::MAP_COHERENT_BIT;
            gl.BufferStorage(ARRAY_BUFFER, RING_REGIONS * size, access);
            *mapping = gl.MapBufferRange(ARRAY_BUFFER, RING_REGIONS * size, access);
            // SAFETY: the mapping is several times the size of the data.
            unsafe { gl.memcpy(*mapping, 0, data) };
        } else {
            gl.BufferData(ARRAY_BUFFER, data, usage);
        }
        gl.BindBuffer(ARRAY_BUFFER, 0);
        Self { name, start: 0, size, refill }
    }

    /// Sends the data again, in the way that `--upload` says, if it moves.
    #[track_caller]
    pub fn upload(&mut self, gl: &Gl<impl Probe>, data: &[u8]) {
        assert_eq!(data.len(), self.size, "a buffer keeps its size");
        match &mut self.refill {
            Refill::Never => return,
            Refill::Ring { mapping, fences } => {
                // Last frame's draws are all queued: fence their region and move to the oldest.
                let used = self.start / self.size;
                let next = (used + 1) % RING_REGIONS;
                fences[used] = Some(gl.FenceSync());
                if let Some(fence) = fences[next].take() {
                    gl.ClientWaitSync(&fence);
                    gl.DeleteSync(fence);
                }
                self.start = next * self.size;
                // SAFETY: the region lies within the mapping, and the GPU has finished with it.
                return unsafe { gl.memcpy(*mapping, self.start, data) };
            }
            _ => gl.BindBuffer(ARRAY_BUFFER, self.name),
        }
        if let Refill::Orphan { usage } = self.refill {
            gl.BufferDataEmpty(ARRAY_BUFFER, self.size, usage);
        }
        let discard = gl::MAP_WRITE_BIT | gl::MAP_INVALIDATE_BUFFER_BIT;
        let mapping = match self.refill {
            Refill::Map => Some(gl.MapBuffer(ARRAY_BUFFER, gl::WRITE_ONLY)),
            Refill::MapRange => Some(gl.MapBufferRange(ARRAY_BUFFER, self.size, discard)),
            _ => None,
        };
        if let Some(mapping) = mapping {
            // SAFETY: the whole buffer is mapped, and it is the size of the data.
            unsafe { gl.memcpy(mapping, 0, data) };
            gl.UnmapBuffer(ARRAY_BUFFER);
        } else {
            gl.BufferSubData(ARRAY_BUFFER, 0, data);
        }
        gl.BindBuffer(ARRAY_BUFFER, 0);
    }

    /// `glDeleteBuffers`, which also ends a mapping.
    #[track_caller]
    pub fn delete(self, gl: &Gl<impl Probe>) {
        if let Refill::Ring { fences, .. } = self.refill {
            fences.into_iter().flatten().for_each(|fence| gl.DeleteSync(fence));
        }
        gl.DeleteBuffers(&[self.name]);
    }
}
