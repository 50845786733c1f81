//! The whole lecture on a real context, with no window, driven by its labels.

use std::time::{Duration, Instant};

use cuberace::dataset::case::{Api, Size};
use cuberace::measure::Bench;
use cuberace::paths::MODES;
use cuberace::results::{self, Machine};
use cuberace::teaching::arguments::WindowArgs;
use cuberace::teaching::lecture::{App, Argument, Host, is_urgent};
use egui::Key;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::common;
use crate::stand_in::{self, Costs};

#[derive(Default)]
struct TestHost {
    title: String,
    files: Vec<(String, Vec<u8>)>,
    disk_is_full: bool,
    full_screen: bool,
    has_quit: bool,
    error: Option<anyhow::Error>,
}

impl Host for TestHost {
    fn register_texture(&mut self, _: glow::Texture) -> egui::TextureId {
        egui::TextureId::User(0)
    }

    fn save(&mut self, name: &str, contents: &[u8]) -> anyhow::Result<String> {
        anyhow::ensure!(!self.disk_is_full, "the disk is full");
        self.files.push((name.into(), contents.into()));
        Ok(format!("Downloads/{name}"))
    }

    fn is_full_screen(&self) -> bool {
        self.full_screen
    }

    fn set_full_screen(&mut self, full: bool) {
        self.full_screen = full;
    }

    fn set_title(&mut self, title: &str) {
        self.title = title.into();
    }

    fn text_to_copy(&self, _: &[Argument]) -> String {
        String::new()
    }

    fn machine(&self) -> Machine {
        cuberace::hosts::platform::this_machine()
    }

    fn is_window(&self) -> bool {
        true
    }

    fn quit(&mut self) {
        self.has_quit = true;
    }
}

struct Lecture(Harness<'static, (Option<App>, TestHost)>);

impl Lecture {
    fn open(line: &str) -> Self {
        Self::open_on(common::open(Api::Compat), line)
    }

    fn open_on(bench: Bench, line: &str) -> Self {
        let args = WindowArgs::from_words(shlex::split(&format!("cuberace {line}")).unwrap());
        let frame = |ui: &mut egui::Ui, (app, host): &mut (Option<App>, TestHost)| {
            let Some(app) = app else { return };
            let mut measured = Ok(ui.input(|input| !input.events.iter().any(is_urgent)));
            while let Ok(true) = measured {
                measured = app.measure();
            }
            host.error = measured.and_then(|_| app.frame(ui, host)).err();
            stand_in::machine(stand_in::Machine::swap);
            let waited_ms = app.frame_interval().as_secs_f64() * 1e3;
            stand_in::machine(|machine| machine.now += waited_ms);
        };
        let builder = Harness::builder().with_size([1280.0, 720.0]).allow_missing_glyphs();
        let mut harness = builder.build_ui_state(frame, Default::default());
        harness.state_mut().0 = Some(App::new(args.unwrap(), bench, &harness.ctx).unwrap());
        harness.step();
        Self(harness)
    }

    fn app(&mut self) -> &mut App {
        self.0.state_mut().0.as_mut().unwrap()
    }

    fn host(&mut self) -> &mut TestHost {
        &mut self.0.state_mut().1
    }

    fn key(&mut self, key: Key) {
        self.0.key_press(key);
        self.0.step();
    }

    #[track_caller]
    fn press(&mut self, name: &str) {
        self.0.get_by_label(name).click_accesskit();
        self.0.run_steps(2);
    }

    fn has(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// Runs frames until some text is on the screen.
    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        let start = Instant::now();
        while !self.has(text) {
            assert!(start.elapsed() < Duration::from_secs(400), "no {text:?} in {:#?}", self.0);
            self.0.step();
            self.host().error.take().map_or(Ok(()), Err).unwrap();
        }
    }

    /// Loses the context, and goes on with a new one.
    fn replace_context(&mut self) {
        let (app, host) = self.0.state_mut();
        let suspended = app.take().unwrap().suspend(host);
        let app = App::resume(suspended, common::open(Api::Compat), &self.0.ctx);
        self.0.state_mut().0 = Some(app);
        self.0.step();
    }
}

#[test]
fn the_code_panel_saves_the_case_on_show_as_a_program() {
    let mut lecture = Lecture::open("--mode vbo --batch merged --cubes 50");
    lecture.wait_for("glDrawElements(GL_TRIANGLES, 36 * CUBES");
    lecture.press("Save .c");
    lecture.press("WebGL");
    lecture.wait_for("gl.drawElements(gl.TRIANGLES, 36 * CUBES");
    lecture.press("Save .html");
    lecture.press("Rust");
    lecture.wait_for("1 × gl.BindBuffer(ELEMENT_ARRAY_BUFFER");
    lecture.0.get_by_label_contains("in pass.batches()").hover();
    while !lecture.has("1 × gl.DrawElements(") {
        assert!(lecture.0.ctx.cumulative_frame_nr() < 2000, "the draw is not in the listing");
        lecture.0.event(egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: egui::vec2(0.0, -2.0),
            phase: egui::TouchPhase::Move,
            source: egui::MouseWheelSource::Wheel,
            modifiers: Default::default(),
        });
        lecture.0.step();
    }
    let [(c_name, c), (page_name, page)] = &lecture.host().files[..] else { panic!("two files") };
    assert_eq!([c_name, page_name], ["vbo-merged-50.c", "vbo-merged-50.html"]);
    assert!(c.starts_with(b"// cc -O2 -Wall vbo-merged-50.c ") && page.starts_with(b"<!doctype"));

    lecture.press("C");
    lecture.key(Key::Num2);
    lecture.wait_for("ourVertex3fv(");
    lecture.press("Save .c");
    lecture.0.run_steps(2);
    assert_eq!(lecture.host().files[2].0, "immediate-emulated-merged-50.c");
}

