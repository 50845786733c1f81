//! Many students' runs compared, like with like.

mod bases;
pub mod findings;
pub mod marking;
pub mod marks;
mod origins;
pub mod run_set;
pub mod terminal;

use std::cmp::Reverse;

use itertools::Itertools;

use super::collection::{Cause, Collection, LeftOut, NamedRun, Student};
use super::figures::TimedCase;
use super::names::Names;
use super::text::{group_by, in_natural_order, listed_briefly, sanitize};
use crate::units::counted;
use marking::{HandedInPath, Marking};
use run_set::RunSet;

/// Why a report has more than one part.
pub const KEPT_APART: &str = "Only like runs are compared. Runs are kept apart if they have \
    another scene or other settings, were timed by another method, or did not time the base case.";

/// A collection's runs, sorted into those that can be compared.
pub struct Class<'a> {
    pub files: &'a Collection,
    /// Each has two machines or more. The main one is first.
    pub sets: Vec<RunSet<'a>>,
    /// One for each student, in the order of their names.
    pub rows: Vec<StudentRow<'a>>,
}

/// All that one student handed in.
pub struct StudentRow<'a> {
    pub student: &'a Student,
    pub runs: Vec<StudentRun<'a>>,
    pub paths: Vec<HandedInPath<'a>>,
    /// Why a file gave no run, or why there is no run at all.
    pub faults: Vec<String>,
}

pub struct StudentRun<'a> {
    pub run: &'a NamedRun,
    pub standing: Standing,
    /// A sentence that names the runs with the very same measurements, if there are any.
    pub identical: Option<String>,
}

/// What became of a run.
#[derive(Clone)]
pub enum Standing {
    /// It is in the set at this place, and perhaps in later ones with its other scenes.
    Compared(usize),
    /// Another run of its student's on the same computer counts in its place.
    Repeat,
    /// It is a price list, and so is in the table of prices.
    PriceList,
    /// It was made for its own paths, which are in its student's row, and is in no set.
    OwnPaths,
    /// It is in no set, for this reason.
    Alone(String),
}

impl<'a> Class<'a> {
    pub fn new(files: &'a Collection) -> Self {
        let (sets, singles): (Vec<RunSet>, Vec<RunSet>) =
            run_set::sort(&files.runs, files.base.as_ref())
                .into_iter()
                .partition(|set| set.members.len() > 1);
        let standings = standings(files, &sets, &singles);
        let identical = files.runs.iter().into_group_map_by(|run| run.identical);
        let student_run = |&index: &usize| {
            let run = &files.runs[index];
            let identical = run.identical.map(|_| identical_to(run, &identical[&run.identical]));
            StudentRun { run, standing: standings[index].clone(), identical }
        };
        let left_out = files.left_out().iter().into_group_map_by(|file| file.student);
        let marking = Marking::new(files);
        let rows = files.students.iter().enumerate().map(|(place, student)| StudentRow {
            student,
            runs: student.runs.iter().map(student_run).collect(),
            paths: marking.paths_of(&student.runs),
            faults: left_out
                .get(&Some(place))
                .into_iter()
                .flatten()
                .map(|f| fault(f, student))
                .collect(),
        });
        let rows = rows
            .sorted_by_cached_key(|row| in_natural_order(&row.student.name.to_lowercase()))
            .collect();
        Self { files, sets, rows }
    }

    /// `28 students`.
    pub fn title(&self) -> String {
        counted(self.rows.len() as u64, "student")
    }

    /// `31 runs · 2 not compared · 1 student without results`.
    pub fn summary(&self) -> String {
        let mut facts = vec![counted(self.files.run_count() as u64, "run")];
        let uncompared = self.uncompared_runs();
        facts.extend((uncompared > 0).then(|| format!("{uncompared} not compared")));
        let without = self.rows.iter().filter(|row| row.runs.is_empty()).count() as u64;
        facts.extend((without > 0).then(|| counted(without, "student") + " without results"));
        facts.join(" · ")
    }

