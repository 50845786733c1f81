//! A report to read or download: of the run just made, or of a class's files.

use std::path::Path;

use anyhow::Context;
use wasm_bindgen::prelude::*;

use super::Message;
use crate::report::{self, Collection, Format};
use crate::results::{self, Results};

enum Source {
    Run(Box<Results>),
    Files(Collection),
}

/// The results that are on show.
#[wasm_bindgen]
pub struct Report(Source);

impl Report {
    pub(super) fn of_run(results: Results) -> Self {
        Self(Source::Run(results.into()))
    }
}

#[wasm_bindgen]
impl Report {
    /// A report of files, with none in it yet.
    #[wasm_bindgen(js_name = ofFiles)]
    pub fn of_files() -> Self {
        Self(Source::Files(Collection::default()))
    }

    /// Adds a results file or a zip. One that cannot be used is listed in the report.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, path: &str, contents: &[u8]) {
        if let Source::Files(collection) = &mut self.0 {
            match results::parse(contents) {
                Ok(results) => _ = collection.add(path, results),
                Err(error) => collection.refuse(path, &error),
            }
        }
    }

    /// The run's name, which may be empty. A report of files has none.
    #[wasm_bindgen(getter)]
    pub fn label(&self) -> Option<String> {
        let Source::Run(results) = &self.0 else { return None };
        Some(results.label.clone().unwrap_or_default())
    }

    /// Names the run.
    #[wasm_bindgen(js_name = setLabel)]
    pub fn set_label(&mut self, name: &str) {
        if let Source::Run(results) = &mut self.0 {
            results.label = Some(name.trim().to_string()).filter(|name| !name.is_empty());
        }
    }

    /// The contents for a file of this name.
    pub fn render(&self, file_name: &str) -> Result<String, Message> {
        let format = Format::from_path(Path::new(file_name)).context("there is no such format")?;
        Ok(match &self.0 {
            Source::Run(results) => report::render(results, format)?,
            Source::Files(collection) => collection.render(format)?,
        })
    }
}
