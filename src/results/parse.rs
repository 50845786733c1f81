//! Reads a results file as people send it, or says what is wrong with it.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde::Deserialize;

use super::{CaseResult, Estimate, FORMAT, MAX_SOURCE_BYTES, OwnPathResult, Price, Results, older};
use crate::dataset::case::Cubes;
use crate::units;

/// Twice what one run may hold. Reports compare cases in pairs, so the count must be bounded.
const MAX_CASES: usize = 1000;

/// Why a file gave no results. It displays as the cause alone, to follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    /// It holds nothing but white space.
    #[error("it is empty")]
    Empty,
    /// It ends in the middle of the record.
    #[error("it is cut off before its end; copy or send it again")]
    CutOff,
    /// It is something other than a results file.
    #[error("it is not a cuberace results file; `cuberace bench --output FILE.json` writes one")]
    Foreign,
    /// A later version wrote it, in this format.
    #[error(
        "it is in the newer format {0}, and this cuberace reads up to format {FORMAT}; update cuberace"
    )]
    NewerFormat(u64),
    /// It starts as a results file, but this is wrong with it.
    #[error("it is damaged: {0}")]
    Damaged(String),
}

#[derive(Deserialize)]
struct Heading {
    format: u64,
}

/// Reads a results file in UTF-8 or, after a byte-order mark, UTF-16.
pub fn parse(bytes: &[u8]) -> Result<Results, ParseError> {
    let text = &*encoding_rs::UTF_8.decode(bytes).0;
    if text.trim().is_empty() {
        return Err(ParseError::Empty);
    }
    let refuse = |error| diagnose(text, &error);
    // Only a parser that reads the numbers can tell one that is cut off from one that is wrong.
    let cause = |error| serde_json::from_str::<serde_json::Value>(text).err().unwrap_or(error);
    let Heading { format } = serde_json::from_str(text).map_err(cause).map_err(refuse)?;
    let is_older = format < u64::from(FORMAT);
    let mut results: Results = match format {
        0 => return Err(ParseError::Foreign),
        _ if format > u64::from(FORMAT) => return Err(ParseError::NewerFormat(format)),
        _ if is_older => {
            let mut file = serde_json::from_str(text).map_err(refuse)?;
            older::move_fields(&mut file, format);
            serde_json::to_string(&file).and_then(|text| serde_json::from_str(&text))
        }
        _ => serde_json::from_str(text),
    }
    .map_err(refuse)?;
    if results.results.len() + results.follow_ups.len() > MAX_CASES {
        return Err(ParseError::Damaged(format!("it holds over {MAX_CASES} cases")));
    }
    for (number, result) in (1..).zip(results.results.iter().chain(&results.follow_ups)) {
        if let Some(fault) = fault(result) {
            return Err(ParseError::Damaged(format!("case {number} {fault}")));
        }
    }
    let is_possible = |price: &Price| {
        let in_order = price.ns.is_none_or(|ns| ns.low <= ns.value && ns.value <= ns.high);
        in_order && price.cases.iter().all(|&case| case < results.results.len())
    };
    if !results.prices.iter().map(|price| price.item).all_unique() {
        return Err(ParseError::Damaged("it has two prices for one thing".into()));
    }
    if let Some(Price { item, .. }) = results.prices.iter().find(|price| !is_possible(price)) {
        return Err(ParseError::Damaged(format!("its price for \"{item}\" is impossible")));
    }
    if results.own_paths.len() > MAX_CASES {
        return Err(ParseError::Damaged(format!("it holds over {MAX_CASES} own paths")));
    }
    if !results.own_paths.iter().map(|path| &path.name).all_unique() {
        return Err(ParseError::Damaged("it has two own paths with one name".into()));
    }
    for (number, path) in (1..).zip(&mut results.own_paths) {
        check_own_path(path)
            .map_err(|fault| ParseError::Damaged(format!("own path {number} {fault}")))?;
    }
    if is_older {
        older::correct_figures(&mut results);
    }
    Ok(results)
}

/// A picture encoded afresh, so that it is known to hold nothing but base64; `None` if it is no JPEG.
pub fn checked_jpeg(base64: &str) -> Option<String> {
    // A mail program breaks so long a word.
    let bytes = BASE64_STANDARD.decode(base64.replace(' ', "")).ok()?;
    bytes.starts_with(&[0xff, 0xd8, 0xff]).then(|| BASE64_STANDARD.encode(bytes))
}

fn check_own_path(path: &mut OwnPathResult) -> Result<(), String> {
    let headers = path.headers.iter().map(|header| header.name.len() + header.source.len());
    if path.source.len().max(headers.sum()) > MAX_SOURCE_BYTES {
        return Err(format!(
            "has over {} bytes of source",
            units::grouped(MAX_SOURCE_BYTES as u64)
        ));
    }
    if let Some(pictures) = &mut path.pictures {
        for jpeg in [&mut pictures.drawn, &mut pictures.expected, &mut pictures.difference] {
            *jpeg = checked_jpeg(jpeg).ok_or("has a picture that is not a JPEG file in base64")?;
        }
    }
    Ok(())
}

/// Finds the cause behind a parser's error, which names only the first symptom.
fn diagnose(text: &str, error: &serde_json::Error) -> ParseError {
    let looks_like_ours = text.contains("\"results\"") && text.contains("\"gl\"");
    if !text.trim_start().starts_with('{') {
        let damaged = ParseError::Damaged("other text stands before the opening brace".into());
        return if looks_like_ours { damaged } else { ParseError::Foreign };
    }
    match looks_like_ours {
        _ if error.is_eof() => ParseError::CutOff,
        true => ParseError::Damaged(error.to_string()),
        false => ParseError::Foreign,
    }
}

/// What no run could have written, and so must come from an editor.
fn fault(result: &CaseResult) -> Option<&'static str> {
    // From a picosecond to a day.
    let is_time = |ms: f64| (1e-9..=8.64e7).contains(&ms);
    let in_order = |e: &Estimate| 0.0 <= e.low && e.low <= e.value && e.value <= e.high;
    if !(1..=Cubes::MAX).contains(&result.case.cubes.0) {
        return Some("has an impossible number of cubes");
    }
    let timings = result.timings()?;
    let estimates =
        [Some(timings.frame_ms), Some(timings.submit_ms), timings.gpu_ms, timings.speedup];
    let samples = timings.rounds.iter().map(|sample| sample.frame_ms);
    if !samples.chain([timings.frame_ms.value]).all(is_time) {
        Some("has an impossible frame time")
    } else if !estimates.iter().flatten().all(in_order) {
        Some("has a figure that is negative or outside its own interval")
    } else if !timings.rounds.is_sorted_by_key(|sample| sample.round) {
        Some("has its rounds out of order")
    } else {
        None
    }
}
