//! The buffers that the instanced paths share: one mesh, as in `vbo`, and a place an object.

use std::iter::zip;

use super::arrays::{self, PLACE_SLOT};
use super::{Buffer, Pass, usage_hint};
use crate::gl::{self, ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, Gl, Probe, offset};
use crate::scene::{Scene, Section};

/// One mesh and every object's place, in buffer objects.
pub struct InstanceBuffers {
    vertices: Vec<Buffer>,
    indices: Vec<u32>,
    places: Buffer,
}

impl InstanceBuffers {
    /// Uploads the mesh and the places.
    #[track_caller]
    pub fn new(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for array in &scene.arrays {
            vertices.push(Buffer::new(gl, scene, array.bytes(), array.moves));
        }
        for layer in scene.layers().iter().filter(|layer| layer.index_type.is_some()) {
            let buffer = gl.GenBuffer();
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, buffer);
            gl.BufferData(ELEMENT_ARRAY_BUFFER, layer.indices(), usage_hint(gl, scene, false));
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, 0);
            indices.push(buffer);
        }
        let places =
            Buffer::new(gl, scene, bytemuck::cast_slice(scene.places()), scene.places_move());
        Self { vertices, indices, places }
    }

    /// Sends whichever of the two has moved.
    #[track_caller]
    pub fn upload(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        for (buffer, array) in zip(&mut self.vertices, &scene.arrays) {
            buffer.upload(gl, array.bytes());
        }
        self.places.upload(gl, bytemuck::cast_slice(scene.places()));
    }

    /// Enables the arrays, binds the indices and points [`PLACE_SLOT`] at the places.
    #[track_caller]
    pub fn bind(&self, gl: &Gl<impl Probe>, scene: &Scene, pass: &Pass) {
        arrays::enable(gl, scene.layouts());
        if let Some(&indices) = self.indices.get(pass.number) {
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, indices);
        }
        gl.EnableVertexAttribArray(PLACE_SLOT);
        gl.BindBuffer(ARRAY_BUFFER, self.places.name);
        // SAFETY: an offset into a bound buffer that holds a place for each object.
        unsafe { gl.VertexAttribPointer(PLACE_SLOT, 3, gl::FLOAT, 0, offset(self.places.start)) };
    }

    /// Points the arrays at a section of the mesh.
    #[track_caller]
    pub fn point(&self, gl: &Gl<impl Probe>, scene: &Scene, section: &Section) {
        for (buffer, layout) in zip(&self.vertices, scene.layouts()) {
            gl.BindBuffer(ARRAY_BUFFER, buffer.name);
            // SAFETY: an offset into a bound buffer that holds the whole array.
            unsafe { arrays::point(gl, layout, offset(buffer.start), section.first_vertex) };
        }
    }

    /// Undoes `bind`.
    #[track_caller]
    pub fn unbind(&self, gl: &Gl<impl Probe>, scene: &Scene) {
        gl.DisableVertexAttribArray(PLACE_SLOT);
        arrays::disable(gl, scene.layouts());
        gl.BindBuffer(ARRAY_BUFFER, 0);
        gl.BindBuffer(ELEMENT_ARRAY_BUFFER, 0);
    }

    /// Frees the buffers.
    pub fn delete(self, gl: &Gl<impl Probe>) {
        self.vertices.into_iter().chain([self.places]).for_each(|buffer| buffer.delete(gl));
        gl.DeleteBuffers(&self.indices);
    }
}
