//! The loops that a path has said it is in, and the numbers that those loops give names to.

mod groups;

use hashbrown::HashMap;
use itertools::Itertools;
use strum::VariantArray;

use super::number::Number;
use super::ranges::{Draws, Formula, Rule, Table, draw_first, prefix};
use super::{ArrayId, Arrays};
use crate::dataset::scene::{Draw, Scene, StoredBatch, StoredPass};
use crate::gl::Loop;

pub struct Scope<'a> {
    pub scene: &'a Scene,
    arrays: &'a Arrays<'a>,
    /// For each pass.
    rules: Vec<Option<Rule>>,
    /// For each pass, whether every batch is one draw.
    single_draws: Vec<bool>,
    /// For the tables of a scene that is cut, by pass.
    formulas: HashMap<(usize, Table), Formula>,
    /// Each open loop with its iteration, outermost first.
    pub iterations: Vec<(Loop, usize)>,
}

/// The batch of the current iteration.
#[derive(Clone, Copy)]
struct Batch<'a> {
    pass: usize,
    /// Within its pass.
    number: usize,
    stored_pass: &'a StoredPass,
    stored: &'a StoredBatch,
    rule: Option<Rule>,
    /// Of the loop over batches.
    variable: &'static str,
}

impl Batch<'_> {
    fn range(&self) -> Number {
        let is_alone = self.stored_pass.batches.len() == 1;
        if is_alone { Number::literal(0) } else { Number::named(self.variable, self.number) }
    }
}

/// The variable and the count of a loop over ranges. Each range of a streamed scene is a batch.
pub fn range_names(scene: &Scene) -> (&'static str, &'static str) {
    if scene.is_streamed() { ("b", "BATCHES") } else { ("r", "RANGES") }
}

fn counting(variable: &str, first: Number, end: impl std::fmt::Display) -> String {
    format!("for (int {variable} = {first}; {variable} < {end}; {variable}++) {{")
}

impl<'a> Scope<'a> {
    pub fn new(arrays: &'a Arrays) -> Self {
        let scene = arrays.scene;
        let passes = scene.passes().iter();
        let rules = passes.clone().map(|pass| Rule::of(scene, pass)).collect();
        let is_single = |pass: &StoredPass| pass.batches.iter().all(|batch| batch.draws.len() == 1);
        let tables = passes.clone().enumerate().cartesian_product(Table::VARIANTS);
        let formulas = tables.filter(|_| scene.is_cut).filter_map(|((number, pass), &table)| {
            Some(((number, table), Formula::of(table, pass, scene.materials())?))
        });
        Self {
            formulas: formulas.collect(),
            scene,
            arrays,
            rules,
            single_draws: passes.map(is_single).collect(),
            iterations: Vec::new(),
        }
    }

    /// A table's entry, which has this value now.
    fn entry(&self, batch: Batch, table: Table, row: Number, value: usize) -> Number {
        let mut entry = match self.formulas.get(&(batch.pass, table)) {
            Some(&Formula::Line { start, step }) => row * step + Number::literal(start),
            Some(Formula::Cycle) => Number::named(format!("{row} % MATERIALS"), 0),
            None => Number::named(format!("{}[{row}]", table.name(batch.pass)), 0),
        };
        entry.value = value;
        entry
    }

    /// Whether a table has nothing but ones.
    fn is_always_one(&self, batch: Batch, table: Table) -> bool {
        self.formulas.get(&(batch.pass, table)) == Some(&Formula::Line { start: 1, step: 0 })
    }

    fn iteration(&self, over: Loop) -> Option<usize> {
        self.iterations.iter().find(|iteration| iteration.0 == over).map(|iteration| iteration.1)
    }

