//! A class's files: zip files, bad files and limits.

use std::io::{Cursor, Write};

use cuberace::report::{Collection, Format, InputFile, MOST_FILES, render_collection};
use cuberace::results::Results;
use itertools::Itertools;
use zip::CompressionMethod::{Deflated, Stored};
use zip::write::SimpleFileOptions;

use crate::records::*;

/// A results file that differs from that of every other `number`.
pub fn hand_in(number: u32) -> Vec<u8> {
    json(&pair(9.0, number.into())).into()
}

pub fn zip(files: &[(impl AsRef<str>, Vec<u8>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let method = if bytes.is_empty() { Stored } else { Deflated };
        writer
            .start_file(name.as_ref(), SimpleFileOptions::default().compression_method(method))
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn read(files: &[(impl AsRef<str>, Vec<u8>)]) -> Collection {
    Collection::read([InputFile::new("/home/lecturer/class.zip", &zip(files))]).unwrap()
}

/// The text of each row of the class's page: a student's name, then the runs and the faults.
pub fn rows(files: &Collection) -> Vec<String> {
    let page = html(files).replace("&#x2f;", "/");
    let table = page.split("id=\"students\"").nth(1).unwrap().split("</table>").next().unwrap();
    let text = |row: &str| {
        let cells =
            row.split('<').filter(|tag| !tag.starts_with("td") && !tag.starts_with("small"));
        flowed(&cells.map(|tag| tag.split_once('>').map_or(tag, |(_, text)| text)).join(" "))
    };
    table.split("<tbody>").skip(1).map(text).collect()
}

fn left_out(files: &Collection) -> String {
    files.left_out().iter().map(|one| format!("{}: {}\n", one.file, one.cause)).collect()
}

#[test]
fn a_student_without_a_run_has_a_row_that_says_why() {
    let files = read(&[
        ("a/mine.json", hand_in(1)),
        ("a/screenshot.png", "a picture".into()),
        ("a/package.json", "{}".into()),
        ("b/mine.csv", "mode,batch".into()),
        ("b/mine.html", "<!doctype html>".into()),
        ("c/my own report.pdf", "%PDF".into()),
        ("d/", Vec::new()),
        ("e/mine.zip", zip(&[("mine.json", hand_in(2))])[..200].into()),
        ("f/mine.json", hand_in(3)[..200].into()),
        ("g/.git/HEAD", "ref".into()),
        ("marks.csv", "name,mark".into()),
    ]);
    let expected = [
        "a mine.json",
        "b No results file among what was handed in: mine.csv and mine.html.",
        "c No results file among what was handed in: my own report.pdf.",
        "d No file was handed in.",
        "e mine.zip: it cannot be opened as a zip file",
        "f mine.json: it is cut off",
        "g No file was handed in.",
    ];
    for (row, start) in rows(&files).iter().zip_eq(expected) {
        assert!(row.starts_with(start), "{row}");
    }
    assert_eq!(files.left_out().iter().filter(|file| file.cause.is_error()).count(), 2);
    assert_says(
        &html(&files),
        &["7 students", "6 students without results", "marks.csv: it is not"],
    );
}

#[test]
fn zip_entries_with_one_name_are_all_read() {
    let with_one_name = |folder: &str| {
        let names = [1, 2, 3].map(|number| (format!("{folder}min{number}.json"), hand_in(number)));
        let mut bytes = zip(&names);
        // No writer will give two entries one name, so they get it afterwards.
        for at in 0..bytes.len() {
            if bytes[at..].starts_with(b"min") && bytes[at + 4..].starts_with(b".json") {
                bytes[at + 3] = b'e';
            }
        }
        rows(&Collection::read([InputFile::new("class.zip", &bytes)]).unwrap())
    };
    assert_eq!(with_one_name(""), ["mine (2).json", "mine (3).json", "mine.json"]);
    assert_eq!(with_one_name("a_1_100_").len(), 1);
    assert_says(&with_one_name("a_1_100_")[0], &["mine.json", "mine (2).json", "mine (3).json"]);
}

#[test]
fn one_students_whole_project_does_not_stop_the_class() {
    let files =
        |folder: &'static str| (0..10_001).map(move |at| (format!("{folder}/{at}.o"), Vec::new()));
    let project =
        files(".git/objects").chain(files("build")).chain([("mine.json".into(), hand_in(1))]);
    let class = read(&[("a/lab.zip", zip(&project.collect_vec())), ("b/mine.json", hand_in(2))]);
    assert_eq!(rows(&class), ["a lab.zip/mine.json", "b mine.json"]);
    assert_eq!(left_out(&class), "");
}

#[test]
fn identical_hand_ins_are_marked_alike_and_count_once() {
    let copy = json(&Results { label: Some("b".into()), ..pair(9.0, 1.0) }).into();
    let files = read(&[("a/1.json", hand_in(1)), ("b/2.json", copy), ("c/3.json", hand_in(3))]);
    let expected = [
        "a 1.json Identical to b/2.json. Together they count once.",
        "b b/2.json Identical to a/1.json. Together they count once.",
        "c 3.json",
    ];
    assert_eq!(rows(&files), expected);
    assert_eq!(left_out(&files), "");
    let table = csv_rows(&render_collection(&files, Format::Csv).unwrap());
    let groups =
        table.iter().step_by(2).map(|row| format!("{}{}", row["student"], row["identical_group"]));
    assert_eq!(groups.collect_vec(), ["a1", "b1", "c"]);
    let page = html(&files);
    assert_eq!((page.matches("class=\"dot\"").count(), page.matches("--heat:").count()), (4, 6));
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
    assert_says(
        &left_out(&read(&[("a.zip", zip(&[(".hidden", Vec::new())]))])),
        &["holds no files"],
    );

    let large = InputFile { size: (256 << 20) + 1, ..InputFile::new("a.json", b"") };
    assert_says(&left_out(&Collection::read([large]).unwrap()), &["over the limit of 256"]);
    let many = (0..=MOST_FILES).map(|_| InputFile::new("a.json", b""));
    assert_says(&Collection::read(many).unwrap_err().to_string(), &["over 200,000 files"]);
    let run = serde_json::to_vec(&run(&[])).unwrap();
    let many = (0..=10_000).map(|_| InputFile::new("a.json", &run));
    assert_says(&Collection::read(many).unwrap_err().to_string(), &["over 10,000 runs"]);
}
