//! Builds scenes, sharing the large arrays between those that are alive together.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use anyhow::{Context, Result, ensure};
use hashbrown::HashMap;

use super::groups::{Cuts, link};
use super::order::DrawOrder;
use super::*;
use crate::dataset::case::{
    Cubes, Layout, MeshName, OtherModelFormat, PositionType, Primitive, Style, Subdivide,
};

/// How a path wants a case's data, with what depends on the path and the context resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packing {
    /// Whether every object has its own vertices, with its translation added.
    pub baked: bool,
    /// Where a baked scene is cut.
    pub cut: Cut,
    /// `None` for drawing without indices.
    pub index_type: Option<IndexType>,
    /// The indices that must not be used.
    pub index_limits: IndexLimits,
    /// Whether colours need a fourth number.
    pub wide_color: bool,
}

type MeshKey = (MeshName, Subdivide);
type Indexing = (Option<IndexType>, IndexLimits);
type Cutting = (Option<DrawOrder>, Cut);
type GeometryKey = (MeshKey, Option<(Lattice, u32)>, u32, Primitive, bool, Indexing, Cutting);
type ArrayKey = (GeometryKey, Layout, PositionType, bool, usize);

/// Keeps what it made for as long as someone else does.
struct Shared<K, V>(HashMap<K, Weak<V>>);

impl<K, V> Default for Shared<K, V> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: Hash + Eq, V> Shared<K, V> {
    fn get(&mut self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        self.0.retain(|_, value| value.strong_count() > 0);
        self.0.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let value = Rc::new(make());
            self.0.insert(key, Rc::downgrade(&value));
            value
        })
    }
}

/// The source of meshes and scenes.
#[derive(Default)]
pub struct SceneCache {
    files: BTreeMap<PathBuf, (Rc<Mesh>, MeshStats)>,
    /// What was left out of each file, until someone has been told.
    notes: BTreeMap<PathBuf, Option<String>>,
    shapes: Shared<MeshKey, Mesh>,
    /// Also by the count of objects, which its groups name.
    geometry: Shared<(GeometryKey, Cubes), Geometry>,
    arrays: Shared<ArrayKey, Vec<u32>>,
    translations: Shared<(Lattice, u32, Option<DrawOrder>), Vec<Translation>>,
}

impl SceneCache {
    /// A case's mesh.
    pub fn mesh(&mut self, case: &Case) -> Result<Rc<Mesh>> {
        Ok(match &case.mesh {
            MeshName::BuiltIn(shape) => {
                let key = (case.mesh.clone(), case.subdivide);
                self.shapes.get(key, || shapes::build(*shape, case.subdivide))
            }
            MeshName::File(path) => self.file(path)?.0.clone(),
        })
    }

    /// The size of a case's mesh. A built-in one is not built for this.
    pub fn mesh_stats(&self, case: &Case) -> Result<MeshStats> {
        match &case.mesh {
            MeshName::BuiltIn(shape) => Ok(shapes::mesh_stats(*shape, case.subdivide)),
            MeshName::File(path) => Ok(self.file(path)?.1),
        }
    }

