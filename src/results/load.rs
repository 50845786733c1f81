//! Reads a results file as people send it, or says what is wrong with it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::{error, fmt};

use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;

use super::{CaseResult, Estimate, FORMAT, Results, Status};
use crate::case::Cubes;

/// The largest file that [`load`] reads. A default run writes less than a hundredth of it.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Twice what one run may hold. Reports compare cases in pairs, so the count must be bounded.
const MAX_CASES: usize = 1000;

/// Why a file gave no results. It displays as the cause alone, to follow the file's name.
#[derive(Debug)]
pub enum LoadError {
    /// The system would not open or read it.
    Unreadable(io::Error),
    /// It is a directory.
    Directory,
    /// It is over [`MAX_FILE_BYTES`].
    TooLarge,
    /// It holds nothing but white space.
    Empty,
    /// It ends in the middle of the record.
    CutOff,
    /// It is something other than a results file.
    Foreign,
    /// A later version wrote it, in this format.
    NewerFormat(u64),
    /// It starts as a results file, but this is wrong with it.
    Damaged(String),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(error) if error.kind() == io::ErrorKind::NotFound => {
                write!(f, "there is no such file")
            }
            Self::Unreadable(error) => write!(f, "it cannot be read: {error}"),
            Self::Directory => write!(f, "it is a directory in which no results file was found"),
            Self::TooLarge => write!(f, "it is over the limit of {} MiB", MAX_FILE_BYTES >> 20),
            Self::Empty => write!(f, "it is empty"),
            Self::CutOff => write!(f, "it is cut off before its end; copy or send it again"),
            Self::Foreign => write!(
                f,
                "it is not a cuberace results file; `cuberace bench --output FILE.json` writes one"
            ),
            Self::NewerFormat(format) => write!(
                f,
                "it is in the newer format {format}, and this cuberace reads format {FORMAT}; \
                 update cuberace"
            ),
            Self::Damaged(cause) => write!(f, "it is damaged: {cause}"),
        }
    }
}

impl error::Error for LoadError {}

/// Reads a results file in UTF-8 or, after a byte-order mark, UTF-16.
pub fn load(path: &Path) -> Result<Results, LoadError> {
    let metadata = path.metadata().map_err(LoadError::Unreadable)?;
    if metadata.is_dir() {
        return Err(LoadError::Directory);
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(LoadError::TooLarge);
    }
    // A pipe has no length, so the reading is limited too.
    let mut file = File::open(path).map_err(LoadError::Unreadable)?.take(MAX_FILE_BYTES + 1);
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(&mut file).read_to_end(&mut bytes).map_err(LoadError::Unreadable)?;
    if file.limit() == 0 {
        return Err(LoadError::TooLarge);
    }
    parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}'))
}

fn parse(text: &str) -> Result<Results, LoadError> {
    if text.trim().is_empty() {
        return Err(LoadError::Empty);
    }
    let results: Results = serde_json::from_str(text).map_err(|error| diagnose(text, &error))?;
    match results.format {
        FORMAT => {}
        0 => return Err(LoadError::Foreign),
        newer => return Err(LoadError::NewerFormat(newer.into())),
    }
    if results.results.len() > MAX_CASES {
        return Err(LoadError::Damaged(format!("it holds over {MAX_CASES} cases")));
    }
    for (number, result) in (1..).zip(&results.results) {
        if let Some(fault) = fault(result) {
            return Err(LoadError::Damaged(format!("case {number} {fault}")));
        }
    }
    Ok(results)
}

/// Finds the cause behind a parser's error, which names only the first symptom.
fn diagnose(text: &str, error: &serde_json::Error) -> LoadError {
    #[derive(Deserialize)]
    struct Heading {
        format: u64,
    }
    let looks_like_ours = text.contains("\"results\"") && text.contains("\"gl\"");
    if !text.trim_start().starts_with('{') {
        let damaged = LoadError::Damaged("other text stands before the opening brace".into());
        return if looks_like_ours { damaged } else { LoadError::Foreign };
    }
    match serde_json::from_str::<Heading>(text) {
        Ok(Heading { format }) if format > FORMAT.into() => LoadError::NewerFormat(format),
        _ if error.is_eof() => LoadError::CutOff,
        _ if looks_like_ours => LoadError::Damaged(error.to_string()),
        _ => LoadError::Foreign,
    }
}

/// What no run could have written, and so must come from an editor.
fn fault(result: &CaseResult) -> Option<&'static str> {
    // From a picosecond to a day.
    let is_time = |ms: f64| (1e-9..=8.64e7).contains(&ms);
    let in_order = |e: &Estimate| 0.0 <= e.low && e.low <= e.median && e.median <= e.high;
    let estimates = [result.frame_ms, result.submit_ms, result.gpu_ms, result.speedup];
    let mut frame_times = (result.rounds.iter().map(|sample| sample.frame_ms))
        .chain(result.frame_ms.map(|estimate| estimate.median));
    if !(1..=Cubes::MAX).contains(&result.case.cubes.0) {
        Some("has an impossible number of cubes")
    } else if result.status == Status::Ok && result.frame_ms.and(result.submit_ms).is_none() {
        Some("is marked ok but has no timings")
    } else if !frame_times.all(is_time) {
        Some("has an impossible frame time")
    } else if !estimates.iter().flatten().all(in_order) {
        Some("has a figure that is negative or outside its own interval")
    } else if !result.rounds.is_sorted_by_key(|sample| sample.round) {
        Some("has its rounds out of order")
    } else {
        None
    }
}
