//! What a reader should know before trusting a run's figures.

use itertools::Itertools;

use super::Ending;
use crate::results::{CaseResult, Estimate, Results, Timings, median};
use crate::units::{counted, rounded};

/// If the middle half of a case's samples spans more than this factor, its time is not steady.
const UNSTEADY: f64 = 1.3;
/// The part of the processors that other programs may use before they disturb a run.
const BUSY: f64 = 0.25;

/// What is known of a run beyond its results.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    /// The part of the processors that other programs used.
    pub other_load: Option<f64>,
    /// The step of the clock.
    pub tick_ms: f64,
    /// Whether the user started it with flags, and so can be told which to change.
    pub has_flags: bool,
}

pub fn about(run: &Results, ending: Option<Ending>, surroundings: Surroundings) -> Vec<String> {
    let Surroundings { other_load, tick_ms, has_flags } = surroundings;
    let raise = |flag| match has_flags {
        true => format!(" Raise {}.", run.gl.api.advice(flag)),
        false => String::new(),
    };
    let timed = run.results.iter().filter_map(CaseResult::timings).collect_vec();
    let rounds = timed.iter().map(|timings| timings.rounds.len()).min();
    let mut warnings = Vec::new();
    let mut warn = |when: bool, sentence: &str| warnings.extend(when.then(|| sentence.to_owned()));
    warn(
        ending == Some(Ending::ContextLost),
        "Partial: the GPU was reset. Only the rounds before that are counted.",
    );
    warn(
        matches!(ending, None | Some(Ending::Stopped)),
        "Partial: the run was stopped. Only its finished rounds are counted.",
    );
    warn(run.gl.software, "This is a software renderer: the CPU draws. A GPU gives other figures.");
    warn(
        run.settings.debug_build,
        "This is a debug build, so its times are not true. Build with --release.",
    );
    warn(!run.settings.verify, "The pictures were not checked.");
    let load = other_load.filter(|&share| share > BUSY);
    let load = load.map(|share| format!("other programs used {:.0}% of the CPU", 100.0 * share));
    // Where the load is known and low, the driver's own threads are unsteady, and the intervals show it.
    let spread = median(timed.iter().filter_map(|timings| spread(timings)));
    let unsteady = (other_load.is_none() && spread.is_some_and(|spread| spread > UNSTEADY))
        .then(|| "the times changed a lot between rounds".into());
    warnings.extend(load.or(unsteady).map(|sign: String| {
        format!("The machine was too busy to trust this run: {sign}. Close other programs and try again.")
    }));
    if let Some(rounds) = rounds.filter(|&rounds| rounds < Estimate::ENOUGH_SAMPLES) {
        let effect = if rounds == 1 { "there is no interval" } else { "the intervals are rough" };
        let rounds = counted(rounds as u64, "round");
        let flag = if run.settings.frames.is_some() { "--frames" } else { "--seconds" };
        warnings.push(format!("Only {rounds} ran, so {effect}.{}", raise(flag)));
    }
    warnings.extend(under_the_tick(&timed, tick_ms));
    warnings
}

/// The factor that the middle half of a case's samples spans, if it has enough.
fn spread(timings: &Timings) -> Option<f64> {
    let times = timings.rounds.iter().map(|it| it.frame_ms).sorted_by(f64::total_cmp).collect_vec();
    let (count, quarter) = (times.len(), times.len() / 4);
    (count >= Estimate::ENOUGH_SAMPLES).then(|| times[count - 1 - quarter] / times[quarter])
}

/// A sentence if some submit times are too short for the clock.
fn under_the_tick(timed: &[&Timings], tick_ms: f64) -> Option<String> {
    let times = timed.iter().map(|timings| (timings.submit_ms.value, &timings.rounds[0]));
    let unsure = times.filter(|(ms, round)| ms * f64::from(round.frames) < 3.0 * tick_ms);
    let (longest, tick) = (rounded(unsure.map(|(ms, _)| ms).reduce(f64::max)?), rounded(tick_ms));
    Some(format!(
        "The clock moves in steps of {tick} ms here, so submit times of {longest} ms or less may \
         really be shorter."
    ))
}
