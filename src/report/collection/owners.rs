//! Whose each file is. The rule, as `docs/class.md` gives it:
//!
//! A student is the name that the learning platform put in a file's path, else the name that was
//! typed into the file, else its folder, else the file itself.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::platforms;
use super::read::{Cause, Found};

/// Equal for the files of one student.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StudentId {
    /// A learning platform named the student.
    Platform { name: String, id: String },
    /// The name that they typed, in lower case.
    Typed(String),
    /// The way to their folder, or to a loose file without its extension. So `a.json`, `a.pdf`,
    /// `a.zip` and the folder `a` are one student's.
    Path(Vec<String>),
}

/// A file's place in the class.
pub struct Place {
    /// Nobody owns a file such as a list of marks, which lies beside the students' folders.
    pub owner: Option<StudentId>,
    /// Whether the file is in no student's folder, and has no student's name from a platform.
    pub loose: bool,
    /// Its path within the student's hand-in, or from the class's folder if no folder names them.
    pub file: String,
}

/// A file, with its path from the class's folder.
#[derive(Debug)]
pub struct HandedInFile {
    pub found: Found,
    /// Folders and zip files, and last the file. An empty folder ends in an empty part.
    parts: Vec<String>,
    /// The student that a platform named, and the rest of the path.
    platform: Option<(StudentId, String)>,
}

/// Takes the class's folder off files that were given together. It is the deepest that holds them
/// all. In a class of folders, a late folder of loose files is one more student's.
pub fn from_class_folder(found: Vec<Found>, class_has_folders: bool) -> Vec<HandedInFile> {
    let paths = found.iter().map(|file| parts_of(&file.path)).collect_vec();
    let class_depth = |named: bool| {
        let own = paths.iter().zip(&found).filter(|(_, file)| file.named == named);
        let folders = own.map(|(parts, _)| &parts[..parts.len() - 1]).collect_vec();
        let is_shared = |&depth: &usize| {
            folders.iter().map(|it| it.get(depth)).all_equal_value().is_ok_and(|it| it.is_some())
        };
        let depth = (0..).take_while(is_shared).count();
        let has_only_loose_files = folders.iter().all(|folders| folders.len() == depth);
        depth.saturating_sub((class_has_folders && has_only_loose_files).into())
    };
    // In `report class.zip late.json`, the zip file is still the class's folder.
    let depths = [false, true].map(class_depth);
    let file = |(found, mut parts): (Found, Vec<String>)| {
        let depth = depths[usize::from(found.named)];
        let all = parts.iter().map(String::as_str).collect_vec();
        let platform = platforms::find(&all, depth).map(|(at, name)| {
            let id = StudentId::Platform { name: name.student.into(), id: name.id.into() };
            (id, joined([name.rest].iter().chain(&all[at + 1..])))
        });
        HandedInFile { found, parts: parts.split_off(depth), platform }
    };
    found.into_iter().zip(paths).map(file).collect()
}

fn parts_of(path: &str) -> Vec<String> {
    let mut parts = path.split(['/', '\\']).map(String::from).collect_vec();
    let name = parts.pop();
    parts.retain(|part| !matches!(part.as_str(), "" | "."));
    parts.extend(name);
    parts
}

fn joined(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let parts = parts.into_iter().filter(|part| !part.as_ref().is_empty());
    parts.map(|part| part.as_ref().to_owned()).join("/")
}

