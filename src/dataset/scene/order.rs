//! Which objects are drawn together, in which order, and with which material.
//!
//! Each material has a band of the lattice. Objects are numbered and stored in the order of
//! drawing, so mixing the materials changes where an object stands, and not the picture.

use std::ops::Range;

use crate::dataset::case::{Batching, Case, Motion, Order};

/// How fast the hue turns, in radians: from one material to the next, and from red to green to blue.
pub const HUE_STEPS: [f32; 2] = [2.4, 2.1];

/// What a material multiplies red, green and blue by.
pub fn tint(material: usize) -> [f32; 3] {
    let hue = |channel: f32| HUE_STEPS[0] * material as f32 + HUE_STEPS[1] * channel;
    [0.0, 1.0, 2.0].map(|channel| 0.6 + 0.4 * hue(channel).cos())
}

/// The cells of a material's band. The first bands get the cells that are left over.
pub fn band(material: usize, materials: usize, cells: usize) -> Range<usize> {
    let start = |material: usize| material * (cells / materials) + material.min(cells % materials);
    start(material)..start(material + 1)
}

/// Objects that follow one another and have one material: a batch, as `--batch` means it.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub objects: Range<usize>,
    pub material: usize,
    first_cell: usize,
}

/// All that decides a scene's runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct DrawOrder {
    objects: usize,
    /// The most objects in a run.
    run_length: usize,
    pub materials: usize,
    mixed: bool,
    pub streamed: bool,
}

impl DrawOrder {
    /// `None` if the whole scene is one run that stays where it is stored.
    pub fn of(case: &Case) -> Option<Self> {
        let (objects, materials) = (case.cubes.0 as usize, case.used_materials() as usize);
        let mixed = case.order == Order::Mixed && materials > 1;
        let streamed = case.motion == Motion::Streamed;
        let run_length = match case.batch {
            // Each has a draw of its own anyway, and nothing happens between them.
            Batching::PerObject if !mixed && !streamed => objects,
            batch => batch.objects(case.cubes) as usize,
        };
        let order = Self { objects, run_length, materials, mixed, streamed };
        (run_length < objects || materials > 1 || streamed).then_some(order)
    }

    /// In the order of drawing.
    pub fn runs(self) -> Vec<Run> {
        let mut pieces = Vec::new();
        for material in 0..self.materials {
            let band = band(material, self.materials, self.objects);
            let cut = |(nth, first)| (nth, material, first..band.end.min(first + self.run_length));
            pieces.extend(band.clone().step_by(self.run_length).enumerate().map(cut));
        }
        if self.mixed {
            pieces.sort_by_key(|&(nth, ..)| nth);
        }
        let mut drawn = 0;
        let number = |(_, material, cells): (usize, usize, Range<usize>)| {
            drawn += cells.len();
            Run { objects: drawn - cells.len()..drawn, material, first_cell: cells.start }
        };
        pieces.into_iter().map(number).collect()
    }

    /// The cell of each object, unless that is the cell with its own number.
    pub fn cells(self) -> Option<Vec<usize>> {
        let cells = |run: Run| run.first_cell..run.first_cell + run.objects.len();
        self.mixed.then(|| self.runs().into_iter().flat_map(cells).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_order_each_cell_gets_one_object_with_the_material_of_its_band() {
        let mut random = fastrand::Rng::with_seed(20);
        for _ in 0..200 {
            let objects = random.usize(1..80);
            let (materials, run_length) = (random.usize(1..=objects), random.usize(1..=objects));
            let order = DrawOrder { objects, run_length, materials, mixed: true, streamed: false };
            let mut cells = order.cells().unwrap();
            for run in order.runs() {
                let band = band(run.material, materials, objects);
                assert!((1..=run_length).contains(&run.objects.len()));
                assert!(cells[run.objects].iter().all(|cell| band.contains(cell)));
            }
            cells.sort_unstable();
            assert!(cells.into_iter().eq(0..objects));
        }
    }
}
