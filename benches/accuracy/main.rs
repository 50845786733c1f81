//! The whole default comparison on a real driver and a real clock, beside a GPU of known cost.
//! `benches/on-drivers` runs it on the drivers that have no GPU under them.
//!
//! The GPU is a model: the calls in `gpu.rs` pass to the driver, and also book its time. A wait for that
//! GPU really waits.

mod gpu;

use std::collections::VecDeque;
use std::env;
use std::process::Command;
use std::rc::Rc;

use anyhow::{Result, ensure};
use comfy_table::{Table, presets};
use cuberace::dataset::case::Value;
use cuberace::dataset::scene::SceneCache;
use cuberace::draw::Mode;
use cuberace::hosts::platform::{self, ContextRequest, SystemClock};
use cuberace::measure::clock::Clock;
use cuberace::measure::harness::Target;
use cuberace::measure::plan::{Job, Request};
use cuberace::measure::{Bench, Run};
use cuberace::paths::{self, named};
use cuberace::results::{CaseResult, Results, Settings, median};
use cuberace::units::short;
use gpu::ModelGpu;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// Sixteen cases, as a default run has, in eight pairs.
const COPIES: [&str; 8] = [
    "immediate",
    "immediate",
    "client-arrays",
    "client-arrays",
    "vbo",
    "vbo",
    "display-list",
    "display-list",
];
const RUNS_OF_COPIES: usize = 5;
const TRIAL_VARIABLE: &str = "CUBERACE_TRIAL";

/// One default run.
#[derive(Serialize, Deserialize)]
struct Trial {
    /// The modes; none for all.
    modes: Vec<String>,
    gpu: Option<ModelGpu>,
}

#[derive(Serialize, Deserialize)]
struct Measured {
    results: Results,
    seconds: f64,
    /// Beside a GPU, each case's rate if that GPU took no time.
    rates_of_cpu: Vec<f64>,
}

impl Trial {
    /// Each gets a process, because a driver with no GPU never gets all its addresses back.
    fn in_new_process(modes: &[&str], gpu: Option<ModelGpu>) -> Result<Measured> {
        let modes = modes.iter().map(ToString::to_string).collect();
        let trial = serde_json::to_string(&Self { modes, gpu })?;
        let output = Command::new(env::current_exe()?).env(TRIAL_VARIABLE, trial).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(serde_json::from_slice(&output.stdout)?)
    }

    fn run(self) -> Result<Measured> {
        let mut device = platform::headless(ContextRequest::default(), paths::missing_modes)?;
        if let Some(model) = self.gpu {
            device = gpu::beside(device, model)?;
        }
        let settings = Settings { verify: device.driver.software, ..Settings::default() };
        let mut bench = Bench::new(device, SceneCache::default(), Rc::new(SystemClock))?;
        let modes = self.modes.iter().map(|name| Mode::parse(name));
        let modes = modes.try_collect().map_err(anyhow::Error::msg)?;
        let (start, request) = (SystemClock.now(), Request { modes, ..Request::default() });
        let mut run = Run::of_request(&bench, request, &settings, platform::this_machine())?;
        while run.step(&mut bench).is_none() {}
        let (results, seconds) = (run.results(), SystemClock.ms_since(start) / 1e3);

        gpu::replace(ModelGpu { triangles_per_s: f64::INFINITY, ..ModelGpu::default() });
        let cases = results.results.iter().filter(|_| self.gpu.is_some());
        let rates_of_cpu = cases.map(|case| rate_of_loop(&mut bench, case)).try_collect()?;
        Ok(Measured { results, seconds, rates_of_cpu })
    }
}

/// The rate of a plain program's loop, which stays two frames ahead of the GPU.
fn rate_of_loop(bench: &mut Bench, result: &CaseResult) -> Result<f64> {
    const FRAMES: usize = 100;
    let mode = named(&result.case.mode).expect("it is built in");
    let mut prepared = bench.prepare(&Job::new(mode, &result.case))?;
    let target = Target::new(&bench.renderer, Default::default())?;
    let (params, gl) = (prepared.frame_params(&target, 0), bench.renderer.device.silent());
    let ends = prepared.with_state(params, |frames| {
        let mut fences = VecDeque::from([gl.FenceSync(), gl.FenceSync()]);
        let frame = |_| {
            frames.submit();
            fences.push_back(gl.FenceSync());
            frames.flush();
            for oldest in fences.drain(..1) {
                gl.ClientWaitSync(&oldest);
                gl.DeleteSync(oldest);
            }
            SystemClock.now().as_secs_f64()
        };
        (0..=FRAMES).map(frame).collect_vec()
    })?;
    let seconds = ends.iter().step_by(10).tuple_windows().map(|(start, end)| (end - start) / 10.0);
    let triangles = result.per_frame.unwrap_or_default().triangles;
    Ok(triangles as f64 / median(seconds).unwrap_or(f64::NAN))
}

