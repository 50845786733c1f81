//! Everything that is on show, and what keys and buttons do to it.

use std::time::{Duration, Instant};

use anyhow::Result;
use egui_glow::Painter;

use super::canvas::Canvas;
use super::compare::{Compare, FrameInputs};
use super::keys::{Action, Direction};
use super::orbit::Orbit;
use super::race::Race;
use super::walk::Walk;
use super::{Course, Setup, theme};
use crate::case::{Batch, Case, Cubes, Theme, Value, View};
use crate::draw::Mode;
use crate::measure::Bench;
use crate::paths::MODES;
use crate::units::{counted, grouped, rounded};

const NOTICE_TIME: Duration = Duration::from_secs(4);
/// More than this takes too long to fill between two frames.
const MOST_MEMORY: u64 = 2 << 30;

pub struct Room {
    pub setup: Setup,
    pub course: Option<Course>,
    pub theme: Theme,
    pub text_zoom: f32,
    pub panels_hidden: bool,
    pub options_open: bool,
    pub help_open: bool,
    /// Whether a slider is being dragged, so that its value is not worth building yet.
    pub settling: bool,
    pub orbit: Orbit,
    pub canvas: Canvas,
    pub compare: Compare,
    pub race: Race,
    /// The Step view's case, and its walk or why it has none.
    pub walk: Option<(Case, Result<Walk>)>,
    pub walk_orbit: Orbit,
    pub playing: bool,
    pub bench: Bench,
    max_memory: u64,
    notice: Option<(String, Instant)>,
}

impl Room {
    pub fn new(
        bench: Bench,
        setup: Setup,
        course: Option<Course>,
        theme: Theme,
        max_memory: u64,
        painter: &mut Painter,
    ) -> Self {
        Self {
            setup,
            playing: course.is_some(),
            course,
            theme,
            text_zoom: 1.0,
            panels_hidden: false,
            options_open: false,
            help_open: false,
            settling: false,
            orbit: Orbit::default(),
            canvas: Canvas::new(painter),
            compare: Compare::default(),
            race: Race::new(painter),
            walk: None,
            walk_orbit: Orbit::default(),
            bench,
            max_memory: max_memory.min(MOST_MEMORY),
            notice: None,
        }
    }

    /// Does the present view's work for one frame, and frees what the others hold.
    pub fn update(&mut self, elapsed: Duration, painter: &mut Painter) -> Result<()> {
        self.orbit.advance(elapsed);
        self.bench.renderer.scene_colors.set(theme::scene_colors(self.theme));
        if self.setup.view != View::Compare {
            self.compare.suspend();
        }
        if self.setup.view != View::Race {
            self.race.reset();
        }
        let (bench, orbit, max_memory) = (&mut self.bench, &self.orbit, self.max_memory);
        match self.setup.view {
            View::Compare => match self.canvas.target(&bench.renderer, painter)? {
                Some(target) => self.compare.update(
                    FrameInputs { bench, target, orbit, max_memory },
                    &self.setup,
                    self.settling,
                ),
                None => Ok(()),
            },
            View::Race => self.race.update(bench, &self.setup, orbit, max_memory, painter),
            View::Step => {
                self.playing = self.playing && self.walk().is_ok_and(|walk| walk.play(elapsed));
                Ok(())
            }
        }
    }

    /// The walk for the present flags.
    pub fn walk(&mut self) -> Result<&mut Walk, String> {
        let case = Walk::case_for(&self.setup.flags);
        self.walk.take_if(|(shown, _)| *shown != case);
        let (_, walk) = self
            .walk
            .get_or_insert_with(|| (case.clone(), Walk::new(&mut self.bench.scenes, &case)));
        walk.as_mut().map_err(|error| error.to_string())
    }

    pub fn act(&mut self, action: Action, context: &egui::Context) {
        let view = self.setup.view;
        match action {
            Action::Mode(number) => {
                MODES.get(number).into_iter().for_each(|&mode| self.choose(mode))
            }
            Action::Cubes(direction) => {
                self.setup.flags.cubes = next_count(self.setup.flags.cubes, direction)
            }
            Action::Batch => {
                let merged = self.setup.flags.batch == Batch::Merged;
                self.setup.flags.batch = if merged { Batch::PerObject } else { Batch::Merged };
            }
            Action::View(view) => self.setup.view = view,
            Action::NextView => {
                self.setup.view = View::choices()[(view as usize + 1) % View::choices().len()]
            }
            Action::Pause if view == View::Step => {
                self.playing = !self.playing;
                let (playing, walk) = (self.playing, self.walk());
                walk.into_iter()
                    .filter(|walk| playing && walk.read == walk.indices.len())
                    .for_each(|walk| walk.go_to(0));
            }
            Action::Pause => self.orbit.paused = !self.orbit.paused,
            Action::Step(direction) => {
                self.playing = false;
                if let Ok(walk) = self.walk() {
                    walk.go_to(direction.from(walk.read));
                }
            }
            Action::Restart => self.restart(),
            Action::MeasureAll if view == View::Compare => self.compare.toggle_survey(),
            Action::Options => self.options_open = !self.options_open,
            Action::CopyCommand => {
                context.copy_text(self.command());
                self.notify(format!("Copied: {}", self.command()));
            }
            Action::Slide(direction) => self.turn_slide(direction),
            Action::Zoom(None) => self.text_zoom = 1.0,
            Action::Zoom(Some(Direction::Forward)) => {
                self.text_zoom = (self.text_zoom + 0.1).min(1.6)
            }
            Action::Zoom(Some(Direction::Back)) => self.text_zoom = (self.text_zoom - 0.1).max(0.6),
            Action::Theme => {
                self.theme = if self.theme == Theme::Dark { Theme::Light } else { Theme::Dark }
            }
            Action::Panels => self.panels_hidden = !self.panels_hidden,
            Action::Help => self.help_open = !self.help_open,
            // The rest are the window's own, or mean nothing in this view.
            Action::MeasureAll
            | Action::FullScreen
            | Action::Screenshot
            | Action::Escape
            | Action::Quit => {}
        }
    }

