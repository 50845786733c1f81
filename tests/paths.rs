//! Every path on real contexts: its picture, its counts, and the state that it leaves.

mod common;

use std::path::Path;

use common::{SIZE, all_jobs, cubes, open, run};
use cuberace::dataset::case::*;
use cuberace::draw::{Mode, prelude::*};
use cuberace::gl::Device;
use cuberace::gl::DriverQuery;
use cuberace::measure::Bench;
use cuberace::measure::PictureCheck;
use cuberace::measure::harness::Target;
use cuberace::measure::plan::Job;
use cuberace::paths::{self, MODES, client_arrays, translation, vbo::Vbo};
use cuberace::results::{CaseResult, PerFrame, Status};

fn mode(name: &str) -> Mode {
    Mode::parse(name).unwrap()
}

fn flags_for(api: Api, flags: Case) -> Case {
    Case { pipeline: if api == Api::Es1 { Pipeline::Fixed } else { flags.pipeline }, ..flags }
}

fn one(bench: &mut Bench, mode: Mode, flags: Case) -> CaseResult {
    run(bench, &[Job::new(mode, &flags)]).results.remove(0)
}

#[test]
fn every_case_draws_the_right_picture_on_every_api() {
    let everywhere = ["immediate-emulated", "display-list-emulated", "vbo"];
    for (api, also) in [
        (
            Api::Compat,
            &["immediate", "display-list", "client-arrays", "instanced", "indirect", "vao"][..],
        ),
        (Api::Core, &["instanced", "indirect", "vao"]),
        (Api::Es3, &["client-arrays", "instanced", "vao"]),
        (Api::Es2, &["client-arrays", "vao"]),
        (Api::Es1, &["client-arrays"]),
    ] {
        let mut bench = open(api);
        for motion in [Motion::None, Motion::Objects, Motion::Vertices] {
            for mesh in [Shape::Cube, Shape::CubeFaces].map(MeshName::BuiltIn) {
                let jobs = all_jobs(&flags_for(api, Case { motion, mesh, ..cubes(40) }));
                for (job, result) in jobs.iter().zip(run(&mut bench, &jobs).results) {
                    let name = job.case.mode.0.as_str();
                    let must_run = everywhere.contains(&name) || also.contains(&name);
                    if must_run || job.mode.runs_on(bench.capabilities()).is_ok() {
                        assert_eq!(result.status(), Status::Ok, "{api}: {result:?}");
                        assert_eq!(result.per_frame.unwrap().triangles, 480, "{api}: {result:?}");
                    } else {
                        assert_eq!(result.status(), Status::Unsupported, "{api}: {result:?}");
                        assert!(result.reason().unwrap().contains("; try --mode "));
                    }
                }
            }
        }
    }
}

/// The state that a path could leave changed.
fn state(device: &Device) -> Vec<i32> {
    let (capabilities, mut state) = (&device.capabilities, Vec::new());
    let mut names = vec![gl::ARRAY_BUFFER_BINDING, gl::ELEMENT_ARRAY_BUFFER_BINDING];
    if capabilities.has(Feature::FixedPipeline) {
        names.extend([
            gl::VERTEX_ARRAY,
            gl::COLOR_ARRAY,
            gl::NORMAL_ARRAY,
            gl::TEXTURE_COORD_ARRAY,
        ]);
    }
    names.extend(
        capabilities.has(Feature::MultiDrawIndirect).then_some(gl::DRAW_INDIRECT_BUFFER_BINDING),
    );
    // Core and ES 3 have the harness's own object bound.
    if capabilities.has(Feature::VertexArrays) && !matches!(capabilities.api, Api::Core | Api::Es3)
    {
        names.push(gl::VERTEX_ARRAY_BINDING);
    }
    // SAFETY: none of these is a list.
    state.extend(names.into_iter().map(|name| unsafe { device.integer(name) }));
    for (feature, name) in [
        (Feature::Shaders, gl::VERTEX_ATTRIB_ARRAY_ENABLED),
        (Feature::Instancing, gl::VERTEX_ATTRIB_ARRAY_DIVISOR),
    ] {
        for slot in (0..8).filter(|_| capabilities.has(feature)) {
            state.push(device.attribute_integer(slot, name));
        }
    }
    device.check().unwrap();
    state
}

