//! The paths against the same calls from plain C, in one context. `benches/against-floor`
//! builds `floor.c` and runs this twice: once for the times, and once under callgrind.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use cuberace::dataset::case::{Api, Case, Index, Layout, Order, Size, Value};
use cuberace::dataset::scene::{Scene, SceneCache};
use cuberace::draw::{Batch, Material, Mode};
use cuberace::gl::Device;
use cuberace::hosts::own::{Source, Workspace};
use cuberace::hosts::platform::{self, ContextRequest, SystemClock};
use cuberace::measure::Bench;
use cuberace::measure::arguments::SceneArgs;
use cuberace::measure::harness::{StateGuard, Target};
use cuberace::measure::plan::Job;
use cuberace::paths;
use cuberace::results::Start;
use libloading::Library;

/// What is compared. Every count divides the cubes, so that all batches are alike.
const CASES: [&str; 9] = [
    "--mode immediate,display-list,client-arrays,vbo,immediate-emulated",
    "--cubes 2k --mode immediate,display-list,client-arrays,vbo --batch 2",
    "--cubes 20k --mode vbo --batch 100",
    "--cubes 2k --mode vbo --batch 1 --materials 16 --change color,texture,program --order mixed",
    "--cubes 2k --mode vbo --batch 1 --materials 16 --change program",
    "--cubes 2k --mode immediate,display-list,client-arrays --batch 1 --materials 16 --order mixed",
    "--cubes 2k --mode vbo --batch 1 --motion streamed --upload sub-data,orphan,map,persistent",
    "--cubes 2k --mode immediate,client-arrays --batch 1 --motion streamed",
    "--cubes 20k --mode multi-draw",
];

/// The modes that `floor.c` has, in the order of its `Path`.
const PATHS: [&str; 5] = ["immediate", "display-list", "client-arrays", "vbo", "multi-draw"];
/// The last value of its `Upload`.
const NOT_STREAMED: u32 = 4;

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Cases {
    #[command(flatten)]
    flags: SceneArgs<true>,
}

/// `Material` in `floor.c`.
#[repr(C)]
struct FloorMaterial {
    name: u32,
    location: i32,
    color: [f32; 3],
}

impl FloorMaterial {
    fn new(material: &Material) -> Self {
        let (name, location, color) = match *material {
            Material::Color(location, color) => (0, location, color),
            Material::Texture(name) => (name, 0, [0.0; 3]),
            Material::Program { name, translation } => (name, translation, [0.0; 3]),
        };
        Self { name, location, color }
    }
}

/// `Scene` in `floor.c`.
#[repr(C)]
struct FloorScene {
    path: u32,
    vertices: *const u8,
    indices: *const u8,
    translations: *const [f32; 3],
    vertex_bytes: i32,
    index_bytes: i32,
    index_count: i32,
    index_type: u32,
    objects: i32,
    batches: i32,
    vertex_step: i32,
    index_step: i32,
    upload: u32,
    materials: *const FloorMaterial,
    material_count: i32,
    is_mixed: i32,
    change: u32,
}

impl FloorScene {
    fn new(scene: &Scene, materials: &[FloorMaterial]) -> Self {
        let (case, batch) = (&scene.case, Batch::all(scene).next().expect("there is a batch"));
        let draws: Vec<_> = Batch::all(scene).flat_map(|batch| batch.whole().draws()).collect();
        let (vertices, indices) = (scene.arrays[0].bytes(), batch.indices());
        // The emulation is held against the driver's own glBegin.
        let path = PATHS.iter().position(|&name| name == case.mode.0.trim_end_matches("-emulated"));
        Self {
            path: path.expect("floor.c has this mode") as u32,
            vertices: vertices.as_ptr(),
            indices: indices.as_ptr(),
            translations: scene.translations().as_ptr(),
            vertex_bytes: vertices.len() as i32,
            index_bytes: indices.len() as i32,
            index_count: draws[0].count,
            index_type: draws[0].index_type.expect("the scene has indices"),
            objects: if scene.baked { 0 } else { scene.translations().len() as i32 },
            batches: draws.len() as i32,
            vertex_step: if scene.is_streamed() {
                (vertices.len() / draws.len()) as i32
            } else {
                0
            },
            index_step: draws.get(1).map_or(0, |second| second.offset as i32),
            upload: if scene.is_streamed() { case.upload as u32 } else { NOT_STREAMED },
            materials: materials.as_ptr(),
            material_count: materials.len() as i32,
            is_mixed: (case.order == Order::Mixed).into(),
            change: case.change as u32,
        }
    }
}

