//! cuberace beside glmark2, piglit, the driver's own `glBegin` and lists, and itself. Each pair is
//! run in turn, several times, and compared turn by turn. Run it with `benches/side-by-side`, or
//! only the emulated modes with `benches/emulations`.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use comfy_table::{Table, presets};
use cuberace::dataset::case::{Batching, Case, Cubes, Index, MeshName, Size, Value};
use cuberace::dataset::scene::SceneCache;
use cuberace::draw::Mode;
use cuberace::hosts::platform::{self, ContextRequest};
use cuberace::measure::harness::{FrameParams, PreparedCase, SceneColors, Target};
use cuberace::measure::plan::Job;
use cuberace::measure::{Bench, SampleLength, Sampler};
use cuberace::paths;
use cuberace::results::{Estimate, Results};
use cuberace::units::{grouped, rounded, short};
use image::RgbImage;

const TURNS: usize = 9;
const BUNNY: &str = "/usr/share/glmark2/models/bunny.obj";
const BUNNY_SIZE: Size = Size { width: 800, height: 600 };

/// The standard output of a command line, which may begin with `NAME=value`s.
fn output(line: &str) -> Result<Vec<u8>> {
    let output =
        Command::new("env").args(line.split_whitespace()).stderr(Stdio::null()).output()?;
    ensure!(output.status.success(), "{line} failed");
    Ok(output.stdout)
}

fn run_bench(environment: &str, flags: &str) -> Result<Results> {
    let program = env!("CARGO_BIN_EXE_cuberace");
    Ok(serde_json::from_slice(&output(&format!(
        "{environment} {program} bench --format json {flags}"
    ))?)?)
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    cuberace::results::median(values).unwrap_or(f64::NAN)
}

/// A row for `turn`, which returns our figure and then theirs.
fn compare(
    what: &str,
    against: &str,
    mut turn: impl FnMut() -> Result<[f64; 2]>,
) -> Result<[String; 5]> {
    eprintln!("{what}");
    let turns: Vec<[f64; 2]> = (0..TURNS).map(|_| turn()).collect::<Result<_>>()?;
    let [ours, theirs] = [0, 1].map(|side| short(median(turns.iter().map(|turn| turn[side]))));
    let ratio =
        Estimate::of(turns.iter().map(|[ours, theirs]| ours / theirs)).context("no turns")?;
    let ratio = format!("{:.2}x ({:.2} to {:.2})", ratio.value, ratio.low, ratio.high);
    Ok([what.into(), ours, against.into(), theirs, ratio])
}

/// The number between two marks in a program's output.
fn figure(output: Vec<u8>, after: &str, before: char) -> Result<f64> {
    let text = String::from_utf8(output)?;
    let (_, rest) = text.split_once(after).with_context(|| format!("no {after:?} in {text}"))?;
    Ok(rest.trim_start().split(before).next().unwrap_or_default().trim().parse()?)
}

fn coverage(picture: &RgbImage, background: [u8; 3]) -> f64 {
    picture.pixels().filter(|pixel| pixel.0 != background).count() as f64
        / (picture.len() / 3) as f64
}

/// The share of the picture that glmark2's bunny covers as it turns.
fn glmark2_coverage() -> Result<f64> {
    let arguments = ["--size", &BUNNY_SIZE.to_string(), "-b", "build:model=bunny:duration=60"];
    let mut glmark2 = Command::new("glmark2").args(arguments).stdout(Stdio::null()).spawn()?;
    std::thread::sleep(Duration::from_secs(2));
    let photograph = |_| {
        std::thread::sleep(Duration::from_millis(400));
        let picture = image::load_from_memory(&output("import -silent -window root png24:-")?)?;
        Ok(coverage(&picture.into_rgb8(), [0; 3]))
    };
    let shares: Result<Vec<f64>> = (0..20).map(photograph).collect();
    glmark2.kill()?;
    glmark2.wait()?;
    Ok(shares?.iter().sum::<f64>() / 20.0)
}

fn frame_ms(bench: &Bench, prepared: &mut PreparedCase, params: FrameParams) -> Result<f64> {
    Ok(Sampler::default().sample(bench, prepared, params, SampleLength::Brief)?.frame_ms)
}

