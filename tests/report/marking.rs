//! A class's own paths: the lines that a lecturer marks, and the sources.

use cuberace::dataset::case::Value;
use cuberace::report::{self, BaseChoice, Collection, Format, TextLayout, render_collection};
use cuberace::results::{Results, Verdict};
use itertools::Itertools;

use crate::hand_ins::read;
use crate::records::*;

fn class(files: &[(&str, Results)]) -> Collection {
    read(&files.iter().map(|(name, run)| (name, json(run).into())).collect_vec())
}

fn mine(source: &str, cases: &[(&str, f64)]) -> Results {
    with_path(run(cases), "mine.c", source)
}

/// Some columns of each row of the marks.
fn marks(files: &Collection, columns: &[&str]) -> Vec<String> {
    let rows = csv_rows(&report::marks(files).unwrap());
    rows.iter().map(|row| columns.iter().map(|&column| &row[column]).join("|")).collect()
}

/// Each speed-up of an own path in the page, as a whole number, and its base.
fn speedups(files: &Collection) -> Vec<String> {
    let page = html(files);
    let cells = page.split("data-heading=\"speed-up\"><b>").skip(1).map(|rest| {
        let (factor, rest) = rest.split_once("</b></td><td data-heading=\"over\">").unwrap();
        let factor = factor.trim_matches(|it: char| !it.is_ascii_digit());
        format!("{:.0} {}", factor.parse::<f64>().unwrap(), rest.split_once('<').unwrap().0)
    });
    cells.collect()
}

fn terminal(files: &Collection) -> String {
    let text = report::collection_for_terminal(files, TextLayout::new(80, false)).unwrap();
    flowed(&without_styles(&text))
}

#[test]
fn every_student_is_measured_in_the_same_scene_over_the_same_base() {
    let small = [("vbo cubes=1k", 1.0), ("mine.c cubes=1k", 1.0)];
    let large = [("vbo cubes=100k", 90.0), ("mine.c cubes=100k", 9.0)];
    let mut files = class(&[
        ("a/1.json", mine("a", &[small[0], small[1], ("vbo", 8.0), ("mine.c", 4.0)])),
        ("b/1.json", mine("b", &[("mine.c batch=merged", 1.0), ("vao", 3.0), ("vbo", 6.0)])),
        ("c/1.json", mine("c", &[large[0], large[1], ("vbo", 9.0), ("mine.c", 3.0)])),
        ("d/1.json", mine("d", &[("vao cubes=5", 4.0), ("mine.c cubes=5", 1.0)])),
        ("e/1.json", mine("e", &[("mine.c", 1.0)])),
        ("f/1.json", pair(3.0, 1.0)),
    ]);
    assert_eq!(
        marks(&files, &["student", "mine_verdict", "mine_scene", "mine_draws"]),
        [
            "a|passed|10,000 cubes|10000",
            "b|passed|10,000 cubes|1",
            "c|passed|10,000 cubes|10000",
            "d|passed|5 cubes|5",
            "e|passed|10,000 cubes|10000",
            "f|no path||",
        ]
    );
    assert_eq!(
        speedups(&files),
        ["2 per-object vbo", "6 per-object vbo", "3 per-object vbo", "4 per-object vao"]
    );
    let page = html(&files);
    assert_says(
        &page,
        &[">8,760,000<", ">per-object vbo<", "no built-in mode was timed beside it"],
    );
    let row_of_b = page.split("<tbody>").find(|row| row.contains("class=\"student\">b<")).unwrap();
    assert_says(row_of_b, &[">passed<", "10,000 cubes, merged", "<span>b\n"]);
    assert!(files.choose_base(BaseChoice::parse("vao").unwrap()));
    assert_eq!(speedups(&files)[1], "3 per-object vao");
}

#[test]
fn a_moving_path_is_compared_with_a_moving_base() {
    let cases = [("vbo", 2.0), ("vbo motion=objects", 6.0), ("mine.c motion=objects", 2.0)];
    let files = class(&[("a/1.json", mine("a", &cases)), ("b/1.json", pair(3.0, 1.0))]);
    assert_says(&html(&files), &["10,000 cubes motion=objects, per-object"]);
    assert_eq!(speedups(&files), ["3 per-object vbo"]);
}

#[test]
fn a_source_that_another_has_too_is_said_to_be_the_same_and_nobody_is_blamed() {
    let start = cuberace::results::Start::source(None).replace('\n', "\r\n  ") + "// mine";
    let sources = ["int a = 1; /* x */", "// y\nint a=1;", "int a = 2;", &start, &start];
    let files = (1..).zip(sources).map(|(at, it)| {
        (format!("s{at}/1.json"), json(&mine(it, &[("mine.c", at.into())])).into())
    });
    assert_eq!(
        marks(&read(&files.collect_vec()), &["mine_source"]),
        [
            "the same as that of s2",
            "the same as that of s1",
            "",
            "an unchanged starting point",
            "an unchanged starting point"
        ]
    );
}