    /// The mesh files read so far.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.keys().map(PathBuf::as_path)
    }

    /// Reads the contents of an OBJ file, for the cases whose mesh is `path`.
    pub fn add_model(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        OtherModelFormat::of_name(path).map_or(Ok(()), Err)?;
        let (mesh, note) = obj::read(bytes)?;
        self.notes.insert(path.into(), note);
        let stats = mesh.stats();
        self.files.insert(path.into(), (Rc::new(mesh), stats));
        // A new model under an old name must not be drawn from the old one's arrays.
        (self.geometry, self.arrays) = Default::default();
        Ok(())
    }

    /// What was left out of each model that was added since the last call, after its file's name.
    pub fn take_notes(&mut self) -> Vec<String> {
        let named = |(path, note): (PathBuf, Option<String>)| {
            Some(format!("{}: {}", MeshName::File(path), note?))
        };
        std::mem::take(&mut self.notes).into_iter().filter_map(named).collect()
    }

    fn file(&self, path: &Path) -> Result<&(Rc<Mesh>, MeshStats)> {
        self.files.get(path).with_context(|| format!("the model {} is not open", path.display()))
    }

    /// A case's scene at frame 0.
    pub fn scene(&mut self, case: &Case, packing: Packing) -> Result<Scene> {
        self.scene_in(Lattice::new(case.cubes.0), case, packing)
    }

    /// The same in a lattice that is given.
    pub fn scene_in(&mut self, lattice: Lattice, case: &Case, packing: Packing) -> Result<Scene> {
        ensure!(case.cubes.0 > 0, "a scene needs an object");
        let mesh = self.mesh(case)?;
        let order = DrawOrder::of(case);
        let cells = order.and_then(DrawOrder::cells);
        let key = (lattice, case.cubes.0, order.filter(|_| cells.is_some()));
        let translations = self.translations.get(key, || {
            centres(lattice, case.cubes.0, cells.as_deref()).map(Into::into).collect()
        });
        let shares = Shares::new(case);
        let bases = shares.bases(&translations, packing.baked);
        let edges = case.style == Style::Edges;
        let copies = packing.baked.then_some((lattice, case.cubes.0));
        let mesh_key = (case.mesh.clone(), case.subdivide);
        let indexing @ (index_type, limits) = (packing.index_type, packing.index_limits);
        // Draws and groups are cut alike if there is only one.
        let cut =
            if order.is_none() && packing.cut == Cut::Groups { Cut::Draws } else { packing.cut };
        let key =
            (mesh_key, copies, case.stored_meshes(), case.primitive, edges, indexing, (order, cut));

        let geometry = self.geometry.get((key.clone(), case.cubes), || {
            let topologies = topologies(&mesh, case);
            let pieces = match index_type {
                Some(index_type) => {
                    split(mesh.vertices.len(), topologies, limits.range(index_type))
                }
                None => split::unindexed(&topologies),
            };
            let meshes: Vec<_> = shares.0.windows(2).map(|ends| ends[0]..ends[1]).collect();
            let cuts = Cuts::new(order, packing.baked, cut);
            let pass =
                |number| StoredPass::new(&pieces, number, &meshes, &cuts, index_type, limits);
            let mut passes: Vec<_> = (0..pieces[0].topologies.len()).map(pass).collect();
            link(&mut passes, packing.baked);
            let pieces: Vec<_> = pieces.into_iter().map(|piece| piece.vertices).collect();
            Geometry { passes, vertices_per_copy: pieces.iter().map(Vec::len).sum(), pieces }
        });

        let deforms =
            case.motion == Motion::Vertices || packing.baked && case.motion != Motion::None;
        let layouts =
            ArrayLayout::all(mesh.format, case.layout, case.position_type, packing.wide_color);
        let arrays = layouts.iter().cloned().enumerate().map(|(number, layout)| {
            let key = (key.clone(), case.layout, case.position_type, packing.wide_color, number);
            let words = self.arrays.get(key, || geometry.fill(&mesh, &layout, bases.clone()));
            let moves = deforms && layout.field(Attribute::Position).is_some();
            VertexArray { layout, moves, words }
        });
        let arrays: Vec<_> = arrays.collect();
        let words = arrays.iter().map(|array| array.words.clone()).collect();
        let previous = Moment { frame: None, translations: translations.clone(), words };
        drop(bases);
        let mut scene = Scene(SceneData {
            case: case.clone(),
            mesh,
            arrays,
            baked: packing.baked,
            lattice,
            cells,
            is_cut: order.is_some() || cut == Cut::Objects,
            id: SceneId::unique(),
            layouts,
            translations,
            shares,
            geometry,
            frame: None,
            previous,
        });
        scene.advance(0);
        Ok(scene)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scenes_that_differ_only_in_their_count_each_draw_their_own_objects() {
        let mut scenes = SceneCache::default();
        let mut scene = |count| {
            scenes.scene(&Case { cubes: Cubes(count), ..Case::default() }, Packing::default())
        };
        let both = [20, 3].map(|count| scene(count).unwrap());
        assert_eq!(both.map(|it| it.passes()[0].batches[0].whole.objects.clone()), [0..20, 0..3]);
    }

    #[test]
    fn scenes_share_arrays_until_one_moves() {
        let mut scenes = SceneCache::default();
        let packing =
            Packing { baked: true, index_type: Some(IndexType::U32), ..Packing::default() };
        let mut scene =
            |motion| scenes.scene(&Case { motion, ..Case::default() }, packing).unwrap();
        let [first, second, moving] = [Motion::None, Motion::None, Motion::Objects].map(&mut scene);
        assert_eq!(first.arrays[0].bytes().as_ptr(), second.arrays[0].bytes().as_ptr());
        assert_eq!(first.passes()[0].indices().as_ptr(), moving.passes()[0].indices().as_ptr());
        assert_ne!(first.arrays[0].bytes(), moving.arrays[0].bytes());
        assert_eq!(first.arrays[0].bytes(), scene(Motion::None).arrays[0].bytes());
    }
}