/// Frames from all round the orbit, as glmark2 turns its model.
fn round_the_orbit<T>(
    prepared: &mut PreparedCase,
    target: &Target,
    zoom: f32,
    mut work: impl FnMut(&mut PreparedCase, FrameParams) -> Result<T>,
) -> Result<Vec<T>> {
    let step = |step: u32| {
        let mut params = prepared.frame_params(target, 25 * step);
        params.viewpoint.zoom = zoom;
        work(prepared, params)
    };
    (0..48).map(step).collect()
}

fn bunny_rows(bench: &mut Bench, table: &mut Table) -> Result<String> {
    bench.scenes.add_model(BUNNY.as_ref(), &std::fs::read(BUNNY)?)?;
    let target = Target::new(&bench.renderer, BUNNY_SIZE)?;
    let flags = Case {
        mesh: MeshName::File(BUNNY.into()),
        cubes: Cubes(1),
        batch: Batching::Merged,
        ..Case::default()
    };
    let mut prepared =
        |mode: &str, index| bench.prepare(&job(mode, &Case { index, ..flags.clone() }));

    let (theirs, mut probe, mut zoom) = (glmark2_coverage()?, prepared("vbo", Index::Auto)?, 1.0);
    let mut covered = |zoom| {
        let share = |prepared: &mut PreparedCase, params: FrameParams| {
            Ok(coverage(&prepared.picture(params)?.upright(), SceneColors::DARK.background))
        };
        anyhow::Ok(round_the_orbit(&mut probe, &target, zoom, share)?.iter().sum::<f64>() / 48.0)
    };
    zoom *= (theirs / covered(zoom)?).sqrt() as f32;
    let ours = covered(zoom)?;

    let triangles = probe.scene.mesh.stats().triangles as f64;
    for (mode, index, use_vbo) in [
        ("client-arrays", Index::Auto, false),
        ("vbo", Index::Auto, true),
        ("vbo", Index::None, true),
    ] {
        let mut prepared = prepared(mode, index)?;
        let peer = format!(
            "glmark2 --off-screen --size {BUNNY_SIZE} -b build:model=bunny:use-vbo={use_vbo}:duration=2"
        );
        table.add_row(compare(
            &format!("bunny triangles/s, {mode}, --index {index}"),
            &format!("glmark2 use-vbo={use_vbo}"),
            || {
                // glmark2 reports a mean, and waits for each frame.
                let times = round_the_orbit(&mut prepared, &target, zoom, |prepared, params| {
                    let start = std::time::Instant::now();
                    prepared.with_state(params, |frames| frames.submit())?;
                    prepared.renderer.device.finish();
                    Ok(start.elapsed().as_secs_f64() * 1e3)
                })?;
                let frame_ms = [
                    times.iter().sum::<f64>() / times.len() as f64,
                    figure(output(&peer)?, "FrameTime:", ' ')?,
                ];
                Ok(frame_ms.map(|ms| triangles * 1e3 / ms))
            },
        )?);
    }
    Ok(format!(
        "The bunny covers {:.1}% of the picture here and {:.1}% in glmark2.",
        100.0 * ours,
        100.0 * theirs
    ))
}

fn job(mode: &str, flags: &Case) -> Job {
    Job::new(Mode::parse(mode).expect("a built-in mode"), flags)
}

fn emulation_rows(bench: &mut Bench, table: &mut Table) -> Result<()> {
    let target = Target::new(&bench.renderer, Size::default())?;
    let flags = Case { batch: Batching::Merged, ..Case::default() };
    let mut ours = bench.prepare(&job("immediate-emulated", &flags))?;
    let mut theirs = bench.prepare(&job("immediate", &flags))?;
    let rate = |prepared: &mut PreparedCase| {
        let params = prepared.frame_params(&target, 0);
        anyhow::Ok(1e3 / frame_ms(bench, prepared, params)?)
    };
    table.add_row(compare("frames/s, merged immediate-emulated", "glBegin", || {
        Ok([rate(&mut ours)?, rate(&mut theirs)?])
    })?);

    [10_000, 50_000].into_iter().try_for_each(|cubes| list_rows(bench, table, &target, cubes))
}

