//! For each price, two ordinary cases that differ in how often they do that one thing.

use super::Bench;
use crate::dataset::case::{
    Batching, Case, Change, Cubes, Materials, MeshName, Meshes, Motion, Order, Pipeline, Pixels,
    Raster, Shape, Size, Upload,
};
use crate::measure::plan::Job;
use crate::paths::{immediate::ImmediateMode, vao::Vao, vbo::Vbo};
use crate::results::Item;

/// No driver refuses a picture with sides of this length.
const SAFE_SIDE: u32 = 4096;

impl Bench {
    /// The case with fewer of an item, and the case with more. They are timed with `--raster off`,
    /// unless they say otherwise. `size` is the picture in which a pixel is priced.
    pub(super) fn pair(&self, item: Item, pipeline: Pipeline, size: Size) -> [Job; 2] {
        // There a call takes some ten times as long, and the run should still get its rounds.
        let is_slow = self.is_software() || self.capabilities().api.is_webgl();
        let all = if is_slow { 2000 } else { 20_000 };
        let quarter = all / 4;
        let objects = |count| Case { cubes: Cubes(count), pipeline, ..Case::default() };
        let merged = |count| Case { batch: Batching::Merged, ..objects(count) };
        // With a triangle for an object, the GPU has next to nothing to do.
        let mesh = MeshName::BuiltIn(Shape::Triangle);
        let triangles = |count, batch| Case { mesh: mesh.clone(), batch, ..objects(count) };
        let single = |count| triangles(count, Batching::PerObject);
        // A much smaller scene would stay in the CPU's cache, and make a change seem cheap.
        // Under 1k, the list in the price's command would read as one number, such as `1,500`.
        let many = quarter.max(1000);
        let meshes = [1, many].map(|count| Case { meshes: Meshes(count), ..single(many) });
        let materials = |change| {
            let materials = Materials(16);
            [Order::Sorted, Order::Mixed].map(|order| Case {
                materials,
                change,
                order,
                ..single(quarter)
            })
        };
        let (plain, vbo) = (|case| self.plain_job(case), |case| Job::new(Vbo::MODE, &case));
        match item {
            // A fast GPU needs this much to be the limit of both cases.
            Item::Triangle if !self.is_software() => [40_000, 160_000].map(merged).map(plain),
            Item::Triangle => [quarter, all].map(merged).map(plain),
            Item::Pixel => {
                let scaled = |halves: u32| Size {
                    width: (halves * size.width).div_ceil(2),
                    height: (halves * size.height).div_ceil(2),
                };
                let may_double =
                    !self.is_software() && 2 * size.width.max(size.height) <= SAFE_SIDE;
                let sizes = if may_double { [2, 4] } else { [1, 2] }.map(scaled);
                let pixels = |size| Pixels { size: Some(size), raster: Some(Raster::On) };
                sizes.map(|size| plain(Case { pixels: pixels(size), ..merged(100) }))
            }
            Item::Byte => {
                let (motion, upload) = (Motion::Objects, Upload::Orphan);
                // Beyond about 2 MB a driver may ask the system for new memory at each upload.
                let most = all.min(10_000);
                [most / 4, most].map(|count| vbo(Case { motion, upload, ..merged(count) }))
            }
            // It is the cheapest call, so an exact price needs many.
            Item::Draw => [20, 2].map(|size| plain(triangles(4 * all, Batching::of(size)))),
            Item::Uniform => [triangles(all, Batching::of(2)), single(all)].map(plain),
            Item::SecondUniform => materials(Change::Color).map(plain),
            Item::VertexCall => {
                [plain(merged(quarter)), Job::new(ImmediateMode::MODE, &merged(quarter))]
            }
            Item::Buffer => meshes.map(vbo),
            Item::Vao => meshes.map(|case| Job::new(Vao::MODE, &case)),
            Item::Texture => materials(Change::Texture).map(plain),
            Item::Program => materials(Change::Program).map(plain),
            // Objects that are drawn one by one make the same calls when they move. Still frames
            // as short as these have hardly any fences.
            Item::Fence => [Motion::None, Motion::Objects]
                .map(|motion| plain(Case { motion, ..single(all / 100) })),
            Item::Upload => [Motion::None, Motion::Streamed]
                .map(|motion| vbo(Case { motion, ..triangles(quarter, Batching::of(2)) })),
        }
    }
}
