//! The terminal table.

use cuberace::case::Flag;
use cuberace::report;

use crate::records::*;

#[test]
fn any_run_fits_in_100_columns() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let run = random_run(&mut random);
        let text = table(&run) + &without_styles(&report::summary_table(&run.results));
        assert!(text.lines().all(|line| textwrap::core::display_width(line) <= 100), "{text}");
        let unbroken = |text: &str| text.split_whitespace().collect::<String>();
        assert!(unbroken(&text).contains(&unbroken(run.label.as_ref().unwrap())), "{text}");
    }
}

#[test]
fn a_default_run_has_one_line_a_case_with_or_without_the_fps_column() {
    let mut run = default_run(|at| 30.0 - at as f64);
    let answer = cuberace::results::CubesAtFps { cubes: 123_400, at_least: false };
    timings_of(&mut run).for_each(|timings| timings.cubes_at_fps = Some(answer));
    for fps in [None, Some(60.0)] {
        run.settings.fps = fps;
        let text = table(&run);
        let rows: Vec<&str> = text.lines().filter(|line| line.contains('█')).collect();
        assert_eq!(rows.len(), 14, "{text}");
        assert!(rows[3].starts_with("  display-list-emulated "), "{text}");
        assert_eq!(text.contains("60 fps") && rows[3].contains("123k"), fps.is_some());
        assert!(text.starts_with("Test GPU\n") && text.contains("n/a"), "{text}");
    }
}

#[test]
fn rows_name_only_the_flags_that_vary_and_apply() {
    let mut run = run(&[
        ("immediate motion=objects", 9.0),
        ("vbo motion=objects usage=static-draw", 5.0),
        ("vbo motion=objects usage=stream-draw", 4.0),
    ]);
    run.results[0].unused_flags.push(Flag::Usage);
    let text = flowed(&table(&run));
    assert!(text.contains("vbo usage=static-draw") && !text.contains("usage=auto"), "{text}");
    assert_eq!(text.matches("motion=objects").count(), 1, "{text}");
}

#[test]
fn a_speedup_within_noise_is_marked() {
    let text = table(&run(&[("immediate", 10.0), ("vbo", 10.01), ("instanced", 5.0)]));
    let marked = text.lines().filter(|line| line.contains('█')).map(|line| line.contains('≈'));
    assert_eq!(marked.collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn a_reason_shared_by_several_cases_is_given_once() {
    let absent = ["immediate", "immediate batch=merged", "display-list"];
    let text = table(&run_of(absent.map(|words| unsupported(words, "not in core")).into()));
    assert!(text.contains("- immediate and display-list (unsupported): not in core"), "{text}");
    assert_eq!(text.matches("not in core").count(), 1);
}

#[test]
fn vertex_reuse_is_shown_when_the_run_asks_about_it() {
    assert!(table(&run(&[("vbo index=none", 2.0), ("vbo index=u16", 1.0)])).contains("0.22"));
    assert!(!table(&run(&[("vbo", 2.0)])).contains("shader"));
}

#[test]
fn lines_are_counted_in_vertices() {
    let mut run = run(&[("vbo primitive=lines", 2.0)]);
    run.results[0].per_frame.as_mut().unwrap().triangles = 0;
    assert!(table(&run).contains("vertices") && !table(&run).contains("triangles"));
}

#[test]
fn a_summary_needs_no_speedups() {
    let cases = [timed(case("vbo"), 2.0), timed(case("immediate cubes=5 cull=none"), 4.0)];
    let text = without_styles(&report::summary_table(&cases));
    assert!(text.contains("5 cubes, per-object") && text.contains("vbo cull=back"), "{text}");
    assert!(!text.contains("speed"), "{text}");
}
