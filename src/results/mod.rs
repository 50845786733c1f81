//! The saved record of a run. `docs/results-format.md` describes the file.

mod estimate;
mod load;

use serde::{Deserialize, Serialize};

use crate::case::{Api, Case, Flag, Raster, Size};
pub use estimate::{Estimate, PRACTICAL_MARGIN, Sample};
pub use load::{LoadError, MAX_FILE_BYTES, load};

/// The version of the file format that this build writes.
pub const FORMAT: u32 = 1;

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

/// How a case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    /// Timed.
    Ok,
    /// It cannot exist on this context.
    Unsupported,
    /// Too big, too slow, or not reached before the run ended.
    Skipped,
    /// It did not draw what the reference drew.
    WrongPicture,
    /// The driver reported an error or lost the context.
    Failed,
}

impl Status {
    /// Whether something went wrong, as opposed to not being run.
    pub fn is_fault(self) -> bool {
        matches!(self, Self::WrongPicture | Self::Failed)
    }
}

/// One case's outcome. Only an `ok` case has timings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    /// What was drawn.
    pub case: Case,
    /// The flags that mean nothing to this case; `case` holds their defaults.
    pub unused_flags: Vec<Flag>,
    /// How it ended.
    pub status: Status,
    /// Why, unless it is `ok`.
    pub reason: Option<String>,
    /// From the first call of a frame to its last pixel.
    pub frame_ms: Option<Estimate>,
    /// The time spent making a frame's calls.
    pub submit_ms: Option<Estimate>,
    /// The GPU's own timer, where there is a GPU and its timer is plausible.
    pub gpu_ms: Option<Estimate>,
    /// The path's own set-up, with the scene's arrays already built.
    pub setup_ms: Option<f64>,
    /// Against the first case that ran with the same mesh and cube count.
    pub speedup: Option<Estimate>,
    /// Whether that speed-up is more than noise.
    pub distinct: bool,
    /// Triangles a second at the median frame time.
    pub triangles_per_s: Option<f64>,
    /// Vertices a second at the median frame time.
    pub vertices_per_s: Option<f64>,
    /// Pixels unlike the reference in the worst frame checked.
    pub differing_pixels: Option<u64>,
    /// What one frame's calls amount to.
    pub per_frame: Option<PerFrame>,
    /// The most cubes that hold `settings.fps`; 0 if not even one does.
    pub cubes_at_fps: Option<u32>,
    /// The raw samples, one a round.
    pub rounds: Vec<Sample>,
}

impl CaseResult {
    /// A case without figures.
    pub fn untimed(case: Case, unused_flags: Vec<Flag>, status: Status, reason: String) -> Self {
        Self {
            case,
            unused_flags,
            status,
            reason: Some(reason),
            frame_ms: None,
            submit_ms: None,
            gpu_ms: None,
            setup_ms: None,
            speedup: None,
            distinct: false,
            triangles_per_s: None,
            vertices_per_s: None,
            differing_pixels: None,
            per_frame: None,
            cubes_at_fps: None,
            rounds: Vec::new(),
        }
    }

    /// Makes this an `ok` case with the timings of `rounds`, of which there must be some.
    pub fn set_rounds(&mut self, rounds: Vec<Sample>) {
        (self.status, self.reason) = (Status::Ok, None);
        self.frame_ms = Estimate::of(rounds.iter().map(|sample| sample.frame_ms));
        self.submit_ms = Estimate::of(rounds.iter().map(|sample| sample.submit_ms));
        if let (Some(frame_ms), Some(counts)) = (self.frame_ms, self.per_frame) {
            self.triangles_per_s = Some(counts.triangles as f64 * 1e3 / frame_ms.median);
            self.vertices_per_s = Some(counts.vertices as f64 * 1e3 / frame_ms.median);
        }
        self.rounds = rounds;
    }

    /// How many times faster this is than `base`, a case of the same run.
    pub fn speedup_over(&self, base: &Self) -> Option<Estimate> {
        Estimate::speedup(&base.rounds, &self.rounds)
    }
}

/// Compares each timed case with the first of its workload.
pub fn add_speedups(results: &mut [CaseResult]) {
    for number in 0..results.len() {
        let result = &results[number];
        let base = results
            .iter()
            .find(|base| base.status == Status::Ok && base.case.same_workload(&result.case));
        let speedup = base.and_then(|base| result.speedup_over(base));
        results[number].speedup = speedup;
        results[number].distinct = speedup.is_some_and(Estimate::is_distinct);
    }
}

/// What one frame's calls amount to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerFrame {
    /// Every GL call, including the clear and the flush.
    pub gl_calls: u64,
    /// The calls that draw: a `glBegin`…`glEnd` pair, a list call, or a `glDraw…`.
    pub draw_calls: u64,
    /// Vertex, index and placement data handed to GL.
    pub bytes_sent: u64,
    /// Vertices that the draws name, repeats included.
    pub vertices: u64,
    /// Triangles drawn; a quad is two.
    pub triangles: u64,
    /// How often the vertex shader ran, where the driver counts it.
    pub vertex_shader_runs: Option<u64>,
}
