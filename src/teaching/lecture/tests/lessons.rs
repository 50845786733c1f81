use std::path::Path;
use std::time::Duration;

use egui_kittest::kittest::Queryable;

use super::Fixture;
use super::panels::{PHONE, PHONE_SIDEWAYS, PROJECTOR, Panels, keys, open, press, shows};
use crate::teaching::lecture::action::Action;
use crate::teaching::lecture::lesson::{LessonAction, Lessons};
use crate::teaching::lessons::Lesson;

const PAGE: &str = "\
# Урок

Ιδέα.

1. Two triangles. `cuberace --view step --mesh quad`
2. > How many calls?

   Few. `cuberace --mode display-list --cubes 5`
3. A ring. `cuberace --mode vbo --motion vertices --upload persistent --cull none`
4. A race. `cuberace --view race --mode immediate,client-arrays,vbo`
5. Calls. `cuberace --mode immediate` Recorded. `cuberace --mode immediate-emulated --cubes 7`

Advice.
";

fn add_page(lecture: &mut Fixture) {
    let lesson = Lesson::read(Path::new("page.md"), PAGE.as_bytes()).unwrap();
    lecture.state.lessons = Lessons::new(vec![lesson]);
    lecture.apply(Action::Lesson(LessonAction::Open { lesson: 0, part: 0 }));
}

fn open_page(arguments: &str, size: egui::Vec2) -> Panels {
    let mut screen = open(arguments, size);
    add_page(screen.state_mut());
    screen.run_steps(3);
    screen
}

fn hides(screen: &Panels, text: &str) -> bool {
    screen.query_all_by_label_contains(text).next().is_none()
}

#[test]
fn a_lesson_shows_its_idea_then_asks_before_it_answers_and_ends_with_advice() {
    for size in [PROJECTOR, PHONE, PHONE_SIDEWAYS] {
        let mut screen = open_page("", size);
        shows(&screen, "Урок");
        shows(&screen, "Ιδέα.");
        press(&mut screen, "Next");
        shows(&screen, "Step 1 of 5");
        keys(&mut screen, "PageDown");
        shows(&screen, "How many calls?");
        assert!(hides(&screen, "Few.") && screen.state().command().ends_with("--mesh quad"));
        keys(&mut screen, "PageDown");
        shows(&screen, "Few.");
        assert_eq!(screen.state().command(), "--mode display-list --cubes 5");
        keys(&mut screen, "PageUp");
        assert!(screen.state().command().ends_with("--mesh quad"));
        keys(&mut screen, &["PageDown"; 9].join(" "));
        shows(&screen, "Advice.");
        keys(&mut screen, "6");
        press(&mut screen, "Leave the lesson");
        assert_eq!(screen.state().command(), "--mode immediate", "no key acts under a slide");
    }
}

#[test]
fn a_small_screen_shows_the_panel_that_a_step_is_about() {
    let mut screen = open("--lesson 7.1", PHONE);
    shows(&screen, "Where the data lives");
    keys(&mut screen, "PageDown");
    shows(&screen, "Compare the two bars");
    shows(&screen, "One frame");
    keys(&mut screen, "PageDown");
    assert!(hides(&screen, "One frame"));
    for (arguments, shows_bars) in [("", true), ("--panel code", false)] {
        assert_eq!(hides(&open(arguments, PHONE), "Measure all"), !shows_bars);
    }
}

#[test]
fn a_step_that_the_context_lacks_shows_the_nearest_and_says_so() {
    let mut screen = open_page("--api core", PROJECTOR);
    screen.state_mut().capabilities =
        crate::gl::Capabilities::new(crate::dataset::case::Api::Core, (3, 3), "");
    keys(&mut screen, "PageDown PageDown");
    for (command, note) in [
        ("--mode display-list-emulated --cubes 5", "display-list. Showing display-list-emulated."),
        (
            "--mode vbo --motion vertices --upload orphan --cull none",
            "--upload persistent. Showing --upload orphan.",
        ),
        (
            "--view race --mode immediate-emulated,vbo",
            "immediate, client-arrays. Showing immediate-emulated.",
        ),
        ("--mode immediate-emulated --cubes 7", "immediate. Showing immediate-emulated"),
    ] {
        keys(&mut screen, "PageDown");
        assert_eq!(screen.state().command(), format!("{command} --api core"));
        shows(&screen, &format!("Not available here: {note}"));
    }
    assert!(!hides(&screen, "Recorded.") && hides(&screen, "Calls."));
}

#[test]
fn the_clicker_alone_pauses_step_and_reads_an_index() {
    let mut lecture = Fixture::new("");
    add_page(&mut lecture);
    let read = |lecture: &Fixture| {
        (lecture.state.step.reader().unwrap().read, lecture.state.step.is_playing())
    };
    let wait = |lecture: &mut Fixture| lecture.wait(Duration::from_secs(3));
    lecture.press("PageDown");
    wait(&mut lecture);
    lecture.press("PageUp");
    wait(&mut lecture);
    assert_eq!(read(&lecture), (1, false));
    lecture.press("PageDown PageDown");
    assert_eq!(read(&lecture), (3, false));
    lecture.press("Space");
    wait(&mut lecture);
    assert_eq!(read(&lecture), (4, true));
    lecture.press("PageUp PageDown PageDown");
    assert!(read(&lecture) == (6, false) && !lecture.state.lessons.shows_question());
    lecture.press("PageDown");
    assert!(lecture.state.lessons.shows_question());
    lecture.press("PageUp PageUp");
    assert!(lecture.state.lessons.shows_slide());
    // From the middle of a step, Page Up pauses and then goes back, and an arrow goes at once.
    for back in ["PageUp PageUp", "Left"] {
        lecture.press("PageDown");
        wait(&mut lecture);
        lecture.press(back);
        assert!(lecture.state.lessons.shows_slide());
    }

    let mut alone = Fixture::new("--view step");
    alone.press("PageDown PageDown PageUp");
    assert_eq!(read(&alone), (2, true));
}

#[test]
fn the_clicker_leads_from_one_lesson_into_the_next_and_back() {
    let mut lecture = Fixture::new("--lesson 4.3");
    assert!(lecture.command().starts_with("--mode display-list --batch merged"));
    let number =
        |lecture: &Fixture| lecture.state.lessons.current().unwrap().title[..1].to_string();
    let clicks = (1..20).find(|_| {
        lecture.press("PageDown");
        number(&lecture) == "5"
    });
    lecture.press(&vec!["PageUp"; clicks.unwrap()].join(" "));
    assert!(lecture.command().starts_with("--mode display-list --batch merged"));
}

#[test]
fn larger_text_makes_no_caption_smaller() {
    let mut screen = open_page("", PROJECTOR);
    keys(&mut screen, "PageDown");
    let heights = ["0", "Plus", "Plus", "Plus", "Plus"].map(|key| {
        keys(&mut screen, key);
        screen.get_by_label("Two triangles.").rect().height() * screen.ctx.zoom_factor()
    });
    assert!(heights.is_sorted() && heights[4] > 1.3 * heights[0], "{heights:?}");
}
