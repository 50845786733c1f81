//! The results files that are opened in the page, and their report.

use anyhow::anyhow;
use itertools::Itertools;
use wasm_bindgen::prelude::*;

use super::Message;
use super::report::{RunReport, format_of};
use crate::dataset::case::Value;
use crate::report::{self, BaseChoice, Collection, InputFile, View};

/// Whether a file's bytes are needed. Of any other file only the name counts.
#[wasm_bindgen(js_name = mayHoldResults)]
pub fn may_hold_results(path: &str) -> bool {
    report::may_hold_results(path)
}

/// Whether a file or folder of this name is no part of a hand-in.
#[wasm_bindgen(js_name = isHidden)]
pub fn is_hidden(name: &str) -> bool {
    report::is_hidden(name)
}

/// The most files and folders that are taken.
#[wasm_bindgen(js_name = mostFiles)]
pub fn most_files() -> usize {
    report::MOST_FILES
}

/// The files of one drop, by path.
#[wasm_bindgen]
#[derive(Default)]
pub struct ResultsFiles(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl ResultsFiles {
    /// None yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one. Its path has a folder if it was dropped inside one.
    pub fn add(&mut self, path: String, contents: Vec<u8>) {
        self.0.push((path, contents));
    }

    /// A line for each file with what is wrong with it, if none of them holds a run.
    #[wasm_bindgen(js_name = whyNoResults)]
    pub fn why_no_results(&self) -> Result<Option<String>, Message> {
        let collection = Collection::read(self.inputs())?;
        let causes = collection.left_out().iter();
        let mut causes = causes.map(|left| format!("\n{}: {}", left.file, left.cause));
        Ok((collection.run_count() == 0)
            .then(|| format!("There are no results.{}", causes.join(""))))
    }
}

impl ResultsFiles {
    fn inputs(&self) -> impl Iterator<Item = InputFile<'_>> {
        self.0.iter().map(|(path, contents)| InputFile {
            named: !path.contains('/'),
            ..InputFile::new(path, contents)
        })
    }
}

/// All the drops so far.
#[wasm_bindgen]
pub struct HandIns(Collection);

#[wasm_bindgen]
impl HandIns {
    /// Starts with the first drop.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &ResultsFiles) -> Result<Self, Message> {
        Ok(Self(Collection::read(files.inputs())?))
    }

    /// Adds a later one.
    pub fn join(&mut self, files: &ResultsFiles) -> Result<(), Message> {
        Ok(self.0.add(files.inputs())?)
    }

    /// How many runs there are.
    #[wasm_bindgen(getter = runCount)]
    pub fn run_count(&self) -> usize {
        self.0.run_count()
    }

    /// One of them, by the number in the report's link to it.
    pub fn run(&self, number: usize) -> Option<RunReport> {
        self.0.run(number).map(RunReport)
    }

    /// The cases that speed-ups can be taken against.
    pub fn bases(&self) -> Vec<String> {
        self.0.bases()
    }

    /// The one of those that is in use.
    pub fn base(&self) -> Option<String> {
        self.0.base()
    }

    /// Takes another of them.
    #[wasm_bindgen(js_name = chooseBase)]
    pub fn choose_base(&mut self, name: &str) -> Result<(), Message> {
        self.0.choose_base(BaseChoice::parse(name).map_err(|why| anyhow!(why))?);
        Ok(())
    }

    /// Whether these are two runs of one computer.
    #[wasm_bindgen(getter = isBeforeAndAfter)]
    pub fn is_before_and_after(&self) -> bool {
        matches!(self.0.view(), View::BeforeAfter)
    }

    /// Makes the run that was before the one that is after.
    #[wasm_bindgen(js_name = swapRuns)]
    pub fn swap_runs(&mut self) {
        self.0.swap_runs();
    }

    /// Whether there are paths to mark.
    #[wasm_bindgen(getter = hasOwnPaths)]
    pub fn has_own_paths(&self) -> bool {
        self.0.has_own_paths()
    }

    /// Those paths' verdicts and figures, as CSV.
    pub fn marks(&self) -> Result<String, Message> {
        Ok(report::marks(&self.0)?)
    }

    /// The contents for a file of this name.
    pub fn render(&self, file_name: &str) -> Result<String, Message> {
        Ok(report::render_collection(&self.0, format_of(file_name)?)?)
    }
}
