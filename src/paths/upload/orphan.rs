//! `--upload orphan`: ask for new, empty storage first. The GPU keeps the old
//! storage until it has finished with it, so nothing has to wait.

use crate::draw::prelude::*;

/// Runs every frame. The buffer must be as big as the data.
pub unsafe fn upload(
    gl: &Gl<impl Probe>,
    buffer: &Buffer,
    data: &[u8],
    usage: u32,
) {
    gl.BindBuffer(ARRAY_BUFFER, buffer);
    gl.BufferDataEmpty(ARRAY_BUFFER, data.len(), usage); // data is NULL
    gl.BufferSubData(ARRAY_BUFFER, 0, data);
    gl.BindBuffer(ARRAY_BUFFER, None);
}
