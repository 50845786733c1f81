//! The runs in a set of files, as a lecturer gets them from a class. `docs/class.md` is the manual.

mod names;
mod owners;
mod pasted;
mod platforms;
mod read;
mod students;

use std::hash::Hash;
use std::rc::Rc;

use itertools::Itertools;

use super::base::BaseChoice;
use super::figures::TimedCase;
use crate::dataset::case::{Case, Value};
use crate::results::Results;
use owners::{HandedInFile, StudentId};
pub use read::{Cause, InputFile, MOST_FILES, TooMuchInput, is_hidden, may_hold_results};
pub use students::Student;

/// Runs from several files, whose they are, and what became of the files that gave none.
#[derive(Debug, Default)]
pub struct Collection {
    /// In the order in which they were added.
    pub(super) runs: Vec<NamedRun>,
    pub(super) students: Vec<Student>,
    pub(super) base: Option<BaseChoice>,
    /// The one that the class's speed-ups are against unless another is chosen.
    common_base: Option<BaseChoice>,
    files: Vec<HandedInFile>,
    left_out: Vec<LeftOut>,
    swapped: bool,
}

/// One run, and where it came from.
#[derive(Clone, Debug)]
pub struct NamedRun {
    /// Its place among the collection's runs.
    pub index: usize,
    /// Its student's place among the collection's students.
    pub student: usize,
    pub student_name: String,
    /// The file's path within its student's hand-in.
    pub own_name: String,
    /// That path after the student's name, unless the file is loose. No other run has it.
    pub file: String,
    /// The student's name, or `file` if the student has several runs.
    pub name: String,
    /// The first run with the very same measurements, if there are several such runs.
    pub identical: Option<usize>,
    pub results: Results,
    loose: bool,
}

/// A file that adds nothing to the report.
#[derive(Debug)]
pub struct LeftOut {
    /// Its whole path. It names the lecturer's own folders, so it stays out of pages and tables.
    pub path: String,
    /// Its name, after its student's.
    pub file: String,
    /// Why it is left out.
    pub cause: Rc<Cause>,
    pub(super) student: Option<usize>,
    pub(super) own_name: String,
    loose: bool,
}

/// What a collection's page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// Its one run.
    Run,
    /// Two runs of one computer, case by case.
    BeforeAfter,
    /// What the class found, and a row for each student.
    Class,
}

