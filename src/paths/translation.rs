//! The calls that move one object to where it stands.

use crate::draw::Translate;
use crate::draw::prelude::*;

/// A uniform for a shader, or a matrix for the fixed pipeline.
#[track_caller] // the window counts these calls on the caller's line
pub fn send(gl: &Gl<impl Probe>, translation: Translate) {
    match translation {
        Translate::Uniform(location, xyz) => gl.Uniform3fv(location, xyz),
        Translate::Matrix(view, &[x, y, z]) => {
            gl.LoadMatrixf(view);
            gl.Translatef(x, y, z);
        }
        Translate::Stay => {} // a merged scene's vertices are there already
    }
}
