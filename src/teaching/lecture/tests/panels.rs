use egui::accesskit::Role;
use egui::{Rect, UiBuilder, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use itertools::Itertools;

use super::Fixture;
use crate::dataset::case::{Size, Value};
use crate::draw::Mode;
use crate::gl::Observed;
use crate::measure::{FrameTimes, SearchState};
use crate::paths::MODES;
use crate::results::CubesAtFps;
use crate::results::Driver;
use crate::teaching::lecture::action::{Action, HostAction};
use crate::teaching::lecture::compare::{Bar, BarConditions, SceneArrays, ShownCase};
use crate::teaching::lecture::panels::{self, Environment};
use crate::teaching::lecture::race::Lane;
use crate::teaching::lecture::support::Support;
use crate::teaching::lecture::theme;

pub const PROJECTOR: Vec2 = vec2(1280.0, 720.0);
pub const PHONE: Vec2 = vec2(390.0, 844.0);
pub const PHONE_SIDEWAYS: Vec2 = vec2(844.0, 390.0);

pub type Panels = Harness<'static, Fixture>;

/// The panels of `cuberace` with these arguments, on a screen of this size.
pub fn open(arguments: &str, size: Vec2) -> Panels {
    open_with_driver(arguments, size, |_| {})
}

pub fn open_with_driver(arguments: &str, size: Vec2, change: impl FnOnce(&mut Driver)) -> Panels {
    let lecture = Fixture::new(arguments);
    let (vendor, version, api) = ("Maker".into(), "4.6".into(), lecture.capabilities.api);
    let mut driver = Driver { vendor, renderer: "A GPU".into(), version, api, software: false };
    change(&mut driver);
    let frame = move |ui: &mut egui::Ui, lecture: &mut Fixture| {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(ui.ctx().content_rect()));
        lecture.state.list_code(&lecture.capabilities, &mut lecture.scenes);
        panels::set_appearance(&mut ui, &lecture.state);
        let support = Support { capabilities: &lecture.capabilities, scenes: &lecture.scenes };
        let environment = Environment { support, driver: &driver, is_window: true };
        for action in panels::show(&mut ui, &lecture.state, environment) {
            lecture.apply(action);
        }
    };
    let builder = Harness::builder().with_size(size).with_context_setup(theme::install);
    builder.build_ui_state(frame, lecture)
}

/// On a projector, that brings a lesson's buttons.
pub fn move_pointer(screen: &mut Panels) {
    for x in [1.0, 2.0, 3.0, 4.0] {
        screen.hover_at(egui::pos2(x, 1.0));
        screen.step();
    }
}

/// Presses the control with this name.
#[track_caller]
pub fn press(screen: &mut Panels, name: &str) {
    move_pointer(screen);
    let is_control = |node: &egui_kittest::Node| node.accesskit_node().role() != Role::Label;
    screen.get_all_by_label(name).rfind(is_control).unwrap().scroll_to_me();
    screen.run_steps(3);
    screen.get_all_by_label(name).rfind(is_control).unwrap().click();
    screen.run_steps(4);
}

pub fn keys(screen: &mut Panels, keys: &str) {
    screen.state_mut().press(keys);
    screen.run_steps(3);
}

#[track_caller]
pub fn shows(screen: &Panels, text: &str) {
    assert!(
        screen.query_all_by_label_contains(text).next().is_some(),
        "no {text:?} in {screen:#?}"
    );
}

/// Gives the chosen case these frame times, as drawing it would.
pub fn time(screen: &mut Panels, frames_ms: &[f64]) {
    let state = &mut screen.state_mut().state;
    let (flags, raster) = (state.selection.flags.clone(), state.selection.raster);
    let (job, mut counted) = (state.selection.job(state.selection.mode), Observed::default());
    (counted.totals.gl_calls, counted.totals.triangles) = (150_002, 120_000);
    let mut shown = ShownCase::new(job.clone(), counted, SceneArrays::default());
    for &frame_ms in frames_ms {
        shown.record(FrameTimes { frame_ms, submit_ms: frame_ms / 2.0, ..FrameTimes::default() });
    }
    state.compare.bars.set_conditions(BarConditions {
        flags,
        raster,
        size: Size::default(),
        zoom: 1.0,
    });
    state.compare.bars.record(&job, shown.bar());
    state.compare.current = Some(Ok(shown));
    screen.run_steps(2);
}

/// Where the rightmost label with this text starts. For a figure, that is the end of its bar.
fn rightmost(screen: &Panels, figure: &str) -> f32 {
    screen.get_all_by_label(figure).map(|node| node.rect().left()).fold(0.0, f32::max)
}

