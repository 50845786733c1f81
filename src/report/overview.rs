//! The facts about a run that stand above and below its table.

use itertools::Itertools;

use super::figures::{TimedCase, number};
use super::names::{Names, workloads};
use super::own_paths;
use super::text::{group_by, listed_briefly, sanitize};
use crate::dataset::case::Raster;
use crate::results::{CaseResult, Results, Status};

/// The renderer's name, marked if the processor draws or a browser is in between.
pub fn renderer(results: &Results) -> String {
    let mark = if results.gl.software { ", a software renderer" } else { "" };
    let browser = results.host.browser.iter().map(|browser| format!(", in {browser}")).join("");
    sanitize(&format!("{}{mark}{browser}", results.gl.name()))
}

/// The user's name for the run, unless it is blank.
pub fn label(results: &Results) -> Option<String> {
    results.label.as_deref().map(sanitize).filter(|label| !label.trim().is_empty())
}

/// The context and the computer.
pub fn machine(results: &Results) -> String {
    let (gl, host) = (&results.gl, &results.host);
    let computer = host.browser.iter().chain([&host.os, &host.cpu]).filter(|fact| !fact.is_empty());
    sanitize(&format!("{} context, {} · {}", gl.api, gl.version, computer.format(" · ")))
}

/// What all the cases have in common.
pub fn scene(results: &Results, names: &Names) -> String {
    let settings = &results.settings;
    let mut facts =
        vec![workloads(&results.results), format!("{} pixels", settings.sizes().format(", "))];
    let rasters_vary = settings.pixels.iter().any(|pixels| pixels.raster.is_some());
    facts.extend(names.constants());
    let notes = [
        (settings.raster == Raster::Off && !rasters_vary, "raster off"),
        (!settings.verify, "pictures not checked"),
        (results.partial, "partial run"),
    ];
    facts.extend(notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_string()));
    facts.extend(results.method.note());
    let empty_ms = results.empty_frame_ms.filter(|_| settings.pixels.is_empty());
    facts.extend(empty_ms.map(|ms| format!("empty frame {} ms", number(ms.value))));
    facts.retain(|fact| !fact.is_empty());
    facts.join(" · ")
}

/// Why cases have no timings, each reason once, unless it is that of an own path's verdict.
pub fn reasons(results: &Results, names: &Names) -> Vec<String> {
    reasons_of(results, names, |status| status != Status::Ok)
}

/// The same, but what the context cannot run takes one sentence, if others were timed.
pub fn brief_reasons(results: &Results, names: &Names) -> Vec<String> {
    let has_several = reasons_of(results, names, |status| status == Status::Unsupported).len() > 1;
    let cases = &results.results;
    // Why an own path is unsupported is something that its author can change.
    let is_own = |case: &CaseResult| results.own_path(&case.case.mode).is_some();
    let has_own = cases.iter().any(|case| case.status() == Status::Unsupported && is_own(case));
    let is_brief = has_several && !has_own && !TimedCase::all(cases).is_empty();
    match unsupported(cases, names).filter(|_| is_brief) {
        Some(sentence) => {
            let others =
                reasons_of(results, names, |it| !matches!(it, Status::Ok | Status::Unsupported));
            [vec![sentence], others].concat()
        }
        None => reasons(results, names),
    }
}

/// Names the cases that the context cannot run, if there are any.
pub fn unsupported(results: &[CaseResult], names: &Names) -> Option<String> {
    let members =
        results.iter().positions(|result| result.status() == Status::Unsupported).collect_vec();
    let cases = listed_briefly(&shortest_names(results, names, &members), 6);
    (!members.is_empty()).then(|| format!("Unsupported here: {cases}."))
}

fn reasons_of(run: &Results, names: &Names, is_meant: fn(Status) -> bool) -> Vec<String> {
    let results = &run.results;
    let untimed =
        results.iter().positions(|case| is_meant(case.status()) && !own_paths::explains(run, case));
    let cause = |&index: &usize| {
        let result = &results[index];
        (result.status(), result.reason().unwrap_or_default())
    };
    let lines = group_by(untimed, cause).into_iter().map(|((status, reason), members)| {
        let cases = listed_briefly(&shortest_names(results, names, &members), 6);
        format!("{cases} ({status}): {}", sanitize(reason))
    });
    lines.collect()
}

/// The rows' names, unless those would take in cases that are not among `members`.
fn shortest_names(results: &[CaseResult], names: &Names, members: &[usize]) -> Vec<String> {
    let rows = members.iter().map(|&index| names.row(index)).unique().collect_vec();
    match (0..results.len()).filter(|&index| rows.contains(&names.row(index))).count() {
        named if named == members.len() => rows.into_iter().map(String::from).collect(),
        _ => members.iter().map(|&index| names.full(index)).collect(),
    }
}

/// The run's own warnings.
pub fn warnings(results: &Results) -> Vec<String> {
    results.warnings.iter().map(|warning| sanitize(warning)).collect()
}
