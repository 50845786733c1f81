//! The flags that return to what is on show, a lesson's place included: Copy, and the page's address.

use super::action::Action;
use super::direction::Direction;
use super::lesson::LessonAction;
use super::selection::{Argument, Selection};
use super::state::AppState;
use super::support::Support;
use crate::dataset::case::Api;
use crate::dataset::scene::SceneCache;
use crate::gl::Capabilities;
use crate::teaching::arguments::WindowArgs;

/// In a lesson they name the scene only if it is not the lesson's own.
pub fn arguments(state: &AppState, api: Api) -> Vec<Argument> {
    let mut arguments = state.arguments(api);
    let Some(mut place) = state.lessons.place() else { return arguments };
    let scene = state.selection.arguments();
    let lessons_scene = state.lessons.scene().map(|selection| selection.arguments());
    if state.lessons.shows_slide() || lessons_scene.as_ref() == Some(&scene) {
        arguments.retain(|argument| !scene.contains(argument));
    } else {
        place.push(Argument::new("own-scene", ""));
    }
    [place, arguments].concat()
}

/// Goes from the place that `--lesson` names to what the other flags say.
pub fn follow(
    state: &mut AppState,
    args: &WindowArgs,
    capabilities: &Capabilities,
    scenes: &mut SceneCache,
) {
    for _ in 0..args.next.unwrap_or(0) {
        state.apply(Action::Lesson(LessonAction::Move(Direction::Forward)), capabilities, scenes);
    }
    if args.own_scene {
        state.selection = Selection::new(args, Support { capabilities, scenes });
    }
    state.appearance.panel = args.panel.unwrap_or(state.appearance.panel);
}
