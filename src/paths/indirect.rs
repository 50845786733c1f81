//! Indirect draws: the draw calls themselves are data. A buffer holds a
//! command for each object, and one call runs them all, whatever their meshes.

use std::ops::Range;

use super::client_arrays::{disable, enable, point};
use super::material;
use super::upload::{MeshBuffers, VertexBuffer};
use super::vbo::create_buffer;
use crate::draw::prelude::*;
use crate::gl::DRAW_INDIRECT_BUFFER;

#[derive(Clone, Copy, bytemuck::NoUninit)]
#[repr(C)]
struct DrawElementsCommand {
    count: u32,
    instance_count: u32,
    first_index: u32, // with `base_vertex`, picks the mesh
    base_vertex: i32,
    base_instance: u32, // picks the translation
}

#[derive(Clone, Copy, bytemuck::NoUninit)]
#[repr(C)]
struct DrawArraysCommand {
    count: u32,
    instance_count: u32,
    first: u32,
    base_instance: u32,
}

/// All meshes in the same buffers, the translations, and each pass's commands.
pub struct Indirect {
    meshes: MeshBuffers,
    translations: VertexBuffer,
    commands: Vec<Commands>,
}

struct Commands {
    buffer: Buffer,
    count: usize,
}

impl RenderPath for Indirect {
    const ABOUT: About = About {
        since: "4.3",
        summary: "A buffer holds a draw for each object; one call runs them",
        data: Data::Instances.in_groups(),
        needs: &[Feature::MultiDrawIndirect, Feature::Instancing],
        instead: &["multi-draw", "instanced", "vbo", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let commands = Pass::all(scene)
            .map(|pass| create_commands(gl, pass.traced_by(gl)))
            .collect();
        let data = cast_slice(scene.translations());
        let moves = scene.objects_move();
        // SAFETY: `create_buffer` makes a buffer that holds the data.
        unsafe {
            let meshes =
                MeshBuffers::new(gl, scene, 0..scene.meshes(), create_buffer);
            let translations =
                VertexBuffer::new(gl, scene, data, moves, create_buffer);
            Self { meshes, translations, commands }
        }
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        for commands in self.commands {
            gl.DeleteBuffer(commands.buffer);
        }
        self.meshes.delete(gl);
        self.translations.delete(gl);
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        self.meshes.upload(gl, scene); // whatever has moved; commands stay
        self.translations.upload(gl, cast_slice(scene.translations()));
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        let Commands { buffer: commands, count } =
            &self.commands[pass.number()];
        // SAFETY: the buffers hold all that the commands name.
        unsafe {
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, self.meshes.indices(pass));
            enable(gl, pass.layouts());
            for array in self.meshes.arrays(pass, 0) {
                gl.BindBuffer(ARRAY_BUFFER, array.buffer);
                point(gl, array.layout, array.start);
            }
            let slot = TRANSLATION_SLOT;
            gl.EnableVertexAttribArray(slot);
            gl.BindBuffer(ARRAY_BUFFER, self.translations.buffer());
            let at = offset(self.translations.start());
            gl.VertexAttribPointer(slot, 3, gl::FLOAT, 0, at);
            gl.VertexAttribDivisor(slot, 1);

            gl.BindBuffer(DRAW_INDIRECT_BUFFER, commands);
            if pass.scene().has_groups() {
                for group in pass.batches().flat_map(Batch::groups) {
                    material::change(gl, group);
                    run(gl, pass, group.place_among_draws());
                }
            } else {
                run(gl, pass, 0..*count);
            }

            gl.VertexAttribDivisor(slot, 0);
            gl.DisableVertexAttribArray(slot);
            disable(gl, pass.layouts());
            gl.BindBuffer(DRAW_INDIRECT_BUFFER, None);
            gl.BindBuffer(ARRAY_BUFFER, None);
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, None);
        }
    }
}

/// Runs some of the commands in the bound buffer.
unsafe fn run(gl: &Gl<impl Probe>, pass: &Pass, commands: Range<usize>) {
    let (primitive, count) = (pass.primitive(), commands.len() as i32);
    if let Some(kind) = pass.index_type() {
        let at = offset(commands.start * size_of::<DrawElementsCommand>());
        gl.MultiDrawElementsIndirect(primitive, kind, at, count);
    } else {
        let at = offset(commands.start * size_of::<DrawArraysCommand>());
        gl.MultiDrawArraysIndirect(primitive, at, count);
    }
}

/// A buffer with a command for each draw of each object.
fn create_commands(gl: &Gl<impl Probe>, pass: Pass) -> Commands {
    let mut all: Vec<u32> = Vec::new();
    let mut count = 0;
    let mut add = |words: &[u32]| {
        all.extend(words);
        count += 1;
        gl.tell(Step::AddCommand { pass: pass.number(), words });
    };
    for batch in pass.batches() {
        for (object, draw) in batch.whole().draws_by_object() {
            let (base_vertex, first_index) = batch.start_among_meshes(&draw);
            if draw.index_type.is_some() {
                add(cast_slice(&[DrawElementsCommand {
                    count: draw.count as u32,
                    instance_count: 1,
                    first_index,
                    base_vertex,
                    base_instance: object,
                }]));
            } else {
                add(cast_slice(&[DrawArraysCommand {
                    count: draw.count as u32,
                    instance_count: 1,
                    first: (base_vertex + draw.first) as u32,
                    base_instance: object,
                }]));
            }
        }
    }
    let usage = usage_hint(gl, pass.scene(), false);
    let buffer =
        create_buffer(gl, DRAW_INDIRECT_BUFFER, cast_slice(&all), usage);
    Commands { buffer, count }
}
