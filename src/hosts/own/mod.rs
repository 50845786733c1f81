//! A user's own path in C or C++: compiled, loaded into this process, and watched from another.

mod activity;
mod compile;
mod crash;
mod functions;
mod header;
mod hints;
mod library;
mod objects;
mod path;
mod starts;
mod supervise;
mod watcher;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::draw::Mode;
use crate::draw::own::Mistake;
use crate::results::Language;
use crate::results::{MAX_SOURCE_BYTES, Verdict};
use activity::Activity;
pub use header::header;
use path::Compiled;
pub use starts::Start;
pub use supervise::{Failure, Supervisor};

/// The text of a user's file, in UTF-8 or, after a byte-order mark, UTF-16.
pub fn read_source(file_name: &str) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(file_name)?.take(2 * MAX_SOURCE_BYTES as u64 + 3).read_to_end(&mut bytes)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let limit = MAX_SOURCE_BYTES / 1000;
        ensure!(text.len() <= MAX_SOURCE_BYTES, "it is larger than the limit of {limit} kB");
        Ok(text.into_owned())
    };
    read().with_context(|| format!("cannot read {file_name}"))
}

/// Where a supervised process keeps what it compiles, and tells what it is doing.
#[derive(Clone)]
pub struct Workspace {
    folder: PathBuf,
    activity: &'static Activity,
}

/// A file that has been through the compiler.
pub struct Built {
    /// If it did not compile, each case of this mode says why.
    pub mode: Mode,
    /// The compiler's errors.
    pub mistake: Option<Mistake>,
    /// Its warnings, unless the file had been compiled already.
    pub warnings: String,
}

impl Workspace {
    /// That of this process, if a [`Supervisor`] started it.
    pub fn of_this_process() -> Result<Option<Self>> {
        let Some(file) = std::env::var_os(supervise::ACTIVITY_VARIABLE) else { return Ok(None) };
        Self::around(Path::new(&file)).map(Some)
    }

    /// The one in the folder of a file that exists, which it tells its activity in.
    pub fn around(file: &Path) -> Result<Self> {
        let activity = Activity::map(file).context("cannot reach the process that watches this")?;
        Ok(Self { folder: file.with_file_name(""), activity })
    }

    /// A folder that lasts while the program is started again.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The cases that have ended an earlier process, the last one last.
    pub fn failures(&self) -> Vec<Failure> {
        supervise::failures(&self.folder)
    }

    /// Compiles a file's text. An error means that no compiler could be run.
    pub fn build(&self, file_name: &str, source: &str) -> Result<Built> {
        let named = Mode::only_named(file_name);
        let language = Language::of_file(file_name).context("it is not a C or C++ file")?;
        let name = named.name().0;
        let checksum = crc32fast::hash(format!("{name}\n{source}").as_bytes());
        let folder = self.folder.join(format!("{checksum:08x}"));
        let includes = std::path::absolute(file_name)?.with_file_name("");
        let file = compile::Source { name: &name, text: source, language, includes: &includes };
        Ok(match compile::compile(&file, &folder)? {
            compile::Outcome::Libraries { warnings } => {
                let code = Compiled::new(self.clone(), checksum, &folder);
                Built { mode: Mode::own(file_name, source, code), mistake: None, warnings }
            }
            compile::Outcome::Errors(reason) => {
                let mistake = Mistake::new(Verdict::DoesNotCompile, reason);
                let mode = Mode::own(file_name, source, mistake.clone());
                Built { mode, mistake: Some(mistake), warnings: String::new() }
            }
        })
    }
}
