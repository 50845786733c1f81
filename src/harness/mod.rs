//! Everything around a path: the target, the state that all paths share, and reading back.

mod picture;
mod prepared;
mod preprocess;
mod program;
mod reference;
mod renderer;
mod state;
mod target;

pub use picture::{Difference, Picture};
pub use prepared::{Frames, PreparedCase};
pub(crate) use program::{AMBIENT, POINT_SIZE, Variant, has_view_block};
pub use reference::{QuadSplit, adds_translations, draw_reference};
pub(crate) use renderer::PATTERN_SIDE;
pub use renderer::{Renderer, SceneColors};
pub use state::{FrameParams, StateGuard};
pub(crate) use state::{LIGHT, draw_passes};
pub use target::Target;
