//! What Copy gives opens what was on show.

use super::Fixture;
use super::panels::{PHONE, PROJECTOR, keys, open, press, shows};
use crate::dataset::case::{CountFlag, Flag, Raster, Value, View};
use crate::paths::MODES;
use crate::teaching::arguments::WindowArgs;
use crate::teaching::lecture::action::Action;
use crate::teaching::lecture::direction::Direction;
use crate::teaching::lecture::selection::Selection;

fn any_action(random: &mut fastrand::Rng) -> Action {
    match random.u8(..12) {
        0..3 => Action::Mode(*random.choice(MODES).unwrap()),
        3 => Action::View(random.choice(View::choices()).unwrap()),
        4 => Action::Raster(random.choice(Raster::choices()).unwrap()),
        5 => Action::Along(random.choice(CountFlag::choices()).unwrap()),
        6 => Action::Budget(1.0 + 99.0 * random.f64()),
        7 => {
            let more = Action::Cubes(Direction::Forward);
            random
                .choice([Action::ToggleBatch, Action::ToggleDetail, Action::ToggleTheme, more])
                .unwrap()
        }
        _ => {
            let flag = *random.choice(Flag::ALL).unwrap();
            let count = flag.parse(&random.u32(1..50).to_string()).ok();
            Action::Set(
                random.choice([flag.choices(), count.into_iter().collect()].concat()).unwrap(),
            )
        }
    }
}

/// Without what only another view shows.
fn on_show(selection: &Selection, other: &Selection) -> Selection {
    let (mut shown, view) = (selection.clone(), selection.view);
    if view != View::Compare {
        shown.mode = other.mode;
    }
    if !view.has_several_modes() {
        shown.compared_modes.clone_from(&other.compared_modes);
    }
    match view {
        View::Step => shown.raster = other.raster,
        _ => shown.detail = other.detail,
    }
    if view != View::Curve {
        shown.along = other.along;
    }
    if view != View::Race {
        shown.race_ms = other.race_ms;
    }
    shown
}

#[test]
fn the_command_gives_the_same_state_and_the_same_cases_to_measure() {
    let mut random = fastrand::Rng::with_seed(22);
    for api in ["compat", "core"] {
        let mut lecture = Fixture::new(&format!("--api {api}"));
        for _ in 0..300 {
            lecture.apply(any_action(&mut random));
            let (command, state) = (lecture.command(), &lecture.state);
            let args =
                WindowArgs::from_words(shlex::split(&format!("cuberace {command}")).unwrap())
                    .unwrap();
            let opened = Selection::new(&args, lecture.support());
            assert_eq!(opened, on_show(&state.selection, &opened), "{command}");
            assert_eq!(opened.all_jobs(), state.selection.all_jobs(), "{command}");
            assert_eq!(args.theme, state.appearance.theme, "{command}");
        }
    }
}

#[test]
fn a_mode_that_is_always_merged_says_how_the_others_are_drawn() {
    for size in [PROJECTOR, PHONE] {
        let mut screen = open("--mode vbo --layout separate", size);
        keys(&mut screen, "8");
        assert_eq!(screen.state().command(), "--mode instanced --layout separate");
        shows(&screen, "instanced (merged)");
        press(&mut screen, "others: per-object");
        keys(&mut screen, "1");
        assert_eq!(screen.state().command(), "--mode immediate --batch merged --layout separate");
    }
}
