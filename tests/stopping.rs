//! Ctrl-C, and the earlier files that it must not cost.

mod common;

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::Duration;

use common::desktop::{Running, eventually};
use common::{Ended, cuberace};
use cuberace::results::{Status, parse};

/// The files directly in a folder.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter_map(|path| Some((path.clone(), fs::read(path).ok()?))).collect()
}

/// Sends Ctrl-C ever later, until the way in which the program ends passes a test. How long the
/// program takes to get anywhere is the machine's business.
fn interrupt_until(line: &str, folder: &Path, test: impl Fn(&Ended) -> bool) -> Ended {
    let mut wait = Duration::from_millis(200);
    eventually(line, || {
        let program = Running::spawn(cuberace(line).current_dir(folder));
        std::thread::sleep(wait);
        wait = wait.mul_f64(1.5);
        program.signal("INT");
        Some(program.finish()).filter(&test)
    })
}

#[test]
fn a_partial_run_is_saved_beside_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.json"), "earlier").unwrap();
    let line = "bench --mode vbo --batch merged --cubes 50 --size 160x90 --seconds 1000 \
                --output a.json --output new.json";
    let ended = interrupt_until(line, folder.path(), |ended| ended.code == Some(0));
    assert!(ended.stdout.contains("Partial") && ended.stderr.contains("a.partial.json"));
    assert_eq!(fs::read(folder.path().join("a.json")).unwrap(), b"earlier");
    for name in ["a.partial.json", "new.json"] {
        let results = parse(&fs::read(folder.path().join(name)).unwrap()).unwrap();
        assert!(results.partial && results.results[0].status() == Status::Ok);
    }
}

#[test]
fn before_the_first_round_it_says_that_it_was_stopped() {
    let folder = tempfile::tempdir().unwrap();
    // One round of these frames would take minutes.
    let line = "bench --mode vbo --cubes 5000 --size 160x90 --frames 10M --output a.json";
    let ended = interrupt_until(line, folder.path(), |ended| ended.stderr.contains("will take"));
    assert!(
        ended.expect(130).is_empty() && ended.stderr.contains("Stopped before the first round")
    );
    assert!(files(folder.path()).is_empty());
}

#[test]
fn a_check_replaces_an_earlier_one_only_when_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let check = |label: &str| {
        let mut command = cuberace(&format!("check --quick --output . --label {label}"));
        command.current_dir(&folder);
        command
    };
    Ended::from(check("first").output().unwrap()).expect(0);
    let earlier = files(folder.path());

    let mut program = Running::spawn(&mut check("second"));
    let mut lines = BufReader::new(program.child().stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("compat")));
    program.signal("INT");
    let ended = program.finish();
    assert!(ended.expect(130).contains("partial-1") && ended.stderr.contains("left as it was"));
    assert!(
        files(folder.path()) == earlier && folder.path().join("partial-1/compat.json").exists()
    );
    let page = fs::read_to_string(folder.path().join("partial-1/index.html")).unwrap();
    assert!(page.contains("did not run to its end") && !page.contains("right picture"));

    Ended::from(check("third").output().unwrap()).expect(0);
    let later = files(folder.path());
    assert!(later.keys().eq(earlier.keys()) && !folder.path().join("partial-2").exists());
    let sweep = parse(&later[&folder.path().join("sweep.json")]).unwrap();
    assert_eq!(sweep.label.as_deref(), Some("third, sweep"));
}

#[test]
fn a_check_leaves_files_that_are_not_its_own() {
    for name in ["index.html", "core.json"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        let ended = Ended::from(
            cuberace("check --quick --output .").current_dir(&folder).output().unwrap(),
        );
        assert!(ended.expect(1).is_empty() && ended.stderr.contains("is not from a check"));
        assert_eq!(files(folder.path()).into_values().collect::<Vec<_>>(), [b"mine"]);
    }
}
