//! Indirect draws: the draw calls themselves are data. A buffer holds a
//! command for each object, and one call runs them all.

use crate::draw::arrays::PLACE_SLOT;
use crate::draw::prelude::*;
use crate::gl::DRAW_INDIRECT_BUFFER;

/// The buffers of `instanced`, and a buffer of commands for each pass.
pub struct Indirect {
    buffers: InstanceBuffers,
    commands: Vec<u32>,
}

impl RenderPath for Indirect {
    const ABOUT: About = About {
        since: "4.3",
        summary: "A buffer holds a draw for each object; one call runs them",
        data: Data::Instances,
        needs: &[
            Feature::MultiDrawIndirect,
            Feature::Instancing,
            Feature::Shaders,
        ],
        instead: &["instanced", "vbo", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let mut commands = Vec::new();
        for (pass, layer) in Pass::all(scene).zip(scene.layers()) {
            let mut words: Vec<u32> = Vec::new();
            for section in pass.sections {
                for object in 0..pass.objects.len() as u32 {
                    for draw in &section.draws {
                        let first = match layer.index_type {
                            Some(width) => draw.offset as u32 / width as u32,
                            None => draw.first as u32,
                        };
                        // Count, instances, first, base vertex, base instance:
                        // the last picks this object's place.
                        words.extend([draw.count as u32, 1, first]);
                        words.extend(layer.index_type.map(|_| 0));
                        words.push(object);
                    }
                }
            }
            let (buffer, usage) =
                (gl.GenBuffer(), usage_hint(gl, scene, false));
            gl.BindBuffer(DRAW_INDIRECT_BUFFER, buffer);
            gl.BufferData(DRAW_INDIRECT_BUFFER, cast_slice(&words), usage);
            gl.BindBuffer(DRAW_INDIRECT_BUFFER, 0);
            commands.push(buffer);
        }
        let buffers = InstanceBuffers::new(gl, scene);
        Self { buffers, commands }
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        self.buffers.upload(gl, scene); // commands stay
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, scene: &Scene, pass: &Pass) {
        let (mode, mut done) = (pass.primitive, 0);
        self.buffers.bind(gl, scene, pass);
        gl.VertexAttribDivisor(PLACE_SLOT, 1);
        gl.BindBuffer(DRAW_INDIRECT_BUFFER, self.commands[pass.number]);
        for section in pass.sections {
            self.buffers.point(gl, scene, section);
            let count = pass.objects.len() * section.draws.len();
            // SAFETY: `set_up` wrote these commands.
            unsafe {
                if let Some(kind) = pass.index_type {
                    let at = offset(20 * done);
                    gl.MultiDrawElementsIndirect(mode, kind, at, count as i32);
                } else {
                    let at = offset(16 * done);
                    gl.MultiDrawArraysIndirect(mode, at, count as i32);
                }
            }
            done += count;
        }
        gl.BindBuffer(DRAW_INDIRECT_BUFFER, 0);
        gl.VertexAttribDivisor(PLACE_SLOT, 0);
        self.buffers.unbind(gl, scene);
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        gl.DeleteBuffers(&self.commands);
        self.buffers.delete(gl);
    }
}
