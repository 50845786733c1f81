//! Cuts a batch's objects into the groups between which a path has something to do.

use std::ops::Range;

use super::StoredPass;
use super::order::{DrawOrder, Run};

/// Where a path wants a baked scene cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cut {
    /// A draw for each `--batch`, and a group only for each change of material.
    #[default]
    Draws,
    /// A group for each `--batch`.
    Groups,
    /// The same groups, with a draw for each object in them.
    Objects,
}

/// Objects of one batch and one material that follow one another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredGroup {
    /// Which objects.
    pub objects: Range<usize>,
    /// Which of the batch's draws; all of them unless the scene is baked.
    pub draws: Range<usize>,
    /// Their material.
    pub material: usize,
    /// Whether it is the first group, or the one before had another material.
    pub changes_material: bool,
    /// Its position among the groups of all passes.
    pub number: usize,
    /// Its position among the parts of the scene that have different vertices.
    pub model: usize,
    /// The draws of its pass before it, if each object makes its own.
    pub earlier_draws: usize,
}

/// How one scene is cut.
#[derive(Default)]
pub(super) struct Cuts {
    pub baked: bool,
    pub cut: Cut,
    pub streamed: bool,
    pub has_groups: bool,
    runs: Vec<Run>,
}

impl Cuts {
    pub fn new(order: Option<DrawOrder>, baked: bool, cut: Cut) -> Self {
        let Some(order) = order else { return Self { baked, cut, ..Self::default() } };
        let has_groups = order.materials > 1 || order.streamed || cut != Cut::Draws;
        Self { baked, cut, streamed: order.streamed, has_groups, runs: order.runs() }
    }

    /// The runs from the one that an object is in.
    pub fn runs_from(&self, object: usize) -> &[Run] {
        &self.runs[self.runs.partition_point(|run| run.objects.end <= object)..]
    }

    /// The groups of some objects that all make the same draws.
    pub fn share_out(&self, objects: &Range<usize>, draws: usize) -> Vec<StoredGroup> {
        let runs = self.runs_from(objects.start).iter();
        let group = |run: &Run| StoredGroup {
            objects: run.objects.start.max(objects.start)..run.objects.end.min(objects.end),
            draws: 0..draws,
            material: run.material,
            ..StoredGroup::default()
        };
        runs.take_while(|run| run.objects.start < objects.end).map(group).collect()
    }
}

/// Gives each group what a frame would otherwise have to work out.
pub(super) fn link(passes: &mut [StoredPass], baked: bool) {
    let (mut batch_number, mut number) = (0, 0);
    for pass in passes {
        let (mut material, mut draws) = (None, 0);
        for batch in &mut pass.batches {
            (batch.whole.number, batch.whole.model) = (batch_number, batch_number);
            for group in &mut batch.groups {
                group.changes_material = material.replace(group.material) != Some(group.material);
                (group.number, group.earlier_draws) = (number, draws);
                group.model = if baked { number } else { batch_number };
                number += 1;
                draws += group.objects.len() * group.draws.len();
            }
            batch_number += 1;
        }
    }
}
