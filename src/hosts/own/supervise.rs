//! Runs the program in a second process. If a user's code ends that process or never returns, the
//! case is noted as a failure and the process is started again, so that the other cases get done.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::activity::{Activity, Running, Stage};
use super::crash::Crash;
use crate::dataset::case::{Case, Cubes};
use crate::draw::own::Mistake;
use crate::results::Verdict;
use crate::units::{counted, memory};

/// Names the file that a supervised process shares its [`Activity`] in.
pub const ACTIVITY_VARIABLE: &str = "CUBERACE_ACTIVITY";
const FAILURES: &str = "failures.json";
/// Waiting is counted in these, so that a machine's sleep is not taken for an endless loop.
const TICK: Duration = Duration::from_millis(20);
/// The driver may have this many frames' work left when a path's last function returns.
const QUEUED_FRAMES: f64 = 10.0;

/// What the program and the driver may take, beyond the limit for the scenes.
const OWN_MEMORY: u64 = 256 << 20;

/// A case that ended its process.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    checksum: u32,
    /// The case.
    pub case: Case,
    /// What happened.
    pub mistake: Mistake,
    /// Whether the path was seen to do wrong. If not, another path may have damaged the process.
    pub is_proven: bool,
}

impl Failure {
    /// The same case, with another reason.
    pub fn with_mistake(self, mistake: Mistake) -> Self {
        Self { mistake, ..self }
    }

    /// Whether a case would fail in the same way: it is this one, with as many objects or more.
    pub(super) fn covers(&self, checksum: u32, case: &Case) -> bool {
        // As saved, a mesh has no folder.
        let saved =
            |case: &Case| serde_json::to_value(Case { cubes: Cubes(1), ..case.clone() }).ok();
        checksum == self.checksum
            && case.cubes >= self.case.cubes
            && saved(case) == saved(&self.case)
    }
}

pub(super) fn failures(folder: &Path) -> Vec<Failure> {
    let json = fs::read(folder.join(FAILURES)).unwrap_or_default();
    serde_json::from_slice(&json).unwrap_or_default()
}

/// Watches one process at a time.
pub struct Supervisor {
    file: PathBuf,
    activity: &'static Activity,
    max_memory: u64,
    /// Its processes end when this is unlocked.
    _lock: File,
}

pub(super) fn lock_file(activity_file: &Path) -> PathBuf {
    activity_file.with_added_extension("lock")
}

enum Ended {
    With(ExitStatus),
    TooSlow,
    TooLarge,
}

impl Supervisor {
    /// One whose processes keep their files in `folder`.
    pub fn new(folder: &Path, max_memory: u64) -> Result<Self> {
        let file = tempfile::NamedTempFile::new_in(folder)?.into_temp_path().keep()?;
        let lock = File::create(lock_file(&file))?;
        lock.lock()?;
        Ok(Self { activity: Activity::map(&file)?, file, max_memory, _lock: lock })
    }

    /// Runs a command until it ends by itself. `blame` is given each failure, and gives the one to
    /// note. The process is asked to stop once `stops` is true.
    pub fn run(
        &self,
        command: &mut Command,
        stops: fn() -> bool,
        mut blame: impl FnMut(Failure) -> Result<Failure>,
    ) -> Result<ExitStatus> {
        let folder = self.file.with_file_name("");
        loop {
            let (status, failure) = self.run_once(command, stops)?;
            let Some(failure) = failure else { return Ok(status) };
            let all = [failures(&folder), vec![blame(failure)?]].concat();
            fs::write(folder.join(FAILURES), serde_json::to_vec(&all)?)?;
        }
    }

    /// How one process ended, and the failure that ended it, if one did.
    pub fn run_once(
        &self,
        command: &mut Command,
        stops: fn() -> bool,
    ) -> Result<(ExitStatus, Option<Failure>)> {
        self.activity.clear();
        let child = command.env(ACTIVITY_VARIABLE, &self.file).spawn();
        let mut child = child.context("cannot start a second process to run your code in")?;
        let ended = self.wait(&mut child, stops)?;
        Ok((child.wait()?, self.failure(&ended).filter(|_| !stops())))
    }

