//! Keeps track of which buffers hold which of a scene's arrays.

use std::iter::zip;
use std::ops::Range;

use super::{CreateBuffer, VertexBuffer};
use crate::draw::prelude::*;

/// A buffer for each vertex array and for each pass's indices, of one or more
/// stored meshes. It panics if it is used with any scene but its own.
pub struct MeshBuffers {
    scene: SceneId,
    meshes: Range<usize>,
    vertices: Vec<VertexBuffer>,
    indices: Vec<Buffer>,
}

/// A vertex array that is in a buffer.
pub struct BufferedArray<'a> {
    /// The buffer.
    pub buffer: &'a Buffer,
    /// The array's shape.
    pub layout: &'a ArrayLayout,
    /// The offset of the first vertex, as the pointer calls take it.
    pub start: *const u8,
}

impl MeshBuffers {
    /// Some meshes one after another, in the same buffers.
    ///
    /// # Safety
    /// As for [`VertexBuffer::new`].
    pub unsafe fn new<P: Probe>(
        gl: &Gl<P>,
        scene: &Scene,
        meshes: Range<usize>,
        create: CreateBuffer<P>,
    ) -> Self {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for array in &scene.arrays {
            let data = scene.vertex_bytes(array, meshes.clone());
            let buffer =
                VertexBuffer::new(gl, scene, data, array.moves, create);
            vertices.push(buffer);
        }
        for pass in scene.passes().iter().filter(|p| p.index_type.is_some()) {
            let data = scene.index_bytes(pass, meshes.clone());
            let usage = usage_hint(gl, scene, false);
            indices.push(create(gl, ELEMENT_ARRAY_BUFFER, data, usage));
        }
        Self { scene: scene.id(), meshes, vertices, indices }
    }

    /// Sends the arrays that have moved.
    pub fn upload(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        self.scene.expect(scene);
        for (buffer, array) in zip(&mut self.vertices, &scene.arrays) {
            buffer.upload(gl, scene.vertex_bytes(array, self.meshes.clone()));
        }
    }

    /// A pass's index buffer; `None` for drawing without indices.
    pub fn indices(&self, pass: &Pass) -> Option<&Buffer> {
        self.scene.expect(pass.scene());
        self.indices.get(pass.number())
    }

    /// The vertex arrays, from a vertex on.
    pub fn arrays<'a>(
        &'a self,
        pass: &Pass<'a>,
        first_vertex: usize,
    ) -> impl Iterator<Item = BufferedArray<'a>> {
        self.scene.expect(pass.scene());
        zip(&self.vertices, pass.layouts()).map(move |(vertices, layout)| {
            let start = offset(vertices.start() + first_vertex * layout.stride);
            BufferedArray { buffer: vertices.buffer(), layout, start }
        })
    }

    /// Frees the buffers.
    pub fn delete(self, gl: &Gl<impl Probe>) {
        self.vertices.into_iter().for_each(|buffer| buffer.delete(gl));
        self.indices.into_iter().for_each(|buffer| gl.DeleteBuffer(buffer));
    }
}
