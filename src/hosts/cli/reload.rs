//! Loads a user's files into the window again when they are saved.

use std::process::{Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::output;
use crate::draw::Mode;
use crate::draw::own::Mistake;
use crate::hosts::own::{Source, Supervisor, Workspace};
use crate::results::{self, Verdict};
use crate::teaching::lecture::App;

/// Reading a small file this often costs nothing, and works on every kind of disk and editor.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// What came of a file's text: the mode to show, if it can be, and what is wrong with it.
type Tried = (Option<Mode>, Option<Mistake>);

struct SourceFile {
    name: &'static str,
    /// What was tried last.
    source: Option<Source>,
    trial: Option<JoinHandle<Result<Tried>>>,
}

pub struct Reloader {
    workspace: Workspace,
    files: Vec<SourceFile>,
    max_memory: u64,
    looked: Instant,
}

impl Reloader {
    /// Watches the files of some modes. They are tried at once, to explain any that is wrong.
    pub fn new(workspace: Workspace, modes: &[Mode], max_memory: u64) -> Self {
        let file = |mode: &Mode| SourceFile { name: mode.file_name, source: None, trial: None };
        let files = modes.iter().filter(|mode| mode.is_own()).map(file).collect();
        Self { workspace, files, max_memory, looked: Instant::now() }
    }

    /// Call it before each frame.
    pub fn poll(&mut self, app: &mut App) {
        let looks = self.looked.elapsed() >= LOOK_EVERY;
        if looks {
            self.looked = Instant::now();
        }
        for file in &mut self.files {
            if let Some(trial) = file.trial.take_if(|trial| trial.is_finished()) {
                let tried = trial.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                let failed =
                    |error| (None, Some(Mistake::new(Verdict::NotChecked, format!("{error:#}"))));
                let (mode, mistake) = tried.unwrap_or_else(failed);
                let verdict = mistake.as_ref().map_or(Verdict::Passed, |mistake| mistake.verdict);
                output::note(&format!("{}: {verdict}", file.name));
                // Once it is loaded, the window says by itself why a case cannot be drawn.
                let mistake = mistake.filter(|_| verdict.is_fault() || mode.is_none());
                app.show_own_path(file.name, mode, mistake);
            }
            // While an editor saves it, a file may be empty or missing for a moment.
            if looks
                && file.trial.is_none()
                && let Ok(source) = Source::read(file.name)
                && !source.text.is_empty()
                && file.source.as_ref() != Some(&source)
            {
                file.source = Some(source.clone());
                let (workspace, limit, flags) =
                    (self.workspace.clone(), self.max_memory, app.own_path_flags());
                file.trial =
                    Some(thread::spawn(move || try_out(&workspace, &source, &flags, limit)));
            }
        }
    }
}

/// Compiles a text, and has another process check it, so that a crash leaves the window standing.
fn try_out(
    workspace: &Workspace,
    source: &Source,
    flags: &[String],
    max_memory: u64,
) -> Result<Tried> {
    let (built, name) = (workspace.build(source)?, &source.file_name);
    built.warnings.lines().for_each(output::note);
    if built.mistake.is_some() {
        return Ok((None, built.mistake));
    }
    let saved =
        tempfile::Builder::new().suffix(".json").tempfile_in(workspace.folder())?.into_temp_path();
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["bench", "--frames=1", "--size=480x270", "--force", &format!("--mode={name}")]);
    command.args(flags).arg("--output").arg(&saved).env(super::own::TRIAL_VARIABLE, "1");
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    Supervisor::new(workspace.folder(), max_memory)?.run(&mut command, || false, Ok)?;
    let results = results::parse(&std::fs::read(&saved)?).ok();
    let path = results
        .and_then(|mut results| results.own_paths.pop())
        .context("its check gave no result")?;
    let mistake = Mistake {
        verdict: path.verdict,
        reason: path.reason.unwrap_or_default(),
        pictures: path.pictures,
    };
    Ok(match path.verdict {
        Verdict::Passed => (Some(built.mode), None),
        Verdict::WrongPicture | Verdict::NotChecked => (Some(built.mode), Some(mistake)),
        _ => (None, Some(mistake)),
    })
}
