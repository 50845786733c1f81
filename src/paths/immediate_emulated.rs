//! Immediate mode where GL no longer has it: the same calls go to our own
//! recorder, and what it collects is streamed to a buffer every frame.

use std::slice::from_ref;

use super::client_arrays::{disable, enable, point};
use super::immediate::send_model;
use super::{material, translation};
use crate::draw::prelude::*;
use crate::draw::recorder::{Recording, Sink, Stream};

/// The recording, and the buffer that it is emptied into.
pub struct ImmediateEmulated {
    layout: ArrayLayout,
    recording: Recording<Stream>,
    buffer: Buffer,
}

impl RenderPath for ImmediateEmulated {
    const ABOUT: About = About {
        since: "any",
        summary: "The same calls into our recorder, streamed to a buffer",
        data: Data::RecordedCalls.in_groups(),
        needs: &[Feature::Buffers],
        instead: &["immediate", "client-arrays"],
    };

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        let layout = arrays::plain_layout(gl.capabilities.api, scene);
        let recording = Recording::new(&layout);
        Self { layout, recording, buffer: gl.GenBuffer() }
    }

    fn tear_down(self, gl: &Gl<impl Probe>) {
        gl.DeleteBuffer(self.buffer);
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        if pass.scene().is_streamed() {
            return self.stream(gl, pass);
        }
        let recording = &mut self.recording;
        recording.clear();
        gl.tell(Step::ClearRecorder);
        for group in pass.batches().flat_map(Batch::groups) {
            let model = group.model();
            for _ in group.translations() {
                record_model(gl, recording, &model);
                recording.cut(); // each object keeps its own draw
                gl.tell(Step::CutRecording);
            }
        }

        let mut draws = recording.draws().iter();
        // SAFETY: the buffer holds every vertex that the recorded draws name.
        unsafe {
            gl.BindBuffer(ARRAY_BUFFER, &self.buffer);
            gl.BufferData(ARRAY_BUFFER, recording.bytes(), stream_hint(gl));
            enable(gl, from_ref(&self.layout));
            point(gl, &self.layout, offset(0));
            for group in pass.batches().flat_map(Batch::groups) {
                material::change(gl, group);
                for (object, draw) in group.translations().zip(&mut draws) {
                    translation::send(gl, object);
                    let primitive = draw.primitive.into();
                    gl.DrawArrays(primitive, draw.first(), draw.count());
                }
            }
            disable(gl, from_ref(&self.layout));
            gl.BindBuffer(ARRAY_BUFFER, None);
        }
    }
}

impl ImmediateEmulated {
    /// With `--motion streamed`, each batch is sent and drawn as it ends.
    fn stream(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        let recording = &mut self.recording;
        // SAFETY: the buffer holds every vertex that the recorded draw names.
        unsafe {
            gl.BindBuffer(ARRAY_BUFFER, &self.buffer);
            enable(gl, from_ref(&self.layout));
            point(gl, &self.layout, offset(0));
            for group in pass.batches().flat_map(Batch::groups) {
                recording.clear();
                gl.tell(Step::ClearRecorder);
                record_model(gl, recording, &group.model());
                recording.cut();
                gl.tell(Step::CutRecording);
                gl.BufferData(ARRAY_BUFFER, recording.bytes(), stream_hint(gl));
                material::change(gl, group);
                for draw in recording.draws() {
                    let primitive = draw.primitive.into();
                    gl.DrawArrays(primitive, draw.first(), draw.count());
                }
            }
            disable(gl, from_ref(&self.layout));
            gl.BindBuffer(ARRAY_BUFFER, None);
        }
    }
}

/// Begin, Color3fv, Vertex3fv, End: immediate mode's calls. None reaches GL.
pub fn record_model(
    gl: &Gl<impl Probe>,
    recording: &mut Recording<impl Sink>,
    model: &Model,
) {
    recording.record(
        #[inline(always)]
        |recorder| send_model(gl.watching(recorder), model),
    );
}
