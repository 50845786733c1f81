//! What to call each student, run and file. No two of a kind have the same name.

use std::collections::HashMap;

use itertools::Itertools;

use super::owners::StudentId;
use super::{Collection, NamedRun, Student};
use crate::report::text::sanitize;

/// Names everything afresh, since a late hand-in can take a name that was free.
pub fn assign(files: &mut Collection) {
    let wanted = files.students.iter().map(|student| choices(student, &files.runs));
    let names = distinct(&wanted.collect_vec());
    files.students.iter_mut().zip(names).for_each(|(student, name)| student.name = name);

    let students = &files.students;
    let full_name = |student: Option<usize>, loose: bool, file: &str| {
        let owner = student.filter(|_| !loose).map(|student| students[student].name.as_str());
        owner.into_iter().chain([file]).filter(|part| !part.is_empty()).join("/")
    };
    for file in &mut files.left_out {
        file.file = full_name(file.student, file.loose, &file.own_name);
    }
    let wanted =
        files.runs.iter().map(|run| vec![full_name(Some(run.student), run.loose, &run.own_name)]);
    let names = distinct(&wanted.collect_vec());
    for (run, file) in files.runs.iter_mut().zip(names) {
        let student = &students[run.student];
        run.name = if student.runs.len() == 1 { student.name.clone() } else { file.clone() };
        run.student_name = student.name.clone();
        run.file = file;
    }
}

/// The names that a student could go by, the best first.
fn choices(student: &Student, runs: &[NamedRun]) -> Vec<String> {
    let names = match (&student.id, student.runs.first()) {
        (StudentId::Platform { name, id }, _) if id.is_empty() => vec![name.clone()],
        (StudentId::Platform { name, id }, _) => vec![name.clone(), format!("{name} ({id})")],
        (StudentId::Typed(name), _) => vec![student.typed_name.as_ref().unwrap_or(name).clone()],
        (StudentId::Path(_), Some(&run)) if student.loose => vec![runs[run].own_name.clone()],
        (StudentId::Path(path), _) => vec![path.join("/")],
    };
    names.iter().map(|name| sanitize(name)).collect()
}

/// For each list of names, the first that no other list has, or else its last with a number.
fn distinct(choices: &[Vec<String>]) -> Vec<String> {
    let lists_with = choices.iter().flat_map(|names| names.iter().unique()).counts();
    let mut taken: HashMap<&String, usize> = HashMap::new();
    let chosen = choices.iter().filter_map(|names| {
        let name = names.iter().find_or_last(|name| lists_with[name] == 1)?;
        Some(match *taken.entry(name).and_modify(|times| *times += 1).or_insert(1) {
            1 => name.clone(),
            number => format!("{name} ({number})"),
        })
    });
    chosen.collect()
}
