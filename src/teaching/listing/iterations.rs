//! How often the inside of some nested loops runs.

use crate::dataset::scene::{Draw, Scene, StoredBatch, StoredGroup};
use crate::gl::Loop;

/// With `mesh_starts_only`, for the first batch of each mesh alone.
pub fn total_iterations(scene: &Scene, nest: &[Loop], mesh_starts_only: bool) -> u64 {
    let pass = match nest.first() {
        Some(&Loop::Batches(pass)) => &scene.passes()[pass],
        Some(Loop::Materials) => return scene.materials() as u64,
        Some(_) => return scene.meshes() as u64,
        None => return 1,
    };
    let inner = |objects: usize, draws: &[Draw]| {
        let each = match nest.last() {
            Some(Loop::Vertices) => draws.iter().map(|draw| draw.count as u64).sum(),
            Some(Loop::Draws) => draws.len() as u64,
            _ => 1,
        };
        if nest.contains(&Loop::Objects) { objects as u64 * each } else { each }
    };
    let in_batch = |batch: &StoredBatch| {
        let in_group = |group: &StoredGroup| match nest.last() {
            Some(Loop::Change) => group.changes_material.into(),
            _ => inner(group.objects.len(), &batch.draws[group.draws.clone()]),
        };
        match nest.contains(&Loop::Groups) {
            true => batch.groups.iter().map(in_group).sum(),
            false => inner(scene.objects_of(batch.mesh).len(), &batch.draws),
        }
    };
    pass.batches.iter().filter(|batch| batch.starts_mesh || !mesh_starts_only).map(in_batch).sum()
}
