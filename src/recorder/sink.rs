//! Where recorded vertices go: one after another, or welded and indexed.

use hashbrown::HashTable;

/// The words in the widest vertex.
pub const WIDEST: usize = 12;

/// The slots for recent vertices.
const RECENT: usize = 1024;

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

    #[inline(always)]
    fn push(&mut self, vertex: &[u32; WIDEST], width: usize, items: &mut Vec<u32>) {
        // A copy of constant size is a few instructions; one of `width` would be a call.
        let end = items.len() + width;
        items.extend_from_slice(vertex);
        items.truncate(end);
    }
}

/// Each item is an index, and equal vertices get the same one.
pub struct Weld {
    pub(super) vertices: Vec<u32>,
    /// Each vertex's hash and number. With the hash kept, growing the table reads no vertex.
    numbers: HashTable<(u32, u32)>,
    /// The last vertex seen with each hash's low bits. Most repeats are of a recent vertex, and
    /// this finds them in one step that stays in the processor's cache.
    recent: Box<[(u32, u32); RECENT]>,
}

impl Default for Weld {
    fn default() -> Self {
        Self { vertices: Vec::new(), numbers: HashTable::new(), recent: Box::new([(0, 0); RECENT]) }
    }
}

impl Weld {
    #[inline(always)]
    fn number<const WIDTH: usize>(&mut self, vertex: &[u32; WIDEST]) -> u32 {
        let vertex: &[u32; WIDTH] =
            vertex.first_chunk().expect("no vertex is wider than the widest");
        let hash = hash(vertex);
        let slot = hash as usize % RECENT;
        let (known, number) = self.recent[slot];
        let stored = self.vertices.as_chunks().0.get(number as usize);
        if known == hash && stored.is_some_and(|stored| same(vertex, stored)) {
            return number;
        }
        self.recent[slot] = (hash, self.find_or_add(vertex, hash));
        self.recent[slot].1
    }

    #[inline(never)]
    fn find_or_add<const WIDTH: usize>(&mut self, vertex: &[u32; WIDTH], hash: u32) -> u32 {
        // The table takes its buckets from the low bits and its tags from the high ones.
        let spread = |hash: u32| u64::from(hash) * 0x1_0000_0001;
        let (stored, _) = self.vertices.as_chunks();
        let next = stored.len() as u32;
        let found =
            |&(other, number): &(u32, u32)| other == hash && same(vertex, &stored[number as usize]);
        let entry = self.numbers.entry(spread(hash), found, |entry| spread(entry.0));
        let (_, number) = *entry.or_insert((hash, next)).get();
        if number == next {
            self.vertices.extend_from_slice(vertex);
        }
        number
    }
}

/// A sum of products, which the processor works out side by side.
#[inline(always)]
fn hash<const WIDTH: usize>(vertex: &[u32; WIDTH]) -> u32 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let term = |at: usize| u64::from(vertex[at]).wrapping_mul(GOLDEN.wrapping_pow(at as u32 + 1));
    ((0..WIDTH).map(term).fold(0, u64::wrapping_add) >> 32) as u32
}

#[inline(always)]
fn same<const WIDTH: usize>(left: &[u32; WIDTH], right: &[u32; WIDTH]) -> bool {
    left.iter().zip(right).all(|(left, right)| left == right)
}

impl Sink for Weld {
    fn item_width(_: usize) -> usize {
        1
    }

    #[inline(always)]
    fn push(&mut self, vertex: &[u32; WIDEST], width: usize, items: &mut Vec<u32>) {
        // With the width a constant, hashing and comparing unroll.
        items.push(match width {
            6 => self.number::<6>(vertex),
            7 => self.number::<7>(vertex),
            10 => self.number::<10>(vertex),
            WIDEST => self.number::<WIDEST>(vertex),
            _ => unreachable!("no plain layout has {width} words"),
        });
    }
}