#[test]
fn no_mode_leaves_state_behind_for_another() {
    for api in Api::choices() {
        let mut bench = open(api);
        let target = Target::new(&bench.renderer, SIZE).unwrap();
        let runnable = |flags| -> Vec<Job> {
            let jobs = all_jobs(&flags_for(api, flags)).into_iter();
            jobs.filter(|job| job.mode.runs_on(bench.capabilities()).is_ok()).collect()
        };
        let rich =
            Case { mesh: MeshName::BuiltIn(Shape::CubeFaces), style: Style::Edges, ..cubes(5) };
        let (firsts, seconds) =
            (runnable(Case { motion: Motion::Vertices, ..rich }), runnable(cubes(5)));
        assert!(firsts.len() >= 8);
        for first in &firsts {
            let mut first = bench.prepare(first).unwrap();
            for second in &seconds {
                let params = first.frame_params(&target, 1);
                first.picture(params).unwrap();
                assert!(
                    state(&bench.renderer.device).iter().all(|&value| value == 0),
                    "{}",
                    first.mode
                );
                let mut prepared = bench.prepare(second).unwrap();
                let verdict =
                    PictureCheck::default().run(&mut bench, &mut prepared, &target).unwrap();
                assert_eq!(verdict.complaint, None, "{api}: {second:?} after {}", first.mode);
            }
        }
    }
}

#[test]
fn every_mode_counts_the_scenes_vertices_and_its_matrices() {
    let mut bench = open(Api::Compat);
    for (primitive, vertices) in [(Primitive::Quads, 24), (Primitive::TriangleStrip, 14)] {
        let results = run(&mut bench, &all_jobs(&Case { primitive, ..cubes(10) })).results;
        assert!(results.iter().all(|result| result.per_frame.unwrap().vertices == 10 * vertices));
    }
    let fixed = one(&mut bench, mode("vbo"), Case { pipeline: Pipeline::Fixed, ..cubes(10) });
    assert_eq!(fixed.per_frame.unwrap().bytes_sent, 10 * (64 + 12));
}

#[test]
fn counts_follow_from_the_calls() {
    let mut bench = open(Api::Compat);
    let mut counts = |name, batch, motion| {
        let counts =
            one(&mut bench, mode(name), Case { batch, motion, ..cubes(100) }).per_frame.unwrap();
        assert_eq!((counts.vertices, counts.triangles), (3600, 1200));
        (counts.gl_calls, counts.draw_calls, counts.bytes_sent)
    };
    use {Batching::*, Motion::*};
    // Every frame also has a clear and a flush.
    assert_eq!(counts("immediate", PerObject, None), (2 + 100 * 75, 100, 100 * (12 + 36 * 24)));
    assert_eq!(counts("immediate", Merged, None), (2 + 2 + 7200, 1, 3600 * 24));
    assert_eq!(counts("display-list", PerObject, Objects), (2 + 200, 100, 1200));
    assert_eq!(counts("display-list", Merged, None), (3, 1, 0));
    assert_eq!(counts("display-list", Merged, Objects), (3 + 4 + 7200, 1, 3600 * 24));
    assert_eq!(counts("client-arrays", PerObject, None).2, 100 * (12 + 8 * 24 + 36 * 2));
    assert_eq!(counts("client-arrays", Merged, Vertices).2, 800 * 24 + 3600 * 2);
    assert_eq!(counts("vbo", Merged, None).2, 0);
    assert_eq!(counts("vbo", Merged, Objects).2, 800 * 24);
    assert_eq!(counts("instanced", Merged, Objects).2, 1200);
    assert_eq!(counts("indirect", Merged, Vertices).2, 8 * 24);
}

