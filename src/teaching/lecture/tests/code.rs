//! The code panel, by its labels. Only lines that are in sight have one.

use egui_kittest::kittest::Queryable;

use super::Fixture;
use super::panels::{PHONE, PHONE_SIDEWAYS, PROJECTOR, Panels, keys, open, press, shows};
use crate::gl::Observed;
use crate::teaching::lecture::action::HostAction;
use crate::teaching::lecture::compare::{SceneArrays, ShownCase};
use crate::teaching::listing::{self, Language};

/// Starts the chosen case with 100 objects, as drawing it would.
pub fn start(screen: &mut Panels) {
    let Fixture { state, capabilities, scenes, .. } = screen.state_mut();
    let (job, counted) =
        (state.selection.job(state.selection.mode).with_cubes(100), Observed::default());
    let scene = listing::scene_for(&job, capabilities, scenes).unwrap();
    state.compare.code.start(&job, &scene, capabilities, &counted);
    state.compare.current = Some(Ok(ShownCase::new(job, counted, SceneArrays::default())));
    screen.run_steps(3);
}

fn choose_tab(screen: &mut Panels, name: &str) {
    press(screen, name);
    let Fixture { state, capabilities, scenes, .. } = screen.state_mut();
    let job = state.compare.shown().unwrap().job.clone();
    state.compare.code.complete(&job, capabilities, scenes);
    screen.run_steps(3);
}

pub fn lacks(screen: &Panels, text: &str) -> bool {
    screen.query_all_by_label_contains(text).next().is_none()
}

#[test]
fn the_tabs_show_the_case_in_each_language_or_say_why_not() {
    let mut screen = open("--mode vbo", PROJECTOR);
    start(&mut screen);
    shows(&screen, "100 × glUniform3fv(u_translation, 1, translations[i]);");
    shows(&screen, "// 212 calls");
    press(&mut screen, "Save .c");
    choose_tab(&mut screen, "WebGL");
    shows(&screen, "100 × gl.drawElements(gl.TRIANGLES, 36, gl.UNSIGNED_SHORT, 0);");
    assert!(lacks(&screen, "{ // "), "only the calls that are being made have a total");
    press(&mut screen, "Save .html");
    assert_eq!(
        screen.state().asked_of_host,
        [Language::C, Language::JavaScript].map(HostAction::Export)
    );
    choose_tab(&mut screen, "Rust");
    shows(&screen, "fn draw(");
    choose_tab(&mut screen, "Shader");
    shows(&screen, "uniform vec3 translation;");
    assert!(lacks(&screen, "#if") && lacks(&screen, "#define"));

    press(&mut screen, "instanced");
    start(&mut screen);
    shows(&screen, "in vec3 translation; (changed)");
    press(&mut screen, "immediate");
    start(&mut screen);
    choose_tab(&mut screen, "WebGL");
    shows(&screen, "WebGL 2 does not have glBegin and glEnd");
    assert!(lacks(&screen, "Save .html"));
}

#[test]
fn a_call_that_moves_from_the_frame_to_the_set_up_is_marked_there() {
    let mut screen = open("--mode vbo", PROJECTOR);
    start(&mut screen);
    keys(&mut screen, "7");
    screen.state_mut().state.appearance.panel = crate::dataset::case::Panel::SetUp;
    start(&mut screen);
    shows(&screen, "(void *)offsetof(Vertex, position)); (changed)");
    shows(&screen, "1 × glBindVertexArray(vao); (changed)");
}

#[test]
fn a_finger_can_reach_every_line_and_button() {
    for size in [PHONE, PHONE_SIDEWAYS] {
        let mut screen = open("--mode vbo", size);
        start(&mut screen);
        press(&mut screen, "Code");
        shows(&screen, "draw_frame(");
        press(&mut screen, "Enlarge");
        press(&mut screen, "All lines");
        shows(&screen, "glVertexPointer(");
        for name in ["C", "WebGL", "Shader", "Rust", "All lines", "Save .c", "Shrink"] {
            let rect = screen.get_by_label(name).rect();
            assert!(rect.size().min_elem() >= 36.0 && rect.right() <= size.x, "{name}: {rect}");
        }
    }
}

#[test]
fn a_buffer_mode_shows_its_buffers_being_filled_and_bound() {
    for api in ["compat", "core"] {
        let mut screen = open(&format!("--api {api} --mode vbo --panel set-up"), PROJECTOR);
        start(&mut screen);
        for target in ["GL_ARRAY_BUFFER", "GL_ELEMENT_ARRAY_BUFFER"] {
            shows(&screen, &format!("glBufferData({target}"));
            shows(&screen, &format!("glBindBuffer({target}"));
        }
        shows(&screen, "// (The shared state");
        assert!(lacks(&screen, "glCreateProgram"));
        press(&mut screen, "All lines");
        let text = screen.state().state.compare.code.text().unwrap().as_ref().unwrap();
        assert!(text.lines.iter().any(|line| line.text.contains("glCreateProgram")));
    }
}

#[test]
fn the_calls_that_the_recorder_takes_are_in_the_diagram() {
    for size in [PROJECTOR, PHONE] {
        let mut screen = open("--api core --lesson 1.4", size);
        start(&mut screen);
        shows(&screen, "recorder: 7,500 calls");
    }
}

#[test]
fn after_a_slide_no_line_is_marked_as_changed() {
    let mut screen = open("--lesson 7.1", PROJECTOR);
    keys(&mut screen, "1");
    start(&mut screen);
    keys(&mut screen, "PageUp PageDown H");
    start(&mut screen);
    shows(&screen, "glDrawElements(");
    assert!(lacks(&screen, "(changed)"));
}
