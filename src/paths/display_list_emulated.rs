//! Display lists where GL no longer has them: our recorder takes the calls,
//! welds equal vertices, and compiles them to a vertex and an index buffer.

use std::slice::from_ref;

use super::client_arrays::{disable, enable, point};
use super::immediate_emulated::record_model;
use super::{material, translation};
use crate::draw::prelude::*;
use crate::draw::recorder::{Recording, ReplayDraw, Weld};
use crate::gl::STATIC_DRAW;

/// A compiled list for each model.
pub struct DisplayListEmulated {
    layout: ArrayLayout,
    lists: Vec<CompiledList>,
}

struct CompiledList {
    vertices: Buffer,
    indices: Buffer,
    draws: Vec<ReplayDraw>,
}

impl RenderPath for DisplayListEmulated {
    const ABOUT: About = About {
        since: "any",
        summary: "Our recorder welds the calls into buffers, once",
        data: Data::RecordedList.in_groups(),
        needs: &[Feature::Buffers],
        instead: &["display-list", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let models = Batch::traced(gl, scene).flat_map(Batch::models);
        let lists = models.map(|_| CompiledList {
            vertices: gl.GenBuffer(),
            indices: gl.GenBuffer(),
            draws: Vec::new(),
        });
        let layout = arrays::plain_layout(gl.capabilities.api, scene);
        let mut path = Self { layout, lists: lists.collect() };
        path.compile_all(gl, scene);
        path
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        for list in self.lists {
            gl.DeleteBuffer(list.vertices);
            gl.DeleteBuffer(list.indices);
        }
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        if scene.vertices_move() && !scene.is_streamed() {
            self.compile_all(gl, scene);
        }
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        // SAFETY: a list's buffers hold all that its draws name.
        unsafe {
            enable(gl, from_ref(&self.layout));
            for model in pass.batches().flat_map(Batch::models) {
                if pass.scene().is_streamed() {
                    self.compile(gl, &model);
                }
                let list = &self.lists[model.number()];
                gl.BindBuffer(ARRAY_BUFFER, &list.vertices);
                gl.BindBuffer(ELEMENT_ARRAY_BUFFER, &list.indices);
                if list.draws.len() == 1 {
                    point(gl, &self.layout, offset(0));
                }
                for group in model.groups() {
                    material::change(gl, group);
                    self.replay_pieces(gl, group, &list.draws);
                }
            }
            disable(gl, from_ref(&self.layout));
            gl.BindBuffer(ARRAY_BUFFER, None);
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, None);
        }
    }
}

/// Moves and draws each object. The list's buffers must be bound.
unsafe fn replay(gl: &Gl<impl Probe>, group: Group, draw: ReplayDraw) {
    let (kind, at) = (gl_index_type(draw.index_type), offset(draw.offset));
    for object in group.translations() {
        translation::send(gl, object);
        gl.DrawElements(draw.primitive, draw.count, kind, at);
    }
}

impl DisplayListEmulated {
    /// A list has several pieces only if its indices cannot reach all of it.
    unsafe fn replay_pieces(
        &self,
        gl: &Gl<impl Probe>,
        group: Group,
        pieces: &[ReplayDraw],
    ) {
        for &draw in pieces {
            if pieces.len() > 1 {
                point(gl, &self.layout, offset(draw.vertex_offset));
            }
            replay(gl, group, draw);
        }
    }

    /// Runs once; or every frame, inside the timer, if the vertices move.
    fn compile_all(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        for model in Batch::traced(gl, scene).flat_map(Batch::models) {
            self.compile(gl, &model);
        }
    }

    fn compile(&mut self, gl: &Gl<impl Probe>, model: &Model) {
        let list = &mut self.lists[model.number()];
        let mut recording = Recording::<Weld>::new(&self.layout);
        recording.reserve(model.vertex_count());
        gl.tell(Step::ClearRecorder);
        record_model(gl, &mut recording, model);
        let compiled = recording.compile(gl.capabilities.index_limits());
        gl.tell(Step::CompileRecording);
        let (vertices, indices) = (compiled.vertices(), compiled.indices());
        // SAFETY: the buffers are our own, and do not stay bound.
        unsafe {
            gl.BindBuffer(ARRAY_BUFFER, &list.vertices);
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, &list.indices);
            gl.BufferData(ARRAY_BUFFER, vertices, STATIC_DRAW);
            gl.BufferData(ELEMENT_ARRAY_BUFFER, indices, STATIC_DRAW);
            gl.BindBuffer(ARRAY_BUFFER, None);
            gl.BindBuffer(ELEMENT_ARRAY_BUFFER, None);
        }
        list.draws = compiled.draws;
    }
}
