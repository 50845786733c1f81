//! Finds the results among files and zip files, from their bytes.

use std::collections::{HashMap, HashSet};
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use itertools::Itertools;
use zip::ZipReadOptions;
use zip::read::{Config, ZipFileEntry};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::{pasted, platforms};
use crate::report::text::sanitize;
use crate::results::{ParseError, Results};
use crate::units::{grouped, memory};

/// The most files and folders in all, with those inside zip files and without hidden ones. Some
/// students hand in a whole project.
pub const MOST_FILES: usize = 200_000;
pub const MOST_RUNS: usize = 10_000;
/// A default run writes less than a hundredth of this.
const LARGEST_RESULTS: u64 = 256 << 20;
const LARGEST_ZIP: u64 = 1 << 30;
/// The most bytes in all, which bounds what small zip files can unpack to.
const MOST_BYTES: u64 = 2 << 30;
/// A course's zip may hold a student's zip, and that may hold one more.
const DEEPEST_ZIP: usize = 3;

/// A file that may hold results, or a zip file of such files.
pub struct InputFile<'a> {
    /// Its name, with any folders before it. A folder's ends in `/`, and its content is not read.
    pub path: String,
    /// Whether the user named this very file, as opposed to a folder that holds it.
    pub named: bool,
    /// Its length, or 0 if that is not known.
    pub size: u64,
    /// Its bytes. They are not read if the name shows that they are no results.
    pub content: io::Result<Box<dyn Read + 'a>>,
}

impl<'a> InputFile<'a> {
    /// A file that the user chose, and that is in memory.
    pub fn new(path: &str, bytes: &'a [u8]) -> Self {
        let size = bytes.len() as u64;
        Self { path: path.into(), named: true, size, content: Ok(Box::new(bytes)) }
    }
}

/// The files together are past a limit, so none is reported.
#[derive(Debug, thiserror::Error)]
pub enum TooMuchInput {
    /// Their number.
    #[error("there are over {} files; give fewer at a time", grouped(MOST_FILES as u64))]
    Files,
    /// The number of runs in them.
    #[error("there are over {} runs; give fewer at a time", grouped(MOST_RUNS as u64))]
    Runs,
    /// Their size.
    #[error("the files unpack to over {}; give fewer at a time", memory(MOST_BYTES))]
    Bytes,
}

/// Why a file is left out. It displays as the cause alone, to follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// It does not exist.
    #[error("there is no such file")]
    Missing,
    /// The system, or the zip file around it, would not give its bytes.
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    /// It is over this many bytes.
    #[error("it is over the limit of {}", memory(*.0))]
    TooLarge(u64),
    /// It is named as a zip file, but is not a whole one.
    #[error("it cannot be opened as a zip file; download or send it again ({0})")]
    BadZip(ZipError),
    /// It is a zip file with nothing in it.
    #[error("it holds no files")]
    EmptyZip,
    /// It is a zip file inside too many others.
    #[error("it is inside {DEEPEST_ZIP} other zip files, which is too deep")]
    TooDeep,
    /// It should be a results file, and is not a good one.
    #[error(transparent)]
    BadResults(ParseError),
    /// It lay among the others, and is some other kind of file.
    #[error(
        "it is not a results file; only the .json file from `cuberace bench`, or its text, is read"
    )]
    OtherKind,
    /// It is an empty folder or a platform's receipt, which shows only that a student exists.
    #[error("no file was handed in")]
    NoHandIn,
}

impl Cause {
    /// Whether a run may be missing from the report because of it.
    pub fn is_error(&self) -> bool {
        !matches!(self, Self::OtherKind | Self::NoHandIn)
    }
}

/// What one file turned out to be. A file in a zip has the zip's path as its folder.
#[derive(Debug)]
pub struct Found {
    pub path: String,
    pub named: bool,
    /// A text file may have several runs pasted into it.
    pub runs: Result<Vec<Results>, Rc<Cause>>,
    /// The name in it, with single spaces. A file that is cut off may still have one.
    pub typed_name: Option<String>,
}

