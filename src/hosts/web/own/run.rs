//! What the worker runs: a quick check of each path, and then the comparison.

use anyhow::{Result, anyhow};
use wasm_bindgen::prelude::*;

use super::path::{CopyMaker, Script};
use crate::dataset::case::{Cubes, Flag, Setting, Size};
use crate::draw::Mode;
use crate::gl::WebGl;
use crate::hosts::web::Message;
use crate::hosts::web::address::{Address, Screen};
use crate::hosts::web::browser::Browser;
use crate::hosts::web::comparison::PageProgress;
use crate::hosts::web::opened::OpenedFiles;
use crate::measure::plan::Request;
use crate::measure::{Activity, Bench, Run};
use crate::results::{Machine, Settings};

/// The quick check has at most this many objects, in a picture of this size.
const CHECKED_OBJECTS: u32 = 1000;
const CHECKED_SIZE: Size = Size { width: 560, height: 315 };

/// A context, with the visitor's paths and flags.
#[wasm_bindgen]
pub struct PathRuns {
    run: Option<Run>,
    bench: Bench,
    machine: Machine,
    label: Option<String>,
    /// Its modes are the built-in ones.
    request: Request,
    settings: Settings,
    paths: Vec<Mode>,
}

#[wasm_bindgen]
impl PathRuns {
    /// Takes the flags of `bench`. There are no paths yet.
    #[wasm_bindgen(constructor)]
    pub fn new(
        browser: &Browser,
        webgl: WebGl,
        address: &Address,
        opened: &OpenedFiles,
    ) -> Result<Self, Message> {
        let Screen::Comparison(args) = &address.screen else {
            return Err(anyhow!("the address does not ask for bench").into());
        };
        let (mut request, settings) = (args.request()?, args.settings());
        request.modes.retain(|mode| !mode.is_own());
        let bench = browser.open_for(webgl, opened.scenes_for(&mut request)?, &args.context())?;
        args.context.check_sizes(&bench.renderer)?;
        let (machine, label) = (browser.machine(), args.measuring.label.clone());
        Ok(Self { run: None, bench, machine, label, request, settings, paths: Vec::new() })
    }

    /// Takes the next of the worker's files.
    #[wasm_bindgen(js_name = addPath)]
    pub fn add_path(&mut self, name: &str, source: &str, maker: CopyMaker) {
        self.paths.push(Mode::own(name, source, Script::new(maker)));
    }

    /// Checks one path alone, in a scene that is small enough to give the verdict at once.
    pub fn check(&mut self, path: usize) -> Result<(), Message> {
        let mut request = Request { modes: vec![self.paths[path]], ..self.request.clone() };
        let cubes = Cubes(request.first_flags().cubes.0.min(CHECKED_OBJECTS));
        request.lists.insert(Flag::Cubes, vec![Setting::Cubes(cubes)]);
        let max_memory = self.settings.max_memory;
        let (size, frames) = (CHECKED_SIZE, Some(1));
        self.start(request, &Settings { size, frames, max_memory, ..Settings::default() })?;
        while !self.step() && !self.is_timing() {}
        Ok(())
    }

    /// Starts the run of the built-in modes and all the paths.
    #[wasm_bindgen(js_name = startComparison)]
    pub fn start_comparison(&mut self) -> Result<(), Message> {
        let mut request = self.request.clone();
        request.modes.extend(&self.paths);
        self.start(request, &self.settings.clone())
    }

    /// Does a little of the run, and says whether it is over.
    pub fn step(&mut self) -> bool {
        self.run.as_mut().is_none_or(|run| run.step(&mut self.bench).is_some())
    }

    /// How far the run has got.
    pub fn progress(&self) -> Option<PageProgress> {
        Some(self.run.as_ref()?.progress(&self.bench).into())
    }

    /// What it has found so far, as JSON.
    pub fn results(&self) -> Result<String, Message> {
        let mut results = self.run.as_ref().ok_or(anyhow!("no run has started"))?.results();
        results.label.clone_from(&self.label);
        Ok(serde_json::to_string(&results)?)
    }
}

impl PathRuns {
    fn is_timing(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.progress(&self.bench).activity == Activity::Timing)
    }

    fn start(&mut self, request: Request, settings: &Settings) -> Result<(), Message> {
        self.run = None;
        self.run = Some(Run::of_request(&self.bench, request, settings, self.machine.clone())?);
        Ok(())
    }
}
