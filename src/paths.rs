//! The render paths, a file each, and their registry.

// These files are slides. An unsafe function in them is one run of GL calls, and says what it needs
// in a sentence.
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

#[rustfmt::skip] // formatted with the paths, to their width
pub mod upload;
#[rustfmt::skip]
pub mod material;
#[rustfmt::skip]
pub mod translation;

use crate::dataset::case::{ModeName, Value, pick};
use crate::draw::Mode;
use crate::gl::Capabilities;
use crate::results::Language;

macro_rules! registry {
    ($($file:ident::$path:ident,)*) => {
        $(pub mod $file;

        impl $file::$path {
            /// This path as a mode.
            pub const MODE: Mode = Mode::of::<Self>(
                concat!(stringify!($file), ".rs"),
                include_str!(concat!("paths/", stringify!($file), ".rs")),
            );
        })*

        /// Every mode, in the order of history. The table and the window's number keys follow it.
        pub const MODES: &[Mode] = &[$($file::$path::MODE),*];
    };
}

registry! {
    immediate::ImmediateMode,
    immediate_emulated::ImmediateEmulated,
    display_list::DisplayList,
    display_list_emulated::DisplayListEmulated,
    client_arrays::ClientArrays,
    vbo::Vbo,
    vao::Vao,
    instanced::Instanced,
    indirect::Indirect,
    multi_draw::MultiDraw,
}

/// The modes of a run that names none: those whose rows fit on one screen.
pub fn usual() -> Vec<Mode> {
    MODES.iter().copied().filter(|&mode| mode != multi_draw::MultiDraw::MODE).collect()
}

/// The four ways that every course compares.
pub fn classic() -> [Mode; 4] {
    [
        immediate::ImmediateMode::MODE,
        display_list::DisplayList::MODE,
        client_arrays::ClientArrays::MODE,
        vbo::Vbo::MODE,
    ]
}

/// The mode with a name.
pub fn named(name: &ModeName) -> Option<Mode> {
    MODES.iter().copied().find(|mode| mode.name() == *name)
}

/// How many modes a context cannot run.
pub fn missing_modes(capabilities: &Capabilities) -> usize {
    MODES.iter().filter(|mode| mode.runs_on(capabilities).is_err()).count()
}

impl Value for Mode {
    fn choices() -> Vec<Self> {
        MODES.to_vec()
    }

    fn parse(text: &str) -> Result<Self, String> {
        match Language::of_file(text.trim()) {
            Some(Language::JavaScript) => Err("JavaScript runs in the page's editor".into()),
            Some(_) => Ok(Mode::only_named(text.trim())),
            None => pick(text, MODES).map_err(|takes| format!("{takes}, or your own FILE.c")),
        }
    }
}