#[test]
fn the_buttons_do_what_the_keys_do() {
    let mut screen = open("--mode vbo --cubes 100", PROJECTOR);
    for name in ["display-list", "merged", "Options", "motion", "vertices", "Copy"] {
        press(&mut screen, name);
    }
    let command = "--mode display-list --batch merged --cubes 100 --motion vertices";
    assert_eq!(screen.state().command(), command);
    assert_eq!(screen.state().asked_of_host, [HostAction::Copy]);
    press(&mut screen, "Measure all");
    shows(&screen, "Stop (0%)");
}

#[test]
fn a_phone_needs_no_keys_and_no_hovering() {
    for size in [PHONE, PHONE_SIDEWAYS] {
        let mut screen = open("--api core --cubes 100", size);
        press(&mut screen, "Choose the mode");
        shows(&screen, MODES[1].about.summary);
        shows(&screen, "try --mode immediate-emulated");
        for name in ["immediate-emulated", "More", "merged", "Code", "Data", "Graph", "Options"] {
            press(&mut screen, name);
        }
        assert_eq!(
            screen.state().command(),
            "--mode immediate-emulated --batch merged --cubes 200 --api core"
        );
        shows(&screen, "No effect here, so not shown: change, order, index, layout");
        assert!(screen.query_by_label("index").is_none());
        for name in ["Menu", "Light or dark", "Hide panels", "Show panels", "Race", "More time"] {
            press(&mut screen, name);
        }
        assert_eq!(screen.state().state.selection.race_ms, 33.3);
    }
}

#[test]
fn no_control_leaves_the_screen_or_covers_another() {
    let sizes = [PROJECTOR, vec2(1024.0, 768.0), PHONE, PHONE_SIDEWAYS, vec2(320.0, 568.0)];
    for size in sizes {
        let mut screen = open("--mode display-list-emulated --motion vertices --cubes 16M", size);
        time(&mut screen, &[1.0]);
        for text_size in [0, 1, 2, 3, 6] {
            screen.state_mut().state.appearance.text_size = text_size;
            for view in ["C", "O", "O S", "R", "V"] {
                keys(&mut screen, view);
                check_controls(&screen, &format!("{size:?}, text {text_size}, {view}"));
            }
        }
    }
}

fn check_controls(screen: &Panels, when: &str) {
    let all = screen.ctx.content_rect().expand(1.0);
    let named =
        |node: egui_kittest::Node| (node.accesskit_node().label().unwrap_or_default(), node.rect());
    let controls: Vec<(String, Rect)> = screen.query_all_by_role(Role::Button).map(named).collect();
    // Rows of a panel that scrolls may lie below it.
    let always_in_sight =
        ["Compare", "Race", "Menu", "Run all", "Run the comparison", "Choose the mode"]
            .into_iter()
            .chain([
                "More",
                "More time",
                "merged",
                "Options",
                "Restart",
                "+1",
                "Copy",
                "Measure all",
            ]);
    let fixed =
        always_in_sight.flat_map(|name| controls.iter().filter(move |(label, _)| label == name));
    let fixed: Vec<_> = fixed.collect();
    assert!(fixed.len() >= 6, "{when}: {controls:?}");
    for (name, rect) in &controls {
        assert!(
            all.left() <= rect.left() && rect.right() <= all.right(),
            "{when}: {name} at {rect}"
        );
    }
    for (name, rect) in &fixed {
        assert!(all.contains_rect(*rect), "{when}: {name} at {rect}");
    }
    for [(first, a), (second, b)] in fixed.into_iter().array_combinations() {
        assert!(!a.shrink(0.5).intersects(*b), "{when}: {first} covers {second}");
    }
}

#[test]
fn a_bar_is_of_the_scene_on_show() {
    let mut screen = open("--mode vbo --mesh tetrahedron --cubes 20", PROJECTOR);
    time(&mut screen, &[4.5]);
    shows(&screen, "vbo, per-object, 20 tetrahedra");
    assert!(rightmost(&screen, "4.50") < rightmost(&screen, "6"), "a lone bar is not full length");
    keys(&mut screen, "B");
    time(&mut screen, &[1.5]);
    assert!(screen.query_all_by_label_contains("4.50").next().is_none());
    shows(&screen, "vbo: 1.50");
    keys(&mut screen, "1");
    time(&mut screen, &[3.0]);
    shows(&screen, "vbo: 1.50");
}

#[test]
fn bars_measured_together_stay_and_can_be_read_a_thousandfold_apart() {
    let mut screen = open("--mode vbo", PROJECTOR);
    time(&mut screen, &[9.0]);
    let bars = [("vbo", 0.004), ("instanced", 0.013), ("indirect", 0.08), ("immediate", 7.86)];
    let bars = bars.map(|(mode, ms)| (Mode::parse(mode).unwrap(), Bar::Time(ms)));
    screen.state_mut().state.compare.bars.record_together(bars.into());
    time(&mut screen, &[9.0]);
    for text in ["vbo: 0.00400", "measured together", "log"] {
        shows(&screen, text);
    }
    let ends = ["0.00400", "0.0130", "0.0800", "7.86"].map(|figure| rightmost(&screen, figure));
    assert!(ends.array_windows().all(|[shorter, longer]| longer - shorter > 10.0), "{ends:?}");
}

