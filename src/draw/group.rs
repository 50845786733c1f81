//! The objects of a batch that have one material, and the draws of each.

use std::ops::Range;

use super::{Batch, Material, Model, Translate, TranslationMethod};
use crate::dataset::scene::{Draw, ORIGIN, StoredGroup};
use crate::gl::{GlPrimitive, Loop, TracedLoop};

/// One draw call's arguments.
#[derive(Clone, Copy, Debug)]
pub struct DrawCall {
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

/// Objects of one batch, between which nothing changes but the translation.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub(super) batch: Batch<'a>,
    pub(super) stored: &'a StoredGroup,
}

impl<'a> Group<'a> {
    /// The batch that it is part of.
    pub fn batch(&self) -> &Batch<'a> {
        &self.batch
    }

    /// Its material, if the group before had another.
    #[inline(always)]
    pub fn new_material(self) -> impl Iterator<Item = &'a Material> {
        let (listener, changes) = (self.batch.pass.listener, self.stored.changes_material);
        TracedLoop::new(listener, Loop::Change, self.material().into_iter())
            .filter(move |_| changes)
    }

    fn material(&self) -> Option<&'a Material> {
        self.batch.pass.materials().get(self.stored.material)
    }

    /// What moves each object; for a merged scene, one `Stay`.
    #[inline(always)]
    pub fn translations(self) -> impl Iterator<Item = Translate<'a>> {
        let pass = &self.batch.pass;
        let (listener, places) = match pass.method {
            // A merged scene has no loop over its objects.
            TranslationMethod::Baked => (None, ORIGIN),
            _ => (pass.listener, &pass.scene().translations()[self.objects()]),
        };
        let method = pass.method.with(self.material());
        TracedLoop::new(listener, Loop::Objects, places.iter()).map(move |by| method.by(by))
    }

    /// The draw calls for one translation: one, or one for each strip, fan or loop.
    #[inline(always)]
    pub fn draws(self) -> impl Iterator<Item = DrawCall> {
        let pass = &self.batch.pass;
        let (primitive, index_type) = (pass.primitive(), pass.index_type());
        TracedLoop::new(pass.listener, Loop::Draws, self.stored_draws().iter()).map(
            move |&Draw { first, count, offset }| DrawCall {
                primitive,
                count,
                index_type,
                offset,
                first,
            },
        )
    }

    /// Every draw call of every object, with the object's number.
    pub fn draws_by_object(self) -> impl Iterator<Item = (u32, DrawCall)> {
        let of_object = move |object| self.draws().map(move |draw| (object as u32, draw));
        TracedLoop::new(self.batch.pass.listener, Loop::Objects, self.objects()).flat_map(of_object)
    }

    /// Its vertices one by one. Only for a path that takes no `--index` or `--layout`.
    #[inline(always)]
    pub fn model(self) -> Model<'a> {
        Model::new(self)
    }

    /// Its [`model`](Self::model)'s position among those of all batches.
    pub fn model_number(&self) -> usize {
        self.stored.model
    }

    /// Which of the scene's objects it draws.
    pub fn objects(&self) -> Range<usize> {
        self.stored.objects.clone()
    }

    /// Which of the whole batch's draws are its own.
    pub fn draw_numbers(&self) -> Range<usize> {
        self.stored.draws.clone()
    }

    /// Its place in a list of all its pass's [`draws_by_object`](Self::draws_by_object), in a
    /// scene that has groups.
    pub fn place_among_draws(&self) -> Range<usize> {
        let StoredGroup { objects, draws, earlier_draws: first, .. } = self.stored;
        *first..first + objects.len() * draws.len()
    }

    pub(super) fn stored_draws(&self) -> &'a [Draw] {
        &self.batch.stored.draws[self.draw_numbers()]
    }
}
