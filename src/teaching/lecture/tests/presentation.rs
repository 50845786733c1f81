//! A lesson on a projector, and the lists that its steps take.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use egui::accesskit::Role;
use egui::vec2;
use egui_kittest::kittest::Queryable;
use itertools::Itertools;

use super::Fixture;
use super::code::{lacks, start};
use super::panels::{
    PHONE, PHONE_SIDEWAYS, PROJECTOR, Panels, keys, move_pointer, open, open_with_driver, press,
    shows, time,
};
use super::screens::{each_step, texts};
use crate::dataset::case::{Api, Panel, View};
use crate::gl::Capabilities;
use crate::results::PerFrame;
use crate::teaching::arguments::WindowArgs;
use crate::teaching::lecture::action::Action;
use crate::teaching::lecture::compare::{Bar, ListedBar};
use crate::teaching::lecture::direction::Direction;
use crate::teaching::lecture::lesson::{LessonAction, Lessons};
use crate::teaching::lecture::step::StepAction;
use crate::teaching::lessons::Lesson;

/// Gives the cases that are to be measured their bars.
fn measure(screen: &mut Panels) {
    let state = &mut screen.state_mut().state;
    let Some(cases) = state.cases_to_measure() else { return };
    let per_frame =
        Some(PerFrame { gl_calls: 750_002, bytes_sent: 8_760_000, ..PerFrame::default() });
    let bar = |at: usize| ListedBar {
        bar: Bar::Time(0.0123 * (at + 1) as f64),
        per_frame,
        speedup: Some(14.2),
    };
    let bars = (0..cases.each().len()).map(bar).collect();
    state.compare.listed.record(cases, bars);
}

fn names(lecture: &Fixture) -> Vec<String> {
    lecture.state.cases_to_measure().map(|cases| cases.names()).unwrap_or_default()
}