#[test]
fn measure_all_gives_every_mode_a_bar_until_the_scene_changes() {
    let mut lecture = Lecture::open("--mode vbo --cubes 50 --raster off");
    lecture.wait_for("triangles/s");
    lecture.press("Measure all");
    lecture.wait_for("measured together");
    for absent in [": –", ": skipped", ": unsupported", ": wrong-picture", ": failed"] {
        assert!(!lecture.has(absent), "{absent}");
    }
    assert!(MODES.iter().all(
        |mode| lecture.has(&format!("{mode}: ")) || lecture.has(&format!("{mode} (merged): "))
    ));
    lecture.key(Key::ArrowUp);
    lecture.wait_for("immediate: –");
    assert!(!lecture.has("measured together"));
}

#[test]
fn a_curve_is_measured_when_it_is_chosen_and_stays_for_the_way_back() {
    let mut lecture = Lecture::open("--view curve --along meshes --mode vbo,vao --cubes 100");
    lecture.wait_for("Measuring the curve");
    lecture.wait_for("triangles a second (log scale)");
    assert!(["vbo at 1: ", "vao at 10: ", "vao at 100: "].iter().all(|point| lecture.has(point)));
    lecture.press("Step");
    lecture.press("Curve");
    assert!(lecture.has("fastest"));
    lecture.key(Key::ArrowUp);
    lecture.wait_for("Measuring the curve");
}

#[test]
fn a_student_measures_the_price_list_and_it_outlasts_a_comparison() {
    let mut lecture = Lecture::open("--mode vbo --cubes 1");
    lecture.press("Price list");
    lecture.wait_for("The file to hand in");
    assert!(lecture.has("a change of program: ") && lecture.has("Nanoseconds for one"));
    lecture.press("Close");
    lecture.press("Run the comparison");
    lecture.wait_for("s left");
    lecture.press("Stop");
    lecture.wait_for("Partial");
    lecture.press("Close");
    lecture.press("Price list");
    lecture.press("Save the file");
    assert_eq!(lecture.host().files[0].0, "cuberace-prices.json");
    let saved = results::parse(&lecture.host().files[0].1).unwrap();
    assert!(!saved.partial && saved.prices.iter().filter(|price| price.ns.is_some()).count() == 12);
}

