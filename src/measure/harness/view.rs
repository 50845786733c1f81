//! What the camera gives GL before each frame.

use glam::{Vec3, vec3};

use super::program::Program;
use crate::dataset::scene::{Scene, Viewpoint};
use crate::gl::{self, Buffer, Gl, Probe};

/// Towards the light, seen from the eye.
pub const LIGHT: Vec3 = vec3(-0.36, 0.48, 0.8);

/// The shader's `View`.
#[derive(Clone, Copy, Default, bytemuck::NoUninit)]
#[repr(C)]
pub struct ViewBlock {
    pub camera: [f32; 16],
    pub light: [f32; 4],
}

/// The camera at one frame, for the shader and for the fixed pipeline.
#[derive(Default)]
pub struct View {
    pub block: ViewBlock,
    pub projection_matrix: [f32; 16],
    pub view_matrix: [f32; 16],
}

impl View {
    pub fn new(scene: &Scene, viewpoint: Viewpoint, aspect: f32) -> Self {
        let camera = scene.camera(viewpoint, aspect);
        Self {
            block: ViewBlock {
                camera: (camera.projection * camera.view).to_cols_array(),
                light: (viewpoint.rotation().inverse() * LIGHT).extend(0.0).to_array(),
            },
            projection_matrix: camera.projection.to_cols_array(),
            view_matrix: camera.view.to_cols_array(),
        }
    }

    /// `buffer` is for the shader's block, where the context has those.
    pub fn send(&self, gl: &Gl<impl Probe>, programs: &[Program], buffer: Option<&Buffer>) {
        match (programs, buffer) {
            ([], _) => {
                gl.MatrixMode(gl::PROJECTION);
                gl.LoadMatrixf(&self.projection_matrix);
                gl.MatrixMode(gl::MODELVIEW);
                gl.LoadMatrixf(&self.view_matrix);
            }
            // SAFETY: the buffer is our own, and gets the whole block.
            (_, Some(buffer)) => unsafe {
                gl.BindBufferBase(gl::UNIFORM_BUFFER, 0, buffer);
                gl.BufferData(gl::UNIFORM_BUFFER, bytemuck::bytes_of(&self.block), gl::STATIC_DRAW);
            },
            (_, None) => {
                for program in gl.each_material(programs.iter()) {
                    if programs.len() > 1 {
                        gl.UseProgram(program.name);
                    }
                    gl.UniformMatrix4fv(program.camera, &self.block.camera);
                    if let Some(light) = program.light {
                        gl.Uniform4fv(light, &self.block.light);
                    }
                }
            }
        }
    }
}
