//! What holds a case back, from its own times.

use super::{CaseResult, Experiments, Limit, PRACTICAL_MARGIN, Timings};

/// Whether submit is most of a frame, so that the GPU waits for the CPU.
pub fn is_cpu_bound(submit_ms: f64, frame_ms: f64) -> bool {
    submit_ms >= 0.75 * frame_ms
}

impl Limit {
    /// The rule of [`of`](Self::of), as a footnote.
    pub const RULE: &str = "The limit is the CPU if submit is 3/4 of the frame or more. If not, it \
        is pixels if --raster off halves the frame, waiting if --motion none does, and vertices if \
        neither changes it by a quarter. Where that is not clear, there is none.";

    /// The limit that a case's times show. `is_unseen` is set if a cause other than vertices may
    /// have gone unseen.
    pub fn of(timings: &Timings, empty_ms: f64, is_unseen: bool) -> Self {
        let (frame_ms, Experiments { raster_off_ms, still_ms }) =
            (timings.frame_ms.value, timings.experiments);
        let halves = |ms: Option<f64>| ms.is_some_and(|ms| ms <= frame_ms / 2.0);
        let keeps = |ms: Option<f64>| ms.is_none_or(|ms| (ms / frame_ms - 1.0).abs() < 0.25);
        // Vertices are what is left, unless that is what every frame costs.
        let is_rest =
            !is_unseen && keeps(raster_off_ms) && keeps(still_ms) && frame_ms > 2.0 * empty_ms;
        let shown = [
            (Self::Cpu, true),
            (Self::Pixels, halves(raster_off_ms)),
            (Self::Waiting, halves(still_ms)),
            (Self::Vertices, is_rest),
        ];
        let found = shown.into_iter().find(|&(limit, is_shown)| is_shown && limit.fits(timings));
        found.map_or(Self::Unknown, |(limit, _)| limit)
    }

    /// Whether a case's submit time and frame time allow this limit.
    pub fn fits(self, timings: &Timings) -> bool {
        let (submit_ms, frame_ms) = (timings.submit_ms.value, timings.frame_ms.value);
        match self {
            Self::Cpu => is_cpu_bound(submit_ms, frame_ms),
            Self::Pixels | Self::Waiting => !is_cpu_bound(submit_ms, frame_ms),
            Self::Vertices => submit_ms < frame_ms / 2.0,
            Self::Unknown => true,
        }
    }
}

/// Drops the GPU times that do not fit their frames. The GPU cannot work for longer than a frame, and
/// where the CPU is not the limit it must fill most of it. A timer that fails there more often than
/// not is believed nowhere.
pub fn keep_fitting_gpu_times(results: &mut [CaseResult]) {
    let waits = |it: &Timings| !is_cpu_bound(it.submit_ms.value, it.frame_ms.value);
    let fits = |it: &Timings| {
        let share = it.gpu_ms.map(|gpu| gpu.value / it.frame_ms.value);
        share.map(|share| share <= PRACTICAL_MARGIN && (share >= 0.75 || !waits(it)))
    };
    let proofs = results.iter().filter_map(CaseResult::timings).filter(|it| waits(it));
    let is_believed =
        proofs.filter_map(fits).map(|fits| if fits { 1 } else { -1 }).sum::<i32>() >= 0;
    for timings in results.iter_mut().filter_map(CaseResult::timings_mut) {
        timings.gpu_ms = timings.gpu_ms.filter(|_| is_believed && fits(timings) == Some(true));
    }
}
