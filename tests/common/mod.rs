//! What the test programs share.

#![allow(dead_code)] // each uses a part

pub mod chromium;
pub mod desktop;

use std::process::{Command, Output};
use std::sync::LazyLock;

use cuberace::dataset::case::{
    Api, Batching, Case, Cubes, Flag, Materials, Meshes, Size, Subdivide,
};
use cuberace::dataset::scene::SceneCache;
use cuberace::hosts::platform::{self, ContextError, ContextRequest};
use cuberace::measure::plan::Job;
use cuberace::measure::{Bench, Run};
use cuberace::paths::{self, MODES};
use cuberace::results::{Results, Settings, Status};

/// Small enough to be quick, large enough for a wrong triangle to show.
pub const SIZE: Size = Size { width: 192, height: 128 };

/// The `--gpu` of Mesa's software device, which the tests mean also on a machine with a GPU.
pub fn software_gpu() -> usize {
    static NUMBER: LazyLock<usize> = LazyLock::new(|| {
        let is_software = |&gpu: &usize| match platform::headless(
            ContextRequest { api: None, gpu: Some(gpu) },
            |_| 0,
        ) {
            Err(error @ (ContextError::NoSuchGpu(_) | ContextError::NoDriver)) => panic!("{error}"),
            opened => opened.is_ok_and(|device| device.driver.software),
        };
        (0..).find(is_software).unwrap()
    });
    *NUMBER
}

/// A software context of exactly this kind, in this process.
pub fn open(api: Api) -> Bench {
    let request = ContextRequest { api: Some(api), gpu: Some(software_gpu()) };
    let device = platform::headless(request, paths::missing_modes).unwrap();
    assert_eq!(device.driver.api, api);
    Bench::new(device, SceneCache::default(), std::rc::Rc::new(platform::SystemClock)).unwrap()
}

/// Every mode in every batching that it has.
pub fn all_jobs(flags: &Case) -> Vec<Job> {
    let batches = [Batching::PerObject, Batching::Merged];
    let pairs = batches.into_iter().flat_map(|batch| MODES.iter().map(move |&mode| (batch, mode)));
    pairs
        .filter(|(batch, mode)| *batch == Batching::Merged || !mode.about.data.merged_only)
        .map(|(batch, mode)| Job::new(mode, &Case { batch, ..flags.clone() }))
        .collect()
}

/// The default flags with fewer cubes.
pub fn cubes(count: u32) -> Case {
    Case { cubes: Cubes(count), ..Case::default() }
}

/// Checks jobs and times one frame of each.
pub fn run(bench: &mut Bench, jobs: &[Job]) -> Results {
    let settings = Settings { size: SIZE, frames: Some(1), ..Settings::default() };
    let mut run = Run::new(bench, jobs.to_vec(), &settings, platform::this_machine()).unwrap();
    while run.step(bench).is_none() {}
    run.results()
}

/// The program with arguments as a shell would split them, leading `NAME=value`s as its
/// environment, and no display. It draws with Mesa's software renderer, or, if the line starts with
/// `radeonsi` or `nouveau`, with that driver under `tests/idle-gpu`; or with `zink`.
pub fn cuberace(line: &str) -> Command {
    let (program, all) = (env!("CARGO_BIN_EXE_cuberace"), shlex::split(line).unwrap());
    let (mut command, mut words) = (Command::new(program), &all[..]);
    match all.first().map(String::as_str) {
        Some(driver @ ("radeonsi" | "nouveau")) => {
            command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/idle-gpu"));
            words = &all[1..];
            command.args([driver, program]).env_remove("LIBGL_ALWAYS_SOFTWARE")
        }
        // Mesa 22.3's zink now and then draws a display list wrongly, or crashes in it.
        Some("zink") => {
            command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/newer-mesa"));
            words = &all[1..];
            command.arg(program).env("MESA_LOADER_DRIVER_OVERRIDE", "zink");
            command.env("LIBGL_ALWAYS_SOFTWARE", "1")
        }
        _ => command.env("LIBGL_ALWAYS_SOFTWARE", "1"),
    };
    command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json");
    command.env("__GLX_VENDOR_LIBRARY_NAME", "mesa");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("CLICOLOR_FORCE");
    let variables: Vec<_> = words.iter().map_while(|word| word.split_once('=')).collect();
    command.args(&words[variables.len()..]).envs(variables);
    command
}

/// How a run of the program ended.
pub struct Ended {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ended {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let ended = Self { code: status.code(), stdout: text(stdout), stderr: text(stderr) };
        assert!(!ended.stderr.contains("panicked"), "{}", ended.stderr);
        ended
    }
}

impl Ended {
    /// Standard output, once the exit status is known to be `code`.
    #[track_caller]
    pub fn expect(&self, code: i32) -> &str {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        &self.stdout
    }
}

/// Runs the program to its end.
pub fn execute(line: &str) -> Ended {
    cuberace(line).output().unwrap().into()
}

/// Runs a quick `bench`, which must end with `code`, and reads its results.
#[track_caller]
pub fn bench(environment: &str, flags: &str, code: i32) -> Results {
    let line = format!("{environment} bench --frames 1 --size {SIZE} --format json {flags}");
    // Mesa prints a line of its own after ours when some extensions are hidden.
    let ended = execute(&line);
    serde_json::Deserializer::from_str(ended.expect(code)).into_iter().next().unwrap().unwrap()
}

/// The modes that are unsupported; all the others must have run.
pub fn unsupported(results: &Results) -> Vec<&str> {
    let mut names = Vec::new();
    for result in results.results.iter().filter(|result| result.status() != Status::Ok) {
        assert_eq!(result.status(), Status::Unsupported, "{result:?}");
        names.push(result.case.mode.0.as_str());
    }
    names.sort_unstable();
    names.dedup();
    names
}

/// Now and then gives a case a count for `--batch`, and several materials.
pub fn cut_at_random(random: &mut fastrand::Rng, flags: &mut Case) {
    flags.materials = Materials([1, 1, 2, 3, 5][random.usize(..5)]);
    if random.u8(..3) == 0 {
        flags.batch = Batching::of([2, 3, 10, 40][random.usize(..4)]);
    }
}

/// A small case with any mode and any flags.
pub fn random_job(random: &mut fastrand::Rng) -> Job {
    let mut flags = Case {
        subdivide: Subdivide([1, 1, 2, 8][random.usize(..4)]),
        meshes: Meshes([1, 1, 2, 3, 7, 100][random.usize(..6)]),
        ..cubes([1, 2, random.u32(3..50), random.u32(50..120)][random.usize(..4)])
    };
    for flag in Flag::ALL {
        let value = random.choice(flag.choices()).filter(|_| random.u8(..3) > 0);
        value.into_iter().for_each(|value| flags.set(value));
    }
    cut_at_random(random, &mut flags);
    Job::fitted(MODES[random.usize(..MODES.len())], &flags)
}

/// Whether a run gives a GPU time. The case's frames are nearly all calls, so any working timer fits
/// them, unless the machine was busy just then. So there are several tries.
pub fn has_gpu_time(environment: &str) -> bool {
    let flags = "--cubes 2k --mode immediate --batch per-object --raster off --no-verify";
    let timed = |results: Results| results.results[0].timings().unwrap().gpu_ms.is_some();
    (0..20).any(|_| timed(bench(environment, flags, 0)))
}
