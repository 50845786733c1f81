//! The paths that each student wrote, with figures that can be compared between students.
//! `docs/class.md` has the rules.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use itertools::Itertools;

use super::origins::Origins;
use crate::dataset::case::{Case, Flag, Pixels, Setting};
use crate::report::collection::{Collection, NamedRun};
use crate::report::conditions::RunConditions;
use crate::report::figures::TimedCase;
use crate::report::names::{WORKLOAD_FLAGS, assignment, objects, workload_key};
use crate::report::own_paths::{Judgement, source_file_name};
use crate::report::text::{group_by, sanitize};
use crate::results::{CallUses, CaseResult, Estimate, OwnPathResult, Status, Verdict};

/// One source under one name, however many of its student's runs hold it.
pub struct HandedInPath<'a> {
    /// Counts the student's different sources that have this name, from 1.
    pub version: usize,
    /// As `run` has it.
    pub path: &'a OwnPathResult,
    /// The run whose verdict counts: one in which it went wrong, or else the fullest that it passed.
    pub run: &'a NamedRun,
    /// The first case that went wrong, or else its cases in one scene.
    pub cases: Vec<MarkedCase<'a>>,
    /// The kinds of call that it made in any of the runs that say.
    pub uses: Option<CallUses>,
    /// `an unchanged starting point`, or whose source is the same.
    pub origin: Option<String>,
}

pub struct MarkedCase<'a> {
    pub run: &'a NamedRun,
    pub result: &'a CaseResult,
    /// A built-in case of the same run and scene, and the speed-up over it.
    pub base: Option<(&'a Case, Estimate)>,
}

/// What one frame drew, and under which conditions.
type Scene = (RunConditions, ([Setting; 3], Pixels));

fn scene_of(run: &NamedRun, case: &Case) -> Scene {
    (RunConditions::of_case(&run.results, case), workload_key(case))
}

/// For each of some things, how many users it has, and how early it first came.
struct Popularity<T>(HashMap<T, (usize, Reverse<usize>)>);

impl<T: Eq + Hash + Clone> Popularity<T> {
    /// From each use of a thing, with its user.
    fn new<U: Eq + Hash + Clone>(uses: impl Iterator<Item = (T, U)>) -> Self {
        let things = group_by(uses.unique(), |(thing, _)| thing.clone()).into_iter().enumerate();
        Self(things.map(|(at, (thing, uses))| (thing, (uses.len(), Reverse(at)))).collect())
    }

    fn of(&self, thing: &T) -> (usize, Reverse<usize>) {
        self.0.get(thing).copied().unwrap_or_default()
    }
}

/// What the class has in common, which every student's figures are taken from where they can be.
pub struct Marking<'a> {
    files: &'a Collection,
    /// By the paths that were timed in each.
    scenes: Popularity<Scene>,
    /// By the students who timed each.
    bases: Popularity<&'a Case>,
    origins: Origins<'a>,
}

impl<'a> Marking<'a> {
    pub fn new(files: &'a Collection) -> Self {
        let runs = files.runs.iter().filter(|run| !run.results.own_paths.is_empty());
        let own = runs.clone().flat_map(|run| {
            let timed = TimedCase::all(&run.results.results).into_iter().map(|it| &it.result.case);
            let own = timed.filter(|case| run.results.own_path(&case.mode).is_some());
            own.map(move |case| (scene_of(run, case), (run.student, &case.mode)))
        });
        let built_in = runs.flat_map(|run| {
            let timed = TimedCase::built_in(&run.results).into_iter();
            timed.map(|case| (&case.result.case, run.student))
        });
        Self {
            files,
            origins: Origins::new(files),
            scenes: Popularity::new(own),
            bases: Popularity::new(built_in),
        }
    }

