//! The GL state that a scene is drawn in. It is set before the timer starts and undone after.

use anyhow::Result;

use super::program::{AMBIENT, POINT_SIZE, Program, Variant};
use super::{LIGHT, Pattern, Renderer, SceneColors, Target, View, material_change};
use crate::dataset::case::{Api, Change, Cull, FrontFace, Primitive, Raster, Size, Style};
use crate::dataset::scene::{Scene, VertexFormat, Viewpoint, tint};
use crate::draw::{Material, Pass, TranslationMethod};
use crate::gl::{self, Feature, Gl, Probe};

/// Where a frame goes and what it looks at.
#[derive(Clone, Copy)]
pub struct FrameParams<'a> {
    /// The picture to draw into.
    pub target: &'a Target,
    /// How the scene is turned.
    pub viewpoint: Viewpoint,
    /// Whether pixels are filled.
    pub raster: Raster,
}

/// What a scene changes of GL's initial state.
pub struct SceneState {
    /// `None` on the fixed pipeline. If materials have programs, the first, which draws the edges.
    program: Option<Program>,
    materials: Vec<Material>,
    enabled: Vec<u32>,
    wireframe: bool,
}

/// The materials of a scene that each need a texture.
pub fn textured_materials(scene: &Scene) -> std::ops::Range<usize> {
    0..if material_change(scene) == Some(Change::Texture) { scene.materials() } else { 0 }
}

fn materials(scene: &Scene, programs: &[Program], textures: &[u32]) -> Vec<Material> {
    let Some(change) = material_change(scene) else { return Vec::new() };
    let material = |number: usize| match change {
        Change::Color => Material::Color(programs.first().map_or(-1, |it| it.tint), tint(number)),
        Change::Texture => Material::Texture(textures[number]),
        Change::Program => {
            let Program { name, translation, .. } = programs[number];
            Material::Program { name, translation }
        }
    };
    (0..scene.materials()).map(material).collect()
}

impl SceneState {
    /// Makes those changes. It takes a program for each of [`Variant::all`], and a texture for each
    /// of the [`textured_materials`].
    pub fn set(
        gl: &Gl<impl Probe>,
        scene: &Scene,
        programs: &[Program],
        textures: &[u32],
        colors: SceneColors,
    ) -> Self {
        let (case, api) = (&scene.case, gl.capabilities.api);
        let wireframe = case.style == Style::Wireframe;
        let (program, materials) =
            (programs.first().copied(), materials(scene, programs, textures));
        let mut state = Self { program, materials, enabled: Vec::new(), wireframe };
        gl.set_clear_color(colors.background);
        gl.Disable(gl::DITHER);
        state.enable(gl, gl::DEPTH_TEST);
        if case.cull != Cull::None {
            state.enable(gl, gl::CULL_FACE);
        }
        if case.cull == Cull::Front {
            gl.CullFace(gl::FRONT);
        }
        if case.front_face == FrontFace::Cw {
            gl.FrontFace(gl::CW);
        }
        // Later versions of ES leave the size of a point to the shader.
        if case.primitive == Primitive::Points && (!api.is_es() || api == Api::Es1) {
            gl.PointSize(POINT_SIZE);
        }
        if wireframe {
            gl.PolygonMode(gl::FRONT_AND_BACK, gl::LINE);
        }
        match program {
            Some(program) => gl.UseProgram(program.name),
            None => state.set_fixed_lighting(gl, scene.mesh.format),
        }
        if case.style == Style::Edges {
            state.prepare_edges(gl, colors.edge_color);
        }
        state
    }

    fn enable(&mut self, gl: &Gl<impl Probe>, switch: u32) {
        // SAFETY: no switch in this file is an array.
        unsafe { gl.Enable(switch) };
        self.enabled.push(switch);
    }

    fn set_fixed_lighting(&mut self, gl: &Gl<impl Probe>, format: VertexFormat) {
        if format == VertexFormat::Textured || !self.materials.is_empty() {
            self.enable(gl, gl::TEXTURE_2D);
        }
        if format != VertexFormat::Colored {
            for switch in [gl::LIGHTING, gl::LIGHT0, gl::COLOR_MATERIAL] {
                self.enable(gl, switch);
            }
            let grey = |level: f32| [level, level, level, 1.0];
            // The light's position is seen from the eye.
            gl.MatrixMode(gl::MODELVIEW);
            gl.LoadIdentity();
            gl.Lightfv(gl::LIGHT0, gl::POSITION, &LIGHT.extend(0.0).to_array());
            gl.Lightfv(gl::LIGHT0, gl::DIFFUSE, &grey(1.0 - AMBIENT));
            gl.LightModelfv(gl::LIGHT_MODEL_AMBIENT, &grey(AMBIENT));
        }
    }

    fn prepare_edges(&mut self, gl: &Gl<impl Probe>, color: [u8; 3]) {
        // Pushes faces back a little, so that their own edges win the depth test.
        self.enable(gl, gl::POLYGON_OFFSET_FILL);
        gl.PolygonOffset(1.0, 1.0);
        let [red, green, blue] = color.map(|level| f32::from(level) / 255.0);
        if let Some(program) = self.program {
            gl.Uniform3f(program.edge_color, red, green, blue);
        } else {
            // Fog that starts behind the eye overrides colour, light and texture in one call.
            gl.Fogf(gl::FOG_MODE, gl::LINEAR as f32);
            gl.Fogf(gl::FOG_START, -2.0);
            gl.Fogf(gl::FOG_END, -1.0);
            gl.Fogfv(gl::FOG_COLOR, &[red, green, blue, 1.0]);
        }
    }

