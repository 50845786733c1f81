//! Where recorded vertices go: one after another, or welded and indexed.

use hashbrown::HashTable;

use super::append::Appender;

/// The slots for recent vertices.
const RECENT: usize = 2048;

/// Turns each vertex into an item of a few words.
pub trait Sink: Default {
    /// The words in an item, for vertices of `width` words.
    fn item_width(width: usize) -> usize;

    /// Appends the item for a vertex.
    fn push<const WIDTH: usize>(&mut self, vertex: [u32; WIDTH], items: &mut Appender);
}

/// Each item is the vertex itself.
#[derive(Default)]
pub struct Stream;

impl Sink for Stream {
    fn item_width(width: usize) -> usize {
        width
    }

    #[inline(always)]
    fn push<const WIDTH: usize>(&mut self, vertex: [u32; WIDTH], items: &mut Appender) {
        items.push(vertex);
    }
}

/// Each item is an index, and equal vertices get the same one.
///
/// Most repeats are of a recent vertex, and a small table that stays in the processor's cache
/// catches those as they come. The rest are found at the end, when the size of the full table is
/// known and its slow look-ups can overlap.
pub struct Weld {
    vertices: Vec<u32>,
    /// The hash and the number of the last vertex with each value of a hash's low bits.
    recent: Box<[(u32, u32); RECENT]>,
}

impl Default for Weld {
    fn default() -> Self {
        Self { vertices: Vec::new(), recent: Box::new([(0, 0); RECENT]) }
    }
}

impl Sink for Weld {
    fn item_width(_: usize) -> usize {
        1
    }

    #[inline(always)]
    fn push<const WIDTH: usize>(&mut self, vertex: [u32; WIDTH], items: &mut Appender) {
        items.push([self.number(&vertex)]);
    }
}

impl Weld {
    pub(super) fn reserve(&mut self, words: usize) {
        self.vertices.reserve(words);
    }

    /// The vertices, no two of them equal, with `indices` changed to suit.
    pub(super) fn finish(mut self, width: usize, indices: &mut [u32]) -> Vec<u32> {
        // With the width as a constant, hashing and comparing unroll.
        match width {
            6 => self.drop_repeats::<6>(indices),
            7 => self.drop_repeats::<7>(indices),
            10 => self.drop_repeats::<10>(indices),
            _ => self.drop_repeats::<12>(indices),
        }
        self.vertices
    }

    #[inline(always)]
    fn number<const WIDTH: usize>(&mut self, vertex: &[u32; WIDTH]) -> u32 {
        let (hash, (stored, _)) = (hash(vertex), self.vertices.as_chunks());
        let recent = &mut self.recent[hash as usize % RECENT];
        if recent.0 != hash
            || !stored.get(recent.1 as usize).is_some_and(|other| same(vertex, other))
        {
            *recent = (hash, stored.len() as u32);
            self.vertices.extend_from_slice(vertex);
        }
        recent.1
    }

    fn drop_repeats<const WIDTH: usize>(&mut self, indices: &mut [u32]) {
        let (vertices, _) = self.vertices.as_chunks_mut::<WIDTH>();
        // The table takes its buckets from a hash's low bits and its tags from the high ones.
        let spread = |vertex: &[u32; WIDTH]| u64::from(hash(vertex)) * 0x1_0000_0001;
        let mut table = HashTable::<u32>::with_capacity(vertices.len());
        let mut renumbered = Vec::with_capacity(vertices.len());
        for old in 0..vertices.len() {
            let (vertex, next) = (vertices[old], table.len());
            let is_it = |&number: &u32| vertices[number as usize] == vertex;
            let entry =
                table.entry(spread(&vertex), is_it, |&number| spread(&vertices[number as usize]));
            renumbered.push(*entry.or_insert(next as u32).get());
            // Unless it was new, the next new vertex overwrites it.
            vertices[next] = vertex;
        }
        self.vertices.truncate(table.len() * WIDTH);
        indices.iter_mut().for_each(|index| *index = renumbered[*index as usize]);
    }
}

/// Two of a vertex's words as one, or its last word alone.
#[inline(always)]
fn pair<const WIDTH: usize>(vertex: &[u32; WIDTH], at: usize) -> u64 {
    let word = |at: usize| u64::from(vertex.get(at).copied().unwrap_or(0));
    word(2 * at) | word(2 * at + 1) << 32
}

/// A sum of products, which the processor works out side by side. Round numbers such as 0.5 and
/// -0.5 differ only in their high bits, which a product would lose, so those are moved down.
#[inline(always)]
fn hash<const WIDTH: usize>(vertex: &[u32; WIDTH]) -> u32 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let factor = |at: usize| GOLDEN.wrapping_pow(at as u32 + 1);
    let term = |at: usize| pair(vertex, at).rotate_left(16).wrapping_mul(factor(at));
    let sum = (0..WIDTH.div_ceil(2)).map(term).fold(0, u64::wrapping_add);
    // A product's high bits are its best, and the tables take the low ones.
    ((sum >> 32) as u32).swap_bytes()
}

#[inline(always)]
fn same<const WIDTH: usize>(left: &[u32; WIDTH], right: &[u32; WIDTH]) -> bool {
    (0..WIDTH.div_ceil(2)).all(|at| pair(left, at) == pair(right, at))
}
