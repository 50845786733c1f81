//! One GL call as a value, for counting and printing.

use std::fmt;

use itertools::Itertools;

use super::{self as gl, Function};
use crate::dataset::case::Primitive;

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
    /// A whole number.
    Int(i64, Meaning),
    /// A single float.
    Float(f32),
    /// A vector, passed by its address.
    Floats(&'a [f32]),
    /// A first vertex or a count for each draw of a list.
    Ints(&'a [i32], Meaning),
    /// An offset into the index buffer for each draw of a list.
    Offsets(&'a [usize]),
    /// An address in the program's memory, or an offset into a buffer.
    Pointer(*const u8),
    /// Bytes, passed by their address.
    Data(&'a [u8]),
    /// The address of a buffer's mapping, and a number of bytes on from it.
    Mapped(*const u8, usize),
    /// Something that prints as itself.
    Text(&'static str),
    /// A string.
    Quoted(&'a str),
    /// Flags of `glClear` or of a buffer mapping.
    Bits(u32),
}

/// What a whole number stands for, so that a listing can name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// Only itself.
    Plain,
    /// The name of an object or the location of a uniform, as this call gives it.
    Created,
    /// One that an earlier call gave; 0 for no object.
    Object,
    /// A display list.
    List,
    /// A generic attribute.
    Slot,
    /// The size of the call's data, or of the bound buffer.
    Size,
    /// Where a part of the bound buffer starts.
    Offset,
    /// The draws of a list.
    Draws,
    /// The bytes from one vertex to the next.
    Stride,
    /// The first vertex of a draw.
    First,
    /// The vertices or indices of a draw.
    Count,
    /// The highest index of a draw.
    LastIndex,
    /// The instances of a draw.
    Instances,
    /// The commands of an indirect draw.
    Commands,
    /// The values in an array of uniforms. WebGL does not take this.
    Length,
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

const BITS: &[(u32, &str)] = named![
    COLOR_BUFFER_BIT DEPTH_BUFFER_BIT
    MAP_WRITE_BIT MAP_INVALIDATE_BUFFER_BIT MAP_UNSYNCHRONIZED_BIT
    MAP_PERSISTENT_BIT MAP_COHERENT_BIT
];

impl fmt::Display for Arg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Primitive(primitive) => primitive.fmt(f),
            Self::Enum(value) => match gl::CONSTANT_NAMES.iter().find(|entry| entry.0 == value) {
                Some((_, name)) => write!(f, "GL_{name}"),
                None if value == u32::from(gl::TRUE) => f.write_str("GL_TRUE"),
                None => write!(f, "{value:#06X}"),
            },
            Self::Int(value, _) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Floats(values) => write!(f, "{{{}}}", values.iter().format(", ")),
            Self::Ints(values, _) => write!(f, "{{{}}}", values.iter().format(", ")),
            Self::Offsets(values) => write!(f, "{{{}}}", values.iter().format(", ")),
            Self::Pointer(pointer) => pointer.addr().fmt(f),
            Self::Data(_) => f.write_str("data"),
            Self::Mapped(..) => f.write_str("mapping"),
            Self::Text(text) => f.write_str(text),
            Self::Quoted(text) => write!(f, "{text:?}"),
            Self::Bits(bits) => {
                let set = BITS.iter().filter(|entry| bits & entry.0 != 0);
                f.write_str(&set.map(|entry| entry.1).collect::<Vec<_>>().join(" | "))
            }
        }
    }
}
