//! `--base`: the case that speed-ups are taken against.

use std::fmt;

use itertools::Itertools;

use crate::dataset::case::{Case, Flag, Setting, Value, pick};
use crate::results::{CaseResult, add_speedups};

/// A case as the tables name it: `vbo`, `merged vbo` or `merged vbo index=u8`.
#[derive(Clone, Debug)]
pub struct BaseChoice {
    mode: String,
    settings: Vec<Setting>,
}

impl Value for BaseChoice {
    fn parse(text: &str) -> Result<Self, String> {
        let (mut modes, mut settings) = (Vec::new(), Vec::new());
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            match (word.split_once('='), Flag::Batch.parse(word)) {
                (Some((flag, value)), _) => settings.push(pick(flag, Flag::ALL)?.parse(value)?),
                (None, Ok(batch)) => settings.push(batch),
                (None, Err(_)) => modes.push(spelled_alike(word)),
            }
        }
        let takes = "it takes one case as the table names it, such as vbo or \"merged vbo\"";
        Ok(Self { mode: modes.into_iter().exactly_one().map_err(|_| takes)?, settings })
    }
}

/// A mode's name however it is typed. That of an own path may have capitals and underscores.
fn spelled_alike(mode: &str) -> String {
    mode.to_lowercase().replace('_', "-")
}

impl fmt::Display for BaseChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.mode)?;
        self.settings.iter().try_for_each(|setting| write!(f, " {}={setting}", setting.flag()))
    }
}

impl BaseChoice {
    pub(super) fn matches(&self, case: &Case) -> bool {
        spelled_alike(&case.mode.0) == self.mode
            && self.settings.iter().all(|one| case.get(one.flag()) == *one)
    }

    /// Moves the first match of each workload to the front of that workload, since a run's base is
    /// its first timed case.
    pub(super) fn apply(&self, results: &mut [CaseResult]) {
        let is_match = |r: &CaseResult| r.timings().is_some() && self.matches(&r.case);
        for at in 0..results.len() {
            let is_peer = |other: &CaseResult| other.case.same_workload(&results[at].case);
            let first = results.iter().position(is_peer).unwrap_or(at);
            if is_match(&results[at]) && !is_match(&results[first]) {
                results[first..=at].rotate_right(1);
            }
        }
        if results.iter().any(is_match) {
            add_speedups(results);
        }
    }
}
