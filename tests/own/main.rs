//! A user's own path in C, as a student meets it.

mod causes;
#[path = "../common/mod.rs"]
mod common;
mod correct;
mod harm;
mod mistakes;
mod window;

use std::fs;

use common::{Ended, SIZE, cuberace};
use cuberace::results::{self, CaseResult, OwnPathResult, Results};
use tempfile::TempDir;

/// The end of the `vbo` start's draw call.
const DRAW: &str = "scene->index_count, GL_UNSIGNED_INT, 0);";
/// The start of its frame.
const FRAME: &str = "void draw_frame(const Scene *scene) {";

/// A student's folder.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::with_prefix("Zoë's paths ").unwrap())
    }

    fn execute(&self, line: &str) -> Ended {
        cuberace(line).current_dir(&self.0).output().unwrap().into()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// What `cuberace new` writes.
    fn start(&self, from: &str) -> String {
        self.execute(&format!("new start.c --force --from {from}")).expect(0);
        fs::read_to_string(self.0.path().join("start.c")).unwrap()
    }

    /// Runs a quick `bench`, which must end with `code`.
    #[track_caller]
    fn bench(&self, flags: &str, code: i32) -> Results {
        let ended = self.execute(&format!("bench --frames 1 --size {SIZE} --format json {flags}"));
        results::parse(ended.expect(code).as_bytes()).unwrap()
    }
}

/// A text with one part of it changed.
#[track_caller]
fn changed(source: &str, old: &str, new: &str) -> String {
    assert!(source.contains(old), "{old}");
    source.replacen(old, new, 1)
}

/// A source with some code at the start of its frame.
fn in_frame(source: &str, code: &str) -> String {
    changed(source, FRAME, &format!("{FRAME} {code}"))
}

/// The number of the first line that has some text.
fn line_of(source: &str, text: &str) -> usize {
    1 + source.lines().position(|line| line.contains(text)).unwrap()
}

fn path<'a>(results: &'a Results, name: &str) -> &'a OwnPathResult {
    results.own_paths.iter().find(|path| path.name.0 == name).unwrap()
}

fn cases<'a>(results: &'a Results, name: &str) -> Vec<&'a CaseResult> {
    results.results.iter().filter(|result| result.case.mode.0 == name).collect()
}
