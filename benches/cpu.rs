//! cuberace's own CPU work. Run it with `cargo bench`.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use cuberace::case::{Api, Batch, Case, Motion, Raster, Size, Value};
use cuberace::draw::{Mode, Pass, Placer};
use cuberace::gl;
use cuberace::harness::{FrameParams, StateGuard, Target};
use cuberace::measure::Bench;
use cuberace::paths::{self, immediate::send_model};
use cuberace::plan::Job;
use cuberace::platform::{self, ContextRequest};
use cuberace::recorder::{Recorder, Stream, Weld};
use cuberace::scene::{ArrayLayout, IndexType, Packing, Scene, SceneCache, VertexFormat, Vertices};

const MERGED: Packing =
    Packing { baked: true, index_type: Some(IndexType::U32), wide_color: false };

/// The default 10,000 cubes, merged.
fn scene(motion: Motion) -> Scene {
    SceneCache::default().scene(&Case { motion, ..Case::default() }, MERGED).unwrap()
}

fn per_cube() -> Throughput {
    Throughput::Elements(Case::default().cubes.0.into())
}

fn scene_work(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scene");
    group
        .throughput(per_cube())
        .bench_function("merge", |timer| timer.iter(|| scene(Motion::None)));
    for motion in [Motion::Objects, Motion::Vertices] {
        let (mut scene, mut frame) = (scene(motion), 0);
        group.bench_function(format!("move {motion}"), |timer| {
            timer.iter(|| {
                frame += 1;
                black_box(&mut scene).advance(frame);
            });
        });
    }
}

fn recorder_work(criterion: &mut Criterion) {
    let (scene, layout) =
        (scene(Motion::None), ArrayLayout::interleaved(VertexFormat::Colored, false));
    let pass = Pass::new(&scene, 0, Placer::Baked);
    let mut stream = Recorder::<Stream>::new(layout.clone());
    let mut group = criterion.benchmark_group("recorder");
    group.throughput(per_cube()).bench_function("record", |timer| {
        timer.iter(|| {
            stream.clear();
            send_model(&mut stream, &scene, &pass);
            black_box(stream.bytes());
        });
    });
    group.bench_function("weld", |timer| {
        timer.iter(|| {
            let mut recorder = Recorder::<Weld>::new(layout.clone());
            send_model(&mut recorder, &scene, &pass);
            recorder.compile(true)
        });
    });
}

/// The per-vertex loop through the silent probe, and written out against bare function pointers.
/// No pixels are filled, so that a difference shows.
fn probe_cost(criterion: &mut Criterion) {
    let request = ContextRequest { api: Some(Api::Compat), gpu: None };
    let mut bench = Bench::new(
        platform::headless(request, paths::missing_modes).unwrap(),
        SceneCache::default(),
        std::rc::Rc::new(platform::SystemClock::default()),
    )
    .unwrap();
    let flags = Case { batch: Batch::Merged, ..Case::default() };
    let mut prepared = bench.prepare(&Job::new(Mode::parse("immediate").unwrap(), &flags)).unwrap();
    let target = Target::new(&bench.renderer, Size { width: 1, height: 1 }).unwrap();
    let params = FrameParams { raster: Raster::Off, ..prepared.frame_params(&target, 0) };
    let (scene, device) = (&prepared.scene, &bench.renderer.device);
    let _state = StateGuard::new(&bench.renderer, scene, false, params).unwrap();
    let pass = Pass::new(scene, 0, Placer::Baked);
    let Vertices::Colored(vertices) = scene.vertices() else {
        unreachable!("the cube has colours only")
    };
    let indices = pass.runs().next().unwrap();

    let mut group = criterion.benchmark_group("calls");
    group.throughput(per_cube()).bench_function("silent probe", |timer| {
        timer.iter(|| {
            send_model(&mut &device.silent(), scene, &pass);
            bench.renderer.finish();
        });
    });
    group.bench_function("raw pointers", |timer| {
        // SAFETY: the context is current, the scene's indices are in range, and each pointer is
        // to three floats.
        timer.iter(|| unsafe {
            device.raw.Begin(gl::TRIANGLES);
            for &index in indices {
                let vertex = vertices.get_unchecked(index as usize);
                device.raw.Color3fv(vertex.color.as_ptr());
                device.raw.Vertex3fv(vertex.position.as_ptr());
            }
            device.raw.End();
            device.raw.Finish();
        });
    });
}

criterion_group!(benches, scene_work, recorder_work, probe_cost);
criterion_main!(benches);
