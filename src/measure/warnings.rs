//! What a reader should know before trusting a run's figures.

use crate::results::{CaseResult, Estimate, Results};
use crate::units::{counted, rounded};

/// With fewer vertices than this, a frame is mostly clearing and filling.
const FEW_VERTICES: u64 = 10_000;

pub fn about(run: &Results) -> Vec<String> {
    let timed: Vec<&CaseResult> =
        run.results.iter().filter(|result| result.timings().is_some()).collect();
    let rounds = timed.iter().filter_map(|result| Some(result.timings()?.rounds.len())).min();
    let mut warnings = Vec::new();
    if run.partial {
        warnings.push(
            "Partial: the run ended early, and only the rounds it finished are counted.".into(),
        );
    }
    if run.gl.software {
        warnings.push(
            "This is a software renderer: the CPU draws, so these figures say nothing about a GPU."
                .into(),
        );
    }
    if run.settings.debug_build {
        warnings.push(
            "This is a debug build, which slows the paths unevenly. Build with --release.".into(),
        );
    }
    if !run.settings.verify {
        warnings.push("The pictures were not checked (--no-verify).".into());
    }
    if let Some(rounds) = rounds.filter(|&rounds| rounds < Estimate::ENOUGH_SAMPLES) {
        let effect = if rounds == 1 { "there is no interval" } else { "the intervals are rough" };
        warnings.push(format!(
            "Only {} ran, so {effect}. Allow more --seconds or --frames.",
            counted(rounds as u64, "round")
        ));
    }
    warnings.extend(run.empty_frame_ms.and_then(|empty| too_light(&timed, empty.median)));
    warnings
}

fn too_light(timed: &[&CaseResult], empty_ms: f64) -> Option<String> {
    let is_light = |result: &&&CaseResult| {
        let Some(timings) = result.timings() else { return false };
        let (frame_ms, submit_ms) = (timings.frame_ms.median, timings.submit_ms.median);
        let few = result.per_frame.is_some_and(|counts| counts.vertices < FEW_VERTICES);
        frame_ms < 2.0 * empty_ms || few && submit_ms < frame_ms / 2.0
    };
    let (mut counts, mut all_light) = (Vec::new(), true);
    for workload in timed.chunk_by(|a, b| a.case.same_workload(&b.case)) {
        let light = workload.iter().filter(is_light).count();
        if light >= workload.len().min(2) {
            counts.push(workload[0].case.cubes);
            all_light &= light == workload.len();
        }
    }
    let most = counts.into_iter().max()?;
    Some(format!(
        "At {} the scene is too light to tell {} apart: clearing and filling pixels take most of the frame \
         (an empty one takes {} ms). Raise --cubes.",
        counted(u64::from(most.0), "cube"),
        if all_light { "the paths" } else { "the fastest paths" },
        rounded(empty_ms),
    ))
}
