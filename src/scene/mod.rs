//! The dataset that every path draws: meshes, placement, camera and motion. No GL here.

mod cache;
mod camera;
mod geometry;
mod lattice;
mod layout;
mod locality;
mod mesh;
mod obj;
pub mod shapes;
mod split;
mod topology;

use std::rc::Rc;

use glam::Vec3;

use crate::case::{Case, Motion, Primitive, Style};
pub use cache::{Packing, SceneCache};
pub use camera::{Camera, Viewpoint};
pub use geometry::{Draw, IndexType, Layer, Section};
pub use lattice::{Lattice, Pose};
pub use layout::{
    ArrayLayout, Attribute, ColoredVertex, Field, LitVertex, TexturedVertex, Vertices,
};
pub use mesh::{Face, Mesh, MeshStats, Vertex, VertexFormat, snap};
pub use obj::MAX_MODEL_BYTES;
pub use split::{Piece, split};
pub use topology::Topology;

/// Where an object stands.
pub type Place = [f32; 3];

/// The place of a model that needs none.
pub const ORIGIN: &[Place] = &[[0.0; 3]];

/// One array of vertex data in the program's own memory.
pub struct VertexArray {
    /// Its shape.
    pub layout: ArrayLayout,
    /// Whether it changes from frame to frame.
    pub moves: bool,
    words: Rc<Vec<u32>>,
}

impl VertexArray {
    /// The data.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }
}

/// A case's data at one frame, stored as its flags say.
///
/// The arrays hold the *model*: one mesh, or when the scene is baked, every object's copy of it.
pub struct Scene {
    /// The flags.
    pub case: Case,
    /// The mesh at rest.
    pub mesh: Rc<Mesh>,
    /// One array, or one for each attribute.
    pub arrays: Vec<VertexArray>,
    /// Whether the model is the whole scene, with the places already added.
    pub baked: bool,
    /// The cells that the objects stand in.
    pub lattice: Lattice,
    places: Rc<Vec<Place>>,
    geometry: Rc<Geometry>,
    frame: Option<u32>,
}

struct Geometry {
    /// The mesh vertices that each piece stores.
    pieces: Vec<Vec<u32>>,
    layers: Vec<Layer>,
}

/// What a case draws of its mesh: the chosen primitive, then the edges if the style has them.
pub fn topologies(mesh: &Mesh, case: &Case) -> Vec<Topology> {
    let edges = (case.style == Style::Edges).then_some(Primitive::Lines);
    [case.primitive].into_iter().chain(edges).map(|kind| Topology::of(mesh, kind)).collect()
}

impl Scene {
    /// The faces, then the edges if the style has them.
    pub fn layers(&self) -> &[Layer] {
        &self.geometry.layers
    }

    /// The shape of each array.
    pub fn layouts(&self) -> impl Iterator<Item = &ArrayLayout> {
        self.arrays.iter().map(|array| &array.layout)
    }

    /// Where each object stands now.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Whether the places change from frame to frame.
    pub fn places_move(&self) -> bool {
        self.case.motion == Motion::Objects
    }

    /// Whether the model's vertices change from frame to frame.
    pub fn vertices_move(&self) -> bool {
        self.arrays.iter().any(|array| array.moves)
    }

    /// The model's vertices. Only for a path that takes no `--layout`.
    pub fn vertices(&self) -> Vertices<'_> {
        let bytes = self.arrays[0].bytes();
        match self.mesh.format {
            VertexFormat::Colored => Vertices::Colored(bytemuck::cast_slice(bytes)),
            VertexFormat::Lit => Vertices::Lit(bytemuck::cast_slice(bytes)),
            VertexFormat::Textured => Vertices::Textured(bytemuck::cast_slice(bytes)),
        }
    }

    /// One object's vertices at rest, in the order stored.
    pub fn stored_vertices(&self) -> impl Iterator<Item = Vertex> {
        self.geometry.pieces.iter().flatten().map(|&vertex| self.mesh.vertices[vertex as usize])
    }

    /// The state of the motion now.
    pub fn pose(&self) -> Pose {
        Pose::new(self.case.motion, self.frame.unwrap_or(0))
    }

    /// Where the orbit is at a frame.
    pub fn viewpoint(&self, frame: u32) -> Viewpoint {
        Viewpoint::at(frame, self.mesh.is_flat())
    }

    /// A camera that holds the whole scene.
    pub fn camera(&self, viewpoint: Viewpoint, aspect: f32) -> Camera {
        let half_size = self.lattice.half_size() + self.mesh.half_size + self.pose().reach();
        Camera::new(half_size, viewpoint, aspect)
    }

    /// Moves everything to where it is at a frame. This is the program's work, not the path's,
    /// and is never timed.
    pub fn advance(&mut self, frame: u32) {
        if self.frame.replace(frame) == Some(frame) {
            return;
        }
        let pose = self.pose();
        if self.places_move() {
            let cells = self.lattice.places(self.case.cubes.0);
            for (place, cell) in Rc::make_mut(&mut self.places).iter_mut().zip(cells) {
                *place = pose.place(cell).to_array();
            }
        }
        for array in self.arrays.iter_mut().filter(|array| array.moves) {
            let positions: Vec<Vec3> =
                self.mesh.vertices.iter().map(|v| pose.vertex(v.position)).collect();
            let bases = if self.baked { &self.places } else { ORIGIN };
            let words = Rc::make_mut(&mut array.words);
            self.geometry.write_positions(&positions, &array.layout, bases, words);
        }
    }
}

impl Geometry {
    /// One array of a model that has a copy of the mesh at each of `bases`.
    fn fill(&self, mesh: &Mesh, layout: &ArrayLayout, bases: &[Place]) -> Vec<u32> {
        let vertices = bases.len() * self.pieces.iter().map(Vec::len).sum::<usize>();
        let mut words = Vec::with_capacity(vertices * layout.stride / 4);
        for piece in &self.pieces {
            let start = words.len();
            piece
                .iter()
                .for_each(|&vertex| layout.encode(&mesh.vertices[vertex as usize], &mut words));
            let first_copy = start..words.len();
            (1..bases.len()).for_each(|_| words.extend_from_within(first_copy.clone()));
        }
        let positions: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        self.write_positions(&positions, layout, bases, &mut words);
        words
    }

    fn write_positions(
        &self,
        positions: &[Vec3],
        layout: &ArrayLayout,
        bases: &[Place],
        words: &mut [u32],
    ) {
        let Some(field) = layout.field(Attribute::Position) else { return };
        let mut stored = words.chunks_exact_mut(layout.stride / 4);
        for piece in &self.pieces {
            for &base in bases {
                for (&vertex, stored) in piece.iter().zip(&mut stored) {
                    let position = field.encode(positions[vertex as usize] + Vec3::from(base));
                    stored[field.offset / 4..][..3].copy_from_slice(&position);
                }
            }
        }
    }
}
