//! `--upload sub-data`: the new vertices go over the old ones. If the GPU is
//! still drawing from those, the driver must wait for it or keep a copy.

use crate::draw::prelude::*;

/// Runs every frame.
pub fn upload(gl: &Gl<impl Probe>, buffer: &Buffer, data: &[u8]) {
    // SAFETY: the buffer keeps its size, and does not stay bound.
    unsafe {
        gl.BindBuffer(ARRAY_BUFFER, buffer);
        gl.BufferSubData(ARRAY_BUFFER, 0, data);
        gl.BindBuffer(ARRAY_BUFFER, None);
    }
}
