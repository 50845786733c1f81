//! The lecture in a window of its own. This file runs the event loop.

mod frame;
mod host;
#[cfg(all(unix, not(target_os = "macos")))]
mod lost_display;

use std::time::{Duration, Instant};

use anyhow::Result;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::gl::Device;
use crate::results::Results;
use crate::teaching::arguments::WindowArgs;
use crate::teaching::lecture::App;
use frame::NativeWindow;
#[cfg(all(unix, not(target_os = "macos")))]
pub use lost_display::on_lost_display;

/// How often a window that is not being drawn looks for a reason to end.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// The program that opened the window.
pub trait WindowOwner {
    /// Starts the lecture now that there is a context, or refuses the context.
    fn start(&mut self, device: Device, egui: &egui::Context) -> Result<App>;
    /// May change the lecture before each frame.
    fn poll(&mut self, app: &mut App);
    /// Takes a line about the last second, or about a file that was saved.
    fn log(&mut self, line: &str);
    /// Takes the results of a benchmark.
    fn report(&mut self, results: &Results);
    /// Whether to close.
    fn interrupted(&self) -> bool;
    /// Is told that the window has closed. On macOS, Cmd+Q ends the process right after this.
    fn closed(&mut self);
}

/// Runs the window until it is closed.
pub fn run(events: EventLoop<()>, args: &WindowArgs, owner: &mut dyn WindowOwner) -> Result<()> {
    let mut handler = EventHandler { args, window: None, owner, outcome: Ok(()) };
    let ran = events.run_app(&mut handler);
    handler.outcome.and(ran.map_err(Into::into))
}

struct EventHandler<'a> {
    args: &'a WindowArgs,
    window: Option<NativeWindow>,
    owner: &'a mut dyn WindowOwner,
    outcome: Result<()>,
}

impl EventHandler<'_> {
    fn end_if_failed(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for EventHandler<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() && !events.exiting() {
            let opened = NativeWindow::open(events, self.args, self.owner);
            let opened = opened.map(|window| self.window = Some(window));
            self.end_if_failed(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let open = self.window.as_mut().filter(|window| !window.is_over() && !events.exiting());
        if let Some(window) = open {
            let handled = window.handle(event, self.owner);
            self.end_if_failed(events, handled);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(window) = &self.window else { return };
        if window.is_over() || self.owner.interrupted() {
            return events.exit();
        }
        // A hidden window gets no redraws, so the wait must end by itself.
        let wait = window.ask_for_frame().map_or(LONGEST_WAIT, |wait| wait.min(LONGEST_WAIT));
        events.set_control_flow(ControlFlow::WaitUntil(Instant::now() + wait));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The context must go while the connection to the display is still open.
        if let Some(window) = self.window.take() {
            window.close(self.owner);
        }
        self.owner.closed();
    }
}
