//! A bar for each mode measured on this scene.

use egui::{Align2, Rect, RichText, Sense, Ui, pos2, vec2};

use super::widgets::{fitted, swatch, title_row};
use crate::lecture::compare::Bar;
use crate::lecture::keys::Action;
use crate::lecture::room::Room;
use crate::lecture::theme::{self, SMALL};
use crate::paths::MODES;
use crate::units::rounded;

pub fn show(ui: &mut Ui, room: &mut Room) {
    title_row(ui, "Frame time, ms", |ui| {
        ui.spacing_mut().button_padding.y = 1.0;
        let progress = room.compare.survey_progress();
        let label =
            progress.map_or("Measure all".into(), |done| format!("Stop ({:.0}%)", 100.0 * done));
        if ui.add(egui::Button::new(RichText::new(label).size(15.0)).selected(true)).clicked() {
            room.act(Action::MeasureAll, ui.ctx());
        }
    });
    let (colors, all) = (theme::of(ui), ui.available_rect_before_wrap());
    let slowest = room.compare.bars.iter().filter_map(Bar::frame_ms).fold(0.0, f64::max);
    let (height, names) = (all.height() / MODES.len() as f32, (0.46 * all.width()).min(170.0));
    for (number, (&mode, bar)) in MODES.iter().zip(&room.compare.bars).enumerate() {
        let row = Rect::from_min_size(
            all.min + vec2(0.0, number as f32 * height),
            vec2(all.width(), height),
        );
        let font = if mode == room.setup.mode { theme::bold(SMALL) } else { theme::regular(SMALL) };
        let text = if bar.frame_ms().is_some() { colors.text } else { colors.muted };
        // Among per-object bars, a mode that is always merged must say so.
        let batch = room.setup.job(mode).case.batch;
        let name = if batch == room.setup.flags.batch {
            mode.to_string()
        } else {
            format!("{mode} ({batch})")
        };
        fitted(ui, row.left_center(), Align2::LEFT_CENTER, &name, font.clone(), text, names - 6.0);

        let mut at = pos2(row.left() + names, row.center().y);
        let figure = match (bar, bar.frame_ms()) {
            (Bar::Absent(what, why), _) => {
                ui.interact(row, ui.scope_id().with(number), Sense::hover()).on_hover_text(why);
                (*what).into()
            }
            (_, Some(frame_ms)) => {
                let length = ((row.width() - names - 52.0) * (frame_ms / slowest) as f32).max(2.0);
                let shape =
                    Rect::from_min_size(at - vec2(0.0, 0.35 * height), vec2(length, 0.7 * height));
                swatch(ui, shape, theme::mode_color(mode));
                at.x += length + 6.0;
                rounded(frame_ms)
            }
            _ => "–".into(),
        };
        ui.painter().text(at, Align2::LEFT_CENTER, figure, font, text);
    }
}
