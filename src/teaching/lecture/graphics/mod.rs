//! The GL objects behind the views. They draw in each of the window's frames. They measure between
//! those frames, and write their figures into the state.

mod compare;
mod drawing;
mod picture;
mod quiet;
mod race;
mod running;
mod runs;
mod schedule;

use std::time::Duration;

use anyhow::Result;

use super::compare::Listed;
use super::curve::CurveView;
use super::host::Host;
use super::state::AppState;
use super::theme;
use crate::dataset::case::View;
use crate::dataset::scene::SceneCache;
use crate::measure::{Bench, Run};
use compare::CompareGraphics;
use drawing::Drawing;
use quiet::QuietCheck;
use race::RaceGraphics;

/// How long a run goes on before the window shows its progress.
const RUN_MS: f64 = 500.0;

pub struct Graphics {
    compare: CompareGraphics,
    race: RaceGraphics,
    curve: Option<Run>,
    benchmark: Option<Run>,
    quiet_check: Option<QuietCheck>,
    /// Since when the window's last frame has been over.
    quiet_since: Option<Duration>,
    pub bench: Bench,
}

impl Graphics {
    pub fn new(bench: Bench) -> Self {
        let (compare, race, curve, benchmark, quiet_check, quiet_since) = Default::default();
        Self { compare, race, curve, benchmark, quiet_check, quiet_since, bench }
    }

    /// Whether there is something to measure before the next frame.
    pub fn wants_to_measure(&self, state: &AppState) -> bool {
        let runs =
            [&self.benchmark, &self.compare.measure_all, &self.compare.listed_run, &self.curve];
        runs.into_iter().flatten().any(|run| run.ending().is_none())
            || state.compare.shown().is_some_and(|shown| shown.is_being_measured)
            || self.race.is_due(self.bench.clock.now())
    }

    /// Measures a little, and says whether to go on before the next frame.
    pub fn measure(&mut self, state: &mut AppState) -> Result<bool> {
        let bench = &mut self.bench;
        let Some(quiet_since) = self.quiet_since else {
            let check = match &mut self.quiet_check {
                Some(check) => check,
                none => none.insert(QuietCheck::new(bench)?),
            };
            self.quiet_since = check.step(bench)?.then(|| bench.clock.now());
            return Ok(true);
        };
        let runs = [
            &mut self.benchmark,
            &mut self.compare.measure_all,
            &mut self.compare.listed_run,
            &mut self.curve,
        ];
        if let Some(run) = runs.into_iter().flatten().next() {
            return Ok(runs::advance(run, bench) && bench.clock.ms_since(quiet_since) < RUN_MS);
        }
        let AppState { orbit, selection, compare, race, .. } = state;
        Ok(self.compare.measure(bench, orbit, selection, compare)
            || self.race.measure(bench, orbit, race))
    }

    /// Does the present view's work for one frame, and frees what the others hold.
    pub fn update(&mut self, state: &mut AppState, host: &mut dyn Host) -> Result<()> {
        self.quiet_since = None;
        let view = state.visible_view();
        if view != Some(View::Compare) {
            self.free_compare(state);
        }
        if view != Some(View::Race) {
            self.free_race(state);
        }
        // A finished curve holds no GL objects, and stays for the way back.
        if view != Some(View::Curve) && self.curve.is_some() {
            self.free_curve(state);
        }
        if state.benchmark.is_running() {
            runs::benchmark(
                &mut self.benchmark,
                &mut self.bench,
                &mut state.benchmark,
                state.max_memory,
                host,
            );
            return Ok(());
        }
        self.bench.renderer.scene_colors.set(theme::scene_colors(state.appearance.theme));
        let limits = drawing::limits(state.max_memory);
        let (listed, is_timed) = (state.cases_to_measure(), state.times_the_picture());
        state.list_code(&self.bench.renderer.device.capabilities, &mut self.bench.scenes);
        let drawing = &mut Drawing { bench: &mut self.bench, host, orbit: &state.orbit, limits };
        match view {
            Some(View::Compare) => {
                self.compare.measure_listed(drawing, listed, &mut state.compare.listed);
                self.compare.update(drawing, &state.selection, is_timed, &mut state.compare)
            }
            Some(View::Race) => self.race.update(drawing, &state.selection, &mut state.race),
            Some(View::Curve) => {
                runs::curve(&mut self.curve, drawing, &state.selection, &mut state.curve);
                Ok(())
            }
            Some(View::Step) | None => Ok(()),
        }
    }

    /// Forgets the round of a run that was under way while the host stood still.
    pub fn discard_round(&mut self, pause: Duration) {
        let compare = &mut self.compare;
        let runs = [
            &mut self.benchmark,
            &mut compare.measure_all,
            &mut compare.listed_run,
            &mut self.curve,
        ];
        runs.into_iter().flatten().for_each(|run| run.discard_round(pause));
    }

    /// Makes the views build their scenes again.
    pub fn forget_scenes(&mut self, state: &mut AppState) {
        self.free_compare(state);
        self.free_race(state);
        self.free_curve(state);
        state.compare.listed = Listed::default();
    }

    /// Ends all work on the context, and returns the models.
    pub fn release(&mut self, state: &mut AppState, host: &mut dyn Host) -> SceneCache {
        self.forget_scenes(state);
        runs::end_benchmark(&mut self.benchmark, &mut state.benchmark, host);
        std::mem::take(&mut self.bench.scenes)
    }

    fn free_compare(&mut self, state: &mut AppState) {
        self.compare = CompareGraphics::default();
        (state.compare.current, state.compare.measuring_all, state.compare.listed.progress) =
            (None, None, None);
    }

    fn free_curve(&mut self, state: &mut AppState) {
        (self.curve, state.curve) = (None, CurveView::default());
    }

    fn free_race(&mut self, state: &mut AppState) {
        self.race = RaceGraphics::default();
        state.race.lanes.clear();
    }
}
