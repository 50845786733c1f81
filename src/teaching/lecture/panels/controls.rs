//! The row of controls under Compare, Race and Curve.

use std::cell::Cell;
use std::ops::RangeInclusive;

use egui::{Button, DragValue, Slider, Ui, vec2};

use super::command::CommandLine;
use super::options::along_menu;
use super::screen::FormFactor;
use super::widgets::{button, toggle};
use crate::dataset::case::{Batching, Cubes, Setting, Value, View};
use crate::measure::plan::has_batch;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::direction::Direction;
use crate::teaching::lecture::selection::{Selection, object_name};
use crate::units::{grouped, rounded};

const BUDGETS_MS: RangeInclusive<f64> = 1.0..=100.0;

pub fn show(
    ui: &mut Ui,
    selection: &Selection,
    options_open: bool,
    command: CommandLine,
    actions: &mut Actions,
) {
    if selection.view == View::Curve {
        return of_curve(ui, selection, options_open, command, actions);
    }
    let (form, is_race) = (FormFactor::of(ui), selection.view == View::Race);
    ui.horizontal(|ui| {
        // Room for two lines of the command always, so that the scene keeps its size.
        ui.set_min_height(34.0);
        if is_race {
            budget(ui, selection.race_ms, actions)
        } else {
            count(ui, selection, actions)
        }
        ui.add_space(2.0);
        batching(ui, selection, actions);
        if form == FormFactor::Wide || is_race && form == FormFactor::Landscape {
            ui.add_space(4.0);
            toggle(ui, "Options", options_open, Action::ToggleOptions, actions);
        }
        if is_race && form == FormFactor::Wide {
            button(ui, "Restart", Action::Restart, actions);
        }
        command.show_in_row(ui, actions);
    });
}

/// The scene's batching, which every mode that can follows.
fn batching(ui: &mut Ui, selection: &Selection, actions: &mut Actions) {
    let chosen = selection.flags.batch;
    let set = |batch| Action::Set(Setting::Batch(batch));
    if selection.view == View::Compare && !has_batch(selection.mode, chosen) {
        return toggle(ui, &format!("others: {chosen}"), true, set(Batching::Merged), actions);
    }
    for batch in Batching::choices() {
        toggle(ui, &batch.to_string(), batch == chosen, set(batch), actions);
    }
}

fn of_curve(
    ui: &mut Ui,
    selection: &Selection,
    options_open: bool,
    command: CommandLine,
    actions: &mut Actions,
) {
    let is_portrait = FormFactor::of(ui) == FormFactor::Portrait;
    if is_portrait {
        ui.horizontal(|ui| count(ui, selection, actions));
    }
    ui.horizontal(|ui| {
        ui.set_min_height(34.0);
        ui.label("Along");
        along_menu(ui, selection.along, actions);
        if !is_portrait {
            count(ui, selection, actions);
        }
        toggle(ui, "Options", options_open, Action::ToggleOptions, actions);
        button(ui, "Restart", Action::Restart, actions);
        command.show_in_row(ui, actions);
    });
}

fn count(ui: &mut Ui, selection: &Selection, actions: &mut Actions) {
    let number = Number {
        name: &format!("Number of {}", object_name(&selection.flags.mesh, 2)),
        value: selection.flags.cubes.0.into(),
        range: 1.0..=Cubes::MAX.into(),
        show: |count| grouped(count.round() as u64),
        parse: |text| Ok(Cubes::parse(text)?.0.into()),
    };
    let steps = [("Fewer", Direction::Back), ("More", Direction::Forward)];
    let set = |count: f64| Action::Set(Setting::Cubes(Cubes(count.round() as u32)));
    number.edit(ui, steps.map(|(name, direction)| (name, Action::Cubes(direction))), set, actions);
}

fn budget(ui: &mut Ui, budget_ms: f64, actions: &mut Actions) {
    let number = Number {
        name: "Time for a frame",
        value: budget_ms,
        range: BUDGETS_MS,
        show: |ms| format!("{} ms", rounded(ms)),
        parse: |text| {
            let ms = text.trim().trim_end_matches("ms").trim().replace(',', ".").parse().ok();
            let (least, most) = BUDGETS_MS.into_inner();
            ms.filter(|ms| BUDGETS_MS.contains(ms))
                .ok_or_else(|| format!("it takes a time from {least} to {most} ms"))
        },
    };
    let scaled =
        |by: f64| Action::Budget((budget_ms * by).clamp(*BUDGETS_MS.start(), *BUDGETS_MS.end()));
    number.edit(
        ui,
        [("Less time", scaled(0.5)), ("More time", scaled(2.0))],
        Action::Budget,
        actions,
    );
}

/// A number that spans orders of magnitude.
struct Number<'a> {
    name: &'a str,
    value: f64,
    range: RangeInclusive<f64>,
    show: fn(f64) -> String,
    parse: fn(&str) -> Result<f64, String>,
}

impl Number<'_> {
    /// A field to type in, with a slider where there is room and a step each way where there is not.
    fn edit(
        self,
        ui: &mut Ui,
        steps: [(&str, Action); 2],
        set: fn(f64) -> Action,
        actions: &mut Actions,
    ) {
        // A scene takes a while to build, so a value counts only once it is let go.
        let id = ui.scope_id().with(self.name);
        let mut value = ui.data(|data| data.get_temp(id)).unwrap_or(self.value);
        let (is_wide, height) =
            (FormFactor::of(ui) == FormFactor::Wide, ui.spacing().interact_size.y);
        let mut step = |ui: &mut Ui, sign: &str, (name, action): (&str, Action)| {
            let button = ui.add_sized(vec2(34.0, height), Button::new(sign)).accessible_name(name);
            actions.extend(button.clicked().then_some(action));
        };
        let ([less, more], mut is_held) = (steps, false);
        if is_wide {
            ui.add_space(4.0);
            ui.label(self.name);
            ui.spacing_mut().slider_width = 130.0;
            let slider = Slider::new(&mut value, self.range.clone()).logarithmic(true);
            let slider = ui.add(slider.show_value(false).trailing_fill(true));
            is_held = slider.accessible_name(self.name).is_pointer_button_down_on();
        } else {
            step(ui, "−", less);
        }
        let refusal = Cell::new(None);
        let parse = |text: &str| {
            let refuse =
                |why| refusal.set(Some(format!("{} cannot be \"{text}\": {why}", self.name)));
            (self.parse)(text).map_err(refuse).ok()
        };
        let field = DragValue::new(&mut value).range(self.range).speed(self.value / 100.0);
        let field = field.custom_formatter(|value, _| (self.show)(value)).custom_parser(parse);
        let field = ui.add_sized(vec2(100.0, height), field.update_while_editing(false));
        is_held |= field.accessible_name(self.name).dragged();
        if !is_wide {
            step(ui, "+", more);
        }
        actions.extend(refusal.take().map(Action::Notify));
        if is_held {
            ui.data_mut(|data| _ = data.insert_temp(id, value));
        } else {
            ui.data_mut(|data| data.remove::<f64>(id));
            actions.extend((value != self.value && value.is_finite()).then(|| set(value)));
        }
    }
}
