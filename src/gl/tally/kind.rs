//! What each GL function means to the counts. A built-in path's calls and a user's are both read here.

use std::sync::LazyLock;

use strum::VariantArray;

use crate::gl::{self, Arg, Function};

/// What a function does, and which of its arguments say how much. A place counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum CallKind {
    /// `glVertex*`.
    Vertex {
        bytes: u64,
    },
    /// `glColor*`, `glNormal*` or `glTexCoord*`.
    Attribute {
        bytes: u64,
    },
    /// `glVertexAttrib*`, which in slot 0 ends a vertex.
    GenericAttribute {
        bytes: u64,
    },
    ArrayElement,
    /// If it takes an array, `bytes` is for one value of that.
    Uniform {
        bytes: u64,
        takes_array: bool,
    },
    /// A change to the fixed pipeline's matrix.
    Matrix {
        bytes: u64,
    },
    UseProgram,
    BindTexture,
    BindVertexArray,
    Begin,
    End,
    NewList,
    EndList,
    CallList,
    SwitchArray {
        on: bool,
    },
    /// `glVertexPointer`, `glColorPointer` or `glTexCoordPointer`.
    Pointer {
        array: u32,
    },
    NormalPointer,
    GenericPointer,
    InterleavedArrays,
    BindBuffer {
        name_at: usize,
    },
    BufferData,
    /// It writes as many bytes into a buffer as its third argument says.
    WritePart,
    /// It may write the whole buffer.
    MapBuffer,
    /// The type and the address of any indices follow the count.
    Draw {
        count_at: usize,
        has_indices: bool,
        instances_at: Option<usize>,
    },
    MultiDraw {
        counts_at: usize,
        draws_at: usize,
    },
    /// The number of commands follows their offset.
    IndirectDraw {
        offset_at: usize,
        command_words: usize,
    },
    Other,
}

/// A draw's indices, as its arguments give them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawIndices {
    /// How many there are.
    pub count: i64,
    /// GL's constant for their type.
    pub kind: u32,
    /// Their address, or their offset in a buffer.
    pub start: i64,
}

impl CallKind {
    /// From a function's name in C, such as `glColor3ubv`.
    pub fn named(name: &str) -> Self {
        let (stem, numbers, ending) = split_name(name);
        let size = match ending.trim_end_matches('v').chars().last() {
            Some('b') => 1,
            Some('s') => 2,
            Some('d') => 8,
            _ => 4,
        };
        let (bytes, takes_array) = (numbers * size, ending.ends_with('v'));
        let draw = |count_at, has_indices, instances_at| Self::Draw {
            count_at,
            has_indices,
            instances_at,
        };
        match stem {
            "Vertex" => Self::Vertex { bytes },
            "Color" | "Normal" | "TexCoord" => Self::Attribute { bytes },
            "VertexAttrib" => Self::GenericAttribute { bytes },
            "ArrayElement" => Self::ArrayElement,
            "Uniform" | "UniformMatrix" => Self::Uniform { bytes, takes_array },
            "Translate" | "Scale" | "Rotate" | "LoadMatrix" | "MultMatrix" => {
                Self::Matrix { bytes }
            }
            "UseProgram" => Self::UseProgram,
            "BindTexture" => Self::BindTexture,
            "BindVertexArray" => Self::BindVertexArray,

            "Begin" => Self::Begin,
            "End" => Self::End,
            "NewList" => Self::NewList,
            "EndList" => Self::EndList,
            "CallList" => Self::CallList,

            "EnableClientState" | "EnableVertexAttribArray" => Self::SwitchArray { on: true },
            "DisableClientState" | "DisableVertexAttribArray" => Self::SwitchArray { on: false },
            "VertexPointer" => Self::Pointer { array: gl::VERTEX_ARRAY },
            "ColorPointer" => Self::Pointer { array: gl::COLOR_ARRAY },
            "TexCoordPointer" => Self::Pointer { array: gl::TEXTURE_COORD_ARRAY },
            "NormalPointer" => Self::NormalPointer,
            "VertexAttribPointer" | "VertexAttribIPointer" => Self::GenericPointer,
            "InterleavedArrays" => Self::InterleavedArrays,

            "BindBuffer" => Self::BindBuffer { name_at: 1 },
            "BindBufferBase" | "BindBufferRange" => Self::BindBuffer { name_at: 2 },
            "BufferData" | "BufferStorage" => Self::BufferData,
            "BufferSubData" | "MapBufferRange" | "Memcpy" => Self::WritePart,
            "MapBuffer" => Self::MapBuffer,

            "DrawArrays" => draw(2, false, None),
            "DrawArraysInstanced" | "DrawArraysInstancedBaseInstance" => draw(2, false, Some(3)),
            "DrawElements" | "DrawElementsBaseVertex" => draw(1, true, None),
            "DrawElementsInstanced"
            | "DrawElementsInstancedBaseVertex"
            | "DrawElementsInstancedBaseInstance"
            | "DrawElementsInstancedBaseVertexBaseInstance" => draw(1, true, Some(4)),
            "DrawRangeElements" | "DrawRangeElementsBaseVertex" => draw(3, true, None),
            "MultiDrawArrays" => Self::MultiDraw { counts_at: 2, draws_at: 3 },
            "MultiDrawElements" | "MultiDrawElementsBaseVertex" => {
                Self::MultiDraw { counts_at: 1, draws_at: 4 }
            }
            "DrawArraysIndirect" | "MultiDrawArraysIndirect" => {
                Self::IndirectDraw { offset_at: 1, command_words: 4 }
            }
            "DrawElementsIndirect" | "MultiDrawElementsIndirect" => {
                Self::IndirectDraw { offset_at: 2, command_words: 5 }
            }
            _ => Self::Other,
        }
    }

