//! Sorts runs into sets that can be compared, each with a base case that all of them timed.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::dataset::case::MeshName;
use crate::report::base::BaseChoice;
use crate::report::collection::NamedRun;
use crate::report::conditions::{CaseKey, RunConditions};
use crate::report::figures::TimedCase;
use crate::report::names::{Names, objects, workload_key};
use crate::report::text::group_by;
use crate::results::{CaseResult, Estimate, Results, median};
use crate::units;

/// Runs that drew one workload under the same conditions.
pub struct RunSet<'a> {
    conditions: RunConditions,
    /// One example of each case that any member timed.
    pub cases: Vec<CaseResult>,
    /// The place in `cases` of the one that speed-ups are against.
    pub base: usize,
    /// The runs that count: one for each machine.
    pub members: Vec<SetMember<'a>>,
    /// Other students' runs that are identical to a member's.
    pub copies: Vec<SetMember<'a>>,
    /// Further runs of those machines.
    pub repeats: Vec<&'a NamedRun>,
}

/// One run's part in a set.
pub struct SetMember<'a> {
    pub run: &'a NamedRun,
    /// By place in the set's cases, which is also each one's `index`.
    pub timed: Vec<Option<TimedCase<'a>>>,
    /// Over the set's base. The file's own speed-ups may have another base.
    pub speedups: Vec<Option<Estimate>>,
}

/// What drew a run. Medians are taken within one kind: a software renderer is no GPU, and a
/// browser adds its own cost to each call.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct RunKind {
    pub software: bool,
    pub browser: bool,
}

impl RunKind {
    pub fn of(results: &Results) -> Self {
        let browser = results.host.browser.is_some() || results.gl.api.is_webgl();
        Self { software: results.gl.software, browser }
    }

    /// A column's heading, in two lines.
    pub fn heading(self) -> [&'static str; 2] {
        [if self.browser { "web" } else { "" }, if self.software { "software" } else { "GPUs" }]
    }
}

impl fmt::Display for RunKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.software { "software renderers" } else { "GPUs" })?;
        f.write_str(if self.browser { " in a web browser" } else { "" })
    }
}

/// A run's timed cases of one workload.
type RunCases<'a> = (&'a NamedRun, Vec<TimedCase<'a>>);

/// Every run's every workload in exactly one set. The main set is first: of those that
/// most students are in, the one with the chosen base or else with the most figures.
pub fn sort<'a>(runs: &'a [NamedRun], chosen: Option<&BaseChoice>) -> Vec<RunSet<'a>> {
    // The cases of a price list are there only for their differences.
    let entries = runs.iter().filter(|run| run.results.prices.is_empty()).flat_map(|run| {
        // Two students' `mine.c` are different code.
        let timed = TimedCase::built_in(&run.results);
        let workloads = group_by(timed, |case| workload_key(&case.result.case));
        workloads.into_iter().map(move |(_, cases)| (run, cases))
    });
    let key = |(run, cases): &RunCases| {
        (
            RunConditions::of_case(&run.results, &cases[0].result.case),
            workload_key(&cases[0].result.case),
        )
    };
    let mut sets = Vec::new();
    for ((conditions, _), mut rest) in group_by(entries, key) {
        // The fullest run sets the order of the cases, and is the one of its machine that counts.
        rest.sort_by_key(|(run, cases)| Reverse((cases.len(), !run.results.partial, run.index)));
        while let Some(base) = choose_base(&rest, chosen) {
            let has_base =
                |(_, cases): &RunCases| cases.iter().any(|c| CaseKey::of(c.result) == base);
            let (with, without): (Vec<RunCases>, _) = rest.into_iter().partition(has_base);
            sets.push(RunSet::new(conditions, &with, base));
            rest = without;
        }
    }
    let most_students = runs.iter().map(|run| run.student).unique().count() / 2 + 1;
    sets.sort_by_cached_key(|set| {
        let is_chosen = chosen.is_some_and(|chosen| chosen.matches(&set.cases[set.base].case));
        let figures = set.members.iter().flat_map(|member| member.timed.iter().flatten()).count();
        Reverse((set.members.len() > 1, is_chosen, set.students().min(most_students), figures))
    });
    sets
}