fn list_rows(bench: &mut Bench, table: &mut Table, target: &Target, cubes: u32) -> Result<()> {
    let flags = Case { cubes: Cubes(cubes), batch: Batching::Merged, ..Case::default() };
    let mut ours = bench.prepare(&job("display-list-emulated", &flags))?;
    let mut theirs = bench.prepare(&job("display-list", &flags))?;
    let mut buffers = bench.prepare(&job("vbo", &flags))?;
    let replay = |prepared: &mut PreparedCase| {
        let params = prepared.frame_params(target, 0);
        frame_ms(bench, prepared, params)
    };
    let set_up = |prepared: &mut PreparedCase| {
        let params = prepared.frame_params(target, 0);
        anyhow::Ok(bench.time_set_up(prepared, params)?.set_up_ms)
    };
    let what = format!("ms to compile {} cubes", grouped(cubes.into()));
    table.add_row(compare(&what, "glNewList", || Ok([set_up(&mut ours)?, set_up(&mut theirs)?]))?);
    // No recorder can do better: `vbo` uploads the same buffers, and is given them ready-made.
    table.add_row(compare("ms only to upload them", "glNewList", || {
        Ok([set_up(&mut buffers)?, set_up(&mut theirs)?])
    })?);
    table.add_row(compare("ms to replay them", "glCallList", || {
        Ok([replay(&mut ours)?, replay(&mut theirs)?])
    })?);
    Ok(())
}

fn draw_row() -> Result<[String; 5]> {
    let noop = "GALLIUM_NOOP=1";
    let program = format!("/usr/lib/{}-linux-gnu/piglit/bin/drawoverhead", std::env::consts::ARCH);
    compare("draws/s, vbo per-object, GALLIUM_NOOP=1", "drawoverhead", || {
        let ours =
            run_bench(noop, "--api core --mode vbo --batch per-object --no-verify --seconds 1")?;
        let frame_ms = ours.results[0].timings().context("vbo did not run")?.frame_ms.value;
        let theirs = output(&format!(
            "{noop} PIGLIT_PLATFORM=surfaceless_egl {program} -auto -fbo -nocolor -test 24"
        ))?;
        Ok([
            f64::from(ours.results[0].case.cubes.0) * 1e3 / frame_ms,
            1e3 * figure(theirs, "few uniforms / 1 change,", ',')?,
        ])
    })
}

fn noise_line() -> Result<String> {
    eprintln!("a case against itself");
    let ratio = |_| {
        run_bench("", "--mode vbo,vbo --seconds 5")?.results[1]
            .timings()
            .and_then(|timings| timings.speedup)
            .context("vbo did not run")
    };
    let ratios: Vec<Estimate> = (0..20).map(ratio).collect::<Result<_>>()?;
    let apart = || ratios.iter().map(|ratio| 100.0 * (ratio.value - 1.0).abs());
    Ok(format!(
        "vbo against itself, 20 runs of 5 s: {} within 3%, at worst {}% apart, {} called distinct.",
        apart().filter(|&percent| percent <= 3.0).count(),
        rounded(apart().fold(0.0, f64::max)),
        ratios.iter().filter(|ratio| ratio.is_distinct()).count(),
    ))
}

fn main() -> Result<()> {
    let is_given = |flag: &str| std::env::args().any(|argument| argument == flag);
    let only_emulations = is_given("--emulations");
    if !only_emulations && !is_given("--installed") {
        println!("The comparison with other programs is run by benches/side-by-side.");
        return Ok(());
    }
    let mut bench = Bench::new(
        platform::headless(ContextRequest::default(), paths::missing_modes)?,
        SceneCache::default(),
        std::rc::Rc::new(platform::SystemClock),
    )?;
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN).set_header([
        "what",
        "cuberace",
        "against",
        "theirs",
        "ratio (95%)",
    ]);
    emulation_rows(&mut bench, &mut table)?;
    if only_emulations {
        println!("{}\n\n{table}\n", bench.renderer.device.driver.renderer);
        return Ok(());
    }
    let coverage = bunny_rows(&mut bench, &mut table)?;
    table.add_row(draw_row()?);
    println!("{}\n\n{table}\n\n{coverage}", bench.renderer.device.driver.renderer);
    println!("{}", noise_line()?);
    Ok(())
}
