//! The options that take one of a few names. The first name is the default.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::values::{Value, pick};

macro_rules! choices {
    ($(#[doc = $about:literal] $name:ident {
        #[doc = $first_about:literal] $first:ident,
        $(#[doc = $variant_about:literal] $variant:ident,)*
    })*) => {$(
        #[doc = $about]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, strum::Display, VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name {
            #[doc = $first_about]
            #[default]
            $first,
            $(#[doc = $variant_about] $variant,)*
        }

        impl Value for $name {
            fn choices() -> Vec<Self> {
                Self::VARIANTS.to_vec()
            }

            fn parse(text: &str) -> Result<Self, String> {
                pick(text, Self::VARIANTS)
            }
        }
    )*};
}

choices! {
    /// What one material has and another has not.
    Change {
        /// The value of a uniform.
        Color,
        /// A texture.
        Texture,
        /// A program.
        Program,
    }
    /// The order in which objects of different materials are drawn.
    Order {
        /// All of one material, then all of the next.
        Sorted,
        /// The materials take turns, a draw each.
        Mixed,
    }
    /// The meshes that come with the program.
    Shape {
        /// Eight coloured corners.
        Cube,
        /// 24 vertices with colour, normal and texture coordinate.
        CubeFaces,
        /// Four corners, four triangles.
        Tetrahedron,
        /// Four corners, one face.
        Quad,
        /// Three corners, one face.
        Triangle,
    }
    /// The type of an index.
    Index {
        /// 16 bits where they are enough, else 32.
        Auto,
        /// No indices: `glDrawArrays`.
        None,
        /// `GL_UNSIGNED_BYTE`.
        U8,
        /// `GL_UNSIGNED_SHORT`.
        U16,
        /// `GL_UNSIGNED_INT`.
        U32,
    }
    /// How a vertex's attributes lie in memory.
    Layout {
        /// One array of whole vertices.
        Interleaved,
        /// An array for each attribute.
        Separate,
        /// Interleaved, with a foreign field inside the stride.
        Padded,
        /// Interleaved, described by one `glInterleavedArrays` call.
        Packed,
    }
    /// The number format of a position.
    PositionType {
        /// 32-bit floating point.
        Float,
        /// 16.16 fixed point.
        Fixed,
    }
    /// How vertices are joined.
    Primitive {
        /// Three vertices a triangle.
        Triangles,
        /// Four vertices a quad.
        Quads,
        /// Each vertex makes a triangle with the two before it.
        TriangleStrip,
        /// Each vertex makes a triangle with the first and the one before it.
        TriangleFan,
        /// Two vertices a line.
        Lines,
        /// Each vertex makes a line with the one before it.
        LineStrip,
        /// A line strip that returns to its start.
        LineLoop,
        /// A dot at each vertex.
        Points,
    }
    /// What moves besides the camera.
    Motion {
        /// Nothing.
        None,
        /// Each object.
        Objects,
        /// The mesh deforms.
        Vertices,
        /// Each batch's vertices are new, and are sent just before its draw.
        Streamed,
    }
    /// The usage hint given with a buffer's data.
    Usage {
        /// Static for data that stays, stream for data that moves.
        Auto,
        /// `GL_STATIC_DRAW`.
        StaticDraw,
        /// `GL_STATIC_READ`.
        StaticRead,
        /// `GL_STATIC_COPY`.
        StaticCopy,
        /// `GL_DYNAMIC_DRAW`.
        DynamicDraw,
        /// `GL_DYNAMIC_READ`.
        DynamicRead,
        /// `GL_DYNAMIC_COPY`.
        DynamicCopy,
        /// `GL_STREAM_DRAW`.
        StreamDraw,
        /// `GL_STREAM_READ`.
        StreamRead,
        /// `GL_STREAM_COPY`.
        StreamCopy,
    }
    /// How data that has moved gets into its buffer.
    Upload {
        /// `glBufferSubData` over the old contents.
        SubData,
        /// `glBufferData` without data first, so that nothing waits for the old contents.
        Orphan,
        /// Map, copy, unmap.
        Map,
        /// Copy into a ring that stays mapped, guarded by fences.
        Persistent,
    }
    /// What transforms and lights the vertices.
    Pipeline {
        /// A GLSL program.
        Shader,
        /// The fixed-function pipeline.
        Fixed,
    }
    /// How faces are shown.
    Style {
        /// Filled.
        Solid,
        /// Filled, then outlined from a second index list.
        Edges,
        /// Outlined by `glPolygonMode`.
        Wireframe,
    }
    /// Which faces are thrown away.
    Cull {
        /// Those that face away.
        Back,
        /// Those that face the camera.
        Front,
        /// None.
        None,
    }
    /// Which winding counts as the front.
    FrontFace {
        /// Counter-clockwise.
        Ccw,
        /// Clockwise.
        Cw,
    }
    /// Whether timed frames fill pixels.
    Raster {
        /// They do.
        On,
        /// They fill one pixel only, which leaves the cost of the vertices.
        Off,
    }
    /// A view of the lecture window.
    View {
        /// One path, with its code and its cost.
        Compare,
        /// One mesh, an index at a time.
        Step,
        /// Several paths on one time budget.
        Race,
        /// The rate of several paths as a count grows.
        Curve,
    }
    /// How much the Step view shows.
    Detail {
        /// Also the memory, with strides, offsets and bytes.
        Full,
        /// Only the vertices' numbers and values.
        Basic,
    }
    /// The panel of Compare that a small screen shows beside the scene.
    Panel {
        /// The frame time of each mode.
        Bars,
        /// The last frame times.
        Graph,
        /// Where the data lives, with the calls and bytes of a frame.
        Data,
        /// The GL calls.
        Code,
        /// The code of the set-up.
        SetUp,
    }
    /// The lecture window's colours.
    Theme {
        /// Light on dark.
        Dark,
        /// Dark on light, for a bright room.
        Light,
    }
}

