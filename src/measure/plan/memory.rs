//! How big a case is, known before anything is allocated.

use super::{Job, Refusal};
use crate::dataset::case::{Api, Index, Motion, Order, Primitive, Style};
use crate::dataset::scene::{ArrayLayout, MeshStats};
use crate::draw::SceneSize;
use crate::units;

/// What a driver may take for a buffer, list or vertex array object, however small: a page.
const GL_OBJECT_BYTES: u64 = 4096;

/// What a scene takes to describe one batch of `--batch N`.
const BATCH_BYTES: u64 = 448;
/// What a driver may take for a material's program or texture.
const MATERIAL_BYTES: u64 = 128 << 10;

impl Job {
    /// About how many vertices one object's draws name.
    pub fn vertices_per_object(&self, mesh: MeshStats) -> u64 {
        let edges = if self.case.style == Style::Edges { 3 * mesh.triangles } else { 0 };
        edges
            + if self.case.primitive == Primitive::Points {
                mesh.vertices
            } else {
                3 * mesh.triangles
            }
    }

    /// The bytes that the scene, the path and the driver's copies are expected to take at most.
    pub fn memory(&self, mesh: MeshStats) -> u64 {
        let (case, objects, copies) = (&self.case, u64::from(self.case.cubes.0), self.copies());
        let layouts = ArrayLayout::all(mesh.format, case.layout, case.position_type, false);
        let stride: u64 = layouts.iter().map(|layout| layout.stride as u64).sum();
        let named = self.vertices_per_object(mesh);
        let runs = if case.primitive.independent_size().is_some() { 0 } else { mesh.triangles };
        let (vertices, indices) = match case.index {
            Index::None => (copies * named * stride, 0),
            _ => (copies * mesh.vertices * stride, copies * named * 4),
        };
        let moving = u64::from(case.motion != Motion::None);
        // The mesh, its topology while that is worked out, and the reference's expanded copy.
        let one_mesh = 56 * mesh.vertices + named * (24 + 2 * stride);
        let scene =
            one_mesh + (1 + moving) * (12 * objects + vertices) + indices + 16 * copies * runs;

        let passes = 1 + u64::from(case.style == Style::Edges);
        let path = (self.mode.about.data.memory)(&SceneSize {
            objects,
            copies,
            mesh_vertices: mesh.vertices,
            drawn_vertices: named,
            draws: runs.max(1),
            stride,
            vertex_bytes: vertices,
            index_bytes: indices,
            arrays: layouts.len() as u64,
            passes,
            upload: case.upload,
        });
        let per_mesh = 256 * passes + GL_OBJECT_BYTES * path.gl_objects;
        let is_cut =
            self.is_baked() || case.order == Order::Mixed || self.mode.about.data.instanced;
        let batches = if is_cut { objects / u64::from(case.batch.objects(case.cubes)) } else { 0 };
        // Each batch of a baked scene is a list of its own.
        let has_lists = self.is_baked() && !self.mode.about.data.uses_arrays();
        let per_batch = BATCH_BYTES * passes + if has_lists { per_mesh } else { 0 };
        let materials = MATERIAL_BYTES * u64::from(case.used_materials() - 1);
        scene
            + path.bytes
            + per_mesh * u64::from(case.stored_meshes())
            + per_batch * batches
            + materials
    }

    /// `Ok` if the case fits in `limit` bytes and in GL's 32-bit counts; else why not.
    pub fn fits(&self, mesh: MeshStats, limit: u64, api: Api) -> Result<(), Refusal> {
        let (needed, objects) = (self.memory(mesh), u64::from(self.case.cubes.0));
        let data = self.mode.about.data;
        // The recorder streams all objects through one buffer, even if they are drawn one by one.
        let at_once = if data.is_recorded() && !data.kept { objects } else { self.copies() };
        if needed > limit {
            let (needed, limit) = (units::memory(needed), units::memory(limit));
            Err(Refusal::TooBig(format!(
                "it would need about {needed} of memory, and the limit is {limit}; raise {}",
                api.advice("--max-memory")
            )))
        } else if at_once * self.vertices_per_object(mesh) > i32::MAX as u64 {
            Err(Refusal::TooBig("it has more vertices than one draw call can count".into()))
        } else {
            Ok(())
        }
    }

    /// The most objects that fit in `limit` bytes; 0 if not even one does.
    pub fn most_that_fit(&self, mesh: MeshStats, limit: u64) -> u32 {
        let (mut fits, mut fails) = (0, crate::dataset::case::Cubes::MAX + 1);
        while fails - fits > 1 {
            let middle = fits.midpoint(fails);
            *if self.with_cubes(middle).fits(mesh, limit, Api::default()).is_ok() {
                &mut fits
            } else {
                &mut fails
            } = middle;
        }
        fits
    }
}
