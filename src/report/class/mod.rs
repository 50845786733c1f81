//! Many machines' runs compared, like with like.

pub mod findings;
pub mod run_set;
pub mod terminal;

use super::collection::{Collection, NamedRun};
use super::figures::TimedCase;
use super::names::Names;
use crate::units::counted;
use run_set::RunSet;

/// Why a report has more than one part.
pub const KEPT_APART: &str = "Only like runs are compared. Runs are kept apart if they have \
    another scene or other settings, were timed by cuberace 0.1, or did not time the base case.";

/// A collection's runs, sorted into those that can be compared.
pub struct Class<'a> {
    pub runs: &'a [NamedRun],
    /// Each has two runs or more. The largest is first.
    pub sets: Vec<RunSet<'a>>,
    /// A sentence for each run that is in no set.
    pub uncompared: Vec<String>,
}

impl<'a> Class<'a> {
    pub fn new(files: &'a Collection) -> Self {
        let (sets, singles): (Vec<RunSet>, Vec<RunSet>) =
            run_set::sort(&files.runs, files.base.as_ref())
                .into_iter()
                .partition(|set| set.members.len() > 1);
        let alone = files.runs.iter().filter(|run| !sets.iter().any(|set| set.has(run)));
        let sentence = |run: &NamedRun| match singles.iter().find(|single| single.has(run)) {
            Some(single) => format!("{}: {}", run.name, why_alone(single, &sets)),
            None => format!("{}: no case was timed.", run.name),
        };
        Self { runs: &files.runs, uncompared: alone.map(sentence).collect(), sets }
    }

    /// `28 runs compared`, which leaves out those that are not.
    pub fn title(&self) -> String {
        format!("{} compared", counted((self.runs.len() - self.uncompared.len()) as u64, "run"))
    }

    /// Says why there are several parts, if there are.
    pub fn kept_apart(&self) -> Option<&'static str> {
        (self.sets.len() + self.uncompared.len() > 1).then_some(KEPT_APART)
    }
}

fn why_alone(single: &RunSet, sets: &[RunSet]) -> String {
    let Some(like) = sets.iter().find(|set| set.has_scene_of(single)) else {
        return format!("no other run is like it ({}).", single.scene());
    };
    let names = Names::new(&like.cases);
    let is_own = |case: &TimedCase| single.cases.iter().any(|own| own.case == case.result.case);
    let shared = like.members[0].cases().into_iter().find(is_own);
    let advice =
        shared.map(|case| format!(" --base \"{}\" takes it in.", names.in_workload(case.index)));
    format!("it did not time the base, {}.{}", like.base_name(), advice.unwrap_or_default())
}
