//! `--mode mine.c`. This is the one place where a user's code is let in, and only from the command
//! line.

use std::io::Cursor;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, bail};
use image::{ImageFormat, RgbImage};
use itertools::Itertools;

use super::output::{self, Force, OutputFile};
use super::progress::Stopped;
use super::{signals, written};
use crate::draw::Mode;
use crate::draw::own::Mistake;
use crate::hosts::own::{Failure, Source, Supervisor, Workspace};
use crate::measure::arguments::BadUsage;
use crate::results::{ComparedPictures, Results, Verdict};

/// Is set for a `bench` that only checks a file for the window.
pub const TRIAL_VARIABLE: &str = "CUBERACE_TRIAL";

/// The command was done by a second process, which ended like this.
#[derive(Debug, thiserror::Error)]
#[error("the process that ran your code ended with {0}")]
pub struct DoneElsewhere(pub ExitStatus);

/// Names the one file that a `bench` is to run, to find out whether that crashes by itself.
const ALONE_VARIABLE: &str = "CUBERACE_ALONE";

/// The kind of command that a user's code is loaded for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnCommand {
    /// It can be run again with each file alone.
    Bench,
    Other,
}

/// The name of the file that this process only tries out. It must then print and save nothing.
pub fn tried_alone() -> Option<String> {
    std::env::var(ALONE_VARIABLE).ok()
}

/// Puts the compiled code in the place of each file that `modes` names, if they name any.
///
/// Such code never runs in the process that the user started. That one starts the same command
/// again, watches it, and gives [`DoneElsewhere`].
pub fn load(modes: &mut [Mode], max_memory: u64, command: OwnCommand) -> Result<Option<Workspace>> {
    // The window hands its modes on to `bench` if it finds no display.
    let is_named = |mode: &&Mode| mode.is_own() && mode.source.is_empty();
    let files = modes.iter().filter(is_named).unique_by(|mode| mode.file_name);
    let files = files.copied().collect_vec();
    if files.is_empty() {
        return Ok(None);
    }
    if let Some(twice) = files.iter().map(Mode::name).duplicates().next() {
        bail!(BadUsage(format!("two files are named {twice}; give each a name of its own")));
    }
    let sources: Vec<_> = files.iter().map(|file| Source::read(file.file_name)).try_collect()?;
    let Some(workspace) = Workspace::of_this_process()? else {
        sources.iter().flat_map(|source| &source.warnings).for_each(|it| output::warn(it));
        let suspects =
            files.iter().map(|file| file.name().0).filter(|_| command == OwnCommand::Bench);
        bail!(DoneElsewhere(supervise(max_memory, &suspects.collect_vec())?))
    };
    output::keep_for_results()?;
    for (file, source) in files.iter().zip(sources) {
        let built = workspace.build(&source);
        let built = built.with_context(|| format!("cannot compile {}", file.file_name))?;
        built.warnings.lines().for_each(output::note);
        modes.iter_mut().filter(|mode| *mode == file).for_each(|mode| *mode = built.mode);
    }
    Ok(Some(workspace))
}

/// The command that this process was started with.
fn same_command() -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1));
    Ok(command)
}

/// One path can damage the process, and another then crashes in it. So each is tried alone.
fn find_culprit(supervisor: &Supervisor, failure: Failure, names: &[String]) -> Result<Failure> {
    if failure.is_proven || names.len() < 2 {
        return Ok(failure);
    }
    for name in names.iter().sorted_by_key(|&name| *name != failure.case.mode.0) {
        let mut command = same_command()?;
        command
            .env(ALONE_VARIABLE, name)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if let (_, Some(alone)) = supervisor.run_once(&mut command, signals::interrupted)? {
            return Ok(alone);
        }
    }
    let why = "the program crashed with several paths in it, and none of them crashes alone\n\
               Run this one by itself.";
    Ok(failure.with_mistake(Mistake::new(Verdict::NotChecked, why)))
}

fn supervise(max_memory: u64, names: &[String]) -> Result<ExitStatus> {
    let folder = tempfile::Builder::new().prefix("cuberace-").tempdir();
    let folder = folder.context("cannot make a temporary folder to compile in")?;
    signals::catch();
    let supervisor = Supervisor::new(folder.path(), max_memory)?;
    let status = supervisor.run(&mut same_command()?, signals::interrupted, |failure| {
        let failure = find_culprit(&supervisor, failure, names)?;
        let (mode, what) = (&failure.case.mode, failure.mistake.headline());
        output::note(&format!("\n{mode}: {what}. Starting again without that case."));
        Ok(failure)
    })?;
    if signals::interrupted() && status.code().is_none() {
        bail!(Stopped("Stopped. Nothing was timed or saved.".into()));
    }
    Ok(status)
}

/// Saves the pictures of each path that drew a wrong one, beside its file. Those of a path that has
/// since passed are taken away.
pub fn save_pictures(modes: &[Mode], results: &Results) {
    if std::env::var_os(TRIAL_VARIABLE).is_some() {
        return;
    }
    for path in &results.own_paths {
        let Some(mode) = modes.iter().find(|mode| mode.name() == path.name) else { continue };
        let name = format!("{}.wrong.png", mode.file_name);
        let file = Path::new(&name);
        let Some(pictures) = &path.pictures else {
            if path.verdict == Verdict::Passed && written::is_unchanged(file).unwrap_or(false) {
                let _ = std::fs::remove_file(file);
            }
            continue;
        };
        let save = || {
            let file = OutputFile::check(file)?;
            file.check_replaceable(Force::default())?;
            file.write(&side_by_side(pictures)?)
        };
        match save() {
            Ok(()) => output::note(&format!(
                "{name} shows your picture, the right one, and their difference in red."
            )),
            Err(error) => output::warn(&format!("{error:#}.")),
        }
    }
}

fn side_by_side(pictures: &ComparedPictures) -> Result<Vec<u8>> {
    const GAP: u32 = 4;
    let parts = pictures.decode()?;
    let (step, height) = (parts[0].width() + GAP, parts[0].height());
    let mut whole = RgbImage::from_pixel(3 * step - GAP, height, [255; 3].into());
    for (nth, part) in (0..).zip(&parts) {
        image::imageops::replace(&mut whole, part, nth * i64::from(step), 0);
    }
    let mut png = Cursor::new(Vec::new());
    whole.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}
