//! Where the panels of the Compare view go.

use egui::{Button, Rect, Ui, vec2};

use super::screen::FormFactor;
use super::widgets::{GAP, card, columns, rows};
use super::{bars, code, diagram, scene, timing};
use crate::dataset::case::Panel;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::appearance::Appearance;
use crate::teaching::lecture::state::AppState;

/// The height of the wide layout's row of small panels: enough for every bar.
const LOWER_ROW: f32 = 226.0;

pub fn show(
    ui: &mut Ui,
    all: Rect,
    state: &AppState,
    options: impl Fn(&mut Ui, &mut Actions),
    actions: &mut Actions,
) {
    let AppState { compare: view, selection, appearance, .. } = state;
    let panel = |ui: &mut Ui, shown, actions: &mut Actions| match shown {
        Panel::Bars if !selection.lists.is_empty() => bars::of_listed(ui, view, selection, actions),
        Panel::Bars => bars::show(ui, view, selection, actions),
        Panel::Graph => timing::show(ui, view.shown()),
        Panel::Data => diagram::show(ui, view),
        Panel::Code | Panel::SetUp => code::show(ui, state, actions),
    };
    let panel_or_options = |ui: &mut Ui, shown, actions: &mut Actions| match appearance.options_open
    {
        true => options(ui, actions),
        false => panel(ui, shown, actions),
    };
    let form = FormFactor::of(ui);
    // The scene keeps its size under the large code, and so the figures stay.
    let upper = match form {
        FormFactor::Wide => all.with_max_y(all.bottom() - LOWER_ROW - GAP),
        FormFactor::Landscape | FormFactor::Portrait => all,
    };
    let [picture, beside] = match form {
        // Wide enough for most calls to take one row.
        FormFactor::Wide => columns(upper, [0.4, 0.6]),
        FormFactor::Landscape | FormFactor::Portrait => form.picture_and_panel(upper),
    };
    if appearance.large_code {
        view.canvas.show(ui, scene::picture_place(picture), None);
        return card(ui, all, |ui| panel(ui, Panel::Code, actions));
    }
    scene::framed(ui, picture, view, selection, actions);
    if form == FormFactor::Wide {
        card(ui, beside, |ui| panel_or_options(ui, Panel::Code, actions));
        let [data, figures] = form.picture_and_panel(all.with_min_y(upper.bottom() + GAP));
        let [graph, bars] = columns(figures, [0.36, 0.64]);
        for (rect, shown) in [(data, Panel::Data), (graph, Panel::Graph), (bars, Panel::Bars)] {
            card(ui, rect, |ui| panel(ui, shown, actions));
        }
    } else {
        let height = ui.spacing().interact_size.y;
        let [tabs, below] = rows(beside, [height, (beside.height() - height - GAP).max(0.0)]);
        panel_tabs(ui, tabs, appearance, actions);
        let shown = (appearance.panel, appearance.options_open);
        card(ui, below, |ui| _ = ui.push_id(shown, |ui| panel_or_options(ui, shown.0, actions)));
    }
}

fn panel_tabs(ui: &mut Ui, rect: Rect, appearance: &Appearance, actions: &mut Actions) {
    let names = [
        (Panel::Bars, "Bars"),
        (Panel::Graph, "Graph"),
        (Panel::Data, "Data"),
        (Panel::Code, "Code"),
    ];
    let tabs = names.map(|(panel, name)| {
        let shown = if appearance.panel == Panel::SetUp { Panel::Code } else { appearance.panel };
        (name, panel == shown && !appearance.options_open, Action::Panel(panel))
    });
    let options = ("Options", appearance.options_open, Action::ToggleOptions);
    let width = (rect.width() + 4.0) / (names.len() + 1) as f32;
    for (number, (name, selected, action)) in tabs.into_iter().chain([options]).enumerate() {
        let corner = rect.min + vec2(number as f32 * width, 0.0);
        let place = Rect::from_min_size(corner, vec2(width - 4.0, rect.height()));
        let tab = Button::new(name).selected(selected).wrap_mode(egui::TextWrapMode::Extend);
        actions.extend(ui.place(place, tab).clicked().then_some(action));
    }
}
