//! `--materials`: the one call that changes how the next draws look.

use crate::draw::prelude::*;

/// Makes a group's material the current one, unless it is that already.
#[inline]
#[track_caller] // the window counts these calls on the caller's line
pub fn change(gl: &Gl<impl Probe>, group: Group) {
    for material in group.new_material() {
        set(gl, material);
    }
}

/// One call for each kind of `--change`.
#[track_caller]
pub fn set(gl: &Gl<impl Probe>, material: &Material) {
    match material {
        Material::Color(location, rgb) => gl.Uniform3fv(*location, rgb),
        Material::Texture(name) => gl.BindTexture(gl::TEXTURE_2D, *name),
        Material::Program { name, .. } => gl.UseProgram(*name),
    }
}
