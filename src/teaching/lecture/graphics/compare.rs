//! The Compare view's work: the chosen case, the listed cases, or "Measure all".

use anyhow::Result;

use super::drawing::Drawing;
use super::picture::ShownTarget;
use super::running::RunningCase;
use super::runs;
use crate::draw::Mode;
use crate::measure::plan::Job;
use crate::measure::{Bench, Run};
use crate::teaching::lecture::compare::{BarConditions, CompareView, Listed, ListedCases};
use crate::teaching::lecture::orbit::Orbit;
use crate::teaching::lecture::selection::Selection;

#[derive(Default)]
pub struct CompareGraphics {
    /// The case that the view's figures, or its refusal, are about.
    asked: Option<Job>,
    running: Option<RunningCase>,
    picture: Option<ShownTarget>,
    pub measure_all: Option<Run>,
    /// The modes that it measures.
    all_modes: Vec<Mode>,
    pub listed_run: Option<Run>,
    /// The cases that that one measures.
    listed: Option<ListedCases>,
}

impl CompareGraphics {
    /// Measures some cases, unless they have their bars.
    pub(super) fn measure_listed(
        &mut self,
        drawing: &mut Drawing,
        cases: Option<ListedCases>,
        view: &mut Listed,
    ) {
        let cases = cases.filter(|cases| view.bars_of(cases).is_none());
        if self.listed != cases {
            (self.listed_run, self.listed, view.progress) = (None, cases, None);
        }
        if let Some(cases) = &self.listed
            && let Some(bars) =
                runs::listed(&mut self.listed_run, drawing, cases, &mut view.progress)
        {
            view.record(cases.clone(), bars);
            self.listed = None;
        }
    }

    /// `is_timed` says whether the case in the picture is to be timed.
    pub(super) fn update(
        &mut self,
        drawing: &mut Drawing,
        selection: &Selection,
        is_timed: bool,
        view: &mut CompareView,
    ) -> Result<()> {
        let Some(size) = view.canvas.size() else { return Ok(()) };
        let picture = ShownTarget::sized(&mut self.picture, size, drawing)?;
        let (job, raster) = (selection.job(selection.mode), selection.raster);
        let conditions = BarConditions {
            flags: selection.flags.clone(),
            raster,
            size,
            zoom: drawing.orbit.zoom,
        };
        let has_new_conditions = view.bars.set_conditions(conditions);
        let has_new_modes = self.all_modes != selection.all_modes;
        self.all_modes.clone_from(&selection.all_modes);
        if (has_new_conditions || has_new_modes) && self.measure_all.take().is_some() {
            view.measuring_all = None;
        }
        if self.asked.replace(job.clone()).as_ref() != Some(&job) {
            self.running = None;
            view.current = Some(match RunningCase::start(drawing, &job, &picture.target, raster) {
                Ok((running, shown)) => {
                    let capabilities = drawing.bench.capabilities();
                    view.code.start(&shown.job, running.scene(), capabilities, &shown.counted);
                    self.running = Some(running);
                    Ok(shown)
                }
                Err(error) => Err(format!("{error:#}")),
            });
        } else if !has_new_conditions
            && (view.measuring_all.is_some() || self.measure_all.is_some())
        {
            // The picture stands still meanwhile.
            return runs::measure_all(&mut self.measure_all, drawing, selection, size, view);
        } else if !has_new_conditions && self.listed_run.is_some() {
            return Ok(());
        }

        let (Some(running), Some(Ok(shown))) = (&mut self.running, &mut view.current) else {
            return Ok(());
        };
        let Bench { renderer, scenes, .. } = &mut *drawing.bench;
        view.code.complete(&shown.job, &renderer.device.capabilities, scenes);
        if has_new_conditions {
            running.forget_times(shown);
        }
        let drawn = running.draw(drawing, &picture.target, shown).and_then(|()| {
            shown.close_up = running.draw_close_up(drawing, view.close_up_canvas.size())?;
            Ok(())
        });
        shown.picture = Some(picture.id);
        shown.is_being_measured &= is_timed;
        if shown.complaint.is_some() {
            view.visits.record(shown, (size, raster), None);
        }
        if shown.complaint.is_some() || !shown.history.is_empty() {
            view.bars.record(&job, shown.bar());
        }
        self.end_if_failed(drawn, view);
        Ok(())
    }

    /// Measures the case on show a little, and says whether to go on.
    pub(super) fn measure(
        &mut self,
        bench: &Bench,
        orbit: &Orbit,
        selection: &Selection,
        view: &mut CompareView,
    ) -> bool {
        let (Some(running), Some(Ok(shown)), Some(ShownTarget { target, .. })) =
            (&mut self.running, &mut view.current, &self.picture)
        else {
            return false;
        };
        let measured = running.measure(bench, (target, orbit, selection.raster), shown);
        if let Ok(times @ Some(_)) = measured {
            view.visits.record(shown, (target.size, selection.raster), times);
        }
        self.end_if_failed(measured.map(drop), view);
        view.shown().is_some_and(|shown| shown.is_being_measured)
    }

    fn end_if_failed(&mut self, outcome: Result<()>, view: &mut CompareView) {
        if let Err(error) = outcome {
            (self.running, view.current) = (None, Some(Err(format!("{error:#}"))));
        }
    }
}
