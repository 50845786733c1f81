//! The Compare view's work: the chosen case, or "Measure all".

use anyhow::Result;

use super::Drawing;
use super::picture::ShownTarget;
use super::running::RunningCase;
use crate::case::Size;
use crate::lecture::compare::{Bar, CompareView, Conditions};
use crate::lecture::selection::Selection;
use crate::measure::Run;
use crate::paths::MODES;
use crate::plan::Job;
use crate::results::Settings;

#[derive(Default)]
pub struct CompareGraphics {
    /// The case that the view's figures, or its refusal, are about.
    asked: Option<Job>,
    running: Option<RunningCase>,
    picture: Option<ShownTarget>,
}

impl CompareGraphics {
    pub(super) fn update(
        &mut self,
        drawing: &mut Drawing,
        selection: &Selection,
        view: &mut CompareView,
    ) -> Result<()> {
        let Some(size) = view.canvas.size() else { return Ok(()) };
        let picture = ShownTarget::sized(&mut self.picture, size, drawing)?;
        let (job, raster) = (selection.job(selection.mode), selection.raster);
        let conditions =
            Conditions { flags: selection.flags.clone(), raster, size, zoom: drawing.orbit.zoom };
        let is_new_scene = view.bars.set_conditions(conditions);
        if is_new_scene {
            view.measuring_all = None;
        }
        if self.asked.replace(job.clone()).as_ref() != Some(&job) {
            self.running = None;
            let started = RunningCase::start(drawing, &job, &picture.target);
            view.current =
                Some(started.map_err(|error| format!("{error:#}")).map(|(running, shown)| {
                    self.running = Some(running);
                    shown
                }));
        } else if view.measuring_all.take().is_some() {
            view.bars.record_together(measure_all(drawing, selection, size)?);
        }

        let (Some(running), Some(Ok(shown))) = (&mut self.running, &mut view.current) else {
            return Ok(());
        };
        shown.picture = Some(picture.id);
        if is_new_scene {
            shown.history.clear();
        }
        let drawn = running.draw(drawing, &picture.target, raster, shown).and_then(|sample| {
            shown.close_up = running.draw_close_up(drawing, view.close_up_canvas.size())?;
            Ok(sample)
        });
        match drawn {
            Ok(None) => {}
            Ok(Some((frames, timing))) => {
                shown.record(timing);
                view.visits.record(shown, (size, raster), frames, timing);
                view.bars.record(&job, shown.bar());
            }
            Err(error) => (self.running, view.current) = (None, Some(Err(format!("{error:#}")))),
        }
        Ok(())
    }
}

fn measure_all(
    drawing: &mut Drawing,
    selection: &Selection,
    size: Size,
) -> Result<Vec<(crate::draw::Mode, Bar)>> {
    let jobs: Vec<Job> = MODES.iter().map(|&mode| selection.job(mode)).collect();
    let settings = Settings {
        size,
        seconds: Some(3.0),
        raster: selection.raster,
        max_memory: drawing.max_memory,
        max_frame_ms: super::SLOWEST_FRAME_MS,
        ..Settings::default()
    };
    let mut run = Run::new(drawing.bench, jobs, &settings, drawing.host.machine())?;
    while run.step(drawing.bench).is_none() {}
    let run = run.results();
    Ok(MODES.iter().copied().zip(run.results.iter().map(Bar::of)).collect())
}
