//! The verdict on a path that its user wrote.

use anyhow::Result;
use base64::prelude::*;
use itertools::Itertools;

use super::entry::Entry;
use super::{Bench, PictureCheck};
use crate::dataset::case::Batching;
use crate::draw::Mode;
use crate::draw::own::Mistake;
use crate::measure::harness::{Picture, PreparedCase, Target};
use crate::measure::plan::Job;
use crate::results::{CallUses, ComparedPictures, OwnPathResult, Verdict};

/// The small scene: one missing face shows in it, and its last batch is not full.
const FEW_OBJECTS: u32 = 7;
const SMALL_BATCH: u32 = 3;

impl Bench {
    /// Checks a user's path on the small scene, with a case's other flags.
    pub(super) fn check_small_scene(&mut self, job: &Job, target: &Target) -> Result<()> {
        let mut small = job.with_cubes(FEW_OBJECTS);
        if let Batching::Of(objects) = &mut small.case.batch {
            *objects = SMALL_BATCH.min(*objects);
        }
        self.check_watched(&small, target)?.check_for_leaks()
    }

    /// Checks a watched copy of a user's path, which can tell the cause of a wrong picture.
    pub fn check_watched(&mut self, job: &Job, target: &Target) -> Result<PreparedCase> {
        let (mut prepared, mut check) = (self.prepare(job)?, PictureCheck::default());
        prepared.watch_closely()?;
        match check.run(self, &mut prepared, target)?.complaint {
            Some(complaint) => Err(wrong_picture(job, check, complaint).into()),
            None => Ok(prepared),
        }
    }
}

/// The mistake of a path whose check has ended with a complaint.
pub fn wrong_picture(job: &Job, check: PictureCheck, complaint: String) -> Mistake {
    let pictures = check.wrong_frame.and_then(|[drawn, expected]| {
        let saved = |picture: &Picture| Some(BASE64_STANDARD.encode(picture.thumbnail().ok()?));
        Some(ComparedPictures {
            objects: job.case.cubes.0,
            difference: saved(&drawn.marked_on(&expected))?,
            drawn: saved(&drawn)?,
            expected: saved(&expected)?,
        })
    });
    Mistake { verdict: Verdict::WrongPicture, reason: complaint, pictures }
}

/// The source and the verdict of each of the user's paths among a run's cases.
pub fn conclude(entries: &[Entry]) -> Vec<OwnPathResult> {
    let modes = entries.iter().map(|entry| entry.job.mode).filter(|mode| mode.is_own());
    let conclude = |mode: Mode| {
        let cases = || entries.iter().filter(|entry| entry.job.mode == mode);
        let mut mistakes = cases().filter_map(|entry| entry.mistake.as_ref());
        let fault = mistakes.clone().find(|mistake| mistake.verdict != Verdict::NotChecked);
        let has_passed =
            cases().any(|entry| entry.mistake.is_none() && entry.result.differing_pixels.is_some());
        let mistake = fault.or_else(|| mistakes.next().filter(|_| !has_passed));
        let unchecked = || match cases().any(Entry::is_timed) {
            true => Some("the run did not check pictures".into()),
            false => cases().find_map(|entry| entry.result.reason()).map(String::from),
        };
        let (verdict, reason) = match mistake {
            Some(mistake) => (mistake.verdict, Some(mistake.reason.clone())),
            None if has_passed => (Verdict::Passed, None),
            None => (Verdict::NotChecked, unchecked()),
        };
        let pictures = mistake.and_then(|mistake| mistake.pictures.clone());
        let uses = cases().filter_map(|entry| entry.uses.clone()).reduce(CallUses::with);
        let (name, source, headers) = (mode.name(), mode.source.into(), mode.headers.into());
        OwnPathResult { name, source, verdict, reason, pictures, headers, uses }
    };
    modes.unique_by(|mode| mode.file_name).map(conclude).collect()
}
