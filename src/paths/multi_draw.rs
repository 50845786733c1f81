//! Multi-draw: one call takes a list of draws, here one for each object.
//! Nothing can change between them, so each object has its own vertices.

use super::client_arrays::{disable, enable, point};
use super::material;
use super::upload::SceneBuffers;
use super::vbo::Vbo;
use crate::draw::prelude::*;

/// The buffers of `vbo`, and a list of draws for each batch.
pub struct MultiDraw {
    buffers: SceneBuffers,
    lists: Vec<DrawList>,
}

/// The arguments that differ from draw to draw, in our own memory.
#[derive(Default)]
struct DrawList {
    counts: Vec<i32>,
    offsets: Vec<usize>, // with indices
    firsts: Vec<i32>,    // without
}

impl RenderPath for MultiDraw {
    const ABOUT: About = About {
        since: "1.4",
        summary: "One call takes a list of draws, one for each object",
        data: Data::DrawLists.in_groups(),
        needs: &[Feature::MultiDraw, Feature::Buffers],
        instead: &["vbo", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let lists = Batch::all(scene).map(list_draws).collect();
        Self { buffers: Vbo::set_up(gl, scene).buffers, lists }
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        self.buffers.delete(gl);
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        self.buffers.upload_what_moved(gl, scene);
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        // SAFETY: a mesh's buffers hold all that its draws name.
        unsafe {
            if let Some(stream) = self.buffers.stream() {
                return stream.draw(gl, pass, |it| self.draw_group(gl, it));
            }
            enable(gl, pass.layouts());
            for batch in pass.batches() {
                let mesh = self.buffers.mesh(batch.mesh());
                if batch.starts_mesh() {
                    gl.BindBuffer(ELEMENT_ARRAY_BUFFER, mesh.indices(pass));
                }
                for array in mesh.arrays(pass, batch.first_vertex()) {
                    gl.BindBuffer(ARRAY_BUFFER, array.buffer);
                    point(gl, array.layout, array.start);
                }
                for group in batch.groups() {
                    material::change(gl, group);
                    self.draw_group(gl, group);
                }
            }
            disable(gl, pass.layouts());
            gl.BindBuffer(ARRAY_BUFFER, None);
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, None);
        }
    }
}

impl MultiDraw {
    /// Makes all of a group's draws. The buffers must be set for its batch.
    unsafe fn draw_group(&self, gl: &Gl<impl Probe>, group: Group) {
        let (batch, draws) = (group.batch(), group.draw_numbers());
        let list = &self.lists[batch.number()];
        let primitive = batch.pass().primitive();
        let counts = &list.counts[draws.clone()];
        if let Some(kind) = batch.pass().index_type() {
            gl.MultiDrawElements(primitive, counts, kind, &list.offsets[draws]);
        } else {
            gl.MultiDrawArrays(primitive, &list.firsts[draws], counts);
        }
    }
}

fn list_draws(batch: Batch) -> DrawList {
    let mut list = DrawList::default();
    for draw in batch.whole().draws() {
        list.counts.push(draw.count);
        list.offsets.push(draw.offset);
        list.firsts.push(draw.first);
    }
    list
}
