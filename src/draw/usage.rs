//! The usage hint that goes with a buffer's data.

use crate::dataset::case::{Api, Batching, Usage};
use crate::dataset::scene::Scene;
use crate::gl::{self, Gl, Probe};

/// The hint for one of a scene's buffers. `--usage` is for those that move, or for all if none
/// does.
pub fn usage_hint(gl: &Gl<impl Probe>, scene: &Scene, moves: bool) -> u32 {
    let others_move =
        scene.vertices_move() || scene.objects_move() && scene.case.batch != Batching::PerObject;
    match scene.case.usage {
        _ if others_move && !moves => gl::STATIC_DRAW,
        Usage::Auto if moves => stream_hint(gl),
        Usage::Auto | Usage::StaticDraw => gl::STATIC_DRAW,
        Usage::StaticRead => gl::STATIC_READ,
        Usage::StaticCopy => gl::STATIC_COPY,
        Usage::DynamicDraw => gl::DYNAMIC_DRAW,
        Usage::DynamicRead => gl::DYNAMIC_READ,
        Usage::DynamicCopy => gl::DYNAMIC_COPY,
        Usage::StreamDraw => gl::STREAM_DRAW,
        Usage::StreamRead => gl::STREAM_READ,
        Usage::StreamCopy => gl::STREAM_COPY,
    }
}

/// `GL_STREAM_DRAW`, or the nearest that ES 1.1 has.
pub fn stream_hint(gl: &Gl<impl Probe>) -> u32 {
    if gl.capabilities.api == Api::Es1 { gl::DYNAMIC_DRAW } else { gl::STREAM_DRAW }
}
