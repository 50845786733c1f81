//! The cases visited, for the table at exit.

use std::collections::VecDeque;

use super::live::Live;
use crate::case::Size;
use crate::measure::Timing;
use crate::results::{self, CaseResult, Outcome, Sample, Timings};

/// The most recent samples of a case that are kept.
const KEPT: usize = 2000;

struct Visit {
    result: CaseResult,
    size: Size,
    samples: VecDeque<Sample>,
}

#[derive(Default)]
pub struct Journal {
    visits: Vec<Visit>,
    samples_taken: u32,
}

impl Journal {
    pub fn record(&mut self, live: &Live, size: Size, frames: u32, timing: Timing) {
        let case = &live.prepared.scene.case;
        let at =
            self.visits.iter().position(|visit| visit.result.case == *case).unwrap_or_else(|| {
                let unused = live.asked.unused_flags();
                let mut result =
                    CaseResult::new(case.clone(), unused, Outcome::Skipped(String::new()));
                result.per_frame = Some(live.counted.per_frame());
                self.visits.push(Visit { result, size, samples: VecDeque::new() });
                self.visits.len() - 1
            });
        let visit = &mut self.visits[at];
        // Times at two sizes have no common median.
        if std::mem::replace(&mut visit.size, size) != size {
            visit.samples.clear();
        }
        if visit.samples.len() == KEPT {
            visit.samples.pop_front();
        }
        self.samples_taken += 1;
        let Timing { frame_ms, submit_ms, .. } = timing;
        visit.samples.push_back(Sample { round: self.samples_taken, frames, frame_ms, submit_ms });
        if let Some(complaint) = &live.complaint {
            visit.result.outcome = Outcome::WrongPicture(complaint.clone());
        }
    }

    /// The cases in the order visited, with speed-ups if all were drawn at one size.
    pub fn results(self) -> Vec<CaseResult> {
        let one_size = self.visits.windows(2).all(|pair| pair[0].size == pair[1].size);
        let finish = |Visit { mut result, samples, .. }| {
            if let (Outcome::Skipped(_), Some(timings)) =
                (&result.outcome, Timings::of(samples.into()))
            {
                result.outcome = Outcome::Ok(timings);
            }
            result
        };
        let mut results: Vec<CaseResult> = self.visits.into_iter().map(finish).collect();
        if one_size {
            results::add_speedups(&mut results);
        }
        results
    }
}
