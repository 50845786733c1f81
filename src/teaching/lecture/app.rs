//! The lecture as a host sees it: make it, call it once a frame, and let it measure in between.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context as _, Result};
use egui::{Context, Event, FocusDirection, InputState, Ui};

use super::action::{Action, HostAction};
use super::benchmark::BenchmarkAction;
use super::compare::VisitLog;
use super::graphics::Graphics;
use super::host::Host;
use super::lesson::{LessonAction, Lessons};
use super::panels::{self, Environment};
use super::selection::{Argument, Selection};
use super::state::AppState;
use super::status::StatusLine;
use super::support::Support;
use super::{keys, link, theme};
use crate::dataset::case::{MeshName, Setting, Size, View};
use crate::dataset::scene::SceneCache;
use crate::gl::{Device, Fault};
use crate::measure::Bench;
use crate::measure::arguments::single_job;
use crate::paths::MODES;
use crate::teaching::arguments::{LessonChoice, Place, WindowArgs};
use crate::teaching::export::{self, Export};
use crate::teaching::lessons::{self, Lesson};
use crate::teaching::listing::Language;

/// The frames that it takes to show what a key or a click has done.
const FRAMES_TO_ANSWER: u32 = 2;

/// The lecture, running on one context.
pub struct App {
    pub(super) state: AppState,
    graphics: Graphics,
    status: StatusLine,
    /// egui's time at the last frame.
    last_time: Option<f64>,
    /// Whether a text field or an open menu had the keys when the last frame ended.
    keys_taken: bool,
    /// The frames since the user last did anything but move the pointer.
    idle_frames: u32,
}

/// A lecture without its context: what was chosen, what was measured, and the models.
pub struct Suspended {
    state: AppState,
    scenes: SceneCache,
}

impl App {
    /// Opens on what the arguments ask for, or refuses what the context cannot draw. The models
    /// that they name must be in `bench`, and lessons from files are left to
    /// [`open_lessons`](Self::open_lessons). Call it before egui's first frame.
    pub fn new(mut args: WindowArgs, mut bench: Bench, egui: &Context) -> Result<Self> {
        let support = Support { capabilities: bench.capabilities(), scenes: &bench.scenes };
        let selection = Selection::new(&args, support);
        if args.view == View::Compare && args.lesson.is_none() && selection.lists.is_empty() {
            // What was asked for by name is refused by name, not swapped for something else.
            single_job(&mut args.scene.0, &mut bench)?;
        }
        let lessons = Lessons::new(lessons::built_in(&mut bench.scenes)?);
        let state = AppState::new(selection, lessons, &args);
        let mut app = Self::with_state(state, bench, egui);
        if let Some(LessonChoice { path: None, place }) = args.lesson {
            app.apply(Action::Lesson(app.state.lessons.find(place)?));
            app.follow_lesson_flags(&args);
        }
        Ok(app)
    }

    fn with_state(mut state: AppState, bench: Bench, egui: &Context) -> Self {
        theme::install(egui);
        let lacking = MODES.iter().filter(|mode| mode.runs_on(bench.capabilities()).is_err());
        state.compare.bars.lacking = lacking.copied().collect();
        let graphics = Graphics::new(bench);
        let (status, last_time, keys_taken, idle_frames) = Default::default();
        Self { state, graphics, status, last_time, keys_taken, idle_frames }
    }

    /// Lets go of a context that was lost. A benchmark in progress ends with what it has.
    pub fn suspend(mut self, host: &mut dyn Host) -> Suspended {
        let scenes = self.graphics.release(&mut self.state, host);
        Suspended { state: self.state, scenes }
    }

    /// Goes on with a new context.
    pub fn resume(suspended: Suspended, mut bench: Bench, egui: &Context) -> Self {
        bench.scenes = suspended.scenes;
        Self::with_state(suspended.state, bench, egui)
    }

