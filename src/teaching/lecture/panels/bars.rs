//! A bar for each mode measured on this scene, and one for the case before.

use egui::{Button, RichText, Ui, vec2};

use super::bar_chart::{self, BarRow, ROW_HEIGHT};
use super::screen::FormFactor;
use super::widgets::{aside, scrolling, title_row};
use crate::report::sanitize;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::compare::{Bar, CompareView};
use crate::teaching::lecture::selection::Selection;
use crate::teaching::lecture::theme;
use crate::units::rounded;

pub fn show(ui: &mut Ui, view: &CompareView, selection: &Selection, actions: &mut Actions) {
    title_row(ui, "Frame, ms", |ui| {
        ui.spacing_mut().button_padding.y = 1.0;
        let stop = |done| format!("Stop ({:.0}%)", 100.0 * done);
        let name = RichText::new(view.measuring_all.map_or("Measure all".into(), stop)).size(15.0);
        let height = if FormFactor::of(ui) == FormFactor::Wide { 22.0 } else { 32.0 };
        let clicked =
            ui.add(Button::new(name).selected(true).min_size(vec2(0.0, height))).clicked();
        actions.extend(clicked.then_some(Action::MeasureAll));
        if view.bars.are_measured_together() {
            aside(ui, "measured together");
        }
    });
    let before = view.bars.before(&selection.job(selection.mode)).map(|(how, mode, ms)| {
        let (name, color) = (sanitize(&format!("before: {how}")), theme::mode_color(mode));
        let color = theme::of(ui).card.lerp_to_gamma(color, 0.45);
        let row = BarRow { name, color, ms: Some(ms), text: rounded(ms), is_chosen: false };
        let about = format!("The case shown {}", row.name);
        (row, Action::Notify(about))
    });
    let modes = selection.all_modes.iter().filter(|mode| !view.bars.lacking.contains(mode));
    let modes = modes.map(|&mode| {
        // Among per-object bars, a mode that is always merged must say so.
        let batch = selection.job(mode).case.batch;
        let name = match batch == selection.flags.batch {
            true => mode.to_string(),
            false => format!("{mode} ({batch})"),
        };
        let (ms, text, action) = match view.bars.of(mode) {
            Bar::Unmeasured => (None, "–".into(), Action::Mode(mode)),
            Bar::Time(ms) => (Some(*ms), rounded(*ms), Action::Mode(mode)),
            Bar::Absent(what, why) => {
                (None, what.clone(), Action::Notify(format!("{mode}: {why}")))
            }
        };
        let (color, is_chosen) = (theme::mode_color(mode), mode == selection.mode);
        (BarRow { name, color, ms, text, is_chosen }, action)
    });
    let (rows, on_press): (Vec<BarRow>, Vec<Action>) = before.into_iter().chain(modes).unzip();
    let axis = bar_chart::scale_for(rows.iter().filter_map(|row| row.ms));
    scrolling(ui, ROW_HEIGHT * (rows.len() + 1) as f32, |ui, all| {
        actions.extend(bar_chart::show(ui, all, &rows, &axis).map(|row| on_press[row].clone()));
    });
}
