//! Remembers what cuberace has written, so that it can tell such a file from one that holds
//! someone's work. A CSV file or a picture has no place for a mark, so the list is kept apart: a
//! line for each file, with its length and its checksum.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Notes the contents of a file that was just written. If that fails, the file only needs
/// `--force` next time.
pub fn remember(contents: &[u8]) {
    let list = File::options().append(true).create(true).open(list());
    let _ = list.and_then(|mut list| list.write_all(line(contents).as_bytes()));
}

/// Whether a file holds just what cuberace once wrote, under whatever name.
pub fn is_unchanged(file: &Path) -> io::Result<bool> {
    let list = fs::read_to_string(list()).unwrap_or_default();
    // The length settles it for most files, however large they are.
    let length = format!("{} ", file.metadata()?.len());
    let mut as_long =
        list.split_inclusive('\n').filter(|known| known.starts_with(&length)).peekable();
    Ok(as_long.peek().is_some() && {
        let line = line(&fs::read(file)?);
        as_long.any(|known| known == line)
    })
}

fn line(contents: &[u8]) -> String {
    format!("{} {:08x}\n", contents.len(), crc32fast::hash(contents))
}

/// In the user's cache folder. A phone's shell or a container may have none.
fn list() -> PathBuf {
    let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };
    let given = std::env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let cache = given.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    let folder = cache.map(|cache| cache.join("cuberace"));
    match folder.filter(|folder| fs::create_dir_all(folder).is_ok()) {
        Some(folder) => folder.join("written"),
        None => std::env::temp_dir().join("cuberace-written"),
    }
}
