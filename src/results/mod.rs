//! The saved record of a run. `docs/results-format.md` describes the file.

mod case;
mod estimate;
mod parse;
mod record;

use serde::{Deserialize, Serialize};

use crate::case::{Api, Raster, Size};
pub use case::{CaseResult, CubesAtFps, Limit, Outcome, PerFrame, Status, Timings, add_speedups};
pub use estimate::{Estimate, PRACTICAL_MARGIN, Sample};
pub use parse::{ParseError, parse};

/// The version of the file format that this build writes.
pub const FORMAT: u32 = 2;

/// Everything one `bench` run found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The file format's version.
    pub format: u32,
    /// The version of cuberace that measured.
    pub version: String,
    /// The user's own name for the run.
    pub label: Option<String>,
    /// Whether the run ended early, by Ctrl-C or a lost context.
    pub partial: bool,
    /// How the run was made.
    pub settings: Settings,
    /// The machine.
    pub host: Machine,
    /// What a reader should know before trusting the figures, as sentences.
    pub warnings: Vec<String>,
    /// The context that drew.
    pub gl: Driver,
    /// A frame that clears and draws nothing; absent if no round finished.
    pub empty_frame_ms: Option<Estimate>,
    /// One entry a case.
    pub results: Vec<CaseResult>,
    /// The first case with the most cubes, as a small JPEG in base64.
    pub picture: Option<String>,
}

impl Results {
    /// How its frames were timed.
    pub fn method(&self) -> Method {
        if self.format == 1 { Method::FramesAlone } else { Method::SteadyRate }
    }
}

/// A way to time frames. The two give different figures for the same machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// Format 1: a slow frame is timed alone, and submit time leaves out the driver's thread.
    FramesAlone,
    /// Format 2: the steady rate, with several frames in flight.
    SteadyRate,
}

/// The options of a run that are not scene flags.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The size of the picture.
    pub size: Size,
    /// The run's time budget, unless `frames` was given.
    pub seconds: Option<f64>,
    /// Timed frames a case, if given.
    pub frames: Option<u32>,
    /// Whether timed frames filled pixels.
    pub raster: Raster,
    /// Whether pictures were checked.
    pub verify: bool,
    /// The rate that `cubes_at_fps` refers to.
    pub fps: Option<f64>,
    /// The most bytes that a case was allowed.
    pub max_memory: u64,
    /// The longest frame that a case was allowed, as predicted from a trial.
    pub max_frame_ms: f64,
    /// Whether cuberace was built without optimisation.
    pub debug_build: bool,
}

/// The machine, with nothing that names its owner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    /// The operating system and its version.
    pub os: String,
    /// The processor's model.
    pub cpu: String,
    /// The browser and its version, if the run was made in one.
    pub browser: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: Size::default(),
            seconds: None,
            frames: None,
            raster: Raster::On,
            verify: true,
            fps: None,
            max_memory: 4 << 30,
            max_frame_ms: 5000.0,
            debug_build: cfg!(debug_assertions),
        }
    }
}

/// What the OpenGL driver says of itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Driver {
    /// `GL_VENDOR`.
    pub vendor: String,
    /// `GL_RENDERER`.
    pub renderer: String,
    /// `GL_VERSION`.
    pub version: String,
    /// The kind of context obtained.
    pub api: Api,
    /// Whether the processor draws in place of a GPU.
    pub software: bool,
}
