//! The lecture without GL: keys and lessons on the state, and panels by their labels.

mod code;
mod copy;
mod curve;
mod keys;
mod lessons;
mod link;
mod own_mode;
mod panels;
mod presentation;
mod screens;
mod slides;
mod step;

use std::time::Duration;

use egui::{Event, Key, Modifiers};

use super::action::{Action, HostAction};
use super::lesson::Lessons;
use super::selection::Selection;
use super::state::AppState;
use super::support::Support;
use crate::dataset::case::Api;
use crate::dataset::scene::SceneCache;
use crate::gl::Capabilities;
use crate::teaching::arguments::WindowArgs;

/// The state, with what it would ask of a context and of a host.
pub struct Fixture {
    pub state: AppState,
    pub capabilities: Capabilities,
    pub scenes: SceneCache,
    pub asked_of_host: Vec<HostAction>,
}

impl Fixture {
    /// As `cuberace` opens with these arguments, on OpenGL 4.6.
    pub fn new(arguments: &str) -> Self {
        let words = shlex::split(&format!("cuberace {arguments}")).unwrap();
        let args = WindowArgs::from_words(words).unwrap();
        let capabilities = Capabilities::new(args.context.api.0.unwrap_or(Api::Compat), (4, 6), "");
        let mut scenes = SceneCache::default();
        let selection =
            Selection::new(&args, Support { capabilities: &capabilities, scenes: &scenes });
        let lessons = Lessons::new(crate::teaching::lessons::built_in(&mut scenes).unwrap());
        let state = AppState::new(selection, lessons, &args);
        let mut fixture = Self { state, capabilities, scenes, asked_of_host: Vec::new() };
        if let Some(choice) = args.lesson {
            fixture.apply(Action::Lesson(fixture.state.lessons.find(choice.place).unwrap()));
        }
        fixture.wait(Duration::ZERO);
        fixture
    }

    pub fn support(&self) -> Support<'_> {
        Support { capabilities: &self.capabilities, scenes: &self.scenes }
    }

    pub fn apply(&mut self, action: Action) {
        self.asked_of_host.extend(self.state.apply(action, &self.capabilities, &mut self.scenes));
    }

    /// Presses keys, by egui's names for them.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split(' ').map(|name| Key::from_name(name).unwrap()) {
            let action = super::keys::action(&key_event(key, key, Modifiers::NONE), &self.state);
            self.apply(action.unwrap());
        }
    }

    pub fn wait(&mut self, time: Duration) {
        self.state.advance(time, &mut self.scenes);
    }

    /// The arguments that Copy would give.
    pub fn command(&self) -> String {
        itertools::join(self.state.arguments(self.capabilities.api), " ")
    }
}

fn key_event(key: Key, place: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: Some(place), pressed: true, repeat: false, modifiers }
}
