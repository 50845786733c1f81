//! What the editor needs of files and of results.

use anyhow::{Result, ensure};
use wasm_bindgen::prelude::*;

use crate::hosts::web::Message;
use crate::hosts::web::opened::OpenedFiles;
use crate::hosts::web::report::RunReport;
use crate::report;
use crate::results::{
    CaseResult, MAX_SOURCE_BYTES, OwnPathResult, Results, Status, Timings, Verdict,
};
use crate::units::{bytes, counted, grouped, rounded};

/// Fails if a file has more bytes than a path may have.
#[wasm_bindgen(js_name = checkSourceSize)]
pub fn check_source_size(name: &str, size: f64) -> Result<(), Message> {
    Ok(check_size(name, size as usize)?)
}

fn check_size(name: &str, size: usize) -> Result<()> {
    let limit = grouped(MAX_SOURCE_BYTES as u64);
    ensure!(size <= MAX_SOURCE_BYTES, "{name} is larger than a path's limit of {limit} bytes.");
    Ok(())
}

/// A file's text, as the editor holds it.
#[wasm_bindgen(js_name = readSource)]
pub fn read_source(contents: &[u8]) -> String {
    encoding_rs::UTF_8.decode(contents).0.replace("\r\n", "\n")
}

#[wasm_bindgen]
impl OpenedFiles {
    /// The paths of the models, which the worker needs too.
    #[wasm_bindgen(js_name = modelPaths)]
    pub fn paths_of_models(&self) -> Vec<String> {
        self.model_paths().map(|path| path.display().to_string()).collect()
    }

    /// The contents of one of them.
    #[wasm_bindgen(js_name = modelContents)]
    pub fn contents_of_model(&self, path: &str) -> Result<Vec<u8>, Message> {
        Ok(self.model(path.as_ref())?)
    }
}

/// What a run says of one path.
#[wasm_bindgen(getter_with_clone)]
pub struct ShownVerdict {
    /// The file's name.
    pub name: String,
    /// Whether it passed.
    pub passed: bool,
    /// Whether it did, and none of its cases was refused.
    pub whole: bool,
    /// Whether any of its cases came to a check.
    pub checked: bool,
    /// The verdict, in words.
    pub verdict: String,
    /// Why it did not pass.
    pub reason: String,
    /// For each case: its name, a tab, and its figures or why it has none.
    pub rows: Vec<String>,
    /// For a wrong picture: the path's, the reference and the difference, as JPEG in base64.
    pub pictures: Vec<String>,
    /// How many objects those show.
    pub pictured: u32,
}

#[wasm_bindgen]
impl RunReport {
    /// One for each of the visitor's paths.
    pub fn verdicts(&self) -> Vec<ShownVerdict> {
        self.0.own_paths.iter().map(|path| shown_verdict(&self.0, path)).collect()
    }

    /// The name and then the source of each of them.
    pub fn sources(&self) -> Vec<String> {
        self.0.own_paths.iter().flat_map(|it| [it.name.to_string(), it.source.clone()]).collect()
    }

    /// What the first case that passed drew, as JPEG in base64.
    pub fn picture(&self) -> Option<String> {
        self.0.picture.clone()
    }
}

fn shown_verdict(results: &Results, path: &OwnPathResult) -> ShownVerdict {
    let names = report::case_names(results);
    let cases = results.results.iter().zip(&names);
    let row = |(result, name): (&CaseResult, &String)| {
        let figures = figures(results, result).or_else(|| Some(result.reason()?.into()))?;
        Some(format!("{name}\t{figures}"))
    };
    let pictures = path.pictures.iter().flat_map(|it| [&it.drawn, &it.expected, &it.difference]);
    let judgement = report::Judgement::new(path, results);
    let is_refused = |case: &CaseResult| case.status() == Status::Unsupported;
    let has_refusals = results.cases_of(path).any(is_refused);
    let uses =
        judgement.uses.filter(|_| !judgement.is_fault).map(|it| format!("kinds of call\t{it}"));
    let rows = cases.filter(|(result, _)| result.case.mode == path.name).filter_map(row);
    ShownVerdict {
        whole: path.verdict == Verdict::Passed && !has_refusals,
        name: path.name.to_string(),
        passed: path.verdict == Verdict::Passed,
        checked: path.verdict != Verdict::NotChecked,
        verdict: if has_refusals { judgement.verdict } else { path.verdict.to_string() },
        reason: path.reason.clone().unwrap_or_default(),
        rows: rows.chain(uses).collect(),
        pictures: pictures.cloned().collect(),
        pictured: path.pictures.as_ref().map_or(0, |pictures| pictures.objects),
    }
}

/// A timed case's frame: `3.20 ms, 1.50x as fast as vbo. 1,000 draws, 2,002 calls, 12.0 kB.`
fn figures(results: &Results, result: &CaseResult) -> Option<String> {
    let (timings, frame) = (result.timings()?, result.per_frame.as_ref()?);
    let speed = rival(results, result).map(|(rival, theirs)| {
        let (speedup, name) = (timings.speedup_over(theirs), rival.case.batch.name());
        let name = format!("{name} {}", rival.case.mode);
        match (speedup.is_distinct(), speedup.value) {
            (false, _) => format!(", level with {name}"),
            (true, ratio @ 1.0..) => format!(", {}x as fast as {name}", rounded(ratio)),
            (true, ratio) => format!(", {}x as slow as {name}", rounded(1.0 / ratio)),
        }
    });
    Some(format!(
        "{} ms a frame{}. {}, {}, {} sent.",
        rounded(timings.frame_ms.value),
        speed.unwrap_or_default(),
        counted(frame.draw_calls, "draw"),
        counted(frame.gl_calls, "call"),
        bytes(frame.bytes_sent),
    ))
}

/// The fastest built-in case of the same scene; with the same batch, if there is one.
fn rival<'a>(results: &'a Results, own: &CaseResult) -> Option<(&'a CaseResult, &'a Timings)> {
    let is_built_in = |it: &CaseResult| results.own_paths.iter().all(|p| p.name != it.case.mode);
    let peers = results.results.iter().filter(|it| it.case.same_workload(&own.case));
    let timed = peers.filter(|it| is_built_in(it)).filter_map(|it| Some((it, it.timings()?)));
    let rank = |(it, timings): &(&CaseResult, &Timings)| {
        (it.case.batch != own.case.batch, timings.frame_ms.value.to_bits())
    };
    timed.min_by_key(rank)
}
