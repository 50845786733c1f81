//! The one shader program, built for each kind of context and mesh.

use anyhow::Result;

use crate::case::Api;
use crate::draw::arrays::{SLOTS, TRANSLATION_SLOT};
use crate::gl::{self, Device};
use crate::scene::VertexFormat;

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
}

/// A ldrawing_edges program and its uniforms' locations; -1 for one that it does not have.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    pub name: u32,
    pub camera: i32,
    pub translation: i32,
    pub light: i32,
    pub edge_color: i32,
    pub drawing_edges: i32,
}

impl Program {
    pub fn new(device: &Device, variant: Variant) -> Result<Self> {
        let source = |stage, body| (stage, preamble(device, variant, stage) + body);
        let stages = [
            source(gl::VERTEX_SHADER, include_str!("../../shaders/scene.vert")),
            source(gl::FRAGMENT_SHADER, include_str!("../../shaders/scene.frag")),
        ];
        let name = device
            .link_program(&stages, SLOTS.into_iter().chain([("translation", TRANSLATION_SLOT)]))?;
        let [camera, translation, light, edge_color, drawing_edges] =
            ["camera", "translation", "light", "edge_color", "drawing_edges"]
                .map(|uniform| device.uniform_location(name, uniform));
        Ok(Self { name, camera, translation, light, edge_color, drawing_edges })
    }
}

/// Whether the camera and the light are in a uniform buffer. A driver copies all plain uniforms
/// whenever one changes, so as plain uniforms they would be sent again with every translation.
pub fn has_view_block(device: &Device) -> bool {
    !device.capabilities.api.is_es() && device.capabilities.version >= (3, 2)
}

fn preamble(device: &Device, variant: Variant, stage: u32) -> String {
    let (api, vertex) = (device.capabilities.api, stage == gl::VERTEX_SHADER);
    let version = match (api, device.capabilities.version) {
        (Api::Compat, _) if has_view_block(device) => "150 compatibility",
        (Api::Compat, (2, 0)) => "110",
        (Api::Compat, _) => "120",
        (Api::Core, (3, 0)) => "130",
        (Api::Core, (3, 1)) => "140",
        (Api::Core, _) => "150",
        _ => "100",
    };
    let dialect = match (api == Api::Core || has_view_block(device), vertex) {
        (true, true) => "#define IN in\n#define OUT out",
        (true, false) => "#define IN in\n#define SAMPLE texture\nout vec4 PIXEL;",
        (false, true) => "#define IN attribute\n#define OUT varying",
        (false, false) => {
            "#define IN varying\n#define SAMPLE texture2D\n#define PIXEL gl_FragColor"
        }
    };
    let mut text = format!("#version {version}\n{dialect}\n#define AMBIENT {AMBIENT:?}\n");
    // Without this, two variants of the shader may put one vertex on different pixels.
    if vertex && version != "110" {
        text += "invariant gl_Position;\n";
    }
    if api.is_es() && !vertex {
        text += "#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp float;\n\
                 #else\nprecision mediump float;\n#endif\n";
    }
    let switches = [
        (api == Api::Compat, "BUILT_IN_ATTRIBUTES"),
        (has_view_block(device), "VIEW_BLOCK"),
        (variant.instanced, "INSTANCED"),
        (variant.outlined, "OUTLINED"),
        (variant.format != VertexFormat::Colored, "LIT"),
        (variant.format == VertexFormat::Textured, "TEXTURED"),
        (variant.points && api.is_es(), &format!("POINT_SIZE {POINT_SIZE:?}")),
    ];
    text.extend(switches.iter().filter(|(on, _)| *on).map(|(_, name)| format!("#define {name}\n")));
    text
}
