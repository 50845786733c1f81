//! Tells GL where vertex arrays are: by the textbook calls where the context has them, and by
//! generic attributes on core and ES 2 and later.

use crate::case::Api;
use crate::gl::{self, Gl, Probe};
use crate::scene::{ArrayLayout, Attribute, Field, Scene, VertexFormat};

/// The shader's name and slot for each attribute. The slots are those that some drivers alias
/// to the textbook arrays, and 0 is the position by definition.
pub const SLOTS: [(&str, u32); 4] = [("texcoord", 7), ("color", 3), ("normal", 2), ("position", 0)];
/// The slot of an instance's place.
pub const PLACE_SLOT: u32 = 6;

/// Interleaved floats for the scene's attributes, in the form that this context takes.
pub fn plain_layout(gl: &Gl<impl Probe>, scene: &Scene) -> ArrayLayout {
    ArrayLayout::interleaved(scene.mesh.format, gl.capabilities.api == Api::Es1)
}

/// The attribute's generic slot, or `None` where the textbook call serves.
fn slot(gl: &Gl<impl Probe>, field: &Field) -> Option<u32> {
    // Desktop GL takes `GL_FIXED` only for generic attributes.
    let api = gl.capabilities.api;
    let textbook = api == Api::Es1 || api == Api::Compat && !field.fixed_point;
    (!textbook).then_some(SLOTS[field.attribute as usize].1)
}

fn client_state(field: &Field) -> u32 {
    match field.attribute {
        Attribute::TexCoord => gl::TEXTURE_COORD_ARRAY,
        Attribute::Color => gl::COLOR_ARRAY,
        Attribute::Normal => gl::NORMAL_ARRAY,
        Attribute::Position => gl::VERTEX_ARRAY,
    }
}

/// `glEnableClientState` for each attribute.
#[track_caller]
pub fn enable<'a>(gl: &Gl<impl Probe>, arrays: impl IntoIterator<Item = &'a ArrayLayout>) {
    // `glInterleavedArrays` enables its arrays itself.
    for field in arrays.into_iter().filter(|array| array.packed.is_none()).flat_map(|a| &a.fields) {
        match slot(gl, field) {
            Some(slot) => gl.EnableVertexAttribArray(slot),
            None => gl.EnableClientState(client_state(field)),
        }
    }
}

/// `glDisableClientState` for each attribute.
#[track_caller]
pub fn disable<'a>(gl: &Gl<impl Probe>, arrays: impl IntoIterator<Item = &'a ArrayLayout>) {
    for field in arrays.into_iter().flat_map(|array| &array.fields) {
        match slot(gl, field) {
            Some(slot) => gl.DisableVertexAttribArray(slot),
            None => gl.DisableClientState(client_state(field)),
        }
    }
}

/// `glVertexPointer`, `glColorPointer` and so on, for the vertices of one array from
/// `first_vertex` on. `start` is an address, or with a buffer bound, an offset.
///
/// # Safety
/// The array must hold every vertex that is drawn from it, until it is disabled.
#[track_caller]
pub unsafe fn point(
    gl: &Gl<impl Probe>,
    array: &ArrayLayout,
    start: *const u8,
    first_vertex: usize,
) {
    let start = start.wrapping_add(first_vertex * array.stride);
    let stride = array.stride as i32;
    // SAFETY: the caller's promise, and every field lies within the stride.
    unsafe {
        if let Some(format) = array.packed {
            let format = match format {
                VertexFormat::Colored => gl::C3F_V3F,
                VertexFormat::Lit => gl::C4F_N3F_V3F,
                VertexFormat::Textured => gl::T2F_C4F_N3F_V3F,
            };
            return gl.InterleavedArrays(format, stride, start);
        }
        for field in &array.fields {
            let (size, at) = (field.components as i32, start.wrapping_add(field.offset));
            let kind = if field.fixed_point { gl::FIXED } else { gl::FLOAT };
            match (slot(gl, field), field.attribute) {
                (Some(slot), _) => gl.VertexAttribPointer(slot, size, kind, stride, at),
                (None, Attribute::TexCoord) => gl.TexCoordPointer(size, kind, stride, at),
                (None, Attribute::Color) => gl.ColorPointer(size, kind, stride, at),
                (None, Attribute::Normal) => gl.NormalPointer(kind, stride, at),
                (None, Attribute::Position) => gl.VertexPointer(size, kind, stride, at),
            }
        }
    }
}
