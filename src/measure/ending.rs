//! Why a run is over.

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It did all that it was asked to.
    Complete,
    /// The user stopped it.
    Stopped,
    /// The GPU was reset or removed.
    ContextLost,
}
