//! Drives a run from a terminal, with a progress bar.

use std::collections::HashSet;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::{output, signals};
use crate::hosts::platform::OtherLoad;
use crate::measure::{Bench, Ending, Progress, Run};
use crate::results::Results;

/// A request to stop, such as Ctrl-C, came before the command had done its job.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Stopped(pub String);

/// Steps a run to its end. The bar is on standard error, and only on a terminal.
pub fn drive(mut run: Run, bench: &mut Bench) -> (Results, Ending) {
    signals::catch();
    bench.interrupted = signals::interrupted;
    let style =
        ProgressStyle::with_template("{bar:24} {pos:>3}%  {wide_msg}").expect("it is valid");
    let bar = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
    let (load, mut announced) = (OtherLoad::start(), Duration::ZERO);
    let mut told = HashSet::new();
    let ending = loop {
        let progress = run.progress(bench);
        if let Some(total) = progress.overrun.filter(|&total| total > 2 * announced) {
            let total = HumanDuration(std::mem::replace(&mut announced, total).max(total));
            let line =
                format!("This will take about {total}. Ctrl-C stops it and keeps the results.");
            bar.suspend(|| output::note(&line));
        }
        // Someone who is writing a path should not have to wait for the times to hear that it is wrong.
        for (mode, verdict, why) in run.own_verdicts().filter(|_| !bar.is_hidden()) {
            if told.insert((mode.file_name, verdict)) {
                let why = why.map_or(" so far".into(), |why| format!(": {why}"));
                bar.suspend(|| output::note(&format!("{mode}: {verdict}{why}")));
            }
        }
        show(&bar, progress);
        if let Some(ending) = run.step(bench) {
            break ending;
        }
    };
    run.note_other_load(load.share());
    (run.results(), ending)
}

fn show(bar: &ProgressBar, progress: Progress) {
    let message = match progress.overrun {
        Some(_) => format!("{}, {} left", progress.activity, HumanDuration(progress.left)),
        None => progress.activity.to_string(),
    };
    // A terminal that redraws takes CPU time from the measurement, so it is told little.
    let position = (100.0 * progress.done) as u64;
    if position != bar.position() || message != bar.message() {
        bar.set_position(position);
        bar.set_message(message);
    }
}
