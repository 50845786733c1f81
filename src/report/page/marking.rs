//! A student's own paths, in their row of the class's page.

use itertools::Itertools;
use serde::Serialize;

use crate::report::class::Class;
use crate::report::class::marking::{HandedInPath, MarkedCase};
use crate::report::figures::marked_times;
use crate::report::own_paths::PathReport;
use crate::report::sanitize;
use crate::results::CallUses;
use crate::units::grouped;

#[derive(Serialize)]
pub struct PathLines {
    name: String,
    report: PathReport,
    lines: Vec<CaseLine>,
    /// In its set-up and in a frame.
    uses: Option<[String; 2]>,
    origin: Option<String>,
    /// The file that the verdict is from, and its number as `Collection::run` takes it.
    file: (String, usize),
}

#[derive(Default, Serialize)]
struct CaseLine {
    name: String,
    /// Unless they are the class's usual ones.
    conditions: Option<String>,
    draws: String,
    bytes: String,
    /// The speed-up and its base, or why there is none.
    speedup: Option<(String, String)>,
    remark: Option<String>,
}

/// The size and the other conditions that most of the class's lines have, if it has any.
pub fn usual_conditions(class: &Class) -> Option<String> {
    let cases = class.paths().flat_map(|path| &path.cases);
    let counts = cases.map(MarkedCase::conditions).counts().into_iter();
    counts.map(|(conditions, count)| (count, conditions)).max().map(|(_, conditions)| conditions)
}

impl PathLines {
    pub fn new(path: &HandedInPath, usual: Option<&str>) -> Self {
        let report = PathReport::new(path.path, &path.run.results);
        let mut lines = path.cases.iter().map(|case| CaseLine::new(case, usual)).collect_vec();
        if lines.is_empty() {
            lines.push(CaseLine {
                remark: report.judgement.headline.clone(),
                ..CaseLine::default()
            });
        }
        let file = (path.run.own_name.clone(), path.run.index + 1);
        let (uses, origin) = (path.uses.as_ref().map(CallUses::in_words), path.origin.clone());
        Self { name: path.name(), uses, origin, report, lines, file }
    }
}

impl CaseLine {
    fn new(case: &MarkedCase, usual: Option<&str>) -> Self {
        let frame = case.result.per_frame;
        let speedup = case.base.map(|(_, ratio)| marked_times(ratio.value, ratio.is_distinct()));
        let no_base = speedup.is_none().then_some("no built-in mode was timed beside it");
        Self {
            name: case.name(),
            conditions: Some(case.conditions()).filter(|own| Some(own.as_str()) != usual),
            draws: frame.map(|frame| grouped(frame.draw_calls)).unwrap_or_default(),
            bytes: frame.map(|frame| grouped(frame.bytes_sent)).unwrap_or_default(),
            remark: case.result.reason().or(no_base).map(sanitize),
            speedup: speedup.zip(case.base_name()),
        }
    }
}
