//! What a user's code is doing, in memory that the supervising process can read after a crash.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU8, AtomicU32};

use serde::{Deserialize, Serialize};

use super::functions::FUNCTIONS;
use crate::dataset::case::Case;
use crate::draw::own::{Line, Mistake};

/// Where the program is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Stage {
    /// In work of its own.
    Elsewhere,
    /// Between a path's functions, where the driver may still be working for them.
    Around,
    Loading,
    SetUp,
    DrawFrame,
    TearDown,
    /// Ending the process, which the path has damaged.
    GivenUp,
}

impl Stage {
    /// What runs in it, as the subject of a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Loading => "the code that runs before set_up",
            Self::SetUp => "set_up",
            Self::DrawFrame => "draw_frame",
            Self::TearDown => "tear_down",
            Self::Around => "the driver's work for it",
            Self::Elsewhere | Self::GivenUp => "the program, after the path had run,",
        }
    }
}

/// The case whose code ran last.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Running {
    /// Tells one text of a file from another.
    pub checksum: u32,
    pub case: Case,
    /// How long one of its functions may take.
    pub limit_s: f64,
    /// What went wrong first. A crash after that most likely comes of it.
    pub mistake: Option<Mistake>,
}

/// The last GL call of a watched copy.
pub struct LastCall {
    pub function: &'static str,
    pub line: Line,
    pub has_returned: bool,
}

/// Zero bytes mean that nothing has run.
#[repr(C)]
pub struct Activity {
    /// Counts the changes of stage.
    steps: AtomicU32,
    line: AtomicI32,
    function: AtomicU32,
    length: AtomicU32,
    stage: AtomicU8,
    has_returned: AtomicBool,
    /// A [`Running`], in JSON.
    running: [AtomicU8; 32 << 10],
}

impl Activity {
    /// Shares a file's memory for as long as the program lasts.
    pub fn map(path: &Path) -> io::Result<&'static Self> {
        let file = File::options().read(true).write(true).open(path)?;
        if file.metadata()?.len() == 0 {
            file.set_len(size_of::<Self>() as u64)?;
        }
        let memory = memmap2::MmapOptions::new().len(size_of::<Self>()).map_raw(&file)?;
        // SAFETY: the memory is never unmapped, it is aligned to a page, and both processes use it
        // only through these atomics.
        Ok(unsafe { &*Box::leak(Box::new(memory)).as_ptr().cast() })
    }

    pub fn clear(&self) {
        self.set_stage(Stage::Elsewhere);
        self.length.store(0, Relaxed);
    }

    /// Ends the process, for the supervisor to report the mistake that it has been told of.
    pub fn give_up(&self) -> ! {
        self.set_stage(Stage::GivenUp);
        std::process::abort()
    }

    #[inline]
    pub fn set_stage(&self, stage: Stage) {
        self.steps.store(self.steps.load(Relaxed).wrapping_add(1), Relaxed);
        self.stage.store(stage as u8, Relaxed);
        self.line.store(0, Relaxed);
    }

    /// The stage, and a number that changes with it.
    pub fn stage(&self) -> (Stage, u32) {
        let stage = Stage::from_repr(self.stage.load(Relaxed)).unwrap_or(Stage::Elsewhere);
        (stage, self.steps.load(Relaxed))
    }

    pub fn set_running(&self, running: &Running) {
        let json = serde_json::to_vec(running).unwrap_or_default();
        self.running.iter().zip(&json).for_each(|(place, &byte)| place.store(byte, Relaxed));
        self.length.store(json.len() as u32, Relaxed);
    }

    pub fn running(&self) -> Option<Running> {
        let json = self.running.iter().take(self.length.load(Relaxed) as usize);
        serde_json::from_slice(&Vec::from_iter(json.map(|byte| byte.load(Relaxed)))).ok()
    }

    pub fn start_call(&self, function: usize, line: Line) {
        self.function.store(function as u32, Relaxed);
        self.line.store(line.0, Relaxed);
        self.has_returned.store(false, Relaxed);
    }

    pub fn end_call(&self) {
        self.has_returned.store(true, Relaxed);
    }

    pub fn last_call(&self) -> Option<LastCall> {
        let function = FUNCTIONS.get(self.function.load(Relaxed) as usize)?.name;
        let (line, has_returned) = (self.line.load(Relaxed), self.has_returned.load(Relaxed));
        (line != 0).then_some(LastCall { function, line: Line(line), has_returned })
    }

    /// Such as ` after glEnd on line 9`, or nothing if no call is known.
    pub fn place(&self) -> String {
        self.last_call().map_or(String::new(), |LastCall { function, line, has_returned }| {
            format!(" {} {function} on {line}", if has_returned { "after" } else { "in" })
        })
    }
}