/// The last part of a path, from any system.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What follows the last dot of a file's name, in lower case.
fn extension(path: &str) -> Option<String> {
    file_name(path).rsplit_once('.').map(|(_, extension)| extension.to_lowercase())
}

/// Whether a file in a folder has to be read. Of any other, the name is enough.
pub fn may_hold_results(path: &str) -> bool {
    let is_text = |kind: String| ["zip", "txt", "rtf", "html", "htm"].contains(&kind.as_str());
    is_named_json(path) || extension(path).is_none_or(is_text) && !file_name(path).is_empty()
}

/// An editor or a mail program may have made it `mine.json.txt`.
fn is_named_json(path: &str) -> bool {
    file_name(path).to_lowercase().contains(".json")
}

/// Whether a file or folder is no part of a hand-in: `.git`, or what a Mac adds to a zip file.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && !matches!(name, "." | "..") || name == "__MACOSX"
}

pub fn read_all<'a>(
    files: impl IntoIterator<Item = InputFile<'a>>,
) -> Result<Vec<Found>, TooMuchInput> {
    let mut reader = FileReader::default();
    for file in files {
        reader.add(file, 0)?;
    }
    Ok(without_full_folders(reader.found))
}

/// A folder counts only if it is empty.
fn without_full_folders(mut found: Vec<Found>) -> Vec<Found> {
    let mut full = HashSet::new();
    for file in &found {
        let path = file.path.trim_end_matches(['/', '\\']);
        full.extend(path.match_indices(['/', '\\']).map(|(end, _)| path[..end].to_string()));
    }
    found.retain(|file| {
        !file.path.strip_suffix(['/', '\\']).is_some_and(|path| full.contains(path))
    });
    found
}

/// The inner error spoils one file, and the outer one all of them.
type OneFile<T> = Result<Result<T, Cause>, TooMuchInput>;

#[derive(Default)]
struct FileReader {
    found: Vec<Found>,
    runs: usize,
    bytes: u64,
    /// Of the file that was read last, if it is a damaged results file.
    label_of_broken: Option<String>,
}

impl FileReader {
    /// `depth` is the number of zip files around the file.
    fn add(&mut self, file: InputFile, depth: usize) -> Result<(), TooMuchInput> {
        let (path, named) = (file.path.clone(), file.named);
        let name = file_name(&path);
        // Who selects all of a platform's files does not mean that each one holds results.
        let chosen = named && platforms::find(&[name], 0).is_none();
        let runs = match extension(name).as_deref() {
            _ if name.is_empty() => Err(Cause::NoHandIn),
            Some("zip") if depth == DEEPEST_ZIP => Err(Cause::TooDeep),
            Some("zip") => match self.bytes_of(file, LARGEST_ZIP)? {
                Ok(bytes) => match self.add_zip(&bytes, &path, depth + 1)? {
                    Ok(()) => return Ok(()),
                    Err(cause) => Err(cause),
                },
                Err(cause) => Err(cause),
            },
            _ if chosen || is_named_json(name) => {
                self.runs_in(file)?.map_err(|cause| match cause {
                    // A project has other files in JSON.
                    Cause::BadResults(ParseError::Foreign) if !chosen => Cause::OtherKind,
                    cause => cause,
                })
            }
            _ if may_hold_results(name) => self.runs_in(file)?.map_err(|cause| match cause {
                Cause::BadResults(ParseError::Foreign | ParseError::Empty) | Cause::TooLarge(_) => {
                    if platforms::is_receipt(name) {
                        Cause::NoHandIn
                    } else {
                        Cause::OtherKind
                    }
                }
                cause => cause,
            }),
            _ => Err(Cause::OtherKind),
        };
        self.runs += runs.as_ref().map_or(0, Vec::len);
        let label = runs.iter().flatten().find_map(|run| run.label.clone());
        let words = label
            .or(self.label_of_broken.take())
            .map(|it| sanitize(&it.split_whitespace().join(" ")));
        self.found.push(Found {
            path,
            named,
            runs: runs.map_err(Rc::new),
            typed_name: words.filter(|it| !it.is_empty()),
        });
        match (self.found.len() > MOST_FILES, self.runs > MOST_RUNS) {
            (true, _) => Err(TooMuchInput::Files),
            (_, true) => Err(TooMuchInput::Runs),
            _ => Ok(()),
        }
    }

