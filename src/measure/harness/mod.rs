//! Everything around a path: the target, the state that all paths share, and reading back.

mod own_case;
mod pattern;
mod picture;
mod prepared;
mod preprocess;
mod program;
mod reference;
mod renderer;
mod state;
mod target;
mod view;
mod watched;

pub use own_case::Watched;
pub(crate) use pattern::{PATTERN, Pattern, WHITE};
pub use picture::{Difference, Picture};
pub use prepared::{Frames, PreparedCase};
pub(crate) use program::{Program, Variant, has_view_block, material_change, tint_in_source};
pub use reference::{QuadSplit, adds_translations, draw_reference};
pub(crate) use renderer::needs_vertex_array;
pub use renderer::{Renderer, SceneColors};
pub use state::{FrameParams, StateGuard};
pub(crate) use state::{SceneState, textured_materials};
pub use target::Target;
pub(crate) use view::{LIGHT, View};
