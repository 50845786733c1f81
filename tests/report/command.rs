//! `cuberace report`, run as a user runs it.

use std::fs;
use std::process::Command;

use cuberace::report::{Format, render};
use tempfile::TempDir;

use crate::records::*;

/// A folder with three runs: `a.json`, `b.json` and `someone/c.JSON`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.0.path().join("someone")).unwrap();
        for (name, ms) in [("a.json", 4.0), ("b.json", 2.0), ("someone/c.JSON", 1.0)] {
            let run = run(&[("immediate", 9.0), ("vbo", ms)]);
            folder.write(name, &render(&run, Format::Json).unwrap());
        }
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Checks the exit status, and gives standard output and standard error.
    #[track_caller]
    fn report(&self, arguments: &str, status: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cuberace"));
        command.arg("report").args(arguments.split(' ')).current_dir(&self.0);
        let output = command.env_remove("CLICOLOR_FORCE").output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        assert_eq!(output.status.code(), Some(status), "{err}");
        (out, err)
    }
}

#[test]
fn marks_and_sources_go_where_they_are_told_and_replace_nothing() {
    let folder = Folder::new();
    assert_says(&folder.report("a.json --sources out", 1).1, &["no run has an own path"]);
    let mut mine = with_path(run(&[("vbo", 2.0), ("../mine.c", 1.0)]), "../mine.c", "int a;\r\n");
    mine.label = Some("élève-1".into());
    folder.write("mine.json", &json(&mine));
    let (printed, notes) = folder.report("mine.json a.json --marks m.csv --sources out", 0);
    assert!(printed.is_empty() && notes.contains("Saved 1 file in out"), "{notes}");
    assert!(folder.read("m.csv").starts_with("\u{feff}student,"));
    assert_says(&folder.read("m.csv"), &["\nélève-1,passed,", "\na.json,no path,"]);
    assert_eq!(folder.read("out/élève-1/_mine.c"), "int a;\r\n");

    folder.write("out/élève-1/_mine.c", "notes");
    folder.write("m.csv", "marks");
    let (_, errors) = folder.report("mine.json --marks m.csv --sources out --force", 1);
    assert_says(&errors, &["out is left as it is, because it is not empty"]);
    assert_eq!(folder.read("out/élève-1/_mine.c"), "notes");
    folder.write("m.csv", "marks");
    assert_says(&folder.report("mine.json --marks m.csv", 1).1, &["m.csv is left as it is"]);
    assert_says(&folder.report("mine.json --marks a.json", 2).1, &["ending in .csv"]);
    assert_says(&folder.report("mine.json --marks n.csv -o n.csv", 2).1, &["both name n.csv"]);
}

#[test]
fn one_file_is_a_table_two_a_comparison_and_more_a_summary() {
    let folder = Folder::new();
    assert_eq!(folder.report("a.json", 0).0, table(&run(&[("immediate", 9.0), ("vbo", 4.0)])));
    assert_says(&folder.report("a.json b.json", 0).0, &["before: a.json", "1 got faster"]);
    assert_says(&folder.report("a.json b.json someone/c.JSON", 0).0, &["3 machines"]);
}

#[test]
fn one_file_converts_to_every_format() {
    let folder = Folder::new();
    let starts = [
        ("x.HTML", "<!doctype html>"),
        ("x.svg", "<svg"),
        ("x.md", "# cuberace"),
        ("x.csv", "mode,batch"),
        ("x.txt", "Test GPU\n"),
        ("x.json", &folder.read("a.json")),
    ];
    folder.report(&format!("a.json{}", starts.map(|(f, _)| format!(" --output {f}")).concat()), 0);
    for (file, start) in starts {
        assert!(folder.read(file).starts_with(start), "{file}");
    }
}

#[test]
fn directories_and_wildcards_stand_for_their_files() {
    let folder = Folder::new();
    folder.write("._a.json", "a Mac's notes");
    folder.write("notes.txt", "not results");
    let (table, warnings) = folder.report(".", 0);
    assert_says(&(table + &warnings), &["3 machines", "notes.txt: it is not a results file"]);
    std::fs::create_dir(folder.0.path().join("none")).unwrap();
    assert_says(&folder.report("none", 1).1, &["holds no files"]);
    assert_says(&folder.report("?.json", 0).0, &["before: a.json", "after:  b.json"]);
    assert_says(&folder.report("z*.json", 1).1, &["z*.json: there is no such file"]);
}

#[test]
fn a_folder_of_students_and_a_late_file_make_one_class() {
    let folder = Folder::new();
    for student in ["class/student-1/.git", "class/student-2", "class/student-3"] {
        fs::create_dir_all(folder.0.path().join(student)).unwrap();
    }
    folder.write("class/student-1/.git/old.json", "{");
    folder.write("class/student-1/mine.json", &folder.read("a.json"));
    folder.write(
        "class/student-2/mine.txt",
        &format!("My results:\n{}", folder.read("someone/c.JSON")),
    );
    let class = folder.0.path().join("class");
    folder.report(&format!("{} b.json -o class.txt", class.display()), 0);
    let students =
        "- b.json: 1 run.\n- student-1: 1 run.\n- student-2: 1 run.\n- student-3: No file";
    assert_says(&folder.read("class.txt"), &["4 students", "3 machines", students]);
}

#[test]
fn bad_files_are_named_and_the_others_still_make_the_page() {
    let folder = Folder::new();
    folder.write("someone/cut.json", &folder.read("a.json")[..500]);
    folder.write("twice.json", &folder.read("b.json").replace('\n', "\r\n"));
    let (_, errors) = folder.report(". --output class.html", 1);
    assert_says(&errors, &["cut.json: it is cut off"]);
    let page = folder.read("class.html");
    assert_says(&page, &["4 students", "cut.json: it is cut off", "Identical to twice.json"]);

    folder.report("someone/cut.json --output class.html", 1);
    assert_eq!(folder.read("class.html"), page);
}

#[test]
fn an_output_that_cannot_be_written_does_not_stop_the_others() {
    let folder = Folder::new();
    let (_, errors) = folder.report(". -o gone/a.csv -o class.svg -o gone/b.txt -o class.html", 1);
    assert_says(&errors, &["cannot write gone/a.csv", "cannot write gone/b.txt"]);
    assert_says(&folder.read("class.svg"), &["Speed-up over immediate on 3 machines"]);
    // The page from last time lies among the hand-ins now, and is not taken for one.
    assert_eq!(folder.report(". -o class.svg -o class.html", 0).1, "");
}

#[test]
fn an_output_must_not_be_an_input_and_must_suit_the_inputs() {
    let folder = Folder::new();
    let original = folder.read("a.json");
    assert_says(&folder.report("a.json --output someone/../a.json", 2).1, &["would replace"]);
    assert_says(&folder.report("a.json b.json --output x.md", 2).1, &["holds one run"]);
    assert_says(&folder.report(". -o a.json", 2).1, &["would replace"]);
    assert_says(&folder.report("a.json --base vob", 2).1, &["no run timed"]);
    assert_eq!(folder.read("a.json"), original);
}
