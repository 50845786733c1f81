//! One vertex array: where it is, and what a draw reads from it.

use glam::Vec4;

use crate::draw::own::call::{largest, number, type_bytes};
use crate::draw::own::{Line, OwnCall};
use crate::gl;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Array {
    pub is_enabled: bool,
    pub divisor: usize,
    pub divisor_on: Line,
    /// `None` until a pointer call has been made.
    pub pointer: Option<Pointer>,
}

/// The arguments of a pointer call, and the buffer that was bound then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub line: Line,
    pub buffer: u32,
    /// An offset into the buffer, or an address if there is none.
    pub start: i64,
    pub size: usize,
    pub kind: u32,
    pub is_normalized: bool,
    /// As given, so 0 if the values follow one another.
    pub stride: usize,
}

impl Pointer {
    /// Those that a call sets, each with the name or the slot of its array.
    pub fn all_of(call: &OwnCall, buffer: u32) -> Vec<(u32, Self)> {
        // The stride and the address come last in each of these calls.
        let last = call.whole.len().max(2) - 1;
        let (line, stride, start) = (call.line, call.count(last - 1), call.arg(last));
        let new = |size: usize, kind, is_normalized| {
            // The size may be `GL_BGRA`, which stands for four.
            Self { line, buffer, start, size: size.min(4), kind, is_normalized, stride }
        };
        let plain = |is_normalized| new(call.count(0), call.name(1), is_normalized);
        let generic = |is_normalized| new(call.count(1), call.name(2), is_normalized);
        vec![match &*call.function.stem {
            "VertexPointer" => (gl::VERTEX_ARRAY, plain(false)),
            "ColorPointer" => (gl::COLOR_ARRAY, plain(true)),
            "TexCoordPointer" => (gl::TEXTURE_COORD_ARRAY, plain(false)),
            "NormalPointer" => (gl::NORMAL_ARRAY, new(3, call.name(0), true)),
            "VertexAttribPointer" => (call.name(0), generic(call.arg(3) != 0)),
            "VertexAttribIPointer" => (call.name(0), generic(false)),
            _ => return new(0, gl::FLOAT, true).interleaved(call.name(0)),
        }]
    }

    /// The arrays of a format of `glInterleavedArrays`, whose name lists them: `GL_T2F_C4UB_V3F`.
    fn interleaved(self, format: u32) -> Vec<(u32, Self)> {
        let (mut all, mut offset) = (Vec::new(), 0);
        for part in gl::Arg::Enum(format).to_string().split('_').skip(1) {
            let &[letter, size @ b'2'..=b'4', kind, ..] = part.as_bytes() else { continue };
            let array = match letter {
                b'T' => gl::TEXTURE_COORD_ARRAY,
                b'C' => gl::COLOR_ARRAY,
                b'N' => gl::NORMAL_ARRAY,
                _ => gl::VERTEX_ARRAY,
            };
            let kind = if kind == b'U' { gl::UNSIGNED_BYTE } else { gl::FLOAT };
            let start = self.start.wrapping_add(offset as i64);
            let pointer = Self { start, size: usize::from(size - b'0'), kind, ..self };
            offset += pointer.value_bytes();
            all.push((array, pointer));
        }
        let stride = if self.stride == 0 { offset } else { self.stride };
        all.into_iter().map(|(array, pointer)| (array, Self { stride, ..pointer })).collect()
    }

    pub fn value_bytes(&self) -> usize {
        let is_packed =
            [gl::INT_2_10_10_10_REV, gl::UNSIGNED_INT_2_10_10_10_REV].contains(&self.kind);
        if is_packed { 4 } else { self.size * type_bytes(self.kind) }
    }

    /// The bytes from one value to the next.
    pub fn step(&self) -> usize {
        if self.stride == 0 { self.value_bytes() } else { self.stride }
    }

    /// The bytes from its start to the end of a value.
    pub fn bytes_up_to(&self, element: u64) -> u64 {
        element.saturating_mul(self.step() as u64).saturating_add(self.value_bytes() as u64)
    }

    /// One value, from the bytes that begin at its start. `None` if they end before it.
    pub fn read(&self, bytes: &[u8], element: u64) -> Option<Vec4> {
        let at = usize::try_from(element).ok()?.checked_mul(self.step())?;
        let numbers = bytes.get(at..)?.get(..self.value_bytes())?.chunks(type_bytes(self.kind));
        let scale = if self.is_normalized { largest(self.kind) } else { 1.0 };
        Some(attribute_value(numbers.map(|bytes| number(bytes, self.kind) / scale)))
    }
}

/// GL fills the numbers that are not given with 0, 0, 0 and 1.
pub fn attribute_value(numbers: impl IntoIterator<Item = f64>) -> Vec4 {
    let mut value = Vec4::W;
    numbers.into_iter().take(4).enumerate().for_each(|(at, number)| value[at] = number as f32);
    value
}
