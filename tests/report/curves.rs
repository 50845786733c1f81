//! A list of counts gives curves.

use cuberace::dataset::case::Flag;
use cuberace::report::{CurvePlot, Format, TextLayout, for_terminal, render};
use cuberace::results::Results;
use itertools::Itertools;

use crate::records::*;

/// `vbo` at 1, 10, 100 and so on of a flag, with these frame times.
fn along(flag: &str, times: &[f64]) -> Results {
    let case = |power: u32| case(&format!("vbo {flag}={}", 10u32.pow(power)));
    run_of((0..).zip(times).map(|(power, &ms)| timed(case(power), ms)).collect())
}

fn said(run: &Results) -> String {
    flowed(&table(run))
}

#[test]
fn every_count_gives_a_curve_in_every_format() {
    for flag in ["cubes", "batch", "subdivide", "meshes", "materials"] {
        let run = along(flag, &[8.0, 4.0, 2.0]);
        let plot = CurvePlot::of(&run).unwrap();
        let rates = run.results.iter().map(|result| result.triangles_per_s().unwrap());
        let points = plot.lines[0].points.iter().map(|&(count, rate)| (count, rate.value));
        assert_eq!(points.collect_vec(), [1, 10, 100].into_iter().zip(rates).collect_vec());
        assert_says(&said(&run), &[&format!("{flag} 1 10 100 triangles a second vbo ")]);
        for format in [Format::Markdown, Format::Html] {
            assert_says(&render(&run, format).unwrap(), &[&format!("{flag} 100")]);
        }
        assert_says(&render(&run, Format::Svg).unwrap(), &[plot.across, "triangles a second"]);
    }
    assert!(CurvePlot::of(&gpu_run()).is_none());
    let ends = run(&[("vbo", 9.0), ("vbo batch=1k", 2.0), ("vbo batch=merged", 1.0)]);
    assert_says(&said(&ends), &["batch 1 1k 10k triangles"]);
    assert_eq!(csv_rows(&render(&ends, Format::Csv).unwrap())[1]["batch"], "1000");
}

#[test]
fn a_curve_of_counts_is_judged_at_its_heaviest_scene() {
    let text = said(&sweep());
    assert_says(&text, &["At 10,000 cubes, the fastest is vbo: 3.0"]);
    assert_eq!(text.matches('•').count(), 1, "{text}");
}

#[test]
fn a_curve_that_falls_is_said_to_fall_by_its_frame_times() {
    let text = said(&run(&[
        ("vbo batch=10 meshes=1", 1.0),
        ("vbo batch=10 meshes=5", 3.0),
        ("vbo batch=10 meshes=50", 9.0),
        ("vao batch=10 meshes=1", 0.5),
    ]));
    assert_says(&text, &["The fastest is vao meshes=1: ", "With meshes=50, vbo meshes=1 becomes "]);
    assert!(text.contains("x as slow."), "{text}");
}

#[test]
fn the_longest_list_goes_along_the_bottom_and_a_case_without_a_flag_is_on_each_curve() {
    let mut run = run(&[
        ("vbo meshes=1", 1.0),
        ("vbo meshes=10 index=u8", 2.0),
        ("vbo meshes=10 index=u16", 3.0),
        ("vbo meshes=100 index=u8", 4.0),
        ("vbo meshes=100 index=u16", 5.0),
        ("vbo meshes=100 index=u16 cubes=500", 5.0),
    ]);
    run.results[0].unused_flags.push(Flag::Index);
    let plot = CurvePlot::of(&run).unwrap();
    let lines = plot.lines.iter().map(|line| (&*line.name, line.points.len())).collect_vec();
    let expected = [
        ("vbo cubes=10k index=u8", 3),
        ("vbo cubes=10k index=u16", 3),
        ("vbo cubes=500 index=u16", 1),
    ];
    assert_eq!((plot.across, lines), ("meshes", expected.into()));
}

#[test]
fn a_narrow_terminal_loses_no_count() {
    let run = run_of((1..=20).map(|n| timed(case(&format!("vbo cubes={n}")), 1.0)).collect());
    let text = without_styles(&for_terminal(&run, TextLayout::new(50, false)));
    let numbers = text.lines().filter_map(|line| {
        line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<u32>>>()
    });
    assert_eq!(numbers.flatten().collect_vec(), (1..=20).collect_vec());
    assert!(text.lines().all(|line| line.chars().count() <= 50), "{text}");
}
