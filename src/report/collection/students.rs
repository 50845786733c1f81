//! Gives each file to its student.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::owners::{self, HandedInFile, Place, StudentId};
use super::read::{Cause, Found, file_name};
use super::{Collection, LeftOut, NamedRun, platforms};
use crate::report::text::sanitize;
use crate::results::Results;

/// One row of the class's page.
#[derive(Debug)]
pub struct Student {
    /// No other student has it.
    pub name: String,
    /// Places among the collection's runs.
    pub runs: Vec<usize>,
    /// The files that are no results, such as a report.
    pub other_files: Vec<String>,
    pub(super) id: StudentId,
    pub(super) typed_name: Option<String>,
    /// Whether only a file's own name tells this student from the others.
    pub(super) loose: bool,
}

/// Works out the students of all the files so far. A late file can show whose an earlier one was.
pub fn sort_out(class: &mut Collection, files: &[HandedInFile]) {
    (class.runs, class.students, class.left_out) = Default::default();
    let mut known: HashMap<StudentId, Vec<usize>> = HashMap::new();
    for (HandedInFile { found, .. }, place) in files.iter().zip(owners::places(files)) {
        let student = place.owner.clone().map(|id| {
            let same = known.entry(id.clone()).or_default();
            let student = same.iter().copied().find(|&it| !is_a_namesake(class, it, found, &place));
            student.unwrap_or_else(|| {
                same.push(class.students.len());
                let (name, runs, other_files, typed_name) = Default::default();
                class.students.push(Student {
                    name,
                    runs,
                    other_files,
                    id,
                    typed_name,
                    loose: true,
                });
                class.students.len() - 1
            })
        });
        if let Some(student) = student.map(|student| &mut class.students[student]) {
            student.loose &= place.loose && matches!(student.id, StudentId::Path(_));
            // Of several spellings, one with capitals sorts first.
            student.typed_name =
                student.typed_name.take().into_iter().chain(found.typed_name.clone()).min();
        }
        add_file(class, student, found, &place);
    }
    tidy(class);
}

/// Whether a loose file is someone else's in spite of its name. Many students send a `mine.json`.
fn is_a_namesake(class: &Collection, student: usize, file: &Found, place: &Place) -> bool {
    let Student { runs: earlier, loose, .. } = &class.students[student];
    let is_new = |new: &Results| earlier.iter().all(|&run| class.runs[run].results != *new);
    let has_new_runs = file.runs.as_ref().is_ok_and(|runs| runs.iter().all(is_new));
    place.loose && *loose && !earlier.is_empty() && has_new_runs
}

fn add_file(class: &mut Collection, student: Option<usize>, file: &Found, place: &Place) {
    let (own_name, loose) = (sanitize(&place.file), place.loose);
    match (&file.runs, student) {
        (Ok(runs), Some(student)) => {
            for results in runs {
                let own = &mut class.students[student].runs;
                let is_same = |run: &NamedRun| {
                    run.results == *results && bare_name(&run.own_name) == bare_name(&own_name)
                };
                if own.iter().any(|&run| is_same(&class.runs[run])) {
                    continue;
                }
                own.push(class.runs.len());
                class.runs.push(NamedRun {
                    index: class.runs.len(),
                    student,
                    student_name: String::new(),
                    own_name: own_name.clone(),
                    file: String::new(),
                    name: String::new(),
                    identical: None,
                    results: results.clone(),
                    loose,
                });
            }
        }
        (Ok(_), None) => unreachable!("a file with a run is always someone's"),
        (Err(cause), _) => {
            if let (Cause::OtherKind, Some(student)) = (&**cause, student) {
                class.students[student].other_files.push(own_name.clone());
            }
            let (path, cause, file) = (file.path.clone(), cause.clone(), String::new());
            class.left_out.push(LeftOut { path, file, cause, student, own_name, loose });
        }
    }
}

/// What stays of a file's name when it is sent or downloaded again.
fn bare_name(path: &str) -> &str {
    owners::without_copy_number(owners::stem(file_name(path)))
}

/// Drops what was given twice, and the left-out files that tell the lecturer nothing new.
fn tidy(class: &mut Collection) {
    for student in &mut class.students {
        student.other_files = student.other_files.drain(..).unique().collect();
    }
    let (students, runs) = (&class.students, &class.runs);
    let (mut seen, mut explained) = (HashSet::new(), HashSet::new());
    // The file that best says why a student has no run comes first.
    class
        .left_out
        .sort_by_key(|file| (!file.cause.is_error(), matches!(*file.cause, Cause::NoHandIn)));
    class.left_out.retain(|file| {
        let is_new = seen.insert((file.student, file.own_name.clone()));
        let Some(student) = file.student else {
            let is_other =
                matches!(*file.cause, Cause::OtherKind) && file.own_name != platforms::INDEX;
            return is_new && is_other || file.cause.is_error();
        };
        let own = &students[student].runs;
        let is_replaced =
            own.iter().any(|&run| bare_name(&runs[run].own_name) == bare_name(&file.own_name));
        let is_first = explained.insert(student);
        is_new && !is_replaced && (file.cause.is_error() || is_first && own.is_empty())
    });
}
