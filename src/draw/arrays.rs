//! Works out the arguments of the calls that describe vertex arrays: the textbook calls where the
//! context has them, and generic attributes on core and on ES 2 and later. The paths make the calls.

use crate::dataset::case::Api;
use crate::dataset::scene::{ArrayLayout, Attribute, Field, Scene, VertexFormat};
use crate::gl::{self, Gl, Probe};

/// The shader's name and slot for each attribute. The slots are those that some drivers alias
/// to the textbook arrays, and 0 is the position by definition.
pub const SLOTS: [(&str, u32); 4] = [("texcoord", 7), ("color", 3), ("normal", 2), ("position", 0)];
/// The slot of an instance's translation.
pub const TRANSLATION_SLOT: u32 = 6;

/// An array, as the calls that enable and disable it name it.
#[derive(Clone, Copy, Debug)]
pub enum ArrayName {
    /// The slot of one of the shader's own attributes.
    Generic(u32),
    /// `GL_VERTEX_ARRAY` or the like.
    BuiltIn(u32),
}

/// The call that sets a pointer.
#[derive(Clone, Copy, Debug)]
pub enum PointerCall {
    /// `glVertexAttribPointer`, for this slot.
    Slot(u32),
    /// `glVertexPointer`.
    Position,
    /// `glColorPointer`.
    Color,
    /// `glNormalPointer`.
    Normal,
    /// `glTexCoordPointer`.
    TexCoord,
    /// `glInterleavedArrays`, for whole vertices of this format.
    Packed(u32),
}

/// The arguments of one pointer call.
#[derive(Clone, Copy, Debug)]
pub struct ArrayPointer {
    /// Which call.
    pub call: PointerCall,
    /// The numbers in one value.
    pub size: i32,
    /// `GL_FLOAT` or `GL_FIXED`.
    pub kind: u32,
    /// Bytes from one vertex to the next.
    pub stride: i32,
    /// The first value: an address, or with a buffer bound, an offset.
    pub at: *const u8,
}

/// Interleaved floats for the scene's attributes, in the form that this context takes.
pub fn plain_layout(api: Api, scene: &Scene) -> ArrayLayout {
    ArrayLayout::interleaved(scene.mesh.format, api == Api::Es1)
}

/// The arrays to enable. `glInterleavedArrays` enables its own.
pub fn to_enable(gl: &Gl<impl Probe>, layouts: &[ArrayLayout]) -> impl Iterator<Item = ArrayName> {
    to_disable(gl, if let [ArrayLayout { packed: Some(_), .. }] = layouts { &[] } else { layouts })
}

/// The arrays to disable.
pub fn to_disable(gl: &Gl<impl Probe>, layouts: &[ArrayLayout]) -> impl Iterator<Item = ArrayName> {
    let api = gl.capabilities.api;
    layouts.iter().flat_map(|layout| &layout.fields).map(move |field| {
        match (slot(api, field), field.attribute) {
            (Some(slot), _) => ArrayName::Generic(slot),
            (None, Attribute::Position) => ArrayName::BuiltIn(gl::VERTEX_ARRAY),
            (None, Attribute::Color) => ArrayName::BuiltIn(gl::COLOR_ARRAY),
            (None, Attribute::Normal) => ArrayName::BuiltIn(gl::NORMAL_ARRAY),
            (None, Attribute::TexCoord) => ArrayName::BuiltIn(gl::TEXTURE_COORD_ARRAY),
        }
    })
}

/// The pointer calls for an array whose first vertex is at `start`.
pub fn pointers(
    gl: &Gl<impl Probe>,
    layout: &ArrayLayout,
    start: *const u8,
) -> impl Iterator<Item = ArrayPointer> {
    let api = gl.capabilities.api;
    let calls = if layout.packed.is_some() { 1 } else { usize::MAX };
    layout.fields.iter().take(calls).map(move |field| ArrayPointer {
        call: match (layout.packed, slot(api, field), field.attribute) {
            (Some(VertexFormat::Colored), ..) => PointerCall::Packed(gl::C3F_V3F),
            (Some(VertexFormat::Lit), ..) => PointerCall::Packed(gl::C4F_N3F_V3F),
            (Some(VertexFormat::Textured), ..) => PointerCall::Packed(gl::T2F_C4F_N3F_V3F),
            (_, Some(slot), _) => PointerCall::Slot(slot),
            (.., Attribute::Position) => PointerCall::Position,
            (.., Attribute::Color) => PointerCall::Color,
            (.., Attribute::Normal) => PointerCall::Normal,
            (.., Attribute::TexCoord) => PointerCall::TexCoord,
        },
        size: field.components as i32,
        kind: if field.fixed_point { gl::FIXED } else { gl::FLOAT },
        stride: layout.stride as i32,
        at: start.wrapping_add(field.offset),
    })
}

/// The attribute's generic slot, or `None` where the textbook call serves.
fn slot(api: Api, field: &Field) -> Option<u32> {
    // Desktop GL takes `GL_FIXED` only for generic attributes.
    let textbook = api == Api::Es1 || api == Api::Compat && !field.fixed_point;
    (!textbook).then_some(SLOTS[field.attribute as usize].1)
}
