//! The verdict on a path that its user wrote.

use base64::prelude::*;
use itertools::Itertools;

use super::entry::Entry;
use super::{Bench, PictureCheck};
use crate::draw::Mode;
use crate::draw::own::Mistake;
use crate::measure::harness::{Picture, Target};
use crate::measure::plan::Job;
use crate::results::{ComparedPictures, OwnPathResult, Verdict};

/// With this many objects, a missing face is easy to see.
const FEW_OBJECTS: u32 = 8;

impl Bench {
    /// The mistake of a path whose check has ended with a complaint. Its pictures show only a few
    /// objects, if those are wrong too.
    pub(super) fn wrong_picture(
        &mut self,
        job: &Job,
        check: PictureCheck,
        complaint: String,
        target: &Target,
    ) -> Mistake {
        let mut with_few = || {
            let mut prepared = self.prepare(&job.with_cubes(FEW_OBJECTS)).ok()?;
            let mut check = PictureCheck::default();
            while check.step(self, &mut prepared, target).ok()?.is_none() {}
            Some((FEW_OBJECTS, check.wrong_frame?))
        };
        let few = (job.case.cubes.0 > FEW_OBJECTS).then(&mut with_few).flatten();
        let frame = few.or_else(|| Some((job.case.cubes.0, check.wrong_frame?)));
        let pictures = frame.and_then(|(objects, [drawn, expected])| {
            let saved = |picture: &Picture| Some(BASE64_STANDARD.encode(picture.thumbnail().ok()?));
            Some(ComparedPictures {
                objects,
                difference: saved(&drawn.marked_on(&expected))?,
                drawn: saved(&drawn)?,
                expected: saved(&expected)?,
            })
        });
        Mistake { verdict: Verdict::WrongPicture, reason: complaint, pictures }
    }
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
        OwnPathResult { name: mode.name(), source: mode.source.into(), verdict, reason, pictures }
    };
    modes.unique_by(|mode| mode.file_name).map(conclude).collect()
}
