//! Everything around a path: the target, the state that all paths share, and reading back.

mod picture;
mod program;
mod query;
mod reference;
mod runner;
mod stage;
mod take;
mod target;

pub use picture::{Difference, Picture};
pub use query::Query;
pub use reference::{QuadSplit, adds_places, draw_reference};
pub use runner::{Frames, Runner};
pub use stage::{Backdrop, Stage};
pub use take::{Shot, Take};
pub use target::Target;
