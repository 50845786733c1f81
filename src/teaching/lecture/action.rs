//! What keys and panels ask for.

use super::appearance::{Blank, Dialog};
use super::benchmark::BenchmarkAction;
use super::compare::CodeTab;
use super::direction::Direction;
use super::lesson::LessonAction;
use super::orbit::Steering;
use super::step::StepAction;
use crate::dataset::case::{CountFlag, Panel, Raster, Setting, View};
use crate::draw::Mode;
use crate::teaching::listing::Language;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Chooses a mode; in Race and Curve, adds or drops it.
    Mode(Mode),
    /// Shows one of the listed cases, by its position.
    Listed(usize),
    Set(Setting),
    Raster(Raster),
    /// Chooses the count along the bottom of the curve.
    Along(CountFlag),
    Cubes(Direction),
    ToggleBatch,
    View(View),
    NextView,
    Pause,
    Restart,
    Steer(Steering),
    MeasureAll,
    /// The race's time for a frame, in milliseconds.
    Budget(f64),
    Step(StepAction),
    ToggleDetail,
    Lesson(LessonAction),
    /// A clicker's button, which moves through a lesson or through Step's indices.
    Clicker(Direction),
    /// Hides everything; `None` shows it again.
    Blank(Option<Blank>),
    Benchmark(BenchmarkAction),
    Panel(Panel),
    ToggleOptions,
    ToggleLargeCode,
    CodeTab(CodeTab),
    ToggleAllLines,
    TogglePanels,
    ToggleTheme,
    /// `None` returns to the normal size.
    TextSize(Option<Direction>),
    ToggleDialog(Dialog),
    CloseDialog,
    Notify(String),
    /// Closes whatever was opened last.
    Escape,
    Host(HostAction),
}

/// An action that reaches outside the lecture.
#[derive(Clone, Debug, PartialEq)]
pub enum HostAction {
    Copy,
    /// Saves the case on show as a program.
    Export(Language),
    SaveResults,
    ToggleFullScreen,
    EnterFullScreen,
    LeaveFullScreen,
    Screenshot,
    LeaveFullScreenOrQuit,
    Quit,
    StartPage,
    ChooseFiles,
}

/// Where panels put what the user asks for. It is carried out when the frame is laid out.
pub type Actions = Vec<Action>;