#[test]
fn a_student_runs_the_benchmark_and_saves_the_file() {
    let mut lecture = Lecture::open("--mode vbo --cubes 1");
    lecture.press("Run the comparison");
    lecture.wait_for("s left");
    lecture.press("Stop");
    lecture.wait_for("Partial");
    lecture.press("Run again");
    lecture.wait_for("The file to hand in");
    assert!(lecture.has("10,000 cubes, merged") && !lecture.has("ended early"));

    lecture.0.get_by_label("Your name").click();
    lecture.0.run_steps(2);
    lecture.0.get_by_label("Your name").type_text(" Zoë / Quinn ");
    lecture.0.run_steps(2);
    lecture.host().disk_is_full = true;
    lecture.press("Save the file");
    assert!(lecture.has("The file was not saved: the disk is full"));
    lecture.host().disk_is_full = false;
    lecture.replace_context();
    lecture.press("Save the file");
    assert_eq!(lecture.host().files[0].0, "cuberace-Zoë-Quinn.json");
    assert!(lecture.has("Saved Downloads/cuberace-Zoë-Quinn.json"));

    let saved = results::parse(&lecture.host().files[0].1).unwrap();
    let as_bench_has = (Some("Zoë / Quinn"), Size::default(), Some(10.0), false);
    assert_eq!(
        (saved.label.as_deref(), saved.settings.size, saved.settings.seconds, saved.partial),
        as_bench_has
    );
    assert_eq!(saved.results.len(), 16, "the cases of a default run");
    assert!(saved.results.iter().all(|case| case.timings().is_some()));
    lecture.press("Close");
    lecture.wait_for("vbo, per-object, 1 cube");
}

#[test]
fn a_new_context_keeps_the_choices_the_model_and_the_table() {
    let mut lecture = Lecture::open("--mode vbo --cubes 20");
    let triangle = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    lecture.wait_for("triangles/s");
    lecture.app().add_model("mine.obj".as_ref(), triangle).unwrap();
    lecture.app().show_model("mine.obj".as_ref());
    lecture.replace_context();
    lecture.wait_for("vbo, per-object, 20 models");
    lecture.wait_for("triangles/s");
    let meshes: Vec<_> =
        lecture.app().visits().take().iter().map(|visit| visit.case.mesh.to_string()).collect();
    assert_eq!(meshes, ["cube", "mine.obj"]);
}

#[test]
fn a_scene_that_is_too_heavy_is_held_down() {
    let mut lecture = Lecture::open("--mode immediate --cubes 16M");
    lecture.wait_for("16,000,000 would");
    lecture.wait_for("immediate: too heavy");
    assert!(lecture.host().title.contains("(held)"));
}

#[test]
fn a_mode_that_the_context_lacks_has_no_bar() {
    let mut lecture = Lecture::open_on(common::open(Api::Core), "--mode vbo --cubes 1");
    lecture.wait_for("triangles/s");
    assert!(lecture.has("immediate-emulated: –") && !lecture.has("immediate: –"));
}

#[test]
fn the_code_and_the_diagram_give_one_count_of_calls() {
    let mut lecture = Lecture::open("--mode immediate --cubes 1");
    lecture.wait_for("// 77 calls");
    lecture.0.get_by_label("77 calls");
}

#[test]
fn moving_vertices_get_a_close_up() {
    let mut lecture = Lecture::open("--mode vbo --batch merged --motion vertices --cubes 100");
    lecture.wait_for("close-up");
}

#[test]
fn the_race_says_at_least_at_a_limit() {
    let mut lecture =
        Lecture::open("--view race --mode vbo --batch merged --max-memory 20kB --raster off");
    lecture.wait_for("at least ");
    lecture.key(Key::Num8);
    lecture.wait_for("instanced, merged");
}

#[test]
fn escape_leaves_full_screen_before_it_quits() {
    let mut lecture = Lecture::open("--view step");
    let mut after = |key| {
        lecture.key(key);
        (lecture.host().full_screen, lecture.host().has_quit)
    };
    let states = [Key::F, Key::Escape, Key::Escape].map(&mut after);
    assert_eq!(states, [(true, false), (false, false), (false, true)]);
}

#[test]
fn tab_gives_no_button_the_focus() {
    let mut lecture = Lecture::open("--cubes 1");
    for key in [Key::Tab, Key::Space, Key::Space] {
        lecture.key(key);
    }
    assert!(
        lecture.host().title.starts_with("step,")
            && lecture.0.ctx.memory(|m| m.focused()).is_none()
    );
}

/// A GPU of 5G triangles a second with a clear of 0.03 ms, whose driver takes 1 µs for a draw.
fn fast_gpu() -> Costs {
    Costs {
        gpu_per_triangle: 1e3 / 5e9,
        gpu_clear: 0.03,
        cpu_per_draw: 1e-3,
        ramp: 200.0,
        ..Costs::default()
    }
}

impl Lecture {
    /// The number in the title that stands before `unit`.
    fn figure(&mut self, unit: &str) -> f64 {
        let before = self.host().title.split(unit).next().unwrap();
        before.rsplit(' ').next().unwrap().parse().unwrap()
    }

