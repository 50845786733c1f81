//! A statement, split into its pattern and its operands: the numbers that a loop may change.

use super::ArrayId;
use crate::gl::{Function, GlPrimitive};
use crate::scene::Attribute;

/// What statements must have in common to be one line of a loop.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// A call's arguments, and then where its result goes.
    Call(Function, [Option<Term>; 6]),
    /// The same calls for each of some vertices. The operands are the vertex that index 0 means,
    /// the first position in `indices`, and the count.
    Vertices { calls: Vec<VertexCall>, indices: Option<ArrayId> },
    /// Writing an indirect command. The operands are its position and its words.
    Command(ArrayId),
    /// A loop over these patterns, with any number of turns.
    Loop(Vec<u32>),
}

/// `glColor3fv` or the like, and the part of a vertex that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexCall {
    pub function: Function,
    pub array: ArrayId,
    pub field: Option<Attribute>,
}

/// What an argument means. Where it has operands, they are named in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Enum(u32),
    Bits(u32),
    Primitive(GlPrimitive),
    Text(&'static str),
    Int(i64),
    /// A float's bits.
    Float(u32),
    Slot(u32),
    Uniform(i32),
    /// What a call that unbinds is given.
    NoObject,
    /// (which of the array's buffers)
    Buffer(ArrayId),
    /// (which one)
    Vao,
    /// (which one)
    List,
    /// The fence of this frame's region or of the last one's. (which ring)
    Fence {
        of_last_frame: bool,
    },
    /// (the number)
    Number(Quantity),
    /// The size of one element.
    Stride(ArrayId),
    /// A size in bytes. (elements)
    Size(ArrayId),
    /// The size of a whole ring. (elements in a region)
    RingSize(ArrayId),
    /// A pointer into the program's memory. (element)
    Address(ArrayId, Option<Attribute>),
    /// An offset into a buffer, which may be in a ring's current region. (element, elements in
    /// a region)
    Offset {
        array: ArrayId,
        field: Option<Attribute>,
        in_region: bool,
    },
    /// An address in a buffer's mapping. (which ring, and then as for an offset)
    Mapping {
        array: ArrayId,
        is_ring: bool,
        in_region: bool,
    },
    /// A translation, or one axis of it. (object)
    Translation(Option<u8>),
    /// Numbers that a path has worked out by itself.
    Own(&'static str),
}

/// What a plain number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    /// A place: in an array, or among objects.
    Start,
    /// Vertices, indices or turns.
    Count,
    /// Instances or commands.
    Instances,
}
