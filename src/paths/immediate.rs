//! Immediate mode: a call for each attribute of each vertex, every frame.

use crate::draw::prelude::*;

/// GL keeps nothing, so there is nothing to set up or update.
pub struct ImmediateMode;

impl RenderPath for ImmediateMode {
    const ABOUT: About = About {
        since: "1.0",
        summary: "A call for each attribute of each vertex, every frame",
        data: Data::Calls,
        needs: &[Feature::BeginEnd],
        instead: &["immediate-emulated", "client-arrays"],
    };

    fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
        Self
    }

    fn draw(&mut self, mut gl: &Gl<impl Probe>, scene: &Scene, pass: &Pass) {
        for object in pass.objects {
            pass.place(gl, object);
            send_model(&mut gl, scene, pass);
        }
    }
}

/// Spells the model out; lists and the recorder get this too.
#[inline]
pub fn send_model(gl: &mut impl Immediate, scene: &Scene, pass: &Pass) {
    for indices in pass.runs() {
        gl.Begin(pass.primitive);
        match scene.vertices() {
            Vertices::Colored(all) => {
                for vertex in indices.iter().map(|&i| &all[i as usize]) {
                    gl.Color3fv(&vertex.color);
                    gl.Vertex3fv(&vertex.position); // ends the vertex
                }
            }
            Vertices::Textured(all) => {
                for vertex in indices.iter().map(|&i| &all[i as usize]) {
                    gl.TexCoord2fv(&vertex.texcoord);
                    gl.Color3fv(&vertex.color);
                    gl.Normal3fv(&vertex.normal);
                    gl.Vertex3fv(&vertex.position);
                }
            }
            Vertices::Lit(all) => {
                for vertex in indices.iter().map(|&i| &all[i as usize]) {
                    gl.Color3fv(&vertex.color);
                    gl.Normal3fv(&vertex.normal);
                    gl.Vertex3fv(&vertex.position);
                }
            }
        }
        gl.End();
    }
}
