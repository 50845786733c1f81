//! Where recorded vertices go: one after another, or welded and indexed.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

/// The words in the widest vertex.
pub const WIDEST: usize = 12;

/// Turns each vertex into an item of a few words.
pub trait Sink: Default {
    /// The words in an item, for vertices of `width` words.
    fn item_width(width: usize) -> usize;

    /// Appends the item for the first `width` words of `vertex`.
    fn push(&mut self, vertex: &[u32; WIDEST], width: usize, items: &mut Vec<u32>);
}

/// Each item is the vertex itself.
#[derive(Default)]
pub struct Stream;

impl Sink for Stream {
    fn item_width(width: usize) -> usize {
        width
    }

    #[inline]
    fn push(&mut self, vertex: &[u32; WIDEST], width: usize, items: &mut Vec<u32>) {
        // A copy of constant size is a few instructions; one of `width` would be a call.
        let end = items.len() + width;
        items.extend_from_slice(vertex);
        items.truncate(end);
    }
}

/// Each item is an index, and equal vertices get the same one.
#[derive(Default)]
pub struct Weld {
    pub(super) vertices: Vec<u32>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Sink for Weld {
    fn item_width(_: usize) -> usize {
        1
    }

    #[inline]
    fn push(&mut self, vertex: &[u32; WIDEST], width: usize, items: &mut Vec<u32>) {
        let vertex = &vertex[..width];
        let stored = |&number: &u32| &self.vertices[number as usize * width..][..width];
        let next = self.numbers.len() as u32;
        let entry = self.numbers.entry(
            self.hasher.hash_one(vertex),
            |number| stored(number) == vertex,
            |number| self.hasher.hash_one(stored(number)),
        );
        let number = *entry.or_insert(next).get();
        if number == next {
            self.vertices.extend_from_slice(vertex);
        }
        items.push(number);
    }
}
