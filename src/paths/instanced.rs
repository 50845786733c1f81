//! Instancing: one mesh, one buffer of translations, and one call that draws
//! the mesh once for each translation. Another mesh needs another call.

use super::client_arrays::{disable, enable, point};
use super::material;
use super::upload::{SceneBuffers, VertexBuffer};
use super::vbo::{Vbo, create_buffer};
use crate::draw::prelude::*;

/// The buffers of `vbo`, and one more with every object's translation.
pub struct Instanced {
    meshes: SceneBuffers,
    translations: VertexBuffer,
}

impl RenderPath for Instanced {
    const ABOUT: About = About {
        since: "3.3",
        summary: "One mesh, a buffer of translations, one call for all objects",
        data: Data::Instances.in_groups(),
        needs: &[Feature::Instancing, Feature::Shaders],
        instead: &["vbo", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let meshes = Vbo::set_up(gl, scene).buffers;
        let data = cast_slice(scene.translations());
        let moves = scene.objects_move();
        // SAFETY: `create_buffer` makes a buffer that holds the data.
        let translations =
            unsafe { VertexBuffer::new(gl, scene, data, moves, create_buffer) };
        Self { meshes, translations }
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        self.meshes.delete(gl);
        self.translations.delete(gl);
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        // Each sends its data again only if that has moved.
        self.meshes.upload_what_moved(gl, scene);
        self.translations.upload(gl, cast_slice(scene.translations()));
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        let has_groups = pass.scene().has_groups();
        // SAFETY: the buffers hold each mesh, and a translation an object.
        unsafe {
            enable(gl, pass.layouts());
            gl.EnableVertexAttribArray(TRANSLATION_SLOT);
            // The translation advances once an instance, not once a vertex.
            gl.VertexAttribDivisor(TRANSLATION_SLOT, 1);
            for batch in pass.batches() {
                self.bind(gl, batch);
                for group in batch.groups() {
                    material::change(gl, group);
                    if has_groups {
                        self.point_at_translations(gl, group);
                    }
                    draw_group(gl, group);
                }
            }
            gl.VertexAttribDivisor(TRANSLATION_SLOT, 0);
            gl.DisableVertexAttribArray(TRANSLATION_SLOT);
            disable(gl, pass.layouts());
            gl.BindBuffer(ARRAY_BUFFER, None);
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, None);
        }
    }
}

/// Draws all the objects of a group, whose buffers must be bound.
unsafe fn draw_group(gl: &Gl<impl Probe>, group: Group) {
    let instances = group.objects().len() as i32;
    for draw in group.draws() {
        let DrawCall { primitive, count, .. } = draw;
        if let Some(kind) = draw.index_type {
            let at = offset(draw.offset);
            gl.DrawElementsInstanced(primitive, count, kind, at, instances);
        } else {
            gl.DrawArraysInstanced(primitive, draw.first, count, instances);
        }
    }
}

impl Instanced {
    /// Points GL at a batch's data. The buffers must be unbound afterwards.
    unsafe fn bind(&self, gl: &Gl<impl Probe>, batch: Batch) {
        let mesh = self.meshes.mesh(batch.mesh());
        let pass = batch.pass();
        if batch.starts_mesh() {
            if !pass.scene().has_groups() {
                gl.BindBuffer(ARRAY_BUFFER, self.translations.buffer());
                self.point_at_translations(gl, batch.whole());
            }
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, mesh.indices(pass));
        }
        for array in mesh.arrays(pass, batch.first_vertex()) {
            gl.BindBuffer(ARRAY_BUFFER, array.buffer);
            point(gl, array.layout, array.start);
        }
        if pass.scene().has_groups() {
            // Each group points at its own translations.
            gl.BindBuffer(ARRAY_BUFFER, self.translations.buffer());
        }
    }

    /// The buffer of translations must be bound.
    unsafe fn point_at_translations(&self, gl: &Gl<impl Probe>, of: Group) {
        let skipped = of.objects().start * size_of::<Translation>();
        let at = offset(self.translations.start() + skipped);
        gl.VertexAttribPointer(TRANSLATION_SLOT, 3, gl::FLOAT, 0, at);
    }
}
