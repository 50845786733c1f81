//! Finds the results among files and zip files, from their bytes.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::results::{self, ParseError, Results};
use crate::units::{grouped, memory};

/// The most files in all, with those inside zip files.
pub const MOST_FILES: usize = 10_000;
/// A default run writes less than a hundredth of this.
const LARGEST_RESULTS: u64 = 256 << 20;
const LARGEST_ZIP: u64 = 1 << 30;
/// The most bytes in all, which bounds what small zip files can unpack to.
const MOST_BYTES: u64 = 2 << 30;
/// A course's zip may hold a student's zip, and that may hold one more.
const DEEPEST_ZIP: usize = 3;

/// A file that may hold results, or a zip file of such files.
pub struct InputFile<'a> {
    /// Its name, with any folders before it.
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
    #[error("it is not a results file; only the .json file from `cuberace bench` is read")]
    OtherKind,
    /// It has the measurements of this other file.
    #[error("it repeats {0}, which is counted once")]
    Repeats(String),
}

impl Cause {
    /// Whether a run may be missing from the report because of it.
    pub fn is_error(&self) -> bool {
        !matches!(self, Self::OtherKind | Self::Repeats(_))
    }
}

/// What one file turned out to be. A file in a zip has the zip's path as its folder.
pub struct Found {
    pub path: String,
    pub results: Result<Results, Cause>,
}

/// The last part of a path, from any system.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What follows the last dot of a file's name, in lower case.
pub fn extension(path: &str) -> Option<String> {
    file_name(path).rsplit_once('.').map(|(_, extension)| extension.to_lowercase())
}

pub fn read_all<'a>(
    files: impl IntoIterator<Item = InputFile<'a>>,
) -> Result<Vec<Found>, TooMuchInput> {
    let mut reader = FileReader::default();
    for file in files {
        reader.count(1)?;
        reader.add(file, 0)?;
    }
    Ok(reader.found)
}

#[derive(Default)]
struct FileReader {
    found: Vec<Found>,
    files: usize,
    bytes: u64,
}

impl FileReader {
    fn count(&mut self, files: usize) -> Result<(), TooMuchInput> {
        self.files += files;
        if self.files > MOST_FILES { Err(TooMuchInput::Files) } else { Ok(()) }
    }

    /// `depth` is the number of zip files around the file.
    fn add(&mut self, file: InputFile, depth: usize) -> Result<(), TooMuchInput> {
        let path = file.path.clone();
        // An editor or a mail program may have made it `mine.json.txt`.
        let expected = file.named || file_name(&path).to_lowercase().contains(".json");
        let results = match extension(&path).as_deref() {
            Some("zip") if depth == DEEPEST_ZIP => Err(Cause::TooDeep),
            Some("zip") => match self.bytes_of(file, LARGEST_ZIP)?.and_then(open_zip) {
                Ok(archive) => return self.add_zip(archive, &path, depth + 1),
                Err(cause) => Err(cause),
            },
            Some(other) if other != "txt" && !expected => Err(Cause::OtherKind),
            _ => self.bytes_of(file, LARGEST_RESULTS)?.and_then(|bytes| {
                results::parse(&bytes).map_err(|error| match error {
                    ParseError::Foreign | ParseError::Empty if !expected => Cause::OtherKind,
                    error => Cause::BadResults(error),
                })
            }),
        };
        self.found.push(Found { path, results });
        Ok(())
    }

    fn add_zip(&mut self, mut archive: Zip, zip: &str, depth: usize) -> Result<(), TooMuchInput> {
        self.count(archive.len())?;
        let before = self.found.len();
        let names = archive.file_names().map(|name| name.unwrap_or_default().into_owned());
        let mut entries: Vec<(String, usize)> = names.zip(0..).collect();
        entries.sort();
        for (name, number) in entries {
            // A zip made on a Mac holds a hidden `._name` beside each file.
            let hidden = |part: &str| part.starts_with('.') && !matches!(part, "." | "..");
            if file_name(&name).is_empty() || name.split(['/', '\\']).any(hidden) {
                continue;
            }
            let entry = archive.by_index(number).map_err(io::Error::other);
            let size = entry.as_ref().map_or(0, |entry| entry.size());
            let content = entry.map(|entry| Box::new(entry) as Box<dyn Read>);
            self.add(
                InputFile { path: format!("{zip}/{name}"), named: false, size, content },
                depth,
            )?;
        }
        if self.found.len() == before {
            self.found.push(Found { path: zip.into(), results: Err(Cause::EmptyZip) });
        }
        Ok(())
    }

    fn bytes_of(
        &mut self,
        file: InputFile,
        limit: u64,
    ) -> Result<Result<Vec<u8>, Cause>, TooMuchInput> {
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

type Zip = ZipArchive<Cursor<Vec<u8>>>;

fn open_zip(bytes: Vec<u8>) -> Result<Zip, Cause> {
    ZipArchive::new(Cursor::new(bytes)).map_err(Cause::BadZip)
}
