//! The comparisons that the measuring engine runs for the lecture, between the window's frames.

use anyhow::Result;

use super::drawing::Drawing;
use crate::dataset::case::{Pixels, Size};
use crate::measure::harness::SceneColors;
use crate::measure::plan::Request;
use crate::measure::{Bench, Run};
use crate::results::Settings;
use crate::teaching::lecture::benchmark::{BenchmarkView, RunState};
use crate::teaching::lecture::compare::{Bar, CompareView, ListedBar, ListedCases};
use crate::teaching::lecture::curve::{CurveCases, CurveState, CurveView};
use crate::teaching::lecture::host::{BenchmarkKind, Host};
use crate::teaching::lecture::selection::Selection;

/// How long a run has the thread before the host looks for a key.
const SLICE_MS: f64 = 50.0;
/// The budget of "Measure all", and the most that it may take with a heavy scene.
const MEASURE_ALL_SECONDS: f64 = 4.0;
const MEASURE_ALL_LIMIT: std::time::Duration = std::time::Duration::from_secs(45);
/// The budget of a list is this for each case, and once more for getting ready.
const LISTED_SECONDS: f64 = 0.5;
/// The budget of a curve, which has several cases for each mode.
const CURVE_SECONDS: f64 = 5.0;

/// Gives a run a slice of time, and says whether it goes on.
pub fn advance(run: &mut Run, bench: &mut Bench) -> bool {
    let start = bench.clock.now();
    while run.step(bench).is_none() && bench.clock.ms_since(start) < SLICE_MS {}
    run.ending().is_none()
}

/// Starts, follows or ends the benchmark, as the view asks.
pub fn benchmark(
    slot: &mut Option<Run>,
    bench: &mut Bench,
    view: &mut BenchmarkView,
    max_memory: u64,
    host: &mut dyn Host,
) {
    // The results hold a picture, which must not depend on the theme.
    bench.renderer.scene_colors.set(SceneColors::DARK);
    let Some(run) = slot else {
        let settings = Settings { max_memory, ..Settings::default() };
        host.other_load();
        let run = match view.kind {
            BenchmarkKind::Comparison => {
                Run::of_request(bench, Request::default(), &settings, host.machine())
            }
            BenchmarkKind::Prices => Run::of_costs(bench, &settings, host.machine()),
        };
        match run {
            Ok(run) => *slot = Some(run.without_flags()),
            Err(error) => view.state = RunState::Failed(format!("{error:#}")),
        }
        return;
    };
    if let RunState::Running { done, doing } = &mut view.state {
        let progress = run.progress(bench);
        *done = progress.done as f32;
        *doing = format!("{}, about {} s left", progress.activity, progress.left.as_secs() + 1);
        if run.ending().is_none() {
            return;
        }
    }
    end_benchmark(slot, view, host);
}

/// Ends the benchmark, if one is running, with the rounds that it has finished.
pub fn end_benchmark(slot: &mut Option<Run>, view: &mut BenchmarkView, host: &mut dyn Host) {
    if let Some(mut run) = slot.take() {
        run.stop();
        run.note_other_load(host.other_load());
        let results = run.results();
        host.report(&results);
        view.state = RunState::Ended(results.into());
    }
}

/// Measures the curve that is chosen, unless the view has it.
pub(super) fn curve(
    slot: &mut Option<Run>,
    drawing: &mut Drawing,
    selection: &Selection,
    view: &mut CurveView,
) {
    let cases = CurveCases::new(selection);
    if view.cases.as_ref() != Some(&cases) {
        *slot = None;
        let settings = Settings {
            seconds: Some(CURVE_SECONDS),
            raster: cases.raster,
            max_memory: drawing.limits.memory,
            max_frame_ms: drawing.limits.frame_ms,
            ..Settings::default()
        };
        drawing.host.other_load();
        view.state = CurveState::Measuring(0.0);
        match Run::new(drawing.bench, cases.jobs.clone(), &settings, drawing.host.machine()) {
            Ok(run) => *slot = Some(run.within(MEASURE_ALL_LIMIT).without_flags()),
            Err(error) => view.state = CurveState::Failed(format!("{error:#}")),
        }
        view.cases = Some(cases);
    } else if let Some(run) = slot {
        view.state = CurveState::Measuring(run.progress(drawing.bench).done as f32);
    }
    if let Some(mut run) = slot.take_if(|run| run.ending().is_some()) {
        run.note_other_load(drawing.host.other_load());
        let results = run.results();
        drawing.host.report(&results);
        view.state = CurveState::of(&results);
    }
}

/// Starts or follows the run of some listed cases, and gives their bars when it ends.
pub(super) fn listed(
    slot: &mut Option<Run>,
    drawing: &mut Drawing,
    cases: &ListedCases,
    progress: &mut Option<f32>,
) -> Option<Vec<ListedBar>> {
    let count = cases.each().len();
    if slot.is_none() {
        let settings = Settings {
            seconds: Some(LISTED_SECONDS * (count + 1) as f64),
            raster: cases.rasters[0],
            pixels: Pixels::of_lists(&[Size::default()], &cases.rasters),
            max_memory: drawing.limits.memory,
            max_frame_ms: drawing.limits.frame_ms,
            ..Settings::default()
        };
        match Run::new(drawing.bench, cases.jobs.clone(), &settings, drawing.host.machine()) {
            Ok(run) => *slot = Some(run.within(MEASURE_ALL_LIMIT).until_steady().without_flags()),
            Err(error) => {
                let bar = || Bar::Absent("cannot run".into(), format!("{error:#}"));
                return Some(
                    (0..count)
                        .map(|_| ListedBar { bar: bar(), per_frame: None, speedup: None })
                        .collect(),
                );
            }
        }
    }
    let ended = slot.take_if(|run| run.ending().is_some());
    *progress = slot.as_ref().map(|run| run.progress(drawing.bench).done as f32);
    let results = ended?.results();
    drawing.host.report(&results);
    Some(ListedBar::all(&results.results))
}

/// Starts, follows or ends "Measure all", as the view asks.
pub(super) fn measure_all(
    slot: &mut Option<Run>,
    drawing: &mut Drawing,
    selection: &Selection,
    size: Size,
    view: &mut CompareView,
) -> Result<()> {
    let Some(run) = slot else {
        let settings = Settings {
            size,
            seconds: Some(MEASURE_ALL_SECONDS),
            raster: selection.raster,
            max_memory: drawing.limits.memory,
            max_frame_ms: drawing.limits.frame_ms,
            ..Settings::default()
        };
        let run = Run::new(drawing.bench, selection.all_jobs(), &settings, drawing.host.machine())?;
        *slot = Some(run.within(MEASURE_ALL_LIMIT).until_steady());
        return Ok(());
    };
    if view.measuring_all.is_some() {
        view.measuring_all =
            run.ending().is_none().then(|| run.progress(drawing.bench).done as f32);
    }
    if view.measuring_all.is_none() {
        let results = run.results();
        // One that was stopped before its first round leaves the bars as they were.
        if !results.partial || results.results.iter().any(|result| result.timings().is_some()) {
            let bars = results.results.iter().map(Bar::of);
            view.bars.record_together(selection.all_modes.iter().copied().zip(bars).collect());
        }
        *slot = None;
    }
    Ok(())
}
