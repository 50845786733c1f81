//! The runs of `cuberace bench` and `cuberace costs`, for someone who has no terminal.

use anyhow::{Context, Result};
use itertools::Itertools;

use super::host::{BenchmarkKind, Host};
use crate::report::{self, Format};
use crate::results::Results;

#[derive(Clone, Debug, PartialEq)]
pub enum BenchmarkAction {
    /// Shows the last results of this kind, or runs if there are none.
    Open(BenchmarkKind),
    Run,
    Stop,
    Name(String),
    /// Stops a run, or else returns to the lecture.
    Close,
}

#[derive(Default)]
pub struct BenchmarkView {
    /// Whether it covers the other views.
    pub is_open: bool,
    /// The student's name, which labels the results.
    pub name: String,
    pub kind: BenchmarkKind,
    pub state: RunState,
    /// The state of the other kind, whose results may not have been saved yet.
    other_state: RunState,
    /// Where the results were saved under the present name, or why they were not.
    pub saved: Option<Result<String, String>>,
}

#[derive(Default)]
pub enum RunState {
    #[default]
    NotStarted,
    Running {
        /// From 0 to 1.
        done: f32,
        doing: String,
    },
    Stopping,
    Ended(Box<Results>),
    Failed(String),
}

impl BenchmarkView {
    pub fn is_running(&self) -> bool {
        matches!(self.state, RunState::Running { .. } | RunState::Stopping)
    }

    pub fn results(&self) -> Option<&Results> {
        if let RunState::Ended(results) = &self.state { Some(results) } else { None }
    }

    pub fn apply(&mut self, action: BenchmarkAction) {
        use BenchmarkAction::*;
        match action {
            Stop | Close if self.is_running() => self.state = RunState::Stopping,
            Open(_) | Run if self.is_running() => {}
            Open(kind) if kind != self.kind => {
                std::mem::swap(&mut self.state, &mut self.other_state);
                (self.kind, self.saved) = (kind, None);
                self.apply(Open(kind));
            }
            Open(_) if self.results().is_some() => self.is_open = true,
            Open(_) | Run => {
                (self.is_open, self.saved) = (true, None);
                self.state = RunState::Running { done: 0.0, doing: "starting".into() };
            }
            Name(name) => (self.name, self.saved) = (name, None),
            Close => self.is_open = false,
            Stop => {}
        }
    }

    /// Saves the file to hand in.
    pub fn save(&mut self, host: &mut dyn Host) {
        let saved = self.json().and_then(|json| host.save(&self.file_name(), json.as_bytes()));
        self.saved = Some(saved.map_err(|error| format!("{error:#}")));
    }

    fn json(&self) -> Result<String> {
        let mut results = self.results().context("there are no results")?.clone();
        results.label = Some(self.name.trim().to_string()).filter(|name| !name.is_empty());
        report::render(&results, Format::Json)
    }

    /// Only the letters and digits of the name, so that every file system takes it.
    fn file_name(&self) -> String {
        let name: String = self.name.chars().take(40).collect();
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let start = if self.kind == BenchmarkKind::Prices { "cuberace-prices" } else { "cuberace" };
        format!("{}.json", [start].into_iter().chain(words).join("-"))
    }
}
