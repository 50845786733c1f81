//! The files handed to `cuberace report`.

use anyhow::bail;

use super::text::sanitize;
use super::{Format, before_after, class, csv, overview, page, with_newline};
use crate::results::Results;

/// Runs from several files, and what became of the files that gave none.
#[derive(Debug, Default)]
pub struct Collection {
    runs: Vec<Run>,
    left_out: Vec<String>,
}

/// The results of one file.
#[derive(Debug)]
pub struct Run {
    /// The file's name, without its directory.
    pub file: String,
    /// The run's label or else the file's name, numbered if another run has it too.
    pub name: String,
    pub results: Results,
}

impl Collection {
    /// Adds the results of the file named `file`. If they repeat an earlier file's measurements,
    /// under whatever label, they are left out and that file's name is returned.
    pub fn add(&mut self, file: &str, results: Results) -> Option<String> {
        let file = sanitize(file);
        let measured = results.results.iter().any(|result| result.timings().is_some());
        let repeats = |run: &&Run| match measured {
            true => run.results.results == results.results,
            false => run.results == results,
        };
        if let Some(first) = self.runs.iter().find(repeats).map(|run| run.file.clone()) {
            self.left_out.push(format!("{file}: it repeats {first}, which is counted once"));
            return Some(first);
        }
        let wanted = overview::label(&results).unwrap_or_else(|| file.clone());
        let mut name = wanted.clone();
        for number in 2.. {
            if self.runs.iter().all(|run| run.name != name) {
                break;
            }
            name = format!("{wanted} ({number})");
        }
        self.runs.push(Run { file, name, results });
        None
    }

    /// Notes a file that gave no results, for the page to name.
    pub fn refuse(&mut self, file: &str, error: &dyn std::fmt::Display) {
        self.left_out.push(sanitize(&format!("{file}: {error}")));
    }

    /// Whether `format` can hold more than one run.
    pub fn holds_several(format: Format) -> bool {
        matches!(format, Format::Table | Format::Csv | Format::Html)
    }

    /// The runs as text that ends in a newline. As a table, two runs are a before and an after,
    /// and more are a summary. It fails if there is no run, or several that `format` cannot hold.
    pub fn render(&self, format: Format) -> anyhow::Result<String> {
        Ok(with_newline(match (self.runs.as_slice(), format) {
            ([], _) => bail!("no file held results, so there is nothing to report"),
            ([run], Format::Html) => page::of_run(&run.results, &self.left_out)?,
            ([run], _) => super::render(&run.results, format)?,
            (runs, Format::Html) => page::of_class(runs, &self.left_out)?,
            (runs, Format::Csv) => csv::render(runs.iter().map(|r| (Some(&*r.file), &r.results)))?,
            // Two that are left of a larger set were not meant as a before and an after.
            ([before, after], Format::Table) if self.left_out.is_empty() => {
                before_after::render(before, after)
            }
            (runs, Format::Table) => class::summary(runs),
            (_, _) => bail!("{format} holds one run; several go into .html, .csv or .txt"),
        }))
    }
}