/// The place of each of a class's files.
pub fn places(files: &[HandedInFile]) -> Vec<Place> {
    let names = names_of(files);
    let mut names_within: HashMap<Vec<String>, HashSet<&StudentId>> = HashMap::new();
    for (file, name) in files.iter().zip(&names) {
        for depth in 1..=file.parts.len() {
            names_within.entry(file.way(depth)).or_default().extend(name);
        }
    }
    let with_runs = files.iter().filter(|file| file.found.runs.is_ok()).collect_vec();
    let ways_to_runs: HashSet<_> = with_runs.iter().map(|it| it.way(it.parts.len())).collect();
    let folders_with_runs: HashSet<_> =
        with_runs.iter().map(|it| it.way(it.parts.len() - 1)).collect();

    let place = |(file, name): (&HandedInFile, &Option<StudentId>)| {
        if let Some((id, rest)) = &file.platform {
            return Place { owner: Some(id.clone()), loose: false, file: rest.clone() };
        }
        // A folder with the names of several students is not one student's.
        let is_ones = |&depth: &usize| names_within[&file.way(depth)].len() < 2;
        let depth = (1..file.parts.len()).find(is_ones).unwrap_or(file.parts.len());
        let (mut way, loose) = (file.way(depth), depth == file.parts.len());
        let cause = file.found.runs.as_ref().err().map(|cause| &**cause);
        if let Some(again) = cause.filter(|_| loose).and_then(|_| sent_again(&way, &ways_to_runs)) {
            way = again;
        }
        let of_folder = names_within[&way].iter().exactly_one().ok().map(|&id| id.clone());
        if let Some(id) = name.clone().or(of_folder) {
            return Place { owner: Some(id), loose: true, file: joined(&file.parts) };
        }
        let is_a_hand_in = match cause {
            _ if !loose || ways_to_runs.contains(&way) => true,
            // The lecturer chose a wrong file.
            _ if file.found.named => false,
            cause => {
                let lies_among_runs = folders_with_runs.contains(&way[..depth - 1]);
                cause.is_some_and(Cause::is_error)
                    || lies_among_runs && file.parts[depth - 1] != platforms::INDEX
            }
        };
        let file = joined(&file.parts[if loose { 0 } else { depth }..]);
        Place { owner: is_a_hand_in.then_some(StudentId::Path(way)), loose, file }
    };
    files.iter().zip(&names).map(place).collect()
}

/// The student that each file names itself. A typed name that only one of a platform's students has
/// typed is that student's.
fn names_of(files: &[HandedInFile]) -> Vec<Option<StudentId>> {
    let typed = |file: &HandedInFile| Some(file.found.typed_name.as_ref()?.to_lowercase());
    let both = files.iter().filter_map(|file| Some((typed(file)?, &file.platform.as_ref()?.0)));
    let typed_by = both.unique().into_group_map();
    let name = |file: &HandedInFile| match (&file.platform, typed(file)) {
        (Some((id, _)), _) => Some(id.clone()),
        (_, Some(name)) if let Some(&[id]) = typed_by.get(&name).map(Vec::as_slice) => {
            Some(id.clone())
        }
        (_, name) => name.map(StudentId::Typed),
    };
    files.iter().map(name).collect()
}

/// The way to the run that has a broken file's name, as a second download has it too.
fn sent_again(way: &[String], runs: &HashSet<Vec<String>>) -> Option<Vec<String>> {
    let (name, folders) = way.split_last()?;
    let name = without_copy_number(name);
    let names = [name.to_owned()].into_iter().chain((1..10).map(|copy| format!("{name} ({copy})")));
    names.map(|name| [folders, &[name]].concat()).filter(|it| runs.contains(it)).exactly_one().ok()
}

/// `mine` for `mine (1)`.
pub fn without_copy_number(stem: &str) -> &str {
    let numbered = stem.strip_suffix(')').and_then(|it| it.rsplit_once('('));
    numbered
        .filter(|(_, number)| number.parse::<u8>().is_ok())
        .map_or(stem, |(name, _)| name.trim_end())
}

impl HandedInFile {
    /// The first parts of its path, without the extension of a file or a zip file.
    fn way(&self, depth: usize) -> Vec<String> {
        let part = |(at, part): (usize, &String)| match at + 1 == self.parts.len() {
            true => stem(part).into(),
            false => part.trim_end_matches(".zip").into(),
        };
        self.parts.iter().enumerate().take(depth).map(part).collect()
    }
}

/// A file's name without its extension, or without `.json.txt`.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem).trim_end_matches(".json")
}
