//! A report to read or download: of the run just made, or of a class's files.

use std::path::Path;

use anyhow::Context;
use itertools::Itertools;
use wasm_bindgen::prelude::*;

use super::Message;
use crate::report::{self, Collection, Format, InputFile};
use crate::results::Results;

/// Results files and zips of them, by path.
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

    /// The report lists the files that cannot be used. If none can, the error does.
    pub fn report(self) -> Result<Report, Message> {
        let collection = Collection::read(self.0.iter().map(|(path, contents)| InputFile {
            named: !path.contains('/'),
            ..InputFile::new(path, contents)
        }))?;
        if collection.run_count() == 0 {
            let causes = collection.left_out().iter();
            let causes = causes.map(|left| format!("\n{}: {}", left.file, left.cause)).join("");
            return Err(Message(format!("No file holds results.{causes}")));
        }
        Ok(Report(ReportInput::Files(collection)))
    }
}

enum ReportInput {
    Run(Box<Results>),
    Files(Collection),
}

/// The results that are on show.
#[wasm_bindgen]
pub struct Report(ReportInput);

impl Report {
    pub(super) fn of_run(results: Results) -> Self {
        Self(ReportInput::Run(results.into()))
    }
}

#[wasm_bindgen]
impl Report {
    /// The run's name, which may be empty. A report of files has none.
    #[wasm_bindgen(getter)]
    pub fn label(&self) -> Option<String> {
        let ReportInput::Run(results) = &self.0 else { return None };
        Some(results.label.clone().unwrap_or_default())
    }

    /// Names the run.
    #[wasm_bindgen(js_name = setLabel)]
    pub fn set_label(&mut self, name: &str) {
        if let ReportInput::Run(results) = &mut self.0 {
            results.label = Some(name.trim().to_string()).filter(|name| !name.is_empty());
        }
    }

    /// The contents for a file of this name.
    pub fn render(&self, file_name: &str) -> Result<String, Message> {
        let format = Format::from_path(Path::new(file_name)).context("there is no such format")?;
        Ok(match &self.0 {
            ReportInput::Run(results) => report::render(results, format)?,
            ReportInput::Files(collection) => report::render_collection(collection, format)?,
        })
    }
}
