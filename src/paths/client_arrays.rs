//! Client arrays: GL is given pointers into our own memory. It cannot know
//! whether that memory has changed, so it reads it all again at every draw.

use crate::draw::prelude::*;

/// The arrays are the scene's own: nothing to set up, nothing to update.
pub struct ClientArrays;

impl RenderPath for ClientArrays {
    const ABOUT: About = About {
        since: "1.1",
        summary: "Pointers into our own memory, read again at every draw",
        data: Data::ClientArrays,
        needs: &[Feature::ClientArrays],
        instead: &["vbo"],
    };

    fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
        Self
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, scene: &Scene, pass: &Pass) {
        let mode = pass.primitive;
        arrays::enable(gl, scene.layouts());
        // SAFETY: the arrays hold all that the draws name.
        unsafe {
            for section in pass.sections {
                // No buffer is bound, so these are real addresses.
                for array in &scene.arrays {
                    let at = array.bytes().as_ptr();
                    arrays::point(gl, &array.layout, at, section.first_vertex);
                }
                for object in pass.objects {
                    pass.place(gl, object);
                    for draw in &section.draws {
                        if let Some(kind) = pass.index_type {
                            let at = pass.indices.as_ptr().add(draw.offset);
                            gl.DrawElements(mode, draw.count, kind, at);
                        } else {
                            gl.DrawArrays(mode, draw.first, draw.count);
                        }
                    }
                }
            }
        }
        arrays::disable(gl, scene.layouts());
    }
}
