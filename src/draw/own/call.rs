//! One GL call of a user's path, with C's arguments whichever language made it.

use std::fmt;

use crate::gl::{self, CallKind};

/// A call's line. It is negative in a file that the path includes, and 0 if it is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line(pub i32);

impl Line {
    /// Its number, if it is in the path's own file.
    pub fn in_file(self) -> Option<u32> {
        self.0.try_into().ok().filter(|&number| number > 0)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            0 => f.write_str("an unknown line"),
            ..0 => write!(f, "line {} of a header", -self.0),
            line => write!(f, "line {line}"),
        }
    }
}

/// A GL function, with what its name says of its arguments.
pub struct OwnFunction {
    /// As in C, such as `glColor3ubv`.
    pub name: String,
    /// What it means to the counts.
    pub kind: CallKind,
    /// The name without `gl` and without an ending such as `3ubv`.
    pub(super) stem: String,
    /// How many numbers its value has, of which GL type, and whether they are at an address.
    pub(super) numbers: usize,
    pub(super) number_type: u32,
    by_address: bool,
}

impl OwnFunction {
    /// From its name in C.
    pub fn named(name: &str) -> Self {
        let (stem, numbers, ending) = gl::split_name(name);
        let number_type = match ending.trim_start_matches('N').trim_end_matches('v') {
            "b" => gl::BYTE,
            "ub" => gl::UNSIGNED_BYTE,
            "s" => gl::SHORT,
            "us" => gl::UNSIGNED_SHORT,
            "i" => gl::INT,
            "ui" => gl::UNSIGNED_INT,
            "d" => gl::DOUBLE,
            _ => gl::FLOAT,
        };
        Self {
            name: name.into(),
            kind: CallKind::named(name),
            stem: stem.into(),
            numbers: numbers as usize,
            number_type,
            by_address: ending.ends_with('v') || stem.ends_with("Matrix"),
        }
    }
}

/// A call that is about to be made.
#[derive(Clone, Copy)]
pub struct OwnCall<'a> {
    pub(super) function: &'a OwnFunction,
    pub(super) line: Line,
    pub(super) whole: &'a [i64],
    fractional: &'a [f64],
}

impl<'a> OwnCall<'a> {
    /// Each argument is in both lists: as a whole number or an address, and as a fraction.
    ///
    /// # Safety
    /// All that GL reads for this call must be readable, also through the pointers of earlier calls.
    pub unsafe fn new(
        function: &'a OwnFunction,
        line: Line,
        whole: &'a [i64],
        fractional: &'a [f64],
    ) -> Self {
        Self { function, line, whole, fractional }
    }

    pub(super) fn arg(&self, at: usize) -> i64 {
        self.whole.get(at).copied().unwrap_or(0)
    }

    /// An argument that is a constant or an object's name.
    pub(super) fn name(&self, at: usize) -> u32 {
        self.arg(at) as u32
    }

    /// An argument that is a count or a size. GL refuses a negative one.
    pub(super) fn count(&self, at: usize) -> usize {
        self.arg(at).try_into().unwrap_or(0)
    }

    /// Some of the path's memory, which GL reads for this call.
    pub(super) fn memory(&self, address: i64, bytes: usize) -> &'a [u8] {
        if address == 0 {
            return &[];
        }
        let start = std::ptr::with_exposed_provenance(address as usize);
        // SAFETY: the promise of `new`.
        unsafe { std::slice::from_raw_parts(start, bytes) }
    }

    /// The `count` numbers of a GL type that an argument points at.
    pub(super) fn numbers_at(&self, at: usize, count: usize, kind: u32) -> Vec<f64> {
        let size = type_bytes(kind);
        self.memory(self.arg(at), count * size).chunks(size).map(|it| number(it, kind)).collect()
    }

    /// The lists that `glCallLists` names, before the base is added.
    pub(super) fn lists(&self) -> Vec<u32> {
        self.numbers_at(2, self.count(0), self.name(1)).into_iter().map(|it| it as u32).collect()
    }

    /// The value that the function's ending describes. It starts at an argument, or is at its address.
    pub(super) fn value(&self, at: usize) -> Vec<f64> {
        let OwnFunction { numbers, number_type, by_address, .. } = *self.function;
        match by_address {
            true => self.numbers_at(at, numbers, number_type),
            false => self.fractional.iter().skip(at).take(numbers).copied().collect(),
        }
    }
}

/// The size of one number of a GL type.
pub fn type_bytes(kind: u32) -> usize {
    gl::type_bytes(kind) as usize
}

/// The number that some bytes hold. It is NaN for a type that is packed.
pub fn number(bytes: &[u8], kind: u32) -> f64 {
    use bytemuck::pod_read_unaligned as read;
    match kind {
        gl::BYTE => read::<i8>(bytes).into(),
        gl::UNSIGNED_BYTE => read::<u8>(bytes).into(),
        gl::SHORT => read::<i16>(bytes).into(),
        gl::UNSIGNED_SHORT => read::<u16>(bytes).into(),
        gl::INT => read::<i32>(bytes).into(),
        gl::UNSIGNED_INT => read::<u32>(bytes).into(),
        gl::FIXED => f64::from(read::<i32>(bytes)) / 65536.0,
        gl::FLOAT => read::<f32>(bytes).into(),
        gl::DOUBLE => read(bytes),
        _ => f64::NAN,
    }
}

/// What GL divides a number by to bring it between 0 and 1.
pub fn largest(kind: u32) -> f64 {
    match kind {
        gl::BYTE => i8::MAX.into(),
        gl::UNSIGNED_BYTE => u8::MAX.into(),
        gl::SHORT => i16::MAX.into(),
        gl::UNSIGNED_SHORT => u16::MAX.into(),
        gl::INT => i32::MAX.into(),
        gl::UNSIGNED_INT => u32::MAX.into(),
        _ => 1.0,
    }
}
