//! The scene, drawn by the chosen path.

use egui::{Align2, Rect, Sense, Ui, vec2};

use super::widgets::{PADDING, ROUNDING, empty_message, fitted, overlay_text};
use crate::lecture::room::Room;
use crate::lecture::theme::{self, BODY};
use crate::units::{counted, rounded};

const TITLE_HEIGHT: f32 = 36.0;

/// The scene under a title, among the panels.
pub fn framed(ui: &mut Ui, rect: Rect, room: &mut Room) {
    let colors = theme::of(ui);
    ui.painter().rect_filled(rect, ROUNDING, colors.card);
    let (title, below) = rect.split_top_bottom_at_y(rect.top() + TITLE_HEIGHT);
    picture(ui, Rect::from_min_max(below.min + vec2(4.0, 0.0), below.max - vec2(4.0, 4.0)), room);
    let Some(live) = room.compare.live() else { return };
    let (case, title) = (&live.prepared.scene.case, title.shrink2(vec2(PADDING.x, 0.0)));
    let rate = live.recent().map_or(String::new(), |timing| live.rate(timing.frame_ms));
    let rate = fitted(
        ui,
        title.right_center(),
        Align2::RIGHT_CENTER,
        &rate,
        theme::regular(BODY),
        colors.text,
        0.3 * title.width(),
    );
    let name = format!("{}, {}, {}", case.mode, case.batch, counted(case.cubes.0.into(), "cube"));
    fitted(
        ui,
        title.left_center(),
        Align2::LEFT_CENTER,
        &name,
        theme::bold(18.0),
        colors.text,
        rate.left() - title.left() - 12.0,
    );
}

/// The scene alone, with its figures large in a corner.
pub fn bare(ui: &mut Ui, rect: Rect, room: &mut Room) {
    picture(ui, rect, room);
    let Some(live) = room.compare.live() else { return };
    let (case, color, inside) = (&live.prepared.scene.case, theme::of(ui).text, rect.shrink(8.0));
    let name = format!("{}, {}", case.mode, case.batch);
    let name = overlay_text(
        ui,
        inside.min,
        Align2::LEFT_TOP,
        &name,
        theme::bold(26.0),
        color,
        inside.width(),
    );
    if let Some(timing) = live.recent() {
        let figures = format!("{} ms\n{}", rounded(timing.frame_ms), live.rate(timing.frame_ms));
        overlay_text(
            ui,
            name.left_bottom(),
            Align2::LEFT_TOP,
            &figures,
            theme::regular(22.0),
            color,
            inside.width(),
        );
    }
}

fn picture(ui: &mut Ui, rect: Rect, room: &mut Room) {
    let colors = theme::of(ui);
    ui.painter().rect_filled(rect, 0.0, colors.background);
    room.canvas.show(ui, rect, room.compare.live().is_some());
    room.orbit.steer(&ui.interact(rect, ui.scope_id().with("scene"), Sense::drag()));
    match &room.compare.current {
        Some(Ok(live)) => {
            let wrong =
                live.complaint.as_ref().map(|why| format!("Wrong picture, so no timing: {why}"));
            if let Some(warning) = wrong.as_ref().or(live.held.as_ref()) {
                let at = rect.center_bottom() - vec2(0.0, 6.0);
                overlay_text(
                    ui,
                    at,
                    Align2::CENTER_BOTTOM,
                    warning,
                    theme::bold(BODY),
                    colors.warning,
                    rect.width() - 12.0,
                );
            }
        }
        Some(Err((job, why))) => {
            empty_message(ui, rect, &format!("{} cannot draw this: {why}", job.mode))
        }
        None => {}
    }
}
