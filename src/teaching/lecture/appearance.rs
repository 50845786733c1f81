//! How the lecture looks: its theme, its text, and which panels are open.

use crate::dataset::case::{Panel, Theme};

/// The choices that change nothing in the scene.
#[derive(Default)]
pub struct Appearance {
    pub theme: Theme,
    /// In steps of a tenth, from the normal size.
    pub text_size: i8,
    pub panels_hidden: bool,
    /// Whether a lesson's step has every panel and control, in place of its own panel alone.
    pub all_controls: bool,
    pub options_open: bool,
    /// Whether the code takes the place of all the other panels.
    pub large_code: bool,
    pub panel: Panel,
    pub dialog: Option<Dialog>,
    pub blank: Option<Blank>,
}

/// The colour that hides everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blank {
    Black,
    White,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Menu,
    Modes,
    Keys,
}
