use std::time::Duration;

use egui::{Event, Key, Modifiers};

use super::{Fixture, key_event};
use crate::dataset::case::{Theme, View};
use crate::paths::MODES;
use crate::teaching::lecture::action::{Action, HostAction};
use crate::teaching::lecture::appearance::Blank;
use crate::teaching::lecture::benchmark::BenchmarkAction;
use crate::teaching::lecture::direction::Direction;
use crate::teaching::lecture::keys;

/// Presses a key that has its usual place.
fn press_with(lecture: &mut Fixture, modifiers: Modifiers, key: Key) {
    lecture.apply(keys::action(&key_event(key, key, modifiers), &lecture.state).unwrap());
}

#[test]
fn keys_change_the_scene_and_the_command_follows() {
    let mut lecture = Fixture::new("--mode vbo --cubes 100");
    for (keys, command) in [
        ("Up", "--mode vbo --cubes 200"),
        ("Down Down B", "--mode vbo --batch merged --cubes 50"),
        ("B 3", "--mode display-list --cubes 50"),
        ("8", "--mode instanced --cubes 50"),
        ("Tab", "--view step --cubes 50"),
        ("Tab", "--view race --mode immediate,display-list,client-arrays,vbo --cubes 50"),
        ("1 3 8 5", "--view race --mode vbo,instanced --cubes 50"),
        ("6 8", "--view race --mode instanced --cubes 50"),
        ("Tab", "--view curve --along batch --mode instanced --cubes 50"),
        ("Tab", "--mode instanced --cubes 50"),
    ] {
        lecture.press(keys);
        assert_eq!(lecture.command(), command, "after {keys}");
    }
}

#[test]
fn the_command_opens_what_was_on_show() {
    let (mut lecture, mut random) = (Fixture::new("--raster off"), fastrand::Rng::with_seed(3));
    for _ in 0..60 {
        lecture.press(
            random.choice("1 2 5 6 7 8 Up Down B Tab".split(' ').collect::<Vec<_>>()).unwrap(),
        );
        assert_eq!(Fixture::new(&lecture.command()).command(), lecture.command());
    }
    let spaced = "--mode vbo --mesh 'my models/it is.obj' --raster off --api core";
    assert_eq!(Fixture::new(spaced).command(), spaced);
}

#[test]
fn a_mode_that_the_context_lacks_is_refused_with_the_reason_for_a_while() {
    let mut lecture = Fixture::new("--api core");
    lecture.press("3");
    assert_eq!(lecture.command(), "--mode immediate-emulated --api core");
    assert!(lecture.state.notice().unwrap().contains("display-list-emulated"));
    (0..100).for_each(|_| lecture.wait(Duration::from_millis(100)));
    assert_eq!(lecture.state.notice(), None);
}

#[test]
fn the_number_row_gives_digits_on_any_layout() {
    let state = Fixture::new("").state;
    let pressed = |key, place, modifiers| keys::action(&key_event(key, place, modifiers), &state);
    let smaller = Some(Action::TextSize(Some(Direction::Back)));
    // French: the 6 key types "-", and "6" with Shift.
    assert_eq!(pressed(Key::Minus, Key::Num6, Modifiers::NONE), Some(Action::Mode(MODES[5])));
    assert_eq!(pressed(Key::Num6, Key::Num6, Modifiers::SHIFT), Some(Action::Mode(MODES[5])));
    assert_eq!(pressed(Key::Minus, Key::Num6, Modifiers::CTRL), smaller);
    assert_eq!(pressed(Key::Num0, Key::Num0, Modifiers::NONE), Some(Action::Mode(MODES[9])));
    assert_eq!(pressed(Key::Num0, Key::Num0, Modifiers::CTRL), Some(Action::TextSize(None)));
    // Swiss: "+" is Shift and 1.
    let larger = Some(Action::TextSize(Some(Direction::Forward)));
    assert_eq!(pressed(Key::Plus, Key::Num1, Modifiers::SHIFT), larger);
    // A Latin letter counts wherever it lies, and a keypad without Num Lock has arrows.
    assert_eq!(pressed(Key::M, Key::Semicolon, Modifiers::NONE), Some(Action::MeasureAll));
    assert_eq!(
        pressed(Key::ArrowUp, Key::Num8, Modifiers::NONE),
        Some(Action::Cubes(Direction::Forward))
    );
    assert_eq!(pressed(Key::R, Key::R, Modifiers::CTRL), None);
}

#[test]
fn escape_closes_what_is_open_before_it_reaches_the_host() {
    let mut lecture = Fixture::new("");
    lecture.press("O E F1 Escape Escape Escape");
    assert!(lecture.state.appearance.dialog.is_none() && !lecture.state.appearance.large_code);
    assert_eq!(lecture.asked_of_host, []);
    lecture.press("Escape");
    assert_eq!(lecture.asked_of_host, [HostAction::LeaveFullScreenOrQuit]);
}

