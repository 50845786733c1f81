//! Modes that are loaded at run time.

use super::code::{lacks, start};
use super::panels::{PHONE, PROJECTOR, Panels, keys, open, press, shows, time};
use crate::draw::Mode;
use crate::draw::own::Mistake;
use crate::paths::MODES;
use crate::paths::vbo::Vbo;
use crate::results::Verdict;
use crate::teaching::arguments::WindowArgs;
use crate::teaching::lecture::action::Action;
use crate::teaching::lecture::compare::Bar;
use crate::teaching::lecture::lesson::LessonAction;
use crate::teaching::lecture::selection::Selection;

const FIRST: Mode = Mode::of::<Vbo>("mine.c", "void draw(void) {\n  first();\n}\n");
const SECOND: Mode = Mode::of::<Vbo>("mine.c", "void draw(void) {\n  second();\n}\n");

fn open_with_own_mode(size: egui::Vec2) -> Panels {
    let mut args = WindowArgs::from_words(["cuberace".into()]).unwrap();
    args.scene.0.modes = vec![FIRST];
    let mut screen = open("", size);
    screen.state_mut().state.selection = Selection::new(&args, screen.state().support());
    screen.run_steps(3);
    screen
}

#[test]
fn it_is_in_the_list_the_bars_the_race_and_measure_all_even_after_a_lesson() {
    let mut screen = open_with_own_mode(PROJECTOR);
    screen.state_mut().apply(Action::Lesson(LessonAction::Open { lesson: 0, part: 1 }));
    screen.state_mut().apply(Action::Lesson(LessonAction::Close));
    keys(&mut screen, "R");
    press(&mut screen, "mine.c");
    let selection = &screen.state().state.selection;
    assert_eq!(selection.compared_modes.last(), Some(&FIRST));
    let measured: Vec<Mode> = selection.all_jobs().iter().map(|job| job.mode).collect();
    assert_eq!(measured, [MODES, &[FIRST]].concat());
    keys(&mut screen, "C");
    shows(&screen, "mine.c: –");
}

#[test]
fn a_new_version_takes_its_place_and_drops_its_figures() {
    let mut screen = open_with_own_mode(PROJECTOR);
    let state = &mut screen.state_mut().state;
    state.selection.compared_modes.push(FIRST);
    time(&mut screen, &[4.0]);
    let together = vec![(MODES[0], Bar::Time(9.0)), (FIRST, Bar::Time(4.0))];
    screen.state_mut().state.compare.bars.record_together(together);
    screen.state_mut().state.replace_mode(SECOND);
    let state = &screen.state().state;
    assert_eq!(state.selection.all_modes, [MODES, &[SECOND]].concat());
    assert_eq!((state.selection.mode, state.selection.compared_modes[4]), (SECOND, SECOND));
    assert_eq!(state.compare.bars.of(FIRST), &Bar::Unmeasured);
    time(&mut screen, &[2.0]);
    shows(&screen, "mine.c: 2.00");
    shows(&screen, "immediate: 9.00");
}

#[test]
fn its_file_is_shown_as_it_is_and_its_errors_until_it_loads() {
    for size in [PROJECTOR, PHONE] {
        let mut screen = open_with_own_mode(size);
        let errors = "mine.c:2:3: error: no 'frist'\n    2 |   frist();\n      |   ^~~~~";
        let mistake = Mistake::new(Verdict::DoesNotCompile, errors);
        screen.state_mut().state.show_mode_message("mine.c", mistake);
        start(&mut screen);
        shows(&screen, errors);
        screen.state_mut().state.replace_mode(SECOND);
        start(&mut screen);
        shows(&screen, "File");
        shows(&screen, "  second();");
        assert!(lacks(&screen, "frist") && lacks(&screen, "src/paths"));
    }
}