#[test]
fn every_mode_draws_the_same_picture_from_many_meshes() {
    for api in Api::choices() {
        let mut bench = open(api);
        for (motion, upload) in [
            (Motion::None, Upload::SubData),
            (Motion::Objects, Upload::Orphan),
            (Motion::Vertices, Upload::Persistent),
        ] {
            let flags =
                Case { meshes: Meshes(7), style: Style::Edges, motion, upload, ..cubes(40) };
            let mut jobs = all_jobs(&flags_for(api, flags));
            jobs.retain(|job| {
                job.possible(bench.capabilities(), bench.mesh_stats(job).unwrap()).is_ok()
            });
            assert!(jobs.len() >= 6);
            for result in run(&mut bench, &jobs).results {
                assert_eq!(result.status(), Status::Ok, "{api}: {result:?}");
                assert_eq!(result.per_frame.unwrap().triangles, 480, "{api}: {result:?}");
            }
        }
    }
}

#[test]
fn each_mode_pays_for_a_mesh_in_its_own_way() {
    let mut bench = open(Api::Compat);
    // The calls and the draws that nine more meshes add.
    for (name, batch, calls, draws) in [
        ("immediate", Batching::PerObject, 0, 0),
        ("display-list", Batching::PerObject, 0, 0),
        ("client-arrays", Batching::PerObject, 2, 0),
        ("vbo", Batching::PerObject, 4, 0),
        ("vao", Batching::PerObject, 1, 0),
        ("display-list", Batching::Merged, 1, 1),
        ("vbo", Batching::Merged, 5, 1),
        ("vao", Batching::Merged, 2, 1),
        ("instanced", Batching::Merged, 7, 1),
        ("indirect", Batching::Merged, 0, 0),
        ("multi-draw", Batching::Merged, 5, 1),
    ] {
        let [few, many, too_many] = [1, 10, 1000].map(|meshes| {
            let flags = Case { batch, meshes: Meshes(meshes), ..cubes(20) };
            one(&mut bench, mode(name), flags).per_frame.unwrap()
        });
        let added = (many.gl_calls - few.gl_calls, many.draw_calls - few.draw_calls);
        assert_eq!(added, (9 * calls, 9 * draws), "{name} {batch}");
        assert_eq!(too_many.gl_calls - few.gl_calls, 19 * calls, "{name} {batch}");
    }
}

/// Every mode that can draw a case, with its counts.
fn counts_by_mode(bench: &mut Bench, flags: &Case) -> Vec<(Job, PerFrame)> {
    let flags = flags_for(bench.capabilities().api, flags.clone());
    let mut jobs: Vec<Job> = MODES.iter().map(|&mode| Job::new(mode, &flags)).collect();
    jobs.retain(|job| job.possible(bench.capabilities(), bench.mesh_stats(job).unwrap()).is_ok());
    assert!(jobs.len() >= 3, "{flags:?}");
    let counts = run(bench, &jobs).results.into_iter().map(|result| {
        assert_eq!(result.status(), Status::Ok, "{result:?}");
        let counts = result.per_frame.unwrap();
        assert_eq!(counts.triangles, 12 * u64::from(flags.cubes.0), "{result:?}");
        counts
    });
    jobs.iter().cloned().zip(counts).collect()
}

#[test]
fn every_mode_makes_one_draw_for_each_batch() {
    let mut bench = open(Api::Compat);
    for (objects, draws) in [(2, 20), (7, 6), (40, 1), (1000, 1)] {
        let counts =
            counts_by_mode(&mut bench, &Case { batch: Batching::Of(objects), ..cubes(40) });
        assert_eq!(counts.len(), MODES.len());
        for (job, counts) in counts {
            assert_eq!(counts.draw_calls, draws, "{job:?}");
            // The same buffers serve all batches, so the draws are the only calls that they add.
            assert!(job.case.mode.0 != "vbo" || counts.gl_calls == 12 + draws, "{counts:?}");
        }
    }
}

