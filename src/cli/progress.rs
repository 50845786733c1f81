//! The progress bar, and Ctrl-C.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::measure::Watcher;

const STEPS: u64 = 100;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Turns the first Ctrl-C into a request to wrap up; a second one ends the program at once.
pub fn catch_interrupt() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // If no handler can be set, Ctrl-C keeps its usual meaning.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
    });
}

/// Whether Ctrl-C has been pressed.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A bar on standard error, drawn only on a terminal and only between samples.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn start() -> Self {
        catch_interrupt();
        let style = ProgressStyle::with_template("{bar:40} {percent:>3}%  {msg}")
            .expect("a valid template");
        Self(ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear))
    }
}

impl Watcher for Progress {
    fn progress(&self, doing: &str, done: f64) {
        // A terminal that redraws takes CPU time from the measurement, so it is told little.
        let position = (done * STEPS as f64) as u64;
        if position != self.0.position() || doing != self.0.message() {
            self.0.set_position(position);
            self.0.set_message(doing.to_owned());
        }
    }

    fn interrupted(&self) -> bool {
        interrupted()
    }
}
