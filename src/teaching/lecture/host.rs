//! What the lecture needs from the window or the page around it.

use anyhow::Result;
use egui::TextureId;

use super::selection::Argument;
use crate::results::{Machine, Results};

/// A run that someone without a terminal can start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BenchmarkKind {
    /// That of `cuberace bench`.
    #[default]
    Comparison,
    /// That of `cuberace costs`.
    Prices,
}

impl BenchmarkKind {
    /// Its name in a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Comparison => "comparison",
            Self::Prices => "price list",
        }
    }
}

/// The window or the page that an [`App`](super::App) runs in.
pub trait Host {
    /// Lets egui show a texture that a scene is drawn into. The texture stays the lecture's.
    fn register_texture(&mut self, texture: glow::Texture) -> TextureId;

    /// Saves a file under this name or one like it, never over another, and says where it is.
    fn save(&mut self, name: &str, contents: &[u8]) -> Result<String>;

    /// Whether the lecture fills the screen.
    fn is_full_screen(&self) -> bool;

    /// Enters or leaves full screen.
    fn set_full_screen(&mut self, full: bool);

    /// Takes a line that says what is on show.
    fn set_title(&mut self, title: &str);

    /// Takes the same line once a second, if it has figures.
    fn log(&mut self, _line: &str) {}

    /// What Copy gives for these arguments: a command or a link.
    fn text_to_copy(&self, arguments: &[Argument]) -> String;

    /// The machine, for the benchmark's results.
    fn machine(&self) -> Machine;

    /// The part of the processors that other programs have used since the last call, if known.
    fn other_load(&mut self) -> Option<f64> {
        None
    }

    /// Runs the benchmark and returns true, if the host has its own way to run and show it.
    fn run_benchmark(&mut self, _kind: BenchmarkKind) -> bool {
        false
    }

    /// Takes the results of a benchmark that the lecture has run.
    fn report(&mut self, _results: &Results) {}

    /// Whether this is a window of its own, which takes screenshots and which keys can close.
    /// A page has a start page and a way to choose files instead.
    fn is_window(&self) -> bool {
        false
    }

    /// Saves a picture of this frame, once it is painted.
    fn take_screenshot(&mut self) {}

    /// Asks the user for a model or a lesson to open.
    fn choose_files(&mut self) {}

    /// Leaves the lecture: closes the window, or returns to the start page.
    fn quit(&mut self);
}
