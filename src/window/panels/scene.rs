//! The scene, drawn by the chosen path.

use egui::{Align2, Rect, Sense, Ui, vec2};

use super::widgets::{excuse, plate};
use crate::units::{counted, rounded};
use crate::window::room::Room;
use crate::window::theme::{self, BODY, SMALL};

pub fn show(ui: &mut Ui, rect: Rect, room: &mut Room) {
    let colors = theme::of(ui);
    ui.painter().rect_filled(rect, 0.0, colors.ground);
    room.canvas.show(ui, rect, room.compare.live().is_some());
    room.orbit.steer(&ui.interact(rect, ui.scope_id().with("scene"), Sense::drag()));
    let inside = rect.shrink(6.0);
    let live = match &room.compare.current {
        Some(Ok(live)) => live,
        Some(Err((job, why))) => {
            return excuse(ui, rect, &format!("{} cannot draw this: {why}", job.mode));
        }
        None => return,
    };

    let case = &live.runner.scene.case;
    let size = if room.panels_hidden { 30.0 } else { 20.0 };
    let name = format!("{}, {}", case.mode, case.batch);
    let name = plate(
        ui,
        inside.left_top(),
        Align2::LEFT_TOP,
        &name,
        theme::bold(size),
        colors.text,
        inside.width(),
    );
    if let Some(timing) = live.recent() {
        let mut figures = live.rate(timing.frame_ms);
        if room.panels_hidden {
            figures = format!("{} ms · {figures}", rounded(timing.frame_ms));
        }
        let room_left = inside.right() - name.right();
        let (at, anchor) = if room_left > 9.0 * size {
            (inside.right_top(), Align2::RIGHT_TOP)
        } else {
            (name.left_bottom(), Align2::LEFT_TOP)
        };
        plate(ui, at, anchor, &figures, theme::regular(size - 2.0), colors.text, inside.width());
    }

    let wrong = live.complaint.as_ref().map(|why| format!("Wrong picture, so no timing: {why}"));
    if let Some(warning) = wrong.as_ref().or(live.held.as_ref()) {
        plate(
            ui,
            inside.center_bottom(),
            Align2::CENTER_BOTTOM,
            warning,
            theme::bold(BODY),
            colors.warning,
            inside.width(),
        );
    } else {
        let pixels = room.canvas.size().unwrap_or_default();
        let paused = if room.orbit.paused { " · paused" } else { "" };
        let facts = format!("{} · {pixels} pixels{paused}", counted(case.cubes.0.into(), "cube"));
        plate(
            ui,
            inside.left_bottom() + vec2(0.0, 2.0),
            Align2::LEFT_BOTTOM,
            &facts,
            theme::regular(SMALL),
            colors.muted,
            inside.width(),
        );
    }
}
