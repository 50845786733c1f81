//! One pass of a scene, as a path's `draw` receives it.

use super::Batch;
use crate::dataset::scene::{ArrayLayout, IndexType, Scene, StoredPass, Translation};
use crate::gl::{self, Gl, GlPrimitive, Listener, Loop, Probe, TracedLoop};

/// How objects are moved to where they stand.
#[derive(Clone, Copy, Debug)]
pub enum TranslationMethod<'a> {
    /// Their vertices are there already, so the mesh is drawn once for all of them.
    Baked,
    /// By the shader's uniform at this location.
    Uniform(i32),
    /// By the fixed pipeline's matrix, starting from this view.
    Matrix(&'a [f32; 16]),
}

/// The calls that move one object to where it stands.
#[derive(Clone, Copy, Debug)]
pub enum Translate<'a> {
    /// `glUniform3fv` at this location.
    Uniform(i32, &'a Translation),
    /// `glLoadMatrixf` with this view, then `glTranslatef`.
    Matrix(&'a [f32; 16], &'a Translation),
    /// None: the scene is merged.
    Stay,
}

/// What makes some objects look different from the others.
#[derive(Clone, Copy, Debug)]
pub enum Material {
    /// The location of a uniform, and its value.
    Color(i32, [f32; 3]),
    /// A texture's name.
    Texture(u32),
    /// A program, which has a location of its own for the translation.
    #[allow(missing_docs)]
    Program { name: u32, translation: i32 },
}

impl Material {
    /// The location of the translation, if the material has its own.
    fn translation(&self) -> Option<i32> {
        if let Self::Program { translation, .. } = *self { Some(translation) } else { None }
    }
}

impl<'a> TranslationMethod<'a> {
    /// The method for objects that have a material.
    pub fn with(self, material: Option<&Material>) -> Self {
        match (self, material.and_then(Material::translation)) {
            (Self::Uniform(_), Some(location)) => Self::Uniform(location),
            _ => self,
        }
    }

    /// The calls for one object.
    pub fn by(self, translation: &'a Translation) -> Translate<'a> {
        match self {
            Self::Uniform(location) => Translate::Uniform(location, translation),
            Self::Matrix(view) => Translate::Matrix(view, translation),
            Self::Baked => Translate::Stay,
        }
    }
}

/// GL's name for an index type.
pub fn gl_index_type(index_type: IndexType) -> u32 {
    match index_type {
        IndexType::U8 => gl::UNSIGNED_BYTE,
        IndexType::U16 => gl::UNSIGNED_SHORT,
        IndexType::U32 => gl::UNSIGNED_INT,
    }
}

/// The faces of a scene, or its edges. Its draws always stay within that scene's arrays, because
/// a pass can be neither changed nor put together from parts:
///
/// ```compile_fail,E0616
/// # use cuberace::draw::prelude::*;
/// fn mix<'a>(pass: &mut Pass<'a>, other: &'a Scene) {
///     pass.scene = other;
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    scene: &'a Scene,
    number: usize,
    pub(super) stored: &'a StoredPass,
    pub(super) method: TranslationMethod<'a>,
    primitive: GlPrimitive,
    index_type: Option<u32>,
    materials: &'a [Material],
    /// Who is told of the loops over its batches, objects, draws and vertices.
    pub(super) listener: Option<&'a dyn Listener>,
}

impl<'a> Pass<'a> {
    /// Pass `number` of a scene.
    pub fn new(scene: &'a Scene, number: usize, method: TranslationMethod<'a>) -> Self {
        let method = if scene.baked { TranslationMethod::Baked } else { method };
        let stored = &scene.passes()[number];
        Self {
            scene,
            number,
            stored,
            method,
            primitive: stored.primitive.into(),
            index_type: stored.index_type.map(gl_index_type),
            materials: &[],
            listener: None,
        }
    }

    /// The same pass, whose groups have these materials.
    pub(crate) fn with_materials(self, materials: &'a [Material]) -> Self {
        Self { materials, ..self }
    }

    /// None for the edges, and in a scene of one material.
    pub fn materials(&self) -> &'a [Material] {
        self.materials
    }

    /// The same pass, whose loops a listing can show as loops.
    pub fn traced_by(self, gl: &'a Gl<impl Probe>) -> Self {
        Self { listener: gl.listener(), ..self }
    }

    /// Every pass of a scene, for set-up. They move no object, so a batch has one translation.
    pub fn all(scene: &'a Scene) -> impl Iterator<Item = Self> {
        (0..scene.passes().len()).map(|number| Self::new(scene, number, TranslationMethod::Baked))
    }

    /// The scene that it belongs to.
    pub fn scene(&self) -> &'a Scene {
        self.scene
    }

    /// 0 for the faces, 1 for the edges.
    pub fn number(&self) -> usize {
        self.number
    }

    /// How the vertices are joined.
    pub fn primitive(&self) -> GlPrimitive {
        self.primitive
    }

    /// `GL_UNSIGNED_SHORT` or the like; `None` for drawing without indices.
    pub fn index_type(&self) -> Option<u32> {
        self.index_type
    }

    /// The shape of each vertex array.
    pub fn layouts(&self) -> &'a [ArrayLayout] {
        self.scene.layouts()
    }

    /// All that there is to draw, in order. There is a batch for each stored mesh, and more if
    /// the indices cannot reach the whole of one.
    #[inline(always)]
    pub fn batches(self) -> impl Iterator<Item = Batch<'a>> {
        TracedLoop::new(self.listener, Loop::Batches(self.number), self.stored.batches.iter())
            .map(move |stored| Batch { pass: self, stored })
    }
}