#[test]
fn a_students_files_are_joined_by_source_and_a_fault_in_any_of_them_counts() {
    let batches = [("vbo", 8.0), ("mine.c", 8.0), ("mine.c batch=merged", 2.0)];
    let broken = |source, case| failing(mine(source, &[(case, 1.0)]), Verdict::Crashed, "no\nmore");
    let files = class(&[
        ("a/1.json", mine("old", &[("vbo", 4.0), ("mine.c", 2.0)])),
        ("a/2.json", broken("old", "mine.c cubes=100k")),
        ("a/3.json", mine("new", &batches[..2])),
        ("a/4.json", with_path(mine("new", &[&batches[..], &[("b.c", 4.0)]].concat()), "b.c", "b")),
        ("b/1.json", broken("only", "mine.c")),
    ]);
    assert_eq!(
        marks(
            &files,
            &["student", "mine_verdict", "mine_draws", "mine_source", "mine_reason", "b_verdict"]
        ),
        ["a|passed|10000 / 1|mine.c (2), of 2 sources||passed", "b|crashed|||no|no path"]
    );
    assert_says(&html(&files), &[">crashed<", ">100,000 cubes"]);
    assert_eq!(speedups(&files), ["2", "1", "4"].map(|it| format!("{it} per-object vbo")));
    let saved = report::sources(&files).into_iter().map(|it| it.place.join("/") + "=" + it.text);
    assert_eq!(
        saved.collect_vec(),
        ["a/b.c=b", "a/mine.c=old", "a/version-2/mine.c=new", "b/mine.c=only"]
    );
    assert_eq!(html(&files).matches("<summary>Source of ").count(), 4);
    let text = terminal(&files);
    assert_says(&text, &["4 paths from 2 students · 2 passed · 2 crashed", "b: mine.c (crashed)."]);
    assert!(!text.contains("ot compared"), "{text}");
}

#[test]
fn paths_with_one_name_are_never_pooled_as_a_mode() {
    let runs =
        [0.1, 0.2, 50.0].map(|ms| mine("a", &[("mine.c", ms), ("vao", ms + 2.0), ("vbo", 4.0)]));
    let files = collection(runs);
    let page = html(&files);
    let for_the_projector = page.split("<section id=\"students\">").next().unwrap().into();
    for text in
        [for_the_projector, render_collection(&files, Format::Svg).unwrap(), terminal(&files)]
    {
        assert!(text.contains("over vao") && !text.contains("mine.c"), "{text}");
    }
    assert_eq!(files.bases(), ["vao", "vbo"]);
}

#[test]
fn a_hand_ins_text_stays_text_and_its_names_stay_inside_their_folder() {
    let mut random = fastrand::Rng::with_seed(21);
    let pieces =
        ["..", "/", "\\", "=", "é", "A", "a", "<b>", ":", " ", ".c", ".exe", "nul", "\x1b"];
    let mut word =
        || (0..random.usize(1..4)).map(|_| pieces[random.usize(..pieces.len())]).join("");
    let runs = (1..80).map(|ms| {
        let mut run = run(&[("vbo", ms.into())]);
        run.label = Some(word());
        let names = [word(), word(), word()].into_iter().unique();
        names.enumerate().fold(run, |run, (at, name)| {
            failing(with_path(run, &name, &format!("<b>\n{ms} {at}")), Verdict::GlError, &word())
        })
    });
    let files = collection(runs.collect_vec());
    let sources = report::sources(&files);
    assert!(sources.iter().map(|source| source.place.join("/").to_lowercase()).all_unique());
    for source in &sources {
        let is_plain = |name: &String| !name.contains(['/', '\\', ':']) && !name.ends_with('.');
        let name = source.place.last().unwrap();
        assert!(source.place.iter().all(is_plain), "{:?}", source.place);
        assert!(name.ends_with(".c") || name.ends_with(".txt"), "{name}");
    }
    for table in [report::marks(&files), render_collection(&files, Format::Csv)].map(Result::unwrap)
    {
        assert!(table.starts_with('\u{feff}') && table.contains('é') && table.contains("'="));
        let mut cells = csv_rows(&table).into_iter().flat_map(|row| row.into_values());
        assert!(cells.all(|cell| !cell.trim_start().starts_with('=')));
    }
    assert_eq!(html(&files).matches("<span>&lt;b&gt;\n").count(), sources.len());
}

#[test]
fn a_path_before_and_after_an_edit_is_one_row_even_if_it_now_merges() {
    let before = mine("old", &[("vbo", 8.0), ("mine.c", 8.0)]);
    let after = mine("new", &[("vbo", 8.1), ("mine.c batch=merged", 2.0)]);
    let files = collection([before.clone(), after.clone()]);
    let text = terminal(&files);
    let story = "The source of mine.c has changed (passed in both runs). At 10,000 cubes, it is ";
    assert_says(&text, &["mine.c, now merged", story, "Draws went from 10,000 to 1."]);
    assert!(!text.contains("not run"), "{text}");
    assert_says(&html(&files), &["Before: mine.c", "<span>old\n", "After: mine.c", "<span>new\n"]);

    let wrong = failing(before, Verdict::WrongPicture, "a face is missing");
    let mended = terminal(&collection([wrong.clone(), after.clone()]));
    assert_says(&mended, &["(before: wrong picture; after: passed)."]);
    assert!(!mended.contains("not run") && !mended.contains("missing"), "{mended}");
    assert!(terminal(&collection([after, wrong])).ends_with("wrong picture a face is missing"));
}
