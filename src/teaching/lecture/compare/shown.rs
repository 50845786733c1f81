//! The case that Compare is drawing, and its figures.

use std::collections::VecDeque;

use egui::TextureId;

use super::bars::Bar;
use crate::gl::Observed;
use crate::measure::FrameTimes;
use crate::measure::plan::Job;
use crate::results::Estimate;
use crate::teaching::lecture::selection::objects;
use crate::units;

/// The samples that the graph shows.
pub const HISTORY: usize = 120;
/// Those that the figures come from.
const RECENT: usize = 30;

/// What is known of the case that is being drawn.
pub struct ShownCase {
    /// It may have fewer objects than were asked for.
    pub job: Job,
    /// Why it has fewer, if it has.
    pub held: Option<String>,
    /// One frame's calls.
    pub counted: Observed,
    pub arrays: SceneArrays,
    pub history: VecDeque<FrameTimes>,
    /// Whether the picture stands still for that.
    pub is_being_measured: bool,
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
        let (held, history, is_being_measured, complaint, picture, close_up) = Default::default();
        Self {
            job,
            held,
            counted,
            arrays,
            history,
            is_being_measured,
            complaint,
            picture,
            close_up,
        }
    }

    /// `vbo, merged, 20 cubes`.
    pub fn name(&self) -> String {
        let case = &self.job.case;
        format!("{}, {}, {}", case.mode, case.batch.name(), objects(&case.mesh, case.cubes.0))
    }

    pub fn record(&mut self, times: FrameTimes) {
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(times);
    }

    fn recent_samples(&self) -> impl Iterator<Item = &FrameTimes> + Clone {
        self.history.iter().rev().take(RECENT)
    }

    /// The typical times of the last samples.
    pub fn recent(&self) -> Option<FrameTimes> {
        FrameTimes::typical(self.recent_samples())
    }

    /// Whether those differ too much to be set beside another mode's.
    pub fn is_unsteady(&self) -> bool {
        Estimate::of(self.recent_samples().map(|it| it.frame_ms)).is_some_and(Estimate::is_unsteady)
    }

    /// The rate of triangles, or of vertices where there are no triangles, in words.
    pub fn rate_text(&self) -> Option<String> {
        let frame_ms = self.recent()?.frame_ms;
        let (drawn, what) = match self.counted.totals.triangles {
            0 => (self.counted.totals.vertices, "vertices"),
            triangles => (triangles, "triangles"),
        };
        Some(format!("{} {what}/s", units::short(drawn as f64 * 1e3 / frame_ms)))
    }

    /// What its bar shows.
    pub fn bar(&self) -> Bar {
        match (&self.complaint, &self.held) {
            (Some(why), _) => Bar::Absent("wrong picture".into(), why.clone()),
            (_, Some(why)) => Bar::Absent("too heavy".into(), why.clone()),
            _ if self.is_unsteady() => Bar::unsteady(),
            _ => self.recent().map_or(Bar::Unmeasured, |times| Bar::Time(times.frame_ms)),
        }
    }
}
