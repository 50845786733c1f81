//! The scene, drawn by the chosen path.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::screen::{FormFactor, is_large, least_text};
use super::widgets::{PADDING, ROUNDING, empty_message, fitted, overlay_text, steerable};
use crate::dataset::case::Raster;
use crate::teaching::lecture::action::Actions;
use crate::teaching::lecture::compare::{CompareView, ShownCase};
use crate::teaching::lecture::selection::Selection;
use crate::teaching::lecture::theme::{self, BODY, SMALL};
use crate::units::rounded;

const TITLE_HEIGHT: f32 = 52.0;

/// Where the picture goes in a framed scene.
pub fn picture_place(rect: Rect) -> Rect {
    rect.shrink(4.0).with_min_y((rect.top() + TITLE_HEIGHT).min(rect.bottom() - 4.0))
}

/// The scene under a title, among the panels.
pub fn framed(
    ui: &mut Ui,
    rect: Rect,
    view: &CompareView,
    selection: &Selection,
    actions: &mut Actions,
) {
    let colors = theme::of(ui);
    ui.painter().rect_filled(rect, ROUNDING, colors.card);
    picture(ui, picture_place(rect), view, selection, actions);
    let Some(shown) = view.shown() else { return };
    let inside = rect.shrink2(vec2(PADDING.x, 0.0));
    let (left, width) = (|y: f32| inside.min + vec2(0.0, y), inside.width());
    let line = |y, text: &str, font, color, width| {
        fitted(ui, left(y), Align2::LEFT_CENTER, text, font, color, width)
    };
    let [time, rate] = figures(shown).unwrap_or_default();
    if FormFactor::of(ui) == FormFactor::Wide {
        let (at, font) = (left(17.0) + vec2(width, 0.0), theme::regular(BODY));
        let rate = fitted(ui, at, Align2::RIGHT_CENTER, &rate, font, colors.text, 0.4 * width);
        line(17.0, &shown.name(), theme::bold(18.0), colors.text, width - rate.width() - 12.0);
        line(39.0, shown.job.mode.about.summary, theme::regular(SMALL), colors.muted, width);
    } else {
        line(16.0, &shown.name(), theme::bold(BODY), colors.text, width);
        let time = line(38.0, &time, theme::bold(BODY), colors.accent, 0.4 * width);
        let (at, room) = (time.right_center() + vec2(12.0, 0.0), width - time.width() - 12.0);
        fitted(ui, at, Align2::LEFT_CENTER, &rate, theme::regular(15.0), colors.text, room);
    }
}

/// The scene alone, with its figures large in a corner.
pub fn alone(
    ui: &mut Ui,
    rect: Rect,
    view: &CompareView,
    selection: &Selection,
    actions: &mut Actions,
) {
    picture(ui, rect, view, selection, actions);
    let Some(shown) = view.shown() else { return };
    let (color, inside) = (theme::of(ui).text, rect.shrink(8.0));
    let scale = if FormFactor::of(ui) == FormFactor::Wide { 1.0 } else { 0.7 };
    let text = |at, text: &str, font| {
        overlay_text(ui, at, Align2::LEFT_TOP, text, font, color, inside.width() - 110.0)
    };
    let name = text(inside.min, &shown.name(), theme::bold(26.0 * scale));
    if let Some(figures) = figures(shown) {
        text(name.left_bottom(), figures.join("\n").trim_end(), theme::regular(22.0 * scale));
    }
}

/// The scene of a lesson's step. Beside code it is too small for any text.
pub fn in_step(
    ui: &mut Ui,
    rect: Rect,
    view: &CompareView,
    selection: &Selection,
    has_text: bool,
    actions: &mut Actions,
) {
    if !has_text {
        ui.painter().rect_filled(rect, 0.0, theme::of(ui).background);
        return view.canvas.show(ui, rect, view.shown().and_then(|shown| shown.picture));
    }
    picture(ui, rect, view, selection, actions);
    let Some(shown) = view.shown() else { return };
    let (font, color) = (theme::bold(BODY), theme::of(ui).text);
    overlay_text(ui, rect.min, Align2::LEFT_TOP, &shown.name(), font, color, rect.width());
}

/// The time of a frame, and the rate.
fn figures(shown: &ShownCase) -> Option<[String; 2]> {
    let frame_ms = shown.recent()?.frame_ms;
    Some([format!("{} ms", rounded(frame_ms)), shown.rate_text().unwrap_or_default()])
}

fn picture(
    ui: &mut Ui,
    rect: Rect,
    view: &CompareView,
    selection: &Selection,
    actions: &mut Actions,
) {
    let colors = theme::of(ui);
    ui.painter().rect_filled(rect, 0.0, colors.background);
    view.canvas.show(ui, rect, view.shown().and_then(|shown| shown.picture));
    steerable(ui, rect, actions);
    let shown = match &view.current {
        Some(Ok(shown)) => shown,
        Some(Err(why)) => {
            return empty_message(ui, rect, &format!("{} cannot draw this: {why}", selection.mode));
        }
        None => return,
    };
    if shown.close_up.is_some() {
        let side = Vec2::splat((0.45 * rect.height()).min(0.35 * rect.width()).max(1.0));
        let place =
            Align2::RIGHT_BOTTOM.align_size_within_rect(side, rect.shrink2(vec2(4.0, 32.0)));
        view.close_up_canvas.show(ui, place, shown.close_up);
        ui.painter().rect_stroke(place, 4.0, Stroke::new(1.5, colors.line), StrokeKind::Outside);
        let (at, font) = (place.center_top() - vec2(0.0, 2.0), theme::regular(SMALL));
        overlay_text(ui, at, Align2::CENTER_BOTTOM, "close-up", font, colors.muted, 100.0);
    }
    let wrong = shown.complaint.as_ref().map(|why| format!("Wrong picture, so no timing: {why}"));
    let no_pixels = (selection.raster == Raster::Off)
        .then(|| "Raster off: the timed frames fill one pixel".to_string());
    let unsteady = shown.is_unsteady().then(|| "The times are not steady here".to_string());
    if shown.is_being_measured {
        let (at, font) = (rect.right_top() + vec2(-6.0, 4.0), theme::regular(SMALL));
        let at = if is_large(ui) { at + vec2(0.0, 48.0) } else { at };
        overlay_text(ui, at, Align2::RIGHT_TOP, "measuring", font, colors.muted, 100.0);
    }
    let size = if FormFactor::of(ui) == FormFactor::Wide { 15.0 } else { least_text(ui).max(13.0) };
    let mut at = rect.center_bottom() - vec2(0.0, 6.0);
    for note in [wrong.or(shown.held.clone()), no_pixels, unsteady].into_iter().flatten() {
        let (font, width) = (theme::bold(size), rect.width() - 12.0);
        at.y =
            overlay_text(ui, at, Align2::CENTER_BOTTOM, &note, font, colors.warning, width).top();
    }
}
