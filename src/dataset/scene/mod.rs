//! The dataset that every path draws: meshes, translations, camera and motion. No GL here.

mod cache;
mod camera;
mod cube;
mod geometry;
mod groups;
mod lattice;
mod layout;
mod locality;
mod mesh;
mod obj;
mod order;
pub mod shapes;
mod split;
mod topology;

use std::iter::zip;
use std::mem::swap;
use std::ops::{Deref, Range};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec3;

use crate::dataset::case::{Case, Motion, Primitive, Style};
pub use cache::{Packing, SceneCache};
pub(crate) use camera::FRAMES_A_TURN;
pub use camera::{Camera, Viewpoint};
pub use geometry::{Draw, IndexLimits, IndexType, StoredBatch, StoredPass};
pub use groups::{Cut, StoredGroup};
pub(crate) use lattice::{FIRST_PHASE, FRAMES_A_CYCLE, SPACING, STRAY, STRETCH, TWIST, WAVE};
pub use lattice::{Lattice, Pose};
pub use layout::{ArrayLayout, Attribute, ColoredVertex, Field, LitVertex, TexturedVertex};
pub use mesh::{Face, Mesh, MeshStats, Vertex, VertexFormat, snap};
pub use obj::{MAX_MODEL_BYTES, SMALL_MODEL_VERTICES};
pub(crate) use order::HUE_STEPS;
pub use order::{band, tint};
pub use split::{Piece, split};
pub use topology::Topology;

/// How far an object is moved from the origin.
pub type Translation = [f32; 3];

/// The translation of a model that needs none.
pub(crate) const ORIGIN: &[Translation] = &[[0.0; 3]];

/// One array of vertex data in the program's own memory.
pub struct VertexArray {
    /// Its shape.
    pub layout: ArrayLayout,
    /// Whether it changes from frame to frame.
    pub moves: bool,
    words: Rc<Vec<u32>>,
}

impl VertexArray {
    /// The data of every stored mesh, one after another.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }
}

/// A case's data at one frame, stored as its flags say.
///
/// The arrays hold `--meshes` *stored meshes*, and each has its share of the objects. A stored mesh
/// is one copy of the mesh; or when the scene is baked, a copy for each of its objects.
///
/// Draws trust a scene, so the fields of its [`SceneData`] can be read but not changed:
///
/// ```compile_fail,E0596
/// fn lie(scene: &mut cuberace::dataset::scene::Scene) {
///     scene.arrays[0].layout.stride = 4096;
/// }
/// ```
pub struct Scene(SceneData);

/// What a [`Scene`] shows of itself.
pub struct SceneData {
    /// The flags.
    pub case: Case,
    /// The mesh at rest.
    pub mesh: Rc<Mesh>,
    /// One array, or one for each attribute.
    pub arrays: Vec<VertexArray>,
    /// Whether every object has its own vertices, with its translation already added.
    pub baked: bool,
    /// The cells that the objects stand in.
    pub lattice: Lattice,
    /// The cell of each object, if mixed materials take them out of turn.
    pub cells: Option<Vec<usize>>,
    /// Whether `--batch N`, materials, streaming or the path cut a stored mesh into more draws.
    pub is_cut: bool,
    id: SceneId,
    layouts: Vec<ArrayLayout>,
    translations: Rc<Vec<Translation>>,
    shares: Shares,
    geometry: Rc<Geometry>,
    frame: Option<u32>,
    /// What moves, as it was before the last [`advance`](Scene::advance).
    previous: Moment,
}

/// What moves in a scene, at one frame.
struct Moment {
    frame: Option<u32>,
    translations: Rc<Vec<Translation>>,
    /// Those of each array.
    words: Vec<Rc<Vec<u32>>>,
}

impl Deref for Scene {
    type Target = SceneData;

    #[inline]
    fn deref(&self) -> &SceneData {
        &self.0
    }
}

/// Tells a scene from every other, for a path that keeps copies of its arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SceneId(u64);

impl SceneId {
    fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    /// Panics for any other scene, whose draws could read past the end of those copies.
    #[inline]
    #[track_caller]
    pub fn expect(self, scene: &Scene) {
        assert!(self == scene.id, "this path was set up for another scene");
    }
}