impl View {
    /// Whether it shows several modes at once.
    pub fn has_several_modes(self) -> bool {
        matches!(self, Self::Race | Self::Curve)
    }
}

impl Primitive {
    /// Whether it fills faces, as opposed to drawing lines or points.
    pub fn has_faces(self) -> bool {
        matches!(self, Self::Triangles | Self::Quads | Self::TriangleStrip | Self::TriangleFan)
    }

    /// The vertices in each primitive, if primitives share none and so can share a draw.
    pub fn independent_size(self) -> Option<usize> {
        match self {
            Self::Points => Some(1),
            Self::Lines => Some(2),
            Self::Triangles => Some(3),
            Self::Quads => Some(4),
            _ => None,
        }
    }
}

/// A kind of OpenGL context.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Api {
    /// Desktop OpenGL with all the old calls.
    #[default]
    Compat,
    /// Desktop OpenGL without them.
    Core,
    /// OpenGL ES 1.1.
    Es1,
    /// OpenGL ES 2.0.
    Es2,
    /// OpenGL ES 3.0 or later.
    Es3,
    /// A browser's form of OpenGL ES 2.0.
    Webgl1,
    /// A browser's form of OpenGL ES 3.0.
    Webgl2,
}

impl Api {
    /// Whether this is OpenGL ES, or a browser's form of it.
    pub fn is_es(self) -> bool {
        !matches!(self, Self::Compat | Self::Core)
    }

    /// Whether only a browser has it.
    pub fn is_webgl(self) -> bool {
        matches!(self, Self::Webgl1 | Self::Webgl2)
    }

    /// A flag such as `--index u16`, as this context's user gives it. A page has no command line.
    pub fn advice(self, flag: &str) -> String {
        match self.is_webgl() {
            true => format!("{} in the link", flag.trim_start_matches("--").replace(' ', "=")),
            false => flag.into(),
        }
    }
}

impl Value for Api {
    /// The kinds that `--api` can ask for, which leaves out a browser's.
    fn choices() -> Vec<Self> {
        vec![Self::Compat, Self::Core, Self::Es1, Self::Es2, Self::Es3]
    }

    fn parse(text: &str) -> Result<Self, String> {
        pick(text, &Self::choices())
    }
}
