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

/// Each row of the marks, with its speed-up to the nearest whole number.
fn marks(files: &Collection) -> Vec<String> {
    let columns = ["student", "path", "verdict", "case", "draw_calls", "speedup", "speedup_over"];
    let rows = csv_rows(&report::marks(files).unwrap()).into_iter().map(|mut row| {
        let speedup = row["speedup"].parse().map(|ratio: f64| format!("{ratio:.0}x"));
        row.insert("speedup".into(), speedup.unwrap_or_default());
        columns.iter().map(|&column| &row[column]).join("|")
    });
    rows.collect()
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
        marks(&files),
        [
            "a|mine.c|passed|10,000 cubes, per-object|10000|2x|per-object vbo",
            "b|mine.c|passed|10,000 cubes, merged|1|6x|per-object vbo",
            "c|mine.c|passed|10,000 cubes, per-object|10000|3x|per-object vbo",
            "d|mine.c|passed|5 cubes, per-object|5|4x|per-object vao",
            "e|mine.c|passed|10,000 cubes, per-object|10000||",
            "f||no path||||",
        ]
    );
    let page = html(&files);
    assert_says(
        &page,
        &[">8,760,000<", ">per-object vbo<", "no built-in mode was timed beside it"],
    );
    let row_of_b = page.split("<tbody>").find(|row| row.contains("class=\"student\">b<")).unwrap();
    assert_says(row_of_b, &[">passed<", "10,000 cubes, merged", "<span>b\n"]);
    assert!(files.choose_base(BaseChoice::parse("vao").unwrap()));
    assert!(marks(&files)[1].ends_with("|3x|per-object vao"));
}

#[test]
fn a_moving_path_is_compared_with_a_moving_base() {
    let cases = [("vbo", 2.0), ("vbo motion=objects", 6.0), ("mine.c motion=objects", 2.0)];
    assert_eq!(
        marks(&class(&[("a/1.json", mine("a", &cases))])),
        ["1.json|mine.c|passed|10,000 cubes motion=objects, per-object|10000|3x|per-object vbo"]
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
        marks(&files),
        [
            "a|b.c|passed|10,000 cubes, per-object|10000|2x|per-object vbo",
            "a|mine.c|crashed|100,000 cubes|||",
            "a|mine.c (2)|passed|10,000 cubes, per-object|10000|1x|per-object vbo",
            "a|mine.c (2)|passed|10,000 cubes, merged|1|4x|per-object vbo",
            "b|mine.c|crashed|10,000 cubes|||",
        ]
    );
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
        names
            .fold(run, |run, name| failing(with_path(run, &name, "<b>"), Verdict::GlError, &word()))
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
