//! The race: a block of objects and a large count for each mode.

use egui::{Align2, Rect, Ui, Vec2, vec2};

use super::widgets::{GAP, ROUNDING, empty_message, fitted, steerable, swatch};
use crate::draw::Mode;
use crate::measure::SearchState;
use crate::report::BarScale;
use crate::teaching::lecture::action::Actions;
use crate::teaching::lecture::race::{Lane, RaceView};
use crate::teaching::lecture::selection::{Selection, object_name};
use crate::teaching::lecture::theme;
use crate::units::{grouped, rounded};

pub fn show(ui: &mut Ui, all: Rect, view: &RaceView, selection: &Selection, actions: &mut Actions) {
    steerable(ui, all, actions);
    let (colors, count) = (theme::of(ui), selection.compared_modes.len());
    let (across, cell) = grid(all.size(), count);
    let drawn = || view.lanes.iter().filter(|lane| lane.count > 0);
    let scale = BarScale::new(drawn().map(|lane| lane.count.into()));
    let found = drawn()
        .filter(|lane| matches!(lane.search, SearchState::Confirmed(..)) && !lane.is_at_limit());
    let fewest = found.map(|lane| lane.count).min().unwrap_or(1);

    for (number, &mode) in selection.compared_modes.iter().enumerate() {
        let corner = all.min
            + (cell + Vec2::splat(GAP)) * vec2((number % across) as f32, (number / across) as f32);
        let rect = Rect::from_min_size(corner, cell);
        let (head, picture) = match rect.aspect_ratio() > 1.5 {
            true => rect.split_left_right_at_fraction(0.56),
            false => rect.split_top_bottom_at_y(
                rect.top() + (0.45 * rect.height()).min(0.6 * rect.width()).min(190.0),
            ),
        };
        let (lane, picture) =
            (view.lanes.iter().find(|lane| lane.job.mode == mode), picture.shrink(4.0));
        ui.painter().rect_filled(rect, ROUNDING, colors.card);
        ui.painter().rect_filled(picture, 0.0, colors.background);
        view.canvas.show(ui, picture, lane.and_then(|lane| lane.picture));
        let head = head.with_max_y(head.bottom().min(head.top() + 190.0));
        figures(ui, head.shrink2(vec2(12.0, 6.0)), selection, mode, lane, fewest, &scale);
        if let Some(why) = lane.and_then(|lane| lane.refusal.as_ref()) {
            empty_message(ui, rect.with_min_y(rect.top() + 30.0), why);
        }
    }
}

/// How many lanes go in a row, and the size of one.
fn grid(room: Vec2, count: usize) -> (usize, Vec2) {
    let cell = |across: usize| {
        let cells = vec2(across as f32, count.div_ceil(across) as f32);
        ((room + Vec2::splat(GAP)) / cells - Vec2::splat(GAP)).floor().max(Vec2::splat(24.0))
    };
    // Side by side compares best, so rows are as long as a readable width allows.
    let rows = count.div_ceil(((room.x / 190.0) as usize).max(1));
    let across = count.div_ceil(rows);
    (across, cell(across))
}

/// `fewest` is the smallest count that any lane has found.
fn figures(
    ui: &Ui,
    rect: Rect,
    selection: &Selection,
    mode: Mode,
    lane: Option<&Lane>,
    fewest: u32,
    scale: &BarScale,
) {
    let (colors, height) = (theme::of(ui), rect.height());
    let text = |y: f32, text: &str, font, color| {
        fitted(
            ui,
            rect.min + vec2(0.0, y * height),
            Align2::LEFT_CENTER,
            text,
            font,
            color,
            rect.width(),
        )
    };
    let size = |share: f32, least: f32| (share * height).round().max(least);
    let name = format!("{mode}, {}", selection.job(mode).case.batch.name());
    text(0.08, &name, theme::bold(size(0.11, 13.0)), colors.text);
    let Some(lane) = lane.filter(|lane| lane.refusal.is_none()) else { return };

    let frame_ms = if let SearchState::Confirmed(_, ms) = lane.search { Some(ms) } else { None };
    let color = if frame_ms.is_some() { colors.text } else { colors.muted };
    let count = grouped(lane.count.into());
    let count = if lane.is_at_limit() { format!("at least {count}") } else { count };
    text(0.36, &count, theme::bold(size(0.34, 18.0)), color);

    let objects = object_name(&selection.flags.mesh, lane.count);
    let time = frame_ms.map_or(String::new(), |ms| format!(" in {} ms", rounded(ms)));
    let mut what = format!("{objects}{time}");
    let remark = match lane.search {
        SearchState::Searching => "searching".into(),
        SearchState::Unsteady => "the times are not steady here".into(),
        _ if lane.is_at_limit() => "limited by memory or set-up".into(),
        _ if lane.count == 0 => {
            what = format!("{objects} fit");
            format!("one is drawn{time}")
        }
        _ if selection.compared_modes.len() == 1 => String::new(),
        _ if lane.count == fewest => "the fewest".into(),
        _ => {
            format!("{} times the fewest", rounded(f64::from(lane.count) / f64::from(fewest)))
        }
    };
    let font = theme::regular(size(0.09, 12.0));
    text(0.63, &what, font.clone(), colors.muted);
    text(0.77, &remark, font, colors.muted);

    if lane.search == SearchState::Unsteady {
        return;
    }
    let mut track = rect.with_min_y(rect.bottom() - size(0.07, 4.0));
    if scale.is_logarithmic() {
        let (at, font) = (track.right_center(), theme::bold(12.0));
        let note = fitted(ui, at, Align2::RIGHT_CENTER, "log scale", font, colors.warning, 70.0);
        track.max.x = note.left() - 6.0;
    }
    ui.painter().rect_filled(track, 3.0, colors.raised);
    let length = (track.width() * scale.fraction(lane.count.into()) as f32).max(3.0);
    swatch(ui, track.with_max_x(track.left() + length), theme::mode_color(mode));
}
