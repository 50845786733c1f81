//! What a lecturer takes away for marking: a table for a spreadsheet, and the sources as files.

use std::collections::{HashMap, HashSet};

use itertools::{Itertools, chain};

use super::marking::{HandedInPath, MarkedCase};
use super::{Class, StudentRow};
use crate::report::collection::Collection;
use crate::report::csv::{self, Fields};
use crate::report::own_paths::source_files;
use crate::report::text::portable_file_name;

/// The students' own paths as CSV: a row for each line that the class's page has, and one for
/// each student without a path.
pub fn marks(files: &Collection) -> anyhow::Result<String> {
    let class = Class::new(files);
    let mut rows = Vec::new();
    for student in &class.rows {
        rows.extend(student.paths.is_empty().then(|| fields(student, None, None)));
        for path in &student.paths {
            rows.extend(path.cases.is_empty().then(|| fields(student, Some(path), None)));
            rows.extend(path.cases.iter().map(|case| fields(student, Some(path), Some(case))));
        }
    }
    Ok(csv::for_spreadsheet(&csv::table(&rows)?))
}

fn fields(student: &StudentRow, path: Option<&HandedInPath>, case: Option<&MarkedCase>) -> Fields {
    let mut row = Fields::default();
    row.text("student", Some(&student.student.name));
    row.text("path", path.map(HandedInPath::name).as_deref());
    row.value("verdict", Some(path.map_or("no path".into(), |path| path.judgement().verdict)));
    row.text("case", case.map(MarkedCase::name).as_deref());
    let frame = case.and_then(|case| case.result.per_frame);
    row.value("draw_calls", frame.map(|frame| frame.draw_calls));
    row.value("bytes_sent", frame.map(|frame| frame.bytes_sent));
    let speedup = case.and_then(|case| Some(case.base?.1));
    row.value("speedup", speedup.map(|speedup| speedup.value));
    row.text("speedup_over", case.and_then(MarkedCase::base_name).as_deref());
    row.value("speedup_low", speedup.map(|speedup| speedup.low));
    row.value("speedup_high", speedup.map(|speedup| speedup.high));
    row.value("frame_ms", case.and_then(|case| Some(case.result.timings()?.frame_ms.value)));
    row.value("status", case.map(|case| case.result.status()));
    let of_path = path.and_then(|it| it.path.reason.as_ref()?.lines().next());
    row.text("reason", case.and_then(|case| case.result.reason()).or(of_path));
    row.text("conditions", case.map(MarkedCase::conditions).as_deref());
    let run = case.map(|case| case.run).or(path.map(|path| path.run));
    row.text("renderer", run.map(|run| run.results.gl.name()).as_deref());
    row.value("software", run.map(|run| run.results.gl.software));
    row.text("browser", run.and_then(|run| run.results.host.browser.as_deref()));
    row.text("file", run.map(|run| run.file.as_str()));
    row.value("identical_group", run.and_then(|run| Some(run.identical? + 1)));
    row.text("files_left_out", Some(&student.faults.join(" ")));
    row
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
