//! The frame times that can be set side by side: each mode on this scene, and the case before.

use itertools::Itertools;

use crate::dataset::case::{Case, Flag, Raster, Setting, Size};
use crate::draw::Mode;
use crate::measure::plan::Job;
use crate::results::CaseResult;
use crate::teaching::lecture::selection::objects;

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
                result.status().to_string(),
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

struct TimedBar {
    job: Job,
    raster: Raster,
    frame_ms: f64,
}

#[derive(Default)]
pub struct Bars {
    /// The modes that the context cannot run on any scene. They get no row.
    pub lacking: Vec<Mode>,
    conditions: Option<BarConditions>,
    by_mode: Vec<(Mode, Bar)>,
    /// Whether they come from one run of "Measure all". The live figure then replaces none.
    measured_together: bool,
    latest: Option<TimedBar>,
    /// The last case that was timed on another scene.
    before: Option<TimedBar>,
}

impl Bars {
    /// Clears the bars if the conditions are new, and says whether they were.
    pub fn set_conditions(&mut self, new: BarConditions) -> bool {
        if self.conditions.as_ref() == Some(&new) {
            return false;
        }
        let old = self.take();
        let same_picture = |old: &BarConditions| (old.size, old.zoom) == (new.size, new.zoom);
        if old.conditions.as_ref().is_some_and(same_picture) {
            self.before = old.latest.or(old.before);
        }
        self.conditions = Some(new);
        true
    }

    /// Drops every figure.
    pub fn clear(&mut self) {
        self.take();
    }

    fn take(&mut self) -> Self {
        let lacking = std::mem::take(&mut self.lacking);
        std::mem::replace(self, Self { lacking, ..Self::default() })
    }

    /// Drops one mode's figures. What takes its place is not measured together with the rest.
    pub fn forget(&mut self, mode: Mode) {
        self.by_mode.retain(|(other, _)| *other != mode);
        self.latest.take_if(|bar| bar.job.mode == mode);
        self.before.take_if(|bar| bar.job.mode == mode);
        self.measured_together = false;
    }

    /// Takes the live figure of the case on show.
    pub fn record(&mut self, job: &Job, bar: Bar) {
        if let (&Bar::Time(frame_ms), Some(conditions)) = (&bar, &self.conditions) {
            let now = TimedBar { job: job.clone(), raster: conditions.raster, frame_ms };
            // After a change of mode, the case before is the one that has its own bar here.
            if self.latest.replace(now).is_some_and(|latest| latest.job != *job) {
                self.before = None;
            }
        }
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

    /// The case before `now`: how it differs, its mode, and its frame time.
    pub fn before(&self, now: &Job) -> Option<(String, Mode, f64)> {
        let (TimedBar { job, raster, frame_ms }, conditions) =
            (self.before.as_ref()?, self.conditions.as_ref()?);
        let differs = |&&flag: &&Flag| {
            job.case.get(flag) != now.case.get(flag) && !job.unused_flags().contains(&flag)
        };
        let flags = Flag::ALL.iter().filter(differs).map(|&flag| match job.case.get(flag) {
            Setting::Batch(batch) => batch.name(),
            Setting::Cubes(cubes) => objects(&job.case.mesh, cubes.0),
            setting => format!("{flag} {setting}"),
        });
        let mode = (job.mode != now.mode).then(|| job.mode.to_string());
        let raster = (*raster != conditions.raster).then(|| format!("raster {raster}"));
        let differences = mode.into_iter().chain(flags).chain(raster).join(", ");
        (!differences.is_empty()).then_some((differences, job.mode, *frame_ms))
    }
}