    /// That of a function of the built-in paths.
    pub(super) fn of(function: Function) -> Self {
        use Function::*;
        static KINDS: LazyLock<Vec<CallKind>> = LazyLock::new(|| {
            let kind = |&function: &Function| match function {
                // Only the harness sets these, and they move no object.
                Uniform1f | Uniform3f | Uniform4fv | UniformMatrix4fv => CallKind::Other,
                // What is written to our own mappings is known exactly, from `Memcpy`.
                MapBuffer | MapBufferRange => CallKind::Other,
                _ => CallKind::named(function.into()),
            };
            Function::VARIANTS.iter().map(kind).collect()
        });
        KINDS[function as usize]
    }

    /// The indices of a call with these arguments, if it is one draw with indices.
    pub fn indices(self, args: &[i64]) -> Option<DrawIndices> {
        let Self::Draw { count_at, has_indices: true, .. } = self else { return None };
        let &[count, kind, start, ..] = args.get(count_at..)? else { return None };
        Some(DrawIndices { count, kind: kind as u32, start })
    }
}

/// A function's stem, how many numbers its value has, and the ending that gives their type.
pub fn split_name(name: &str) -> (&str, u64, &str) {
    let name = name.strip_prefix("gl").unwrap_or(name);
    let matrix_calls =
        [("Translate", 3), ("Scale", 3), ("Rotate", 4), ("LoadMatrix", 16), ("MultMatrix", 16)];
    match name.find(|letter: char| letter.is_ascii_digit()) {
        Some(at) => {
            let number = u64::from(name.as_bytes()[at] - b'0');
            let is_square = name.starts_with("UniformMatrix");
            (&name[..at], if is_square { number * number } else { number }, &name[at + 1..])
        }
        None => matrix_calls
            .into_iter()
            .find_map(|(stem, numbers)| Some((stem, numbers, name.strip_prefix(stem)?)))
            .unwrap_or((name, 0, "")),
    }
}

/// An argument as C passes it, with an address as its number. The counts read no others.
pub(super) fn as_number(arg: &Arg) -> i64 {
    let address = |start: *const u8| start.expose_provenance() as i64;
    match *arg {
        Arg::Primitive(primitive) => primitive as i64,
        Arg::Enum(value) => value.into(),
        Arg::Int(value, _) => value,
        Arg::Ints(values, _) => address(values.as_ptr().cast()),
        Arg::Pointer(start) => address(start),
        Arg::Data(data) => address(data.as_ptr()),
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::CallKind::{self, *};

    #[test]
    fn a_name_tells_the_bytes_of_a_value() {
        for (name, kind) in [
            ("glVertex3f", Vertex { bytes: 12 }),
            ("glVertex2dv", Vertex { bytes: 16 }),
            ("glColor4ub", Attribute { bytes: 4 }),
            ("glVertexAttrib4Nusv", GenericAttribute { bytes: 8 }),
            ("glUniformMatrix4fv", Uniform { bytes: 64, takes_array: true }),
            ("glUniform2i", Uniform { bytes: 8, takes_array: false }),
            ("glTranslated", Matrix { bytes: 24 }),
            ("glLoadMatrixf", Matrix { bytes: 64 }),
            ("glTexImage2D", Other),
        ] {
            assert_eq!(CallKind::named(name), kind, "{name}");
        }
    }
}