    /// One frame: takes the keys, draws the scenes off screen, and lays the panels out.
    /// The host must then bind its own framebuffer and paint. After an error, which is a
    /// [`Fault::ContextLost`] or a picture that cannot be made, the app cannot go on as it is.
    pub fn frame(&mut self, ui: &mut Ui, host: &mut dyn Host) -> Result<()> {
        let egui = ui.ctx().clone();
        // egui lays a frame out twice when something in it is new.
        if egui.current_pass_index() == 0 {
            self.idle_frames = if egui.input(is_in_use) { 0 } else { self.idle_frames + 1 };
            self.take_keys(&egui, host);
            self.work(egui.input(|input| input.time), host)?;
        }
        panels::set_appearance(ui, &self.state);
        let bench = &self.graphics.bench;
        let environment = Environment {
            support: Support { capabilities: bench.capabilities(), scenes: &bench.scenes },
            driver: &bench.renderer.device.driver,
            is_window: host.is_window(),
        };
        for action in panels::show(ui, &self.state, environment) {
            self.perform(action, &egui, host);
        }
        self.keys_taken = egui.text_edit_focused() || egui.any_popup_open();
        egui.request_repaint_after(self.frame_interval());
        Ok(())
    }

    /// Measures a little, if there is anything to measure. The host calls it before each frame. While
    /// it returns true, the host calls it again in place of that frame, unless the user does more than
    /// move the pointer. So no sample shares the GPU with a frame. An error is as for [`frame`](Self::frame).
    pub fn measure(&mut self) -> Result<bool> {
        if !self.wants_to_measure() {
            return Ok(false);
        }
        self.check_context()?;
        self.graphics.measure(&mut self.state)
    }

    fn wants_to_measure(&self) -> bool {
        self.idle_frames >= FRAMES_TO_ANSWER && self.graphics.wants_to_measure(&self.state)
    }

    /// Whether Compare shows a case that has yet to get its first figures.
    pub fn awaits_figures(&self) -> bool {
        let shown = self.state.compare.shown().filter(|_| self.state.times_the_picture());
        self.state.compare.listed.progress.is_some()
            || shown.is_some_and(|shown| shown.history.is_empty() && shown.complaint.is_none())
    }

    /// The least time from one call of `measure` or `frame` to the next.
    pub fn frame_interval(&self) -> Duration {
        if self.wants_to_measure() { Duration::ZERO } else { Duration::from_millis(16) }
    }

    /// The context.
    pub fn device(&self) -> &Device {
        &self.graphics.bench.renderer.device
    }

    /// The cases that Compare shows, now and later. The log outlives the app.
    pub fn visits(&self) -> VisitLog {
        self.state.compare.visits.clone()
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, text: String) {
        self.state.notify(text);
    }

    /// Says that no frames were drawn for a while, as in a hidden tab. A comparison that is under
    /// way then repeats its round.
    pub fn discard_round(&mut self, pause: Duration) {
        self.graphics.discard_round(pause);
    }

    /// Reads an OBJ file, which may be a new version of one that is open.
    pub fn add_model(&mut self, name: &Path, contents: &[u8]) -> Result<()> {
        self.graphics.bench.scenes.add_model(name, contents)?;
        self.graphics.forget_scenes(&mut self.state);
        self.state.step.restart();
        Ok(())
    }

    /// Whether a model is on show, or is a part of the lesson that is.
    pub fn uses_model(&self, name: &Path) -> bool {
        self.state.selection.flags.mesh == MeshName::File(name.into())
            || self.state.lessons.uses_model(name)
    }

    /// Makes a model that is open the mesh. A slide, which would cover it, is closed.
    pub fn show_model(&mut self, name: &Path) {
        if self.state.lessons.shows_slide() {
            self.apply(Action::Lesson(LessonAction::Close));
        }
        self.apply(Action::Set(Setting::Mesh(MeshName::File(name.into()))));
    }

    /// Opens a place in the lessons that `args` name, which replace the others. Their models must
    /// be open.
    pub fn open_lessons(
        &mut self,
        lessons: Vec<Lesson>,
        place: Place,
        args: &WindowArgs,
    ) -> Result<()> {
        let start = lessons::find(&lessons, place)?;
        let paths =
            vec![args.lesson.as_ref().and_then(|choice| choice.path.clone()); lessons.len()];
        self.set_lessons(lessons, paths, Some(start));
        self.follow_lesson_flags(args);
        Ok(())
    }

    /// Replaces the lessons. `paths` says where each is from, unless it is built in, and `start`
    /// has the positions of the lesson and of the part to open, if one is to be opened.
    pub fn set_lessons(
        &mut self,
        lessons: Vec<Lesson>,
        paths: Vec<Option<PathBuf>>,
        start: Option<(usize, usize)>,
    ) {
        self.state.lessons = Lessons::new(lessons).with_paths(paths);
        if let Some((lesson, part)) = start {
            self.apply(Action::Lesson(LessonAction::Open { lesson, part }));
        }
    }

