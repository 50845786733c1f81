//! The draws that one setting of the array pointers serves.
//!
//! A group may be a single draw, so a frame must do next to nothing for it. The scene has worked
//! out each group at set-up, and all that a frame calls here is inlined into the path's `draw`.

use std::ops::Range;

use super::{IndexedModel, Material, Pass, Translate, TranslationMethod};
use crate::dataset::scene::{ArrayLayout, Draw, Group, ORIGIN, Scene, StoredBatch};
use crate::gl::{Gl, GlPrimitive, Loop, Probe, Turns};

/// One draw call's arguments, and what moves its object first.
#[derive(Clone, Copy, Debug)]
pub struct DrawCall<'a> {
    /// The calls to make before it.
    pub translate: Translate<'a>,
    /// How the vertices are joined.
    pub primitive: GlPrimitive,
    /// How many indices or vertices.
    pub count: i32,
    /// `GL_UNSIGNED_SHORT` or the like; `None` for drawing without indices.
    pub index_type: Option<u32>,
    /// With indices: where the first is among those of the batch's mesh, in bytes.
    pub offset: usize,
    /// Without indices: the first vertex.
    pub first: i32,
}

/// One stored mesh, or as much of it as its indices reach, with the objects that use it. Or one
/// of its [`groups`](Self::groups), which has only some of those objects.
#[derive(Clone, Copy)]
pub struct DrawBatch<'a> {
    pass: Pass<'a>,
    stored: &'a StoredBatch,
    group: &'a Group,
}

impl<'a> DrawBatch<'a> {
    #[inline(always)]
    pub(super) fn new(pass: Pass<'a>, stored: &'a StoredBatch) -> Self {
        Self { pass, stored, group: &stored.whole }
    }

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
    pub fn groups(self) -> impl Iterator<Item = Self> {
        self.cut_if(true)
    }

    /// The parts that have different vertices, and so each need a list: the groups of a baked
    /// scene, or else the whole batch.
    #[inline(always)]
    pub fn models(self) -> impl Iterator<Item = Self> {
        self.cut_if(self.pass.scene().baked)
    }

    #[inline(always)]
    fn cut_if(self, wanted: bool) -> impl Iterator<Item = Self> {
        let is_cut = wanted && self.is_whole() && !self.stored.groups.is_empty();
        let groups = if is_cut { &self.stored.groups } else { std::slice::from_ref(self.group) };
        Turns::new(self.pass.listener.filter(|_| is_cut), Loop::Groups, groups.iter()).map(
            #[inline(always)]
            move |group| Self { group, ..self },
        )
    }

    #[inline(always)]
    fn is_whole(&self) -> bool {
        std::ptr::eq(self.group, &self.stored.whole)
    }

    /// A group's position among the [`models`](Self::models) of all batches.
    #[inline(always)]
    pub fn model_number(&self) -> usize {
        self.group.model
    }

    /// Hands over a group's material, if the group before had another.
    #[inline(always)]
    pub fn if_material_changes(self, change: impl FnOnce(&'a Material)) {
        let listener = self.pass.listener.filter(|_| self.material().is_some());
        let mut test = Turns::new(listener, Loop::Change, std::iter::once(()));
        if test.next().is_some()
            && self.group.changes_material
            && let Some(material) = self.material()
        {
            change(material);
        }
    }

    #[inline(always)]
    fn material(self) -> Option<&'a Material> {
        self.pass.materials().get(self.group.material)
    }

