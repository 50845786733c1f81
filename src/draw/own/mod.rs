//! The contract between the program and a path that its user wrote, in C or in JavaScript.

mod call;
mod cause;
mod given;
mod inspector;
mod nearest;
mod shader_log;
mod shadow;

use std::rc::Rc;

use crate::dataset::case::{Batching, Case};
use crate::dataset::scene::Scene;
use crate::gl::Device;
use crate::results::{ComparedPictures, Verdict};
use crate::units::{counted, grouped};
pub use call::{Line, OwnCall, OwnFunction};
pub use given::{Given, GivenMesh, Moment, Shading};
pub use inspector::Inspector;
pub use nearest::nearest_name;
pub use shader_log::with_file_lines;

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
    /// Is told of each call.
    pub inspector: Rc<Inspector>,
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
    /// A mistake that only the language shows, such as a name that does not exist. It is said if
    /// the picture is wrong.
    fn doubt(&self) -> Option<String> {
        None
    }
    /// The bytes that a watched copy has allocated and not freed, where that can be known.
    fn heap_bytes(&self) -> u64 {
        0
    }
    /// Deletes the GL objects that the path made.
    fn unload(self: Box<Self>, device: &Device);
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
