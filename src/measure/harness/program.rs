//! The one shader program, built for each kind of context and mesh.

use anyhow::Result;

use super::preprocess::preprocess;
use crate::dataset::case::{Api, Change, Pipeline, Primitive, Style};
use crate::dataset::scene::{Attribute, Scene, VertexFormat, tint};
use crate::draw::arrays::{SLOTS, TRANSLATION_SLOT};
use crate::gl::{self, Capabilities, Feature, Gl, Probe};

/// The share of light that reaches every face.
pub const AMBIENT: f32 = 0.45;
/// The side of a point, in pixels.
pub const POINT_SIZE: f32 = 5.0;

/// The switches of `shaders/scene.*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub format: VertexFormat,
    pub instanced: bool,
    pub outlined: bool,
    pub points: bool,
    /// How materials differ, if there are several.
    pub change: Option<Change>,
    /// Whose tint is compiled in, if they differ by their programs. A driver may take programs
    /// with the same source for one.
    pub material: usize,
}

/// A linked program and its uniforms' locations. GL ignores location -1.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    pub name: u32,
    pub camera: i32,
    pub translation: i32,
    pub light: Option<i32>,
    pub tint: i32,
    pub edge_color: i32,
    pub drawing_edges: i32,
}

impl Program {
    pub fn new(gl: &Gl<impl Probe>, variant: Variant) -> Result<Self> {
        gl.capabilities.require(Feature::Shaders).map_err(anyhow::Error::msg)?;
        let name = gl.CreateProgram();
        let stages = [gl::VERTEX_SHADER, gl::FRAGMENT_SHADER];
        for (stage, source) in stages.into_iter().zip(variant.sources(gl.capabilities)) {
            let shader = gl.CreateShader(stage);
            gl.ShaderSource(shader, &source);
            gl.CompileShader(shader);
            gl.check_shader(shader)?;
            gl.AttachShader(name, shader);
            gl.DeleteShader(shader);
        }
        for (attribute, slot) in variant.attributes(gl.capabilities.api) {
            gl.BindAttribLocation(name, slot, attribute);
        }
        gl.LinkProgram(name);
        gl.check_program(name)?;

        let find = |uniform, has_it: bool| has_it.then(|| gl.GetUniformLocation(name, uniform));
        let in_block = has_view_block(gl.capabilities);
        Ok(Self {
            name,
            camera: find("camera", !in_block).unwrap_or(-1),
            translation: find("translation", !variant.instanced).unwrap_or(-1),
            light: find("light", !in_block && variant.format != VertexFormat::Colored),
            tint: find("tint", variant.change == Some(Change::Color)).unwrap_or(-1),
            edge_color: find("edge_color", variant.outlined).unwrap_or(-1),
            drawing_edges: find("drawing_edges", variant.outlined).unwrap_or(-1),
        })
    }
}

/// Whether the camera and the light are in a uniform buffer. A driver copies all plain uniforms
/// whenever one changes, so as plain uniforms they would be sent again with every translation.
pub fn has_view_block(capabilities: &Capabilities) -> bool {
    !capabilities.api.is_es() && capabilities.version >= (3, 2)
}

/// How a scene's materials differ, if it has several.
pub fn material_change(scene: &Scene) -> Option<Change> {
    (scene.materials() > 1).then_some(scene.case.change)
}

/// A material's tint, as a shader's source has it.
pub fn tint_in_source(material: usize) -> String {
    tint(material).map(|level| format!("{level:.3}")).join(", ")
}

impl Variant {
    pub fn of(scene: &Scene, instanced: bool) -> Self {
        let outlined = scene.case.style == Style::Edges;
        let points = scene.case.primitive == Primitive::Points;
        let change = material_change(scene);
        Self { format: scene.mesh.format, instanced, outlined, points, change, material: 0 }
    }

    /// All that a scene is drawn with: none on the fixed pipeline, and mostly one.
    pub fn all(scene: &Scene, instanced: bool) -> impl ExactSizeIterator<Item = Self> + use<> {
        let first = Self::of(scene, instanced);
        let count = match (scene.case.pipeline, first.change) {
            (Pipeline::Fixed, _) => 0,
            (_, Some(Change::Program)) => scene.materials(),
            _ => 1,
        };
        (0..count).map(move |material| Self { material, ..first })
    }

    /// The vertex shader's own attributes, with their slots.
    fn attributes(self, api: Api) -> impl Iterator<Item = (&'static str, u32)> {
        let all = [
            (Attribute::Position, true),
            (Attribute::Color, true),
            (Attribute::Normal, self.format != VertexFormat::Colored),
            (Attribute::TexCoord, self.format == VertexFormat::Textured),
        ];
        let generic = all.into_iter().filter(move |&(_, has_it)| has_it && api != Api::Compat);
        let translation = self.instanced.then_some(("translation", TRANSLATION_SLOT));
        generic.map(|(attribute, _)| SLOTS[attribute as usize]).chain(translation)
    }

    /// The vertex shader and the fragment shader, as the driver gets them.
    pub fn sources(self, capabilities: &Capabilities) -> [String; 2] {
        let (api, view_block) = (capabilities.api, has_view_block(capabilities));
        let version = match (api, capabilities.version) {
            (Api::Compat, _) if view_block => "150 compatibility",
            (Api::Compat, (2, 0)) => "110",
            (Api::Compat, _) => "120",
            (Api::Core, (3, 0)) => "130",
            (Api::Core, (3, 1)) => "140",
            (Api::Core, _) => "150",
            _ => "100",
        };
        let changes = |change| self.change == Some(change);
        let switches = [
            (api == Api::Core || view_block, "IN_AND_OUT".into()),
            (version != "110", "INVARIANT".into()),
            (api.is_es(), "PRECISION".into()),
            (api == Api::Compat, "BUILT_IN_ATTRIBUTES".into()),
            (view_block, "VIEW_BLOCK".into()),
            (self.instanced, "INSTANCED".into()),
            (self.outlined, "OUTLINED".into()),
            (self.format != VertexFormat::Colored, "LIT".into()),
            (self.format == VertexFormat::Textured, "TEXTURED".into()),
            (
                changes(Change::Texture) && self.format != VertexFormat::Textured,
                "PLAIN_TEXTURE".into(),
            ),
            (changes(Change::Color), "TINT_UNIFORM".into()),
            (changes(Change::Program), format!("TINT_VALUE {}", tint_in_source(self.material))),
            (changes(Change::Color) || changes(Change::Program), "TINTED".into()),
            (self.points && api.is_es(), format!("POINT_SIZE {POINT_SIZE:?}")),
            (true, format!("AMBIENT {AMBIENT:?}")),
        ];
        let defined: Vec<&str> =
            switches.iter().filter(|(on, _)| *on).map(|(_, name)| name.as_str()).collect();
        [include_str!("../../../shaders/scene.vert"), include_str!("../../../shaders/scene.frag")]
            .map(|body| format!("#version {version}\n{}", preprocess(body, &defined)))
    }
}
