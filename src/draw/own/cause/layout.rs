//! Looks for the scene's values in an array's bytes, and says how its pointer call misses them.

use glam::Vec3;
use itertools::iproduct;

use super::expected::{Expected, Role};
use crate::draw::own::shadow::Pointer;
use crate::gl::{self, Arg};

/// How far into a buffer the values are looked for, and how far apart they may be.
const SEARCHED_BYTES: usize = 4 << 20;
const LONGEST_STRIDE: usize = 128;

/// The pointer that would read a role's values from a buffer's bytes. `given` is tried first.
pub fn find(given: &Pointer, bytes: &[u8], role: Role, expected: &Expected) -> Option<Pointer> {
    let beginnings = expected.beginnings(role);
    let reads = |pointer: &Pointer, values: &[Vec3]| {
        let bytes = bytes.get(pointer.start as usize..).unwrap_or_default();
        let read = |at| pointer.read(bytes, at);
        (0..).zip(values).all(|(at, &value)| read(at).is_some_and(|it| role.is_same(it, value)))
    };
    let is_right = |pointer: &Pointer| beginnings.iter().any(|values| reads(pointer, values));
    let starts =
        [given.start].into_iter().chain((0..bytes.len().min(SEARCHED_BYTES) as i64).step_by(4));
    let mut plain = iproduct!([gl::FLOAT, gl::DOUBLE], starts)
        .map(|(kind, start)| Pointer { kind, start, size: role.size(), stride: 0, ..*given })
        .filter(|pointer| beginnings.iter().any(|values| reads(pointer, &values[..1])))
        .flat_map(|pointer| {
            let strides = (pointer.value_bytes()..=LONGEST_STRIDE).step_by(4);
            strides.map(move |stride| Pointer { stride, ..pointer })
        });
    Some(*given).filter(is_right).or_else(|| plain.find(is_right))
}

/// The first argument of a pointer call that is not as the values lie in its buffer. If it
/// `starts_well`, it reads values of its role, and a batch may start at any of those.
pub fn mistake(
    given: &Pointer,
    bytes: &[u8],
    role: Role,
    starts_well: bool,
    expected: &Expected,
) -> Option<String> {
    let (line, noun, size) = (given.line, role.noun(), given.size);
    let wrong_size =
        || format!("{line}: the size is {size}, but a {noun} has {} numbers here.", role.size());
    if size < role.size() {
        return Some(wrong_size());
    }
    let found = find(given, bytes, role, expected);
    if let Some(found) = found.filter(|found| found.kind != given.kind) {
        let (kind, held) = (Arg::Enum(given.kind), if found.kind == gl::FLOAT { 32 } else { 64 });
        return Some(format!("{line}: the type is {kind}, but the {noun}s are {held}-bit floats."));
    }
    let (stride, needed) = (given.stride, given.value_bytes());
    if (1..needed).contains(&stride) && found != Some(*given) {
        let apart = found.filter(|it| it.step() != needed);
        let apart = apart.map_or(String::new(), |it| format!(", and they lie {} apart", it.step()));
        return Some(format!(
            "{line}: the stride is {stride} bytes, but one {noun} needs {needed}{apart}. Strides \
             are in bytes."
        ));
    }
    let found = found?;
    let (step, start) = (found.step(), found.start);
    if given.step() != step {
        Some(match stride {
            0 if found.value_bytes() == step => wrong_size(),
            0 => format!(
                "{line}: a stride of 0 says that the {noun}s follow one another, but they lie \
                 {step} bytes apart."
            ),
            _ => format!("{line}: the stride is {stride} bytes, but the {noun}s lie {step} apart."),
        })
    } else if !starts_well && given.start != start {
        Some(format!(
            "{line}: the offset is {}, but the first {noun} is at byte {start}. Offsets are in bytes.",
            given.start
        ))
    } else {
        None
    }
}
