//! The line that says what is on show, for the title and the terminal.

use std::time::Duration;

use itertools::Itertools;

use super::curve::CurveState;
use super::host::Host;
use super::selection::object_name;
use super::state::AppState;
use crate::dataset::case::View;
use crate::measure::SearchState;
use crate::units::{counted, grouped, rounded};

#[derive(Default)]
pub struct StatusLine {
    subject: String,
    has_figures: bool,
    since_logged: Duration,
}

impl StatusLine {
    /// Sets the title at once when the subject changes; sets and logs it each second.
    pub fn update(&mut self, state: &AppState, elapsed: Duration, host: &mut dyn Host) {
        let (subject, figures) = describe(state);
        let line = [Some(&subject), figures.as_ref()].into_iter().flatten().join(": ");
        self.since_logged += elapsed;
        let is_due = self.since_logged >= Duration::from_secs(1);
        if is_due || subject != self.subject || figures.is_some() != self.has_figures {
            host.set_title(&line);
        }
        (self.subject, self.has_figures) = (subject, figures.is_some());
        if is_due {
            self.since_logged = Duration::ZERO;
            if self.has_figures {
                host.log(&line);
            }
        }
    }
}

/// What is on show, and its figures if it has any.
fn describe(state: &AppState) -> (String, Option<String>) {
    let (compare, race) = (&state.compare, &state.race);
    match (state.selection.view, compare.shown()) {
        _ if state.benchmark.is_running() => {
            (format!("running the {}", state.benchmark.kind.name()), None)
        }
        _ if state.benchmark.is_open => {
            (format!("the {}'s results", state.benchmark.kind.name()), None)
        }
        _ if state.lessons.shows_slide() => {
            (state.lessons.current().map_or("", |part| part.title).into(), None)
        }
        (View::Compare, _) if compare.measuring_all.is_some() => {
            ("measuring all modes".into(), None)
        }
        (View::Compare, _) if let Some(cases) = state.cases_to_measure() => {
            let figures = compare.listed.bars_of(&cases).map(|bars| {
                let named = cases.names().into_iter().zip(bars);
                named.map(|(name, bar)| format!("{name} {}", bar.time())).join("; ")
            });
            let doing = if figures.is_some() { "" } else { "measuring " };
            (format!("{doing}{}", counted(cases.each().len() as u64, "case")), figures)
        }
        (View::Compare, Some(shown)) => {
            let held = if shown.held.is_some() { " (held)" } else { "" };
            let size = compare.canvas.size().unwrap_or_default();
            let figures = shown.recent().map(|times| {
                let [frame, submit] = [times.frame_ms, times.submit_ms].map(rounded);
                let times = Some(format!("{frame} ms, submit {submit} ms"));
                let unsteady = shown.is_unsteady().then(|| "not steady".into());
                [times, shown.rate_text(), unsteady].into_iter().flatten().join(", ")
            });
            (format!("{}{held}, {size}", shown.name()), figures)
        }
        (View::Compare, None) => (format!("{}, not drawn", state.selection.mode), None),
        (View::Step, _) => (state.step.status(), None),
        (View::Curve, _) => {
            let is_measured = matches!(state.curve.state, CurveState::Measured { .. });
            let doing = if is_measured { "the" } else { "measuring the" };
            (format!("{doing} curve along {}", state.selection.along), None)
        }
        (View::Race, _) => {
            let racing = race.lanes.iter().filter(|lane| lane.refusal.is_none());
            let mut counts = racing.map(|lane| {
                let at_least = if lane.is_at_limit() { "at least " } else { "" };
                let unsteady =
                    if lane.search == SearchState::Unsteady { " (not steady)" } else { "" };
                format!("{} {at_least}{}{unsteady}", lane.job.mode, grouped(lane.count.into()))
            });
            let objects = object_name(&state.selection.flags.mesh, 2);
            let figures = Some(counts.join("; ")).filter(|counts| !counts.is_empty());
            (format!("race, {objects} in {} ms", rounded(state.selection.race_ms)), figures)
        }
    }
}
