//! One mode running in the window: held down to a size that keeps the controls alive, counted
//! once, checked a little at a time, and timed every frame.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::orbit::Orbit;
use crate::case::Raster;
use crate::gl::{Observed, Observer};
use crate::harness::{PreparedCase, Target};
use crate::measure::{Bench, PictureCheck, Timing, frames_for, sample};
use crate::plan::Job;
use crate::results::Estimate;
use crate::units::{self, grouped, rounded};

/// The longest frame that the window puts up with.
pub const SLOWEST_FRAME_MS: f64 = 250.0;
/// The longest set-up.
pub const SLOWEST_SETUP_MS: f64 = 800.0;
/// The samples that the graph shows.
pub const HISTORY: usize = 120;
/// How long a frame may spend on checking the picture.
const CHECK_SLICE: Duration = Duration::from_millis(60);

pub struct Live {
    /// The case as it was asked for; the runner's may have fewer cubes.
    pub asked: Job,
    pub prepared: PreparedCase,
    /// One frame's calls.
    pub counted: Observed,
    /// Why there are fewer cubes than were asked for, if there are.
    pub held: Option<String>,
    pub history: VecDeque<Timing>,
    /// What the picture check found wrong; such a mode has no figures.
    pub complaint: Option<String>,
    check: Option<PictureCheck>,
    rest_until: Instant,
}

impl Live {
    pub fn start(bench: &mut Bench, asked: Job, target: &Target, max_memory: u64) -> Result<Self> {
        let mesh = bench.mesh_stats(&asked)?;
        asked.possible(bench.capabilities(), mesh).map_err(anyhow::Error::msg)?;
        let (wanted, memory) = (asked.case.cubes.0, units::memory(max_memory));
        let (mut cubes, mut why) =
            (wanted.min(asked.most_that_fit(mesh, max_memory)), format!("need over {memory}"));
        ensure!(cubes > 0, "even one of this mesh would need over {memory}");
        if let Some(forecast) =
            bench.forecast(&asked.with_cubes(cubes), target, Raster::On, SLOWEST_FRAME_MS)?
        {
            let seconds = |ms: f64| rounded(ms / 1e3);
            let by_frame = format!("take about {} s a frame", seconds(forecast.frame_ms(wanted)));
            let by_setup = format!(
                "take about {} s to set up",
                seconds(forecast.setup_ms_per_object * f64::from(wanted))
            );
            for (most, reason) in [
                (forecast.objects_within(SLOWEST_FRAME_MS), by_frame),
                ((SLOWEST_SETUP_MS / forecast.setup_ms_per_object) as u32, by_setup),
            ] {
                if most < cubes {
                    (cubes, why) = (two_digits(most), reason);
                }
            }
        }
        let held = (cubes < wanted).then(|| {
            format!(
                "Held at {}: {} would {why}",
                units::counted(cubes.into(), "cube"),
                grouped(wanted.into())
            )
        });

        let (mut prepared, observer) =
            (bench.prepare(&asked.with_cubes(cubes))?, Observer::default());
        prepared.set_up_observed(&observer)?;
        let params = prepared.frame_params(target, 0);
        let counted = prepared.observe_steady_frame(params, &observer)?;
        let (history, check, rest_until) =
            (VecDeque::new(), Some(PictureCheck::default()), Instant::now());
        Ok(Self { asked, prepared, counted, held, history, complaint: None, check, rest_until })
    }

    pub fn is_checked(&self) -> bool {
        self.check.is_none()
    }

    /// Checks the picture for a moment, if that is still to do.
    pub fn check_a_little(&mut self, bench: &mut Bench, target: &Target) -> Result<()> {
        let start = Instant::now();
        while let Some(check) = self.check.as_mut().filter(|_| start.elapsed() < CHECK_SLICE) {
            if let Some(verdict) = bench.check_step(check, &mut self.prepared, target)? {
                (self.check, self.complaint) = (None, verdict.complaint);
            }
        }
        Ok(())
    }

    /// Draws the scene and times it. A frame that is too slow even with one object is followed
    /// by a rest, in which the controls run alone.
    pub fn draw(&mut self, target: &Target, orbit: &Orbit) -> Result<Option<(u32, Timing)>> {
        if Instant::now() < self.rest_until {
            return Ok(None);
        }
        let mut params = self.prepared.frame_params(target, orbit.frame());
        params.viewpoint = orbit.applied_to(params.viewpoint);
        let frames = self.history.back().map_or(1, |last| frames_for(last.frame_ms));
        let timing = sample(&mut self.prepared, params, frames)?;
        if timing.frame_ms > 2.0 * SLOWEST_FRAME_MS {
            self.rest_until = Instant::now() + Duration::from_secs_f64(2.0 * timing.frame_ms / 1e3);
        }
        if self.history.len() == HISTORY {
            self.history.pop_front();
        }
        self.history.push_back(timing);
        Ok(Some((frames, timing)))
    }

    /// The medians of the last second or so.
    pub fn recent(&self) -> Option<Timing> {
        let median = |part: fn(&Timing) -> f64| {
            Some(Estimate::of(self.history.iter().rev().take(30).map(part))?.median)
        };
        let timing = Timing {
            frame_ms: median(|t| t.frame_ms)?,
            submit_ms: median(|t| t.submit_ms)?,
            gpu_ms: None,
        };
        self.complaint.is_none().then_some(timing)
    }

    /// The rate of triangles, or of vertices where there are no triangles, in words.
    pub fn rate(&self, frame_ms: f64) -> String {
        let totals = self.counted.totals;
        let (count, what) = if totals.triangles > 0 {
            (totals.triangles, "triangles")
        } else {
            (totals.vertices, "vertices")
        };
        format!("{} {what}/s", units::short(count as f64 * 1e3 / frame_ms))
    }
}

/// Rounds down to two significant digits, and at least 1.
fn two_digits(count: u32) -> u32 {
    let unit = 10u32.pow(count.max(10).ilog10() - 1);
    (count / unit * unit).max(1)
}
