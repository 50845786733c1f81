//! The cases visited, for the closing table.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::shown::ShownCase;
use crate::dataset::case::{Raster, Size};
use crate::draw::Mode;
use crate::measure::FrameTimes;
use crate::measure::plan::Job;
use crate::results::{self, CaseResult, Outcome, PerFrame, Sample, Timings};

/// The most recent samples of a case that are kept.
const KEPT: usize = 2000;

#[derive(Clone)]
struct Visit {
    job: Job,
    per_frame: PerFrame,
    complaint: Option<String>,
    /// Times that differ in these have no common estimate.
    picture: (Size, Raster),
    samples: VecDeque<Sample>,
}

#[derive(Default)]
struct Visits {
    cases: Vec<Visit>,
    samples_taken: u32,
}

/// The cases that Compare has timed. Its clones share one log, so that a host can still read it
/// when a library ends the process.
#[derive(Clone, Default)]
pub struct VisitLog(Arc<Mutex<Visits>>);

impl VisitLog {
    fn lock(&self) -> MutexGuard<'_, Visits> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(in crate::teaching::lecture) fn record(
        &self,
        shown: &ShownCase,
        picture: (Size, Raster),
        times: Option<FrameTimes>,
    ) {
        let Visits { cases, samples_taken } = &mut *self.lock();
        let at = cases.iter().position(|visit| visit.job == shown.job).unwrap_or_else(|| {
            let (job, per_frame) = (shown.job.clone(), shown.counted.per_frame());
            cases.push(Visit {
                job,
                per_frame,
                complaint: None,
                picture,
                samples: VecDeque::new(),
            });
            cases.len() - 1
        });
        let visit = &mut cases[at];
        if std::mem::replace(&mut visit.picture, picture) != picture {
            visit.samples.clear();
        }
        visit.complaint = visit.complaint.take().or(shown.complaint.clone());
        let Some(FrameTimes { frames, frame_ms, submit_ms, .. }) = times else { return };
        if visit.samples.len() == KEPT {
            visit.samples.pop_front();
        }
        *samples_taken += 1;
        visit.samples.push_back(Sample { round: *samples_taken, frames, frame_ms, submit_ms });
    }

    pub(in crate::teaching::lecture) fn forget(&self, mode: Mode) {
        self.lock().cases.retain(|visit| visit.job.mode != mode);
    }

    /// Empties the log. Returns the cases in the order visited, with speed-ups if all were drawn
    /// in the same way.
    pub fn take(&self) -> Vec<CaseResult> {
        let results = self.results();
        self.lock().cases.clear();
        results
    }

    /// The same, and the log stays as it is.
    pub fn results(&self) -> Vec<CaseResult> {
        let visits = self.lock().cases.clone();
        let comparable = visits.windows(2).all(|pair| pair[0].picture == pair[1].picture);
        let finish = |Visit { job, per_frame, complaint, samples, .. }| {
            let outcome = match complaint {
                Some(why) => Outcome::WrongPicture(why.lines().take(1).collect()),
                None => Outcome::Ok(Timings::of(samples.into())?),
            };
            let result = CaseResult::new(job.case.clone(), job.unused_flags(), outcome);
            Some(CaseResult { per_frame: Some(per_frame), ..result })
        };
        let mut results: Vec<CaseResult> = visits.into_iter().filter_map(finish).collect();
        if comparable {
            results::add_speedups(&mut results);
        }
        results
    }
}
