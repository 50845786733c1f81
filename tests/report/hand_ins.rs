//! A class's files, as learning platforms deliver them.

use std::io::{Cursor, Write};

use cuberace::report::{self, Collection, Format, InputFile, MOST_FILES};
use cuberace::results::Results;
use zip::write::SimpleFileOptions;

use crate::records::*;

/// A results file that differs from that of every other `number`.
fn hand_in(number: u32) -> Vec<u8> {
    json(&pair(9.0, number.into())).into()
}

fn zip(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn read(files: &[(&str, Vec<u8>)]) -> Collection {
    Collection::read([InputFile::new("/home/lecturer/class.zip", &zip(files))]).unwrap()
}

/// Each run's name and file, as the CSV has them.
fn names(files: &Collection) -> Vec<String> {
    let rows = csv_rows(&report::render_collection(files, Format::Csv).unwrap());
    rows.iter().step_by(2).map(|row| format!("{} = {}", row["run"], row["file"])).collect()
}

fn left_out(files: &Collection) -> String {
    files.left_out().iter().map(|one| format!("{}: {}\n", one.file, one.cause)).collect()
}

#[test]
fn runs_go_by_their_students_folder_when_file_names_repeat() {
    let files = read(&[
        ("Lab 3/Zoë B_4711_assignsubmission_file_/mine.json", hand_in(1)),
        ("Lab 3/a/Submission attachment(s)/mine.json", hand_in(2)),
        ("Lab 3/b/mine.json.txt", hand_in(3)),
        ("Lab 3/c.zip", zip(&[("work\\mine.json", hand_in(4))])),
        ("Lab 3/d/mine.json", hand_in(3)),
        ("Lab 3/e/first/mine.json", hand_in(5)),
        ("Lab 3/e/second/mine.json", hand_in(6)),
        ("__MACOSX/Lab 3/a/._mine.json", "a Mac's notes".into()),
    ]);
    let expected = [
        "Zoë B = Zoë B/mine.json",
        "a = a/mine.json",
        "b = b/mine.json.txt",
        "c = c/mine.json",
        "e/first/mine.json = e/first/mine.json",
        "e/second/mine.json = e/second/mine.json",
    ];
    assert_eq!(names(&files), expected);
    assert_eq!(
        left_out(&files),
        "d/mine.json: it repeats b/mine.json.txt, which is counted once\n"
    );
    let page = report::render_collection(&files, Format::Html).unwrap();
    assert!(["lecturer", "Lab 3", "4711"].iter().all(|private| !page.contains(private)));
}

#[test]
fn folders_stay_out_when_file_names_tell_the_runs_apart() {
    let files = read(&[("x/one.json", hand_in(1)), ("y/two.json", hand_in(2))]);
    assert_eq!(names(&files), ["one.json = one.json", "two.json = two.json"]);
}

#[test]
fn a_label_that_many_copied_from_the_manual_gets_the_students_folder() {
    let labelled =
        |label: &str, ms| json(&Results { label: Some(label.into()), ..pair(9.0, ms) }).into();
    let files = read(&[
        ("a/mine.json", labelled("my laptop", 1.0)),
        ("b/mine.json", labelled("my laptop", 2.0)),
        ("c/mine.json", labelled("tower", 3.0)),
    ]);
    let expected =
        ["my laptop (a) = a/mine.json", "my laptop (b) = b/mine.json", "tower = c/mine.json"];
    assert_eq!(names(&files), expected);
}

#[test]
fn no_student_vanishes() {
    let files = read(&[
        ("a/mine.json", hand_in(1)),
        ("a/screenshot.png", "a picture".into()),
        ("b/mine.csv", "mode,batch".into()),
        ("c/mine.html", "<!doctype html>".into()),
        ("d/report.pdf", "%PDF".into()),
        ("e/mine.zip", zip(&[("mine.json", hand_in(2))])[..200].into()),
        ("f/mine.zip", zip(&[])),
        ("g/mine.txt", "the table".into()),
    ]);
    let parts = [
        "b/mine.csv: it is not a results file",
        "c/mine.html: it is not a results file",
        "d/report.pdf: it is not a results file",
        "e/mine.zip: it cannot be opened as a zip file",
        "f/mine.zip: it holds no files",
        "g/mine.txt: it is not a results file",
    ];
    assert_says(&left_out(&files), &parts);
    assert_eq!((files.run_count(), files.left_out().len()), (1, parts.len()));
    assert_says(
        &report::render_collection(&files, Format::Html).unwrap(),
        &["Files left out", "report.pdf"],
    );
}

#[test]
fn a_zip_damaged_anywhere_gives_its_run_or_a_cause() {
    let (whole, mut random) = (zip(&[("mine.json", hand_in(1))]), fastrand::Rng::with_seed(11));
    for _ in 0..300 {
        let mut bytes = whole.clone();
        bytes[random.usize(..whole.len())] ^= random.u8(1..);
        let files = Collection::read([InputFile::new("a.zip", &bytes)]).unwrap();
        assert_eq!(files.run_count() + files.left_out().len(), 1);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = (0..3).fold(hand_in(1), |inner, depth| {
        zip(&[(if depth == 0 { "mine.json" } else { "inner.zip" }, inner)])
    });
    assert_eq!(Collection::read([InputFile::new("a.zip", &nested)]).unwrap().run_count(), 1);
    assert_says(&left_out(&read(&[("a.zip", nested)])), &["too deep"]);

    let large = InputFile { size: (256 << 20) + 1, ..InputFile::new("a.json", b"") };
    assert_says(&left_out(&Collection::read([large]).unwrap()), &["over the limit of 256"]);
    let many = (0..=MOST_FILES).map(|_| InputFile::new("a.json", b""));
    assert_says(&Collection::read(many).unwrap_err().to_string(), &["over 10,000 files"]);
}
