//! Sorts runs into sets that can be compared, each with a base case that all of them timed.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::likeness::{Conditions, Likeness};
use crate::case::MeshName;
use crate::report::collection::Run;
use crate::report::figures::Timed;
use crate::report::names::{Names, workload, workload_key};
use crate::report::text::gathered;
use crate::results::{CaseResult, Estimate};
use crate::units;

/// Runs that drew one workload under the same conditions.
pub struct Cohort<'a> {
    conditions: Conditions,
    /// One example of each case that any member timed.
    pub cases: Vec<CaseResult>,
    /// The place in `cases` of the one that speed-ups are against.
    pub base: usize,
    pub members: Vec<Member<'a>>,
}

/// One run's part in a cohort.
pub struct Member<'a> {
    pub run: &'a Run,
    /// By place in the cohort's cases, which is also each one's `index`.
    pub timed: Vec<Option<Timed<'a>>>,
    /// Over the cohort's base. The file's own speed-ups may have another base.
    pub speedups: Vec<Option<Estimate>>,
}

/// A run's timed cases of one workload.
type Entry<'a> = (&'a Run, Vec<Timed<'a>>);

/// Every run's every workload in exactly one cohort, the largest cohort first.
pub fn sort(runs: &[Run]) -> Vec<Cohort<'_>> {
    let entries = runs.iter().flat_map(|run| {
        let timed = Timed::all(&run.results.results);
        let workloads = gathered(timed, |case| workload_key(&case.result.case));
        workloads.into_iter().map(move |(_, cases)| (run, cases))
    });
    let key =
        |(run, cases): &Entry| (Conditions::of(&run.results), workload_key(&cases[0].result.case));
    let mut cohorts = Vec::new();
    for ((conditions, _), mut rest) in gathered(entries, key) {
        // The fullest run sets the order of the cases.
        rest.sort_by_key(|(_, cases)| Reverse(cases.len()));
        while let Some(base) = commonest(&rest) {
            let has_base =
                |(_, cases): &Entry| cases.iter().any(|c| Likeness::of(c.result) == base);
            let (with, without): (Vec<Entry>, _) = rest.into_iter().partition(has_base);
            cohorts.push(Cohort::new(conditions, &with, base));
            rest = without;
        }
    }
    cohorts.sort_by_key(|cohort| Reverse(cohort.members.len()));
    cohorts
}

/// The case that most runs timed, and of several such the first.
fn commonest<'a>(entries: &[Entry<'a>]) -> Option<Likeness<'a>> {
    let mut runs_with: HashMap<Likeness, Vec<usize>> = HashMap::new();
    for (number, (_, cases)) in entries.iter().enumerate() {
        for case in cases {
            let runs = runs_with.entry(Likeness::of(case.result)).or_default();
            runs.extend((runs.last() != Some(&number)).then_some(number));
        }
    }
    let all = entries.iter().flat_map(|(_, cases)| cases).map(|case| Likeness::of(case.result));
    all.min_by_key(|likeness| Reverse(runs_with[likeness].len()))
}

impl<'a> Cohort<'a> {
    fn new(conditions: Conditions, entries: &[Entry<'a>], base: Likeness<'a>) -> Self {
        let mut places: HashMap<Likeness, usize> = HashMap::new();
        let mut cases = Vec::new();
        for case in entries.iter().flat_map(|(_, cases)| cases) {
            places.entry(Likeness::of(case.result)).or_insert_with(|| {
                cases.push(case.result.clone());
                cases.len() - 1
            });
        }
        let base = places[&base];
        let member = |(run, own): &Entry<'a>| {
            let mut timed = vec![None; cases.len()];
            for &case in own {
                // Of a case measured twice, the first measurement counts.
                let index = places[&Likeness::of(case.result)];
                timed[index].get_or_insert(Timed { index, ..case });
            }
            let speedup = |case: &Option<Timed>| Some((*case)?.speedup_over(timed[base]?));
            Member { run, speedups: timed.iter().map(speedup).collect(), timed }
        };
        let mut members: Vec<Member> = entries.iter().map(member).collect();
        members.sort_by_key(|m| (m.is_software(), &m.run.results.gl.renderer, &m.run.name));
        Self { conditions, cases, base, members }
    }

    /// What the members have in common.
    pub fn scene(&self, names: &Names) -> String {
        let base = &self.cases[self.base];
        let mut facts = vec![workload(&base.case)];
        if let (MeshName::File(_), Some(frame)) = (&base.case.mesh, base.per_frame) {
            facts.push(format!("{} vertices a frame", units::grouped(frame.vertices)));
        }
        facts.extend(self.conditions.facts());
        facts.extend(names.constants());
        facts.join(" · ")
    }

    /// The middle speed-up of one case among the GPUs, or among the software renderers.
    pub fn typical(&self, case: usize, software: bool) -> Option<Estimate> {
        let members = self.members.iter().filter(|member| member.is_software() == software);
        Estimate::of(members.filter_map(|member| Some(member.speedups[case]?.median)))
    }
}

impl<'a> Member<'a> {
    pub fn is_software(&self) -> bool {
        self.run.results.gl.software
    }

    /// The cases that this run timed.
    pub fn cases(&self) -> Vec<Timed<'a>> {
        self.timed.iter().flatten().copied().collect()
    }
}
