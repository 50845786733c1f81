//! Safe code that misuses a path is stopped before the driver sees it. The misuses that do not
//! even compile are examples in the documentation of `Pass`, `Scene`, `Buffer` and `gl::calls`.

mod common;

use std::panic::{AssertUnwindSafe, catch_unwind};

use common::{SIZE, all_jobs, cubes, open};
use cuberace::dataset::case::{Api, Batching, Case, Layout, Motion, Subdivide, Value};
use cuberace::draw::{Code, Mode, prelude::*};
use cuberace::measure::Bench;
use cuberace::measure::harness::{StateGuard, Target};
use cuberace::measure::plan::Job;
use cuberace::paths::{immediate::ImmediateMode, indirect::Indirect, instanced::Instanced};
use cuberace::paths::{vao::Vao, vbo::Vbo};

fn scene(bench: &mut Bench, flags: Case) -> Scene {
    let job = Job::new(Mode::parse("vbo").unwrap(), &flags);
    let packing = job.packing(bench.capabilities(), bench.mesh_stats(&job).unwrap());
    bench.scenes.scene(&job.case, packing).unwrap()
}

#[track_caller]
fn assert_stopped(why: &str, misuse: impl FnOnce()) {
    let payload = catch_unwind(AssertUnwindSafe(misuse)).expect_err("it went through");
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or(payload.downcast_ref().copied()).unwrap();
    assert!(message.contains(why), "{message}");
}

fn refuses_another_scene<T: RenderPath>() {
    let mut bench = open(Api::Compat);
    let flags = Case { motion: Motion::Vertices, ..cubes(1) };
    let small = scene(&mut bench, flags.clone());
    let large = scene(&mut bench, Case { subdivide: Subdivide(50), ..flags });
    let gl = &bench.renderer.device.silent();
    let mut path = T::set_up(gl, &small);
    assert_stopped("another scene", || path.update(gl, &large));
    assert_stopped("another scene", || path.draw(gl, &Pass::all(&large).next().unwrap()));
}

#[test]
fn a_path_with_buffers_draws_only_the_scene_that_it_was_set_up_for() {
    refuses_another_scene::<Vbo>();
    refuses_another_scene::<Vao>();
    refuses_another_scene::<Instanced>();
    refuses_another_scene::<Indirect>();
}

#[test]
fn vertices_are_not_read_one_by_one_from_arrays_of_another_shape() {
    let mut bench = open(Api::Compat);
    let separate = scene(&mut bench, Case { layout: Layout::Separate, ..cubes(1) });
    let (gl, pass) = (&bench.renderer.device.silent(), Pass::all(&separate).next().unwrap());
    assert_stopped("one by one", || ImmediateMode.draw(gl, &pass));
}

#[test]
fn a_ring_is_not_written_once_its_context_is_gone() {
    let mut bench = open(Api::Compat);
    let (batch, motion, upload) = (Batching::Merged, Motion::Vertices, Upload::Persistent);
    let scene = scene(&mut bench, Case { batch, motion, upload, ..cubes(10) });
    let mut path = Vbo::set_up(&bench.renderer.device.silent(), &scene);
    drop(bench);
    let bench = open(Api::Compat);
    let gl = &bench.renderer.device.silent();
    assert_stopped("another context", || path.update(gl, &scene));
    assert_stopped("another context", || path.tear_down(gl));
}

#[test]
fn made_up_objects_never_reach_the_driver() {
    let bench = open(Api::Compat);
    let device = &bench.renderer.device;
    let buffer = device.without_driver().GenBuffer();
    assert_stopped("another context", || device.silent().DeleteBuffer(buffer));
}

#[test]
fn without_a_driver_no_path_draws_or_raises_an_error() {
    let mut bench = open(Api::Compat);
    let target = Target::new(&bench.renderer, SIZE).unwrap();
    for upload in Upload::choices() {
        for job in all_jobs(&Case { motion: Motion::Vertices, upload, ..cubes(5) }) {
            let mut prepared = bench.prepare(&job).unwrap();
            let params = prepared.frame_params(&target, 0);
            let (renderer, scene) = (&bench.renderer, &prepared.scene);
            let state = StateGuard::new(renderer, scene, false, params).unwrap();
            state.clear(&renderer.device.silent());
            let (blank, gl) = (target.read(), &renderer.device.without_driver());
            let Code::BuiltIn(factory) = job.mode.code else { panic!("{job:?}") };
            let mut path = factory.set_up_without_driver(gl, scene);
            for _ in 0..5 {
                path.update_any(gl, scene);
                state.passes(gl, scene, |pass| path.draw_any(gl, pass));
            }
            path.tear_down_any(gl);
            renderer.device.check().unwrap();
            let background = renderer.scene_colors.get().background;
            assert_eq!(target.read().difference(&blank, background).differing, 0, "{job:?}");
        }
    }
}

#[test]
fn a_stream_takes_no_scene_with_a_second_array() {
    let mut bench = open(Api::Compat);
    let flags = Case { motion: Motion::Streamed, layout: Layout::Separate, ..cubes(3) };
    let separate = scene(&mut bench, flags);
    assert_stopped("one buffer", || drop(Vbo::set_up(&bench.renderer.device.silent(), &separate)));
}
