//! The buffers that hold a scene's meshes.

use super::{CreateBuffer, MeshBuffers, Stream};
use crate::draw::prelude::*;

/// Buffers for each mesh; or, with `--motion streamed`, one that is refilled
/// between draws.
pub struct SceneBuffers {
    meshes: Vec<MeshBuffers>,
    stream: Option<Stream>,
}

impl SceneBuffers {
    /// Calls `create` for each array of vertices and of indices.
    ///
    /// # Safety
    /// `create` must return a buffer that holds exactly the data it is given.
    pub unsafe fn new<P: Probe>(
        gl: &Gl<P>,
        scene: &Scene,
        create: CreateBuffer<P>,
    ) -> Self {
        if scene.is_streamed() {
            let stream = Some(Stream::new(gl, scene, create));
            return Self { meshes: Vec::new(), stream };
        }
        let one = |mesh| MeshBuffers::new(gl, scene, mesh..mesh + 1, create);
        let meshes = gl.each_mesh(0..scene.meshes()).map(one).collect();
        Self { meshes, stream: None }
    }

    /// Runs at the start of each frame.
    pub fn upload_what_moved(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        if let Some(stream) = &mut self.stream {
            stream.start_frame(gl);
        } else if scene.vertices_move() {
            for mesh in gl.each_mesh(&mut self.meshes) {
                mesh.upload(gl, scene);
            }
        }
    }

    /// The stream, if the scene is streamed. It then has no other buffers.
    pub fn stream(&self) -> Option<&Stream> {
        self.stream.as_ref()
    }

    /// The buffers of one mesh.
    pub fn mesh(&self, number: usize) -> &MeshBuffers {
        &self.meshes[number]
    }

    /// Frees the buffers.
    pub fn delete(self, gl: &Gl<impl Probe>) {
        self.meshes.into_iter().for_each(|mesh| mesh.delete(gl));
        self.stream.into_iter().for_each(|stream| stream.delete(gl));
    }
}