/// The typical width of the speed-ups' intervals, as a part of each.
fn width(results: &Results) -> f64 {
    let speedups = results.results.iter().skip(1).filter_map(|case| case.timings()?.speedup);
    median(speedups.map(|ratio| (ratio.high - ratio.low) / ratio.value)).unwrap_or(f64::NAN)
}

fn rounds(results: &Results) -> usize {
    results.results[0].timings().map_or(0, |timings| timings.rounds.len())
}

fn percent(part: f64) -> String {
    format!("{:.1}%", 100.0 * part)
}

/// The typical error and the worst.
fn summary(errors: &[f64]) -> String {
    let sizes = || errors.iter().map(|error| error.abs());
    let (typical, worst) = (median(sizes()).unwrap_or(0.0), sizes().fold(0.0, f64::max));
    format!("{}, worst {} of {}", percent(typical), percent(worst), errors.len())
}

fn beside_gpus() -> Result<Table> {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN).set_header([
        "GPU's triangles/s",
        "seconds",
        "rounds",
        "error, GPU the limit",
        "error, CPU the limit",
        "width",
    ]);
    for (rate, defers_flushes) in [(0.5e9, false), (5e9, false), (5e9, true), (20e9, false)] {
        let model = ModelGpu { triangles_per_s: rate, clear_ms: 0.03, defers_flushes };
        let Measured { results, seconds, rates_of_cpu } = Trial::in_new_process(&[], Some(model))?;
        let (mut of_gpu, mut of_cpu) = (Vec::new(), Vec::new());
        for (result, rate_of_cpu) in results.results.iter().zip(rates_of_cpu) {
            let read = result.triangles_per_s().unwrap_or(f64::NAN);
            let triangles = result.per_frame.unwrap_or_default().triangles as f64;
            let rate_of_gpu = triangles / (triangles / rate + model.clear_ms / 1e3);
            if rate_of_gpu < rate_of_cpu {
                of_gpu.push(read / rate_of_gpu - 1.0);
            } else {
                of_cpu.push(read / rate_of_cpu - 1.0);
            }
        }
        let note = if defers_flushes { ", flushes deferred" } else { "" };
        table.add_row([
            format!("{}{note}", short(rate)),
            format!("{seconds:.1}"),
            rounds(&results).to_string(),
            summary(&of_gpu),
            summary(&of_cpu),
            percent(width(&results)),
        ]);
    }
    Ok(table)
}

fn main() -> Result<()> {
    if let Ok(trial) = env::var(TRIAL_VARIABLE) {
        return Ok(serde_json::to_writer(
            std::io::stdout(),
            &serde_json::from_str::<Trial>(&trial)?.run()?,
        )?);
    }
    let Measured { results, seconds, .. } = Trial::in_new_process(&[], None)?;
    let driver = &results.gl;
    let (rounds, width) = (rounds(&results), percent(width(&results)));
    println!(
        "\n{}\nA default run: {seconds:.1} s, {rounds} rounds, intervals {width} wide.",
        driver.renderer
    );

    let mut ratios = Vec::new();
    for _ in 0..RUNS_OF_COPIES {
        let copies = Trial::in_new_process(&COPIES, None)?.results;
        let timed = copies.results.iter().filter_map(CaseResult::timings);
        ratios.extend(timed.tuples().map(|(first, second)| second.speedup_over(first)));
    }
    let told_apart = ratios.iter().filter(|ratio| ratio.is_distinct()).count();
    let covered = ratios.iter().filter(|ratio| (ratio.low..=ratio.high).contains(&1.0)).count();
    let errors = summary(&ratios.iter().map(|ratio| ratio.value - 1.0).collect_vec());
    println!(
        "Two copies differ by {errors}; {covered} intervals hold 1; {told_apart} are told apart."
    );

    if !driver.software {
        println!("{}", beside_gpus()?);
    }
    Ok(())
}
