//! Client arrays with a promise: `glDrawRangeElements` is told the lowest and
//! the highest index, so the driver need not read them all to find out.

use crate::draw::prelude::*;

/// As with client arrays, there is nothing to set up or update.
pub struct RangeElements;

impl RenderPath for RangeElements {
    const ABOUT: About = About {
        since: "1.2",
        summary: "Client arrays, with the range of the indices given",
        data: Data::ClientArrays,
        needs: &[Feature::ClientArrays, Feature::RangeElements],
        instead: &["client-arrays", "vbo"],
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
                for array in &scene.arrays {
                    let at = array.bytes().as_ptr();
                    arrays::point(gl, &array.layout, at, section.first_vertex);
                }
                let last = section.vertices as u32 - 1;
                for object in pass.objects {
                    pass.place(gl, object);
                    for draw in &section.draws {
                        let Some(kind) = pass.index_type else {
                            gl.DrawArrays(mode, draw.first, draw.count);
                            continue;
                        };
                        let at = pass.indices.as_ptr().add(draw.offset);
                        let count = draw.count;
                        gl.DrawRangeElements(mode, 0, last, count, kind, at);
                    }
                }
            }
        }
        arrays::disable(gl, scene.layouts());
    }
}
