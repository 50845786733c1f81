//! The reference drawings that cases are compared with, each drawn once.

use std::hash::{Hash, Hasher};
use std::rc::{Rc, Weak};

use anyhow::Result;
use hashbrown::HashMap;

use crate::dataset::case::{Batching, Case, Flag, MeshName, ModeName, Size};
use crate::dataset::scene::{Lattice, Mesh, Scene};
use crate::draw::RING_REGIONS;
use crate::gl::DriverQuery;
use crate::measure::harness::{
    FrameParams, Picture, QuadSplit, Renderer, SceneColors, adds_translations, draw_reference,
};

/// How much memory the kept references may take.
const CACHE_BYTES: usize = 64 << 20;

/// All that decides a reference frame. A model's name is not enough, because another one may be
/// opened under the same name.
type Key = (Case, Lattice, Option<Model>, Size, SceneColors, u32, QuadSplit);

/// Tells a model from every other by its address. The weak pointer lets the model's vertices be
/// freed, but keeps a later model from getting that address.
#[derive(Clone)]
struct Model(Weak<Mesh>);

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for Model {}

impl Hash for Model {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

/// One frame as it should be.
pub struct Reference {
    pub picture: Picture,
    pub primitives: Option<u64>,
}

/// The reference frames drawn so far; most cases of a run share theirs.
#[derive(Default)]
pub struct References {
    frames: HashMap<Key, Reference>,
}

impl References {
    /// The reference for frame `number` of a check; the scene must be in that frame's pose. `go_on`
    /// is asked now and then while it is drawn.
    pub fn get(
        &mut self,
        renderer: &Renderer,
        scene: &Scene,
        (params, number, split): (FrameParams, u32, QuadSplit),
        go_on: impl Fn() -> Result<()>,
    ) -> Result<&Reference> {
        let is_model = matches!(scene.case.mesh, MeshName::File(_));
        let model = is_model.then(|| Model(Rc::downgrade(&scene.mesh)));
        let (size, colors) = (params.target.size, renderer.scene_colors.get());
        let key = (look(scene), scene.lattice, model, size, colors, number, split);
        if !self.frames.contains_key(&key) {
            let held: usize = self.frames.values().map(|frame| frame.picture.memory()).sum();
            if self.frames.len() > RING_REGIONS && held > CACHE_BYTES {
                self.frames.clear();
            }
            let draw = || draw_reference(renderer, scene, params, split, || go_on().is_ok());
            let (drawn, primitives) = DriverQuery::Primitives.around(&renderer.device, draw);
            drawn?;
            go_on()?;
            renderer.device.finish();
            renderer.device.check()?;
            self.frames
                .insert(key.clone(), Reference { picture: params.target.read(), primitives });
        }
        Ok(&self.frames[&key])
    }
}

/// A scene's case less everything that must not change its picture.
fn look(scene: &Scene) -> Case {
    let batch = if adds_translations(scene) { Batching::Merged } else { Batching::PerObject };
    let mut look = Case { mode: ModeName::default(), batch, ..scene.case.clone() };
    for flag in [Flag::Meshes, Flag::Order, Flag::Index, Flag::Layout, Flag::Usage, Flag::Upload] {
        look.set(flag.default_setting());
    }
    look
}
