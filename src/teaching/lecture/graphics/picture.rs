//! An off-screen target that egui can show.

use anyhow::{Context, Result};
use egui::TextureId;

use super::drawing::Drawing;
use crate::dataset::case::Size;
use crate::measure::harness::{FrameParams, PreparedCase, Target};
use crate::teaching::lecture::orbit::Orbit;

pub struct ShownTarget {
    pub target: Target,
    pub id: TextureId,
}

impl ShownTarget {
    /// The target in `slot`, made anew if it does not have this size.
    pub fn sized<'a>(
        slot: &'a mut Option<Self>,
        size: Size,
        drawing: &mut Drawing,
    ) -> Result<&'a Self> {
        if let Some(shown) = slot.take().filter(|shown| shown.target.size == size) {
            return Ok(slot.insert(shown));
        }
        let renderer = &drawing.bench.renderer;
        let target = Target::new(renderer, size)?;
        target.clear(renderer.scene_colors.get().background);
        let texture = target.texture.and_then(|name| renderer.device.glow_texture(name));
        let texture = texture.context("the picture is not a texture")?;
        Ok(slot.insert(Self { target, id: drawing.host.register_texture(texture) }))
    }
}

/// Moves a scene to the present moment, and returns its frame as the camera is steered.
pub fn steered<'a>(
    prepared: &mut PreparedCase,
    target: &'a Target,
    orbit: &Orbit,
) -> FrameParams<'a> {
    let params = prepared.frame_params(target, orbit.frame());
    FrameParams { viewpoint: orbit.applied_to(params.viewpoint), ..params }
}

/// Draws one frame that is not timed.
pub fn draw_once(prepared: &mut PreparedCase, params: FrameParams) -> Result<()> {
    prepared.with_state(params, |frames| frames.submit())
}
