//! One layer of a scene, in GL's terms, as a path's `draw` receives it.

use crate::gl::{self, Gl, GlPrimitive, Probe};
use crate::scene::{IndexType, ORIGIN, Place, Scene, Section};

/// How an object is moved to its place.
#[derive(Clone, Copy, Debug)]
pub enum Placer {
    /// By the shader's uniform at this location.
    Uniform(i32),
    /// By the fixed pipeline's matrix, starting from this view.
    Matrix([f32; 16]),
    /// It is there already.
    Baked,
}

impl Placer {
    /// `glUniform3fv`; or `glLoadMatrixf` and `glTranslatef`; or nothing.
    #[inline(always)]
    #[track_caller]
    pub fn place(&self, gl: &Gl<impl Probe>, place: &Place) {
        match self {
            Self::Uniform(location) => gl.Uniform3fv(*location, place),
            Self::Matrix(view) => {
                gl.LoadMatrixf(view);
                gl.Translatef(place[0], place[1], place[2]);
            }
            Self::Baked => {}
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

/// What to draw now.
#[derive(Clone)]
pub struct Pass<'a> {
    /// 0 for the faces, 1 for the edges.
    pub number: usize,
    /// How the vertices are joined.
    pub primitive: GlPrimitive,
    /// `GL_UNSIGNED_SHORT` or the like; `None` for drawing without indices.
    pub index_type: Option<u32>,
    /// The index array.
    pub indices: &'a [u8],
    /// The draws of the model. There is one section unless the indices cannot reach it all.
    pub sections: &'a [Section],
    /// Where to draw the model: at each object's place, or once if the scene is baked.
    pub objects: &'a [Place],
    placer: Placer,
}

impl<'a> Pass<'a> {
    /// Layer `number` of a scene.
    pub fn new(scene: &'a Scene, number: usize, placer: Placer) -> Self {
        let layer = &scene.layers()[number];
        Self {
            number,
            primitive: layer.primitive.into(),
            index_type: layer.index_type.map(gl_index_type),
            indices: layer.indices(),
            sections: &layer.sections,
            objects: if scene.baked { ORIGIN } else { scene.places() },
            placer: if scene.baked { Placer::Baked } else { placer },
        }
    }

    /// Every layer of a scene, for recording; these passes place nothing.
    pub fn all(scene: &'a Scene) -> impl Iterator<Item = Self> {
        (0..scene.layers().len()).map(|number| Self::new(scene, number, Placer::Baked))
    }

    /// Moves the model to an object's place: one uniform, and no call at all when merged.
    #[inline(always)]
    #[track_caller]
    pub fn place(&self, gl: &Gl<impl Probe>, object: &Place) {
        self.placer.place(gl, object);
    }

    /// The indices of each `glBegin`…`glEnd`. Only for a path that takes no `--index`.
    #[inline]
    pub fn runs(&self) -> impl Iterator<Item = &'a [u32]> {
        let indices: &[u32] = bytemuck::cast_slice(self.indices);
        let draws = self.sections[0].draws.iter();
        draws.map(move |draw| &indices[draw.offset / 4..][..draw.count as usize])
    }
}
