//! The camera as the lecturer steers it.

use std::time::Duration;

use crate::scene::Viewpoint;

/// The orbit and the motion go by the clock, so that every mode turns at the same speed.
const FRAMES_A_SECOND: f64 = 60.0;

#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    pub paused: bool,
    pub zoom: f32,
    frame: f64,
    turned: egui::Vec2,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { paused: false, zoom: 1.0, frame: 0.0, turned: egui::Vec2::ZERO }
    }
}

impl Orbit {
    pub fn advance(&mut self, elapsed: Duration) {
        if !self.paused {
            self.frame += elapsed.as_secs_f64().min(0.25) * FRAMES_A_SECOND;
        }
    }

    pub fn frame(&self) -> u32 {
        self.frame as u32
    }

    /// Follows dragging and scrolling over a picture.
    pub fn steer(&mut self, response: &egui::Response) {
        self.turned += response.drag_delta() / 150.0;
        self.turned.y = self.turned.y.clamp(-1.8, 1.1);
        if response.hovered() {
            let scrolled =
                response.ctx.input_mut(|input| std::mem::take(&mut input.smooth_scroll_delta.y));
            self.zoom = (self.zoom * (scrolled / 300.0).exp()).clamp(0.3, 8.0);
        }
    }

    /// The orbit's own viewpoint, turned and zoomed.
    pub fn applied_to(&self, from: Viewpoint) -> Viewpoint {
        Viewpoint {
            yaw: from.yaw + self.turned.x,
            pitch: from.pitch + self.turned.y,
            zoom: self.zoom,
        }
    }
}