#[test]
fn all_text_is_at_least_three_and_a_half_percent_of_the_screen_and_no_figure_is_cut() {
    let mut faults = BTreeSet::new();
    for (api, size) in [("compat", PROJECTOR), ("core", vec2(1920.0, 1200.0))] {
        let mut screen = open(&format!("--api {api} --lesson 0"), size);
        while screen.state().state.lessons.next(Direction::Forward).is_some() {
            if screen.state().state.visible_view() == Some(View::Compare) {
                start(&mut screen);
                time(&mut screen, &[0.0123]);
                measure(&mut screen);
            }
            screen.state_mut().apply(Action::Step(StepAction::GoTo(3)));
            screen.run_steps(2);
            let least = 0.0349 * screen.ctx.content_rect().height();
            for (text, _) in texts(&screen) {
                let (galley, words) = (&text.galley, text.galley.text());
                let is_small = galley.job.sections.iter().any(|it| it.format.font_id.size < least);
                let is_figure = words.starts_with(|letter: char| letter.is_ascii_digit())
                    && !words.contains(". ");
                if is_small || galley.elided && is_figure {
                    faults.insert(format!("{size:?}: {words}"));
                }
            }
            screen.state_mut().apply(Action::Lesson(LessonAction::Move(Direction::Forward)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_step_with_times_says_once_that_they_are_a_software_renderers() {
    for (size, software) in
        [(PROJECTOR, true), (PHONE, true), (PHONE_SIDEWAYS, true), (PROJECTOR, false)]
    {
        let mut screen = open_with_driver("--lesson 0", size, |it| it.software = software);
        while screen.state().state.lessons.next(Direction::Forward).is_some() {
            screen.step();
            let has_times = screen.state().state.visible_view().is_some_and(|it| it != View::Step);
            let said = texts(&screen)
                .filter(|(it, _)| it.galley.text() == "software, not a GPU" && !it.galley.elided);
            let expected = usize::from(software && has_times);
            assert_eq!(said.count(), expected, "{size:?}: {}", screen.state().command());
            screen.state_mut().apply(Action::Lesson(LessonAction::Move(Direction::Forward)));
        }
    }
}

#[test]
fn the_controls_come_with_the_pointer_or_a_key_and_go_with_the_step() {
    let mut screen = open("--lesson 7.1", PROJECTOR);
    screen.run_steps(3);
    let paints_next = |screen: &Panels| texts(screen).any(|(it, _)| it.galley.text() == "Next");
    // A screen reader has the buttons all the time.
    assert!(
        !paints_next(&screen) && screen.query_by_role_and_label(Role::Button, "Next").is_some()
    );
    move_pointer(&mut screen);
    assert!(paints_next(&screen));
    press(&mut screen, "Code");
    shows(&screen, "glDrawElements(");
    for key in ["H", "E", "O"] {
        keys(&mut screen, key);
        shows(&screen, "Run the comparison");
        keys(&mut screen, "PageDown");
        assert!(
            lacks(&screen, "Run the comparison") && !screen.state().state.appearance.large_code
        );
    }
}

#[test]
fn a_step_measures_its_own_cases_however_it_was_reached() {
    let mut lecture = Fixture::new("--lesson 7.2");
    assert_eq!(names(&lecture), ["vbo, per-object", "vbo, merged"]);
    for (way, back) in [("Right", "Left"), ("Left", "Right"), ("G 1 Right", "Left")] {
        lecture.press(way);
        lecture.press(back);
        assert_eq!(names(&lecture), ["vbo, per-object", "vbo, merged"], "{way}");
    }
    assert_eq!(names(&Fixture::new("--lesson 8.4")), ["vbo, raster on", "vbo, raster off"]);
}

#[test]
fn a_list_outside_a_lesson_gives_its_bars_and_its_command() {
    let command = "--mode immediate,vbo --cubes 100,10k --index none,u16";
    let mut screen = open(command, PROJECTOR);
    let of_each = |cubes| {
        ["immediate, CUBES", "vbo, CUBES, index none", "vbo, CUBES, index u16"]
            .map(|it| it.replace("CUBES", cubes))
    };
    assert_eq!(names(screen.state()), [of_each("100 cubes"), of_each("10,000 cubes")].concat());
    assert_eq!(screen.state().command(), command);
    measure(&mut screen);
    press(&mut screen, "immediate, 100 cubes: 0.0123");
    let selection = &screen.state().state.selection;
    assert_eq!((selection.mode.to_string(), selection.flags.cubes.0), ("immediate".into(), 100));
    keys(&mut screen, "Up");
    assert_eq!(screen.state().command(), "--mode immediate,vbo --cubes 200 --index none,u16");

    assert_eq!(
        Fixture::new("--mode vbo --batch '10, 100'").command(),
        "--mode vbo --batch '10, 100'"
    );
    for (flags, why) in
        [("--mode all --batch 1,2", "the 12 cases"), ("--view race --batch 1,2", "only for --mode")]
    {
        let words = format!("cuberace {flags}");
        let error = WindowArgs::from_words(words.split(' ').map(String::from)).err().unwrap();
        assert!(error.to_string().contains(why), "{error}");
    }
}

#[test]
fn the_clicker_shows_every_line_of_a_steps_code_in_its_order() {
    let mut steps = 0;
    each_step("compat", PROJECTOR, |screen| {
        let state = &screen.state().state;
        if !state.shows_listed_code() || state.compare.code.page > 0 {
            return;
        }
        screen.run_steps(2);
        let (pages, mut seen) = (screen.state().state.compare.code.pages.get(), Vec::new());
        for page in 0..pages {
            seen.extend(texts(screen).map(|(text, _)| text.galley.text().replace('\u{a0}', " ")));
            if page + 1 < pages {
                keys(screen, "PageDown");
            }
        }
        let state = &screen.state().state;
        for text in state.compare.code.listed.iter().map(|text| text.as_ref().unwrap()) {
            let (lines, mut seen) =
                (text.function(state.appearance.panel == Panel::SetUp), seen.iter());
            assert!(
                text.lines[lines].iter().all(|line| seen.contains(&line.text)),
                "{}",
                screen.state().command()
            );
        }
        steps += 1;
    });
    assert!(steps > 10);
}

#[test]
fn two_modes_code_has_its_differences_marked() {
    let mut screen = open("--lesson 0.6", PROJECTOR);
    screen.run_steps(3);
    shows(&screen, "glBegin(GL_TRIANGLES); (changed)");
    shows(&screen, "glDrawArrays(GL_TRIANGLES, 0, 36); (changed)");
    assert_eq!(screen.get_all_by_label("glFlush();").count(), 2);
}

#[test]
fn a_browser_says_which_bars_are_emulated_or_missing_and_has_the_real_code() {
    let mut screen = open("", PROJECTOR);
    screen.state_mut().capabilities = Capabilities::new(Api::Webgl2, (2, 0), "");
    let go_to = |screen: &mut Panels, place| {
        let place = crate::teaching::arguments::LessonChoice::parse(place).unwrap().place;
        let open = screen.state().state.lessons.find(place).unwrap();
        screen.state_mut().apply(Action::Lesson(open));
        screen.run_steps(3);
    };
    go_to(&mut screen, "0.21");
    assert_eq!(
        names(screen.state()),
        ["immediate-emulated", "client-arrays", "display-list-emulated", "vbo"]
    );
    shows(&screen, "Emulated here: immediate, display-list. Not available here: client-arrays.");
    go_to(&mut screen, "0.6");
    shows(&screen, "glBegin(GL_TRIANGLES);");
    shows(&screen, "Not available here: immediate, client-arrays.");
}

#[test]
fn a_picture_in_a_caption_leaves_room_for_the_scene() {
    let page = "# T\n\n1. A picture ![cube](a.png)\n\n   `cuberace --mode vbo`";
    for (size, more) in
        [(PROJECTOR, "0"), (PROJECTOR, "H"), (PHONE, "0"), (vec2(844.0, 390.0), "0")]
    {
        let mut lesson = Lesson::read(Path::new("page.md"), page.as_bytes()).unwrap();
        lesson.open_pictures(|_| Ok(Arc::new(image::RgbaImage::new(400, 900))));
        let mut screen = open("", size);
        screen.state_mut().state.lessons = Lessons::new(vec![lesson]);
        screen.state_mut().apply(Action::Lesson(LessonAction::Open { lesson: 0, part: 1 }));
        keys(&mut screen, more);
        let height = screen.state().state.compare.canvas.size().unwrap().height;
        assert!(height > 140, "{size:?} {more}: {height}");
    }
}

#[test]
fn the_link_keeps_the_size_of_the_text_and_the_theme() {
    let mut lecture = Fixture::new("--mode vbo");
    lecture.press("Plus Plus T");
    assert_eq!(lecture.command(), "--mode vbo --theme light --text-size 2");
    assert_eq!(Fixture::new(&lecture.command()).command(), lecture.command());
}