/// The case that the user chose, if a run timed it. Else one that most machines with each kind of
/// context timed, so that browsers and native runs share a scale and one odd run cannot change it.
/// Of those, it is the one that most have as their own base.
fn choose_base<'a>(entries: &[RunCases<'a>], chosen: Option<&BaseChoice>) -> Option<CaseKey<'a>> {
    let key = |case: &TimedCase<'a>| CaseKey::of(case.result);
    let mut reach: HashMap<CaseKey, usize> = HashMap::new();
    for (_, alike) in group_by(entries, |(run, _)| run.results.gl.api) {
        let machines = alike.iter().map(|(run, _)| run.machine()).unique().count();
        let timed =
            alike.iter().flat_map(|(run, cases)| cases.iter().map(|c| (key(c), run.machine())));
        for (case, timed_by) in timed.unique().counts_by(|(case, _)| case) {
            *reach.entry(case).or_default() +=
                if 2 * timed_by > machines { machines } else { timed_by };
        }
    }
    let fullest = entries.iter().unique_by(|(run, _)| run.machine());
    let base_of = fullest.counts_by(|(_, cases)| key(&cases[0]));
    let merit = |case: &&TimedCase<'a>| {
        let is_chosen = chosen.is_some_and(|chosen| chosen.matches(&case.result.case));
        Reverse((is_chosen, reach[&key(case)], base_of.get(&key(case))))
    };
    entries.iter().flat_map(|(_, cases)| cases).min_by_key(merit).map(key)
}

impl<'a> RunSet<'a> {
    fn new(conditions: RunConditions, entries: &[RunCases<'a>], base: CaseKey<'a>) -> Self {
        let mut machines = HashSet::new();
        let (entries, repeats): (Vec<&RunCases>, Vec<_>) =
            entries.iter().partition(|(run, _)| machines.insert(run.machine()));
        let mut places: HashMap<CaseKey, usize> = HashMap::new();
        let mut cases = Vec::new();
        for case in entries.iter().flat_map(|(_, cases)| cases) {
            places.entry(CaseKey::of(case.result)).or_insert_with(|| {
                cases.push(case.result.clone());
                cases.len() - 1
            });
        }
        let base = places[&base];
        let member = |(run, own): &RunCases<'a>| {
            let mut timed = vec![None; cases.len()];
            for &case in own {
                // Of a case measured twice, the first measurement counts.
                let index = places[&CaseKey::of(case.result)];
                timed[index].get_or_insert(TimedCase { index, ..case });
            }
            let speedup = |case: &Option<TimedCase>| Some((*case)?.speedup_over(timed[base]?));
            SetMember { run, speedups: timed.iter().map(speedup).collect(), timed }
        };
        let mut counted = HashSet::new();
        let (mut members, copies): (Vec<SetMember>, _) = (entries.into_iter().map(member))
            .partition(|member| member.run.identical.is_none_or(|first| counted.insert(first)));
        members.sort_by_key(|m| (m.kind(), &m.run.results.gl.renderer, m.run.index));
        let repeats = repeats.into_iter().map(|(run, _)| *run).collect();
        Self { conditions, cases, base, members, copies, repeats }
    }

    /// How many students have a run in it.
    fn students(&self) -> usize {
        self.members.iter().chain(&self.copies).map(|member| member.run.student).unique().count()
    }

    /// What the members have in common.
    pub fn scene(&self) -> String {
        let base = &self.cases[self.base];
        let mut facts = vec![objects(&base.case)];
        if let (MeshName::File(_), Some(frame)) = (&base.case.mesh, base.per_frame) {
            facts.push(format!("{} vertices a frame", units::grouped(frame.vertices)));
        }
        facts.extend(self.conditions.facts());
        facts.extend(Names::new(&self.cases).constants());
        if self.members.iter().all(|member| member.kind().browser) {
            facts.push("in a web browser".into());
        }
        facts.join(" · ")
    }

    pub fn base_name(&self) -> String {
        Names::new(&self.cases).in_workload(self.base)
    }

    /// Whether both drew the same workload under the same conditions.
    pub fn has_scene_of(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(|set| CaseKey::of(&set.cases[set.base]));
        self.conditions == other.conditions && own.same_workload(theirs)
    }

    /// The kinds of run among the members, the commonest first.
    pub fn kinds(&self) -> Vec<RunKind> {
        let kinds = self.members.iter().map(SetMember::kind).unique();
        kinds.sorted_by_key(|&kind| Reverse(self.of_kind(kind).count())).collect()
    }

    pub fn of_kind(&self, kind: RunKind) -> impl Iterator<Item = &SetMember<'a>> {
        self.members.iter().filter(move |member| member.kind() == kind)
    }

    /// One case's speed-up on each machine of a kind that timed it.
    pub fn speedups(&self, case: usize, kind: RunKind) -> impl Iterator<Item = f64> {
        self.of_kind(kind).filter_map(move |member| Some(member.speedups[case]?.value))
    }

    /// The median of those.
    pub fn typical(&self, case: usize, kind: RunKind) -> Option<f64> {
        median(self.speedups(case, kind))
    }
}

impl<'a> SetMember<'a> {
    pub fn kind(&self) -> RunKind {
        RunKind::of(&self.run.results)
    }

    /// The cases that this run timed.
    pub fn cases(&self) -> Vec<TimedCase<'a>> {
        self.timed.iter().flatten().copied().collect()
    }
}
