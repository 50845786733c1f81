//! A lesson's step: the scene, the step's own panel and the caption, and nothing else.

use egui::{Align, Frame, Layout, Rect, Ui, UiBuilder, vec2};

use super::screen::{FormFactor, hide_unless_wanted, is_large};
use super::widgets::{GAP, button, card, columns, rows, toggle};
use super::{code, curve, diagram, header, lesson, listed_bars, race, scene, step, timing};
use crate::dataset::case::{Panel, View};
use crate::results::Driver;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::appearance::Dialog;
use crate::teaching::lecture::state::AppState;
use crate::teaching::lecture::theme;

const MARGIN: f32 = 5.0;
/// Code needs the whole width, so the scene then stands beside the caption.
const SMALL_SCENE_WIDTH: f32 = 96.0;

pub fn show(ui: &mut Ui, state: &AppState, driver: &Driver, actions: &mut Actions) {
    let (AppState { selection, compare, appearance, .. }, all) =
        (state, ui.max_rect().shrink(MARGIN));
    let form = FormFactor::of(ui);
    let has_small_scene = state.shows_listed_code() && is_large(ui);
    let beside = if has_small_scene { SMALL_SCENE_WIDTH + MARGIN } else { 0.0 };
    // A step has no header to say it. The Step view shows no times.
    let caution = (driver.software && selection.view != View::Step).then_some(header::SOFTWARE);
    let caption = lesson::caption(ui, all.with_min_x(all.left() + beside), state, caution, actions);
    let main = all.with_max_y(caption.top() - MARGIN);
    match selection.view {
        View::Step => step::show(ui, main, &state.step, selection, actions),
        View::Race => race::show(ui, main, &state.race, selection, actions),
        View::Curve => curve::show(ui, main, &state.curve, false),
        View::Compare => {
            let small = caption.with_min_x(all.left()).with_max_x(all.left() + SMALL_SCENE_WIDTH);
            let [picture, panel] = match (form, state.shows_listed_code()) {
                _ if has_small_scene => [small, main],
                (FormFactor::Portrait, true) => rows(main, [0.25, 0.75]),
                (FormFactor::Portrait, false) => rows(main, [0.42, 0.58]),
                (_, true) => columns(main, [0.2, 0.8]),
                (_, false) => columns(main, [0.36, 0.64]),
            };
            scene::in_step(ui, picture, compare, selection, !state.shows_listed_code(), actions);
            card(ui, panel, |ui| match appearance.panel {
                Panel::Bars => listed_bars::show(ui, &compare.listed, &selection.listed()),
                Panel::Graph => timing::show(ui, compare.shown()),
                Panel::Data => diagram::show(ui, compare),
                Panel::Code | Panel::SetUp => code::in_step(ui, state),
            });
        }
    }
    if is_large(ui) {
        buttons(ui, all, state, actions);
    }
}

/// They lie over the top of the screen while the pointer moves.
fn buttons(ui: &mut Ui, all: Rect, state: &AppState, actions: &mut Actions) {
    let place = UiBuilder::new().max_rect(all.with_max_y(all.top() + 40.0));
    let mut ui = ui.new_child(place.layout(Layout::right_to_left(Align::Min)));
    hide_unless_wanted(&mut ui);
    let frame = Frame::NONE.fill(theme::of(&ui).page).inner_margin(4.0).corner_radius(GAP);
    frame.show(&mut ui, |ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) =
            (24.0, vec2(6.0, 1.0));
        lesson::next_and_back(ui, &state.lessons, actions);
        button(ui, "Menu", Action::ToggleDialog(Dialog::Menu), actions);
        button(ui, "More", Action::TogglePanels, actions);
        let panels = [
            (Panel::Code, "Code"),
            (Panel::SetUp, "Set-up"),
            (Panel::Data, "Data"),
            (Panel::Bars, "Bars"),
        ];
        for (panel, name) in panels.into_iter().filter(|_| state.selection.view == View::Compare) {
            toggle(ui, name, panel == state.appearance.panel, Action::Panel(panel), actions);
        }
    });
}
