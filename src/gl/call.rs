//! One GL call as a value, for counting and printing.

use std::fmt;

use super::{self as gl, Function};
use crate::case::Primitive;

/// A [`Primitive`] as GL's constant for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "GL_")]
#[repr(u32)]
#[allow(missing_docs)]
pub enum GlPrimitive {
    Points = gl::POINTS,
    Lines = gl::LINES,
    LineLoop = gl::LINE_LOOP,
    LineStrip = gl::LINE_STRIP,
    Triangles = gl::TRIANGLES,
    TriangleStrip = gl::TRIANGLE_STRIP,
    TriangleFan = gl::TRIANGLE_FAN,
    Quads = gl::QUADS,
}

impl GlPrimitive {
    /// The triangles that one run of this many vertices makes.
    pub fn triangles(self, vertices: u64) -> u64 {
        match self {
            Self::Points | Self::Lines | Self::LineLoop | Self::LineStrip => 0,
            Self::Triangles => vertices / 3,
            Self::TriangleStrip | Self::TriangleFan => vertices.saturating_sub(2),
            Self::Quads => vertices / 4 * 2,
        }
    }
}

impl From<Primitive> for GlPrimitive {
    fn from(primitive: Primitive) -> Self {
        match primitive {
            Primitive::Triangles => Self::Triangles,
            Primitive::Quads => Self::Quads,
            Primitive::TriangleStrip => Self::TriangleStrip,
            Primitive::TriangleFan => Self::TriangleFan,
            Primitive::Lines => Self::Lines,
            Primitive::LineStrip => Self::LineStrip,
            Primitive::LineLoop => Self::LineLoop,
            Primitive::Points => Self::Points,
        }
    }
}

/// An argument, with enough of its type to print it as a programmer would write it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arg<'a> {
    /// A primitive type.
    Primitive(GlPrimitive),
    /// A named constant.
    Enum(u32),
    /// A count, a size or an object's name.
    Int(i64),
    /// A single float.
    Float(f32),
    /// A vector, passed by its address.
    Floats(&'a [f32]),
    /// An address in the program's memory, or an offset into a buffer.
    Pointer(*const u8),
    /// Bytes, passed by their address.
    Data(&'a [u8]),
    /// The address of a buffer's mapping, and a number of bytes on from it.
    Mapped(*const u8, usize),
    /// Something that prints as itself.
    Text(&'static str),
    /// Flags of `glClear` or of a buffer mapping.
    Bits(u32),
}

/// A call that was made.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// Which function.
    pub function: Function,
    /// Its arguments, in GL's order.
    pub args: &'a [Arg<'a>],
}

macro_rules! named {
    ($($name:ident)*) => { &[$((gl::$name, concat!("GL_", stringify!($name)))),*] };
}

const ENUMS: &[(u32, &str)] = named![
    ARRAY_BUFFER ELEMENT_ARRAY_BUFFER DRAW_INDIRECT_BUFFER WRITE_ONLY COMPILE FOG
    STATIC_DRAW STATIC_READ STATIC_COPY DYNAMIC_DRAW DYNAMIC_READ DYNAMIC_COPY
    STREAM_DRAW STREAM_READ STREAM_COPY UNSIGNED_BYTE UNSIGNED_SHORT UNSIGNED_INT FLOAT FIXED
    VERTEX_ARRAY COLOR_ARRAY NORMAL_ARRAY TEXTURE_COORD_ARRAY SYNC_GPU_COMMANDS_COMPLETE
    C3F_V3F C4F_N3F_V3F T2F_C4F_N3F_V3F INVALID_ENUM INVALID_VALUE INVALID_OPERATION
    OUT_OF_MEMORY STACK_OVERFLOW STACK_UNDERFLOW INVALID_FRAMEBUFFER_OPERATION
];
const BITS: &[(u32, &str)] = named![
    COLOR_BUFFER_BIT DEPTH_BUFFER_BIT
    MAP_WRITE_BIT MAP_INVALIDATE_BUFFER_BIT MAP_PERSISTENT_BIT MAP_COHERENT_BIT
];

impl fmt::Display for Arg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let short = |value: f32| (value * 1000.0).round() / 1000.0 + 0.0;
        match *self {
            Self::Primitive(primitive) => primitive.fmt(f),
            Self::Enum(value) => match ENUMS.iter().find(|entry| entry.0 == value) {
                Some((_, name)) => f.write_str(name),
                None => write!(f, "{value:#06X}"),
            },
            Self::Int(value) => value.fmt(f),
            Self::Float(value) => short(value).fmt(f),
            Self::Floats(values) => {
                let values: Vec<_> = values.iter().map(|&v| short(v).to_string()).collect();
                write!(f, "{{{}}}", values.join(", "))
            }
            Self::Pointer(pointer) => pointer.addr().fmt(f),
            Self::Data(_) => f.write_str("data"),
            Self::Mapped(..) => f.write_str("mapping"),
            Self::Text(text) => f.write_str(text),
            Self::Bits(bits) => {
                let set = BITS.iter().filter(|entry| bits & entry.0 != 0);
                f.write_str(&set.map(|entry| entry.1).collect::<Vec<_>>().join(" | "))
            }
        }
    }
}