/// The first object of each stored mesh, and then the number of objects. Each mesh gets objects
/// that follow one another, so the order of drawing does not depend on `--meshes`.
struct Shares(Vec<usize>);

impl Shares {
    fn new(case: &Case) -> Self {
        let (objects, meshes) = (u64::from(case.cubes.0), u64::from(case.stored_meshes()));
        Self((0..=meshes).map(|mesh| (mesh * objects / meshes) as usize).collect())
    }

    /// For each stored mesh, the translations that are added to its copies of the mesh.
    fn bases<'a>(
        &'a self,
        translations: &'a [Translation],
        baked: bool,
    ) -> impl Iterator<Item = &'a [Translation]> + Clone {
        let share = move |ends: &[usize]| &translations[ends[0]..ends[1]];
        self.0.windows(2).map(move |ends| if baked { share(ends) } else { ORIGIN })
    }
}

struct Geometry {
    /// The mesh vertices that each piece stores.
    pieces: Vec<Vec<u32>>,
    /// The vertices in one copy of all the pieces.
    vertices_per_copy: usize,
    passes: Vec<StoredPass>,
}

/// Where each object stands at rest.
fn centres(lattice: Lattice, count: u32, cells: Option<&[usize]>) -> impl Iterator<Item = Vec3> {
    let cell = move |object: u32| cells.map_or(object, |cells| cells[object as usize] as u32);
    (0..count).map(move |object| lattice.centre(cell(object), count))
}

/// What a case draws of its mesh: the chosen primitive, then the edges if the style has them.
pub fn topologies(mesh: &Mesh, case: &Case) -> Vec<Topology> {
    let edges = (case.style == Style::Edges).then_some(Primitive::Lines);
    [case.primitive].into_iter().chain(edges).map(|kind| Topology::of(mesh, kind)).collect()
}

impl Scene {
    /// The faces, then the edges if the style has them.
    #[inline]
    pub fn passes(&self) -> &[StoredPass] {
        &self.geometry.passes
    }

    /// What tells it from every other scene.
    pub fn id(&self) -> SceneId {
        self.id
    }

    /// The shape of each array.
    #[inline]
    pub fn layouts(&self) -> &[ArrayLayout] {
        &self.layouts
    }

    /// Where each object stands now.
    pub fn translations(&self) -> &[Translation] {
        &self.translations
    }

    /// Whether the translations change from frame to frame.
    pub fn objects_move(&self) -> bool {
        matches!(self.case.motion, Motion::Objects | Motion::Streamed)
    }

    /// Whether each batch's vertices are to be sent just before its draw.
    #[inline]
    pub fn is_streamed(&self) -> bool {
        self.case.motion == Motion::Streamed
    }

    /// Whether its batches are cut into groups.
    pub fn has_groups(&self) -> bool {
        self.passes()[0].batches.first().is_some_and(|batch| !batch.groups.is_empty())
    }

    /// How many materials its objects have.
    pub fn materials(&self) -> usize {
        self.case.used_materials() as usize
    }

    /// Whether the stored vertices change from frame to frame.
    pub fn vertices_move(&self) -> bool {
        self.arrays.iter().any(|array| array.moves)
    }

    /// How many meshes are stored.
    pub fn meshes(&self) -> usize {
        self.shares.0.len() - 1
    }

    /// The objects that use a stored mesh.
    #[inline]
    pub fn objects_of(&self, mesh: usize) -> Range<usize> {
        self.shares.0[mesh]..self.shares.0[mesh + 1]
    }

    /// The vertices of some stored meshes.
    pub fn vertices_of(&self, meshes: Range<usize>) -> Range<usize> {
        self.span(meshes, self.geometry.vertices_per_copy)
    }

