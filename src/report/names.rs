//! What to call each case of a run, saying only what varies, and how to group them.

use std::collections::HashMap;

use itertools::Itertools;

use super::text::{group_by, listed_briefly, sanitize};
use crate::dataset::case::{Batching, Case, Flag, MeshName, Pixels, Setting, Shape};
use crate::results::{CaseResult, Status};
use crate::units;

/// The flags that `Case::same_workload` compares.
pub const WORKLOAD_FLAGS: [Flag; 3] = [Flag::Cubes, Flag::Mesh, Flag::Subdivide];

/// The names of a list of cases, by their place in it. All are safe for a terminal.
pub struct Names<'a> {
    results: &'a [CaseResult],
    varying: Vec<Flag>,
    pixels_vary: bool,
    rows: Vec<String>,
}

/// The cases with one workload and one batching.
pub struct CaseGroup {
    pub heading: String,
    pub members: Vec<usize>,
}

impl<'a> Names<'a> {
    pub fn new(results: &'a [CaseResult]) -> Self {
        let varies = |&flag: &Flag| values(results, flag).len() > 1;
        let varying: Vec<Flag> = Flag::ALL.iter().copied().filter(varies).collect();
        let mut seen: HashMap<&Case, usize> = HashMap::new();
        let mut rows = Vec::new();
        for result in results {
            let mut words = vec![sanitize(&result.case.mode.0)];
            let named = varying.iter().filter(|&&flag| is_technique(flag) && uses(result, flag));
            words.extend(named.map(|&flag| assignment(&result.case.get(flag))));
            let copy = seen.entry(&result.case).or_default();
            *copy += 1;
            if *copy > 1 {
                words.push(format!("#{copy}"));
            }
            rows.push(words.join(" "));
        }
        let pixels_vary = !results.iter().map(|result| result.case.pixels).all_equal();
        Self { results, varying, pixels_vary, rows }
    }

    pub fn varies(&self, flag: Flag) -> bool {
        self.varying.contains(&flag)
    }

    pub fn workload_varies(&self) -> bool {
        self.pixels_vary || WORKLOAD_FLAGS.iter().any(|&flag| self.varies(flag))
    }

    /// A case's name under its group's heading: `vbo index=u8`.
    pub fn row(&self, index: usize) -> &str {
        &self.rows[index]
    }

    /// A case's name among those of its workload: `merged vbo index=u8`.
    pub fn in_workload(&self, index: usize) -> String {
        if self.varies(Flag::Batch) {
            with_batch(self.results[index].case.batch, self.row(index))
        } else {
            self.row(index).into()
        }
    }

    /// A case's name among all of the run, were it not for one flag: `merged vbo subdivide=2`.
    pub fn apart_from(&self, index: usize, left_out: Flag) -> String {
        let result = &self.results[index];
        let named = self.varying.iter().filter(|&&flag| flag != left_out && uses(result, flag));
        let (batch, others): (Vec<Flag>, Vec<Flag>) = named.partition(|&&flag| flag == Flag::Batch);
        let others = others.iter().map(|&flag| assignment(&result.case.get(flag)));
        let name = [sanitize(&result.case.mode.0)].into_iter().chain(others).join(" ")
            + &result.case.pixels.to_string();
        if batch.is_empty() { name } else { with_batch(result.case.batch, &name) }
    }

    /// A case's name among all of the run.
    pub fn full(&self, index: usize) -> String {
        if self.workload_varies() {
            format!("{} at {}", self.in_workload(index), workload(&self.results[index].case))
        } else {
            self.in_workload(index)
        }
    }

    /// The flags that are the same wherever they apply, and not at their defaults.
    pub fn constants(&self) -> Vec<String> {
        let constant = Flag::ALL.iter().filter(|&&flag| is_technique(flag) && !self.varies(flag));
        constant
            .filter_map(|&flag| values(self.results, flag).pop())
            .filter(|setting| *setting != setting.flag().default_setting())
            .map(|setting| assignment(&setting))
            .collect()
    }