#[test]
fn a_material_costs_one_call_whenever_it_is_another_than_the_last() {
    let mut bench = open(Api::Compat);
    for (batch, draws) in [(Batching::PerObject, 24), (Batching::Of(2), 12)] {
        let plain = counts_by_mode(&mut bench, &Case { batch, ..cubes(24) });
        for change in Change::choices() {
            for (order, changes) in [(Order::Sorted, 3), (Order::Mixed, draws)] {
                let flags = Case { batch, materials: Materials(3), change, order, ..cubes(24) };
                for ((job, with), (_, without)) in
                    counts_by_mode(&mut bench, &flags).iter().zip(&plain)
                {
                    let added = (with.gl_calls - without.gl_calls, with.draw_calls);
                    assert_eq!(added, (changes, draws), "{job:?}");
                }
            }
        }
    }
    let merged = Case { batch: Batching::Merged, materials: Materials(3), ..cubes(24) };
    assert!(counts_by_mode(&mut bench, &merged).iter().all(|(_, counts)| counts.draw_calls == 3));
}

#[test]
fn materials_change_the_picture_and_their_order_does_not() {
    for api in [Api::Compat, Api::Es2] {
        let mut bench = open(api);
        let target = Target::new(&bench.renderer, SIZE).unwrap();
        let background = bench.renderer.scene_colors.get().background;
        for change in Change::choices() {
            let [two, sorted, mixed] = [(2, Order::Sorted), (5, Order::Sorted), (5, Order::Mixed)]
                .map(|(count, order)| {
                    let flags = Case { materials: Materials(count), change, order, ..cubes(23) };
                    let mut prepared = bench.prepare(&Job::new(mode("vbo"), &flags)).unwrap();
                    let params = prepared.frame_params(&target, 0);
                    prepared.picture(params).unwrap()
                });
            assert_eq!(mixed.difference(&sorted, background).differing, 0, "{api} {change}");
            let difference = two.difference(&sorted, background);
            assert!(3 * difference.differing > difference.covered, "{api} {change}");
        }
    }
}

#[test]
fn a_stream_sends_every_vertex_once_in_every_way() {
    for api in Api::choices() {
        let mut bench = open(api);
        for upload in Upload::choices() {
            let flags =
                Case { batch: Batching::Of(4), motion: Motion::Streamed, upload, ..cubes(22) };
            for (job, counts) in counts_by_mode(&mut bench, &flags) {
                assert_eq!(counts.draw_calls, 6, "{api}: {job:?}");
                if job.mode.about.data.uses_buffers() && api != Api::Es1 {
                    assert_eq!(counts.bytes_sent, 22 * 8 * 24, "{api}: {job:?}");
                }
            }
        }
    }
}

#[test]
fn a_path_that_knows_no_groups_draws_batches_and_is_refused_the_rest() {
    let about = Box::leak(Box::new(About { data: Data::Buffers, ..Vbo::ABOUT }));
    let (mut bench, plain) = (open(Api::Compat), Mode { about, ..mode("vbo") });
    let batched = one(&mut bench, plain, Case { batch: Batching::Of(5), ..cubes(20) });
    assert_eq!((batched.status(), batched.per_frame.unwrap().draw_calls), (Status::Ok, 4));
    for flags in [
        Case { materials: Materials(2), ..cubes(20) },
        Case { motion: Motion::Streamed, ..cubes(20) },
    ] {
        assert!(one(&mut bench, plain, flags).reason().unwrap().starts_with("this mode does not"));
    }
}

#[test]
fn separate_arrays_upload_only_what_moves_in_every_way() {
    let mut bench = open(Api::Compat);
    for upload in Upload::choices() {
        let (batch, layout, motion) = (Batching::Merged, Layout::Separate, Motion::Vertices);
        let result =
            one(&mut bench, mode("vbo"), Case { batch, layout, motion, upload, ..cubes(10) });
        assert_eq!((result.status(), result.per_frame.unwrap().bytes_sent), (Status::Ok, 80 * 12));
    }
}

#[test]
fn indices_save_vertex_shader_runs() {
    let mut bench = open(Api::Compat);
    let [without, with] = [Index::None, Index::U16].map(|index| {
        let result =
            one(&mut bench, mode("vbo"), Case { index, batch: Batching::Merged, ..cubes(100) });
        result.per_frame.unwrap().vertex_shader_runs.unwrap()
    });
    assert!(without == 3600 && (800..1800).contains(&with), "{without} and {with}");
}

