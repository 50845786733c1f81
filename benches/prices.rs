//! Whether the price list predicts scenes that it was not measured on, and how it compares with
//! piglit's `drawoverhead`. `benches/predictions` runs it on the drivers that have no GPU under them.

use std::process::{Command, Stdio};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use comfy_table::{Table, presets};
use cuberace::dataset::scene::SceneCache;
use cuberace::hosts::platform::{self, ContextRequest, SystemClock};
use cuberace::measure::arguments::SceneArgs;
use cuberace::measure::{Bench, Run};
use cuberace::paths;
use cuberace::report::{self, TextLayout};
use cuberace::results::{Item, Processor, Results, Settings, cost_ms};
use cuberace::units::rounded;

/// The most that a prediction may be off.
const TOLERANCE: f64 = 0.15;

/// Each has another mesh, count or mix of calls than any case of the price list.
const UNSEEN: [&str; 12] = [
    "--mode immediate --batch merged --cubes 4k --mesh tetrahedron --subdivide 2",
    "--mode vbo --batch per-object --cubes 15k",
    "--mode vao --batch per-object --cubes 6k --mesh cube-faces",
    "--mode vbo --batch 3 --cubes 90k --mesh tetrahedron",
    "--mode vbo --batch per-object --cubes 6k --meshes 1500",
    "--mode vao --batch per-object --cubes 6k --meshes 1500",
    "--mode vbo --batch per-object --cubes 6k --materials 8 --change color --order mixed",
    "--mode vbo --batch per-object --cubes 6k --materials 8 --change texture --order mixed",
    "--mode vao --batch per-object --cubes 4k --materials 8 --change program --order mixed",
    "--mode vbo --batch per-object --cubes 8k --materials 200 --change texture --order sorted",
    "--mode vbo --batch 4 --cubes 8k --motion streamed",
    "--mode vbo --batch merged --cubes 16k --mesh tetrahedron --motion vertices --upload orphan",
];

/// The tests of `drawoverhead` that come nearest to a price's case, with the change in each.
const DRAWOVERHEAD: [(u32, Option<Item>); 5] = [
    (8, None),
    (30, Some(Item::Uniform)),
    (11, Some(Item::Buffer)),
    (15, Some(Item::Texture)),
    (13, Some(Item::Program)),
];

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Scene {
    #[command(flatten)]
    flags: SceneArgs<true>,
}

/// The price list and the unseen scenes take turns in the same rounds, so that a machine whose
/// speed drifts does not count against the prices.
fn measure() -> Result<Results> {
    let device = platform::headless(ContextRequest::default(), paths::missing_modes)?;
    let mut bench = Bench::new(device, SceneCache::default(), Rc::new(SystemClock))?;
    let jobs = UNSEEN.iter().flat_map(|line| Scene::parse_from(line.split(' ')).flags.0.jobs());
    // The budget gives the price list as many rounds as it gets by itself.
    let settings = Settings { verify: false, seconds: Some(20.0), ..Settings::default() };
    let mut run = Run::of_costs(&bench, &settings, platform::this_machine())?;
    run.also_time(&bench, jobs)?;
    while run.step(&mut bench).is_none() {}
    Ok(run.results())
}

fn table(heading: [&str; 4]) -> Table {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN).set_header(heading);
    table
}

/// Prints the predictions, and returns the largest error.
fn predictions(results: &Results) -> Result<f64> {
    let mut table = table(["scene", "predicted ms", "measured ms", "off by"]);
    let mut worst: f64 = 0.0;
    for (flags, result) in UNSEEN.iter().rev().zip(results.results.iter().rev()).rev() {
        let timings =
            result.timings().with_context(|| format!("{flags}: {:?}", result.reason()))?;
        let measured = timings.frame_ms.value;
        let predicted = cost_ms(&results.prices, &result.counts, Processor::Cpu);
        let error = predicted / measured - 1.0;
        worst = worst.max(error.abs());
        let error = format!("{:+.0}%", 100.0 * error);
        table.add_row([flags.to_string(), rounded(predicted), rounded(measured), error]);
    }
    println!("{table}\n");
    Ok(worst)
}

/// The name of one of its tests, and the nanoseconds of a draw with that test's change.
fn drawoverhead(test: u32) -> Result<(String, f64)> {
    let program = format!("/usr/lib/{}-linux-gnu/piglit/bin/drawoverhead", std::env::consts::ARCH);
    let output = Command::new(program)
        .args(["-auto", "-fbo", "-nocolor", "-compat", "-test", &test.to_string()])
        .env("PIGLIT_PLATFORM", "surfaceless_egl")
        .stderr(Stdio::null())
        .output()?;
    let text = String::from_utf8(output.stdout)?;
    // The number, the name, thousands of draws a second, and a percentage.
    let line = text.lines().find(|line| line.trim_start().starts_with(&format!("{test},")));
    let cells: Vec<&str> = line.context("drawoverhead gave no figure")?.split(',').collect();
    let [_, name, thousands, _] = cells[..] else { anyhow::bail!("drawoverhead wrote {text}") };
    Ok((
        name.split_whitespace().collect::<Vec<_>>().join(" "),
        1e6 / thousands.trim().parse::<f64>()?,
    ))
}

fn beside_drawoverhead(results: &Results) -> Result<()> {
    let mut table = table(["a draw, with a change of", "ns here", "drawoverhead's test", "its ns"]);
    for (test, change) in DRAWOVERHEAD {
        let counts = [Item::Draw].into_iter().chain(change).map(|item| (item, 1)).collect();
        let ours = 1e6 * cost_ms(&results.prices, &counts, Processor::Cpu);
        let (name, theirs) = drawoverhead(test)?;
        let change = change.map_or("nothing".into(), |item| item.to_string());
        table.add_row([change, rounded(ours), name, rounded(theirs)]);
    }
    println!("{table}\n");
    Ok(())
}

fn main() -> Result<()> {
    let is_given = |flag: &str| std::env::args().any(|argument| argument == flag);
    if !is_given("--no-gpu") {
        println!("The predictions are checked by benches/predictions.");
        return Ok(());
    }
    let results = measure()?;
    println!("{}", report::for_terminal(&results, TextLayout::new(100, false)));
    let worst = predictions(&results)?;
    if is_given("--piglit") {
        beside_drawoverhead(&results)?;
    }
    ensure!(worst <= TOLERANCE, "a prediction is off by {:.0}%", 100.0 * worst);
    Ok(())
}
