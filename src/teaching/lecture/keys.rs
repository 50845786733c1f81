//! The keys: what each does, and the list that `?` shows.

use egui::{Event, Key, Modifiers};

use super::action::{Action, HostAction};
use super::appearance::{Blank, Dialog};
use super::direction::Direction::{Back, Forward};
use super::lesson::LessonAction;
use super::state::AppState;
use super::step::StepAction;
use crate::dataset::case::View;
use crate::paths::MODES;

pub const HELP: &[(&str, &str)] = &[
    ("1 to 9, 0", "Choose a mode; in Race and Curve, add or drop it"),
    ("Up, Down", "More or fewer cubes"),
    ("G", "Per-object or merged; outside a lesson, B too"),
    ("M", "Measure all modes"),
    ("O", "Scene options"),
    ("E", "Enlarge the code"),
    ("C, S, R, V, Tab", "Compare, Step, Race, Curve, next view"),
    ("Space", "Pause or play"),
    ("Left, Right", "One index back or forward"),
    ("Home", "Start the view again"),
    ("Drag, scroll", "Turn, zoom"),
    ("+, -, Ctrl+0", "Text larger, smaller, normal"),
    ("T", "Light or dark"),
    ("H", "Hide or show the panels"),
    ("F", "Full screen"),
    ("Y", "Copy the command or link"),
];

/// The keys that work as in a slide program while a lesson is open.
pub const LESSON_HELP: &[(&str, &str)] = &[
    ("Right, Down", "Next, as Page Down does"),
    ("Left, Up", "Back, as Page Up does"),
    ("Shift+arrows", "What the arrows do outside a lesson"),
    ("Page Up", "In Step, pause first"),
    ("B, full stop", "Black screen"),
    ("W", "White screen"),
    ("F5", "Full screen"),
    ("Esc", "Close, or leave full screen"),
];

/// The keys that do nothing in a browser.
pub const WINDOW_HELP: &[(&str, &str)] =
    &[("P", "Save a screenshot"), ("Esc", "Close, leave full screen, or quit"), ("Q", "Quit")];

/// What an event asks for, if it is a key press. Where a layout has no Latin letters, egui
/// already gives the letter that the key has on a US keyboard.
pub fn action(event: &Event, state: &AppState) -> Option<Action> {
    let &Event::Key { key, physical_key, pressed: true, repeat, modifiers } = event else {
        return None;
    };
    let is_clickers = state.lessons.is_open() && !is_shortcut(modifiers);
    let in_lesson = is_clickers.then(|| in_lesson(key, physical_key, modifiers)).flatten();
    match in_lesson.or_else(|| anywhere(key, physical_key, modifiers))? {
        // A button that is held down must not make the screen flash.
        Action::Blank(_) if repeat => None,
        _ if state.appearance.blank.is_some() => Some(Action::Blank(None)),
        action => Some(action),
    }
}

fn is_shortcut(modifiers: Modifiers) -> bool {
    // Windows reports AltGr as Ctrl and Alt together.
    modifiers.ctrl != modifiers.alt || modifiers.mac_cmd
}

/// The keys that clickers send, with the meanings that slide programs give them.
fn in_lesson(key: Key, place: Option<Key>, modifiers: Modifiers) -> Option<Action> {
    let to = |direction| Action::Lesson(LessonAction::Move(direction));
    Some(match key {
        Key::ArrowRight | Key::ArrowDown if !modifiers.shift => to(Forward),
        Key::ArrowLeft | Key::ArrowUp if !modifiers.shift => to(Back),
        Key::F5 => Action::Host(HostAction::EnterFullScreen),
        Key::W => Action::Blank(Some(Blank::White)),
        Key::B | Key::Period => Action::Blank(Some(Blank::Black)),
        // A clicker sends a key's place, and a French keyboard has ":" there.
        _ if place == Some(Key::Period) && letter(key).is_none() => {
            Action::Blank(Some(Blank::Black))
        }
        _ => return None,
    })
}

fn anywhere(key: Key, physical_key: Option<Key>, modifiers: Modifiers) -> Option<Action> {
    if is_shortcut(modifiers) {
        return text_size(key);
    }
    // The number row counts as digits even where it types symbols, as the French 6 types "-".
    let by_place = physical_key.and_then(digit);
    let by_symbol = digit(key).or(text_size(key)).or(letter(key));
    let typed = if modifiers.shift { by_symbol.or(by_place) } else { by_place.or(by_symbol) };
    named(key).or(typed)
}

fn named(key: Key) -> Option<Action> {
    Some(match key {
        Key::ArrowUp => Action::Cubes(Forward),
        Key::ArrowDown => Action::Cubes(Back),
        Key::ArrowRight => Action::Step(StepAction::Move(Forward)),
        Key::ArrowLeft => Action::Step(StepAction::Move(Back)),
        Key::PageDown => Action::Clicker(Forward),
        Key::PageUp => Action::Clicker(Back),
        Key::Home => Action::Restart,
        Key::Space => Action::Pause,
        Key::Tab => Action::NextView,
        Key::Escape => Action::Escape,
        Key::F1 | Key::Questionmark => Action::ToggleDialog(Dialog::Keys),
        Key::F11 => Action::Host(HostAction::ToggleFullScreen),
        Key::F12 => Action::Host(HostAction::Screenshot),
        _ => return None,
    })
}

fn digit(key: Key) -> Option<Action> {
    // 0 is the tenth key of the row.
    let place = (key.name().parse::<usize>().ok()? + 9) % 10;
    MODES.get(place).copied().map(Action::Mode)
}

fn text_size(key: Key) -> Option<Action> {
    Some(Action::TextSize(match key {
        Key::Plus | Key::Equals => Some(Forward),
        Key::Minus => Some(Back),
        Key::Num0 => None,
        _ => return None,
    }))
}

fn letter(key: Key) -> Option<Action> {
    Some(match key {
        Key::B | Key::G => Action::ToggleBatch,
        Key::C => Action::View(View::Compare),
        Key::S => Action::View(View::Step),
        Key::R => Action::View(View::Race),
        Key::V => Action::View(View::Curve),
        Key::M => Action::MeasureAll,
        Key::O => Action::ToggleOptions,
        Key::E => Action::ToggleLargeCode,
        Key::T => Action::ToggleTheme,
        Key::H => Action::TogglePanels,
        Key::Y => Action::Host(HostAction::Copy),
        Key::F => Action::Host(HostAction::ToggleFullScreen),
        Key::P => Action::Host(HostAction::Screenshot),
        Key::Q => Action::Host(HostAction::Quit),
        _ => return None,
    })
}
