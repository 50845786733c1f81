//! The Step view: one mesh, read an index at a time.

mod columns;
mod reader;

use std::time::Duration;

use super::direction::Direction;
use super::orbit::Orbit;
use crate::dataset::case::Case;
use crate::dataset::scene::SceneCache;
pub use columns::Column;
pub use reader::{Formed, IndexReader};

/// The time for each index while playing.
const PLAY_STEP: Duration = Duration::from_millis(450);
/// The time to read a lesson's caption before its step plays.
const LEAD_IN: Duration = Duration::from_secs(2);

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
    /// While playing, the time until the next index is read.
    next_in: Option<Duration>,
}

impl StepView {
    /// Shows the mesh of these flags, unless it is on show already.
    pub fn load(&mut self, flags: &Case, scenes: &mut SceneCache) {
        let case = IndexReader::case_for(flags, scenes);
        if self.loaded.as_ref().is_none_or(|(shown, _)| *shown != case) {
            let reader = IndexReader::new(scenes, &case).map_err(|error| error.to_string());
            self.loaded = Some((case, reader));
        }
    }

    /// The reader, or why there is none.
    pub fn reader(&self) -> Result<&IndexReader, &str> {
        self.loaded.as_ref().map_or(Err(""), |(_, reader)| reader.as_ref().map_err(String::as_str))
    }

    pub fn is_playing(&self) -> bool {
        self.next_in.is_some()
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let (Some((_, Ok(reader))), Some(next_in)) = (&mut self.loaded, self.next_in) else {
            return;
        };
        if elapsed < next_in {
            self.next_in = Some(next_in - elapsed);
        } else {
            reader.go_to(reader.read + 1);
            self.next_in = (!reader.is_at_end()).then_some(PLAY_STEP);
        }
    }

    pub fn restart(&mut self) {
        (self.loaded, self.orbit) = (None, Orbit::default());
    }

    /// Starts again, and plays after a while.
    pub fn present(&mut self) {
        self.restart();
        self.next_in = Some(LEAD_IN);
    }

    pub fn apply(&mut self, action: StepAction) {
        let Some((_, Ok(reader))) = &mut self.loaded else { return };
        let plays = action == StepAction::TogglePlay && self.next_in.is_none();
        self.next_in = plays.then_some(PLAY_STEP);
        match action {
            StepAction::Move(direction) => reader.go_to(direction.next_to(reader.read)),
            StepAction::GoTo(read) => reader.go_to(read),
            StepAction::TogglePlay if plays && reader.is_at_end() => reader.go_to(0),
            StepAction::TogglePlay => {}
        }
    }

    /// What a clicker's button does here. In a lesson it is `None` where the lesson should move:
    /// before the first index, after the last, forward while playing, and back while paused.
    pub fn for_clicker(&self, direction: Direction, in_lesson: bool) -> Option<StepAction> {
        let reader = self.reader().ok()?;
        let is_midway = reader.read > 0 && !reader.is_at_end();
        match direction {
            Direction::Back => {
                (is_midway && self.is_playing() || !in_lesson).then_some(StepAction::TogglePlay)
            }
            Direction::Forward => (is_midway && !self.is_playing() || !in_lesson)
                .then_some(StepAction::Move(Direction::Forward)),
        }
    }

    /// Says what the clicker does in a lesson, where that is not to move through it.
    pub fn clicker_hint(&self) -> Option<&'static str> {
        let pause = self.for_clicker(Direction::Back, true).and(Some("Page Up: pause"));
        let read = self.for_clicker(Direction::Forward, true);
        pause.or(read.and(Some("Page Down: next vertex · Space: play")))
    }

    /// What the title says.
    pub fn status(&self) -> String {
        let Some((case, Ok(reader))) = &self.loaded else { return "step, not drawn".into() };
        let (read, all) = (reader.read, reader.indices.len());
        format!("step, {} as {}, {read} of {all}", case.mesh, case.primitive)
    }
}
