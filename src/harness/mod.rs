//! Everything around a path: the target, the state that all paths share, and reading back.

mod picture;
mod prepared;
mod program;
mod reference;
mod renderer;
mod state;
mod target;

pub use picture::{Difference, Picture};
pub use prepared::{Frames, PreparedCase};
pub use reference::{QuadSplit, adds_translations, draw_reference};
pub use renderer::{Renderer, SceneColors};
pub use state::{FrameParams, StateGuard};
pub use target::Target;
