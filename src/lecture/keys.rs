//! The keys: what each does, and the list that `?` shows.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use crate::case::View;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

/// Something that a key or a button asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Mode(usize),
    Cubes(Direction),
    Batch,
    View(View),
    NextView,
    Pause,
    Step(Direction),
    Restart,
    MeasureAll,
    Options,
    CopyCommand,
    Slide(Direction),
    /// `None` returns to the normal size.
    Zoom(Option<Direction>),
    Theme,
    Panels,
    FullScreen,
    Screenshot,
    Help,
    Escape,
    Quit,
}

pub const HELP: &[(&str, &str)] = &[
    ("1 to 8", "Choose a mode; in Race, add or drop it"),
    ("Up, Down", "More or fewer cubes"),
    ("B", "Per-object or merged"),
    ("M", "Measure all modes"),
    ("O", "Scene options or code"),
    ("C, S, R, Tab", "Compare, Step, Race, next view"),
    ("Space", "Pause or play"),
    ("Left, Right", "One index back or forward"),
    ("Home", "Start the view again"),
    ("Drag, scroll", "Orbit, zoom"),
    ("Page Up, Down", "Move through a lesson"),
    ("+, -, 0", "Text larger, smaller, normal"),
    ("T", "Light or dark"),
    ("H", "Hide or show the panels"),
    ("F", "Full screen"),
    ("P", "Save a screenshot"),
    ("Y", "Copy the command line"),
    ("Q, Esc", "Quit"),
];

pub fn action(key: &KeyEvent) -> Option<Action> {
    use Direction::*;
    let by_name = match &key.logical_key {
        Key::Named(NamedKey::ArrowUp) => Action::Cubes(Forward),
        Key::Named(NamedKey::ArrowDown) => Action::Cubes(Back),
        Key::Named(NamedKey::ArrowRight) => Action::Step(Forward),
        Key::Named(NamedKey::ArrowLeft) => Action::Step(Back),
        Key::Named(NamedKey::PageDown) => Action::Slide(Forward),
        Key::Named(NamedKey::PageUp) => Action::Slide(Back),
        Key::Named(NamedKey::Home) => Action::Restart,
        Key::Named(NamedKey::Space) => Action::Pause,
        Key::Named(NamedKey::Tab) => Action::NextView,
        Key::Named(NamedKey::Escape) => Action::Escape,
        Key::Named(NamedKey::F1) => Action::Help,
        Key::Named(NamedKey::F11) => Action::FullScreen,
        Key::Named(NamedKey::F12) => Action::Screenshot,
        Key::Character(text) => match text.chars().next()?.to_ascii_lowercase() {
            digit @ '1'..='9' => Action::Mode(digit as usize - '1' as usize),
            'b' => Action::Batch,
            'c' => Action::View(View::Compare),
            's' => Action::View(View::Step),
            'r' => Action::View(View::Race),
            'm' => Action::MeasureAll,
            'o' => Action::Options,
            'y' => Action::CopyCommand,
            '+' | '=' => Action::Zoom(Some(Forward)),
            '-' => Action::Zoom(Some(Back)),
            '0' => Action::Zoom(None),
            't' => Action::Theme,
            'h' => Action::Panels,
            'f' => Action::FullScreen,
            'p' => Action::Screenshot,
            '?' => Action::Help,
            'q' => Action::Quit,
            _ => return number_row(key),
        },
        _ => return None,
    };
    Some(by_name)
}

/// Some layouts type digits only with Shift.
fn number_row(key: &KeyEvent) -> Option<Action> {
    use KeyCode::*;
    let row = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9];
    row.iter().position(|&code| key.physical_key == PhysicalKey::Code(code)).map(Action::Mode)
}