#[test]
fn in_a_lesson_every_pair_of_a_clickers_keys_moves_one_screen() {
    for (forward, back) in [("Right", "Left"), ("Down", "Up"), ("PageDown", "PageUp")] {
        let mut lecture = Fixture::new("--lesson 3");
        let mut seen = Vec::new();
        for _ in 0..20 {
            seen.push(lecture.state.lessons.place());
            lecture.press(forward);
            assert!(!seen.contains(&lecture.state.lessons.place()), "{forward}");
        }
        while let Some(place) = seen.pop() {
            lecture.press(back);
            assert_eq!(lecture.state.lessons.place(), place, "{back}");
        }
    }
}

#[test]
fn no_key_of_a_clicker_quits_or_changes_a_lessons_scene() {
    let mut random = fastrand::Rng::with_seed(5);
    let keys = "F5 Escape Left Right Up Down PageUp PageDown B W Period Right Down PageDown";
    let mut lecture = Fixture::new("--lesson 2");
    for _ in 0..500 {
        let key = Key::from_name(random.choice(keys.split(' ').collect::<Vec<_>>()).unwrap());
        let may_shift = matches!(key, Some(Key::F5 | Key::B | Key::W));
        let modifiers = Modifiers { shift: may_shift && random.bool(), ..Modifiers::NONE };
        press_with(&mut lecture, modifiers, key.unwrap());
        let state = &lecture.state;
        assert!(state.lessons.is_open());
        assert!(state.lessons.scene().is_none_or(|scene| *scene == state.selection));
    }
    let harmless = [HostAction::EnterFullScreen, HostAction::LeaveFullScreen];
    assert!(lecture.asked_of_host.iter().all(|asked| harmless.contains(asked)));
    assert!(harmless.iter().all(|action| lecture.asked_of_host.contains(action)));
}

#[test]
fn the_key_after_a_blank_screen_only_shows_the_lesson_again() {
    for start in ["--lesson 4", "--lesson 4.3"] {
        let mut lecture = Fixture::new(start);
        let before = (lecture.state.lessons.place(), lecture.command());
        for (key, blank, back) in
            [("B", Blank::Black, "B"), ("Period", Blank::Black, "Right"), ("W", Blank::White, "Q")]
        {
            lecture.press(key);
            assert_eq!(lecture.state.appearance.blank, Some(blank));
            lecture.press(back);
            assert_eq!(lecture.state.appearance.blank, None);
        }
        assert_eq!((lecture.state.lessons.place(), lecture.command()), before);
        assert_eq!(lecture.asked_of_host, []);
    }
}

#[test]
fn a_clickers_full_stop_blanks_once_and_on_any_layout() {
    let state = Fixture::new("--lesson 4").state;
    let pressed = |key, repeat| {
        let (physical_key, modifiers) = (Some(Key::Period), Modifiers::NONE);
        keys::action(&Event::Key { key, physical_key, pressed: true, repeat, modifiers }, &state)
    };
    assert_eq!(pressed(Key::Colon, false), Some(Action::Blank(Some(Blank::Black))));
    assert_eq!(pressed(Key::Period, true), None);
    // Dvorak has a letter there.
    assert_eq!(pressed(Key::V, false), Some(Action::View(View::Curve)));
}

#[test]
fn in_a_lesson_shift_and_g_do_what_the_clickers_keys_do_elsewhere() {
    let mut lecture = Fixture::new("--lesson 4.3");
    lecture.state.selection = Fixture::new("--mode vbo --cubes 100").state.selection;
    for key in [Key::ArrowUp, Key::ArrowUp, Key::ArrowDown, Key::G] {
        press_with(&mut lecture, Modifiers::SHIFT, key);
    }
    assert_eq!(lecture.command(), "--mode vbo --batch merged --cubes 200");
    lecture.press("S");
    for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowLeft] {
        press_with(&mut lecture, Modifiers::SHIFT, key);
    }
    assert!(lecture.state.step.status().ends_with(" 1 of 36"));
}

#[test]
fn the_screen_keys_have_limits() {
    let mut lecture = Fixture::new("");
    lecture.press("T H Plus Plus Plus Plus Plus Plus Plus Plus");
    let appearance = &lecture.state.appearance;
    assert_eq!(
        (appearance.theme, appearance.panels_hidden, appearance.text_size),
        (Theme::Light, true, 6)
    );
    press_with(&mut lecture, Modifiers::CTRL, Key::Num0);
    assert_eq!(lecture.state.appearance.text_size, 0);
}

#[test]
fn keys_change_nothing_behind_the_benchmark() {
    let mut lecture = Fixture::new("--mode vbo");
    lecture.apply(Action::Benchmark(BenchmarkAction::Open(Default::default())));
    lecture.press("1 B S Up P Q");
    assert_eq!((lecture.command().as_str(), lecture.asked_of_host), ("--mode vbo", Vec::new()));
}

#[test]
fn step_moves_by_keys_and_plays_to_the_end() {
    let mut lecture = Fixture::new("");
    lecture.press("S Right Right Right Right Left");
    assert_eq!(lecture.state.step.status(), "step, cube as triangles, 3 of 36");
    lecture.press("Space");
    (0..100).for_each(|_| lecture.wait(Duration::from_secs(1)));
    assert!(lecture.state.step.status().ends_with("36 of 36") && !lecture.state.step.is_playing());
    lecture.press("Home");
    assert!(lecture.state.step.status().ends_with(" 0 of 36"));
}
