//! The recorder against the driver's own immediate mode, on random streams of calls.

mod common;

use std::slice::from_ref;

use common::{SIZE, cubes, open};
use cuberace::dataset::case::{Api, Case, Cull, MeshName, Pipeline, Shape};
use cuberace::draw::prelude::*;
use cuberace::draw::recorder::{Recording, Stream, Weld};
use cuberace::gl::GlPrimitive;
use cuberace::measure::harness::{StateGuard, Target};
use cuberace::measure::plan::Job;
use cuberace::paths::{MODES, client_arrays};
use fastrand::Rng;
use strum::VariantArray;

fn coordinate(random: &mut Rng) -> f32 {
    random.i32(-16..=16) as f32 / 32.0
}

/// Sets some of the attributes. The others keep their values, even from an earlier primitive.
fn set_attributes(gl: &mut impl Immediate, random: &mut Rng) {
    if random.bool() {
        gl.Color3fv(&[random.f32(), random.f32(), random.f32()]);
    }
    if random.bool() {
        gl.Normal3fv(&[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]][random.usize(..3)]);
    }
    if random.bool() {
        gl.TexCoord2fv(&[0.1 + 0.2 * random.f32(), 0.1]);
    }
}

/// Makes the same calls for the same seed, and returns the primitives that it used.
fn send_stream(gl: &mut impl Immediate, seed: u64) -> Vec<GlPrimitive> {
    let (random, mut used) = (&mut Rng::with_seed(seed), Vec::new());
    for _ in 0..random.u32(2..12) {
        let primitive = *random.choice(GlPrimitive::VARIANTS).unwrap();
        used.push(primitive);
        // No two lie in one plane, where only rounding would decide which is in front.
        let (side, depth) =
            ([-1.0, 1.0][random.usize(..2)], coordinate(random) + used.len() as f32 / 1024.0);
        set_attributes(gl, random);
        gl.Begin(primitive);
        // Leftover vertices must be dropped. None at all crashes Mesa 22.
        for number in 0..random.i32(1..10) {
            if primitive == GlPrimitive::Quads {
                // GL leaves the cutting of a quad to the driver, so it is flat and of one colour.
                let corner = [[0, 0], [4, 0], [4, 3], [0, 3]][number as usize % 4];
                let [x, y] = corner.map(|at| (at - number / 4 * 5) as f32 / 16.0);
                gl.Vertex3fv(&[side * x, y, depth]);
            } else {
                set_attributes(gl, random);
                gl.Vertex3fv(&[coordinate(random), coordinate(random), coordinate(random)]);
            }
        }
        gl.End();
    }
    used
}

fn draw_streamed(gl: &Gl<impl Probe>, layout: &ArrayLayout, seed: u64) {
    let mut recording = Recording::<Stream>::new(layout);
    recording.record(|mut gl| _ = send_stream(&mut gl, seed));
    // SAFETY: the recording's vertices are all that its draws name.
    unsafe {
        client_arrays::enable(gl, from_ref(layout));
        client_arrays::point(gl, layout, recording.bytes().as_ptr());
        for draw in recording.draws() {
            gl.DrawArrays(draw.primitive.into(), draw.first(), draw.count());
        }
    }
    client_arrays::disable(gl, from_ref(layout));
}

fn draw_compiled(gl: &Gl<impl Probe>, layout: &ArrayLayout, seed: u64) {
    let mut recording = Recording::<Weld>::new(layout);
    recording.record(|mut gl| _ = send_stream(&mut gl, seed));
    let compiled = recording.compile(Default::default());
    // SAFETY: the compiled arrays hold all that their draws name.
    unsafe {
        client_arrays::enable(gl, from_ref(layout));
        for draw in &compiled.draws {
            client_arrays::point(gl, layout, compiled.vertices()[draw.vertex_offset..].as_ptr());
            let (kind, at) = (gl_index_type(draw.index_type), &compiled.indices()[draw.offset..]);
            gl.DrawElements(draw.primitive, draw.count, kind, at.as_ptr());
        }
    }
    client_arrays::disable(gl, from_ref(layout));
}

#[test]
fn the_recorder_draws_what_the_driver_draws() {
    let mut bench = open(Api::Compat);
    let mesh = MeshName::BuiltIn(Shape::CubeFaces);
    let flags = Case { mesh, pipeline: Pipeline::Fixed, cull: Cull::Back, ..cubes(1) };
    let mut prepared = bench.prepare(&Job::new(MODES[0], &flags)).unwrap();
    let (renderer, target) = (&bench.renderer, Target::new(&bench.renderer, SIZE).unwrap());
    let params = prepared.frame_params(&target, 0);
    let gl = &renderer.device.silent();
    let layout = arrays::plain_layout(gl.capabilities.api, &prepared.scene);
    let picture = |draw: &mut dyn FnMut()| {
        let state = StateGuard::new(renderer, &prepared.scene, false, params).unwrap();
        state.clear(gl);
        draw();
        renderer.device.check().unwrap();
        target.read()
    };

    let (mut covered, mut used) = (0, Vec::new());
    for seed in 0..300 {
        let by_driver = picture(&mut || {
            // GL's initial state, which a new recorder has too.
            gl.Color3fv(&[1.0; 3]);
            gl.Normal3fv(&[0.0, 0.0, 1.0]);
            gl.TexCoord2fv(&[0.0; 2]);
            used.extend(send_stream(&mut &*gl, seed));
        });
        for draw in [draw_streamed, draw_compiled] {
            let difference = picture(&mut || draw(gl, &layout, seed))
                .difference(&by_driver, renderer.scene_colors.get().background);
            assert!(difference.differing <= 3, "seed {seed}: {difference:?}");
            covered += difference.covered;
        }
    }
    assert!(covered > 200_000, "the streams covered {covered} pixels");
    assert!(GlPrimitive::VARIANTS.iter().all(|primitive| used.contains(primitive)));
}
