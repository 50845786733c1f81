//! The one shader program, built for each kind of context and mesh.

use anyhow::{Context, Error, Result, ensure};
use glow::HasContext;

use crate::case::Api;
use crate::draw::arrays::{PLACE_SLOT, SLOTS};
use crate::gl::Device;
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

/// A linked program and its uniforms' locations; -1 for one that it does not have.
#[derive(Clone, Copy, Debug)]
pub struct Program {
    pub name: u32,
    pub camera: i32,
    pub place: i32,
    pub light: i32,
    pub ink: i32,
    pub inked: i32,
}

impl Program {
    pub fn new(device: &Device, variant: Variant) -> Result<Self> {
        let gl = device.glow.as_ref().context("this context has no shaders")?;
        let stages = [
            (glow::VERTEX_SHADER, include_str!("../../shaders/scene.vert")),
            (glow::FRAGMENT_SHADER, include_str!("../../shaders/scene.frag")),
        ];
        // SAFETY: the context is current, and every object used is created here.
        unsafe {
            let program = gl.create_program().map_err(Error::msg)?;
            for (stage, body) in stages {
                let shader = gl.create_shader(stage).map_err(Error::msg)?;
                gl.shader_source(shader, &(preamble(device, variant, stage) + body));
                gl.compile_shader(shader);
                let log = gl.get_shader_info_log(shader);
                ensure!(gl.get_shader_compile_status(shader), "the driver refused a shader: {log}");
                gl.attach_shader(program, shader);
                gl.delete_shader(shader);
            }
            for (name, slot) in SLOTS.into_iter().chain([("place", PLACE_SLOT)]) {
                gl.bind_attrib_location(program, slot, name);
            }
            gl.link_program(program);
            let log = gl.get_program_info_log(program);
            ensure!(gl.get_program_link_status(program), "the driver refused the shaders: {log}");
            let [camera, place, light, ink, inked] = ["camera", "place", "light", "ink", "inked"]
                .map(|name| gl.get_uniform_location(program, name).map_or(-1, |at| at.0 as i32));
            Ok(Self { name: program.0.get(), camera, place, light, ink, inked })
        }
    }
}

/// Whether the camera and the light are in a uniform buffer. A driver copies all plain uniforms
/// whenever one changes, so as plain uniforms they would be sent again with every object's place.
pub fn has_view_block(device: &Device) -> bool {
    !device.capabilities.api.is_es() && device.capabilities.version >= (3, 2)
}

fn preamble(device: &Device, variant: Variant, stage: u32) -> String {
    let (api, vertex) = (device.capabilities.api, stage == glow::VERTEX_SHADER);
    let version = match (api, device.capabilities.version) {
        (Api::Compat, _) if has_view_block(device) => "150 compatibility",
        (Api::Compat, _) => "110",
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