    fn batch(&self) -> Option<Batch<'a>> {
        let &(Loop::Batches(pass), number) = self.iterations.first()? else { return None };
        let stored_pass = &self.scene.passes()[pass];
        let stored = &stored_pass.batches[number];
        Some(Batch {
            pass,
            number,
            stored_pass,
            stored,
            rule: self.rules[pass],
            variable: range_names(self.scene).0,
        })
    }

    /// Whether a loop can be where it is: each needs the one whose items it runs over.
    pub fn allows(&self, over: Loop) -> bool {
        let outer = self.iterations.last().map(|iteration| iteration.0);
        match over {
            Loop::Meshes | Loop::Materials | Loop::Batches(_) => outer.is_none(),
            Loop::Groups => matches!(outer, Some(Loop::Batches(_))),
            Loop::Change => outer == Some(Loop::Groups),
            Loop::Objects => matches!(outer, Some(Loop::Batches(_) | Loop::Groups)),
            Loop::Draws => matches!(outer, Some(Loop::Batches(_) | Loop::Groups | Loop::Objects)),
            Loop::Vertices => outer == Some(Loop::Draws),
        }
    }

    /// The first line of the innermost loop; `None` if it has just one iteration.
    pub fn head(&self) -> Option<String> {
        let zero = Number::literal(0);
        let over_meshes = (self.scene.meshes() > 1).then(|| counting("m", zero.clone(), "MESHES"));
        if self.iteration(Loop::Materials).is_some() {
            return Some(counting("m", zero, "MATERIALS"));
        }
        let Some(batch) = self.batch() else { return over_meshes };
        match (self.iterations.last()?.0, batch.rule) {
            (Loop::Groups, _) => self.groups_head(batch),
            (Loop::Change, _) => self.change_head(batch),
            (Loop::Objects, _) if self.group().is_some() => self.group_objects_head(batch),
            (Loop::Meshes | Loop::Materials, _) | (Loop::Batches(_), Some(_)) => over_meshes,
            (Loop::Batches(pass), None) => (batch.stored_pass.batches.len() > 1).then(|| {
                let (variable, count) = range_names(self.scene);
                counting(variable, zero, format!("{}{count}", prefix(pass).to_uppercase()))
            }),
            (Loop::Objects, _) if self.scene.meshes() == 1 => Some(counting("i", zero, "CUBES")),
            (Loop::Objects, _) => {
                Some(counting("i", self.first_cube(), format!("first_cube({} + 1)", self.mesh())))
            }
            (Loop::Draws, _) if self.only_draw(batch).is_some() => None,
            (Loop::Draws, Some(Rule { draws: Draws::Runs { per_copy, .. }, .. })) => {
                Some(counting("d", zero, self.copies() * per_copy))
            }
            (Loop::Draws, _) => {
                Some(counting("d", self.first_draw_row(0)?, self.first_draw_row(1)?))
            }
            (Loop::Vertices, _) => {
                let first = self.mesh_first_index(batch.pass) + self.draw_first()?;
                Some(counting("k", first.clone(), first + self.draw_count()?))
            }
        }
    }

    /// The test for the iterations that a path may give more calls: a mesh's first batch.
    /// `None` if this is such an iteration, or the loop has no others.
    pub fn test_that_fails(&self) -> Option<String> {
        let batch = self.batch()?;
        match *self.iterations.last()? {
            (Loop::Batches(_), _) if !batch.stored.starts_mesh => {
                Some(self.entry(batch, Table::RangeStartsMesh, batch.range(), 0).to_string())
            }
            _ => None,
        }
    }

    /// The stored mesh; the first, outside any loop.
    pub fn mesh(&self) -> Number {
        match (self.batch(), self.iteration(Loop::Meshes)) {
            _ if self.scene.meshes() == 1 => Number::literal(0),
            (Some(batch @ Batch { rule: None, .. }), _) => {
                self.entry(batch, Table::RangeMesh, batch.range(), batch.stored.mesh)
            }
            (Some(Batch { number: mesh, .. }), _) | (_, Some(mesh)) => Number::named("m", mesh),
            (None, None) => Number::literal(0),
        }
    }

    /// The batch, or the group of a baked scene, among those of all passes; outside a loop over
    /// batches, the mesh.
    pub fn batch_number(&self) -> Number {
        if let Some(number) = self.group_number().filter(|_| self.scene.baked) {
            return number;
        }
        let Some(batch) = self.batch() else { return self.mesh() };
        let earlier = self.scene.passes()[..batch.pass].iter().map(|pass| pass.batches.len()).sum();
        Number::literal(earlier) + if batch.rule.is_some() { self.mesh() } else { batch.range() }
    }

    pub fn first_cube(&self) -> Number {
        let mesh = self.mesh();
        match &mesh.to_string()[..] {
            "0" => mesh,
            _ => Number::named(
                format!("first_cube({mesh})"),
                self.scene.objects_of(mesh.value).start,
            ),
        }
    }

    /// The objects of the mesh.
    pub fn cubes(&self) -> Number {
        let mesh = self.mesh();
        let name =
            if self.scene.meshes() == 1 { "CUBES".into() } else { format!("cubes_of({mesh})") };
        Number::named(name, self.scene.objects_of(mesh.value).len())
    }

    pub fn object(&self) -> Option<Number> {
        let (first, iteration) = (self.first_object(), self.iteration(Loop::Objects)?);
        let is_alone =
            self.group().is_some() && self.is_always_one(self.batch()?, Table::BatchCubes);
        Some(if is_alone { first } else { Number::named("i", first.value + iteration) })
    }

    /// The copies of the mesh that are stored before this stored mesh.
    fn first_copy(&self) -> Number {
        if self.scene.baked { self.first_cube() } else { self.mesh() }
    }

    /// The copies of the mesh that this stored mesh has.
    pub fn copies(&self) -> Number {
        if self.scene.baked { self.cubes() } else { Number::literal(1) }
    }

    fn mesh_first_index(&self, pass: usize) -> Number {
        self.first_copy() * self.arrays.per_copy(ArrayId::Indices(pass as u8))
    }

    /// The vertex of the mesh that index 0 means.
    fn batch_first_vertex(&self) -> Option<Number> {
        let batch = self.batch()?;
        Some(match batch.rule {
            Some(rule) => self.copies() * rule.first_vertex,
            None => {
                self.entry(batch, Table::RangeFirstVertex, batch.range(), batch.stored.first_vertex)
            }
        })
    }

    pub fn last_index(&self) -> Option<Number> {
        let batch = self.batch()?;
        let last = batch.stored.vertices - 1;
        Some(match batch.rule {
            Some(rule) if self.scene.baked => {
                Number::named(format!("{} - 1", self.copies() * rule.vertices), last)
            }
            Some(_) => Number::literal(last),
            None => self.entry(batch, Table::RangeLastIndex, batch.range(), last),
        })
    }

    /// The draw's batch, its row in the tables or its number in the batch, and the draw itself.
    fn draw(&self) -> Option<(Batch<'a>, Number, &'a Draw)> {
        let (batch, iteration) = (self.batch()?, self.iteration(Loop::Draws)?);
        let row = self.only_draw(batch).unwrap_or_else(|| Number::named("d", iteration));
        Some((batch, row, self.draws()?.get(iteration)?))
    }

    /// The row of the draw, if no loop is needed because there is always one.
    fn only_draw(&self, batch: Batch) -> Option<Number> {
        if self.single_draws[batch.pass] {
            return Some(batch.range());
        }
        let (row, _) = self.group().filter(|_| self.scene.baked)?;
        self.is_always_one(batch, Table::BatchDraws).then_some(row)
    }

    /// The vertices of the batch.
    pub fn batch_vertices(&self) -> Option<Number> {
        let batch = self.batch().filter(|batch| batch.rule.is_none())?;
        Some(self.entry(batch, Table::RangeVertices, batch.range(), batch.stored.vertices))
    }

    pub fn draw_first(&self) -> Option<Number> {
        let (batch, row, draw) = self.draw()?;
        Some(match batch.rule.map(|rule| rule.draws) {
            Some(Draws::One { .. }) => Number::literal(0),
            Some(Draws::Runs { length, .. }) => row * length,
            None => self.entry(batch, Table::DrawFirst, row, draw_first(batch.stored_pass, draw)),
        })
    }

    pub fn draw_count(&self) -> Option<Number> {
        let (batch, row, draw) = self.draw()?;
        Some(match batch.rule.map(|rule| rule.draws) {
            Some(Draws::One { count }) => self.copies() * count,
            Some(Draws::Runs { length, .. }) => Number::literal(length),
            None => self.entry(batch, Table::DrawCount, row, draw.count as usize),
        })
    }

    /// The places among the vertices that have a name here, the most particular first.
    pub fn vertex_places(&self) -> Vec<Number> {
        let mesh = self.first_copy() * self.arrays.per_copy(ArrayId::Vertices(0));
        let Some(batch) = self.batch_first_vertex() else { return vec![mesh] };
        let start = mesh.clone() + batch.clone();
        let within = self.index().or(self.draw_first().filter(|_| !self.has_indices()));
        within
            .map(|within| start.clone() + within)
            .into_iter()
            .chain([start, batch, mesh])
            .collect()
    }

    /// The same for the indices of a pass.
    pub fn index_places(&self, pass: usize) -> Vec<Number> {
        let mesh = self.mesh_first_index(pass);
        let draw = self.draw_first().map(|draw| [mesh.clone() + draw.clone(), draw]);
        draw.into_iter().flatten().chain([mesh]).collect()
    }

    pub fn has_indices(&self) -> bool {
        self.scene.passes()[0].index_type.is_some()
    }

    /// The index that names the current vertex.
    fn index(&self) -> Option<Number> {
        let (batch, iteration) = (self.batch()?, self.iteration(Loop::Vertices)?);
        let at = self.mesh_first_index(batch.pass).value + self.draw_first()?.value + iteration;
        Some(Number::named(
            format!("{}indices[k]", prefix(batch.pass)),
            batch.stored_pass.index(at)?,
        ))
    }
}
