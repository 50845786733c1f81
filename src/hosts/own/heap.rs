//! The memory that a watched copy has allocated. Each block has a margin, which shows a write past
//! its end before that can harm another path.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashMap;

/// What a margin is filled with.
const UNTOUCHED: u8 = 0xA5;

/// A path may allocate from several threads.
#[derive(Default)]
pub struct Heap(Mutex<Blocks>);

#[derive(Default)]
struct Blocks {
    /// The size and the margin of the block at each address.
    live: HashMap<usize, (usize, usize)>,
    overrun: Option<Overrun>,
}

#[derive(Clone, Copy)]
pub struct Overrun {
    /// That of the block.
    pub size: usize,
    /// Whether it may have gone on past the margin.
    pub is_past_margin: bool,
}

impl Heap {
    fn lock(&self) -> MutexGuard<'_, Blocks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// # Safety
    /// The block must have `size + margin` bytes until it is [`freed`](Self::freed).
    pub unsafe fn allocated(&self, block: *mut u8, size: usize, margin: usize) {
        // SAFETY: the caller's promise.
        unsafe { block.add(size).write_bytes(UNTOUCHED, margin) };
        self.lock().live.insert(block.expose_provenance(), (size, margin));
    }

    /// Takes any block that is about to be freed.
    pub fn freed(&self, block: *mut u8) {
        let blocks = &mut *self.lock();
        let found = blocks.live.remove_entry(&block.addr()).and_then(overrun_of);
        blocks.overrun = blocks.overrun.or(found);
    }

    pub fn bytes(&self) -> u64 {
        self.lock().live.values().map(|&(size, _)| size as u64).sum()
    }

    /// A write past the end of a block, if there has been one.
    pub fn overrun(&self) -> Option<Overrun> {
        let blocks = self.lock();
        blocks.overrun.or_else(|| blocks.live.iter().find_map(|(&at, &it)| overrun_of((at, it))))
    }
}

fn overrun_of((address, (size, margin)): (usize, (usize, usize))) -> Option<Overrun> {
    let start = std::ptr::with_exposed_provenance::<u8>(address + size);
    // SAFETY: the promise of `allocated`; the block has not been freed.
    let margin = unsafe { std::slice::from_raw_parts(start, margin) };
    let last = margin.iter().rposition(|&byte| byte != UNTOUCHED)?;
    // A loop may leave gaps, as over one field of a structure.
    Some(Overrun { size, is_past_margin: 2 * last >= margin.len() })
}