    /// Every student's own paths.
    pub fn paths(&self) -> impl Iterator<Item = &HandedInPath<'a>> {
        self.rows.iter().flat_map(|row| &row.paths)
    }

    /// `9 paths from 3 students · 8 passed · 1 wrong picture`, if there are any.
    pub fn verdicts(&self) -> Option<String> {
        let authors = self.rows.iter().filter(|row| !row.paths.is_empty()).count() as u64;
        let paths = counted(self.paths().count() as u64, "path");
        let verdicts = group_by(self.paths(), |it| it.path.verdict).into_iter();
        let verdicts = verdicts.sorted_by_key(|(_, paths)| Reverse(paths.len()));
        let verdicts =
            verdicts.map(|(verdict, paths)| format!("{} {verdict}", paths.len())).join(" · ");
        (authors > 0).then(|| format!("{paths} from {} · {verdicts}", counted(authors, "student")))
    }

    pub fn uncompared_runs(&self) -> usize {
        let runs = self.rows.iter().flat_map(|row| &row.runs);
        runs.filter(|run| matches!(run.standing, Standing::Alone(_))).count()
    }
}

/// Each run's best standing in any set.
fn standings(files: &Collection, sets: &[RunSet], singles: &[RunSet]) -> Vec<Standing> {
    let price_list =
        |run: &NamedRun| (!run.results.prices.is_empty()).then_some(Standing::PriceList);
    let mut standings = files.runs.iter().map(price_list).collect_vec();
    for (place, set) in sets.iter().enumerate() {
        for member in set.members.iter().chain(&set.copies) {
            standings[member.run.index].get_or_insert(Standing::Compared(place));
        }
    }
    for run in sets.iter().flat_map(|set| &set.repeats) {
        standings[run.index].get_or_insert(Standing::Repeat);
    }
    for run in files.runs.iter().filter(|run| !run.results.own_paths.is_empty()) {
        standings[run.index].get_or_insert(Standing::OwnPaths);
    }
    for single in singles {
        let runs = single.members.iter().chain(&single.copies).map(|member| member.run);
        for run in runs.chain(single.repeats.iter().copied()) {
            standings[run.index].get_or_insert_with(|| Standing::Alone(why_alone(single, sets)));
        }
    }
    let untimed = || Standing::Alone("no case was timed.".into());
    standings.into_iter().map(|standing| standing.unwrap_or_else(untimed)).collect()
}

fn why_alone(single: &RunSet, sets: &[RunSet]) -> String {
    let Some(like) = sets.iter().find(|set| set.has_scene_of(single)) else {
        return format!("no other machine's run is like it ({}).", single.scene());
    };
    let names = Names::new(&like.cases);
    let is_own = |case: &TimedCase| single.cases.iter().any(|own| own.case == case.result.case);
    let shared = like.members[0].cases().into_iter().find(is_own);
    let advice =
        shared.map(|case| format!(" The base \"{}\" takes it in.", names.in_workload(case.index)));
    format!("it did not time the base, {}.{}", like.base_name(), advice.unwrap_or_default())
}

/// Nothing shows which of them was first, so each gets the same words.
fn identical_to(run: &NamedRun, group: &[&NamedRun]) -> String {
    let others = group.iter().filter(|other| other.index != run.index);
    let others = others.map(|other| other.file.clone()).collect_vec();
    format!("Identical to {}. Together they count once.", listed_briefly(&others, 3))
}

fn fault(file: &LeftOut, student: &Student) -> String {
    match &*file.cause {
        Cause::NoHandIn => "No file was handed in.".into(),
        Cause::OtherKind => {
            format!(
                "No results file among what was handed in: {}.",
                listed_briefly(&student.other_files, 4)
            )
        }
        cause if file.own_name.is_empty() => sanitize(&format!("{}: {cause}.", file.file)),
        cause => sanitize(&format!("{}: {cause}.", file.own_name)),
    }
}