#[test]
fn fixed_point_positions_draw_what_floats_do() {
    for api in [Api::Compat, Api::Es1, Api::Es2] {
        let mut bench = open(api);
        let target = Target::new(&bench.renderer, SIZE).unwrap();
        let [float, fixed] = [PositionType::Float, PositionType::Fixed].map(|position_type| {
            let flags = flags_for(api, Case { position_type, batch: Batching::Merged, ..cubes(4) });
            let mut prepared = bench.prepare(&Job::new(mode("vbo"), &flags)).unwrap();
            let params = prepared.frame_params(&target, 0);
            prepared.picture(params).unwrap()
        });
        let difference = fixed.difference(&float, bench.renderer.scene_colors.get().background);
        assert!(difference.covered > 3000 && difference.differing < 10, "{api}: {difference:?}");
    }
}

#[test]
fn the_timer_query_answers_without_an_error() {
    let mut bench = open(Api::Core);
    let (target, renderer) = (Target::new(&bench.renderer, SIZE).unwrap(), bench.renderer.clone());
    let mut prepared = bench.prepare(&Job::new(mode("vbo"), &cubes(10))).unwrap();
    let params = prepared.frame_params(&target, 0);
    let timed = prepared.with_state(params, |frames| {
        DriverQuery::Time.around(&renderer.device, || frames.submit())
    });
    assert!(timed.unwrap().1.is_some());
}

#[test]
fn batches_are_split_at_the_end_of_their_index_type() {
    let mut bench = open(Api::Compat);
    for (index, count, draws) in [
        (Index::U8, 32, 1),
        (Index::U8, 33, 2),
        (Index::U16, 8192, 1),
        (Index::U16, 8193, 2),
        (Index::Auto, 8193, 1),
    ] {
        for name in ["client-arrays", "vbo"] {
            let result = one(
                &mut bench,
                mode(name),
                Case { index, batch: Batching::Merged, ..cubes(count) },
            );
            assert_eq!(
                (result.status(), result.per_frame.unwrap().draw_calls),
                (Status::Ok, draws)
            );
        }
    }
}

#[test]
fn random_flags_give_the_right_picture_or_a_reason() {
    let mut random = fastrand::Rng::with_seed(10);
    for api in Api::choices() {
        let mut bench = open(api);
        let target = Target::new(&bench.renderer, SIZE).unwrap();
        let mut drawn = 0;
        while drawn < 100 {
            let mut flags = cubes(random.u32(1..50));
            flags.subdivide = Subdivide([1, 1, 2, 8][random.usize(..4)]);
            flags.meshes = Meshes([1, 1, 2, 7, 100][random.usize(..5)]);
            for flag in Flag::ALL {
                random
                    .choice(flag.choices())
                    .filter(|_| random.u8(..4) > 0)
                    .into_iter()
                    .for_each(|value| flags.set(value));
            }
            common::cut_at_random(&mut random, &mut flags);
            let job = Job::new(MODES[random.usize(..MODES.len())], &flags);
            let line = format!("--api {api} {}", job.case.arguments().join(" "));
            match bench.prepare(&job) {
                Ok(mut prepared) => {
                    let verdict = PictureCheck::default()
                        .run(&mut bench, &mut prepared, &target)
                        .expect(&line);
                    assert_eq!(verdict.complaint, None, "{line}");
                    drawn += 1;
                }
                Err(refusal) => assert!(refusal.to_string().contains("; try --"), "{line}"),
            }
        }
    }
}

/// `vbo` with one deliberate mistake.
struct Broken<const MISTAKE: u8>(Vbo);

const DRAWS_NOTHING: u8 = 0;
const DROPS_AN_OBJECT: u8 = 1;
const DRAWS_TWICE: u8 = 2;
const NEVER_UPLOADS: u8 = 3;
const RAISES_AN_ERROR: u8 = 4;

impl<const MISTAKE: u8> RenderPath for Broken<MISTAKE> {
    const ABOUT: About = Vbo::ABOUT;

    fn set_up(gl: &Gl<impl Probe>, scene: &Scene) -> Self {
        Self(Vbo::set_up(gl, scene))
    }

