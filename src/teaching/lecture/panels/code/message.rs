//! What is wrong with a user's path, in place of the code.

use egui::{ColorImage, FontId, Image, Label, RichText, ScrollArea, Ui};
use itertools::Itertools;

use crate::report::sanitize;
use crate::results::Verdict;
use crate::teaching::lecture::compare::ModeMessage;
use crate::teaching::lecture::theme::{self, BODY};

const CAPTIONS: [&str; 3] = ["Yours", "The right one", "The difference"];

pub fn show(ui: &mut Ui, message: &ModeMessage, size: f32) {
    let ModeMessage { file_name, mistake, pictures, textures } = message;
    let title = match mistake.verdict {
        Verdict::WrongPicture => format!("{file_name} draws a wrong picture. Fix it and save it."),
        _ => format!("{file_name} was not loaded. Fix it and save it."),
    };
    ui.label(RichText::new(sanitize(&title)).font(theme::bold(BODY)).color(theme::of(ui).warning));
    // The next line of a compiler's is its first error again.
    let is_repeated = mistake.reason.lines().skip(1).contains(&mistake.headline());
    let lines = mistake.reason.lines().skip(is_repeated.into());
    let text = lines.map(|line| sanitize(&line.replace('\t', "    "))).join("\n");
    let load = |picture: &ColorImage| {
        ui.ctx().load_texture("compared", picture.clone(), Default::default())
    };
    let textures = textures.get_or_init(|| pictures.iter().map(load).collect());
    let area = ScrollArea::vertical().id_salt(&mistake.reason).auto_shrink(false);
    area.min_scrolled_height(0.0).show(ui, |ui| {
        ui.add(Label::new(RichText::new(text).font(FontId::monospace(size))).wrap());
        if !textures.is_empty() {
            ui.columns(textures.len(), |columns| {
                for ((ui, texture), caption) in columns.iter_mut().zip(textures).zip(CAPTIONS) {
                    ui.label(caption);
                    ui.add(Image::new(texture).max_width(ui.available_width()));
                }
            });
        }
    });
}
