use std::path::Path;

use egui_kittest::kittest::Queryable;

use super::Fixture;
use super::panels::{PHONE, PROJECTOR, keys, open, press, shows};
use crate::case::{MeshName, Setting, Shape, Value};
use crate::lecture::action::Action;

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
