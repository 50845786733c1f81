//! Instancing: one mesh, one buffer of places, and one call that draws the
//! mesh once for each place.

use crate::draw::arrays::PLACE_SLOT;
use crate::draw::prelude::*;

/// The buffers of `vbo` for a single mesh, and one more for the places.
pub struct Instanced(InstanceBuffers);

impl RenderPath for Instanced {
    const ABOUT: About = About {
        since: "3.3",
        summary: "One mesh, a buffer of places, one call for all objects",
        data: Data::Instances,
        needs: &[Feature::Instancing, Feature::Shaders],
        instead: &["vbo", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        Self(InstanceBuffers::new(gl, scene))
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        self.0.upload(gl, scene); // whatever has moved
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, scene: &Scene, pass: &Pass) {
        let (mode, copies) = (pass.primitive, pass.objects.len() as i32);
        self.0.bind(gl, scene, pass);
        // The place advances once an instance, not once a vertex.
        gl.VertexAttribDivisor(PLACE_SLOT, 1);
        for section in pass.sections {
            self.0.point(gl, scene, section);
            for draw in &section.draws {
                let (count, at) = (draw.count, offset(draw.offset));
                // SAFETY: the buffers hold all that this names.
                unsafe {
                    if let Some(kind) = pass.index_type {
                        gl.DrawElementsInstanced(mode, count, kind, at, copies);
                    } else {
                        gl.DrawArraysInstanced(mode, draw.first, count, copies);
                    }
                }
            }
        }
        gl.VertexAttribDivisor(PLACE_SLOT, 0);
        self.0.unbind(gl, scene);
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        self.0.delete(gl);
    }
}
