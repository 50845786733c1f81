//! Buffer objects: vertices and indices are handed to GL once, and stay with
//! it. The draw calls are those of client arrays, with offsets for pointers.

use std::iter::zip;

use crate::draw::prelude::*;
use crate::gl::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};

/// A vertex buffer for each array, and an index buffer for each pass.
pub struct Vbo {
    vertices: Vec<Buffer>,
    indices: [u32; 2],
}

impl RenderPath for Vbo {
    const ABOUT: About = About {
        since: "1.5",
        summary: "Vertices and indices stay in buffer objects",
        data: Data::Buffers,
        needs: &[Feature::Buffers],
        instead: &["client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), [0; 2]);
        // Name a buffer, bind it, fill it.
        for pass in Pass::all(scene).filter(|pass| pass.index_type.is_some()) {
            let (buffer, usage) =
                (gl.GenBuffer(), usage_hint(gl, scene, false));
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, buffer);
            gl.BufferData(ELEMENT_ARRAY_BUFFER, pass.indices, usage);
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, 0);
            indices[pass.number] = buffer;
        }
        // The same three calls, for data that may have to be sent again.
        for array in &scene.arrays {
            vertices.push(Buffer::new(gl, scene, array.bytes(), array.moves));
        }
        Self { vertices, indices }
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        for (buffer, array) in zip(&mut self.vertices, &scene.arrays) {
            buffer.upload(gl, array.bytes()); // if it moves
        }
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, scene: &Scene, pass: &Pass) {
        let mode = pass.primitive;
        gl.BindBuffer(ELEMENT_ARRAY_BUFFER, self.indices[pass.number]);
        arrays::enable(gl, scene.layouts());
        // SAFETY: the buffers hold all that the draws name.
        unsafe {
            for section in pass.sections {
                for (buffer, layout) in zip(&self.vertices, scene.layouts()) {
                    gl.BindBuffer(ARRAY_BUFFER, buffer.name);
                    let at = offset(buffer.start);
                    arrays::point(gl, layout, at, section.first_vertex);
                }
                for object in pass.objects {
                    pass.place(gl, object);
                    for draw in &section.draws {
                        if let Some(kind) = pass.index_type {
                            let at = offset(draw.offset);
                            gl.DrawElements(mode, draw.count, kind, at);
                        } else {
                            gl.DrawArrays(mode, draw.first, draw.count);
                        }
                    }
                }
            }
        }
        arrays::disable(gl, scene.layouts());
        gl.BindBuffer(ARRAY_BUFFER, 0);
        gl.BindBuffer(ELEMENT_ARRAY_BUFFER, 0);
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        gl.DeleteBuffers(&self.indices);
        for buffer in self.vertices {
            buffer.delete(gl);
        }
    }
}
