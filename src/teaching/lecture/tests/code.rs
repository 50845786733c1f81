//! The code panel, by its labels. Only lines that are in sight have one.

use egui_kittest::kittest::Queryable;

use super::Fixture;
use super::panels::{PHONE, PHONE_SIDEWAYS, PROJECTOR, Panels, keys, open, press, shows};
use super::screens::each_step;
use crate::dataset::case::View;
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
fn each_step_of_lesson_6_shows_its_own_upload_and_its_draw() {
    let uploads = [
        "glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);",
        "glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof vertices, vertices); (changed)",
        "glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof positions, positions); (changed)",
        "glBufferData(GL_ARRAY_BUFFER, sizeof positions, NULL, GL_STREAM_DRAW); (changed)",
        "memcpy(mapping + region * sizeof positions, positions, sizeof positions); (changed)",
    ];
    for (api, large) in [("compat", false), ("core", false), ("core", true)] {
        let mut screen = open(&format!("--api {api} --lesson 6.1"), PROJECTOR);
        screen.state_mut().state.appearance.large_code = large;
        for upload in uploads {
            while screen.state().state.lessons.shows_question() {
                keys(&mut screen, "PageDown");
            }
            start(&mut screen);
            shows(&screen, upload);
            shows(&screen, "1 × glDrawElements(GL_TRIANGLES, 36 * CUBES, GL_UNSIGNED_SHORT, 0);");
            assert!(lacks(&screen, "GL_UNSIGNED_SHORT, 0); (changed)"));
            keys(&mut screen, "PageDown");
        }
    }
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
        shows(&screen, "glDrawElements(");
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
fn every_call_in_the_frames_loops_is_in_sight_at_each_step() {
    for api in ["compat", "core"] {
        each_step(api, PROJECTOR, |screen| {
            if screen.state().state.selection.view != View::Compare {
                return;
            }
            start(screen);
            let text = screen.state().state.compare.code.text().unwrap().as_ref().unwrap();
            for line in text.lines[text.start..]
                .iter()
                .filter(|line| line.depth > 1 && line.calls.is_some())
            {
                assert!(!lacks(screen, &line.text), "{}: {}", screen.state().command(), line.text);
            }
        });
    }
}

#[test]
fn a_ring_is_shown_being_written() {
    let mut screen = open("--api core --lesson 11.3", PROJECTOR);
    start(&mut screen);
    shows(&screen, "memcpy(mapping");
}

#[test]
fn a_list_is_shown_being_recorded() {
    for (step, recorded) in [("4.1", "glVertex3fv("), ("9.5", "glNewList(first_list + m")] {
        let mut screen = open(&format!("--lesson {step}"), PROJECTOR);
        start(&mut screen);
        for text in ["glNewList(", recorded, "glEndList(", "glCallList("] {
            shows(&screen, text);
        }
    }
}

#[test]
fn a_buffer_mode_shows_its_buffers_being_filled_and_bound() {
    for api in ["compat", "core"] {
        let mut screen = open(&format!("--api {api} --mode vbo"), PROJECTOR);
        start(&mut screen);
        for target in ["GL_ARRAY_BUFFER", "GL_ELEMENT_ARRAY_BUFFER"] {
            shows(&screen, &format!("glBufferData({target}"));
            shows(&screen, &format!("glBindBuffer({target}"));
        }
        shows(&screen, "offsetof(Vertex, position)");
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
    keys(&mut screen, "PageUp PageDown");
    start(&mut screen);
    shows(&screen, "glDrawElements(");
    assert!(lacks(&screen, "(changed)"));
}
