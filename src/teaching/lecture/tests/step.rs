use std::path::Path;

use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, TouchPhase, pos2, vec2};
use egui_kittest::Node;
use egui_kittest::kittest::Queryable;
use itertools::Itertools;

use super::Fixture;
use super::panels::{PHONE, PHONE_SIDEWAYS, PROJECTOR, Panels, keys, open, press, shows};
use super::screens::painted;
use crate::dataset::case::{MeshName, Setting, Shape, Value};
use crate::teaching::lecture::action::Action;
use crate::teaching::lecture::step::StepAction;

#[test]
fn interleaved_is_one_strip_of_memory_and_separate_is_several() {
    let interleaved = open("--view step", PROJECTOR);
    interleaved.get_by_label("An array of color, position");
    let separate = open("--view step --layout separate", PROJECTOR);
    let [color, position] = ["An array of color", "An array of position"]
        .map(|name| separate.get_by_label(name).rect());
    assert!(color.right() < position.left() && (color.width() - position.width()).abs() < 1.0);
    for axis in ["x", "y", "z"] {
        separate.get_by_label(axis);
    }
}

#[test]
fn the_basic_detail_shows_nothing_before_it_is_taught() {
    for size in [PROJECTOR, PHONE] {
        let mut screen = open("--view step --detail basic --index none --cull none", size);
        keys(&mut screen, "Right Right Right");
        screen.get_by_label("Triangle 0, 1, 2");
        for word in ["indices", "Index", "stride", "offset", "byte", "memory", "clockwise"] {
            assert!(screen.query_all_by_label_contains(word).next().is_none(), "{word}");
        }
        if size == PHONE {
            press(&mut screen, "Options");
            screen.get_by_label("Bytes").scroll_to_me();
            screen.run_steps(4);
        }
        press(&mut screen, "Bytes");
        assert_eq!(screen.state().command(), "--view step --index none --cull none");
    }
}

#[test]
fn the_first_face_of_every_mesh_is_in_view() {
    let mut screen = open("--view step", PROJECTOR);
    for shape in Shape::choices() {
        for primitive in ["triangles", "triangle-strip", "triangle-fan"] {
            let lecture = screen.state_mut();
            lecture.apply(Action::Set(Setting::Mesh(MeshName::BuiltIn(shape))));
            lecture.apply(Action::Set(Setting::Primitive(Value::parse(primitive).unwrap())));
            keys(&mut screen, "Right Right Right");
            shows(&screen, "counter-clockwise, front, drawn");
        }
    }
}

#[test]
fn a_small_model_is_read_in_the_order_of_its_file() {
    let mut screen = open("--view step --mesh miswound-quad.obj", PROJECTOR);
    keys(&mut screen, "Right Right Right");
    shows(&screen, "Triangle 0, 1, 2: counter-clockwise, front, drawn");
    keys(&mut screen, "Right Right Right");
    shows(&screen, "Triangle 1, 2, 3: clockwise, back, culled");
}

#[test]
fn the_cube_stands_for_a_large_model() {
    let mut lecture = Fixture::new("--view step");
    let triangles = (0..30).map(|x| format!("v {x} 0 0\nv {x} 1 0\nv {x} 0 1\nf -3 -2 -1\n"));
    lecture
        .scenes
        .add_model(Path::new("big.obj"), triangles.collect::<String>().as_bytes())
        .unwrap();
    lecture.apply(Action::Set(Setting::Mesh(MeshName::File("big.obj".into()))));
    assert!(lecture.state.step.status().starts_with("step, cube as"));
}

#[test]
fn a_tetrahedron_goes_clockwise_only_from_inside() {
    let mut screen = open("--view step --detail basic --mesh tetrahedron", PROJECTOR);
    for heading in [
        "0, 1, 2: counter-clockwise, front, drawn",
        "0, 3, 1: counter-clockwise, front, drawn",
        "0, 2, 3: counter-clockwise, front, drawn",
        "1, 3, 2: clockwise from inside, back, culled",
    ] {
        keys(&mut screen, "Right Right Right");
        shows(&screen, heading);
    }
}

#[test]
fn on_a_phone_the_tally_is_in_sight_and_the_panels_scroll_as_one() {
    for (size, detail) in [PHONE, PHONE_SIDEWAYS].into_iter().cartesian_product(["basic", "full"]) {
        let mut screen = open(&format!("--view step --mesh cube-faces --detail {detail}"), size);
        keys(&mut screen, "Right Right Right");
        let place = |screen: &Panels, name| screen.get_by_label(name).rect();
        let (tally, controls) = (place(&screen, "used again"), place(&screen, "Restart"));
        assert!(tally.bottom() < controls.top());
        // Wherever the finger is, the whole column moves.
        for _ in 0..4 {
            let before = place(&screen, "used again").top();
            screen.hover_at(pos2(tally.center().x, controls.top() - 30.0));
            screen.event(Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta: vec2(0.0, -100.0),
                phase: TouchPhase::Move,
                modifiers: Modifiers::NONE,
                source: MouseWheelSource::Unknown,
            });
            screen.run_steps(4);
            assert!(before - place(&screen, "used again").top() > 90.0, "{size:?} {detail}");
        }
    }
}

#[test]
fn the_heading_covers_no_corner_of_the_model() {
    for size in [PROJECTOR, PHONE, PHONE_SIDEWAYS, vec2(700.0, 340.0)] {
        let mut screen = open("--lesson 3.1", size);
        for shape in Shape::choices() {
            screen.state_mut().apply(Action::Set(Setting::Mesh(MeshName::BuiltIn(shape))));
            for read in [3, 6, 12, 36] {
                screen.state_mut().apply(Action::Step(StepAction::GoTo(read)));
                screen.run_steps(2);
                let is_heading =
                    |node: &Node| node.value().is_some_and(|it| it.starts_with("Triangle "));
                let heading =
                    screen.get_all_by_label_contains("Triangle ").find(is_heading).unwrap().rect();
                let is_covered = |shape: &&egui::Shape| {
                    matches!(shape, egui::Shape::Circle(_))
                        && shape.visual_bounding_rect().intersects(heading)
                };
                assert_eq!(painted(&screen).into_iter().find(is_covered), None, "{size:?} {shape}");
            }
        }
    }
}

#[test]
fn options_cover_nothing_on_a_projector_and_can_be_closed_anywhere() {
    let mut screen = open("--view step", PROJECTOR);
    press(&mut screen, "Options");
    for text in ["position-type", "subdivide", "Index array", "Vertex array", "used again"] {
        shows(&screen, text);
    }
    press(&mut screen, "Options");
    assert!(screen.query_all_by_label("subdivide").next().is_none());
    for view in ["compare", "step", "race", "curve"] {
        let mut screen = open(&format!("--view {view}"), PHONE);
        keys(&mut screen, "O");
        press(&mut screen, "Close");
        assert!(!screen.state().state.appearance.options_open);
    }
}
