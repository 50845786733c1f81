//! The camera that circles the scene.

use std::f32::consts::{PI, TAU};

use glam::camera::rh::proj::opengl::perspective;
use glam::{Mat4, Quat, Vec3, vec3};

const FIELD_OF_VIEW: f32 = 30.0 * PI / 180.0;
const PITCH: f32 = 20.0 * PI / 180.0;
const FIRST_YAW: f32 = -32.0 * PI / 180.0;
/// The frames in which the camera goes round once.
pub const FRAMES_A_TURN: u32 = 1200;

/// Which way the scene is turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// About the upright axis, in radians.
    pub yaw: f32,
    /// Looking down, in radians.
    pub pitch: f32,
    /// 1 fits the whole scene; more is closer.
    pub zoom: f32,
}

impl Viewpoint {
    /// Where the orbit is at a frame. Before a flat mesh it swings to and fro.
    pub fn at(frame: u32, flat: bool) -> Self {
        let angle = (frame % FRAMES_A_TURN) as f32 / FRAMES_A_TURN as f32 * TAU;
        let yaw = if flat { FIRST_YAW * (2.0 * angle).cos() } else { FIRST_YAW - angle };
        Self { yaw, pitch: PITCH, zoom: 1.0 }
    }

    /// The view from the other side and from below, which has the faces that this one lacks.
    pub fn opposite(self) -> Self {
        Self { yaw: self.yaw + PI, pitch: -self.pitch, ..self }
    }

    /// The rotation from the scene's axes to the eye's.
    pub fn rotation(self) -> Quat {
        Quat::from_rotation_x(self.pitch) * Quat::from_rotation_y(self.yaw)
    }
}

/// A view and a projection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// From the scene to the eye.
    pub view: Mat4,
    /// From the eye to the screen.
    pub projection: Mat4,
}

impl Camera {
    /// Looks at a box around the origin from just far enough to hold it all the way round.
    pub fn new(half_size: Vec3, viewpoint: Viewpoint, aspect: f32) -> Self {
        let tangent = (FIELD_OF_VIEW / 2.0).tan();
        // How far the eye must be for the box to clear the top, the bottom and the sides.
        let mut needs = Vec3::ZERO;
        for step in 0..32 {
            let turn = Viewpoint { yaw: step as f32 / 32.0 * TAU, ..viewpoint }.rotation();
            for side in [Vec3::ONE, vec3(1.0, -1.0, 1.0)] {
                let Vec3 { x, y, z } = turn * (half_size * side);
                needs = needs.max(z + vec3(y, -y, x.abs() / aspect) / tangent);
            }
        }
        // The near corner reaches lowest, so the eye drops until top and bottom are as tight.
        let height = (needs.x - needs.y) / 2.0 * tangent / viewpoint.zoom.max(1.0);
        let fitting = needs.x.midpoint(needs.y).max(needs.z);
        let (distance, radius) = (1.03 * fitting / viewpoint.zoom, 1.2 * half_size.length());
        let near = (distance - radius).max(0.02 * radius);
        Self {
            view: Mat4::from_rotation_translation(
                viewpoint.rotation(),
                vec3(0.0, -height, -distance),
            ),
            projection: perspective(FIELD_OF_VIEW, aspect, near, distance + radius),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_scene_is_in_view_at_every_frame() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..2000 {
            let half_size = Vec3::from_array([(); 3].map(|()| 0.5 + 100.0 * random.f32().powi(3)));
            let viewpoint = Viewpoint::at(random.u32(..), random.bool());
            let camera = Camera::new(half_size, viewpoint, 0.4 + 2.0 * random.f32());
            let corner =
                half_size * Vec3::from_array([(); 3].map(|()| [-1.0, 1.0][random.usize(..2)]));
            let on_screen = (camera.projection * camera.view).project_point3(corner);
            assert!(on_screen.abs().max_element() <= 1.0, "{half_size} at {viewpoint:?}");
        }
    }
}
