use std::path::Path;
use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Rect, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use image::RgbaImage;
use itertools::Itertools;

use super::panels::{PHONE, PHONE_SIDEWAYS, PROJECTOR, Panels, keys, open};
use crate::teaching::lecture::action::Action;
use crate::teaching::lecture::direction::Direction;
use crate::teaching::lecture::lesson::{Content, LessonAction, Lessons};
use crate::teaching::lecture::panels::screen::is_large;
use crate::teaching::lessons::Lesson;

fn open_page(page: &str, size: Vec2) -> Panels {
    let mut lesson = Lesson::read(Path::new("page.md"), page.as_bytes()).unwrap();
    lesson.open_pictures(|_| Ok(Arc::new(RgbaImage::new(400, 300))));
    let mut screen = open("", size);
    screen.state_mut().state.lessons = Lessons::new(vec![lesson]);
    screen.state_mut().apply(Action::Lesson(LessonAction::Open { lesson: 0, part: 0 }));
    screen.run_steps(3);
    screen
}

/// Checks that the last words of the part on show are on the screen, clear of the buttons.
fn check_end(screen: &Panels) {
    let text = match screen.state().state.lessons.current().unwrap().content {
        Content::Slide(slide) => slide.plain_text(),
        Content::Question(question) => question.plain_text(),
        Content::Step { step, .. } => step.caption.plain_text(),
    };
    let end = text.rsplit(['\n', '|']).next().unwrap().trim_start_matches([' ', '-']);
    let mut labels = screen.get_all_by_label_contains(end);
    let label = labels.rfind(|node| node.accesskit_node().role() == Role::Label).unwrap();
    // On a projector, the buttons are not painted.
    let next = screen.query_by_label("Next").filter(|_| !is_large(&screen.ctx));
    let next = next.map_or(Rect::NOTHING, |button| button.rect());
    let (label, mut room) = (label.rect(), screen.ctx.content_rect().shrink(8.0));
    if screen.state().state.lessons.shows_slide() && next.is_positive() {
        room.max.y = next.top();
    }
    assert!(
        room.contains_rect(label) && !label.intersects(next.shrink(1.0)),
        "{room}: {text} at {label}"
    );
}

/// Goes through all the lessons, and returns how many parts they have.
fn check_all(screen: &mut Panels) -> usize {
    let has_more = |_: &usize| {
        check_end(screen);
        let has_next = screen.state().state.lessons.next(Direction::Forward).is_some();
        screen.state_mut().apply(Action::Lesson(LessonAction::Move(Direction::Forward)));
        screen.run_steps(2);
        has_next
    };
    1 + (0..).take_while(has_more).count()
}

#[test]
fn every_built_in_text_is_on_the_screen_whole() {
    for (size, larger) in [
        (PROJECTOR, "0"),
        (vec2(1280.0, 800.0), "0"),
        (vec2(375.0, 667.0), "0"),
        (PHONE_SIDEWAYS, "0"),
    ] {
        let mut screen = open("--lesson 1.1", size);
        keys(&mut screen, larger);
        screen.state_mut().apply(Action::Lesson(LessonAction::Open { lesson: 0, part: 0 }));
        screen.run_steps(2);
        assert!(check_all(&mut screen) > 100);
    }
}

#[test]
fn the_clicker_alone_shows_all_of_a_long_slide_and_of_a_caption_with_code() {
    let points = (1..=30).map(|at| format!("- Point {at} of a list that is long")).join("\n");
    let code = |lines| (1..=lines).map(|at| format!("glVertex3fv(corner[{at}]);")).join("\n");
    let page = format!(
        "# T\n\n{points}\n\n```c\n{}\n```\n\n## S\n\n1. See:\n```c\n{}\n```\n```\ncuberace --mode vbo\n```",
        code(45),
        code(6)
    );
    for size in [PROJECTOR, vec2(1920.0, 1080.0), PHONE] {
        assert!(check_all(&mut open_page(&page, size)) > 5);
    }
}

#[test]
fn a_caption_of_170_letters_has_the_size_of_a_short_one() {
    let long = "A caption. ".repeat(15) + "Last.";
    let mut screen = open_page(
        &format!("1. Short `cuberace --cubes 1`\n2. {long} `cuberace --cubes 2`"),
        PROJECTOR,
    );
    let [one_line, two_lines] = ["Short", &long].map(|caption| {
        keys(&mut screen, "PageDown");
        screen.get_by_label(caption).rect().height()
    });
    assert!(one_line > 20.0 && two_lines >= 2.0 * one_line - 1.0, "{one_line} {two_lines}");
}

#[test]
fn a_slide_lays_out_its_picture_table_and_inner_list() {
    let page = "# T\n\n![cube](a.png)\n\n| mode | calls |\n|--|--:|\n| vbo | 2<sup>16</sup> |\n\n\
        - outer\n  - inner\n\n## S\n\n1. `cuberace --mode vbo`";
    for size in [PROJECTOR, PHONE] {
        let screen = open_page(page, size);
        let [picture, mode, calls, vbo, count, outer, inner]: [Rect; _] =
            ["[picture: cube]", "mode", "calls", "vbo", "2^16", "outer", "inner"]
                .map(|label| screen.get_by_label(label).rect());
        assert!((picture.aspect_ratio() - 4.0 / 3.0).abs() < 0.02 && picture.height() > 110.0);
        assert!([picture, mode, vbo, outer, inner].is_sorted_by(|a, b| a.bottom() <= b.top()));
        assert!(mode.left() == vbo.left() && (calls.right() - count.right()).abs() < 2.0);
        assert!(mode.right() < calls.left() && outer.left() < inner.left());
    }
}
