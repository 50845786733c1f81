//! The frame time of each mode on this scene.

use crate::dataset::case::{Case, Raster, Size};
use crate::draw::Mode;
use crate::measure::plan::Job;
use crate::results::{CaseResult, Status};

/// What is known of one mode on the present scene.
#[derive(Clone, Debug, PartialEq)]
pub enum Bar {
    Unmeasured,
    /// A frame, in milliseconds.
    Time(f64),
    /// It has no figure that can be compared: two words, and the reason.
    Absent(String, String),
}

impl Bar {
    pub fn unsteady() -> Self {
        let why = "its times differ too much here. Close other programs, or use cuberace bench";
        Self::Absent("not steady".into(), why.into())
    }

    pub fn of(result: &CaseResult) -> Self {
        match result.timings() {
            Some(timings) if timings.frame_ms.is_unsteady() => Self::unsteady(),
            Some(timings) => Self::Time(timings.frame_ms.value),
            None => Self::Absent(
                match result.status() {
                    Status::Unsupported => "not available here".into(),
                    status => status.to_string(),
                },
                result.reason().unwrap_or_default().into(),
            ),
        }
    }
}

/// Everything but the mode that a frame's time depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct BarConditions {
    pub flags: Case,
    pub raster: Raster,
    pub size: Size,
    pub zoom: f32,
}

#[derive(Default)]
pub struct Bars {
    /// The modes that the context cannot run on any scene. They get no row.
    pub lacking: Vec<Mode>,
    conditions: Option<BarConditions>,
    by_mode: Vec<(Mode, Bar)>,
    /// Whether they come from one run of "Measure all". The live figure then replaces none.
    measured_together: bool,
}

impl Bars {
    /// Clears the bars if the conditions are new, and says whether they were.
    pub fn set_conditions(&mut self, new: BarConditions) -> bool {
        if self.conditions.as_ref() == Some(&new) {
            return false;
        }
        self.clear();
        self.conditions = Some(new);
        true
    }

    /// Drops every figure.
    pub fn clear(&mut self) {
        *self = Self { lacking: std::mem::take(&mut self.lacking), ..Self::default() };
    }

    /// Drops one mode's figures. What takes its place is not measured together with the rest.
    pub fn forget(&mut self, mode: Mode) {
        self.by_mode.retain(|(other, _)| *other != mode);
        self.measured_together = false;
    }

    /// Takes the live figure of the case on show.
    pub fn record(&mut self, job: &Job, bar: Bar) {
        if !self.measured_together {
            self.by_mode.retain(|(mode, _)| *mode != job.mode);
            self.by_mode.push((job.mode, bar));
        }
    }

    /// Takes the figures of "Measure all".
    pub fn record_together(&mut self, bars: Vec<(Mode, Bar)>) {
        (self.by_mode, self.measured_together) = (bars, true);
    }

    pub fn are_measured_together(&self) -> bool {
        self.measured_together
    }

    pub fn of(&self, mode: Mode) -> &Bar {
        let found = self.by_mode.iter().find(|(other, _)| *other == mode);
        found.map_or(&Bar::Unmeasured, |(_, bar)| bar)
    }
}
