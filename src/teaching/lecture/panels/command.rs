//! The command that opens the lecture on what is on show.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, FontId, Galley, Label, Layout, TextFormat, Ui};
use itertools::Itertools;

use super::widgets::button;
use crate::report::sanitize;
use crate::teaching::lecture::action::{Action, Actions, HostAction};
use crate::teaching::lecture::selection::Argument;
use crate::teaching::lecture::theme;

const SIZE: f32 = 13.5;
const SMALLER_SIZE: f32 = 11.5;

#[derive(Clone, Copy)]
pub struct CommandLine<'a> {
    pub arguments: &'a [Argument],
    /// Those that the last change brought. They stand out, and are never left out.
    pub changed: &'a [Argument],
}

impl CommandLine<'_> {
    /// In the rest of a row of controls, if there is room. It takes two lines at most.
    pub fn show_in_row(self, ui: &mut Ui, actions: &mut Actions) {
        if ui.available_width() < 300.0 {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, "Copy", Action::Host(HostAction::Copy), actions);
            let attempts =
                [SIZE, SMALLER_SIZE].into_iter().cartesian_product(0..=self.arguments.len());
            let mut laid_out = attempts.map(|(size, left_out)| self.lay_out(ui, size, left_out));
            // None of it is better than a part that ends in the middle of a flag.
            if let Some(text) = laid_out.find(|text| text.rows.len() <= 2) {
                ui.add(Label::new(text));
            }
        });
    }

    /// On as many lines as it needs.
    pub fn show_whole(self, ui: &mut Ui) {
        ui.add(Label::new(self.lay_out(ui, SIZE, 0)));
    }

    /// With dots for the first `left_out` arguments that did not change.
    fn lay_out(self, ui: &Ui, size: f32, mut left_out: usize) -> Arc<Galley> {
        let (colors, mut text) = (theme::of(ui), LayoutJob::default());
        let format = |color| TextFormat::simple(FontId::monospace(size), color);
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
        ui.painter().layout_job(text)
    }
}
