//! Carries the window's scene and figures over, if a user's path ends it and it is started again.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::output;
use crate::dataset::case::{Flag, MeshName, Setting};
use crate::hosts::own::Workspace;
use crate::report::summary_table;
use crate::results::CaseResult;
use crate::teaching::arguments::WindowArgs;
use crate::teaching::lecture::VisitLog;

const KEEP_EVERY: Duration = Duration::from_secs(1);

pub struct Resume {
    file: PathBuf,
    /// The cases that earlier windows timed.
    earlier: Vec<CaseResult>,
    kept: Instant,
}

impl Resume {
    /// If an earlier window was ended, it changes `args` to the scene that this happened in.
    pub fn new(workspace: &Workspace, args: &mut WindowArgs) -> Self {
        if let Some(failure) = workspace.failures().pop() {
            for setting in Flag::ALL.iter().map(|&flag| failure.case.get(flag)) {
                // A saved case does not have its model's folder.
                if !matches!(setting, Setting::Mesh(MeshName::File(_))) {
                    args.scene.0.lists.insert(setting.flag(), vec![setting]);
                }
            }
        }
        let file = workspace.folder().join("visits.json");
        let earlier = serde_json::from_slice(&fs::read(&file).unwrap_or_default());
        Self { file, earlier: earlier.unwrap_or_default(), kept: Instant::now() }
    }

    /// Call it before each frame.
    pub fn keep(&mut self, visits: &VisitLog) {
        if self.kept.elapsed() >= KEEP_EVERY {
            let mut cases = [self.earlier.clone(), visits.results()].concat();
            cases.iter_mut().filter_map(CaseResult::timings_mut).for_each(|it| it.rounds.clear());
            // They are only a spare copy.
            let _ = fs::write(&self.file, serde_json::to_vec(&cases).unwrap_or_default());
            self.kept = Instant::now();
        }
    }

    pub fn print_earlier(&self) {
        if !self.earlier.is_empty() {
            let table = summary_table(&self.earlier, output::terminal_width());
            let _ = output::print(&format!("\nBefore the window started again:\n{table}"));
        }
    }
}
