//! One run's report, to read or to download.

use std::path::Path;

use anyhow::{Context, Result};
use wasm_bindgen::prelude::*;

use super::Message;
use crate::report::{self, Format};
use crate::results::{self, Results};

/// A run that was made here, or one of those that were handed in.
#[wasm_bindgen]
pub struct RunReport(pub(super) Results);

#[wasm_bindgen]
impl RunReport {
    /// Reads a run that the page has kept.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self, Message> {
        Ok(Self(results::parse(json.as_bytes()).context("cannot open this run")?))
    }

    /// The run's name, which may be empty.
    #[wasm_bindgen(getter)]
    pub fn label(&self) -> String {
        self.0.label.clone().unwrap_or_default()
    }

    /// Names the run.
    #[wasm_bindgen(setter)]
    pub fn set_label(&mut self, name: &str) {
        self.0.label = Some(name.trim().to_string()).filter(|name| !name.is_empty());
    }

    /// Whether it ended early.
    #[wasm_bindgen(getter = isPartial)]
    pub fn is_partial(&self) -> bool {
        self.0.partial
    }

    /// Whether it is a run of `?costs`.
    #[wasm_bindgen(getter = isPriceList)]
    pub fn is_price_list(&self) -> bool {
        !self.0.prices.is_empty()
    }

    /// Whether it timed any case.
    #[wasm_bindgen(getter = hasTimings)]
    pub fn has_timings(&self) -> bool {
        self.0.results.iter().any(|result| result.timings().is_some())
    }

    /// Whether it has a path that its user wrote, which is worth handing in even if it went wrong.
    #[wasm_bindgen(getter = hasOwnPaths)]
    pub fn has_own_paths(&self) -> bool {
        !self.0.own_paths.is_empty()
    }

    /// The contents for a file of this name.
    pub fn render(&self, file_name: &str) -> Result<String, Message> {
        Ok(report::render(&self.0, format_of(file_name)?)?)
    }
}

pub(super) fn format_of(file_name: &str) -> Result<Format> {
    Format::from_path(Path::new(file_name)).context("there is no such format")
}
