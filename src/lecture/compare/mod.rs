//! The Compare view: the chosen mode running, and bars for the modes measured.

mod bars;
mod visits;

use std::collections::VecDeque;

use egui::TextureId;

use super::canvas::Canvas;
use super::selection::objects;
use crate::gl::Observed;
use crate::measure::Timing;
use crate::plan::Job;
use crate::results::Estimate;
use crate::units;
pub use bars::{Bar, Bars, Conditions};
pub use visits::VisitLog;

/// The samples that the graph shows.
pub const HISTORY: usize = 120;

#[derive(Default)]
pub struct CompareView {
    /// The chosen case, or why it cannot be drawn.
    pub current: Option<Result<ShownCase, String>>,
    pub bars: Bars,
    /// How far "Measure all" has got, from 0 to 1.
    pub measuring_all: Option<f32>,
    pub visits: VisitLog,
    pub canvas: Canvas,
    /// For one object of a scene whose vertices move.
    pub close_up_canvas: Canvas,
}

impl CompareView {
    pub fn shown(&self) -> Option<&ShownCase> {
        self.current.as_ref()?.as_ref().ok()
    }

    pub fn toggle_measure_all(&mut self) {
        self.measuring_all = self.measuring_all.xor(Some(0.0));
    }
}

/// What is known of the case that is being drawn.
pub struct ShownCase {
    /// It may have fewer objects than were asked for.
    pub job: Job,
    /// Why it has fewer, if it has.
    pub held: Option<String>,
    /// One frame's calls.
    pub counted: Observed,
    pub arrays: SceneArrays,
    pub history: VecDeque<Timing>,
    /// What the picture check found wrong; such a case has no figures.
    pub complaint: Option<String>,
    pub picture: Option<TextureId>,
    pub close_up: Option<TextureId>,
}

/// The program's own copy of a scene.
#[derive(Clone, Copy, Default)]
pub struct SceneArrays {
    pub vertex_bytes: u64,
    pub index_bytes: u64,
    /// 0 if the objects' positions are part of the vertices.
    pub translation_bytes: u64,
    pub vertices_move: bool,
    pub objects_move: bool,
}

impl ShownCase {
    pub fn new(job: Job, counted: Observed, arrays: SceneArrays) -> Self {
        let (history, picture, close_up) = (VecDeque::new(), None, None);
        Self { job, held: None, counted, arrays, history, complaint: None, picture, close_up }
    }

    /// `vbo, merged, 20 cubes`.
    pub fn name(&self) -> String {
        let case = &self.job.case;
        format!("{}, {}, {}", case.mode, case.batch, objects(&case.mesh, case.cubes.0))
    }

    pub fn record(&mut self, timing: Timing) {
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(timing);
    }

    /// The medians of the last second or so.
    pub fn recent(&self) -> Option<Timing> {
        let median = |part: fn(&Timing) -> f64| {
            Some(Estimate::of(self.history.iter().rev().take(30).map(part))?.median)
        };
        let (frame_ms, submit_ms) = (median(|t| t.frame_ms)?, median(|t| t.submit_ms)?);
        self.complaint.is_none().then_some(Timing { frame_ms, submit_ms, ..Timing::default() })
    }

    /// The rate of triangles, or of vertices where there are no triangles, in words.
    pub fn rate(&self, frame_ms: f64) -> String {
        let totals = self.counted.totals;
        let (count, what) = match totals.triangles {
            0 => (totals.vertices, "vertices"),
            triangles => (triangles, "triangles"),
        };
        format!("{} {what}/s", units::short(count as f64 * 1e3 / frame_ms))
    }

    /// What its bar shows.
    pub fn bar(&self) -> Bar {
        match (&self.complaint, &self.held) {
            (Some(why), _) => Bar::Absent("wrong picture".into(), why.clone()),
            (_, Some(why)) => Bar::Absent("too heavy".into(), why.clone()),
            _ => self.recent().map_or(Bar::Unmeasured, |timing| Bar::Time(timing.frame_ms)),
        }
    }
}
