//! Display lists where GL no longer has them: our recorder takes the calls,
//! welds equal vertices, and compiles them to a vertex and an index buffer.

use super::immediate::send_model;
use crate::draw::prelude::*;
use crate::gl::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, STATIC_DRAW};
use crate::recorder::{Recorder, Replay, Weld};

/// A compiled list for each pass.
pub struct DisplayListEmulated(Vec<List>);

struct List {
    buffers: [u32; 2],
    replay: Replay,
}

impl RenderPath for DisplayListEmulated {
    const ABOUT: About = About {
        since: "any",
        summary: "Our recorder welds the calls into buffers, once",
        data: Data::RecordedList,
        needs: &[Feature::Buffers],
        instead: &["display-list", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let lists = Pass::all(scene).map(|pass| {
            let buffers = [gl.GenBuffer(), gl.GenBuffer()];
            let replay = compile(gl, scene, &pass, buffers);
            List { buffers, replay }
        });
        Self(lists.collect())
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        for list in self.0 {
            gl.DeleteBuffers(&list.buffers);
        }
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        if scene.vertices_move() {
            for (list, pass) in self.0.iter_mut().zip(Pass::all(scene)) {
                list.replay = compile(gl, scene, &pass, list.buffers);
            }
        }
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, _: &Scene, pass: &Pass) {
        let List { buffers, replay } = &self.0[pass.number];
        let kind = gl_index_type(replay.index_type);
        bind(gl, *buffers);
        arrays::enable(gl, [&replay.layout]);
        // SAFETY: the buffers hold all that the draws name.
        unsafe {
            for draw in &replay.draws {
                arrays::point(gl, &replay.layout, offset(0), draw.first_vertex);
                let (mode, start) = (draw.mode, offset(draw.offset));
                for object in pass.objects {
                    pass.place(gl, object);
                    gl.DrawElements(mode, draw.count, kind, start);
                }
            }
        }
        arrays::disable(gl, [&replay.layout]);
        bind(gl, [0, 0]);
    }
}

/// Runs once; or every frame, inside the timer, if the vertices move.
fn compile(
    gl: &Gl<impl Probe>,
    scene: &Scene,
    pass: &Pass,
    buffers: [u32; 2],
) -> Replay {
    let mut recorder = Recorder::<Weld>::new(arrays::plain_layout(gl, scene));
    send_model(&mut recorder, scene, pass);
    let list = recorder.compile(gl.capabilities.has(Feature::WideIndices));
    bind(gl, buffers);
    gl.BufferData(ARRAY_BUFFER, list.vertices(), STATIC_DRAW);
    gl.BufferData(ELEMENT_ARRAY_BUFFER, list.indices(), STATIC_DRAW);
    bind(gl, [0, 0]);
    list.replay
}

#[track_caller]
fn bind(gl: &Gl<impl Probe>, [vertices, indices]: [u32; 2]) {
    gl.BindBuffer(ARRAY_BUFFER, vertices);
    gl.BindBuffer(ELEMENT_ARRAY_BUFFER, indices);
}
