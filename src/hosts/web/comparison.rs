//! `?bench` and `?costs`: the comparison or the price list, a step for each of the browser's tasks.

use std::time::Duration;

use anyhow::anyhow;
use wasm_bindgen::prelude::*;

use super::Message;
use super::address::{Address, Screen};
use super::browser::Browser;
use super::opened::OpenedFiles;
use super::report::RunReport;
use crate::dataset::scene::SceneCache;
use crate::gl::WebGl;
use crate::measure::{Bench, Progress, Run};
use crate::results::Results;

/// A run in progress.
#[wasm_bindgen]
pub struct Comparison {
    run: Run,
    bench: Bench,
    label: Option<String>,
}

/// How far a run has got.
#[wasm_bindgen(getter_with_clone)]
pub struct PageProgress {
    /// What it is doing.
    pub activity: String,
    /// From 0 to 1.
    pub done: f64,
    /// The seconds that are expected to be left.
    pub left: f64,
}

impl From<Progress> for PageProgress {
    fn from(Progress { activity, done, left, .. }: Progress) -> Self {
        Self { activity: activity.to_string(), done, left: left.as_secs_f64() }
    }
}

#[wasm_bindgen]
impl Comparison {
    /// Plans the run. Nothing is drawn yet.
    #[wasm_bindgen(constructor)]
    pub fn new(
        browser: &Browser,
        webgl: WebGl,
        address: &Address,
        opened: &OpenedFiles,
    ) -> Result<Self, Message> {
        if let Screen::Costs(args) = &address.screen {
            let bench = browser.open_for(webgl, SceneCache::default(), &args.context)?;
            let run = Run::of_costs(&bench, &args.settings(), browser.machine())?;
            return Ok(Self { run, bench, label: args.label.clone() });
        }
        let Screen::Comparison(args) = &address.screen else {
            return Err(anyhow!("the address does not ask for bench").into());
        };
        let (mut request, settings) = (args.request()?, args.settings());
        let bench = browser.open_for(webgl, opened.scenes_for(&mut request)?, &args.context())?;
        args.context.check_sizes(&bench.renderer)?;
        let run = Run::of_request(&bench, request, &settings, browser.machine())?;
        Ok(Self { run, bench, label: args.measuring.label.clone() })
    }

    /// Does a little of the work, and says whether the run is over.
    pub fn step(&mut self) -> bool {
        self.run.step(&mut self.bench).is_some()
    }

    /// How far the run has got.
    pub fn progress(&self) -> PageProgress {
        self.run.progress(&self.bench).into()
    }

    /// Forgets the round that is under way, after the tab was hidden for this long.
    #[wasm_bindgen(js_name = discardRound)]
    pub fn discard_round(&mut self, hidden_ms: f64) {
        self.run.discard_round(Duration::from_secs_f64(hidden_ms / 1e3));
    }

    /// Ends the run if it is not over, and gives what it found.
    pub fn finish(mut self) -> RunReport {
        self.run.stop();
        RunReport(Results { label: self.label, ..self.run.results() })
    }
}
