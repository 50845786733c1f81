//! Where the objects stand, and how they move.

use glam::{Quat, UVec3, Vec3, uvec3, vec3};

use super::snap;
use crate::dataset::case::Motion;

/// Centre to centre. Closer together, overdraw would drown the differences between the paths.
pub const SPACING: f32 = 2.25;
/// How far an object strays from its cell.
pub const STRAY: f32 = 0.5;
/// How fast the wave's phase changes along each axis, in radians a unit.
pub const WAVE: Vec3 = vec3(0.24, 0.08, 0.16);
/// The most that a mesh twists, in radians for each unit of height.
pub const TWIST: f32 = 0.7;
/// The most that a mesh stretches, as a share of its height.
pub const STRETCH: f32 = 0.2;
/// The phase at frame 0, where a moving scene already differs from a still one.
pub const FIRST_PHASE: f32 = 0.6;
/// The frames after which the motion repeats.
pub const FRAMES_A_CYCLE: u32 = 120;

/// A block of cells, filled layer by layer from the bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lattice {
    cells: UVec3,
}

impl Lattice {
    /// The lattice for `count` objects, shaped to fill a wide screen from any side.
    pub fn new(count: u32) -> Self {
        let layers = (f64::from(count) / 5.5).cbrt().round().max(1.0) as u32;
        let per_layer = count.div_ceil(layers);
        let across = f64::from(per_layer).sqrt().ceil() as u32;
        let deep = per_layer.div_ceil(across);
        Self { cells: uvec3(across, count.div_ceil(across * deep), deep) }
    }

    /// A square tower for up to `capacity` objects, shaped to fill a picture of this aspect.
    pub fn tower(capacity: u32, aspect: f32) -> Self {
        let height_to_side = (1.75 / aspect - 0.55).clamp(0.4, 3.0);
        let side = (capacity as f32 / height_to_side).cbrt().round().max(1.0) as u32;
        Self { cells: uvec3(side, capacity.div_ceil(side * side), side) }
    }

    /// How many cells there are along each axis.
    pub fn cells(self) -> UVec3 {
        self.cells
    }

    /// From the middle to the centre of a corner cell.
    pub fn half_size(self) -> Vec3 {
        (self.cells - 1).as_vec3() * SPACING / 2.0
    }

    /// The centres of the first `count` cells, in the order of drawing: from the top down, and
    /// every other layer backwards. So a frame hides as many pixels early from one side as from
    /// another, and its time does not swing with the orbit.
    pub fn centres(self, count: u32) -> impl Iterator<Item = Vec3> {
        (0..count).map(move |cell| self.centre(cell, count))
    }

    /// One of those centres.
    pub fn centre(self, cell: u32, count: u32) -> Vec3 {
        let (UVec3 { x: across, z: deep, .. }, from_bottom) = (self.cells, count - 1 - cell);
        let (layer, within) = (from_bottom / (across * deep), from_bottom % (across * deep));
        let within = if layer % 2 == 0 { within } else { across * deep - 1 - within };
        uvec3(within % across, layer, within / across).as_vec3() * SPACING - self.half_size()
    }
}

/// The state of the motion at one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    motion: Motion,
    phase: f32,
}

impl Pose {
    /// The pose at a frame.
    pub fn new(motion: Motion, frame: u32) -> Self {
        let part = (frame % FRAMES_A_CYCLE) as f32 / FRAMES_A_CYCLE as f32;
        Self { motion, phase: FIRST_PHASE + part * std::f32::consts::TAU }
    }

    /// How far beyond its resting size the scene can reach.
    pub fn reach(self) -> f32 {
        match self.motion {
            Motion::None => 0.0,
            Motion::Objects | Motion::Streamed => STRAY,
            Motion::Vertices => 0.1,
        }
    }

    /// An object's translation: a wave runs through the lattice.
    pub fn translation(self, cell: Vec3) -> Vec3 {
        if !matches!(self.motion, Motion::Objects | Motion::Streamed) {
            return cell;
        }
        let (sin, cos) = (self.phase + cell.dot(WAVE)).sin_cos();
        cell + snap(STRAY * vec3(0.5 * cos, sin, 0.5 * cos))
    }

    /// A vertex's position: the mesh twists and stretches.
    pub fn vertex(self, position: Vec3) -> Vec3 {
        if self.motion != Motion::Vertices {
            return position;
        }
        let twist = Quat::from_rotation_y(TWIST * self.phase.sin() * position.y);
        snap(twist * position * vec3(1.0, 1.0 + STRETCH * self.phase.cos(), 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_object_has_a_cell_of_its_own_inside_the_block() {
        let mut random = fastrand::Rng::with_seed(5);
        for count in (1..50).chain((0..20).map(|_| random.u32(50..5000))) {
            let lattice = Lattice::new(count);
            let centres: Vec<Vec3> = lattice.centres(count).collect();
            assert!(centres.iter().all(|centre| centre.abs().cmple(lattice.half_size()).all()));
            let cells: hashbrown::HashSet<_> =
                centres.iter().map(|p| (*p * 8.0).as_ivec3()).collect();
            assert_eq!(cells.len(), count as usize);
        }
    }
}
