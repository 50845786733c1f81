//! The scene, as a user's path is handed it.

use crate::dataset::case::Motion;
use crate::dataset::scene::{Scene, Topology, Translation, VertexFormat};

/// What a path is handed beside its mesh. It copies what it keeps.
pub struct Given<'a> {
    /// What moves, now and a frame later. Timed frames show the two by turns.
    pub moments: &'a [Moment; 2],
    /// How many objects are wanted in each draw.
    pub batch: u32,
    /// Whether the translations change from frame to frame.
    pub objects_move: bool,
    /// Whether the positions do.
    pub vertices_move: bool,
    /// How we draw.
    pub shading: Shading,
}

impl<'a> Given<'a> {
    /// For two moments of a scene.
    pub fn of(scene: &Scene, moments: &'a [Moment; 2], shading: Shading) -> Self {
        Self {
            moments,
            batch: scene.case.batch.objects(scene.case.cubes),
            objects_move: scene.objects_move(),
            vertices_move: scene.case.motion == Motion::Vertices,
            shading,
        }
    }
}

/// Our shader, and what it is told.
#[derive(Clone, Copy, Default)]
pub struct Shading {
    /// The program, which is in use.
    pub program: u32,
    /// The location of its uniform `translation`.
    pub translation_location: i32,
    /// The projection times the view.
    pub camera: [f32; 16],
    /// From the eye's space to clip space.
    pub projection: [f32; 16],
    /// From the scene to the eye's space.
    pub view: [f32; 16],
    /// Towards the light, in the scene's space.
    pub light: [f32; 3],
}

/// A mesh as an array for each attribute that never moves.
#[allow(missing_docs)]
pub struct GivenMesh {
    pub colors: Box<[[f32; 3]]>,
    pub normals: Option<Box<[[f32; 3]]>>,
    pub texcoords: Option<Box<[[f32; 2]]>>,
    /// Three for each triangle.
    pub indices: Box<[u32]>,
}

impl GivenMesh {
    /// A scene's mesh at rest.
    pub fn of(scene: &Scene) -> Self {
        let (format, vertices) = (scene.mesh.format, || scene.mesh.vertices.iter());
        Self {
            colors: vertices().map(|vertex| vertex.color.into()).collect(),
            normals: (format != VertexFormat::Colored)
                .then(|| vertices().map(|vertex| vertex.normal.into()).collect()),
            texcoords: (format == VertexFormat::Textured)
                .then(|| vertices().map(|vertex| vertex.texcoord.into()).collect()),
            indices: Topology::of(&scene.mesh, scene.case.primitive).indices.into(),
        }
    }
}

/// What may move, at one frame.
pub struct Moment {
    /// Those of the mesh's vertices.
    pub positions: Box<[[f32; 3]]>,
    /// Where each object stands.
    pub translations: Box<[Translation]>,
}

impl Moment {
    /// A scene as it is now.
    pub fn of(scene: &Scene) -> Self {
        let positions =
            scene.mesh.vertices.iter().map(|it| scene.pose().vertex(it.position).into());
        Self { positions: positions.collect(), translations: scene.translations().into() }
    }

    /// Takes over another moment of the same scene. The arrays stay where they are.
    pub fn copy_from(&mut self, other: &Self) {
        self.positions.copy_from_slice(&other.positions);
        self.translations.copy_from_slice(&other.translations);
    }
}
