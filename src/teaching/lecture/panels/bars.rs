//! A bar for each mode measured on this scene, or for each listed case.

use egui::{Button, RichText, Ui, vec2};

use super::bar_chart::{self, BarRow, ROW_HEIGHT};
use super::screen::FormFactor;
use super::widgets::{aside, scrolling, title_row};
use crate::dataset::case::Size;
use crate::measure::plan::Job;
use crate::report::sanitize;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::compare::{Bar, CompareView};
use crate::teaching::lecture::selection::Selection;
use crate::teaching::lecture::theme;
use crate::units::rounded;

pub fn show(ui: &mut Ui, view: &CompareView, selection: &Selection, actions: &mut Actions) {
    title_row(ui, "Frame, ms", |ui| {
        let stop = |done| format!("Stop ({:.0}%)", 100.0 * done);
        measure_button(ui, view.measuring_all.map_or("Measure all".into(), stop), actions);
        if view.bars.are_measured_together() {
            aside(ui, "measured together");
        }
    });
    let modes = selection.all_modes.iter().filter(|mode| !view.bars.lacking.contains(mode));
    let modes = modes.map(|&mode| {
        // Among per-object bars, a mode that is always merged must say so.
        let batch = selection.job(mode).case.batch;
        let name = match batch == selection.flags.batch {
            true => mode.to_string(),
            false => format!("{mode} ({batch})"),
        };
        let (ms, text, action) = figure(view.bars.of(mode), &mode.to_string(), Action::Mode(mode));
        let (color, is_chosen) = (theme::mode_color(mode), mode == selection.mode);
        (BarRow { name, color, ms, text, is_chosen }, action)
    });
    chart(ui, modes, actions);
}

/// A bar for each case that the lists give.
pub fn of_listed(ui: &mut Ui, view: &CompareView, selection: &Selection, actions: &mut Actions) {
    let cases = selection.listed();
    title_row(ui, "Frame, ms", |ui| match view.listed.progress {
        Some(done) => _ = aside(ui, format!("measuring, {:.0}%", 100.0 * done)),
        None => {
            measure_button(ui, "Measure again".into(), actions);
            aside(ui, format!("at {}", Size::default()));
        }
    });
    let (bars, shown) =
        (view.listed.bars_of(&cases), (selection.job(selection.mode), selection.raster));
    let row = |(at, (case, name)): (usize, ((Job, _), String))| {
        let bar = bars.map_or(&Bar::Unmeasured, |bars| &bars[at].bar);
        let (ms, text, action) = figure(bar, &name, Action::Listed(at));
        let (color, is_chosen) = (theme::mode_color(case.0.mode), case == shown);
        (BarRow { name: sanitize(&name), color, ms, text, is_chosen }, action)
    };
    chart(ui, cases.each().into_iter().zip(cases.names()).enumerate().map(row), actions);
}

/// A bar's length and its text, and what pressing it does.
fn figure(bar: &Bar, name: &str, choose: Action) -> (Option<f64>, String, Action) {
    match bar {
        Bar::Unmeasured => (None, "–".into(), choose),
        Bar::Time(ms) => (Some(*ms), rounded(*ms), choose),
        Bar::Absent(what, why) => (None, what.clone(), Action::Notify(format!("{name}: {why}"))),
    }
}

fn measure_button(ui: &mut Ui, name: String, actions: &mut Actions) {
    ui.spacing_mut().button_padding.y = 1.0;
    let height = if FormFactor::of(ui) == FormFactor::Wide { 22.0 } else { 32.0 };
    let button = Button::new(RichText::new(name).size(15.0)).selected(true);
    let clicked = ui.add(button.min_size(vec2(0.0, height))).clicked();
    actions.extend(clicked.then_some(Action::MeasureAll));
}

fn chart(ui: &mut Ui, rows: impl Iterator<Item = (BarRow, Action)>, actions: &mut Actions) {
    let (rows, on_press): (Vec<BarRow>, Vec<Action>) = rows.unzip();
    let axis = bar_chart::scale_for(rows.iter().filter_map(|row| row.ms));
    scrolling(ui, ROW_HEIGHT * (rows.len() + 1) as f32, |ui, all| {
        actions.extend(bar_chart::show(ui, all, &rows, &axis).map(|row| on_press[row].clone()));
    });
}