    fn update(&mut self, gl: &Gl<impl Probe>, scene: &Scene) {
        if MISTAKE != NEVER_UPLOADS {
            self.0.update(gl, scene);
        }
    }

    fn draw(&mut self, gl: &Gl<impl Probe>, pass: &Pass) {
        match MISTAKE {
            DRAWS_NOTHING => return,
            DROPS_AN_OBJECT => return draw_all_but_the_first(gl, pass),
            DRAWS_TWICE => self.0.draw(gl, pass),
            RAISES_AN_ERROR => gl.Disable(gl::FLOAT),
            _ => {}
        }
        self.0.draw(gl, pass);
    }
}

fn draw_all_but_the_first(gl: &Gl<impl Probe>, pass: &Pass) {
    let batch = pass.batches().next().unwrap();
    // SAFETY: the batch's array holds all that its draws name.
    unsafe {
        client_arrays::enable(gl, pass.layouts());
        batch
            .arrays()
            .for_each(|(layout, vertices)| client_arrays::point(gl, layout, vertices.as_ptr()));
        let (draw, indices) = (batch.whole().draws().next().unwrap(), batch.indices().as_ptr());
        for translate in batch.whole().translations().skip(1) {
            translation::send(gl, translate);
            gl.DrawElements(draw.primitive, draw.count, draw.index_type.unwrap(), indices);
        }
    }
    client_arrays::disable(gl, pass.layouts());
}

#[test]
fn a_broken_path_gets_no_timing_and_spoils_no_other() {
    let broken = [
        (Mode::of::<Broken<DRAWS_NOTHING>>("broken", ""), Status::WrongPicture, "blank"),
        (Mode::of::<Broken<DROPS_AN_OBJECT>>("broken", ""), Status::WrongPicture, "differ"),
        (Mode::of::<Broken<DRAWS_TWICE>>("broken", ""), Status::WrongPicture, "primitives"),
        (Mode::of::<Broken<NEVER_UPLOADS>>("broken", ""), Status::WrongPicture, "differ"),
        (Mode::of::<Broken<RAISES_AN_ERROR>>("broken", ""), Status::Failed, "GL_INVALID_ENUM"),
    ];
    let flags = Case { motion: Motion::Vertices, ..cubes(9) };
    let modes = broken.iter().map(|entry| entry.0).chain([mode("vbo")]);
    let jobs: Vec<Job> = modes.map(|mode| Job::new(mode, &flags)).collect();
    let results = run(&mut open(Api::Compat), &jobs).results;
    for (result, (_, status, reason)) in results.iter().zip(broken) {
        assert_eq!(result.status(), status);
        assert!(result.reason().unwrap().contains(reason), "{result:?}");
    }
    assert_eq!(results[5].timings().unwrap().speedup.unwrap().value, 1.0);
}

#[test]
fn every_path_reads_as_a_slide() {
    for mode in MODES {
        assert!(mode.source.lines().all(|line| line.chars().count() <= 80), "{mode}");
        assert!(mode.source.contains("fn draw("), "{mode}");
        assert!(
            mode.about.instead.iter().all(|&name| paths::named(&ModeName(name.into())).is_some())
        );
    }
}

#[test]
fn a_model_that_is_opened_again_is_compared_with_its_own_reference() {
    let (mut bench, file) = (open(Api::Compat), Path::new("model.obj"));
    let target = Target::new(&bench.renderer, SIZE).unwrap();
    let job = Job::new(mode("vbo"), &Case { mesh: MeshName::File(file.into()), ..cubes(4) });
    // Each new mesh is likely to get the address of one that has been freed.
    for apex in 0..12 {
        let model = format!("v 0 0 0\nv 12 0 0\nv {apex} 12 0\nf 1 2 3\n");
        bench.scenes.add_model(file, model.as_bytes()).unwrap();
        let mut prepared = bench.prepare(&job).unwrap();
        assert_eq!(
            PictureCheck::default().run(&mut bench, &mut prepared, &target).unwrap().complaint,
            None,
            "{model}"
        );
    }
}
