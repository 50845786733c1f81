//! A copy of what a path has put in one buffer.

use crate::draw::own::{Line, OwnCall};

/// A larger buffer is not copied: its size is more likely a mistake.
const MOST_BYTES: usize = 1 << 30;

#[derive(Default)]
pub struct Buffer {
    pub size: usize,
    /// The call that gave it its size, and the last that wrote to it.
    pub sized_on: Line,
    pub filled_on: Line,
    /// Goes up whenever it is written.
    pub version: u64,
    bytes: Vec<u8>,
    mapping: Option<Mapping>,
}

#[derive(Clone, Copy)]
pub struct Mapping {
    pub address: i64,
    pub offset: usize,
    pub length: usize,
}

impl Buffer {
    /// `glBufferData` or `glBufferStorage`.
    pub fn fill(&mut self, call: &OwnCall) {
        (self.size, self.sized_on, self.mapping) = (call.count(1), call.line, None);
        self.bytes = vec![0; if self.size > MOST_BYTES { 0 } else { self.size }];
        self.write(0, call.memory(call.arg(2), self.bytes.len()), call.line);
    }

    /// What does not fit is left out, as GL does.
    pub fn write(&mut self, offset: usize, data: &[u8], line: Line) {
        if let Some(part) = self.bytes.get_mut(offset..).and_then(|it| it.get_mut(..data.len())) {
            part.copy_from_slice(data);
        }
        (self.filled_on, self.version) = (line, self.version + 1);
    }

    pub fn map(&mut self, mapping: Mapping) {
        self.mapping = Some(mapping).filter(|it| it.address != 0 && !self.bytes.is_empty());
    }

    pub fn unmap(&mut self, line: Line) {
        self.read_mapping(line);
        self.mapping = None;
    }

    /// Takes over what the path has written through a mapping. It gives the bytes from the first
    /// that has changed to the last.
    pub fn read_mapping(&mut self, line: Line) -> usize {
        let Some(mapping @ Mapping { offset, .. }) = self.mapping else { return 0 };
        let (new, old) = (mapping.bytes(), &self.bytes[offset..][..mapping.length]);
        let differs = |at: &usize| new[*at] != old[*at];
        let changed = (0..new.len()).find(differs).zip((0..new.len()).rfind(differs));
        self.write(offset, new, line);
        changed.map_or(0, |(first, last)| last + 1 - first)
    }

    pub fn is_mapped(&self) -> bool {
        self.mapping.is_some()
    }

    /// What a draw would read now.
    pub fn contents(&self) -> &[u8] {
        self.mapping.filter(|it| it.length == self.size).map_or(&self.bytes, Mapping::bytes)
    }
}

impl Mapping {
    fn bytes<'a>(self) -> &'a [u8] {
        let start = std::ptr::with_exposed_provenance(self.address as usize);
        // SAFETY: GL gave this much memory, and each call that ends a mapping makes us forget it.
        unsafe { std::slice::from_raw_parts(start, self.length) }
    }
}
