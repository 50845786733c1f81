//! How a listing says where each batch and each draw is: by a rule, or else by tables.

use crate::dataset::scene::{Draw, Scene, StoredBatch, StoredPass};

/// Every stored mesh is one batch, whose numbers follow from how many copies of the mesh it has.
#[derive(Clone, Copy)]
pub struct Rule {
    /// For each copy.
    pub first_vertex: usize,
    pub vertices: usize,
    pub draws: Draws,
}

#[derive(Clone, Copy)]
pub enum Draws {
    /// One draw, with this many vertices for each copy.
    One { count: usize },
    /// Strips, fans or loops of one length, one after another.
    Runs { length: usize, per_copy: usize },
}

/// Where a draw starts: among its mesh's indices, or without indices, among its batch's vertices.
pub fn draw_first(pass: &StoredPass, draw: &Draw) -> usize {
    pass.index_type.map_or(draw.first as usize, |width| draw.offset / width as usize)
}

impl Rule {
    /// The rule of a pass, if all its batches keep to one.
    pub fn of(scene: &Scene, pass: &StoredPass) -> Option<Self> {
        if scene.is_cut {
            return None;
        }
        let copies =
            |batch: &StoredBatch| if scene.baked { scene.objects_of(batch.mesh).len() } else { 1 };
        let first = pass.batches.first().filter(|_| pass.batches.len() == scene.meshes())?;
        let (length, share) = (first.draws[0].count as usize, copies(first));
        let one = Draws::One { count: length / share };
        let runs = Draws::Runs { length, per_copy: first.draws.len() / share };
        let (first_vertex, vertices) = (first.first_vertex / share, first.vertices / share);
        let holds = |draws: Draws, batch: &StoredBatch| {
            let (length, number) = match draws {
                Draws::One { count } => (count * copies(batch), 1),
                Draws::Runs { length, per_copy } => (length, per_copy * copies(batch)),
            };
            let actual =
                batch.draws.iter().map(|draw| (draw_first(pass, draw), draw.count as usize));
            batch.first_vertex == first_vertex * copies(batch)
                && batch.vertices == vertices * copies(batch)
                && actual.eq((0..number).map(|draw| (length * draw, length)))
        };
        let holds_for_all = |&draws: &Draws| pass.batches.iter().all(|batch| holds(draws, batch));
        [one, runs].into_iter().find(holds_for_all).map(|draws| Self {
            first_vertex,
            vertices,
            draws,
        })
    }
}

/// A column of numbers, for a pass that has no [`Rule`]. A listing calls a stored batch a *range*:
/// as much of a mesh as its indices reach. It calls a group a *batch*, as `--batch` does.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Table {
    RangeMesh,
    RangeStartsMesh,
    RangeFirstVertex,
    RangeLastIndex,
    RangeVertices,
    /// It has one more entry, for the end of the last range.
    RangeFirstDraw,
    RangeDraws,
    /// This too has one more entry.
    RangeFirstBatch,
    BatchFirstCube,
    BatchCubes,
    BatchFirstDraw,
    BatchDraws,
    BatchFirstCommand,
    BatchCommands,
    BatchMaterial,
    BatchChangesMaterial,
    DrawFirst,
    DrawCount,
    /// In bytes.
    DrawOffset,
}

/// What the names for a pass begin with.
pub fn prefix(pass: usize) -> &'static str {
    if pass == 0 { "" } else { "edge_" }
}

/// 0, and then the sum so far after each item.
fn starts(lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    [0].into_iter().chain(lengths).scan(0, |sum, length| {
        *sum += length;
        Some(*sum)
    })
}

impl Table {
    pub fn name(self, pass: usize) -> String {
        format!("{}{self}", prefix(pass))
    }

    /// GL reads a list of offsets as pointers, so they must be as wide.
    pub fn c_type(self) -> &'static str {
        if self == Self::DrawOffset { "size_t" } else { "int" }
    }

    pub fn values(self, pass: &StoredPass) -> Box<dyn Iterator<Item = usize> + '_> {
        let batches = pass.batches.iter();
        let draws = batches.clone().flat_map(|batch| &batch.draws);
        let groups = batches.clone().flat_map(|batch| &batch.groups);
        match self {
            Self::RangeMesh => Box::new(batches.map(|batch| batch.mesh)),
            Self::RangeStartsMesh => Box::new(batches.map(|batch| batch.starts_mesh.into())),
            Self::RangeFirstVertex => Box::new(batches.map(|batch| batch.first_vertex)),
            Self::RangeLastIndex => Box::new(batches.map(|batch| batch.vertices - 1)),
            Self::RangeVertices => Box::new(batches.map(|batch| batch.vertices)),
            Self::RangeFirstDraw => Box::new(starts(Self::RangeDraws.values(pass))),
            Self::RangeDraws => Box::new(batches.map(|batch| batch.draws.len())),
            Self::RangeFirstBatch => Box::new(starts(batches.map(|batch| batch.groups.len()))),
            Self::BatchFirstCube => Box::new(groups.map(|group| group.objects.start)),
            Self::BatchCubes => Box::new(groups.map(|group| group.objects.len())),
            Self::BatchFirstDraw => Box::new(starts(Self::BatchDraws.values(pass))),
            Self::BatchDraws => Box::new(groups.map(|group| group.draws.len())),
            Self::BatchFirstCommand => Box::new(groups.map(|group| group.earlier_draws)),
            Self::BatchCommands => Box::new(groups.map(|it| it.objects.len() * it.draws.len())),
            Self::BatchMaterial => Box::new(groups.map(|group| group.material)),
            Self::BatchChangesMaterial => Box::new(groups.map(|it| it.changes_material.into())),
            Self::DrawFirst => Box::new(draws.map(|draw| draw_first(pass, draw))),
            Self::DrawCount => Box::new(draws.map(|draw| draw.count as usize)),
            Self::DrawOffset => Box::new(draws.map(|draw| draw.offset)),
        }
    }
}

/// What can stand for a whole table.
#[derive(Clone, Copy, PartialEq)]
pub enum Formula {
    /// `step * row + start`.
    Line { start: usize, step: usize },
    /// The materials take turns.
    Cycle,
}

impl Formula {
    /// The formula that gives every value of a table, if there is one.
    pub fn of(table: Table, pass: &StoredPass, materials: usize) -> Option<Self> {
        let rows = || table.values(pass).enumerate();
        let start = table.values(pass).next()?;
        let step = table.values(pass).nth(1).unwrap_or(start).saturating_sub(start);
        if rows().all(|(row, value)| value == step * row + start) {
            return Some(Self::Line { start, step });
        }
        let takes_turns =
            table == Table::BatchMaterial && rows().all(|(row, value)| value == row % materials);
        takes_turns.then_some(Self::Cycle)
    }
}
