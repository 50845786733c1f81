//! What a context can draw, known without a call to it.

use crate::dataset::scene::SceneCache;
use crate::gl::Capabilities;
use crate::measure::plan::Job;

#[derive(Clone, Copy)]
pub struct Support<'a> {
    pub capabilities: &'a Capabilities,
    pub scenes: &'a SceneCache,
}

impl Support<'_> {
    /// Why a job cannot be drawn, if it cannot.
    pub fn refusal(self, job: &Job) -> Option<String> {
        match self.scenes.mesh_stats(&job.case) {
            Ok(mesh) => job.possible(self.capabilities, mesh).err().map(|why| why.to_string()),
            Err(error) => Some(format!("{error:#}")),
        }
    }
}
