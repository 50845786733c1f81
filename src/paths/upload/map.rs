//! `--upload map`: GL lends us the buffer's memory, and we copy into it.

use crate::draw::prelude::*;

/// Runs every frame. The buffer must be as big as the data.
pub unsafe fn upload(
    gl: &Gl<impl Probe>,
    buffer: &Buffer,
    data: &[u8],
    has_map_range: bool,
) {
    gl.BindBuffer(ARRAY_BUFFER, buffer);
    let mapping = if has_map_range {
        // We do not need the old contents, so GL need not wait for the GPU.
        let access = gl::MAP_WRITE_BIT | gl::MAP_INVALIDATE_BUFFER_BIT;
        gl.MapBufferRange(ARRAY_BUFFER, data.len(), access)
    } else {
        gl.MapBuffer(ARRAY_BUFFER, gl::WRITE_ONLY)
    };
    gl.memcpy(&mapping, 0, data);
    gl.UnmapBuffer(ARRAY_BUFFER);
    gl.BindBuffer(ARRAY_BUFFER, None);
}
