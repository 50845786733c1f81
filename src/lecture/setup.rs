//! What is on show, in the terms of the command line.

use crate::case::{Batch, Case, View};
use crate::draw::{Data, Mode};
use crate::plan::Job;

/// A state of the window that a command line can reproduce.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The view.
    pub view: View,
    /// The mode that Compare shows.
    pub mode: Mode,
    /// The modes in the race.
    pub lanes: Vec<Mode>,
    /// The scene flags.
    pub flags: Case,
}

impl Setup {
    /// The scene as a mode draws it. A mode that is merged only is shown merged, and says so.
    pub fn job(&self, mode: Mode) -> Job {
        let batch =
            if mode.about.data == Data::Instances { Batch::Merged } else { self.flags.batch };
        Job::new(mode, &Case { batch, ..self.flags.clone() })
    }

    /// The arguments that open the window on this state.
    pub fn arguments(&self) -> Vec<String> {
        let mut words = match self.view {
            View::Compare => return self.job(self.mode).case.arguments(),
            View::Step => Vec::new(),
            View::Race => {
                let lanes: Vec<String> = self.lanes.iter().map(Mode::to_string).collect();
                vec!["--mode".into(), lanes.join(",")]
            }
        };
        words.splice(..0, ["--view".into(), self.view.to_string()]);
        words.extend(self.flags.flag_arguments());
        words
    }
}

/// One step of a lesson.
#[derive(Clone, Debug)]
pub struct Slide {
    /// The lesson's number and title, and which step this is.
    pub heading: String,
    /// What to look at.
    pub caption: String,
    /// What is shown.
    pub setup: Setup,
}

/// The steps of all lessons, and the one on show.
#[derive(Clone, Debug)]
pub struct Course {
    /// In order.
    pub slides: Vec<Slide>,
    /// Which is on show.
    pub at: usize,
}
