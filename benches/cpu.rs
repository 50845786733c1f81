//! cuberace's own CPU work. Run it with `cargo bench`.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use cuberace::dataset::case::{Api, Case, Motion};
use cuberace::dataset::scene::{ArrayLayout, IndexType, Packing, Scene, SceneCache, VertexFormat};
use cuberace::draw::recorder::{Recording, Sink, Stream, Weld};
use cuberace::draw::{Batch, Model};
use cuberace::gl::Capabilities;
use cuberace::measure::plan::Job;
use cuberace::paths::MODES;
use cuberace::paths::immediate::send_model;
use cuberace::teaching::listing::{self, Listing};

/// The default 10,000 cubes, merged.
fn scene(motion: Motion) -> Scene {
    let merged = Packing { baked: true, index_type: Some(IndexType::U32), ..Packing::default() };
    SceneCache::default().scene(&Case { motion, ..Case::default() }, merged).unwrap()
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

fn record_model(recording: &mut Recording<impl Sink>, model: &Model) {
    recording.record(
        #[inline(always)]
        |recorder| send_model(recorder, model),
    );
}

fn recorder_work(criterion: &mut Criterion) {
    let (scene, layout) =
        (scene(Motion::None), ArrayLayout::interleaved(VertexFormat::Colored, false));
    let model = Batch::all(&scene).next().unwrap().whole().model();
    let model = &model;
    let mut stream = Recording::<Stream>::new(&layout);
    let mut group = criterion.benchmark_group("recorder");
    group.throughput(per_cube()).bench_function("record", |timer| {
        timer.iter(|| {
            stream.clear();
            record_model(&mut stream, model);
            black_box(stream.bytes());
        });
    });
    group.bench_function("weld", |timer| {
        timer.iter(|| {
            let mut recording = Recording::<Weld>::new(&layout);
            recording.reserve(model.vertex_count());
            record_model(&mut recording, model);
            recording.compile(Default::default())
        });
    });
}

/// What the window does for its code panel when a case starts.
fn listing_work(criterion: &mut Criterion) {
    let capabilities = Capabilities::new(Api::Compat, (4, 6), "");
    let mut group = criterion.benchmark_group("listing");
    for &mode in MODES {
        let job = Job::fitted(mode, &Case::default());
        let scene = listing::scene_for(&job, &capabilities, &mut SceneCache::default()).unwrap();
        group.throughput(per_cube()).bench_function(mode.to_string(), |timer| {
            timer.iter(|| Listing::new(mode, &scene, &capabilities).unwrap());
        });
    }
}

criterion_group!(benches, scene_work, recorder_work, listing_work);
criterion_main!(benches);
