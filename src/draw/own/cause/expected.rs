//! What a frame should draw, arranged so that any value can be looked up in it.

use glam::{IVec3, Vec3, Vec4, Vec4Swizzles};
use hashbrown::{HashMap, HashSet};
use itertools::{Itertools, iproduct};

use crate::dataset::scene::{Attribute, Scene, Vertex};
use crate::draw::own::{GivenMesh, Moment, Shading};

/// Positions this near are the same. Any other value may have been rounded to a byte.
const SAME_POSITION: f32 = 1e-3;
const SAME_VALUE: f32 = 5e-3;
/// A translation that is worked out of a matrix is less exact.
const SAME_TRANSLATION: f32 = 0.02;
/// No vertex is further than this from its object's place, along any axis.
const MESH_REACH: f32 = 1.0;

/// What some numbers are to the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Of(Attribute),
    Translation,
}

pub const POSITION: Role = Role::Of(Attribute::Position);

impl Role {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Of(Attribute::Position) => "position",
            Self::Of(Attribute::Color) => "colour",
            Self::Of(Attribute::Normal) => "normal",
            Self::Of(Attribute::TexCoord) => "texture coordinate",
            Self::Translation => "translation",
        }
    }

    /// How many numbers it has.
    pub fn size(self) -> usize {
        if self == Self::Of(Attribute::TexCoord) { 2 } else { 3 }
    }

    pub fn is_same(self, read: Vec4, wanted: Vec3) -> bool {
        read.xyz().abs_diff_eq(wanted, if self == POSITION { SAME_POSITION } else { SAME_VALUE })
    }
}

/// Points in a grid of cells.
struct Points {
    cell: f32,
    cells: HashMap<IVec3, Vec<(usize, Vec3)>>,
}

impl Points {
    fn new(cell: f32, points: impl Iterator<Item = Vec3>) -> Self {
        let mut cells: HashMap<_, Vec<_>> = HashMap::new();
        for (number, point) in points.enumerate() {
            cells.entry((point / cell).floor().as_ivec3()).or_default().push((number, point));
        }
        Self { cell, cells }
    }

    /// The numbers of those within `reach` of a point.
    fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = usize> {
        let [low, high] = [-reach, reach].map(|by| ((point + by) / self.cell).floor().as_ivec3());
        let cells = iproduct!(low.x..=high.x, low.y..=high.y, low.z..=high.z);
        let all = cells.filter_map(|cell| self.cells.get(&IVec3::from(cell))).flatten();
        all.filter(move |(_, other)| other.abs_diff_eq(point, reach)).map(|&(number, _)| number)
    }
}

/// What may move, at one frame.
pub struct Frame {
    pub positions: Vec<Vec3>,
    pub translations: Vec<Vec3>,
    pub shading: Shading,
    vertices: Points,
    objects: Points,
}

impl Frame {
    pub fn new(moment: &Moment, shading: Shading) -> Self {
        let [positions, translations] = [&moment.positions, &moment.translations]
            .map(|all| all.iter().copied().map(Vec3::from).collect_vec());
        Self {
            vertices: Points::new(1.0 / 16.0, positions.iter().copied()),
            objects: Points::new(2.0 * MESH_REACH, translations.iter().copied()),
            positions,
            translations,
            shading,
        }
    }

    /// The mesh's vertices at a position.
    pub fn vertices_at(&self, position: Vec3) -> impl Iterator<Item = usize> {
        self.vertices.near(position, SAME_POSITION)
    }

    /// The object that stands at a place.
    pub fn object_at(&self, translation: Vec3) -> Option<usize> {
        self.objects.near(translation, SAME_TRANSLATION).next()
    }

    /// The object that has a vertex at a place in the scene, and the first such vertex.
    pub fn locate(&self, place: Vec3) -> Option<(usize, usize)> {
        let vertex_of = |object: usize| self.vertices_at(place - self.translations[object]).min();
        self.objects.near(place, MESH_REACH).find_map(|object| Some((object, vertex_of(object)?)))
    }

    /// Whether a value is one of its positions or translations.
    pub fn has(&self, role: Role, value: Vec3) -> bool {
        match role {
            Role::Translation => self.object_at(value).is_some(),
            _ => self.vertices_at(value).next().is_some() || self.locate(value).is_some(),
        }
    }
}

/// The mesh, and the frames that the path has been shown.
pub struct Expected {
    vertices: Vec<Vertex>,
    pub indices: Vec<usize>,
    /// Each triangle that a face can be cut into, by the first vertices at its corners' places.
    triangles: HashSet<[usize; 3]>,
    /// The present one is last.
    pub frames: Vec<Frame>,
}

impl Expected {
    pub fn new(scene: &Scene) -> Self {
        let first = Frame::new(&Moment::of(scene), Shading::default());
        let place = |&vertex: &u32| first.vertices_at(first.positions[vertex as usize]).min();
        let mut triangles = HashSet::new();
        for face in &scene.mesh.faces {
            let corners = face.corners().iter().filter_map(place).collect_vec();
            for [a, b, c] in corners.into_iter().array_combinations() {
                triangles.extend([[a, b, c], [b, c, a], [c, a, b]]);
            }
        }
        let indices = GivenMesh::of(scene).indices.iter().map(|&it| it as usize).collect();
        Self { vertices: scene.mesh.vertices.clone(), indices, triangles, frames: vec![first] }
    }

    pub fn now(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    pub fn has_triangle(&self, corners: [usize; 3]) -> bool {
        self.triangles.contains(&corners)
    }

    /// One attribute of one of the mesh's vertices.
    pub fn value(&self, attribute: Attribute, vertex: usize) -> Vec3 {
        let Vertex { color, normal, texcoord, .. } = self.vertices[vertex];
        match attribute {
            Attribute::Position => self.now().positions[vertex],
            Attribute::Color => color,
            Attribute::Normal => normal,
            Attribute::TexCoord => texcoord.extend(0.0),
        }
    }

    /// Whether the scene has a value in that role, or had it at an earlier frame.
    pub fn has_or_had(&self, role: Role, value: Vec4) -> bool {
        match role {
            POSITION | Role::Translation => self.frames.iter().any(|it| it.has(role, value.xyz())),
            Role::Of(attribute) => {
                (0..self.vertices.len()).any(|at| role.is_same(value, self.value(attribute, at)))
            }
        }
    }

    /// The ways in which a right array of that role may begin.
    pub fn beginnings(&self, role: Role) -> Vec<Vec<Vec3>> {
        const LENGTH: usize = 6;
        let Role::Of(attribute) = role else {
            return vec![self.now().translations.iter().copied().take(LENGTH).collect()];
        };
        let in_order = (0..self.vertices.len().min(LENGTH)).collect_vec();
        let orders = [&in_order[..], &self.indices[..self.indices.len().min(LENGTH)]];
        let merged = (role == POSITION).then(|| self.now().translations[0]);
        let shifts = [Vec3::ZERO].into_iter().chain(merged);
        let values = |(order, shift): (&[usize], Vec3)| {
            order.iter().map(|&vertex| self.value(attribute, vertex) + shift).collect()
        };
        iproduct!(orders, shifts).map(values).collect()
    }
}

/// `(0.5, -1, 2.25)`.
pub fn written(value: Vec3) -> String {
    let number = |&it: &f32| match it.abs() {
        ..1e6 => format!("{}", (it * 1000.0).round() / 1000.0 + 0.0),
        _ => format!("{it:.1e}"),
    };
    format!("({})", value.to_array().iter().map(number).join(", "))
}
