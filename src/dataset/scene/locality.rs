//! Orders a loaded model so that indices pay. A vertex is reused only while the GPU still has it,
//! and scanners write faces in an order that has long forgotten it by its next use.

use glam::Vec3;

use super::{Face, Vertex};

/// Sorts faces along a space-filling curve through the unit cube, and numbers the vertices in the
/// order of their first use. Each face keeps its corners and its winding.
pub fn reorder(vertices: &[Vertex], mut faces: Vec<Face>) -> (Vec<Vertex>, Vec<Face>) {
    faces.sort_by_cached_key(|face| {
        let corners = face.corners().iter().map(|&corner| vertices[corner as usize].position);
        z_order(corners.fold(Vec3::INFINITY, Vec3::min))
    });
    let (mut used, mut numbers) = (Vec::with_capacity(vertices.len()), vec![None; vertices.len()]);
    let mut renumber = |old: u32| {
        *numbers[old as usize].get_or_insert_with(|| {
            used.push(vertices[old as usize]);
            used.len() as u32 - 1
        })
    };
    for face in &mut faces {
        *face = match *face {
            Face::Triangle(corners) => Face::Triangle(corners.map(&mut renumber)),
            Face::Quad(corners) => Face::Quad(corners.map(&mut renumber)),
        };
    }
    (used, faces)
}

/// The bits of x, y and z, interleaved.
fn z_order(position: Vec3) -> u64 {
    let cell = ((position + 0.5) * 65535.0).as_u64vec3().to_array();
    (0..48).map(|bit| (cell[bit % 3] >> (bit / 3) & 1) << bit).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::case::{Shape, Subdivide};
    use crate::dataset::scene::shapes::build;

    /// The vertices transformed by a GPU that remembers the last 32.
    fn transforms(faces: &[Face]) -> usize {
        let mut done: Vec<u32> = Vec::new();
        for &corner in faces.iter().flat_map(Face::corners) {
            if !done[done.len().saturating_sub(32)..].contains(&corner) {
                done.push(corner);
            }
        }
        done.len()
    }

    #[test]
    fn a_shuffled_model_keeps_its_faces_and_gains_reuse() {
        let mut mesh = build(Shape::Cube, Subdivide(20));
        fastrand::Rng::with_seed(11).shuffle(&mut mesh.faces);
        let (vertices, faces) = reorder(&mesh.vertices, mesh.faces.clone());
        let spelled_out = |vertices: &[Vertex], faces: &[Face]| {
            let corner =
                |&corner: &u32| vertices[corner as usize].position.to_array().map(f32::to_bits);
            let mut all: Vec<Vec<_>> =
                faces.iter().map(|face| face.corners().iter().map(corner).collect()).collect();
            all.sort();
            all
        };
        assert_eq!(spelled_out(&vertices, &faces), spelled_out(&mesh.vertices, &mesh.faces));
        assert!(2 * transforms(&faces) < transforms(&mesh.faces));
    }
}
