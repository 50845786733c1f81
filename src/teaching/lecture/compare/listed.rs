//! The cases that a step or a list names, and their bars. They are measured together, in rounds, at
//! the size of `bench`.

use itertools::Itertools;

use super::bars::Bar;
use crate::dataset::case::{Flag, Raster, Setting};
use crate::measure::plan::Job;
use crate::results::{CaseResult, PerFrame};
use crate::teaching::lecture::selection::objects;
use crate::units::{bytes, counted, rounded};

/// Each job with each raster.
#[derive(Clone, Debug, PartialEq)]
pub struct ListedCases {
    pub jobs: Vec<Job>,
    pub rasters: Vec<Raster>,
}

impl ListedCases {
    /// In the order of their bars.
    pub fn each(&self) -> Vec<(Job, Raster)> {
        let all = self.rasters.iter().cartesian_product(&self.jobs);
        all.map(|(&raster, job)| (job.clone(), raster)).collect()
    }

    /// For each, its mode and what tells it from the others.
    pub fn names(&self) -> Vec<String> {
        let uses = |job: &Job, flag| !job.unused_flags().contains(&flag);
        let differs = |&&flag: &&Flag| {
            !self
                .jobs
                .iter()
                .filter(|job| uses(job, flag))
                .map(|job| job.case.get(flag))
                .all_equal()
        };
        let name = |(job, raster): (Job, Raster)| {
            let flags = Flag::ALL.iter().filter(differs).filter(|&&flag| uses(&job, flag));
            let flags = flags.map(|&flag| match job.case.get(flag) {
                Setting::Batch(batch) => batch.name(),
                Setting::Cubes(cubes) => objects(&job.case.mesh, cubes.0),
                setting => format!("{flag} {setting}"),
            });
            let raster = (self.rasters.len() > 1).then(|| format!("raster {raster}"));
            [job.mode.to_string()].into_iter().chain(flags).chain(raster).join(", ")
        };
        self.each().into_iter().map(name).collect()
    }
}

/// What was measured of one case.
pub struct ListedBar {
    pub bar: Bar,
    pub per_frame: Option<PerFrame>,
    /// How many times as fast as the slowest it is, if it is clearly faster.
    pub speedup: Option<f64>,
}

impl ListedBar {
    /// One for each case of a run.
    pub fn all(results: &[CaseResult]) -> Vec<Self> {
        let steady = |result: &'_ CaseResult| {
            result.timings().filter(|it| !it.frame_ms.is_unsteady()).cloned()
        };
        let slowest = results
            .iter()
            .filter_map(steady)
            .max_by(|a, b| a.frame_ms.value.total_cmp(&b.frame_ms.value));
        let bar = |result: &CaseResult| {
            let speedup = steady(result)
                .zip(slowest.as_ref())
                .map(|(own, slowest)| own.speedup_over(slowest));
            let speedup = speedup.filter(|it| it.is_distinct()).map(|it| it.value);
            Self { bar: Bar::of(result), per_frame: result.per_frame, speedup }
        };
        results.iter().map(bar).collect()
    }

    /// `0.708 ms`, or why it has no time.
    pub fn time(&self) -> String {
        match &self.bar {
            Bar::Time(ms) => format!("{} ms", rounded(*ms)),
            Bar::Absent(what, _) => what.clone(),
            Bar::Unmeasured => String::new(),
        }
    }

    /// `20,012 calls · 120 kB`.
    pub fn counts(&self) -> Option<String> {
        let frame = self.per_frame?;
        Some(format!("{} · {}", counted(frame.gl_calls, "call"), bytes(frame.bytes_sent)))
    }
}

/// Every list that has been measured, so that a step has the same figures on the way back.
#[derive(Default)]
pub struct Listed {
    measured: Vec<(ListedCases, Vec<ListedBar>)>,
    /// How far the run has got, from 0 to 1, if one is under way.
    pub progress: Option<f32>,
}

impl Listed {
    pub fn bars_of(&self, cases: &ListedCases) -> Option<&[ListedBar]> {
        self.measured.iter().find(|(other, _)| other == cases).map(|(_, bars)| &bars[..])
    }

    pub fn record(&mut self, cases: ListedCases, bars: Vec<ListedBar>) {
        self.measured.push((cases, bars));
    }

    pub fn forget(&mut self, cases: &ListedCases) {
        self.measured.retain(|(other, _)| other != cases);
    }
}
