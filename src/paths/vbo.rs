//! Buffer objects: vertices and indices are handed to GL once, and stay with
//! it. The draw calls are those of client arrays, with offsets for pointers.

use super::client_arrays::{disable, enable, point};
use super::upload::SceneBuffers;
use super::{material, translation};
use crate::draw::prelude::*;

/// A scene that GL keeps.
pub struct Vbo {
    /// For each mesh, a buffer of vertices and a buffer of indices.
    pub buffers: SceneBuffers,
}

impl RenderPath for Vbo {
    const ABOUT: About = About {
        since: "1.5",
        summary: "Vertices and indices stay in buffer objects",
        data: Data::Buffers.in_groups(),
        needs: &[Feature::Buffers],
        instead: &["client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        // SAFETY: `create_buffer` makes a buffer that holds the data.
        Self { buffers: unsafe { SceneBuffers::new(gl, scene, create_buffer) } }
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        self.buffers.upload_what_moved(gl, scene);
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        // SAFETY: a mesh's buffers hold all that its draws name.
        unsafe {
            if let Some(stream) = self.buffers.stream() {
                return stream.draw(gl, pass, |group| draw_group(gl, group));
            }
            enable(gl, pass.layouts());
            for batch in pass.batches() {
                let mesh = self.buffers.mesh(batch.mesh());
                if batch.starts_mesh() {
                    gl.BindBuffer(ELEMENT_ARRAY_BUFFER, mesh.indices(pass));
                }
                // While a buffer is bound, a pointer is an offset into it.
                for array in mesh.arrays(pass, batch.first_vertex()) {
                    gl.BindBuffer(ARRAY_BUFFER, array.buffer);
                    point(gl, array.layout, array.start);
                }
                for group in batch.groups() {
                    material::change(gl, group);
                    draw_group(gl, group);
                }
            }
            disable(gl, pass.layouts());
            gl.BindBuffer(ARRAY_BUFFER, None);
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, None);
        }
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        self.buffers.delete(gl);
    }
}

/// Names a buffer, binds it and fills it.
pub fn create_buffer(
    gl: &Gl<impl Probe>,
    target: u32,
    data: &[u8],
    usage: u32,
) -> Buffer {
    let buffer = gl.GenBuffer();
    // SAFETY: the buffer is our own, and does not stay bound.
    unsafe {
        gl.BindBuffer(target, &buffer);
        gl.BufferData(target, data, usage);
        gl.BindBuffer(target, None);
    }
    buffer
}

/// Moves and draws each object. The buffers must be set for its batch.
unsafe fn draw_group(gl: &Gl<impl Probe>, group: Group) {
    for object in group.translations() {
        translation::send(gl, object);
        for draw in group.draws() {
            let DrawCall { primitive, count, .. } = draw;
            if let Some(kind) = draw.index_type {
                gl.DrawElements(primitive, count, kind, offset(draw.offset));
            } else {
                gl.DrawArrays(primitive, draw.first, count);
            }
        }
    }
}
