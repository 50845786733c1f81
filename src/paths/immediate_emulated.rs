//! Immediate mode where GL no longer has it: the same calls go to our own
//! recorder, and what it collects is streamed to a buffer every frame.

use super::immediate::send_model;
use crate::draw::prelude::*;
use crate::recorder::{Recorder, Stream};

/// The recorder, and the buffer that it is emptied into.
pub struct ImmediateEmulated {
    recorder: Recorder<Stream>,
    buffer: u32,
}

impl RenderPath for ImmediateEmulated {
    const ABOUT: About = About {
        since: "any",
        summary: "The same calls into our recorder, streamed to a buffer",
        data: Data::RecordedCalls,
        needs: &[Feature::Buffers],
        instead: &["immediate", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        Self {
            recorder: Recorder::new(arrays::plain_layout(gl, scene)),
            buffer: gl.GenBuffer(),
        }
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, scene: &Scene, pass: &Pass) {
        // Begin, Color3fv, Vertex3fv, End: none reaches GL.
        let recorder = &mut self.recorder;
        recorder.clear();
        for _ in pass.objects {
            send_model(recorder, scene, pass);
            recorder.cut(); // each object keeps its own draw
        }

        // One upload for the frame.
        gl.BindBuffer(gl::ARRAY_BUFFER, self.buffer);
        gl.BufferData(gl::ARRAY_BUFFER, recorder.bytes(), stream_hint(gl));
        arrays::enable(gl, [&recorder.layout]);
        // SAFETY: the buffer holds every vertex that the runs name.
        unsafe {
            arrays::point(gl, &recorder.layout, offset(0), 0);
            for (object, run) in pass.objects.iter().zip(recorder.runs()) {
                pass.place(gl, object);
                gl.DrawArrays(run.primitive.into(), run.first(), run.count());
            }
        }
        arrays::disable(gl, [&recorder.layout]);
        gl.BindBuffer(gl::ARRAY_BUFFER, 0);
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        gl.DeleteBuffers(&[self.buffer]);
    }
}
