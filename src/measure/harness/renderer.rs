//! A context with the objects that every path's frames share.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use anyhow::{Context, Result};
use hashbrown::HashMap;

use super::program::{Program, Variant, has_view_block};
use super::{PATTERN, Pattern, WHITE};
use crate::dataset::case::Api;
use crate::dataset::scene::tint;
use crate::gl::{Buffer, Device, VertexArrayObject};

/// The colours that are not the mesh's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SceneColors {
    /// Behind the scene.
    pub background: [u8; 3],
    /// The lines of `--style edges`.
    pub edge_color: [u8; 3],
}

impl SceneColors {
    /// The one that `bench` and `render` use.
    pub const DARK: Self = Self { background: [14, 17, 23], edge_color: [255, 255, 255] };
    /// For the window's light theme.
    pub const LIGHT: Self = Self { background: [228, 232, 238], edge_color: [10, 12, 20] };
}

/// A context ready to draw scenes.
pub struct Renderer {
    /// The context.
    pub device: Device,
    /// The colours in use.
    pub scene_colors: Cell<SceneColors>,
    pub(super) pattern: u32,
    /// For the shader's `View` block, where it is one.
    pub(super) view_buffer: Option<Buffer>,
    vertex_array: Option<VertexArrayObject>,
    programs: RefCell<HashMap<Variant, Program>>,
    material_textures: RefCell<HashMap<(Pattern, usize), u32>>,
}

impl Renderer {
    /// Takes over a context. What it creates there goes with the context.
    pub fn new(device: Device) -> Result<Rc<Self>> {
        let gl = device.silent();
        let vertex_array =
            needs_vertex_array(gl.capabilities.api, true).then(|| gl.GenVertexArray());
        let view_buffer = has_view_block(&device.capabilities).then(|| gl.GenBuffer());
        let pattern = PATTERN.create(&gl, WHITE);
        device.check().context("cannot prepare the context")?;
        let scene_colors = Cell::new(SceneColors::DARK);
        Ok(Rc::new(Self {
            device,
            scene_colors,
            pattern,
            view_buffer,
            vertex_array,
            programs: RefCell::default(),
            material_textures: RefCell::default(),
        }))
    }

    pub(super) fn program(&self, variant: Variant) -> Result<Program> {
        let mut programs = self.programs.borrow_mut();
        if !programs.contains_key(&variant) {
            let program = Program::new(&self.device.silent(), variant);
            // A lost context refuses every shader, and that is not the shader's fault.
            self.device.check()?;
            programs.insert(variant, program?);
        }
        Ok(programs[&variant])
    }

    pub(super) fn material_texture(&self, pattern: Pattern, material: usize) -> u32 {
        let create = || pattern.create(&self.device.silent(), tint(material));
        *self.material_textures.borrow_mut().entry((pattern, material)).or_insert_with(create)
    }

    pub(super) fn bind_vertex_array(&self, instanced: bool) {
        if let Some(object) = &self.vertex_array {
            let needed = needs_vertex_array(self.device.capabilities.api, instanced);
            // SAFETY: every path leaves its arrays disabled.
            unsafe { self.device.silent().BindVertexArray(needed.then_some(object)) };
        }
    }
}

/// Core draws nothing without a vertex array object. ES 3 needs one for indirect draws, and
/// forbids client arrays with one.
pub fn needs_vertex_array(api: Api, instanced: bool) -> bool {
    api == Api::Core || api == Api::Es3 && instanced
}
