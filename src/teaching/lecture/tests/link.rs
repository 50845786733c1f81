use itertools::Itertools;

use super::Fixture;
use crate::teaching::arguments::WindowArgs;
use crate::teaching::lecture::action::Action;
use crate::teaching::lecture::lesson::{LessonAction, Lessons};
use crate::teaching::lecture::link;

fn link_of(lecture: &Fixture) -> String {
    link::arguments(&lecture.state, lecture.capabilities.api).iter().join(" ")
}

fn open(link: &str) -> Fixture {
    let args = WindowArgs::from_words(shlex::split(&format!("cuberace {link}")).unwrap()).unwrap();
    let mut lecture = Fixture::new(link);
    link::follow(&mut lecture.state, &args, &lecture.capabilities, &mut lecture.scenes);
    lecture
}

/// The lesson's text, and the scene unless a slide covers it.
fn on_show(lecture: &Fixture) -> (Option<String>, Option<String>) {
    (lecture.state.lessons.text(), lecture.state.visible_view().map(|_| lecture.command()))
}

#[test]
fn the_link_returns_to_what_was_on_show() {
    let keys = ["Right", "Right", "Right", "Right", "Left", "G", "6", "Tab", "T"];
    let mut random = fastrand::Rng::with_seed(22);
    for start in ["--lesson 1", "--lesson 3.4", "--lesson 7 --api core"] {
        let mut lecture = open(start);
        for _ in 0..25 {
            lecture.press(random.choice(keys).unwrap());
            let link = link_of(&lecture);
            assert_eq!(on_show(&open(&link)), on_show(&lecture), "{link}");
        }
    }
}

#[test]
fn the_link_names_a_scene_only_where_it_is_not_the_steps() {
    let mut lecture = open("--lesson 4.3");
    assert_eq!(link_of(&lecture), "--lesson 4.3");
    lecture.press("G");
    assert_eq!(link_of(&lecture), format!("--lesson 4.3 --own-scene {}", lecture.command()));
    lecture.press("G");
    assert_eq!(link_of(&lecture), "--lesson 4.3");
    lecture.apply(Action::Lesson(LessonAction::Close));
    assert_eq!(link_of(&lecture), lecture.command());
}

#[test]
fn the_link_names_the_page_or_the_folder_of_an_own_lesson() {
    let mut lecture = open("");
    let lessons = crate::teaching::lessons::built_in(&mut lecture.scenes).unwrap();
    let paths = vec![Some("term".into()); lessons.len()];
    lecture.state.lessons = Lessons::new(lessons).with_paths(paths);
    for (lesson, part, link) in [(0, 0, "--lesson term"), (1, 0, "--lesson term:1")] {
        lecture.apply(Action::Lesson(LessonAction::Open { lesson, part }));
        assert_eq!(link_of(&lecture), link);
    }
    while lecture.state.lessons.scene().is_none() {
        lecture.press("Right");
    }
    assert_eq!(link_of(&lecture), "--lesson term:1.1");
}
