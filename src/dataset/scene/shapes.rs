//! The built-in meshes.

use glam::{Vec2, Vec3, vec2, vec3};
use hashbrown::HashMap;

use super::{Face, Mesh, MeshStats, Vertex, VertexFormat, cube};
use crate::dataset::case::{Shape, Subdivide};

fn cube_corner(number: u32) -> Vertex {
    let (position, color) = cube::CORNERS[number as usize];
    Vertex { position: position.into(), color: color.into(), ..Vertex::default() }
}

fn cube_with_own_faces() -> Mesh {
    const TEXCOORDS: [Vec2; 4] = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
    let vertices = cube::quads().into_iter().flat_map(|face| {
        let corners = face.map(cube_corner);
        let normal = corners.iter().map(|corner| corner.position).sum::<Vec3>().normalize();
        let with = move |(corner, texcoord)| Vertex { normal, texcoord, ..corner };
        corners.into_iter().zip(TEXCOORDS).map(with)
    });
    let faces = (0..6).map(|face| Face::Quad([0, 1, 2, 3].map(|corner| 4 * face + corner)));
    Mesh::new(VertexFormat::Textured, vertices.collect(), faces.collect())
}

fn base(shape: Shape) -> Mesh {
    let colored = |vertices: &[Vertex], faces: &[Face]| {
        Mesh::new(VertexFormat::Colored, vertices.into(), faces.into())
    };
    // Flat shapes borrow the colours of cube corners that differ in all three channels.
    let flat =
        |(x, y, color): (f32, f32, u32)| Vertex { position: vec3(x, y, 0.0), ..cube_corner(color) };
    match shape {
        Shape::Cube => {
            colored(&[0, 1, 2, 3, 4, 5, 6, 7].map(cube_corner), &cube::quads().map(Face::Quad))
        }
        Shape::CubeFaces => cube_with_own_faces(),
        Shape::Tetrahedron => colored(
            &[7, 1, 2, 4].map(cube_corner),
            &[[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]].map(Face::Triangle),
        ),
        Shape::Quad => colored(
            &[(-0.5, -0.5, 4), (0.5, -0.5, 1), (0.5, 0.5, 3), (-0.5, 0.5, 6)].map(flat),
            &[Face::Quad([0, 1, 2, 3])],
        ),
        Shape::Triangle => colored(
            &[(-0.5, -0.5, 1), (0.5, -0.5, 2), (0.0, 0.5, 4)].map(flat),
            &[Face::Triangle([0, 1, 2])],
        ),
    }
}

/// The size of [`build`]'s mesh, without building it.
pub fn mesh_stats(shape: Shape, Subdivide(parts): Subdivide) -> MeshStats {
    let (base, n) = (base(shape).stats(), u64::from(parts));
    let triangles = base.triangles * n * n;
    let vertices = match shape {
        Shape::Cube | Shape::Tetrahedron => triangles / 2 + 2,
        Shape::CubeFaces | Shape::Quad => base.triangles / 2 * (n + 1) * (n + 1),
        Shape::Triangle => (n + 1) * (n + 2) / 2,
    };
    MeshStats { vertices, triangles, ..base }
}

/// A built-in mesh with each edge cut into parts. Faces that shared an edge still do.
pub fn build(shape: Shape, Subdivide(n): Subdivide) -> Mesh {
    let base = base(shape);
    if n == 1 {
        return base;
    }
    let mut cut = Cut { base: &base, vertices: Vec::new(), on_edges: HashMap::new() };
    let mut faces = Vec::new();
    for face in &base.faces {
        let mut below: Vec<u32> = Vec::new();
        for j in 0..=n {
            let row: Vec<u32> = match *face {
                Face::Quad([a, b, c, d]) => (0..=n)
                    .map(|i| {
                        [(a, (n - i) * (n - j)), (b, i * (n - j)), (c, i * j), (d, (n - i) * j)]
                    })
                    .map(|weights| cut.blend(&weights))
                    .collect(),
                Face::Triangle([a, b, c]) => {
                    (0..=n - j).map(|i| cut.blend(&[(a, n - i - j), (b, i), (c, j)])).collect()
                }
            };
            for (i, pair) in below.windows(2).enumerate() {
                if let Face::Quad(_) = face {
                    faces.push(Face::Quad([pair[0], pair[1], row[i + 1], row[i]]));
                } else {
                    faces.push(Face::Triangle([pair[0], pair[1], row[i]]));
                    faces.extend(
                        row.get(i + 1).map(|&next| Face::Triangle([pair[1], next, row[i]])),
                    );
                }
            }
            below = row;
        }
    }
    Mesh::new(base.format, cut.vertices, faces)
}

struct Cut<'a> {
    base: &'a Mesh,
    vertices: Vec<Vertex>,
    on_edges: HashMap<Vec<(u32, u32)>, u32>,
}

impl Cut<'_> {
    /// The number of the vertex that is this weighted mean of base vertices.
    fn blend(&mut self, weights: &[(u32, u32)]) -> u32 {
        let next = self.vertices.len() as u32;
        let used = weights.iter().copied().filter(|&(_, weight)| weight > 0);
        if used.clone().count() <= 2 {
            let mut key: Vec<_> = used.clone().collect();
            key.sort_unstable();
            let number = *self.on_edges.entry(key).or_insert(next);
            if number != next {
                return number;
            }
        }
        let total: u32 = weights.iter().map(|&(_, weight)| weight).sum();
        let mut blend = Vertex {
            normal: self.base.vertices[weights[0].0 as usize].normal,
            ..Vertex::default()
        };
        for (corner, weight) in used {
            let (from, share) = (self.base.vertices[corner as usize], weight as f32 / total as f32);
            blend.position += share * from.position;
            blend.color += share * from.color;
            blend.texcoord += share * from.texcoord;
        }
        self.vertices.push(blend);
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::case::{Primitive, Value};
    use crate::dataset::scene::Topology;

    #[test]
    fn every_triangle_is_wound_outward() {
        for (shape, parts) in Shape::choices().into_iter().flat_map(|s| [(s, 1), (s, 2), (s, 7)]) {
            let mesh = build(shape, Subdivide(parts));
            for triangle in mesh.faces.iter().flat_map(Face::triangles) {
                let [a, b, c] = triangle.map(|corner| mesh.vertices[corner as usize]);
                let facing = (b.position - a.position).cross(c.position - a.position).normalize();
                let outward = if mesh.is_flat() { Vec3::Z } else { a.position };
                assert!(facing.dot(outward) > 0.2, "{shape} in {parts}: {triangle:?}");
                assert!(mesh.format == VertexFormat::Colored || facing.dot(a.normal) > 0.999);
            }
        }
    }

    #[test]
    fn the_cube_is_drawn_with_the_indices_of_its_table() {
        let drawn = Topology::of(&base(Shape::Cube), Primitive::Triangles).indices;
        assert_eq!(drawn, cube::INDICES.as_flattened());
    }

    #[test]
    fn the_size_is_known_without_building() {
        for (shape, parts) in Shape::choices().into_iter().flat_map(|s| [(s, 1), (s, 2), (s, 9)]) {
            let parts = Subdivide(parts);
            assert_eq!(mesh_stats(shape, parts), build(shape, parts).stats(), "{shape} in {parts}");
        }
        assert_eq!(mesh_stats(Shape::Cube, Subdivide(1)).vertices, 8);
        assert_eq!(mesh_stats(Shape::CubeFaces, Subdivide(1)).vertices, 24);
    }
}
