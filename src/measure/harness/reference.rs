//! The plain drawing that every case's picture is checked against: one mesh without indices,
//! drawn once for each object. It shares none of the merging, splitting or upload code.

use std::slice::from_ref;

use anyhow::Result;
use glam::Vec3;

use super::{FrameParams, Renderer, StateGuard};
use crate::dataset::case::{Api, Layout, Pipeline, PositionType, Primitive};
use crate::dataset::scene::{ArrayLayout, Scene, Topology, Vertex, band, topologies};
use crate::draw::TranslationMethod;
use crate::gl::{self, GlPrimitive, offset};
use crate::paths::{client_arrays, material, translation};

/// The vertices in one piece of work for the GPU. Millions of draws at once could get it reset.
const PIECE_VERTICES: usize = 250_000;

/// How quads are drawn. GL lets a driver cut them along either diagonal, and not the same one
/// on every path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuadSplit {
    /// As quads.
    Driver,
    /// Cut from the first corner to the third.
    Rising,
    /// Cut from the second corner to the fourth.
    Falling,
}

impl QuadSplit {
    fn apply(self, topology: Topology) -> Topology {
        let order = match (topology.primitive, self) {
            (Primitive::Quads, Self::Rising) => [0, 1, 2, 0, 2, 3],
            (Primitive::Quads, Self::Falling) => [0, 1, 3, 1, 2, 3],
            _ => return topology,
        };
        let mut triangles = Topology::empty(Primitive::Triangles);
        topology.parts().for_each(|quad| triangles.push(&order.map(|corner| quad[corner])));
        triangles
    }
}

/// Whether the reference must add each translation on the CPU, as a baked scene has. A shader's
/// sum is the same to the bit. The fixed pipeline folds a translation into its matrix, and llvmpipe
/// divides `GL_FIXED` by 65535, and either moves an edge by a pixel now and then.
pub fn adds_translations(scene: &Scene) -> bool {
    let case = &scene.case;
    scene.baked && (case.pipeline == Pipeline::Fixed || case.position_type == PositionType::Fixed)
}

/// Draws a scene's present pose. After each piece it waits for the GPU and asks `go_on`.
pub fn draw_reference(
    renderer: &Renderer,
    scene: &Scene,
    params: FrameParams,
    quads: QuadSplit,
    go_on: impl Fn() -> bool,
) -> Result<()> {
    let state = StateGuard::new(renderer, scene, false, params)?;
    let gl = &renderer.device.silent();
    let (case, pose) = (&scene.case, scene.pose());
    let wide_color = renderer.device.capabilities.api == Api::Es1;
    let layout =
        ArrayLayout::all(scene.mesh.format, Layout::Interleaved, case.position_type, wide_color)
            .remove(0);
    let topologies: Vec<_> =
        topologies(&scene.mesh, case).into_iter().map(|t| quads.apply(t)).collect();
    let (fixed, on_cpu) = (case.pipeline == Pipeline::Fixed, adds_translations(scene));
    let method = if on_cpu { TranslationMethod::Baked } else { state.translation_method() };

    let (materials, cells) = (scene.materials(), case.cubes.0 as usize);
    let band_ends: Vec<_> = (0..materials).map(|nth| band(nth, materials, cells).end).collect();
    let material_of = |object: usize| {
        let cell = scene.cells.as_ref().map_or(object, |cells| cells[object]);
        band_ends.partition_point(|&end| end <= cell)
    };

    state.clear(gl);
    state.passes(gl, scene, |pass| {
        let topology = &topologies[pass.number()];
        let expand = |translation: Vec3, words: &mut Vec<u32>| {
            words.clear();
            for vertex in topology.indices.iter().map(|&i| scene.mesh.vertices[i as usize]) {
                layout.encode(
                    &Vertex { position: pose.vertex(vertex.position) + translation, ..vertex },
                    words,
                );
            }
        };
        let mut words = Vec::new();
        expand(Vec3::ZERO, &mut words);
        // Contexts with the fixed pipeline have client arrays, and those with shaders, buffers.
        let buffer = (!fixed).then(|| gl.GenBuffer());
        let upload = |words: &[u32]| {
            if let Some(buffer) = &buffer {
                // SAFETY: the buffer is our own, and deleting it unbinds it.
                unsafe {
                    gl.BindBuffer(gl::ARRAY_BUFFER, buffer);
                    gl.BufferData(gl::ARRAY_BUFFER, bytemuck::cast_slice(words), gl::STATIC_DRAW);
                }
            }
        };
        upload(&words);
        // SAFETY: `words` has a vertex for each index, and is refilled without moving.
        unsafe {
            client_arrays::enable(gl, from_ref(&layout));
            client_arrays::point(
                gl,
                &layout,
                if fixed { words.as_ptr().cast() } else { offset(0) },
            );
            let objects = (PIECE_VERTICES / topology.indices.len().max(36)).max(1);
            let pieces = scene.translations().chunks(objects).enumerate();
            let pieces = pieces.take_while(|&(number, _)| {
                if number > 0 {
                    renderer.device.finish();
                }
                go_on()
            });
            for (object, translation) in pieces.flat_map(|(_, piece)| piece).enumerate() {
                let material = pass.materials().get(material_of(object));
                material.into_iter().for_each(|material| material::set(gl, material));
                if on_cpu {
                    expand(Vec3::from(*translation), &mut words);
                    upload(&words);
                }
                translation::send(gl, method.with(material).by(translation));
                for run in &topology.runs {
                    let primitive = GlPrimitive::from(topology.primitive);
                    gl.DrawArrays(primitive, run.start as i32, run.len() as i32);
                }
            }
        }
        client_arrays::disable(gl, from_ref(&layout));
        buffer.into_iter().for_each(|buffer| gl.DeleteBuffer(buffer));
    });
    Ok(())
}