    #[track_caller]
    fn assert_race_ends_near(&mut self, truths: [f64; 2]) {
        self.wait_for("times the fewest");
        self.0.run_steps(8);
        assert!(!self.has("searching") && !self.has("not steady"));
        let counts = self.host().title.replace(',', "");
        let counts = counts.split([' ', ';']).filter_map(|word| word.parse::<u32>().ok());
        let counts: Vec<f64> = counts.map(f64::from).collect();
        let near = |(count, truth): (&f64, f64)| (count / truth - 1.0).abs() < 0.1;
        assert!(counts.len() == 2 && counts.iter().zip(truths).all(near), "{counts:?}");
    }
}

#[test]
fn the_rate_on_show_is_the_triangles_divided_by_the_time_on_show() {
    let mut lecture = Lecture::open_on(stand_in::open(fast_gpu()), "--mode instanced");
    lecture.wait_for("triangles/s");
    assert_eq!([" ms,", "G triangles/s"].map(|unit| lecture.figure(unit)), [0.054, 2.22]);

    lecture.key(Key::Num6);
    lecture.wait_for("vbo, per-object");
    lecture.wait_for("triangles/s");
    assert_eq!([" ms,", "M triangles/s"].map(|unit| lecture.figure(unit)), [10.0, 12.0]);
}

#[test]
fn times_that_are_not_steady_are_called_that_and_get_no_rank() {
    let slowdown = |ms: f64| 20f64.powf(fastrand::Rng::with_seed((ms / 150.0) as u64).f64());
    let costs = Costs { slowdown, cpu_per_draw: 7e-5, ..Costs::default() };
    let mut lecture = Lecture::open_on(stand_in::open(costs), "--mode vbo");
    lecture.wait_for("vbo: not steady");
    assert!(lecture.has("The times are not steady here"));
    drop(lecture);

    let costs = Costs { cpu_per_draw: 1e-2, ..costs };
    let mut lecture = Lecture::open_on(stand_in::open(costs), "--view race --mode vbo,vao");
    lecture.wait_for("the times are not steady here");
    assert!(!lecture.has("times the fewest"));
}

#[test]
fn the_race_finds_each_lanes_count_on_a_gpu() {
    let costs = Costs { gpu_per_triangle: 1e3 / 1e8, ..fast_gpu() };
    let mut lecture = Lecture::open_on(stand_in::open(costs), "--view race --mode vbo,instanced");
    lecture.assert_race_ends_near([16_667.0, 138_600.0]);
}

#[test]
fn a_reset_ends_the_lecture_and_keeps_the_table() {
    let costs = Costs { reset_at: 2000.0, ..fast_gpu() };
    let mut lecture = Lecture::open_on(stand_in::open(costs), "--mode vbo");
    let error = (0..2000).find_map(|_| {
        lecture.0.step();
        lecture.host().error.take()
    });
    assert!(error.unwrap().to_string().contains("lost"));
    let visits = lecture.app().visits().take();
    assert!((9.0..=11.0).contains(&visits[0].timings().unwrap().frame_ms.value), "{visits:?}");
}

/// Machines whose swap goes on working after it has returned, with 0.7 ms frames by `vbo`.
fn slow_swaps() -> [Costs; 4] {
    let plain = Costs { cpu_per_draw: 7e-5, ..Costs::default() };
    [
        Costs { swap: 20.0, ..plain },
        Costs { swap: 180.0, ..plain },
        Costs { swap_stall: (1.0, 5.0), ..plain },
        Costs { swap_stall: (12.0, 140.0), ..plain },
    ]
}

#[test]
fn the_figure_on_show_is_true_whatever_the_swap_costs() {
    for costs in slow_swaps() {
        let mut lecture = Lecture::open_on(stand_in::open(costs), "--mode vbo");
        lecture.wait_for("triangles/s");
        let frame_ms = lecture.figure(" ms,");
        assert!((0.69..0.72).contains(&frame_ms), "{frame_ms}");
        lecture.press("Measure all");
        lecture.wait_for("measured together");
        assert!(lecture.has("vao: 0.70") && lecture.has("display-list: 0.70"), "{:#?}", lecture.0);
    }
}

#[test]
fn the_races_counts_are_true_whatever_the_swap_costs() {
    for costs in slow_swaps() {
        let costs = Costs { cpu_per_draw: 1e-2, gpu_per_triangle: 1e-4, ..costs };
        let mut lecture =
            Lecture::open_on(stand_in::open(costs), "--view race --mode vbo,instanced");
        lecture.assert_race_ends_near([1667.0, 13_860.0]);
    }
}
