//! What a lecturer takes away for marking: a table for a spreadsheet, and the sources as files.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use itertools::{Itertools, chain};

use super::marking::{HandedInPath, MarkedCase};
use super::{Class, StudentRow};
use crate::report::collection::Collection;
use crate::report::csv::{self, Fields};
use crate::report::own_paths::source_files;
use crate::report::text::{portable_file_name, sanitize};
use crate::results::{PerFrame, Status, Verdict};

/// The students' own paths as CSV: a row for each student, with some columns for each task.
pub fn marks(files: &Collection) -> anyhow::Result<String> {
    let class = Class::new(files);
    let by_student = class.rows.iter().flat_map(|row| row.paths.iter().map(task_of).unique());
    let tasks = by_student.counts().into_iter().map(|(task, students)| (Reverse(students), task));
    let tasks = tasks.sorted().map(|(_, task)| task).collect_vec();
    let rows = class.rows.iter().map(|student| fields(student, &tasks)).collect_vec();
    Ok(csv::for_spreadsheet(&csv::table(&rows, rows.first().unwrap_or(&Fields::default()))?))
}

/// A path's name without its ending, so that `mine.c` and `Mine.js` are one task.
fn task_of(path: &HandedInPath) -> String {
    let name = sanitize(&path.path.name.0).to_lowercase();
    csv::without_formulas(name.rsplit_once('.').map_or(&name, |(stem, _)| stem))
}

fn fields(student: &StudentRow, tasks: &[String]) -> Fields {
    let mut row = Fields::default();
    row.text("student", Some(&student.student.name));
    for task in tasks {
        let versions = student.paths.iter().filter(|path| task_of(path) == *task).collect_vec();
        let path = versions.iter().copied().max_by_key(|it| it.path.verdict == Verdict::Passed);
        add_task(&mut row, task, path, versions.len());
    }
    let runs = || student.runs.iter().map(|it| it.run);
    row.text("renderer", Some(&runs().map(|run| run.results.gl.name()).unique().join(" / ")));
    let identical = student.runs.iter().filter_map(|it| it.identical.as_deref());
    row.text("identical_times", Some(&identical.unique().join(" ")));
    row.text("files_left_out", Some(&student.faults.join(" ")));
    row
}

/// A cell of counts has one for each case of the path.
fn add_task(row: &mut Fields, task: &str, path: Option<&HandedInPath>, versions: usize) {
    let mut add =
        |column: &str, text: Option<String>| row.text(&format!("{task}_{column}"), text.as_deref());
    let judgement = path.map(HandedInPath::judgement);
    let cases = || path.into_iter().flat_map(|path| &path.cases);
    let counts = |count: fn(PerFrame) -> u64| {
        let timed = cases().filter(|case| case.result.status() == Status::Ok);
        Some(timed.filter_map(|case| case.result.per_frame.map(count)).dedup().join(" / "))
    };
    let uses = path.and_then(|path| Some(path.uses.as_ref()?.in_words()));
    let which =
        path.filter(|_| versions > 1).map(|it| format!("{}, of {versions} sources", it.name()));
    add("verdict", Some(judgement.as_ref().map_or("no path".into(), |it| it.verdict.clone())));
    add("draws", counts(|frame| frame.draw_calls));
    add("bytes", counts(|frame| frame.bytes_sent));
    add("set_up_uses", uses.as_ref().map(|[set_up, _]| set_up.clone()));
    add("frame_uses", uses.map(|[_, frame]| frame));
    add("source", Some(chain!(path.and_then(|path| path.origin.clone()), which).join(". ")));
    add("scene", cases().next().map(MarkedCase::scene));
    add("reason", judgement.and_then(|it| it.headline));
}

/// The source of a path that was handed in, and where to save it.
pub struct SourceFile<'a> {
    /// Folders, and then the file's name. Each is one plain name, and no two files have the same.
    pub place: Vec<String>,
    /// The source, to the last byte.
    pub text: &'a str,
}

/// Every student's sources, in a folder for each student.
pub fn sources(files: &Collection) -> Vec<SourceFile<'_>> {
    let (mut taken, mut sources) = (HashSet::new(), Vec::new());
    for student in Class::new(files).rows {
        let name = portable_file_name(&student.student.name);
        let mut names = [name.clone()].into_iter().chain((2..).map(|n| format!("{name} ({n})")));
        let folder = names.find(|name| taken.insert(name.to_lowercase()));
        let mut written: HashMap<String, &str> = HashMap::new();
        for HandedInPath { path, .. } in student.paths {
            // Each file keeps its name, so that the assignment's commands work in its folder.
            let in_version = |version: usize| {
                let version = (version > 1).then(|| format!("version-{version}"));
                let file = |(place, text)| SourceFile {
                    place: chain!(folder.clone(), version.clone(), place).collect(),
                    text,
                };
                source_files(path).map(file).collect_vec()
            };
            let key = |file: &SourceFile| file.place.join("/").to_lowercase();
            let fits =
                |file: &SourceFile| written.get(&key(file)).is_none_or(|it| *it == file.text);
            let files = (1..).map(in_version).find(|files| files.iter().all(fits));
            let files = files.into_iter().flatten().unique_by(key);
            sources.extend(files.filter(|file| written.insert(key(file), file.text).is_none()));
        }
    }
    sources
}
