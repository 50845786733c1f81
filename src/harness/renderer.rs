//! A context with the objects that every path's frames share.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use anyhow::{Context, Result};
use hashbrown::HashMap;

use super::program::{Program, Variant, has_view_block};
use crate::case::Api;
use crate::gl::{Buffer, Device};

/// The side of the texture, in texels.
pub const PATTERN_SIDE: u32 = 128;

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
    vertex_array: Option<u32>,
    programs: RefCell<HashMap<Variant, Program>>,
}

impl Renderer {
    /// Takes over a context. What it creates there goes with the context.
    pub fn new(device: Device) -> Result<Rc<Self>> {
        let has_vertex_arrays = matches!(device.capabilities.api, Api::Core | Api::Es3);
        let vertex_array = has_vertex_arrays.then(|| device.create_vertex_array());
        let view_buffer = has_view_block(&device.capabilities).then(|| device.silent().GenBuffer());
        let pattern = create_pattern(&device);
        device.check().context("cannot prepare the context")?;
        let scene_colors = Cell::new(SceneColors::DARK);
        Ok(Rc::new(Self {
            device,
            scene_colors,
            pattern,
            view_buffer,
            vertex_array,
            programs: RefCell::default(),
        }))
    }

    pub(super) fn program(&self, variant: Variant) -> Result<Program> {
        let mut programs = self.programs.borrow_mut();
        if !programs.contains_key(&variant) {
            programs.insert(variant, Program::new(&self.device, variant)?);
        }
        Ok(programs[&variant])
    }

    /// Core draws nothing without a vertex array object. ES 3 needs one for indirect draws, and
    /// forbids client arrays with one.
    pub(super) fn bind_vertex_array(&self, instanced: bool) {
        if let Some(name) = self.vertex_array {
            let needed = instanced || self.device.capabilities.api == Api::Core;
            self.device.BindVertexArray(if needed { name } else { 0 });
        }
    }
}

/// The texture of `cube-faces`: a chequered tile in a dark frame, with every mipmap level.
fn create_pattern(device: &Device) -> u32 {
    let tile = image::GrayImage::from_fn(PATTERN_SIDE, PATTERN_SIDE, |x, y| {
        let frame = [x, y].iter().any(|at| !(4..PATTERN_SIDE - 4).contains(at));
        image::Luma([if frame { 110 } else { [255, 195][((x / 32 + y / 32) % 2) as usize] }])
    });
    device.create_texture((0..=PATTERN_SIDE.ilog2()).map(|level| {
        let small = image::imageops::thumbnail(&tile, PATTERN_SIDE >> level, PATTERN_SIDE >> level);
        image::DynamicImage::from(small).into_rgba8()
    }))
}