    fn translation_method<'a>(&self, view: &'a View) -> TranslationMethod<'a> {
        match self.program {
            Some(program) => TranslationMethod::Uniform(program.translation),
            None => TranslationMethod::Matrix(&view.view_matrix),
        }
    }

    /// Starts a frame.
    pub fn clear(&self, gl: &Gl<impl Probe>) {
        gl.Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
    }

    /// Calls `draw` for the faces, and for the edges in their own colour.
    pub fn passes(
        &self,
        gl: &Gl<impl Probe>,
        scene: &Scene,
        view: &View,
        mut draw: impl FnMut(&Pass),
    ) {
        let method = self.translation_method(view);
        let draw_edges = |on: bool| match self.program {
            Some(program) => gl.Uniform1f(program.drawing_edges, f32::from(on)),
            // SAFETY: fog is not an array.
            None if on => unsafe { gl.Enable(gl::FOG) },
            None => gl.Disable(gl::FOG),
        };
        draw(&Pass::new(scene, 0, method).with_materials(&self.materials));
        if scene.passes().len() > 1 {
            if let Some(&Material::Program { name, .. }) = self.materials.first() {
                gl.UseProgram(name);
            }
            // The offset is for faces, but Chromium's software renderer then moves lines at random.
            let offsets_lines = gl.capabilities.api.is_webgl();
            if offsets_lines {
                gl.Disable(gl::POLYGON_OFFSET_FILL);
            }
            draw_edges(true);
            draw(&Pass::new(scene, 1, method));
            draw_edges(false);
            if offsets_lines {
                // SAFETY: the offset is not an array.
                unsafe { gl.Enable(gl::POLYGON_OFFSET_FILL) };
            }
        }
    }
}

/// The state for one scene and frame, for as long as this lives.
pub struct StateGuard<'a> {
    renderer: &'a Renderer,
    state: SceneState,
    view: View,
}

impl<'a> StateGuard<'a> {
    /// Sets the state, whatever an overlay has left behind.
    pub fn new(
        renderer: &'a Renderer,
        scene: &Scene,
        instanced: bool,
        params: FrameParams,
    ) -> Result<Self> {
        let programs = Variant::all(scene, instanced).map(|variant| renderer.program(variant));
        let programs = programs.collect::<Result<Vec<_>>>()?;
        let texture = |material| renderer.material_texture(Pattern::of(scene), material);
        let textures: Vec<u32> = textured_materials(scene).map(texture).collect();
        let gl = &renderer.device.silent();
        params.target.bind();
        renderer.bind_vertex_array(instanced);
        restore_initial_state(gl);
        gl.BindTexture(gl::TEXTURE_2D, renderer.pattern);
        for program in &programs {
            // The program may have drawn before, and a merged scene never sets this.
            gl.UseProgram(program.name);
            gl.Uniform3fv(program.translation, &[0.0; 3]);
        }
        let colors = renderer.scene_colors.get();
        let mut state = SceneState::set(gl, scene, &programs, &textures, colors);
        if params.raster == Raster::Off {
            // One pixel stays. If none could be drawn, as with `GL_RASTERIZER_DISCARD` or an
            // empty scissor box, some drivers would skip the vertices too.
            let Size { width, height } = params.target.size;
            gl.Scissor(width as i32 / 2, height as i32 / 2, 1, 1);
            state.enable(gl, gl::SCISSOR_TEST);
        }
        let view = View::new(scene, params.viewpoint, params.target.size.aspect());
        view.send(gl, &programs, renderer.view_buffer.as_ref());
        Ok(Self { renderer, state, view })
    }

    /// The same for a user's path, which may put our shader aside for the fixed pipeline.
    pub fn for_own_path(
        renderer: &'a Renderer,
        scene: &Scene,
        params: FrameParams,
    ) -> Result<Self> {
        let (mut guard, gl) =
            (Self::new(renderer, scene, false, params)?, &renderer.device.silent());
        if gl.capabilities.has(Feature::FixedPipeline) {
            guard.state.set_fixed_lighting(gl, scene.mesh.format);
            guard.view.send(gl, &[], None);
        }
        Ok(guard)
    }

    pub(super) fn program(&self) -> Option<Program> {
        self.state.program
    }

    pub(super) fn view(&self) -> &View {
        &self.view
    }

    /// Starts a frame.
    pub fn clear(&self, gl: &Gl<impl Probe>) {
        self.state.clear(gl);
    }

    /// How objects are moved to where they stand.
    pub fn translation_method(&self) -> TranslationMethod<'_> {
        self.state.translation_method(&self.view)
    }

    /// Calls `draw` for the faces, and for the edges in their own colour.
    pub fn passes(&self, gl: &Gl<impl Probe>, scene: &Scene, draw: impl FnMut(&Pass)) {
        self.state.passes(gl, scene, &self.view, draw);
    }
}

/// Undoes what an overlay or an earlier scene may have changed.
fn restore_initial_state(gl: &Gl<impl Probe>) {
    gl.Disable(gl::BLEND);
    gl.Disable(gl::SCISSOR_TEST);
    gl.CullFace(gl::BACK);
    gl.FrontFace(gl::CCW);
    if gl.capabilities.has(Feature::Buffers) {
        // SAFETY: this leaves nothing bound.
        unsafe { gl.BindBuffer(gl::ARRAY_BUFFER, None) };
    }
    if gl.capabilities.has(Feature::Shaders) {
        gl.UseProgram(0);
    }
}

impl Drop for StateGuard<'_> {
    fn drop(&mut self) {
        let gl = self.renderer.device.silent();
        self.state.enabled.iter().for_each(|&switch| gl.Disable(switch));
        if self.state.wireframe {
            gl.PolygonMode(gl::FRONT_AND_BACK, gl::FILL);
        }
    }
}
