//! The method against a stand-in GPU whose true figures are known.

mod default_run;
mod entry_points;
mod figures;
mod prices;
mod runs;
#[allow(dead_code)] // the tests of the window use the rest
mod stand_in;
mod steady;

use cuberace::dataset::case::{Flag, Size, Value};
use cuberace::draw::Mode;
use cuberace::measure::plan::Request;
use cuberace::measure::{Bench, Run};
use cuberace::results::{Machine, Results, Settings, Timings};
use stand_in::Costs;

const SIZE: Size = Size { width: 32, height: 32 };
const ONE_CASE: &str = "mode=instanced cubes=100";

/// A machine on which a frame of 100 cubes takes the driver and the GPU these times.
fn costing(cpu_ms: f64, gpu_ms: f64) -> Costs {
    Costs {
        cpu_per_triangle: cpu_ms / 1200.0,
        gpu_per_triangle: gpu_ms / 1200.0,
        gpu_clear: 1e-3,
        ..Costs::default()
    }
}

/// A request from flags such as `mode=vbo cubes=100`.
fn request(flags: &str) -> Request {
    let mut request = Request::default();
    for (name, values) in flags.split(' ').map(|flag| flag.split_once('=').unwrap()) {
        match Flag::ALL.iter().find(|flag| flag.to_string() == name) {
            Some(&flag) => _ = request.lists.insert(flag, flag.parse_list(values).unwrap()),
            None => request.modes = Mode::parse_list(values).unwrap(),
        }
    }
    request
}

fn settings() -> Settings {
    Settings { size: SIZE, ..Settings::default() }
}

fn seconds(seconds: f64) -> Settings {
    Settings { seconds: Some(seconds), ..settings() }
}

fn frames(frames: u32) -> Settings {
    Settings { frames: Some(frames), ..settings() }
}

fn host() -> Machine {
    Machine { os: "none".into(), cpu: "stand-in".into(), browser: None }
}

fn start(costs: Costs, flags: &str, settings: &Settings) -> (Run, Bench) {
    let bench = stand_in::open(costs);
    (Run::of_request(&bench, request(flags), settings, host()).unwrap(), bench)
}

fn finish((mut run, mut bench): (Run, Bench)) -> Results {
    while run.step(&mut bench).is_none() {}
    run.results()
}

fn measure(costs: Costs, flags: &str, settings: &Settings) -> Results {
    finish(start(costs, flags, settings))
}

#[track_caller]
fn timings(results: &Results, number: usize) -> &Timings {
    let result = &results.results[number];
    result.timings().unwrap_or_else(|| panic!("{result:?}"))
}

fn now_ms() -> f64 {
    stand_in::machine(|machine| machine.now)
}

#[track_caller]
fn assert_near(measured: f64, truth: f64, what: impl std::fmt::Debug) {
    assert!((measured / truth - 1.0).abs() <= 0.05, "{measured} for {truth}: {what:?}");
}

fn warns(results: &Results, words: &str) -> bool {
    results.warnings.iter().any(|warning| warning.contains(words))
}
