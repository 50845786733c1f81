//! Back or forward, through a lesson, the indices or the counts.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    /// The position next to this one.
    pub fn next_to(self, position: usize) -> usize {
        if self == Self::Forward { position + 1 } else { position.saturating_sub(1) }
    }
}
