//! The runs in a set of files, as a lecturer gets them from a class.

mod naming;
mod read;

use super::base::BaseChoice;
use super::overview;
use crate::results::Results;
pub use read::{Cause, InputFile, MOST_FILES, TooMuchInput};

/// Runs from several files, and what became of the files that gave none.
#[derive(Debug)]
pub struct Collection {
    pub(super) runs: Vec<NamedRun>,
    pub(super) base: Option<BaseChoice>,
    left_out: Vec<LeftOut>,
}

/// The results of one file.
#[derive(Debug)]
pub struct NamedRun {
    /// The file's name, after its student's folder if file names repeat.
    pub file: String,
    /// The run's label, or else its student's folder or its file's name. No other run has it.
    pub name: String,
    pub results: Results,
}

/// A file that adds nothing to the report.
#[derive(Debug)]
pub struct LeftOut {
    /// Its whole path. It may name people, so it stays out of pages and tables.
    pub path: String,
    /// Its name, after its student's folder if file names repeat.
    pub file: String,
    /// Why it is left out.
    pub cause: Cause,
}

impl Collection {
    /// Reads results files, and zip files of them. A bad file is left out and spoils no other.
    pub fn read<'a>(files: impl IntoIterator<Item = InputFile<'a>>) -> Result<Self, TooMuchInput> {
        let mut collection = Self { runs: Vec::new(), base: None, left_out: Vec::new() };
        let mut wanted_names = Vec::new();
        for (found, names) in naming::name_files(read::read_all(files)?) {
            let cause = match found.results {
                Err(cause) => cause,
                Ok(results) => match collection.runs.iter().find(|run| run.repeats(&results)) {
                    Some(first) => Cause::Repeats(first.file.clone()),
                    None => {
                        wanted_names.push(names.for_run(overview::label(&results)));
                        let (file, name) = (names.file, String::new());
                        collection.runs.push(NamedRun { file, name, results });
                        continue;
                    }
                },
            };
            collection.left_out.push(LeftOut { path: found.path, file: names.file, cause });
        }
        for (run, name) in collection.runs.iter_mut().zip(naming::distinct(&wanted_names)) {
            run.name = name;
        }
        Ok(collection)
    }

    /// How many runs it holds.
    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// Fails if it holds no run.
    pub fn require_runs(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            !self.runs.is_empty(),
            "no file held results, so there is nothing to report"
        );
        Ok(())
    }

    /// The files that add nothing, each with its cause.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// Takes speed-ups against the chosen case in each run that timed it, and says if any did.
    pub fn choose_base(&mut self, base: BaseChoice) -> bool {
        let changed = self.runs.iter_mut().map(|run| base.apply(&mut run.results.results));
        let any = changed.filter(|&changed| changed).count() > 0;
        self.base = Some(base);
        any
    }
}

impl NamedRun {
    /// Whether `other` has this run's measurements, under whatever label.
    fn repeats(&self, other: &Results) -> bool {
        let measured = other.results.iter().any(|result| result.timings().is_some());
        if measured { self.results.results == other.results } else { self.results == *other }
    }
}