    fn wait(&self, child: &mut Child, stops: fn() -> bool) -> io::Result<Ended> {
        let (mut seen, mut waited, mut was_asked) = (self.activity.stage(), Duration::ZERO, false);
        let (mut system, id) = (System::new().ok(), Pid::from_u32(child.id()));
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(Ended::With(status));
            }
            let asks = stops() && !was_asked;
            thread::sleep(TICK);
            // By now it has had any Ctrl-C of its own, which must come first to count as the first.
            if asks {
                ask_to_stop(child);
                was_asked = true;
            }
            let now @ (stage, _) = self.activity.stage();
            waited = if std::mem::replace(&mut seen, now) == now {
                waited + TICK
            } else {
                Duration::ZERO
            };
            let frames = if stage == Stage::Around { QUEUED_FRAMES } else { 1.0 };
            let is_late = |running: Running| waited.as_secs_f64() > frames * running.limit_s;
            if stage != Stage::Elsewhere
                && waited.as_secs() > 0
                && self.activity.running().is_some_and(is_late)
            {
                child.kill()?;
                return Ok(Ended::TooSlow);
            }
            if let Some(system) = system.as_mut().filter(|_| stage != Stage::Elsewhere) {
                let only_memory = ProcessRefreshKind::nothing().with_memory();
                system.refresh_processes_specifics(
                    ProcessesToUpdate::Some(&[id]),
                    false,
                    only_memory,
                );
                let limit = self.max_memory.saturating_add(OWN_MEMORY);
                if system.process(id).is_some_and(|process| process.memory() > limit) {
                    child.kill()?;
                    return Ok(Ended::TooLarge);
                }
            }
        }
    }

    /// `None` if the end had nothing to do with a user's code.
    fn failure(&self, ended: &Ended) -> Option<Failure> {
        let Running { checksum, case, limit_s, mistake } = self.activity.running()?;
        let (stage, call) = (self.activity.stage().0, self.activity.last_call());
        let (function, place) = (stage.name(), self.activity.place());
        let in_its_code = !matches!(stage, Stage::Elsewhere | Stage::Around);
        let (verdict, what, advice) = match ended {
            Ended::TooSlow => (
                Verdict::NeverEnds,
                format!("did not end in {limit_s:.0} s"),
                "Look for a loop that never ends.",
            ),
            Ended::TooLarge => (
                Verdict::Leaks,
                format!("took the memory past the limit of {}", memory(self.max_memory)),
                "Look for memory that is never freed, or raise --max-memory.",
            ),
            Ended::With(status) => match Crash::of(*status) {
                Some(crash) => {
                    (Verdict::Crashed, format!("crashed ({crash})"), crash.advice(call.as_ref()))
                }
                None if in_its_code => (
                    Verdict::Crashed,
                    "ended the program".into(),
                    "A path must return, and not call exit.",
                ),
                None => return None,
            },
        };
        let objects = counted(case.cubes.0.into(), "object");
        let is_proven = mistake.is_some() || in_its_code && matches!(ended, Ended::TooSlow);
        let mistake = match mistake {
            Some(first) if stage == Stage::GivenUp => first,
            Some(first) => Mistake { reason: format!("{first}\nThen {function} {what}."), ..first },
            None => Mistake::new(
                verdict,
                format!("{function} {what}{place}\nIt had {objects}. {advice}"),
            ),
        };
        Some(Failure { checksum, case, mistake, is_proven })
    }
}

#[cfg(unix)]
fn ask_to_stop(child: &Child) {
    // SAFETY: it takes only numbers, and the child has not been waited for, so its id is still its.
    unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGTERM) };
}

/// Windows tells every process of a console at once.
#[cfg(windows)]
fn ask_to_stop(_: &Child) {}
