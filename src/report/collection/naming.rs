//! What to call each file and run. A report gets passed around, so a folder's name is used only
//! when the files' own names cannot tell the students apart.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::read::{Cause, Found, extension, file_name};
use crate::report::text::sanitize;

/// What a student might hand in instead of the results file.
const MISTAKEN_FOR_RESULTS: [&str; 10] =
    ["csv", "html", "htm", "md", "svg", "txt", "7z", "rar", "tar", "gz"];

/// What one file goes by.
pub struct FileNames {
    /// No other file has it.
    pub file: String,
    /// The student's folder, if file names repeat.
    student: Option<String>,
}

impl FileNames {
    /// The names that the file's run could go by, the best first.
    pub fn for_run(&self, label: Option<String>) -> Vec<String> {
        let own = self.student.iter().chain([&self.file]).cloned();
        match label {
            Some(label) => [label.clone()]
                .into_iter()
                .chain(own.map(|own| format!("{label} ({own})")))
                .collect(),
            None => own.collect(),
        }
    }
}

/// Names the files. Screenshots, reports and the like are dropped if their student also has a run.
pub fn name_files(found: Vec<Found>) -> Vec<(Found, FileNames)> {
    let folders = student_folders(&found);
    let with_run: HashSet<String> = (found.iter().zip(&folders))
        .filter_map(|(file, folders)| folders.first().filter(|_| file.results.is_ok()).cloned())
        .collect();
    let is_extra = |(file, folders): &(Found, Vec<String>)| {
        is_unrelated(file) && folders.first().is_some_and(|student| with_run.contains(student))
    };
    let kept = found.into_iter().zip(folders).filter(|file| !is_extra(file)).collect_vec();

    let stem = |path: &str| file_name(path).split('.').next().map(str::to_lowercase);
    let places = kept.iter().map(|(file, folders)| (stem(&file.path), folders)).unique();
    let names_repeat = !places.map(|(stem, _)| stem).all_unique();
    let student = |folders: &[String]| folders.first().filter(|_| names_repeat).map(|f| tidy(f));
    let choices = kept.iter().map(|(file, folders)| {
        let name = sanitize(file_name(&file.path));
        let Some(student) = student(folders) else { return vec![name] };
        let whole = folders.iter().map(|folder| tidy(folder)).join("/");
        vec![format!("{student}/{name}"), format!("{whole}/{name}")]
    });
    let files = distinct(&choices.collect_vec());
    let named = kept.into_iter().zip(files);
    named
        .map(|((found, folders), file)| (found, FileNames { file, student: student(&folders) }))
        .collect()
}

fn is_unrelated(file: &Found) -> bool {
    matches!(file.results, Err(Cause::OtherKind))
        && !extension(&file.path).is_some_and(|kind| MISTAKEN_FOR_RESULTS.contains(&&*kind))
}

/// Each file's folders, from its student's on. The class's folder is taken to be the one above
/// the file that has the most folders in it.
fn student_folders(found: &[Found]) -> Vec<Vec<String>> {
    let folders_of = |file: &Found| {
        let parts = file.path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
        parts.dropping_back(1).map(String::from).collect_vec()
    };
    let all = found.iter().map(folders_of).collect_vec();
    let is_shared = |depth: &usize| {
        all.iter().map(|f| f.get(*depth)).all_equal_value().is_ok_and(|f| f.is_some())
    };
    let shared = (0..).take_while(is_shared).count();

    let mut children: HashMap<&[String], HashSet<&String>> = HashMap::new();
    for (_, folders) in found.iter().zip(&all).filter(|(file, _)| !is_unrelated(file)) {
        for (depth, folder) in folders.iter().enumerate() {
            children.entry(&folders[..depth]).or_default().insert(folder);
        }
    }
    let from_student = |folders: &Vec<String>| {
        let siblings = |depth: &usize| children.get(&folders[..*depth]).map_or(0, HashSet::len);
        let depth = (shared..folders.len()).rev().max_by_key(siblings);
        depth.map_or(Vec::new(), |depth| folders[depth..].to_vec())
    };
    all.iter().map(from_student).collect()
}

/// A folder's name without `.zip`, and without Moodle's `_123456_assignsubmission_file_`.
fn tidy(folder: &str) -> String {
    let moodle =
        folder.split_once("_assignsubmission_").and_then(|(name, _)| name.rsplit_once('_'));
    sanitize(moodle.map_or(folder.trim_end_matches(".zip"), |(name, _number)| name))
}

/// For each list of names, the first that no other list has, or else its last with a number.
pub fn distinct(choices: &[Vec<String>]) -> Vec<String> {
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
