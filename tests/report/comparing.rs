//! Several files: before and after, and like compared with like.

use cuberace::case::{Raster, Size};
use cuberace::report::Format;
use cuberace::results::Results;

use crate::records::*;

fn report(runs: impl IntoIterator<Item = Results>) -> String {
    flowed(&without_styles(&collection(runs).render(Format::Table).unwrap()))
}

/// A run of two cases. Different times keep two of them from being taken for copies.
fn pair(immediate: f64, vbo: f64) -> Results {
    run(&[("immediate", immediate), ("vbo", vbo)])
}

#[test]
fn two_runs_are_compared_case_by_case() {
    let before = run(&[("immediate", 8.0), ("vbo", 4.0), ("indirect", 3.0)]);
    let after = run(&[("vbo", 1.6), ("instanced", 1.0), ("immediate", 8.01)]);
    let parts = ["before: 1.json", "not run", "1 got faster and 1 stayed within noise"];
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
fn speedups_across_machines_share_a_base_that_all_of_them_ran() {
    let desktop = |ms: f64| run(&[("immediate", 40.0 * ms), ("vbo", 5.5 * ms), ("instanced", ms)]);
    let core_only = run(&[("vbo", 16.5), ("instanced", 3.0)]);
    let text = report([core_only, desktop(1.0), desktop(2.0)]);
    assert_says(&text, &["3 machines", "Median speed-up over vbo", "instanced 5."]);
}

#[test]
fn unlike_runs_are_kept_apart() {
    let changes: [fn(&mut Results); 6] = [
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
    let mut files = collection([pair(4.0, 1.0), pair(5.0, 1.0)]);
    let copy = Results { label: Some("laptop 3".into()), ..pair(5.0, 1.0) };
    assert_eq!(files.add("copy.json", copy).as_deref(), Some("2.json"));
    let parts = ["2 runs compared", "copy.json: it repeats 2.json"];
    assert_says(&files.render(Format::Html).unwrap(), &parts);
}

#[test]
fn several_runs_go_into_one_csv_but_not_into_one_json() {
    let files = collection([pair(4.0, 1.0), pair(5.0, 1.0)]);
    let csv = files.render(Format::Csv).unwrap();
    let first_fields: Vec<_> = csv.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(first_fields, ["file", "1.json", "1.json", "2.json", "2.json"]);
    assert!(files.render(Format::Json).is_err());
}

#[test]
fn any_runs_compare_within_100_columns() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..100 {
        let files = collection((0..random.usize(2..6)).map(|_| random_run(&mut random)));
        let text = without_styles(&files.render(Format::Table).unwrap());
        assert!(text.lines().all(|line| textwrap::core::display_width(line) <= 100), "{text}");
        assert!(!files.render(Format::Html).unwrap().contains("NaN"));
    }
}
