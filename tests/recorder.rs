//! The recorder against the driver's own display lists, on random command streams.

mod common;

use common::{SIZE, cubes, open};
use cuberace::case::{Api, Case, Cull, MeshName, Pipeline, Shape};
use cuberace::draw::prelude::*;
use cuberace::gl::GlPrimitive;
use cuberace::harness::{Picture, StateGuard, Target};
use cuberace::paths::MODES;
use cuberace::plan::Job;
use cuberace::recorder::{List, Recorder, Weld};
use fastrand::Rng;
use strum::VariantArray;

const LISTS: u32 = 4;

/// On a grid, so that translating is exact both in a matrix and on the CPU.
fn coordinate(random: &mut Rng) -> f32 {
    random.i32(-16..=16) as f32 / 32.0
}

/// Sets the colour, the normal and the texture coordinate, each if its switch is on.
fn set_attributes(list: &mut List, random: &mut Rng, [color, normal, texcoord]: [bool; 3]) {
    if color {
        list.Color3fv(&[random.f32(), random.f32(), random.f32()]);
    }
    if normal {
        list.Normal3fv(&[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]][random.usize(..3)]);
    }
    if texcoord {
        list.TexCoord2fv(&[0.1 + 0.2 * random.f32(), 0.1]);
    }
}

fn add_primitive(list: &mut List, random: &mut Rng, own: [bool; 3], used: &mut Vec<GlPrimitive>) {
    let mode = GlPrimitive::VARIANTS[random.usize(..10)];
    used.push(mode);
    // GL leaves the cutting of quads and polygons to the driver, so those are flat, convex and
    // of one colour. Leftover vertices must be dropped; none at all crashes Mesa 22.
    let convex = matches!(mode, GlPrimitive::Quads | GlPrimitive::QuadStrip | GlPrimitive::Polygon);
    let (side, depth) =
        ([-1.0, 1.0][random.usize(..2)], coordinate(random) + used.len() as f32 / 1024.0);
    set_attributes(list, random, own);
    list.Begin(mode);
    for number in 0..random.i32(1..10) {
        let [x, y] = match mode {
            GlPrimitive::QuadStrip => [number / 2 * 3 - 6, number % 2 * 5],
            GlPrimitive::Quads => {
                [[0, 0], [4, 0], [4, 3], [0, 3]][number as usize % 4].map(|n| n - number / 4 * 5)
            }
            _ => [2 * number - 8, (number - 4).pow(2) - 8],
        };
        if convex {
            list.Vertex3fv(&[side * x as f32 / 16.0, y as f32 / 16.0, depth]);
        } else {
            let some = own.map(|own| own && random.bool());
            set_attributes(list, random, some);
            list.Vertex3fv(&[coordinate(random), coordinate(random), coordinate(random)]);
        }
    }
    list.End();
}

/// A list that calls only lists with higher names, some of which do not exist.
fn random_list(name: u32, random: &mut Rng, used: &mut Vec<GlPrimitive>) -> List {
    let mut list = List::default();
    // The other attributes are inherited from the lists around this one. No attribute is first
    // inherited and then set: Mesa's lists give the earlier vertices the later value.
    let own = [random.bool(), random.bool(), random.bool()];
    for _ in 0..random.u32(2..7) {
        match random.u8(..6) {
            0 => list.Translatef(coordinate(random) / 4.0, coordinate(random) / 4.0, 0.0),
            1 | 2 => {
                // Never twice in one place, where only rounding would decide what is in front.
                list.Translatef(0.0, 0.0, 1.0 / 128.0);
                list.CallList(random.u32(name + 1..=LISTS + 1));
            }
            _ => add_primitive(&mut list, random, own, used),
        }
    }
    list
}

/// The driver, with each list call replaced by the list's own commands.
struct Direct<'a> {
    gl: &'a Gl<'a, gl::Silent>,
    lists: &'a [List],
}

macro_rules! forward {
    ($($name:ident($($param:ident: $type:ty),*);)*) => {
        $(fn $name(&mut self, $($param: $type),*) { self.gl.$name($($param),*) })*
    };
}

