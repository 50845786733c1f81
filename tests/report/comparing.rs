//! Several files: before and after, and like compared with like.

use cuberace::dataset::case::{Api, Raster, Size, Value};
use cuberace::report::{self, BaseChoice, Collection, Format, TextLayout, View};
use cuberace::results::{Method, Results};

use crate::records::*;

fn on_terminal(files: &Collection) -> String {
    without_styles(&report::collection_for_terminal(files, TextLayout::new(80, false)).unwrap())
}

fn report(runs: impl IntoIterator<Item = Results>) -> String {
    flowed(&on_terminal(&collection(runs)))
}

fn in_browser(mut run: Results) -> Results {
    (run.gl.api, run.host.browser) = (Api::Webgl2, Some("Firefox 140".into()));
    run
}

#[test]
fn two_runs_are_compared_case_by_case() {
    let before = run(&[("immediate", 8.0), ("vbo", 4.0), ("indirect", 3.0)]);
    let after = run(&[("vbo", 1.6), ("instanced", 1.0), ("immediate", 8.01)]);
    let parts = ["before: 1.json", "not run", "1 got faster and 1 changed too little to be sure"];
    assert_says(&report([before, after]), &parts);
}

#[test]
fn two_runs_of_one_computer_are_compared_across_raster_and_size() {
    let (mut unfilled, mut small) = (pair(8.01, 1.0), pair(8.01, 1.0));
    unfilled.settings.raster = Raster::Off;
    small.settings.size = Size { width: 64, height: 64 };
    for (after, sentence) in
        [(unfilled, "raster went from on to off"), (small, "size went from 1280x720 to 64x64")]
    {
        let files = collection([pair(8.0, 4.0), after]);
        assert_eq!(files.view(), View::BeforeAfter);
        for text in [flowed(&on_terminal(&files)), html(&files)] {
            assert_says(&text, &[sentence, "1 got faster and 1 changed too little to be sure"]);
        }
    }
}

#[test]
fn before_and_after_can_be_swapped() {
    let mut files = collection([pair(8.0, 4.0), pair(4.0, 1.0)]);
    files.swap_runs();
    assert_says(&flowed(&on_terminal(&files)), &["before: 2.json", "2 got slower"]);
}

#[test]
fn a_change_is_not_given_when_its_cause_cannot_be_told() {
    let (mut debug, mut elsewhere) = (pair(4.0, 1.0), pair(4.0, 1.0));
    debug.settings.debug_build = true;
    (elsewhere.settings.raster, elsewhere.host.cpu) = (Raster::Off, "Other CPU".into());
    assert_eq!(collection([pair(8.0, 4.0), elsewhere.clone()]).view(), View::Class);
    for after in [debug, elsewhere] {
        let text = report([pair(8.0, 4.0), after]);
        assert!(text.contains("times are not compared") && !text.contains("got faster"), "{text}");
    }
}

#[test]
fn times_by_the_old_method_are_not_compared_with_new_ones() {
    let text = report([Results { method: Method(2), ..pair(8.0, 4.0) }, pair(4.0, 1.0)]);
    assert_says(&text, &["timed by different methods"]);
    assert!(!text.contains("got faster"), "{text}");
}

#[test]
fn the_base_is_the_one_that_most_of_the_class_has_unless_another_is_chosen() {
    let whole = |ms: f64| run(&[("immediate", 40.0 * ms), ("vbo", 5.5 * ms), ("instanced", ms)]);
    let odd = run(&[("vbo", 16.5), ("instanced", 3.0)]);
    let mut files = collection([odd, whole(1.0), whole(2.0)]);
    let parts = [
        "2 machines ·",
        "over immediate",
        "1.json: Not compared: it did not time the base",
        "The base \"vbo\"",
    ];
    assert_says(&flowed(&on_terminal(&files)), &parts);
    assert_says(&html(&files), &["3 students", "1 not compared"]);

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
    assert!(text.contains("3 machines · 10,000 cubes") && !text.contains("Not compared"), "{text}");
}

#[test]
fn browsers_have_medians_of_their_own() {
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
fn browser_and_native_runs_share_a_scale_and_any_case_can_be_its_base() {
    let cases = |ms: f64| [("immediate", 9.0 * ms), ("immediate-emulated", 6.0 * ms), ("vbo", ms)];
    let native = [1.0, 1.1, 1.2, 1.3].map(|ms| run(&cases(ms)));
    let mut files = collection(native.into_iter().chain([in_browser(run(&cases(2.0)[1..]))]));
    assert_says(&on_terminal(&files), &["5 machines ·", "over immediate-emulated"]);
    assert_eq!(files.base().unwrap(), "immediate-emulated");

    let bases = files.bases();
    assert_eq!(bases, ["immediate", "immediate-emulated", "vbo"]);
    for (base, machines) in bases.iter().zip([4, 5, 5]) {
        assert!(files.choose_base(BaseChoice::parse(base).unwrap()));
        assert_says(
            &on_terminal(&files),
            &[&format!("{machines} machines ·"), &format!("over {base}\n")],
        );
        assert_eq!((files.base().as_ref(), &files.bases()), (Some(base), &bases));
        assert_eq!(files.run(1).unwrap().results[0].case.mode.0, *base);
    }
}

#[test]
fn unlike_runs_are_kept_apart() {
    let changes: [fn(&mut Results); 8] = [
        |run| run.method = Method(1),
        |run| run.settings.size = Size { width: 64, height: 64 },
        |run| run.settings.raster = Raster::Off,
        |run| run.results.iter_mut().for_each(|it| it.case.pixels.raster = Some(Raster::Off)),
        |run| run.settings.debug_build = true,
        |run| run.settings.verify = false,
        |run| run.results.iter_mut().for_each(|result| result.case.cubes.0 = 5),
        |run| run.results.iter_mut().for_each(|r| r.case.motion = case("x motion=objects").motion),
    ];
    for change in changes {
        let mut odd = pair(1.0, 9.0);
        change(&mut odd);
        let parts = ["2 machines ·", "1.json: Not compared", "kept apart", "No two machines"];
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
    assert_says(&text, &["2 machines ·", "2.json: Not compared"]);
}

#[test]
fn only_a_clear_reversal_is_a_disagreement() {
    assert_says(&report([pair(4.0, 1.0), pair(5.0, 1.0), pair(1.0, 1.02)]), &["No two machines"]);
    let text = report([pair(4.0, 1.0), pair(5.0, 1.0), pair(1.0, 2.0)]);
    assert_says(&text, &["vbo is faster on 2 machines with Test GPU, but immediate on 1 machine"]);
}

#[test]
fn several_runs_go_into_one_csv_but_not_into_one_json() {
    let files = collection([pair(4.0, 1.0), pair(5.0, 1.0)]);
    let csv = report::render_collection(&files, Format::Csv).unwrap();
    let first_fields: Vec<_> = csv.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(first_fields, ["\u{feff}file", "1.json", "1.json", "2.json", "2.json"]);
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
