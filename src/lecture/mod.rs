//! The lecture window. This file runs the event loop; `room` holds what is on show, and `panels`
//! draws it.

mod canvas;
mod compare;
mod journal;
mod keys;
mod live;
mod orbit;
mod panels;
mod race;
mod room;
mod setup;
mod shell;
mod theme;
mod walk;

use std::time::{Duration, Instant};

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::case::{Api, Size, Theme};
use crate::measure::Bench;
use crate::results::CaseResult;
use crate::scene::SceneCache;
pub use setup::{Course, Setup, Slide};
use shell::Shell;

/// How often a window that is not being drawn looks for a reason to end.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// How the window opens and when it ends.
pub struct Options {
    /// The kind of context; `None` for the best.
    pub api: Option<Api>,
    /// The window's size.
    pub size: Size,
    /// The most that the scenes on show may take.
    pub max_memory: u64,
    /// Whether to wait for the display. The figures leave the wait out either way.
    pub vsync: bool,
    /// The colours.
    pub theme: Theme,
    /// End after this long.
    pub seconds: Option<f64>,
    /// End after this many frames.
    pub frames: Option<u32>,
    /// The lessons to step through, if any.
    pub course: Option<Course>,
    /// The meshes read so far.
    pub scenes: SceneCache,
}

/// The program around the window.
pub trait Owner {
    /// Decides what to show first, now that the context is known; or refuses it.
    fn start(&mut self, bench: &mut Bench) -> Result<Setup>;
    /// Takes a line about the last second, or about a file that was saved.
    fn say(&mut self, line: &str);
    /// Whether to close.
    fn interrupted(&self) -> bool;
}

/// Runs the window until it is closed. Returns the cases visited, also when it ends in an error.
pub fn run(
    events: EventLoop<()>,
    options: Options,
    owner: &mut dyn Owner,
) -> (Vec<CaseResult>, Result<()>) {
    let mut app =
        App { waiting: Some(options), shell: None, owner, visited: Vec::new(), outcome: Ok(()) };
    let ran = events.run_app(&mut app);
    (app.visited, app.outcome.and(ran.map_err(Into::into)))
}

struct App<'a> {
    waiting: Option<Options>,
    shell: Option<Shell>,
    owner: &'a mut dyn Owner,
    visited: Vec<CaseResult>,
    outcome: Result<()>,
}

impl App<'_> {
    fn end_if_failed(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(options) = self.waiting.take() {
            let opened =
                Shell::open(events, options, self.owner).map(|shell| self.shell = Some(shell));
            self.end_if_failed(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(shell) =
            self.shell.as_mut().filter(|shell| !shell.is_over() && !events.exiting())
        {
            let handled = shell.handle(event, self.owner);
            self.end_if_failed(events, handled);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(shell) = &self.shell else { return };
        if shell.is_over() || self.owner.interrupted() {
            return events.exit();
        }
        // A hidden window gets no redraws, so the wait must end by itself.
        let wait = shell.ask_for_frame().unwrap_or(HEARTBEAT);
        events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + wait.min(HEARTBEAT)));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The context must go while the connection to the display is still open.
        self.visited = self.shell.take().map(Shell::close).unwrap_or_default();
    }
}
