//! Choosing modes: a row of chips where they fit, and a list that also says what each one is.

use egui::{Align2, Color32, Rect, RichText, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, vec2};

use super::widgets::{ROUNDING, painted_button, swatch, text_width};
use crate::dataset::case::View;
use crate::draw::Mode;
use crate::paths::MODES;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::appearance::Dialog;
use crate::teaching::lecture::selection::Selection;
use crate::teaching::lecture::support::Support;
use crate::teaching::lecture::theme::{self, SMALL};
use crate::units::counted;

const CHIP_GAP: f32 = 5.0;
/// Small enough for every mode to fit a projector's width.
const NAME_SIZE: f32 = 15.0;

fn chip_size(ui: &Ui, mode: Mode) -> Vec2 {
    vec2(text_width(ui, &mode.to_string(), theme::regular(NAME_SIZE)) + 40.0, 32.0)
}

/// The room that the row of built-in modes needs. Those loaded at run time may start another.
pub fn chips_width(ui: &Ui) -> f32 {
    MODES.iter().map(|&mode| chip_size(ui, mode).x + CHIP_GAP).sum::<f32>() - CHIP_GAP
}

pub fn chips(ui: &mut Ui, selection: &Selection, support: Support, actions: &mut Actions) {
    ui.spacing_mut().item_spacing = Vec2::splat(CHIP_GAP);
    ui.horizontal_wrapped(|ui| each_chip(ui, selection, support, actions));
}

fn each_chip(ui: &mut Ui, selection: &Selection, support: Support, actions: &mut Actions) {
    for (&mode, number) in selection.all_modes.iter().zip(1..) {
        let (rect, _) = ui.allocate_exact_size(chip_size(ui, mode), Sense::hover());
        let (chosen, refusal) =
            (selection.modes().contains(&mode), support.refusal(&selection.job(mode)));
        let response = painted_button(ui, rect, &mode.to_string(), chosen);
        let colors = theme::of(ui);
        let fill = if response.hovered() { colors.raised } else { colors.card };
        ui.painter().add(backing(ui, rect, mode, chosen, fill));
        number_and_name(ui, rect, number, mode, refusal.is_none());
        if response.on_hover_text(refusal.unwrap_or_else(|| about(mode))).clicked() {
            actions.push(Action::Mode(mode));
        }
    }
}

/// Names what is chosen, and opens the list.
pub fn dialog_button(ui: &mut Ui, selection: &Selection, actions: &mut Actions) {
    let name = match selection.view {
        View::Race | View::Curve => counted(selection.compared_modes.len() as u64, "mode"),
        View::Compare | View::Step => selection.mode.to_string(),
    };
    let button = ui.button(format!("{name}  ▾")).accessible_name("Choose the mode");
    actions.extend(button.clicked().then_some(Action::ToggleDialog(Dialog::Modes)));
}

pub fn list(ui: &mut Ui, selection: &Selection, support: Support, actions: &mut Actions) {
    let (colors, width) = (theme::of(ui), ui.available_width());
    for (&mode, number) in selection.all_modes.iter().zip(1..) {
        let (chosen, refusal) =
            (selection.modes().contains(&mode), support.refusal(&selection.job(mode)));
        let (behind, corner) = (ui.painter().add(egui::Shape::Noop), ui.cursor().min);
        let below = Rect::from_min_size(corner + vec2(33.0, 28.0), vec2(width - 41.0, 0.0));
        let text = match &refusal {
            Some(why) => RichText::new(why).color(colors.warning),
            None => RichText::new(about(mode)).weak(),
        };
        let text = ui.new_child(UiBuilder::new().max_rect(below)).label(text.size(SMALL)).rect;
        let (rect, _) =
            ui.allocate_exact_size(vec2(width, text.bottom() + 6.0 - corner.y), Sense::hover());
        ui.painter().set(behind, backing(ui, rect, mode, chosen, colors.raised));
        number_and_name(ui, rect.with_max_y(rect.top() + 32.0), number, mode, refusal.is_none());
        if painted_button(ui, rect, &mode.to_string(), chosen).clicked() {
            actions.push(Action::Mode(mode));
            actions.extend((!selection.view.has_several_modes()).then_some(Action::CloseDialog));
        }
    }
}

fn about(mode: Mode) -> String {
    format!("{} (OpenGL: {})", mode.about.summary, mode.about.since)
}

fn backing(ui: &Ui, rect: Rect, mode: Mode, chosen: bool, fill: Color32) -> egui::Shape {
    let colors = theme::of(ui);
    let (fill, outline) = match chosen {
        true => (
            colors.card.lerp_to_gamma(theme::mode_color(mode), 0.25),
            Stroke::new(2.0, colors.text),
        ),
        false => (fill, Stroke::NONE),
    };
    egui::epaint::RectShape::new(rect, ROUNDING, fill, outline, StrokeKind::Inside).into()
}

/// The mode's key on its colour, and its name.
fn number_and_name(ui: &Ui, rect: Rect, number: usize, mode: Mode, can_run: bool) {
    let (strength, painter) = (if can_run { 1.0 } else { 0.35 }, ui.painter());
    let key = Rect::from_center_size(rect.left_center() + vec2(17.0, 0.0), vec2(20.0, 20.0));
    let color = theme::mode_color(mode);
    swatch(ui, key, color.gamma_multiply(strength));
    let on_color = if color.intensity() < 0.4 { Color32::WHITE } else { theme::ON_HIGHLIGHT };
    let label = if number > 10 { String::new() } else { (number % 10).to_string() };
    painter.text(key.center(), Align2::CENTER_CENTER, label, theme::bold(SMALL), on_color);
    let (at, text) = (key.right_center() + vec2(6.0, 0.0), theme::of(ui).text);
    painter.text(
        at,
        Align2::LEFT_CENTER,
        mode,
        theme::regular(NAME_SIZE),
        text.gamma_multiply(strength),
    );
}