    /// The part of an array that holds some stored meshes.
    pub fn vertex_bytes<'a>(&self, array: &'a VertexArray, meshes: Range<usize>) -> &'a [u8] {
        &array.bytes()[self.span(meshes, self.geometry.vertices_per_copy * array.layout.stride)]
    }

    /// The part of a pass's indices that draws some stored meshes.
    pub fn index_bytes<'a>(&self, pass: &'a StoredPass, meshes: Range<usize>) -> &'a [u8] {
        &pass.indices()[self.span(meshes, pass.bytes_per_copy)]
    }

    /// Where some stored meshes are, in something that takes `per_copy` for each copy of the mesh.
    fn span(&self, meshes: Range<usize>, per_copy: usize) -> Range<usize> {
        let start = |mesh: usize| per_copy * if self.baked { self.shares.0[mesh] } else { mesh };
        start(meshes.start)..start(meshes.end)
    }

    /// For each piece that the mesh is stored in, the numbers of its vertices.
    pub fn pieces(&self) -> &[Vec<u32>] {
        &self.geometry.pieces
    }

    /// One object's vertices at rest, in the order stored.
    pub fn stored_vertices(&self) -> impl Iterator<Item = Vertex> {
        self.geometry.pieces.iter().flatten().map(|&vertex| self.mesh.vertices[vertex as usize])
    }

    /// The state of the motion now.
    pub fn pose(&self) -> Pose {
        Pose::new(self.case.motion, self.frame())
    }

    /// The frame that it was last moved to.
    pub fn frame(&self) -> u32 {
        self.frame.unwrap_or(0)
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
    /// and is never timed. The frame before is kept, so going back to that takes no work.
    pub fn advance(&mut self, frame: u32) {
        let SceneData { frame: now, translations, arrays, previous, .. } = &mut self.0;
        if *now != Some(frame) {
            swap(now, &mut previous.frame);
            swap(translations, &mut previous.translations);
            zip(arrays, &mut previous.words).for_each(|(now, other)| swap(&mut now.words, other));
        }
        if now.replace(frame) == Some(frame) {
            return;
        }
        let (pose, objects_move) = (self.pose(), self.objects_move());
        let data = &mut self.0;
        if objects_move {
            let cells = centres(data.lattice, data.case.cubes.0, data.cells.as_deref());
            for (translation, cell) in Rc::make_mut(&mut data.translations).iter_mut().zip(cells) {
                *translation = pose.translation(cell).to_array();
            }
        }
        for array in data.arrays.iter_mut().filter(|array| array.moves) {
            let positions: Vec<Vec3> =
                data.mesh.vertices.iter().map(|v| pose.vertex(v.position)).collect();
            let bases = data.shares.bases(&data.translations, data.baked);
            let words = Rc::make_mut(&mut array.words);
            data.geometry.write_positions(&positions, &array.layout, bases, words);
        }
    }
}

impl Geometry {
    /// One array, in which each stored mesh has a copy of the mesh at each of its `bases`.
    fn fill<'a>(
        &self,
        mesh: &Mesh,
        layout: &ArrayLayout,
        bases: impl Iterator<Item = &'a [Translation]> + Clone,
    ) -> Vec<u32> {
        let vertices = bases.clone().map(<[_]>::len).sum::<usize>() * self.vertices_per_copy;
        let mut words = Vec::with_capacity(vertices * layout.stride / 4);
        for copies in bases.clone().map(<[_]>::len) {
            for piece in &self.pieces {
                let start = words.len();
                for &vertex in piece {
                    layout.encode(&mesh.vertices[vertex as usize], &mut words);
                }
                let first_copy = start..words.len();
                (1..copies).for_each(|_| words.extend_from_within(first_copy.clone()));
            }
        }
        let positions: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
        self.write_positions(&positions, layout, bases, &mut words);
        words
    }

    fn write_positions<'a>(
        &self,
        positions: &[Vec3],
        layout: &ArrayLayout,
        bases: impl Iterator<Item = &'a [Translation]>,
        words: &mut [u32],
    ) {
        let Some(field) = layout.field(Attribute::Position) else { return };
        let mut stored = words.chunks_exact_mut(layout.stride / 4);
        for (bases, piece) in bases.flat_map(|bases| self.pieces.iter().map(move |p| (bases, p))) {
            for &base in bases {
                for (&vertex, stored) in piece.iter().zip(&mut stored) {
                    let position = field.encode(positions[vertex as usize] + Vec3::from(base));
                    stored[field.offset / 4..][..3].copy_from_slice(&position);
                }
            }
        }
    }
}
