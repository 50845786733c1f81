//! What the window does for the lecture.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use egui::TextureId;
use itertools::Itertools;
use winit::window::{Fullscreen, Window};

use super::WindowOwner;
use crate::hosts::platform::{OtherLoad, this_machine};
use crate::results::{Machine, Results};
use crate::teaching::lecture::{Argument, Host};

/// The lecture's host for one frame.
pub struct WindowHost<'a> {
    pub window: &'a Window,
    pub painter: &'a mut egui_glow::Painter,
    pub owner: &'a mut dyn WindowOwner,
    pub state: &'a mut HostState,
}

/// What the host keeps from frame to frame.
#[derive(Default)]
pub struct HostState {
    pub wants_screenshot: bool,
    pub wants_to_quit: bool,
    other_load: Option<OtherLoad>,
}

impl Host for WindowHost<'_> {
    fn register_texture(&mut self, texture: glow::Texture) -> TextureId {
        self.painter.register_native_texture(texture)
    }

    fn save(&mut self, name: &str, contents: &[u8]) -> Result<String> {
        let place = save(name, 0, contents)?;
        self.owner.log(&format!("Saved {place}"));
        Ok(place)
    }

    fn is_full_screen(&self) -> bool {
        self.window.fullscreen().is_some()
    }

    fn set_full_screen(&mut self, full: bool) {
        self.window.set_fullscreen(full.then_some(Fullscreen::Borderless(None)));
    }

    fn set_title(&mut self, title: &str) {
        self.window.set_title(&format!("cuberace - {title}"));
    }

    fn log(&mut self, line: &str) {
        self.owner.log(line);
    }

    fn text_to_copy(&self, arguments: &[Argument]) -> String {
        format!("cuberace {}", arguments.iter().join(" "))
    }

    fn machine(&self) -> Machine {
        this_machine()
    }

    fn other_load(&mut self) -> Option<f64> {
        self.state.other_load.replace(OtherLoad::start())?.share()
    }

    fn report(&mut self, results: &Results) {
        self.owner.report(results);
    }

    fn is_window(&self) -> bool {
        true
    }

    fn take_screenshot(&mut self) {
        self.state.wants_screenshot = true;
    }

    fn quit(&mut self) {
        self.state.wants_to_quit = true;
    }
}

/// Saves under the first free number from `first`, where 0 is the name itself, and returns the
/// whole path. A double-clicked program may start in a folder that it cannot write, so the home
/// folder is the second choice.
pub fn save(name: &str, first: u32, contents: &[u8]) -> Result<String> {
    let save_in = |folder: PathBuf| save_new(&folder.join(name), first, contents);
    let saved = std::env::current_dir().and_then(save_in);
    let path = saved.or_else(|error| std::env::home_dir().map_or(Err(error), save_in))?;
    Ok(path.display().to_string())
}

fn save_new(wanted: &Path, mut number: u32, contents: &[u8]) -> io::Result<PathBuf> {
    let [stem, extension] =
        [wanted.file_stem(), wanted.extension()].map(|part| part.unwrap_or_default().display());
    loop {
        let path = match number {
            0 => wanted.into(),
            _ => wanted.with_file_name(format!("{stem}-{number}.{extension}")),
        };
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number = (number + 1).max(2),
            file => {
                // Half a file would look like one that can be handed in.
                let written = file?.write_all(contents);
                written.inspect_err(|_| _ = std::fs::remove_file(&path))?;
                return Ok(path);
            }
        }
    }
}