    fn add_zip(&mut self, bytes: &[u8], zip: &str, depth: usize) -> OneFile<()> {
        let entries = match visible_entries(bytes) {
            Ok(entries) if entries.is_empty() => return Ok(Err(Cause::EmptyZip)),
            Ok(entries) => entries,
            Err(error) => return Ok(Err(Cause::BadZip(error))),
        };
        for (name, entry) in entries {
            let (size, mut archive) = (entry.size(), Cursor::new(bytes));
            let content = entry.with_reader(&mut archive, ZipReadOptions::new());
            let content = content.map(|file| Box::new(file) as _).map_err(io::Error::other);
            let path = format!("{zip}/{name}");
            self.add(InputFile { path, named: false, size, content }, depth)?;
        }
        Ok(Ok(()))
    }

    fn runs_in(&mut self, file: InputFile) -> OneFile<Vec<Results>> {
        let bytes = self.bytes_of(file, LARGEST_RESULTS)?;
        Ok(bytes.and_then(|bytes| {
            pasted::parse(&bytes).map_err(|error| {
                let is_ours = !matches!(error, ParseError::Foreign);
                self.label_of_broken = is_ours.then(|| label_in(&bytes)).flatten();
                Cause::BadResults(error)
            })
        }))
    }

    fn bytes_of(&mut self, file: InputFile, limit: u64) -> OneFile<Vec<u8>> {
        if file.size > limit {
            return Ok(Err(Cause::TooLarge(limit)));
        }
        // A pipe has no size and a zip file may give a wrong one, so the reading is limited too.
        let mut bytes = Vec::new();
        let read = file.content.and_then(|content| content.take(limit + 1).read_to_end(&mut bytes));
        self.bytes += bytes.len() as u64;
        Ok(match read {
            _ if self.bytes > MOST_BYTES => return Err(TooMuchInput::Bytes),
            Ok(length) if length as u64 > limit => Err(Cause::TooLarge(limit)),
            Ok(_) => Ok(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Cause::Missing),
            Err(error) => Err(Cause::Unreadable(error)),
        })
    }
}

/// A zip file's entries, in the order of their names. The second `a.json` becomes `a (2).json`.
/// Of a hidden entry there remains the folder that holds it.
fn visible_entries(bytes: &[u8]) -> Result<Vec<(String, ZipFileEntry<'static>)>, ZipError> {
    // `ZipArchive` would keep only the last of the entries that share a name.
    let mut archive = ZipIterable::try_new(Cursor::new(bytes), Config::default())?;
    let (mut entries, mut times_seen) = (Vec::new(), HashMap::new());
    for entry in archive.files()? {
        let entry = entry?;
        let whole = entry.name()?.replace('\\', "/");
        let shown =
            whole.split_inclusive('/').take_while(|part| !is_hidden(part.trim_end_matches('/')));
        let name: String = shown.collect();
        let times: &mut usize = times_seen.entry(name.clone()).or_default();
        *times += 1;
        match (*times, file_name(&name)) {
            _ if name.is_empty() => {}
            (1, _) => entries.push((name, entry)),
            (_, "") => {}
            (times, file) => {
                let end = name.len() - file.len() + file.find('.').unwrap_or(file.len());
                entries.push((format!("{} ({times}){}", &name[..end], &name[end..]), entry));
            }
        }
        if entries.len() > MOST_FILES {
            break;
        }
    }
    entries.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(entries)
}

/// The label stands near the top of a results file.
fn label_in(bytes: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(bytes);
    let (_, rest) = text.split_once("\"label\":")?;
    serde_json::Deserializer::from_str(rest).into_iter().next()?.ok()
}
