//! One model, before anything is decided about how to store or draw it.

use glam::{Vec2, Vec3};

/// Which attributes a mesh's vertices have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VertexFormat {
    /// Colour and position.
    Colored,
    /// Colour, normal and position.
    Lit,
    /// Texture coordinate, colour, normal and position.
    Textured,
}

/// A vertex with every attribute; the mesh's format says which are used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Vertex {
    pub position: Vec3,
    pub color: Vec3,
    pub normal: Vec3,
    pub texcoord: Vec2,
}

/// A face, by its vertices' numbers, counter-clockwise seen from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Face {
    Triangle([u32; 3]),
    Quad([u32; 4]),
}

impl Face {
    /// The vertices' numbers, in order.
    pub fn corners(&self) -> &[u32] {
        match self {
            Self::Triangle(corners) => corners,
            Self::Quad(corners) => corners,
        }
    }

    /// The face as triangles; a quad is cut from its first corner to its third.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let corners = self.corners();
        corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])
    }
}

/// A model that fits the unit cube around the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// Which attributes are used.
    pub format: VertexFormat,
    /// The vertices.
    pub vertices: Vec<Vertex>,
    /// The faces.
    pub faces: Vec<Face>,
    /// Half the bounding box.
    pub half_size: Vec3,
}

/// A mesh in numbers, which are known before it is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshStats {
    /// Which attributes it has.
    pub format: VertexFormat,
    /// How many vertices.
    pub vertices: u64,
    /// How many triangles.
    pub triangles: u64,
    /// Whether every face is a quad.
    pub all_quads: bool,
}

/// Rounds to 16.16 fixed point. Sums of such numbers are exact, so a vertex lands on the same
/// pixel whether the CPU or a shader adds its translation, as a float or as `GL_FIXED`.
pub fn snap(position: Vec3) -> Vec3 {
    (position * 65536.0).round() / 65536.0
}

impl Mesh {
    pub(super) fn new(format: VertexFormat, mut vertices: Vec<Vertex>, faces: Vec<Face>) -> Self {
        vertices.iter_mut().for_each(|vertex| vertex.position = snap(vertex.position));
        let half_size = vertices.iter().map(|v| v.position.abs()).fold(Vec3::ZERO, Vec3::max);
        Self { format, vertices, faces, half_size }
    }

    /// Whether it has only a front, which the camera then keeps to.
    pub fn is_flat(&self) -> bool {
        self.half_size.z == 0.0
    }

    /// The mesh in numbers.
    pub fn stats(&self) -> MeshStats {
        let quads = self.faces.iter().filter(|face| matches!(face, Face::Quad(_))).count();
        MeshStats {
            format: self.format,
            vertices: self.vertices.len() as u64,
            triangles: (self.faces.len() + quads) as u64,
            all_quads: quads == self.faces.len(),
        }
    }
}