/// The functions of `floor.c`.
struct Floor {
    set_up: unsafe extern "C" fn(&FloorScene),
    frame: unsafe extern "C" fn(),
    tear_down: extern "C" fn(),
    cpu_seconds: extern "C" fn() -> f64,
    start_counting: extern "C" fn(),
    stop_counting: extern "C" fn(),
}

impl Floor {
    fn load(file: &str) -> Result<Self> {
        // SAFETY: the file was built from `floor.c`, whose functions have these types. It is never
        // unloaded.
        unsafe {
            let library = Box::leak(Box::new(Library::new(file)?));
            Ok(Self {
                set_up: *library.get(b"floor_set_up")?,
                frame: *library.get(b"floor_frame")?,
                tear_down: *library.get(b"floor_tear_down")?,
                cpu_seconds: *library.get(b"floor_cpu_seconds")?,
                start_counting: *library.get(b"floor_start_counting")?,
                stop_counting: *library.get(b"floor_stop_counting")?,
            })
        }
    }
}

/// What a frame's cost is measured in.
enum Meter {
    Milliseconds,
    /// As callgrind writes them to numbered files with this name.
    MillionInstructions {
        file: String,
        written: Cell<u32>,
    },
}

impl Meter {
    fn rounds(&self) -> u32 {
        if let Self::Milliseconds = self { 13 } else { 5 }
    }

    /// One pair of costs that stands for those of all the rounds.
    fn typical(&self, mut rounds: Vec<(f64, f64)>) -> (f64, f64) {
        rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let median = rounds[rounds.len() / 2];
        match self {
            Self::Milliseconds => median,
            // A driver may spin while it waits for its own thread, and that only adds instructions.
            _ => rounds.into_iter().fold(median, |a, b| (a.0.min(b.0), a.1.min(b.1))),
        }
    }

    /// The cost of a frame, from a few in a row and with all that the driver does for them.
    fn cost(&self, floor: &Floor, device: &Device, mut frame: impl FnMut()) -> Result<f64> {
        let mut frames = |count| {
            (0..count).for_each(|_| frame());
            device.finish();
        };
        frames(1);
        match self {
            Self::Milliseconds => {
                let start = (floor.cpu_seconds)();
                frames(4);
                Ok(((floor.cpu_seconds)() - start) * 1e3 / 4.0)
            }
            Self::MillionInstructions { file, written } => {
                (floor.start_counting)();
                frames(2);
                (floor.stop_counting)();
                written.set(written.get() + 1);
                let counts = std::fs::read_to_string(format!("{file}.{}", written.get()))?;
                let total = counts.lines().find_map(|line| line.strip_prefix("totals: "));
                Ok(total.context("callgrind wrote no total")?.parse::<f64>()? / 1e6 / 2.0)
            }
        }
    }
}

