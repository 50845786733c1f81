//! The facts about a run that stand above and below its table.

use super::figures::number;
use super::names::{Names, workload};
use super::text::{gathered, listed_briefly, sanitize, unique};
use crate::case::Raster;
use crate::results::{CaseResult, Results, Status};

/// The renderer's name, marked if the processor draws.
pub fn renderer(results: &Results) -> String {
    let mark = if results.gl.software { ", a software renderer" } else { "" };
    format!("{}{mark}", sanitize(&results.gl.renderer))
}

/// The user's name for the run, unless it is blank.
pub fn label(results: &Results) -> Option<String> {
    results.label.as_deref().map(sanitize).filter(|label| !label.trim().is_empty())
}

/// The context and the computer.
pub fn machine(results: &Results) -> String {
    let (gl, host) = (&results.gl, &results.host);
    sanitize(&format!("{} context, {} · {} · {}", gl.api, gl.version, host.os, host.cpu))
}

/// What all the cases have in common.
pub fn scene(results: &Results, names: &Names) -> String {
    let settings = &results.settings;
    let workloads = unique(results.results.iter().map(|result| workload(&result.case)));
    let mut facts = vec![listed_briefly(&workloads, 4), format!("{} pixels", settings.size)];
    facts.extend(names.constants());
    let notes = [
        (settings.raster == Raster::Off, "raster off"),
        (!settings.verify, "pictures not checked"),
        (results.partial, "partial run"),
    ];
    facts.extend(notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_string()));
    facts.extend(results.empty_frame_ms.map(|ms| format!("empty frame {} ms", number(ms.median))));
    facts.retain(|fact| !fact.is_empty());
    facts.join(" · ")
}

/// Why cases have no timings, each reason once.
pub fn reasons(results: &[CaseResult], names: &Names) -> Vec<String> {
    let untimed = (0..results.len()).filter(|&index| results[index].status() != Status::Ok);
    let cause = |&index: &usize| (results[index].status(), results[index].reason());
    let line = |((status, reason), members): ((Status, Option<&str>), Vec<usize>)| {
        // The short names serve unless they would take in a case with another outcome.
        let rows = unique(members.iter().map(|&index| names.row(index).to_string()));
        let named = (0..results.len()).filter(|&i| rows.iter().any(|row| row == names.row(i)));
        let cases = if named.count() == members.len() {
            rows
        } else {
            members.iter().map(|&index| names.full(index)).collect()
        };
        let reason = sanitize(reason.unwrap_or("no reason was recorded"));
        format!("{} ({status}): {reason}", listed_briefly(&cases, 6))
    };
    gathered(untimed, cause).into_iter().map(line).collect()
}

/// The run's own caveats.
pub fn warnings(results: &Results) -> Vec<String> {
    results.warnings.iter().map(|warning| sanitize(warning)).collect()
}
