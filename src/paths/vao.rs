//! Vertex array objects: GL remembers which arrays are on, where they are and
//! which indices go with them. One call then switches from mesh to mesh.

use std::iter::zip;

use super::client_arrays::{enable, point};
use super::upload::{SceneBuffers, Stream};
use super::vbo::Vbo;
use super::{material, translation};
use crate::draw::prelude::*;
use crate::gl::VertexArrayObject;

/// The buffers of `vbo`, and a vertex array object for each batch; or, if the
/// batches are streamed through one buffer, for each pass.
pub struct Vao {
    scene: SceneId,
    buffers: SceneBuffers,
    objects: Vec<VertexArrayObject>,
}

impl RenderPath for Vao {
    const ABOUT: About = About {
        since: "3.0",
        summary: "An object remembers the pointers; one call switches meshes",
        data: Data::Buffers.in_groups(),
        needs: &[Feature::VertexArrays, Feature::Buffers],
        instead: &["vbo", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let buffers = Vbo::set_up(gl, scene).buffers;
        if let Some(stream) = buffers.stream() {
            let objects =
                Pass::all(scene).map(|it| record_stream(gl, stream, &it));
            let objects = objects.collect();
            return Self { scene: scene.id(), buffers, objects };
        }
        let objects = Batch::traced(gl, scene).map(|_| gl.GenVertexArray());
        let vao =
            Self { scene: scene.id(), buffers, objects: objects.collect() };
        vao.record(gl, scene);
        vao
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        for vao in self.objects {
            gl.DeleteVertexArray(vao);
        }
        self.buffers.delete(gl);
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        self.buffers.upload_what_moved(gl, scene);
        // In a ring, the vertices start somewhere else in each frame.
        let in_ring = scene.case.upload == Upload::Persistent;
        if in_ring && scene.vertices_move() && !scene.is_streamed() {
            self.record(gl, scene);
        }
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        self.scene.expect(pass.scene());
        // SAFETY: each object points at buffers that hold its batch.
        unsafe {
            if let Some(stream) = self.buffers.stream() {
                gl.BindVertexArray(&self.objects[pass.number()]);
                stream.send_and_draw(gl, pass, |group| draw_group(gl, group));
            } else {
                for batch in pass.batches() {
                    gl.BindVertexArray(&self.objects[batch.number()]);
                    for group in batch.groups() {
                        material::change(gl, group);
                        draw_group(gl, group);
                    }
                }
            }
            gl.BindVertexArray(None);
        }
    }
}

/// Moves and draws each object. Its batch's vertex array object must be bound.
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

impl Vao {
    /// The calls that `vbo` makes in every frame. The bound object keeps them.
    fn record(&self, gl: &Gl<impl Probe>, scene: &Scene) {
        self.scene.expect(scene);
        // SAFETY: only our own objects change, and none stays bound.
        unsafe {
            for (batch, vao) in zip(Batch::traced(gl, scene), &self.objects) {
                let mesh = self.buffers.mesh(batch.mesh());
                let pass = batch.pass();
                gl.BindVertexArray(vao);
                enable(gl, pass.layouts());
                gl.BindBuffer(ELEMENT_ARRAY_BUFFER, mesh.indices(pass));
                for array in mesh.arrays(pass, batch.first_vertex()) {
                    gl.BindBuffer(ARRAY_BUFFER, array.buffer);
                    point(gl, array.layout, array.start);
                }
            }
            gl.BindVertexArray(None);
            gl.BindBuffer(ARRAY_BUFFER, None);
        }
    }
}

fn record_stream(
    gl: &Gl<impl Probe>,
    stream: &Stream,
    pass: &Pass,
) -> VertexArrayObject {
    let vao = gl.GenVertexArray();
    // SAFETY: only our own object changes, and nothing stays bound.
    unsafe {
        gl.BindVertexArray(&vao);
        stream.attach(gl, pass);
        gl.BindVertexArray(None);
        gl.BindBuffer(ARRAY_BUFFER, None);
    }
    vao
}
