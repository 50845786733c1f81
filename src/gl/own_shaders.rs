//! What GL can tell of a user's shaders and programs.

use super::{self as gl, ActiveVariable, ObjectKind, OwnState, ProgramInterface};

/// Room for a shader's source or its log, and for a name.
const TEXT_BYTES: usize = 64 << 10;
const NAME_BYTES: usize = 256;

/// The text that `fill` writes. It is given the room, and where to put the length and the text.
fn text(room: usize, fill: impl FnOnce(i32, *mut i32, *mut gl::types::GLchar)) -> String {
    let (mut length, mut bytes) = (0, vec![0u8; room]);
    fill(room as i32, &mut length, bytes.as_mut_ptr().cast());
    String::from_utf8_lossy(&bytes[..length as usize]).into_owned()
}

// SAFETY, for every call of `raw` in this file: the context is current, the path has just used its
// shader calls, and each query has room for its answer.
#[allow(clippy::undocumented_unsafe_blocks)]
impl OwnState {
    /// A shader's or a program's log, if it failed to compile or link.
    pub fn log_of_failure(&self, kind: ObjectKind, name: u32) -> Option<String> {
        let (raw, mut passed) = (&self.raw, 1);
        let log = text(TEXT_BYTES, |room, length, log| unsafe {
            if kind == ObjectKind::Shader {
                raw.GetShaderiv(name, gl::COMPILE_STATUS, &mut passed);
                raw.GetShaderInfoLog(name, room, length, log);
            } else {
                raw.GetProgramiv(name, gl::LINK_STATUS, &mut passed);
                raw.GetProgramInfoLog(name, room, length, log);
            }
        });
        (passed == 0).then_some(log)
    }

    /// The text that a shader was given.
    pub fn shader_source(&self, shader: u32) -> String {
        text(TEXT_BYTES, |room, length, into| unsafe {
            self.raw.GetShaderSource(shader, room, length, into)
        })
    }

    /// What a linked program reads.
    pub fn interface(&self, program: u32) -> ProgramInterface {
        let raw = &self.raw;
        let [attributes, uniforms] = [gl::ACTIVE_ATTRIBUTES, gl::ACTIVE_UNIFORMS].map(|which| {
            let (is_uniform, mut count) = (which == gl::ACTIVE_UNIFORMS, 0);
            unsafe { raw.GetProgramiv(program, which, &mut count) };
            let variable = |at| {
                let (mut length, mut kind, mut location) = (0, 0, -1);
                let name = text(NAME_BYTES, |room, written, name| unsafe {
                    if is_uniform {
                        raw.GetActiveUniform(
                            program,
                            at,
                            room,
                            written,
                            &mut length,
                            &mut kind,
                            name,
                        );
                        location = raw.GetUniformLocation(program, name);
                    } else {
                        raw.GetActiveAttrib(
                            program,
                            at,
                            room,
                            written,
                            &mut length,
                            &mut kind,
                            name,
                        );
                        location = raw.GetAttribLocation(program, name);
                    }
                });
                ActiveVariable {
                    name,
                    kind,
                    length,
                    location: (location >= 0).then_some(location.into()),
                }
            };
            (0..count as u32).map(variable).collect()
        });
        ProgramInterface { attributes, uniforms }
    }
}
