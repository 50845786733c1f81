//! The camera as the lecturer steers it.

use std::time::Duration;

use crate::dataset::scene::Viewpoint;

/// The orbit and the motion go by the clock, so that every mode turns at the same speed.
const FRAMES_A_SECOND: f64 = 60.0;

/// One frame's dragging and zooming.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    /// In radians.
    pub turn: egui::Vec2,
    /// A factor.
    pub zoom: f32,
}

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

    pub fn steer(&mut self, steering: Steering) {
        self.turned += steering.turn;
        self.turned.y = self.turned.y.clamp(-1.8, 1.1);
        self.zoom = (self.zoom * steering.zoom).clamp(0.3, 8.0);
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
