//! The Step view: one mesh, read an index at a time.

mod reader;

use std::time::Duration;

use super::action::Direction;
use super::orbit::Orbit;
use crate::case::Case;
use crate::scene::SceneCache;
pub use reader::{Formed, IndexReader};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepAction {
    Move(Direction),
    /// Goes to where this many indices have been read.
    GoTo(usize),
    TogglePlay,
}

#[derive(Default)]
pub struct StepView {
    /// The case on show, and its reader or why it has none.
    loaded: Option<(Case, Result<IndexReader, String>)>,
    pub orbit: Orbit,
    pub playing: bool,
}

impl StepView {
    /// Shows the mesh of these flags, unless it is on show already.
    pub fn load(&mut self, flags: &Case, scenes: &mut SceneCache) {
        let case = IndexReader::case_for(flags);
        if self.loaded.as_ref().is_none_or(|(shown, _)| *shown != case) {
            let reader = IndexReader::new(scenes, &case).map_err(|error| error.to_string());
            self.loaded = Some((case, reader));
        }
    }

    /// The reader, or why there is none.
    pub fn reader(&self) -> Result<&IndexReader, &str> {
        self.loaded.as_ref().map_or(Err(""), |(_, reader)| reader.as_ref().map_err(String::as_str))
    }

    pub fn advance(&mut self, elapsed: Duration) {
        if let Some((_, Ok(reader))) = &mut self.loaded {
            self.playing = self.playing && reader.play(elapsed);
        }
    }

    pub fn restart(&mut self) {
        (self.loaded, self.orbit) = (None, Orbit::default());
    }

    pub fn apply(&mut self, action: StepAction) {
        let Some((_, Ok(reader))) = &mut self.loaded else { return };
        self.playing = action == StepAction::TogglePlay && !self.playing;
        match action {
            StepAction::Move(direction) => reader.go_to(direction.next_to(reader.read)),
            StepAction::GoTo(read) => reader.go_to(read),
            StepAction::TogglePlay if self.playing && reader.read == reader.indices.len() => {
                reader.go_to(0)
            }
            StepAction::TogglePlay => {}
        }
    }

    /// What the title says.
    pub fn status(&self) -> String {
        let Some((case, Ok(reader))) = &self.loaded else { return "step, not drawn".into() };
        let (read, all) = (reader.read, reader.indices.len());
        format!("step, {} as {}, {read} of {all}", case.mesh, case.primitive)
    }
}
