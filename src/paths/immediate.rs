//! Immediate mode: a call for each attribute of each vertex, every frame.

use super::{material, translation};
use crate::draw::prelude::*;

/// GL keeps nothing, so there is nothing to set up or update.
pub struct ImmediateMode;

impl RenderPath for ImmediateMode {
    const ABOUT: About = About {
        since: "1.0",
        summary: "A call for each attribute of each vertex, every frame",
        data: Data::Calls.in_groups(),
        needs: &[Feature::BeginEnd],
        instead: &["immediate-emulated", "client-arrays"],
    };

    fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
        Self
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        for batch in pass.batches() {
            for group in batch.groups() {
                material::change(gl, group);
                let model = group.model();
                for object in group.translations() {
                    translation::send(gl, object);
                    send_model(gl, &model);
                }
            }
        }
    }
}

/// Sends the model vertex by vertex. Lists and the recorder use this too.
#[inline(always)] // so that the recorder keeps a vertex in registers
pub fn send_model(mut gl: impl Immediate, model: &Model) {
    for run in model.runs(&gl) {
        gl.Begin(model.primitive());
        match run {
            Vertices::Colored(vertices) => {
                for vertex in vertices {
                    gl.Color3fv(&vertex.color);
                    gl.Vertex3fv(&vertex.position); // ends the vertex
                }
            }
            Vertices::Lit(vertices) => {
                for vertex in vertices {
                    gl.Color3fv(&vertex.color);
                    gl.Normal3fv(&vertex.normal);
                    gl.Vertex3fv(&vertex.position);
                }
            }
            Vertices::Textured(vertices) => {
                for vertex in vertices {
                    gl.TexCoord2fv(&vertex.texcoord);
                    gl.Color3fv(&vertex.color);
                    gl.Normal3fv(&vertex.normal);
                    gl.Vertex3fv(&vertex.position);
                }
            }
        }
        gl.End();
    }
}
