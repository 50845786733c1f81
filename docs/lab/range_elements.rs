//! Client arrays with a promise: `glDrawRangeElements` is told the lowest and
//! the highest index, so the driver need not read them all to find out.

use super::{material, translation};
use crate::draw::prelude::*;

/// The arrays are the scene's own: nothing to set up, nothing to update.
pub struct RangeElements;

impl RenderPath for RangeElements {
    const ABOUT: About = About {
        since: "1.2",
        summary: "Client arrays, with the range of the indices given",
        data: Data::ClientArrays.in_groups(),
        needs: &[Feature::ClientArrays, Feature::RangeElements],
        instead: &["client-arrays", "vbo"],
    };

    fn set_up(_: &Gl<impl Probe>, _: &Scene) -> Self {
        Self
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        // SAFETY: a batch's arrays hold all that its draws name.
        unsafe {
            enable(gl, pass.layouts());
            for batch in pass.batches() {
                // No buffer is bound, so these are real addresses.
                for (layout, vertices) in batch.arrays() {
                    point(gl, layout, vertices.as_ptr());
                }
                for group in batch.groups() {
                    material::change(gl, group);
                    draw_group(gl, group);
                }
            }
            disable(gl, pass.layouts());
        }
    }
}

/// Moves and draws each object. The pointers must be set for its batch.
unsafe fn draw_group(gl: &Gl<impl Probe>, group: Group) {
    let batch = group.batch();
    let indices = batch.indices().as_ptr();
    for object in group.translations() {
        translation::send(gl, object);
        for draw in group.draws() {
            let DrawCall { primitive, count, .. } = draw;
            if let Some(kind) = draw.index_type {
                let at = indices.add(draw.offset);
                let last = batch.last_index();
                gl.DrawRangeElements(primitive, 0, last, count, kind, at);
            } else {
                gl.DrawArrays(primitive, draw.first, count);
            }
        }
    }
}

/// Says where each attribute is. The array must hold all that is drawn.
pub unsafe fn point(gl: &Gl<impl Probe>, layout: &ArrayLayout, at: *const u8) {
    for pointer in arrays::pointers(gl, layout, at) {
        set_pointer(gl, pointer);
    }
}

/// One call for each kind of attribute.
#[inline]
pub unsafe fn set_pointer(gl: &Gl<impl Probe>, pointer: ArrayPointer) {
    let ArrayPointer { size, kind, stride, at, .. } = pointer;
    match pointer.call {
        Position => gl.VertexPointer(size, kind, stride, at),
        Color => gl.ColorPointer(size, kind, stride, at),
        Normal => gl.NormalPointer(kind, stride, at),
        TexCoord => gl.TexCoordPointer(size, kind, stride, at),
        Packed(format) => gl.InterleavedArrays(format, stride, at),
        Slot(slot) => gl.VertexAttribPointer(slot, size, kind, stride, at),
    }
}

/// Switches the arrays on. They must be switched off again.
pub unsafe fn enable(gl: &Gl<impl Probe>, layouts: &[ArrayLayout]) {
    for input in arrays::to_enable(gl, layouts) {
        match input {
            BuiltIn(array) => gl.EnableClientState(array),
            Generic(slot) => gl.EnableVertexAttribArray(slot),
        }
    }
}

/// Switches the arrays off.
pub fn disable(gl: &Gl<impl Probe>, layouts: &[ArrayLayout]) {
    for input in arrays::to_disable(gl, layouts) {
        match input {
            BuiltIn(array) => gl.DisableClientState(array),
            Generic(slot) => gl.DisableVertexAttribArray(slot),
        }
    }
}
