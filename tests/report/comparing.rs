//! Several files: before and after, and like compared with like.

use cuberace::case::{Api, Raster, Size, Value};
use cuberace::report::{self, BaseChoice, Collection, Format, TextLayout};
use cuberace::results::Results;

use crate::records::*;

fn on_terminal(files: &Collection) -> String {
    without_styles(&report::collection_for_terminal(files, TextLayout::new(80, false)).unwrap())
}

fn report(runs: impl IntoIterator<Item = Results>) -> String {
    flowed(&on_terminal(&collection(runs)))
}

#[test]
fn two_runs_are_compared_case_by_case() {
    let before = run(&[("immediate", 8.0), ("vbo", 4.0), ("indirect", 3.0)]);
    let after = run(&[("vbo", 1.6), ("instanced", 1.0), ("immediate", 8.01)]);
    let parts = ["before: 1.json", "not run", "1 got faster and 1 showed no clear change"];
    assert_says(&report([before, after]), &parts);
}

#[test]
fn two_runs_with_different_settings_get_no_ratio() {
    let mut after = pair(4.0, 1.0);
    after.settings.raster = Raster::Off;
    let text = report([pair(8.0, 4.0), after]);
    assert_says(&text, &["raster off", "times are not compared"]);
    assert!(!text.contains("got faster"), "{text}");
}

#[test]
fn times_by_the_old_method_are_not_compared_with_new_ones() {
    let text = report([Results { format: 1, ..pair(8.0, 4.0) }, pair(4.0, 1.0)]);
    assert_says(&text, &["cuberace 0.1 timed frames in another way"]);
    assert!(!text.contains("got faster"), "{text}");
}

#[test]
fn the_base_is_the_one_that_most_of_the_class_has_unless_another_is_chosen() {
    let whole = |ms: f64| run(&[("immediate", 40.0 * ms), ("vbo", 5.5 * ms), ("instanced", ms)]);
    let odd = run(&[("vbo", 16.5), ("instanced", 3.0)]);
    let mut files = collection([odd, whole(1.0), whole(2.0)]);
    let parts =
        ["2 machines ·", "over immediate", "1.json: it did not time the base", "--base \"vbo\""];
    assert_says(&flowed(&on_terminal(&files)), &parts);
    assert_says(&html(&files), &["2 runs compared"]);

    assert!(files.choose_base(BaseChoice::parse("per-object VBO").unwrap()));
    assert_says(&flowed(&on_terminal(&files)), &["3 machines", "over vbo", "instanced 5."]);
    assert!(!files.choose_base(BaseChoice::parse("vbo index=u8").unwrap()));
}

#[test]
fn one_run_can_take_another_base() {
    let mut files = collection([gpu_run()]);
    assert!(files.choose_base(BaseChoice::parse("vbo").unwrap()));
    let parts = ["against per-object vbo.", "as fast as per-object vbo"];
    assert_says(&flowed(&on_terminal(&files)), &parts);
}

#[test]
fn a_class_is_compared_on_the_scene_that_it_shares() {
    let files = collection([gpu_run(), default_run(|at| 30.0 - at as f64), default_run(|_| 2.0)]);
    let text = on_terminal(&files);
    assert!(
        text.starts_with("3 machines · 10,000 cubes") && !text.contains("Not compared"),
        "{text}"
    );
}

#[test]
fn browsers_have_medians_of_their_own() {
    let in_browser = |mut run: Results| {
        (run.gl.api, run.host.browser) = (Api::Webgl2, Some("Firefox 140".into()));
        run
    };
    let native = [pair(8.0, 1.0), pair(17.0, 2.0)];
    let files =
        collection(native.into_iter().chain([pair(3.0, 1.2), pair(5.0, 2.0)].map(in_browser)));
    let parts = ["On GPUs, vbo is typically 8.", "On GPUs in a web browser, vbo is typically 2."];
    assert_says(&flowed(&on_terminal(&files)), &parts);
    assert_says(&html(&files), &["Firefox 140", "dot browser"]);
    assert_says(
        &report::render_collection(&files, Format::Svg).unwrap(),
        &["◆ GPUs in a web browser"],
    );
}

#[test]
fn unlike_runs_are_kept_apart() {
    let changes: [fn(&mut Results); 7] = [
        |run| run.format = 1,
        |run| run.settings.size = Size { width: 64, height: 64 },
        |run| run.settings.raster = Raster::Off,
        |run| run.settings.debug_build = true,
        |run| run.settings.verify = false,
        |run| run.results.iter_mut().for_each(|result| result.case.cubes.0 = 5),
        |run| run.results.iter_mut().for_each(|r| r.case.motion = case("x motion=objects").motion),
    ];
    for change in changes {
        let mut odd = pair(1.0, 9.0);
        change(&mut odd);
        let parts = ["2 machines ·", "Not compared - 1.json", "kept apart", "No two machines"];
        assert_says(&report([odd, pair(4.0, 1.0), pair(5.0, 1.0)]), &parts);
    }
}

#[test]
fn two_models_with_one_name_are_kept_apart() {
    let model = |ms: f64, triangles: u64| {
        let mut run = run(&[("vbo mesh=model.obj", ms)]);
        run.results[0].per_frame.as_mut().unwrap().triangles = triangles;
        run
    };
    let text = report([model(1.0, 500), model(2.0, 900), model(3.0, 500)]);
    assert_says(&text, &["2 machines ·", "Not compared - 2.json"]);
}

#[test]
fn only_a_clear_reversal_is_a_disagreement() {
    assert_says(&report([pair(4.0, 1.0), pair(5.0, 1.0), pair(1.0, 1.02)]), &["No two machines"]);
    let text = report([pair(4.0, 1.0), pair(5.0, 1.0), pair(1.0, 2.0)]);
    assert_says(&text, &["vbo is faster on 1.json and 2.json, but immediate on 3.json."]);
}

#[test]
fn a_copy_is_counted_once_even_under_another_label() {
    let copy = Results { label: Some("laptop 3".into()), ..pair(5.0, 1.0) };
    let files = collection([pair(4.0, 1.0), pair(5.0, 1.0), copy]);
    let parts = ["2 runs compared", "3.json: it repeats 2.json"];
    assert_says(&html(&files), &parts);
}

#[test]
fn several_runs_go_into_one_csv_but_not_into_one_json() {
    let files = collection([pair(4.0, 1.0), pair(5.0, 1.0)]);
    let csv = report::render_collection(&files, Format::Csv).unwrap();
    let first_fields: Vec<_> = csv.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(first_fields, ["file", "1.json", "1.json", "2.json", "2.json"]);
    assert!(report::render_collection(&files, Format::Json).is_err());
}

#[test]
fn any_runs_compare_within_80_columns() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..100 {
        let files = collection((0..random.usize(2..6)).map(|_| random_run(&mut random)));
        let text = on_terminal(&files);
        assert!(text.lines().all(|line| textwrap::core::display_width(line) <= 80), "{text}");
        assert!(!html(&files).contains("NaN"));
    }
}