/// The costs of a mode and of a path of the floor.
fn compare(bench: &mut Bench, floor: &Floor, meter: &Meter, job: &Job) -> Result<(f64, f64)> {
    let (mut prepared, renderer) = (bench.prepare(job)?, bench.renderer.clone());
    let (target, device) = (Target::new(&renderer, Size::default())?, &renderer.device);
    let params = prepared.frame_params(&target, 0);
    let state = StateGuard::new(&renderer, &prepared.scene, false, params)?;
    let mut materials = Vec::new();
    state.passes(&device.silent(), &prepared.scene, |pass| {
        materials.extend(pass.materials().iter().map(FloorMaterial::new))
    });
    // SAFETY: the scene and the materials outlive the floor's frames, and do not move.
    unsafe { (floor.set_up)(&FloorScene::new(&prepared.scene, &materials)) };
    // SAFETY: as above.
    unsafe { (floor.frame)() };
    let picture = target.read();
    drop(state);
    // Only a software renderer is known to draw: a real driver may have no GPU under it.
    let is_right = !device.driver.software || picture == prepared.picture(params)?;
    ensure!(is_right, "floor.c draws another picture");

    let mut rounds = Vec::new();
    for round in 0..meter.rounds() {
        let costs = prepared.with_state(params, |frames| -> Result<_> {
            // SAFETY: as above.
            let in_c = || meter.cost(floor, device, || unsafe { (floor.frame)() });
            // The two take turns to go first.
            let before = (round % 2 == 1).then(in_c);
            let ours = meter.cost(floor, device, || {
                frames.submit();
                frames.flush();
            })?;
            Ok((ours, before.unwrap_or_else(in_c)?))
        });
        rounds.push(costs??);
    }
    (floor.tear_down)();
    Ok(meter.typical(rounds))
}

/// The costs of the C path that `cuberace new --from` writes, and of the mode that it is named after.
fn compare_own(
    bench: &mut Bench,
    floor: &Floor,
    meter: &Meter,
    start: Start,
) -> Result<(f64, f64)> {
    let folder = tempfile::tempdir()?;
    let workspace = Workspace::around(tempfile::NamedTempFile::new_in(&folder)?.path())?;
    let own = workspace.build(&Source::of_text("mine.c", &Start::source(Some(start))))?.mode;
    let built_in = Mode::parse(&start.to_string()).map_err(anyhow::Error::msg)?;
    // The starts have an array for each attribute, and 32-bit indices.
    let flags = Case { layout: Layout::Separate, index: Index::U32, ..Case::default() };
    let (renderer, mut rounds) = (bench.renderer.clone(), Vec::new());
    let target = Target::new(&renderer, Size::default())?;
    let mut cases =
        [bench.prepare(&Job::new(own, &flags))?, bench.prepare(&Job::new(built_in, &flags))?];
    for _ in 0..meter.rounds() {
        let [own, built_in] = cases.each_mut().map(|prepared| {
            let params = prepared.frame_params(&target, 0);
            prepared.with_state(params, |frames| {
                meter.cost(floor, &renderer.device, || {
                    frames.submit();
                    frames.flush();
                })
            })?
        });
        rounds.push((own?, built_in?));
    }
    Ok(meter.typical(rounds))
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1).filter(|word| word != "--bench");
    let Some(library) = arguments.next() else {
        println!("To compare with plain C, run benches/against-floor.");
        return Ok(());
    };
    let (meter, unit) = match arguments.next() {
        Some(file) => {
            (Meter::MillionInstructions { file, written: Cell::new(0) }, "million instructions")
        }
        None => (Meter::Milliseconds, "ms of processor time"),
    };
    let request = ContextRequest { api: Some(Api::Compat), gpu: None };
    let device = platform::headless(request, paths::missing_modes)?;
    println!("\n{}\nA frame, in {unit}:", device.driver.renderer);
    let mut bench = Bench::new(device, SceneCache::default(), Rc::new(SystemClock))?;
    let floor = Floor::load(&library)?;

    println!("{:>9} {:>9} {:>7}", "cuberace", "C", "ratio");
    let only = std::env::var("ONLY").unwrap_or_default();
    for line in CASES.into_iter().filter(|line| line.contains(&only)) {
        for job in Cases::parse_from(line.split(' ')).flags.0.jobs() {
            let (ours, theirs) = compare(&mut bench, &floor, &meter, &job)?;
            println!(
                "{ours:9.3} {theirs:9.3} {:7.3}  {}",
                ours / theirs,
                job.case.arguments().join(" ")
            );
        }
    }
    if "own".contains(&only) {
        println!("{:>9} {:>9} {:>7}", "own path", "built-in", "ratio");
        for start in [Start::Immediate, Start::Vbo] {
            let (own, built_in) = compare_own(&mut bench, &floor, &meter, start)?;
            println!("{own:9.3} {built_in:9.3} {:7.3}  --from {start}", own / built_in);
        }
    }
    Ok(())
}