    /// Its material, if that is a program.
    #[inline(always)]
    fn program(self) -> Option<&'a Material> {
        if self.pass.has_programs { self.material() } else { None }
    }

    /// A group's place in a list of all its pass's [`draws_by_object`](Self::draws_by_object).
    pub fn place_among_draws(&self) -> Option<Range<usize>> {
        let Group { objects, draws, earlier_draws: first, .. } = self.group;
        (!self.is_whole()).then(|| *first..first + objects.len() * draws.len())
    }

    /// Which of the whole batch's [`draws_of_one`](Self::draws_of_one) are its own.
    #[inline(always)]
    pub fn draw_numbers(&self) -> Range<usize> {
        self.group.draws.clone()
    }

    #[inline(always)]
    fn own_draws(&self) -> &'a [Draw] {
        &self.stored.draws[self.draw_numbers()]
    }

    /// Its position in [`all`](Self::all).
    #[inline(always)]
    pub fn number(&self) -> usize {
        self.stored.whole.number
    }

    /// The pass that it is part of.
    #[inline(always)]
    pub fn pass(&self) -> &Pass<'a> {
        &self.pass
    }

    /// Which stored mesh it draws; always 0 without `--meshes`.
    #[inline(always)]
    pub fn mesh(&self) -> usize {
        self.stored.mesh
    }

    /// Whether it is the first batch of its mesh.
    #[inline(always)]
    pub fn starts_mesh(&self) -> bool {
        self.stored.starts_mesh
    }

    /// The vertex of the mesh that index 0 means.
    #[inline(always)]
    pub fn first_vertex(&self) -> usize {
        self.stored.first_vertex
    }

    /// No index is higher than this.
    #[inline(always)]
    pub fn last_index(&self) -> u32 {
        self.stored.vertices as u32 - 1
    }

    /// Which of the scene's objects it draws.
    #[inline(always)]
    pub fn objects(&self) -> Range<usize> {
        self.group.objects.clone()
    }

    /// Where the whole batch's vertices are in an array of all stored meshes, in bytes.
    #[inline(always)]
    pub fn vertex_range(&self, stride: usize) -> Range<usize> {
        let StoredBatch { first_in_scene: first, vertices, .. } = self.stored;
        first * stride..(first + vertices) * stride
    }

    /// What the whole batch's draws read of each array, in the program's own memory.
    #[inline(always)]
    pub fn arrays(self) -> impl Iterator<Item = (&'a ArrayLayout, &'a [u8])> {
        self.pass.arrays.iter().map(
            #[inline(always)]
            move |array| {
                let range = self.vertex_range(array.layout.stride);
                // SAFETY: the scene made its batches and its arrays from the same vertices.
                (&array.layout, unsafe { array.bytes().get_unchecked(range) })
            },
        )
    }

    /// The mesh's indices in the program's own memory.
    #[inline(always)]
    pub fn indices(&self) -> &'a [u8] {
        // SAFETY: the stored pass made its batches and its indices together.
        unsafe { self.pass.indices.get_unchecked(self.stored.index_bytes.clone()) }
    }

    /// The vertices one by one. Only for a path that takes no `--index` or `--layout`.
    #[inline(always)]
    pub fn model(&self) -> IndexedModel<'a> {
        IndexedModel::new(self, self.own_draws())
    }

    /// What moves each object; for a merged scene, one `Stay`.
    #[inline(always)]
    pub fn translations(self) -> impl Iterator<Item = Translate<'a>> {
        let (method, listener, places) = match self.pass.method {
            // A merged scene has no loop over its objects.
            TranslationMethod::Baked => (TranslationMethod::Baked, None, ORIGIN),
            method => {
                let places = &self.pass.translations[self.objects()];
                (method.with(self.program()), self.pass.listener, places)
            }
        };
        Turns::new(listener, Loop::Objects, places.iter()).map(move |by| method.by(by))
    }

    #[inline(always)]
    fn draws(self) -> impl Iterator<Item = &'a Draw> {
        Turns::new(self.pass.listener, Loop::Draws, self.own_draws().iter())
    }

    /// Hands over every draw call of every object: one, or one for each strip, fan or loop.
    #[inline(always)]
    pub fn for_each_draw(self, mut make: impl FnMut(DrawCall<'a>)) {
        let call = self.to_call();
        // The usual cases have loops of their own, in which the compiler drops the path's branches.
        if let (Some(kind), None) = (self.pass.index_type(), self.pass.listener) {
            let call =
                |translate, draw| DrawCall { index_type: Some(kind), ..call(translate, draw) };
            match (self.pass.method, &self.group.only_draw) {
                (TranslationMethod::Baked, &Some(draw)) => {
                    return make(call(Translate::Stay, draw));
                }
                (TranslationMethod::Baked, None) => {
                    for &draw in self.own_draws() {
                        make(call(Translate::Stay, draw));
                    }
                    return;
                }
                (TranslationMethod::Uniform(shared), &Some(draw)) => {
                    let location = self.program().and_then(Material::translation).unwrap_or(shared);
                    for object in self.objects() {
                        make(call(
                            Translate::Uniform(location, &self.pass.translations[object]),
                            draw,
                        ));
                    }
                    return;
                }
                _ => {}
            }
        }
        for mut translate in self.translations() {
            for &draw in self.draws() {
                make(call(std::mem::replace(&mut translate, Translate::Stay), draw));
            }
        }
    }

    /// The draw calls of a single object, for a path that has GL repeat them.
    #[inline(always)]
    pub fn draws_of_one(self) -> impl Iterator<Item = DrawCall<'a>> {
        let call = self.to_call();
        self.draws().map(move |&draw| call(Translate::Stay, draw))
    }

    /// Every draw call, with the number of its object in place of the calls that move it.
    pub fn draws_by_object(self) -> impl Iterator<Item = (u32, DrawCall<'a>)> {
        let of_object = move |object| self.draws_of_one().map(move |draw| (object as u32, draw));
        Turns::new(self.pass.listener, Loop::Objects, self.objects()).flat_map(of_object)
    }

    /// Where a draw starts if all meshes share one vertex buffer and one index buffer: the vertex
    /// that index 0 means, and the first index.
    pub fn start_among_meshes(&self, draw: &DrawCall) -> (i32, u32) {
        let bytes = self.stored.index_bytes.start + draw.offset;
        let index = self.pass.stored.index_type.map_or(0, |width| bytes / width as usize);
        (self.stored.first_in_scene as i32, index as u32)
    }

    #[inline(always)]
    fn to_call(self) -> impl Fn(Translate<'a>, Draw) -> DrawCall<'a> {
        let (primitive, index_type) = (self.pass.primitive(), self.pass.index_type());
        move |translate, Draw { first, count, offset }| DrawCall {
            translate,
            primitive,
            count,
            index_type,
            offset,
            first,
        }
    }
}
