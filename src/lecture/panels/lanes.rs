//! The race: a pile and a large count for each mode.

use egui::{Align2, Rect, Sense, Ui, vec2};

use super::widgets::{GAP, ROUNDING, empty_message, fitted, swatch};
use crate::lecture::compare::mode_number;
use crate::lecture::race::{Lane, Standing};
use crate::lecture::room::Room;
use crate::lecture::theme::{self, BODY};
use crate::units::{grouped, rounded};

pub fn show(ui: &mut Ui, all: Rect, room: &mut Room) {
    room.orbit.steer(&ui.interact(all, ui.scope_id().with("lanes"), Sense::drag()));
    let count = room.setup.lanes.len();
    let across = if count as f32 * 300.0 <= all.width() { count } else { count.div_ceil(2) };
    let grid = vec2(across as f32, count.div_ceil(across) as f32);
    let cell = ((all.size() + vec2(GAP, GAP)) / grid).floor();
    let leader = room.race.lanes.iter().map(Lane::count).max().unwrap_or(0).max(1);
    let colors = theme::of(ui);

    for (number, &mode) in room.setup.lanes.iter().enumerate() {
        let corner = all.min + cell * vec2((number % across) as f32, (number / across) as f32);
        let rect = Rect::from_min_size(corner, (cell - vec2(GAP, GAP)).max(vec2(24.0, 24.0)));
        let big = (0.13 * rect.height()).clamp(30.0, 64.0);
        let (head, picture) =
            rect.split_top_bottom_at_y(rect.top() + (1.25 * big + 84.0).min(0.6 * rect.height()));
        let lane = room.race.lanes.iter().find(|lane| lane.job.mode == mode);
        ui.painter().rect_filled(rect, ROUNDING, colors.card);
        let picture = picture.shrink(4.0);
        ui.painter().rect_filled(picture, 0.0, colors.background);
        room.race.canvases[mode_number(mode)].show(
            ui,
            picture,
            lane.is_some_and(|lane| lane.out.is_none()),
        );

        let head = head.shrink2(vec2(14.0, 8.0));
        let text = |y: f32, text: &str, font, color| {
            fitted(ui, head.min + vec2(0.0, y), Align2::LEFT_TOP, text, font, color, head.width())
        };
        text(
            0.0,
            &format!("{mode}, {}", room.setup.job(mode).case.batch),
            theme::bold(19.0),
            colors.text,
        );
        let Some(lane) = lane else { continue };
        if let Some(why) = &lane.out {
            empty_message(ui, picture, why);
            continue;
        }
        let settled = lane.standing() != Standing::Searching;
        text(
            22.0,
            &grouped(lane.count().into()),
            theme::bold(big),
            if settled { colors.text } else { colors.muted },
        );
        let time = lane.frame_ms.map_or(String::new(), |ms| format!(" in {} ms", rounded(ms)));
        let note = match lane.standing() {
            Standing::Searching => "cubes, searching".into(),
            Standing::Settled if lane.count() == 0 => format!("cubes fit: one is drawn{time}"),
            Standing::Settled => format!("cubes{time}"),
            Standing::AtLimit => format!("cubes{time}, held by memory or set-up"),
        };
        text(head.height() - 36.0, &note, theme::regular(BODY), colors.muted);
        let track =
            Rect::from_min_size(head.left_bottom() - vec2(0.0, 10.0), vec2(head.width(), 14.0));
        ui.painter().rect_filled(track, 3.0, colors.raised);
        let length = (track.width() * lane.count() as f32 / leader as f32).max(3.0);
        swatch(ui, track.with_max_x(track.left() + length), theme::mode_color(mode));
    }
}
