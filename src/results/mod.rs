//! The saved record of a run. `docs/results-format.md` describes the file.

mod case;
mod estimate;
mod limit;
mod older;
mod own_path;
mod parse;
mod price;
mod record;
mod starts;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::dataset::case::{Api, Case, Pixels, Raster, Size};
pub use case::{
    CaseResult, CubesAtFps, Experiments, Limit, Outcome, PerFrame, Status, Timings, add_speedups,
    fit_frame_times,
};
pub use estimate::{Estimate, PRACTICAL_MARGIN, Sample, median};
pub use limit::{is_cpu_bound, keep_fitting_gpu_times};
pub use own_path::{
    CallUse, CallUses, ComparedPictures, Header, Language, MAX_SOURCE_BYTES, OwnPathResult, Verdict,
};
pub use parse::{ParseError, checked_jpeg, parse};
pub use price::{Counts, Item, Price, Processor, TimeKind, cost_ms};
pub use starts::Start;

/// The version of the file format that this build writes.
pub const FORMAT: u32 = 5;

/// Everything one `bench` run found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The file format's version.
    pub format: u32,
    /// How the frames were timed.
    pub method: Method,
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
    /// A frame that clears and draws next to nothing; absent if no round finished.
    pub empty_frame_ms: Option<Estimate>,
    /// One entry a case.
    pub results: Vec<CaseResult>,
    /// The cases that method 2 timed again with more cubes, because they were so fast.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub follow_ups: Vec<CaseResult>,
    /// The price list, if this is a run of `cuberace costs`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prices: Vec<Price>,
    /// The paths that the user wrote.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub own_paths: Vec<OwnPathResult>,
    /// The first case with the most cubes, as a small JPEG in base64.
    pub picture: Option<String>,
}

/// The number of a way to time frames. It changes whenever the same machine would get other
/// figures, so runs with different numbers are never compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Method(pub u32);

impl Method {
    /// The one that `docs/method.md` describes.
    pub const CURRENT: Self = Self(4);

    /// Words that mark any other.
    pub fn note(self) -> Option<String> {
        (self != Self::CURRENT).then(|| format!("timed by method {}", self.0))
    }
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
    /// With a list for `--size` or `--raster`, each combination. `size` and `raster` are then the
    /// first values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pixels: Vec<Pixels>,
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

impl Settings {
    /// Each size of the run once, `size` first.
    pub fn sizes(&self) -> impl Iterator<Item = Size> {
        [self.size].into_iter().chain(self.pixels.iter().filter_map(|it| it.size)).unique()
    }

    /// The size of a case's picture.
    pub fn size_of(&self, case: &Case) -> Size {
        case.pixels.size.unwrap_or(self.size)
    }

    /// Whether a case's timed frames filled pixels.
    pub fn raster_of(&self, case: &Case) -> Raster {
        case.pixels.raster.unwrap_or(self.raster)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: Size::default(),
            seconds: None,
            frames: None,
            raster: Raster::On,
            pixels: Vec::new(),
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

impl Driver {
    /// The renderer's name without what a browser's ANGLE layer puts around it.
    pub fn name(&self) -> String {
        let wrapped = self.renderer.strip_prefix("ANGLE (");
        let Some(mut name) = wrapped.and_then(|parts| parts.split(", ").nth(1)) else {
            return self.renderer.clone();
        };
        for (layer, end) in [("ANGLE Metal", ": "), ("Vulkan ", "(")] {
            name = name
                .strip_prefix(layer)
                .and_then(|rest| rest.split_once(end))
                .map_or(name, |it| it.1);
        }
        for detail in [" (0x", " Direct3D"] {
            name = name.split_once(detail).map_or(name, |(before, _)| before);
        }
        // Firefox names a like GPU in place of the real one.
        let doubt = if self.renderer.ends_with("or similar") { ", or similar" } else { "" };
        format!("{name}{doubt}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_behind_angle_goes_by_its_own_name() {
        for (renderer, name) in [
            (
                "ANGLE (AMD, Radeon 780M (0x000015BF) Direct3D11 vs_5_0 ps_5_0, D3D11)",
                "Radeon 780M",
            ),
            ("ANGLE (Apple, ANGLE Metal Renderer: Apple M1, Unspecified Version)", "Apple M1"),
            ("ANGLE (ARM, Vulkan 1.1.0 (Mali-G78 (0x92020010)), Mali-G78)", "Mali-G78"),
            ("ANGLE (Intel, HD 400 Direct3D11 vs_5_0 ps_5_0), or similar", "HD 400, or similar"),
            ("llvmpipe (LLVM 15.0.6, 256 bits)", "llvmpipe (LLVM 15.0.6, 256 bits)"),
        ] {
            let (vendor, version, api, software) = Default::default();
            let driver = Driver { renderer: renderer.into(), vendor, version, api, software };
            assert_eq!(driver.name(), name);
        }
    }
}
