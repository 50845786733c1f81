//! A user's own path in C or C++: compiled, loaded into this process, and watched from another.

mod activity;
mod compile;
mod crash;
mod functions;
mod header;
mod heap;
mod library;
mod objects;
mod path;
mod source;
mod supervise;
mod supervised;
mod watcher;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::draw::Mode;
use crate::draw::own::Mistake;
use crate::results::Verdict;
use activity::Activity;
pub use header::header;
use path::Compiled;
pub use source::Source;
pub use supervise::{Failure, Supervisor};
pub use supervised::end_process;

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
        supervised::begin(Path::new(&file));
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

    /// Says that the user's code is done with, so that nothing after this is blamed on it.
    pub fn end_blame(&self) {
        self.activity.clear();
    }

    /// Compiles a file. An error means that there is no compiler that works.
    pub fn build(&self, source: &Source) -> Result<Built> {
        let folder = self.folder.join(format!("{:08x}", source.checksum()));
        let (file_name, text) = (&source.file_name, &source.text);
        let (mode, mistake, warnings) = match compile::compile(source, &folder)? {
            compile::Outcome::Libraries { warnings } => {
                let code = Compiled::new(self.clone(), source.clone(), &folder);
                (Mode::own(file_name, text, code), None, warnings)
            }
            compile::Outcome::Errors(reason) => {
                let mistake = Mistake::new(Verdict::DoesNotCompile, reason);
                (Mode::own(file_name, text, mistake.clone()), Some(mistake), String::new())
            }
        };
        Ok(Built {
            mode: Mode { headers: source.headers.clone().leak(), ..mode },
            mistake,
            warnings,
        })
    }
}
