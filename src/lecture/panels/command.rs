//! The command that opens the lecture on what is on show.

use egui::text::LayoutJob;
use egui::{Align, FontId, Label, Layout, TextFormat, Ui};

use super::widgets::button;
use crate::lecture::action::{Action, Actions, HostAction};
use crate::lecture::{Argument, theme};
use crate::report::sanitize;

#[derive(Clone, Copy)]
pub struct Command<'a> {
    pub arguments: &'a [Argument],
    /// Those that the last change brought. They stand out, and are never left out.
    pub changed: &'a [Argument],
}

impl Command<'_> {
    /// In the rest of a row of controls, if there is room. It takes two lines at most.
    pub fn show_in_row(self, ui: &mut Ui, actions: &mut Actions) {
        if ui.available_width() < 300.0 {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, "Copy", Action::Host(HostAction::Copy), actions);
            let lay_out = |left_out| ui.painter().layout_job(self.text(ui, left_out));
            let mut attempts = (0..self.arguments.len()).map(lay_out);
            let fitting = attempts.find(|text| text.rows.len() <= 2).unwrap_or_else(|| {
                let mut shortest = self.text(ui, usize::MAX);
                shortest.wrap.max_rows = 2;
                ui.painter().layout_job(shortest)
            });
            ui.add(Label::new(fitting));
        });
    }

    /// On as many lines as it needs.
    pub fn show_whole(self, ui: &mut Ui) {
        ui.add(Label::new(ui.painter().layout_job(self.text(ui, 0))));
    }

    /// With dots for the first `left_out` arguments that did not change.
    fn text(self, ui: &Ui, mut left_out: usize) -> LayoutJob {
        let (colors, mut text) = (theme::of(ui), LayoutJob::default());
        let format = |color| TextFormat::simple(FontId::monospace(13.5), color);
        text.wrap.max_width = ui.available_width() - 8.0;
        text.append("cuberace", 0.0, format(colors.muted));
        for argument in self.arguments {
            // A flag stays on the line of its value.
            let words = format!(" {}", sanitize(&argument.to_string()).replacen(' ', "\u{a0}", 1));
            if self.changed.contains(argument) {
                text.append(&words, 0.0, format(colors.text));
            } else if left_out == 0 {
                text.append(&words, 0.0, format(colors.muted));
            } else {
                left_out -= 1;
                if !text.text.ends_with('…') {
                    text.append(" …", 0.0, format(colors.muted));
                }
            }
        }
        text
    }
}