    fn restart(&mut self) {
        (self.orbit, self.walk_orbit, self.walk) = (Orbit::default(), Orbit::default(), None);
        self.race.reset();
    }

    fn choose(&mut self, mode: Mode) {
        let lanes = &self.setup.lanes;
        let leaving = self.setup.view == View::Race && lanes.contains(&mode);
        match self.refusal(mode, &self.setup.flags.clone()) {
            _ if leaving && self.setup.lanes.len() == 1 => {}
            _ if leaving => self.setup.lanes.retain(|&lane| lane != mode),
            Some(why) => self.notify(format!("{mode}: {why}")),
            None if self.setup.view == View::Race => {
                let racing = |lane: &Mode| *lane == mode || self.setup.lanes.contains(lane);
                self.setup.lanes = MODES.iter().copied().filter(racing).collect();
            }
            None => self.setup.mode = mode,
        }
    }

    fn turn_slide(&mut self, direction: Direction) {
        let Some(course) = &mut self.course else { return };
        course.at = direction.from(course.at).min(course.slides.len() - 1);
        self.setup = course.slides[course.at].setup.clone();
        (self.walk, self.walk_orbit, self.playing) = (None, Orbit::default(), true);
    }

    /// Why a mode cannot draw a scene on this context, if it cannot.
    pub fn refusal(&mut self, mode: Mode, flags: &Case) -> Option<String> {
        let job = Setup { flags: flags.clone(), ..self.setup.clone() }.job(mode);
        match self.bench.mesh_stats(&job) {
            Ok(mesh) => {
                job.possible(self.bench.capabilities(), mesh).err().map(|why| why.to_string())
            }
            Err(error) => Some(format!("{error:#}")),
        }
    }

    /// The command line that reproduces what is on show.
    pub fn command(&self) -> String {
        let (mut words, api) = (self.setup.arguments(), self.bench.capabilities().api);
        if api != crate::case::Api::Compat {
            words.extend(["--api".into(), api.to_string()]);
        }
        // A list of modes needs no quotes, and reads better without.
        let quoted = |word: &String| match word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || ",-".contains(c))
        {
            true => word.clone(),
            false => shlex::try_quote(word).map_or(word.clone(), Into::into),
        };
        format!("cuberace {}", words.iter().map(quoted).collect::<Vec<_>>().join(" "))
    }

    pub fn notify(&mut self, text: String) {
        self.notice = Some((text, Instant::now()));
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice
            .as_ref()
            .filter(|(_, since)| since.elapsed() < NOTICE_TIME)
            .map(|(text, _)| text.as_str())
    }

    /// What is on show, and its figures if it has any.
    pub fn status(&self) -> (String, Option<String>) {
        match (self.setup.view, self.compare.live(), &self.walk) {
            (View::Compare, ..) if self.compare.survey_progress().is_some() => {
                ("measuring all modes".into(), None)
            }
            (View::Compare, Some(live), _) => {
                let case = &live.prepared.scene.case;
                let held = if live.held.is_some() { " (held)" } else { "" };
                let size = self.canvas.size().unwrap_or_default();
                let cubes = counted(case.cubes.0.into(), "cube");
                let figures = live.recent().map(|timing| {
                    let [frame, submit] = [timing.frame_ms, timing.submit_ms].map(rounded);
                    format!("{frame} ms, submit {submit} ms, {}", live.rate(timing.frame_ms))
                });
                (format!("{}, {}, {cubes}{held}, {size}", case.mode, case.batch), figures)
            }
            (View::Compare, None, _) => (format!("{}, not drawn", self.setup.mode), None),
            (View::Step, _, Some((case, Ok(walk)))) => (
                format!(
                    "step, {} as {}, {} of {}",
                    case.mesh,
                    case.primitive,
                    walk.read,
                    walk.indices.len()
                ),
                None,
            ),
            (View::Step, ..) => ("step, not drawn".into(), None),
            (View::Race, ..) => {
                let racing = self.race.lanes.iter().filter(|lane| lane.out.is_none());
                let counts: Vec<_> = racing
                    .map(|lane| format!("{} {}", lane.job.mode, grouped(lane.count().into())))
                    .collect();
                (
                    format!("race, cubes in {} ms", rounded(self.race.budget_ms)),
                    Some(counts.join("; ")),
                )
            }
        }
    }
}

impl Direction {
    fn from(self, position: usize) -> usize {
        if self == Self::Forward { position + 1 } else { position.saturating_sub(1) }
    }
}

/// The next count on the ladder 1, 2, 5, 10, 20, 50 and so on.
fn next_count(Cubes(count): Cubes, direction: Direction) -> Cubes {
    let mut ladder =
        (0..8).flat_map(|power| [1, 2, 5].map(|step| (step * 10u32.pow(power)).min(Cubes::MAX)));
    Cubes(match direction {
        Direction::Forward => ladder.find(|&step| step > count).unwrap_or(Cubes::MAX),
        Direction::Back => ladder.rfind(|&step| step < count).unwrap_or(1),
    })
}
