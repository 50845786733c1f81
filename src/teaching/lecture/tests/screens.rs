//! Every step of every lesson, by what is painted.

use egui::epaint::TextShape;
use egui::{Rect, Shape, Vec2, vec2};
use strum::VariantArray;

use super::code::start;
use super::panels::{PHONE_SIDEWAYS, PROJECTOR, Panels, open, time};
use crate::dataset::case::Panel;
use crate::dataset::case::View;
use crate::teaching::lecture::action::Action;
use crate::teaching::lecture::compare::ShownCase;
use crate::teaching::lecture::direction::Direction;
use crate::teaching::lecture::lesson::LessonAction;
use crate::teaching::lecture::step::StepAction;

const SMALL_PHONE: Vec2 = vec2(360.0, 740.0);

/// The shapes of the last frame that are in sight.
pub fn painted(screen: &Panels) -> Vec<&Shape> {
    let shapes = screen.output().shapes.iter();
    let in_sight = shapes.filter(|it| it.clip_rect.intersects(it.shape.visual_bounding_rect()));
    in_sight.map(|it| &it.shape).collect()
}

pub fn texts(screen: &Panels) -> impl Iterator<Item = (&TextShape, Rect)> {
    painted(screen).into_iter().filter_map(|shape| match shape {
        Shape::Text(text) => Some((text, shape.visual_bounding_rect())),
        _ => None,
    })
}

/// Goes through all the lessons, and calls `check` wherever a view is on show.
pub fn each_step(api: &str, size: Vec2, mut check: impl FnMut(&mut Panels)) {
    let mut screen = open(&format!("--api {api} --lesson 0"), size);
    while screen.state().state.lessons.next(Direction::Forward).is_some() {
        screen.state_mut().apply(Action::Lesson(LessonAction::Move(Direction::Forward)));
        let state = &screen.state().state;
        if state.visible_view().is_some() && !state.lessons.shows_question() {
            check(&mut screen);
        }
    }
}

#[test]
fn on_a_phone_no_text_is_smaller_than_11_points_and_no_figure_is_cut() {
    let mut faults = std::collections::BTreeSet::new();
    for size in [SMALL_PHONE, PHONE_SIDEWAYS] {
        let mut check = |screen: &mut Panels| {
            screen.step();
            for (text, _) in texts(screen) {
                let (galley, words) = (&text.galley, text.galley.text());
                let is_small = galley.job.sections.iter().any(|it| it.format.font_id.size < 11.0);
                if is_small || galley.elided && words.contains(|c: char| c.is_ascii_digit()) {
                    faults.insert(format!("{size:?}: {words}"));
                }
            }
        };
        each_step("compat", size, |screen| match screen.state().state.selection.view {
            View::Compare => {
                start(screen);
                time(screen, &[0.0123]);
                let compare = &mut screen.state_mut().state.compare;
                let Some(Ok(ShownCase { arrays, .. })) = &mut compare.current else {
                    unreachable!()
                };
                (arrays.vertex_bytes, arrays.index_bytes) = (1_920_000, 1_440_000);
                arrays.translation_bytes = 120_000;
                for &panel in Panel::VARIANTS {
                    screen.state_mut().apply(Action::Panel(panel));
                    check(screen);
                }
            }
            View::Step | View::Race | View::Curve => {
                screen.state_mut().apply(Action::Step(StepAction::GoTo(3)));
                check(screen);
            }
        });
        check(&mut open("--view step --mesh cube-faces --subdivide 3 --index none", size));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_first_frame_of_a_view_is_laid_out_like_the_next() {
    let mut screen = open("--lesson 3.6", PROJECTOR);
    screen.run_steps(3);
    screen.state_mut().apply(Action::Lesson(LessonAction::Move(Direction::Forward)));
    let [first, next] = [(); 2].map(|()| {
        screen.step();
        texts(&screen).map(|(_, place)| place).collect::<Vec<_>>()
    });
    assert_eq!(first, next);
}
