//! Runs a case with no driver: the state that all modes share, the mode's set-up, and a frame.

use anyhow::{Result, bail};

use crate::dataset::case::{Pipeline, Size, Upload};
use crate::dataset::scene::{Scene, VertexFormat, tint};
use crate::draw::{Code, Mode, RING_REGIONS};
use crate::gl::{Capabilities, Gl, Listener};
use crate::measure::harness::{
    PATTERN, Pattern, Program, SceneColors, SceneState, Variant, View, WHITE,
};
use crate::measure::harness::{has_view_block, needs_vertex_array, textured_materials};

/// When a call is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Once, for every mode alike.
    Shared,
    /// Once, by the mode.
    SetUp,
    /// Before each frame.
    Camera,
    /// In every frame.
    Frame,
}

/// A case on a context, which need not exist.
pub struct TracedCase<'a> {
    mode: Mode,
    scene: &'a Scene,
    capabilities: &'a Capabilities,
    pub(super) view: View,
}

impl<'a> TracedCase<'a> {
    /// The case at its first frame.
    pub fn new(mode: Mode, scene: &'a Scene, capabilities: &'a Capabilities) -> Self {
        let view = View::new(scene, scene.viewpoint(0), Size::default().aspect());
        Self { mode, scene, capabilities, view }
    }

    /// Tells `listener` of every call, and `enter` of each phase. The frame is one in which every
    /// region of a buffer ring has been used; the frames before it are in no phase.
    pub fn run(&self, listener: &dyn Listener, enter: impl Fn(Option<Phase>)) -> Result<()> {
        let Self { mode, scene, capabilities, ref view } = *self;
        let (gl, instanced) = (&Gl::traced(capabilities, listener), mode.about.data.instanced);

        let Code::BuiltIn(factory) = mode.code else { bail!("{mode} is its own listing") };

        enter(Some(Phase::Shared));
        let has_shaders = scene.case.pipeline == Pipeline::Shader;
        let variants = gl.each_material(Variant::all(scene, instanced));
        let programs: Vec<_> = variants.map(|it| Program::new(gl, it)).collect::<Result<_>>()?;
        let texture = |material| Pattern::of(scene).create(gl, tint(material));
        let textures: Vec<u32> = gl.each_material(textured_materials(scene)).map(texture).collect();
        if scene.mesh.format == VertexFormat::Textured && textures.is_empty() {
            PATTERN.create(gl, WHITE);
        }
        if needs_vertex_array(capabilities.api, instanced) {
            // SAFETY: there is no driver.
            unsafe { gl.BindVertexArray(&gl.GenVertexArray()) };
        }
        let view_buffer = (has_shaders && has_view_block(capabilities)).then(|| gl.GenBuffer());
        let state = SceneState::set(gl, scene, &programs, &textures, SceneColors::DARK);

        enter(Some(Phase::SetUp));
        let mut path = factory.set_up_traced(gl, scene);

        enter(Some(Phase::Camera));
        view.send(gl, &programs, view_buffer.as_ref());

        let lead_in = if scene.case.upload == Upload::Persistent { RING_REGIONS } else { 0 };
        for frame in 0..=lead_in {
            enter((frame == lead_in).then_some(Phase::Frame));
            state.clear(gl);
            path.update_any(gl, scene);
            state.passes(gl, scene, view, |pass| path.draw_any(gl, pass));
            gl.Flush();
        }
        Ok(())
    }
}