impl Immediate for Direct<'_> {
    forward! {
        Begin(mode: GlPrimitive);
        End();
        Color3fv(color: &[f32; 3]);
        Normal3fv(normal: &[f32; 3]);
        TexCoord2fv(texcoord: &[f32; 2]);
        Vertex3fv(position: &[f32; 3]);
        Translatef(x: f32, y: f32, z: f32);
    }

    fn CallList(&mut self, name: u32) {
        self.lists.get(name as usize - 1).into_iter().for_each(|list| list.play(self));
    }
}

#[test]
fn the_recorder_draws_what_the_drivers_lists_draw() {
    let mut bench = open(Api::Compat);
    let mesh = MeshName::BuiltIn(Shape::CubeFaces);
    let flags = Case { mesh, pipeline: Pipeline::Fixed, cull: Cull::Back, ..cubes(1) };
    let mut prepared = bench.prepare(&Job::new(MODES[0], &flags)).unwrap();
    let (renderer, target) = (&bench.renderer, Target::new(&bench.renderer, SIZE).unwrap());
    let params = prepared.frame_params(&target, 0);
    let gl = &renderer.device.silent();
    let picture = |draw: &dyn Fn()| {
        let take = StateGuard::new(renderer, &prepared.scene, false, params).unwrap();
        take.clear(gl);
        draw();
        renderer.device.check().unwrap();
        target.read()
    };

    let (mut agreed, mut covered, mut modes) = (0, 0, Vec::new());
    for seed in 0..300 {
        let (mut random, mut used) = (Rng::with_seed(seed), Vec::new());
        let mut recorder = Recorder::<Weld>::new(arrays::plain_layout(gl, &prepared.scene));
        let mut lists = Vec::new();
        for name in 1..=LISTS {
            let list = random_list(name, &mut random, &mut used);
            gl.NewList(name, gl::COMPILE);
            list.play(&mut &*gl);
            gl.EndList();
            recorder.define(name, list.clone());
            lists.push(list);
        }
        let from_the_start = |run: &dyn Fn()| {
            picture(&|| {
                gl.Color3fv(&[1.0; 3]);
                gl.Normal3fv(&[0.0, 0.0, 1.0]);
                gl.TexCoord2fv(&[0.0; 2]);
                run();
            })
        };
        let listed = from_the_start(&|| gl.CallList(1));
        let direct = from_the_start(&|| Direct { gl, lists: &lists }.CallList(1));

        recorder.CallList(1);
        let compiled = recorder.compile(true);
        let (replay, indices) = (&compiled.replay, compiled.indices());
        let by_recorder = picture(&|| {
            arrays::enable(gl, [&replay.layout]);
            for draw in &replay.draws {
                // SAFETY: the compiled arrays hold all that their draws name.
                unsafe {
                    arrays::point(
                        gl,
                        &replay.layout,
                        compiled.vertices().as_ptr(),
                        draw.first_vertex,
                    );
                    let kind = gl_index_type(replay.index_type);
                    gl.DrawElements(draw.mode, draw.count, kind, indices[draw.offset..].as_ptr());
                }
            }
            arrays::disable(gl, [&replay.layout]);
        });

        // A matrix rounds differently from a sum, which can move an edge across a pixel centre.
        let compare = |a: &Picture, b| a.difference(b, renderer.scene_colors.get().background);
        let same = |a, b| compare(a, b).differing <= 3;
        // Mesa's lists mishandle some streams (an inherited attribute, a loop after another
        // primitive). Where the driver contradicts itself, either of its pictures will do.
        if same(&listed, &direct) {
            assert!(same(&by_recorder, &listed), "seed {seed} with {used:?}");
            covered += compare(&by_recorder, &listed).covered;
            modes.extend(used);
            agreed += 1;
        } else {
            assert!(same(&by_recorder, &direct) || same(&by_recorder, &listed), "seed {seed}");
        }
    }
    assert!(agreed > 200 && covered > 100_000, "{agreed} streams covered {covered} pixels");
    assert!(GlPrimitive::VARIANTS.iter().all(|mode| modes.contains(mode)));
}
