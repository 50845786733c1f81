//! The contract between the program and a path that its user wrote, in C or in JavaScript.

use std::rc::Rc;

use crate::dataset::case::{Batching, Case, Motion};
use crate::dataset::scene::{Scene, Topology, Translation, VertexFormat};
use crate::gl::{Device, Observer};
use crate::results::{ComparedPictures, Verdict};
use crate::units::{counted, grouped};

/// Why a user's path gets no time.
#[derive(Clone, Debug, PartialEq, thiserror::Error, serde::Serialize, serde::Deserialize)]
#[error("{reason}")]
pub struct Mistake {
    /// Its kind. `NotChecked` means that the case cannot exist here, which is nobody's fault.
    pub verdict: Verdict,
    /// The first line stands alone. Any others are details.
    pub reason: String,
    /// For a wrong picture, what was seen.
    pub pictures: Option<ComparedPictures>,
}

impl Mistake {
    /// One without pictures.
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: reason.into(), pictures: None }
    }

    /// The reason without its details.
    pub fn headline(&self) -> &str {
        self.reason.lines().next().unwrap_or_default()
    }
}

/// How a copy of a path is watched. Each case has a watched copy first, and is timed with another.
#[derive(Clone)]
pub struct Checks {
    /// Is told of each call, through [`Observer::note_own`].
    pub observer: Rc<Observer>,
    /// Asking GL for errors is slow. So at first it is asked only after the first calls of each
    /// function, and if an error is still left at the end, another copy runs with this set.
    pub every_call: bool,
}

/// A user's file, ready to run.
pub trait OwnCode: Sync {
    /// A copy with variables of its own, for one scene. None of its functions has run.
    fn load(
        &'static self,
        device: &Device,
        scene: &Scene,
        checks: Option<Checks>,
    ) -> Result<Box<dyn OwnPath>, Mistake>;
}

/// A file that cannot run, and why.
impl OwnCode for Mistake {
    fn load(&self, _: &Device, _: &Scene, _: Option<Checks>) -> Result<Box<dyn OwnPath>, Mistake> {
        Err(self.clone())
    }
}

/// One copy of a user's path. Its two functions run only between `enter` and `leave`, and only
/// they are timed.
pub trait OwnPath {
    /// Takes the scene as it is now, and brings back the GL state that the path had changed.
    fn enter(&mut self, device: &Device, given: &Given);
    /// Runs the path's set-up.
    fn set_up(&mut self);
    /// Shows the path the other of the two moments that it was given.
    fn move_scene(&mut self);
    /// Has the path draw the scene once.
    fn draw_frame(&mut self);
    /// Puts GL's state back as `enter` found it, and gives the first mistake, if there was one.
    fn leave(&mut self, device: &Device) -> Result<(), Mistake>;
    /// Sentences on what a watched copy did that may explain a wrong picture.
    fn hints(&self) -> Vec<String>;
    /// Deletes the GL objects that the path made.
    fn unload(self: Box<Self>, device: &Device);
}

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

/// The time after which one of a path's functions counts as endless. A slow renderer needs more
/// for a large scene.
pub fn seconds_allowed(scene: &Scene) -> f64 {
    let triangles = f64::from(scene.case.cubes.0) * scene.mesh.stats().triangles as f64;
    (3.0 + 5e-6 * triangles).round()
}

/// The batching that a path had, if it made `draws` for a case; or why that is not the one asked
/// for. The default asks for nothing, since a path may merge the scene by itself.
pub fn batching(case: &Case, draws: u64) -> Result<Batching, Mistake> {
    let objects = u64::from(case.cubes.0);
    let wanted = objects.div_ceil(case.batch.objects(case.cubes).into());
    match case.batch {
        asked if draws == wanted || draws == 0 => Ok(asked),
        Batching::PerObject if draws == 1 => Ok(Batching::Merged),
        Batching::PerObject => Ok(Batching::of(objects.div_ceil(draws) as u32)),
        asked => {
            let (made, wanted) = (counted(draws, "draw"), grouped(wanted));
            let reason = format!(
                "it makes {made}, and {} needs {wanted}\n\
                 The scene's batch is the number of objects to put in each draw.",
                asked.name()
            );
            Err(Mistake::new(Verdict::NotChecked, reason))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::case::Cubes;

    #[test]
    fn a_row_has_the_batch_that_the_path_had() {
        use Batching::*;
        let had = |batch, draws| {
            batching(&Case { batch, cubes: Cubes(1000), ..Case::default() }, draws).ok()
        };
        assert_eq!(
            [1000, 6000, 1, 10].map(|draws| had(PerObject, draws)),
            [PerObject, PerObject, Merged, Of(100)].map(Some)
        );
        assert_eq!([4, 1000, 1].map(|draws| had(Of(300), draws)), [Some(Of(300)), None, None]);
        assert_eq!([1, 2].map(|draws| had(Merged, draws)), [Some(Merged), None]);
    }
}