impl Collection {
    /// Reads results files, and zip files of them. A bad file is left out and spoils no other.
    pub fn read<'a>(files: impl IntoIterator<Item = InputFile<'a>>) -> Result<Self, TooMuchInput> {
        let mut collection = Self::default();
        collection.add(files)?;
        Ok(collection)
    }

    /// Adds late hand-ins. A file that is here already is taken once. An error changes nothing.
    pub fn add<'a>(
        &mut self,
        files: impl IntoIterator<Item = InputFile<'a>>,
    ) -> Result<(), TooMuchInput> {
        let found = read::read_all(files)?;
        let new_runs: usize = found.iter().flat_map(|file| &file.runs).map(Vec::len).sum();
        if self.runs.len() + new_runs > read::MOST_RUNS {
            return Err(TooMuchInput::Runs);
        }
        let is_folder = |it: &Student| matches!(it.id, StudentId::Path(_)) && !it.loose;
        let mut files = std::mem::take(&mut self.files);
        files.extend(owners::from_class_folder(found, self.students.iter().any(is_folder)));
        students::sort_out(self, &files);
        self.files = files;
        self.mark_identical_runs();
        names::assign(self);
        let base = self.usual_base().filter(|_| self.view() == View::Class);
        self.common_base = base.and_then(|name| BaseChoice::parse(&name).ok());
        Ok(())
    }

    fn mark_identical_runs(&mut self) {
        let measured = self.runs.iter().map(|run| (measurements(&run.results), run.index));
        let groups = measured.filter(|(cases, _)| !cases.is_empty()).into_group_map();
        for group in groups.into_values().filter(|group| group.len() > 1).collect_vec() {
            group.iter().for_each(|&run| self.runs[run].identical = Some(group[0]));
        }
    }

    /// How many runs it holds.
    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    /// Whether any run has a path that its user wrote.
    pub fn has_own_paths(&self) -> bool {
        self.runs.iter().any(|run| !run.results.own_paths.is_empty())
    }

    /// Fails if it holds no run.
    pub fn require_runs(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            !self.runs.is_empty(),
            "no file held results, so there is nothing to report"
        );
        Ok(())
    }

    /// The files that should have held a run, one file of each student who has no run, and the
    /// files that are no student's.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    /// The run that the class's page links to as `#run-NUMBER`, with the chosen base.
    pub fn run(&self, number: usize) -> Option<Results> {
        Some(self.with_base(self.runs.get(number.checked_sub(1)?)?).results)
    }

    /// A run with its speed-ups against the class's base, if it timed that case.
    pub(super) fn with_base(&self, run: &NamedRun) -> NamedRun {
        let mut run = run.clone();
        let bases = self.common_base.iter().chain(&self.base);
        bases.for_each(|base| base.apply(&mut run.results.results));
        run
    }

    /// What its page shows.
    pub fn view(&self) -> View {
        match self.pair() {
            Some([before, after]) if before.is_from_computer_of(after) => View::BeforeAfter,
            _ if self.runs.len() == 1 && !self.has_hand_ins_of_several() => View::Run,
            _ => View::Class,
        }
    }

    /// Its two runs as a before and an after, unless they are two students'.
    /// Price lists have a table of their own.
    pub(super) fn pair(&self) -> Option<[&NamedRun; 2]> {
        let [first, second] = self.runs.as_slice() else { return None };
        if self.runs.iter().any(|run| !run.results.prices.is_empty()) {
            return None;
        }
        let all_there = !self.left_out.iter().any(|file| file.cause.is_error());
        let pair = if self.swapped { [second, first] } else { [first, second] };
        let is_unnamed = |run: &NamedRun| self.students[run.student].loose;
        let is_one_persons =
            first.student == second.student || is_unnamed(first) && is_unnamed(second);
        (all_there && is_one_persons && !self.has_hand_ins_of_several()).then_some(pair)
    }

    /// Other folders beside loose runs are only the rest of someone's project.
    fn has_hand_ins_of_several(&self) -> bool {
        self.runs.iter().any(|run| !run.loose)
            && self.students.iter().filter(|student| !student.loose).count() > 1
    }

    /// Makes the after the before. Results hold no date, so only the user knows their order.
    pub fn swap_runs(&mut self) {
        self.swapped = !self.swapped;
    }

    /// Takes speed-ups against the chosen case in each run that timed it. If none did, it changes
    /// nothing and says so.
    pub fn choose_base(&mut self, base: BaseChoice) -> bool {
        let mut cases = self.runs.iter().flat_map(|run| TimedCase::all(&run.results.results));
        let is_timed = cases.any(|case| base.matches(&case.result.case));
        if is_timed {
            self.base = Some(base);
        }
        is_timed
    }
}

impl NamedRun {
    /// Equal for the runs that one student made on one computer, with one renderer.
    pub fn machine(&self) -> impl Copy + Eq + Hash {
        let (host, gl) = (&self.results.host, &self.results.gl);
        (self.student, &host.cpu, host.browser.is_some(), &gl.renderer)
    }

    /// A browser does not tell the processor, so there the renderer stands for the computer.
    pub fn is_from_computer_of(&self, other: &Self) -> bool {
        let (own, other) = (&self.results, &other.results);
        match own.host.browser.is_some() || other.host.browser.is_some() {
            true => own.gl.name() == other.gl.name(),
            false => own.host.cpu == other.host.cpu,
        }
    }
}

/// Every time in a run, to the last bit. Two real runs never agree on them.
fn measurements(results: &Results) -> Vec<(&Case, Vec<u64>)> {
    let cases = TimedCase::all(&results.results).into_iter().map(|case| {
        let rounds = case.timings.rounds.iter().map(|sample| sample.frame_ms);
        (&case.result.case, rounds.chain([case.frame_ms.value]).map(f64::to_bits).collect())
    });
    cases.collect()
}
