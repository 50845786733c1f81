//! The draws that one setting of the array pointers serves.

use super::{DrawCall, Group, Model, Pass};
use crate::dataset::scene::{ArrayLayout, Scene, StoredBatch};
use crate::gl::{Gl, Loop, Probe, TracedLoop};

/// One stored mesh, or as much of it as its indices reach, with the objects that use it.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub(super) pass: Pass<'a>,
    pub(super) stored: &'a StoredBatch,
}

impl<'a> Batch<'a> {
    /// Every batch of every pass of a scene, for set-up.
    pub fn all(scene: &'a Scene) -> impl Iterator<Item = Self> {
        Pass::all(scene).flat_map(Pass::batches)
    }

    /// The same, in a loop that a listing can show as a loop.
    pub fn traced(gl: &'a Gl<impl Probe>, scene: &'a Scene) -> impl Iterator<Item = Self> {
        Pass::all(scene).flat_map(|pass| pass.traced_by(gl).batches())
    }

    /// Its objects, cut wherever the material changes, and at each `--batch` for a path that has
    /// calls to make there. In most scenes there is one group.
    #[inline(always)]
    pub fn groups(self) -> impl Iterator<Item = Group<'a>> {
        self.groups_if(true)
    }

    /// The parts that have different vertices, and so each need a list: one for each group of a
    /// baked scene, or else just one.
    pub fn models(self) -> impl Iterator<Item = Model<'a>> {
        self.groups_if(self.pass.scene().baked).map(Group::model)
    }

    /// All its objects and draws, whatever their materials.
    pub fn whole(self) -> Group<'a> {
        Group { batch: self, stored: &self.stored.whole }
    }

    #[inline(always)]
    fn groups_if(self, wanted: bool) -> impl Iterator<Item = Group<'a>> {
        let StoredBatch { groups, whole, .. } = self.stored;
        let is_cut = wanted && !groups.is_empty();
        let groups = if is_cut { groups } else { std::slice::from_ref(whole) };
        TracedLoop::new(self.pass.listener.filter(|_| is_cut), Loop::Groups, groups.iter())
            .map(move |stored| Group { batch: self, stored })
    }

    /// Its position in [`all`](Self::all).
    pub fn number(&self) -> usize {
        self.stored.whole.number
    }

    /// The pass that it is part of.
    pub fn pass(&self) -> &Pass<'a> {
        &self.pass
    }

    /// Which stored mesh it draws; always 0 without `--meshes`.
    pub fn mesh(&self) -> usize {
        self.stored.mesh
    }

    /// Whether it is the first batch of its mesh.
    pub fn starts_mesh(&self) -> bool {
        self.stored.starts_mesh
    }

    /// The vertex of the mesh that index 0 means.
    pub fn first_vertex(&self) -> usize {
        self.stored.first_vertex
    }

    /// No index is higher than this.
    pub fn last_index(&self) -> u32 {
        self.stored.vertices as u32 - 1
    }

    /// Where its vertices are in an array of all stored meshes, in bytes.
    pub fn vertex_range(&self, stride: usize) -> std::ops::Range<usize> {
        let StoredBatch { first_in_scene: first, vertices, .. } = self.stored;
        first * stride..(first + vertices) * stride
    }

    /// What its draws read of each array, in the program's own memory.
    pub fn arrays(self) -> impl Iterator<Item = (&'a ArrayLayout, &'a [u8])> {
        let arrays = self.pass.scene().arrays.iter();
        arrays.map(move |it| (&it.layout, &it.bytes()[self.vertex_range(it.layout.stride)]))
    }

    /// The mesh's indices in the program's own memory.
    pub fn indices(&self) -> &'a [u8] {
        &self.pass.stored.indices()[self.stored.index_bytes.clone()]
    }

    /// Where a draw starts if all meshes share one vertex buffer and one index buffer: the vertex
    /// that index 0 means, and the first index.
    pub fn start_among_meshes(&self, draw: &DrawCall) -> (i32, u32) {
        let bytes = self.stored.index_bytes.start + draw.offset;
        let index = self.pass.stored.index_type.map_or(0, |width| bytes / width as usize);
        (self.stored.first_in_scene as i32, index as u32)
    }
}