#[test]
fn the_graph_reaches_its_peak() {
    let mut screen = open("", PROJECTOR);
    time(&mut screen, &[1.0, 1.0, 57.0, 1.0, 1.0]);
    screen.get_by_label("60");
}

#[test]
fn a_long_command_keeps_the_flag_that_changed() {
    let flags = "--mode vbo --batch merged --mesh cube-faces --subdivide 2 --index u32 --layout separate \
                 --position-type fixed --primitive triangle-strip --motion vertices --cull none";
    let mut screen = open(flags, PROJECTOR);
    let upload = crate::dataset::case::Flag::Upload.parse("persistent").unwrap();
    screen.state_mut().apply(Action::Set(upload));
    screen.run_steps(2);
    let command = screen.get_by_label_contains("cuberace …");
    assert!(command.value().unwrap().contains("--upload\u{a0}persistent"));
    assert!(command.rect().height() < 36.0);
}

#[test]
fn a_lane_at_a_limit_says_at_least() {
    let mut screen = open("--view race --mode immediate,vbo,instanced", PHONE);
    let state = &mut screen.state_mut().state;
    for (&mode, count) in state.selection.compared_modes.iter().zip([16_000, 160_000, 16_000_000]) {
        let answer = CubesAtFps { cubes: count, at_least: count == 16_000_000 };
        let search = SearchState::Confirmed(answer, 16.0);
        state.race.lanes.push(Lane { count, search, ..Lane::new(state.selection.job(mode)) });
    }
    screen.run_steps(2);
    for text in ["at least 16,000,000", "cubes in 16.0 ms", "10.0 times the fewest"] {
        shows(&screen, text);
    }
    screen.get_by_label("160,000");
}

#[test]
fn a_screen_of_any_size_can_be_laid_out() {
    for size in [vec2(1.0, 1.0), vec2(30.0, 900.0), vec2(900.0, 30.0), vec2(120.0, 110.0)] {
        for arguments in
            ["", "--view step", "--view race", "--view curve", "--lesson 1", "--lesson 1.1"]
        {
            let mut screen = open(arguments, size);
            screen
                .state_mut()
                .apply(Action::ToggleDialog(crate::teaching::lecture::appearance::Dialog::Keys));
            screen.run_steps(3);
            screen.get_by_label("Keys");
        }
    }
}

#[test]
fn every_option_is_in_sight_on_a_projector_until_the_next_step() {
    let mut screen = open("--lesson 10.1", PROJECTOR);
    screen
        .state_mut()
        .apply(Action::Set(crate::dataset::case::Flag::Motion.parse("vertices").unwrap()));
    keys(&mut screen, "O");
    let (last, below) = (
        screen.get_all_by_label("raster").last().unwrap().rect(),
        screen.get_by_label("Frame, ms").rect(),
    );
    assert!(last.bottom() < below.top() - 20.0, "{last}");
    screen.get_all_by_label("upload").last().unwrap();
    keys(&mut screen, "PageDown");
    assert!(!screen.state().state.appearance.options_open);
}

#[test]
fn a_number_that_is_refused_gets_the_reason() {
    for (view, field, typed, reason) in [
        ("compare", "Number of cubes", "20M", "from 1 to 16M"),
        ("compare", "Number of cubes", "many", "from 1 to 16M"),
        ("race", "Time for a frame", "500", "from 1 to 100 ms"),
    ] {
        let mut screen = open(&format!("--view {view}"), PROJECTOR);
        let before = screen.state().command();
        screen.get_by_role_and_label(Role::SpinButton, field).click();
        screen.run_steps(3);
        screen.event(egui::Event::Text(typed.into()));
        screen.run_steps(2);
        assert_eq!(screen.state().state.notice(), None, "it is still being typed");
        screen.key_press(egui::Key::Enter);
        screen.run_steps(3);
        shows(&screen, &format!("{field} cannot be \"{typed}\""));
        shows(&screen, reason);
        assert_eq!(screen.state().command(), before);
    }
}

#[test]
fn a_mode_that_the_context_lacks_gets_no_bar_after_a_slide() {
    let mut screen = open("--api core --lesson 7.1", PROJECTOR);
    screen.state_mut().state.compare.bars.lacking = vec![MODES[0]];
    keys(&mut screen, "PageUp PageDown H");
    shows(&screen, "immediate-emulated: –");
    assert!(screen.query_by_label("immediate: –").is_none());
}
