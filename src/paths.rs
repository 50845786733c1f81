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
use crate::draw::own::Language;
use crate::gl::Capabilities;

macro_rules! registry {
    ($($file:ident::$path:ident $(in $color:literal)?,)*) => {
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

        /// The colour of each of those, if its line has one.
        const COLORS: &[&[u32]] = &[$(&[$($color)?]),*];
    };
}

// The colours are Okabe and Ito's, which people with any common colour blindness can tell apart;
// grey stands in for their black so as to show on both themes. Those are only eight, so `vao` has
// Paul Tol's indigo, lightened for the dark theme, and `multi-draw` his brown. A line without a
// colour gets a spare one.
registry! {
    immediate::ImmediateMode in 0xD55E00,
    immediate_emulated::ImmediateEmulated in 0xE69F00,
    display_list::DisplayList in 0xCC79A7,
    display_list_emulated::DisplayListEmulated in 0x999999,
    client_arrays::ClientArrays in 0xF0E442,
    vbo::Vbo in 0x56B4E9,
    vao::Vao in 0x8877EE,
    instanced::Instanced in 0x009E73,
    indirect::Indirect in 0x0072B2,
    multi_draw::MultiDraw in 0xAA7744,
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

/// The colour that the registry gives a mode, as `0xRRGGBB`.
pub fn color(name: &ModeName) -> Option<u32> {
    COLORS[MODES.iter().position(|mode| mode.name() == *name)?].first().copied()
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