    /// One student's paths, by name.
    pub fn paths_of(&self, runs: &[usize]) -> Vec<HandedInPath<'a>> {
        let runs = runs.iter().map(|&run| &self.files.runs[run]);
        let copies = runs.flat_map(|run| run.results.own_paths.iter().map(move |path| (run, path)));
        let mut paths = group_by(copies, |&(_, path)| (&path.name, &path.source, &path.headers));
        paths.sort_by_cached_key(|((name, ..), _)| name.0.to_lowercase());
        let mut versions: HashMap<String, usize> = HashMap::new();
        let handed_in = paths.into_iter().filter_map(|(_, copies)| {
            let &(run, path) = copies.iter().max_by_key(|(run, path)| {
                let cases = run.results.cases_of(path).count();
                (path.verdict.is_fault(), path.verdict == Verdict::Passed, cases)
            })?;
            // Some file systems take `A.c` and `a.c` for one name.
            let version = versions.entry(source_file_name(path).to_lowercase()).or_default();
            *version += 1;
            let cases = if path.verdict.is_fault() {
                let fault = run.results.cases_of(path).find(|case| case.status().is_fault());
                Vec::from_iter(fault.map(|result| MarkedCase { run, result, base: None }))
            } else {
                self.cases_in_one_scene(&copies)
            };
            let uses =
                copies.iter().filter_map(|(_, path)| path.uses.clone()).reduce(CallUses::with);
            let origin = self.origins.of(path, run.student);
            Some(HandedInPath { version: *version, path, run, cases, uses, origin })
        });
        handed_in.collect()
    }

    fn cases_in_one_scene(
        &self,
        copies: &[(&'a NamedRun, &'a OwnPathResult)],
    ) -> Vec<MarkedCase<'a>> {
        let cases = copies
            .iter()
            .flat_map(|&(run, path)| run.results.cases_of(path).map(move |result| (run, result)));
        let scenes = group_by(cases, |(run, result)| scene_of(run, &result.case));
        let best = scenes.into_iter().max_by_key(|(scene, cases)| {
            let is_timed = cases.iter().any(|(_, result)| result.status() == Status::Ok);
            let (paths, first_seen) = self.scenes.of(scene);
            (is_timed, paths, cases[0].1.case.cubes, first_seen)
        });
        let cases = best.into_iter().flat_map(|(_, cases)| cases);
        let marked =
            group_by(cases, |&(_, result)| &result.case).into_iter().filter_map(|(_, all)| {
                let with_bases = all.into_iter().map(|(run, result)| MarkedCase {
                    run,
                    result,
                    base: self.base_of(run, result),
                });
                // Of a case measured twice, the one with the class's base counts, and else the last.
                with_bases.max_by_key(|case| {
                    (
                        case.result.status() == Status::Ok,
                        case.base.map(|(base, _)| self.merit(base)),
                    )
                })
            });
        marked.collect()
    }

    fn base_of(&self, run: &'a NamedRun, result: &CaseResult) -> Option<(&'a Case, Estimate)> {
        let own = TimedCase::new(0, result)?;
        let is_peer = |other: &TimedCase| {
            let other = &other.result.case;
            other.same_workload(&result.case) && other.motion == result.case.motion
        };
        let peers = TimedCase::built_in(&run.results).into_iter().filter(is_peer);
        let base = peers.max_by_key(|peer| self.merit(&peer.result.case))?;
        Some((&base.result.case, own.speedup_over(base)))
    }

    fn merit(&self, base: &'a Case) -> impl Ord + use<> {
        (self.files.base.as_ref().is_some_and(|chosen| chosen.matches(base)), self.bases.of(&base))
    }
}

impl HandedInPath<'_> {
    /// `mine.c`, or `mine.c (2)` for another source with that name.
    pub fn name(&self) -> String {
        let name = sanitize(&self.path.name.0);
        if self.version == 1 { name } else { format!("{name} ({})", self.version) }
    }

    pub fn judgement(&self) -> Judgement {
        Judgement::new(self.path, &self.run.results)
    }
}

impl MarkedCase<'_> {
    /// `10,000 cubes motion=objects, merged`. A case that went wrong has no known batch.
    pub fn name(&self) -> String {
        match self.result.status().is_fault() {
            true => self.scene(),
            false => format!("{}, {}", self.scene(), self.result.case.batch.name()),
        }
    }

    /// `10,000 cubes motion=objects`.
    pub fn scene(&self) -> String {
        let case = &self.result.case;
        [objects(case)].into_iter().chain(techniques(case).map(|it| assignment(&it))).join(" ")
    }

    /// `1280x720 pixels, raster off`.
    pub fn conditions(&self) -> String {
        RunConditions::of_case(&self.run.results, &self.result.case).facts().join(", ")
    }

    /// `per-object vbo`, with the flags that the path's own case does not share.
    pub fn base_name(&self) -> Option<String> {
        let (base, _) = self.base?;
        let own = |setting: &Setting| self.result.case.get(setting.flag()) == *setting;
        let flags = techniques(base).filter(|setting| !own(setting)).map(|it| assignment(&it));
        Some([base.batch.name(), sanitize(&base.mode.0)].into_iter().chain(flags).join(" "))
    }
}

/// The flags that are not at their defaults, apart from the workload's and the batch.
fn techniques(case: &Case) -> impl Iterator<Item = Setting> {
    case.changed().filter(|it| it.flag() != Flag::Batch && !WORKLOAD_FLAGS.contains(&it.flag()))
}
