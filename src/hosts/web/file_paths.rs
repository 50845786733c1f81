//! Finds a dropped file by its path, of which a browser tells only the end.

use std::path::{Path, PathBuf};

use itertools::Itertools;

pub const NOT_OPEN: &str = "a page cannot open a file by itself; drop it here, or use Choose files";

/// The folders and the file name of a path from any system, with `.` and `..` worked out.
pub fn parts(path: &Path) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.to_str().unwrap_or_default().split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts
}

/// A browser tells only the end of a path. So two paths match if one is the end of the other, and
/// the best matches are those that agree the furthest.
pub fn best_matches<'a>(paths: impl Iterator<Item = &'a Path>, wanted: &Path) -> Vec<&'a Path> {
    let wanted = parts(wanted);
    let matching = paths.filter(|path| {
        let own = parts(path);
        !own.is_empty() && (own.ends_with(&wanted) || wanted.ends_with(&own))
    });
    matching.max_set_by_key(|path| (parts(path).len().min(wanted.len()), parts(path) == wanted))
}

/// A file that comes again, perhaps without its folders, is a new version of the one that is kept.
pub fn path_to_keep<T>(kept: &[(PathBuf, T)], name: &str) -> PathBuf {
    let longer = kept.iter().map(|(path, _)| path.as_path()).filter(|path| path.ends_with(name));
    match best_matches(longer, name.as_ref())[..] {
        [only] => only.into(),
        _ => name.into(),
    }
}

pub fn keep<T>(kept: &mut Vec<(PathBuf, T)>, path: PathBuf, file: T) -> String {
    let text = path.display().to_string();
    match kept.iter_mut().find(|(own, _)| *own == path) {
        Some((_, old)) => *old = file,
        None => kept.push((path, file)),
    }
    text
}