    /// The [`groups`](Self::groups) without the cases that the context cannot run, which get no row.
    pub fn supported_groups(&self) -> Vec<CaseGroup> {
        let mut groups = self.groups();
        for group in &mut groups {
            group.members.retain(|&index| self.results[index].status() != Status::Unsupported);
        }
        groups.retain(|group| !group.members.is_empty());
        groups
    }

    /// The cases by workload and then by batching, each in the order of the run.
    pub fn groups(&self) -> Vec<CaseGroup> {
        let case = |index: usize| &self.results[index].case;
        let mut groups = Vec::new();
        for (_, members) in group_by(0..self.results.len(), |&index| workload_key(case(index))) {
            for (batch, members) in group_by(members, |&index| case(index).batch) {
                let heading = match (self.workload_varies(), batch) {
                    (true, _) => format!("{}, {}", workload(case(members[0])), batch.name()),
                    (false, Batching::PerObject) => "per-object: one by one".into(),
                    (false, Batching::Of(_)) => format!("{batch} objects in each batch"),
                    (false, Batching::Merged) => "merged: objects together".into(),
                };
                groups.push(CaseGroup { heading, members });
            }
        }
        groups
    }
}

/// `merged vbo`, `vbo in batches of 10`.
fn with_batch(batch: Batching, name: &str) -> String {
    match batch {
        Batching::Of(objects) => format!("{name} in batches of {}", units::grouped(objects.into())),
        _ => format!("{batch} {name}"),
    }
}

/// Whether a flag goes into a row's name, as opposed to its group's heading.
fn is_technique(flag: Flag) -> bool {
    flag != Flag::Batch && !WORKLOAD_FLAGS.contains(&flag)
}

/// Whether a flag means something to a case. Even a mode with one batching has that batching.
pub fn uses(result: &CaseResult, flag: Flag) -> bool {
    !is_technique(flag) || !result.unused_flags.contains(&flag)
}

/// The flags that apply to both cases and on which they differ.
pub fn differences(a: &CaseResult, b: &CaseResult) -> impl Iterator<Item = Flag> {
    let differs =
        |&flag: &Flag| uses(a, flag) && uses(b, flag) && a.case.get(flag) != b.case.get(flag);
    Flag::ALL.iter().copied().filter(differs)
}

/// The values that a flag takes where it applies, in the order of the run.
pub fn values(results: &[CaseResult], flag: Flag) -> Vec<Setting> {
    let users = results.iter().filter(|result| uses(result, flag));
    users.map(|result| result.case.get(flag)).unique().collect()
}

/// `index=u8`.
pub fn assignment(setting: &Setting) -> String {
    sanitize(&format!("{}={setting}", setting.flag()))
}

/// Equal for the cases between which a speed-up means something.
pub fn workload_key(case: &Case) -> ([Setting; 3], Pixels) {
    (WORKLOAD_FLAGS.map(|flag| case.get(flag)), case.pixels)
}

/// The scenes that a run was asked for, in brief.
pub fn workloads(results: &[CaseResult]) -> String {
    listed_briefly(&results.iter().map(|result| objects(&result.case)).unique().collect_vec(), 4)
}

/// `10,000 cubes`, `10,000 cubes raster=off`.
pub fn workload(case: &Case) -> String {
    format!("{}{}", objects(case), case.pixels)
}

/// `10,000 cubes`, `100 × bunny.obj`.
pub fn objects(case: &Case) -> String {
    let count = case.cubes.0.into();
    let objects = match &case.mesh {
        MeshName::BuiltIn(Shape::Cube) => units::counted(count, "cube"),
        mesh => format!("{} × {}", units::grouped(count), sanitize(&mesh.to_string())),
    };
    match case.subdivide.0 {
        1 => objects,
        parts => format!("{objects} subdivide={parts}"),
    }
}
