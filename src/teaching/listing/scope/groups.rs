//! The numbers that the loops over groups and over materials give names to.

use super::{Batch, Scope, counting};
use crate::dataset::scene::{Draw, StoredGroup};
use crate::gl::Loop;
use crate::teaching::listing::number::Number;
use crate::teaching::listing::ranges::{Table, prefix};

impl<'a> Scope<'a> {
    /// The group of the current iteration, with its row in the tables.
    pub(super) fn group(&self) -> Option<(Number, &'a StoredGroup)> {
        let batch = self.batch()?;
        let group = &batch.stored.groups[self.iteration(Loop::Groups)?];
        let row = match self.has_one_group_each(batch) {
            true => batch.range(),
            false => Number::named("b", group.number - first_group_number(batch)),
        };
        Some((row, group))
    }

    fn has_one_group_each(&self, batch: Batch) -> bool {
        let last = batch.stored_pass.batches.last().and_then(|last| last.groups.last());
        let groups = last.map_or(0, |last| last.number + 1 - first_group_number(batch));
        groups == batch.stored_pass.batches.len()
    }

    fn group_entry(&self, table: Table, value: impl Fn(&StoredGroup) -> usize) -> Option<Number> {
        let (row, group) = self.group()?;
        Some(self.entry(self.batch()?, table, row, value(group)))
    }

    pub(super) fn groups_head(&self, batch: Batch) -> Option<String> {
        if self.has_one_group_each(batch) {
            return None;
        } else if batch.stored_pass.batches.len() == 1 {
            let count = format!("{}BATCHES", prefix(batch.pass).to_uppercase());
            return Some(counting("b", Number::literal(0), count));
        }
        let rows = [batch.range(), batch.range() + Number::literal(1)];
        let [first, end] = rows.map(|row| self.entry(batch, Table::RangeFirstBatch, row, 0));
        Some(counting("b", first, end))
    }

    pub(super) fn change_head(&self, batch: Batch) -> Option<String> {
        let changes = self.group_entry(Table::BatchChangesMaterial, |_| 0)?;
        let is_always = self.is_always_one(batch, Table::BatchChangesMaterial);
        (!is_always).then(|| format!("if ({changes}) {{"))
    }

    pub(super) fn group_objects_head(&self, batch: Batch) -> Option<String> {
        let (first, is_alone) = (self.first_object(), self.is_always_one(batch, Table::BatchCubes));
        (!is_alone).then(|| counting("i", first.clone(), first + self.objects()))
    }

    /// The group among those of its pass.
    pub fn group_row(&self) -> Option<Number> {
        Some(self.group()?.0)
    }

    /// The group among those of all passes.
    pub(super) fn group_number(&self) -> Option<Number> {
        let row = self.group_row()?;
        Some(Number::literal(first_group_number(self.batch()?)) + row)
    }

    /// The first object of the group, or else of the mesh.
    pub fn first_object(&self) -> Number {
        let of_group = self.group_entry(Table::BatchFirstCube, |group| group.objects.start);
        of_group.unwrap_or_else(|| self.first_cube())
    }

    /// The objects of the group, or else of the mesh.
    pub fn objects(&self) -> Number {
        let of_group = self.group_entry(Table::BatchCubes, |group| group.objects.len());
        of_group.unwrap_or_else(|| self.cubes())
    }

    /// The material that is being set up.
    pub fn new_material(&self) -> Option<usize> {
        self.iteration(Loop::Materials)
    }

    /// That one, or the group's.
    pub fn material(&self) -> Option<Number> {
        let new = self.new_material().map(|material| Number::named("m", material));
        new.or_else(|| self.group_entry(Table::BatchMaterial, |group| group.material))
    }

    pub fn first_command(&self) -> Option<Number> {
        self.group_entry(Table::BatchFirstCommand, |group| group.earlier_draws)
    }

    pub fn commands(&self) -> Option<Number> {
        self.group_entry(Table::BatchCommands, |group| group.objects.len() * group.draws.len())
    }

    /// The draws of the group, or else of the batch.
    pub fn draws(&self) -> Option<&'a [Draw]> {
        let all = &self.batch()?.stored.draws[..];
        Some(self.group().map_or(all, |(_, group)| &all[group.draws.clone()]))
    }

    /// How many those are.
    pub fn draws_in_list(&self) -> Option<Number> {
        let (batch, count) = (self.batch()?, self.draws()?.len());
        let of_group = self.group_entry(Table::BatchDraws, |_| count);
        of_group.or_else(|| Some(self.entry(batch, Table::RangeDraws, batch.range(), count)))
    }

    /// Where they start in the tables; or with 1 for `later`, where the next ones do.
    pub fn first_draw_row(&self, later: usize) -> Option<Number> {
        let batch = self.batch()?;
        let (table, row) = match self.group().filter(|_| self.scene.baked) {
            Some((row, _)) => (Table::BatchFirstDraw, row),
            None => (Table::RangeFirstDraw, batch.range()),
        };
        Some(self.entry(batch, table, row + Number::literal(later), 0))
    }

    /// The name of a table of the current pass.
    pub fn table(&self, table: Table) -> Option<String> {
        Some(table.name(self.batch()?.pass))
    }
}

fn first_group_number(batch: Batch) -> usize {
    batch.stored_pass.batches[0].groups[0].number
}
