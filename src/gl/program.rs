//! Compiling and linking shaders.

use std::ffi::CString;

use anyhow::{Result, ensure};

use super::{self as gl, Device, Feature};

/// The longest message of a compiler that is shown.
const LOG_BYTES: usize = 2000;

impl Device {
    /// A program from the source of each stage, with its attributes at the slots given.
    pub(crate) fn link_program<'a>(
        &self,
        stages: &[(u32, String)],
        slots: impl Iterator<Item = (&'a str, u32)>,
    ) -> Result<u32> {
        self.capabilities.require(Feature::Shaders).map_err(anyhow::Error::msg)?;
        let raw = &self.raw;
        let (mut succeeded, mut length, mut log) = (0, 0, [0u8; LOG_BYTES]);
        let text =
            |log: &[u8], length| String::from_utf8_lossy(&log[..length as usize]).into_owned();
        // SAFETY: each string is passed with its length or its terminator, and the log with the
        // room that it has.
        unsafe {
            let program = raw.CreateProgram();
            for (stage, source) in stages {
                let shader = raw.CreateShader(*stage);
                raw.ShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as i32));
                raw.CompileShader(shader);
                raw.GetShaderiv(shader, gl::COMPILE_STATUS, &mut succeeded);
                raw.GetShaderInfoLog(
                    shader,
                    LOG_BYTES as i32,
                    &mut length,
                    log.as_mut_ptr().cast(),
                );
                raw.AttachShader(program, shader);
                raw.DeleteShader(shader);
                self.check()?;
                ensure!(succeeded != 0, "the driver refused a shader: {}", text(&log, length));
            }
            for (name, slot) in slots {
                raw.BindAttribLocation(program, slot, CString::new(name)?.as_ptr());
            }
            raw.LinkProgram(program);
            raw.GetProgramiv(program, gl::LINK_STATUS, &mut succeeded);
            raw.GetProgramInfoLog(program, LOG_BYTES as i32, &mut length, log.as_mut_ptr().cast());
            self.check()?;
            ensure!(succeeded != 0, "the driver refused the shaders: {}", text(&log, length));
            Ok(program)
        }
    }

    /// Where a program has a uniform; -1 if it has none of that name.
    pub(crate) fn uniform_location(&self, program: u32, name: &str) -> i32 {
        let name = CString::new(name).unwrap_or_default();
        // SAFETY: the name is terminated.
        unsafe { self.raw.GetUniformLocation(program, name.as_ptr()) }
    }
}
