//! The Compare view's work: the chosen mode running, and the bars of the modes measured.

use std::collections::VecDeque;

use anyhow::Result;

use super::Setup;
use super::journal::Journal;
use super::live::{HISTORY, Live};
use super::orbit::Orbit;
use crate::case::{Case, Size};
use crate::draw::Mode;
use crate::harness::Target;
use crate::measure::Bench;
use crate::paths::MODES;
use crate::plan::Job;
use crate::results::Estimate;

/// The size at which the window checks pictures.
pub const CHECK_SIZE: Size = Size { width: 320, height: 180 };
/// The rounds of "measure all".
const SURVEY_ROUNDS: usize = 10;

/// What is known of one mode on the present scene.
#[derive(Clone, Debug, Default)]
pub enum Bar {
    #[default]
    Unmeasured,
    Measured(VecDeque<f64>),
    /// It has no comparable figure: two words, and the reason.
    Absent(&'static str, String),
}

impl Bar {
    pub fn frame_ms(&self) -> Option<f64> {
        let Self::Measured(times) = self else { return None };
        Some(Estimate::of(times.iter().copied())?.median)
    }
}

/// "Measure all" in progress. It does one small thing a frame, and interleaves the modes as
/// `bench` does.
struct Survey {
    waiting: Vec<Mode>,
    running: Vec<Live>,
    samples: usize,
}

/// What a frame of the view works with.
pub struct FrameInputs<'a> {
    pub bench: &'a mut Bench,
    pub target: &'a Target,
    pub orbit: &'a Orbit,
    pub max_memory: u64,
}

#[derive(Default)]
pub struct Compare {
    /// The chosen mode, or why it cannot run.
    pub current: Option<Result<Live, (Job, String)>>,
    /// By position in the registry.
    pub bars: [Bar; MODES.len()],
    pub journal: Journal,
    survey: Option<Survey>,
    /// What the bars were measured on.
    scene: Option<(Case, Size, f32)>,
    check_target: Option<Target>,
}

impl Compare {
    pub fn live(&self) -> Option<&Live> {
        self.current.as_ref()?.as_ref().ok()
    }

    /// Frees the scenes, and keeps the figures.
    pub fn suspend(&mut self) {
        (self.current, self.survey) = (None, None);
    }

    /// Starts measuring every mode, or stops.
    pub fn toggle_survey(&mut self) {
        if self.survey.take().is_none() {
            self.bars = Default::default();
            let waiting = MODES.iter().rev().copied().collect();
            self.survey = Some(Survey { waiting, running: Vec::new(), samples: 0 });
        }
    }

    /// How far "measure all" has got, from 0 to 1.
    pub fn survey_progress(&self) -> Option<f32> {
        let survey = self.survey.as_ref()?;
        let prepared = 1.0 - survey.waiting.len() as f32 / MODES.len() as f32;
        Some(
            0.25 * prepared
                + 0.75 * survey.samples as f32
                    / (SURVEY_ROUNDS * survey.running.len().max(1)) as f32,
        )
    }

    /// One frame's work. While `settling`, a slider is being dragged and the old scene stays.
    pub fn update(&mut self, mut inputs: FrameInputs, setup: &Setup, settling: bool) -> Result<()> {
        if self.check_target.is_none() {
            self.check_target = Some(Target::new(&inputs.bench.renderer, CHECK_SIZE)?);
        }
        let scene = (setup.flags.clone(), inputs.target.size, inputs.orbit.zoom);
        if self.scene.as_ref() != Some(&scene) {
            (self.scene, self.bars, self.survey) = (Some(scene), Default::default(), None);
        }
        let job = setup.job(setup.mode);
        let shown = self
            .current
            .as_ref()
            .map(|current| current.as_ref().map_or_else(|(job, _)| job, |live| &live.asked));
        let stale = shown != Some(&job);
        if stale && !(settling && shown.is_some()) {
            self.current = None;
            let started = Live::start(inputs.bench, job.clone(), inputs.target, inputs.max_memory);
            self.current = Some(started.map_err(|error| (job, format!("{error:#}"))));
        } else if let Some(survey) = self.survey.take() {
            self.survey = self.advance(survey, &mut inputs, setup);
            return Ok(());
        }
        self.current = match self.current.take() {
            Some(Ok(mut live)) => {
                let comparable = live.asked == setup.job(setup.mode) && self.survey.is_none();
                Some(match self.time(&mut live, &mut inputs, comparable) {
                    Ok(()) => Ok(live),
                    Err(error) => Err((live.asked, format!("{error:#}"))),
                })
            }
            refused => refused,
        };
        Ok(())
    }

    fn advance(
        &mut self,
        mut survey: Survey,
        inputs: &mut FrameInputs,
        setup: &Setup,
    ) -> Option<Survey> {
        if let Some(mode) = survey.waiting.pop() {
            match Live::start(inputs.bench, setup.job(mode), inputs.target, inputs.max_memory / 2) {
                Ok(Live { held: Some(why), .. }) => *self.bar(mode) = Bar::Absent("too heavy", why),
                Ok(live) => survey.running.push(live),
                Err(error) => *self.bar(mode) = Bar::Absent("unsupported", format!("{error:#}")),
            }
            return Some(survey);
        }
        if survey.samples >= SURVEY_ROUNDS * survey.running.len() {
            return None;
        }
        let unchecked = survey.running.iter().position(|live| !live.is_checked());
        let turn = unchecked.unwrap_or(survey.samples % survey.running.len());
        survey.samples += usize::from(unchecked.is_none());
        if let Err(error) = self.time(&mut survey.running[turn], inputs, unchecked.is_none()) {
            *self.bar(survey.running.remove(turn).asked.mode) =
                Bar::Absent("failed", format!("{error:#}"));
        }
        Some(survey)
    }

    fn time(&mut self, live: &mut Live, inputs: &mut FrameInputs, for_bar: bool) -> Result<()> {
        // The first frame is shown before any checking, so that a key press answers at once.
        if let Some(target) = self.check_target.as_ref().filter(|_| !live.history.is_empty()) {
            live.check_a_little(inputs.bench, target)?;
        }
        let Some((frames, timing)) = live.draw(inputs.target, inputs.orbit)? else { return Ok(()) };
        self.journal.record(live, inputs.target.size, frames, timing);
        match (self.bar(live.asked.mode), &live.complaint, &live.held) {
            _ if !for_bar => {}
            (bar, Some(why), _) => *bar = Bar::Absent("wrong picture", why.clone()),
            (bar, _, Some(why)) => *bar = Bar::Absent("too heavy", why.clone()),
            (Bar::Measured(times), ..) => {
                times.truncate(HISTORY);
                times.push_front(timing.frame_ms);
            }
            (bar, ..) => *bar = Bar::Measured([timing.frame_ms].into()),
        }
        Ok(())
    }

    fn bar(&mut self, mode: Mode) -> &mut Bar {
        &mut self.bars[mode_number(mode)]
    }
}

/// A mode's position in the registry.
pub fn mode_number(mode: Mode) -> usize {
    MODES.iter().position(|&other| other == mode).expect("the window shows only registered modes")
}
