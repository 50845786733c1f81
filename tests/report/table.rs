//! The terminal table.

use cuberace::dataset::case::Flag;
use cuberace::report::{self, Format, TextLayout};
use cuberace::results::Outcome;
use textwrap::core::display_width;

use crate::records::*;

#[test]
fn any_run_fits_any_terminal() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let (run, width) = (random_run(&mut random), random.usize(50..130));
        let text = report::for_terminal(&run, TextLayout::new(width, random.bool()));
        let text = without_styles(&(text + &report::summary_table(&run.results, width)));
        assert!(text.lines().all(|line| display_width(line) <= width), "{width}: {text}");
        let unbroken = |text: &str| text.split_whitespace().collect::<String>();
        assert!(unbroken(&text).contains(&unbroken(run.label.as_ref().unwrap())), "{text}");
    }
}

#[test]
fn a_default_run_fits_one_screen_with_a_line_for_each_mode() {
    let text = table(&gpu_run());
    assert!(text.lines().count() <= 24 && text.lines().all(|l| display_width(l) <= 80), "{text}");
    let rows: Vec<&str> = text.lines().filter(|line| line.contains(['█', '▌'])).collect();
    let names: Vec<&str> = rows.iter().filter_map(|row| row.split_whitespace().next()).collect();
    assert_eq!(names, MODES, "{text}");
}

#[test]
fn the_four_corners_fit_with_the_longest_name() {
    let corners = ["immediate", "display-list-emulated"]
        .map(|mode| [mode.into(), format!("{mode} batch=merged")]);
    let cases: Vec<_> =
        corners.as_flattened().iter().map(String::as_str).zip([5.0, 2.0, 0.6, 0.0146]).collect();
    let text = table(&run(&cases));
    let across = text.lines().filter(|line| line.contains("→ merging") && line.ends_with(" ms"));
    assert_eq!(across.count(), 2, "{text}");
}

#[test]
fn the_longest_figures_still_leave_room_for_the_rate_and_the_limit() {
    let mut run = gpu_run();
    run.results[1] = timed(case("immediate-emulated"), 40.1);
    run.results[12] = timed(case("vbo batch=merged"), 0.004);
    let text = table(&run_of(run.results));
    assert_eq!(["tri/s", "limit"].map(|it| text.matches(it).count()), [2, 2], "{text}");
}

#[test]
fn details_hold_every_figure_however_narrow_the_terminal() {
    let text = without_styles(&report::for_terminal(&gpu_run(), TextLayout::new(50, true)));
    let headings = ["95%", "frames", "triangles", "submit", "limited", "bytes", "set-up"];
    assert_says(&text, &headings);
}

#[test]
fn bars_tell_slow_cases_apart_beside_one_that_is_1000_times_faster() {
    let text =
        table(&run(&[("immediate", 20.0), ("client-arrays", 5.0), ("vbo", 1.0), ("vao", 0.02)]));
    let length = |line: &str| 2 * line.matches('█').count() + line.matches('▌').count();
    let lengths: Vec<usize> = text.lines().map(length).filter(|&length| length > 0).collect();
    assert!(lengths.len() == 4 && lengths.is_sorted_by(|a, b| a < b), "{text}");
    assert_says(&flowed(&text), &["Bars are logarithmic."]);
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
    let marked = text.lines().filter(|line| line.contains('█')).map(|line| line.contains("x?"));
    assert_eq!(marked.collect::<Vec<_>>(), [false, true, false]);
    assert_says(&text, &["? may be only noise"]);
}

#[test]
fn a_reason_shared_by_several_cases_is_given_once() {
    let absent = ["immediate", "immediate batch=merged", "display-list"];
    let text = table(&run_of(absent.map(|words| unsupported(words, "not in core")).into()));
    assert!(text.contains("- immediate and display-list (unsupported): not in core"), "{text}");
    assert_eq!(text.matches("not in core").count(), 1);
}

#[test]
fn what_a_context_cannot_run_takes_one_line_and_no_row() {
    let mut run = gpu_run();
    for (at, reason) in [(0, "a"), (2, "b"), (4, "c"), (7, "a"), (9, "b"), (11, "c"), (15, "d")] {
        run.results[at].outcome = Outcome::Unsupported(reason.into());
    }
    let run = run_of(run.results);
    let line = "Unsupported here: immediate, display-list, client-arrays and indirect.";
    for text in [table(&run), report::render(&run, Format::Svg).unwrap()] {
        assert_says(&flowed(&text), &[line]);
        assert_eq!(text.matches("client-arrays").count(), 1, "{text}");
    }
    assert_says(&details(&run), &["client-arrays (unsupported): c"]);
}

#[test]
fn vertex_reuse_is_shown_when_the_run_asks_about_it() {
    assert!(table(&run(&[("vbo index=none", 2.0), ("vbo index=u16", 1.0)])).contains("0.22"));
    assert!(!details(&run(&[("vbo", 2.0)])).contains("shader"));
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
    let text = without_styles(&report::summary_table(&cases, 80));
    assert!(text.contains("5 cubes, per-object") && text.contains("vbo cull=back"), "{text}");
    assert!(!text.contains("speed"), "{text}");
}