    /// Carries out `--next` and `--own-scene`, once the place that `--lesson` names is open.
    pub fn follow_lesson_flags(&mut self, args: &WindowArgs) {
        let Bench { renderer, scenes, .. } = &mut self.graphics.bench;
        link::follow(&mut self.state, args, &renderer.device.capabilities, scenes);
    }

    /// The flags that return to what is on show.
    pub fn link(&self) -> Vec<Argument> {
        link::arguments(&self.state, self.device().driver.api)
    }

    /// The slide, the question or the caption on show, as plain text.
    pub fn lesson_text(&self) -> Option<String> {
        self.state.lessons.text()
    }

    fn take_keys(&mut self, egui: &Context, host: &mut dyn Host) {
        if self.keys_taken {
            return;
        }
        // Tab and the arrows are the lecture's; a button that had the focus would take Space too.
        egui.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.stop_text_input();
        });
        for event in egui.input(|input| input.events.clone()) {
            if let Some(action) = keys::action(&event, &self.state) {
                self.perform(action, egui, host);
            }
        }
    }

    fn work(&mut self, time: f64, host: &mut dyn Host) -> Result<()> {
        let seconds = self.last_time.replace(time).map_or(0.0, |last| time - last);
        let elapsed = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        // Behind a blank screen, Step waits for the class to look again.
        if self.state.appearance.blank.is_none() {
            self.state.advance(elapsed, &mut self.graphics.bench.scenes);
        }
        self.check_context()?;
        self.graphics.update(&mut self.state, host)?;
        self.status.update(&self.state, elapsed, host);
        Ok(())
    }

    /// Any other error by now is from painting the panels, and must not be blamed on a path.
    fn check_context(&self) -> Result<()> {
        match self.device().check() {
            Err(lost @ Fault::ContextLost) => Err(lost.into()),
            _ => Ok(()),
        }
    }

    fn apply(&mut self, action: Action) -> Option<HostAction> {
        let Bench { renderer, scenes, .. } = &mut self.graphics.bench;
        self.state.apply(action, &renderer.device.capabilities, scenes)
    }

    /// Saves the case on show as a program, and says where.
    fn export(&mut self, language: Language, host: &mut dyn Host) -> Result<String> {
        let job = &self.state.compare.shown().context("no case is on show")?.job;
        let capabilities = &language.context(self.graphics.bench.capabilities());
        let (file_name, size) = (&export::file_name(job, language), Size::default());
        let export = Export { job, capabilities, size, file_name };
        host.save(file_name, export.program(&mut self.graphics.bench.scenes)?.as_bytes())
    }

    fn perform(&mut self, action: Action, egui: &Context, host: &mut dyn Host) {
        if let Action::Benchmark(BenchmarkAction::Open(kind)) = action
            && host.run_benchmark(kind)
        {
            return;
        }
        let Some(action) = self.apply(action) else { return };
        match action {
            HostAction::Copy => {
                let text = host.text_to_copy(&self.link());
                self.notify(format!("Copied: {text}"));
                egui.copy_text(text);
            }
            HostAction::Export(language) => {
                let outcome = self.export(language, host);
                self.notify(outcome.map_or_else(
                    |why| format!("Cannot save it: {why:#}"),
                    |place| format!("Saved {place}"),
                ));
            }
            HostAction::SaveResults => self.state.benchmark.save(host),
            HostAction::ToggleFullScreen => host.set_full_screen(!host.is_full_screen()),
            HostAction::Screenshot => host.take_screenshot(),
            HostAction::EnterFullScreen => host.set_full_screen(true),
            HostAction::LeaveFullScreen | HostAction::LeaveFullScreenOrQuit
                if host.is_full_screen() =>
            {
                host.set_full_screen(false)
            }
            HostAction::LeaveFullScreenOrQuit | HostAction::Quit if host.is_window() => host.quit(),
            HostAction::LeaveFullScreen | HostAction::LeaveFullScreenOrQuit | HostAction::Quit => {}
            HostAction::StartPage => host.quit(),
            HostAction::ChooseFiles => host.choose_files(),
        }
    }
}

/// Whether an event needs a frame at once. One that only moves the pointer can wait.
pub fn is_urgent(event: &Event) -> bool {
    !matches!(event, Event::PointerMoved(_) | Event::MouseMoved(_) | Event::PointerGone)
}

fn is_in_use(input: &InputState) -> bool {
    input.events.iter().any(is_urgent) || input.pointer.any_down() || input.is_scrolling()
}
