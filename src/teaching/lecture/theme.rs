//! Colours, fonts and spacing, chosen for a projector.

use std::sync::Arc;

use egui::epaint::text::{Fonts, TextOptions};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke,
    TextStyle, vec2,
};

use crate::dataset::case::Theme;
use crate::draw::Mode;
use crate::measure::harness::SceneColors;
use crate::report::palette;

pub const BODY: f32 = 16.0;
pub const SMALL: f32 = 14.0;

pub struct Colors {
    pub page: Color32,
    pub card: Color32,
    pub raised: Color32,
    pub line: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    /// For what the audience should look at now.
    pub highlight: Color32,
    pub warning: Color32,
    pub background: Color32,
}

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const fn background(scene_colors: SceneColors) -> Color32 {
    Color32::from_rgb(
        scene_colors.background[0],
        scene_colors.background[1],
        scene_colors.background[2],
    )
}

const DARK: Colors = Colors {
    page: hex(0x07090D),
    card: hex(0x171B24),
    raised: hex(0x252B38),
    line: hex(0x394152),
    text: hex(0xF0F2F6),
    muted: hex(0xA6B0C2),
    accent: hex(0x9FB0FF),
    highlight: hex(0xFFD257),
    warning: hex(0xFFB07A),
    background: background(SceneColors::DARK),
};

const LIGHT: Colors = Colors {
    page: hex(0xD3D9E2),
    card: hex(0xFFFFFF),
    raised: hex(0xEDF0F5),
    line: hex(0xB4BDCC),
    text: hex(0x11151D),
    muted: hex(0x4C5668),
    accent: hex(0x3346BE),
    highlight: hex(0xFFC21F),
    warning: hex(0x9E3D00),
    background: background(SceneColors::LIGHT),
};

/// Text on a fill of `highlight`.
pub const ON_HIGHLIGHT: Color32 = LIGHT.text;

fn colors(theme: Theme) -> &'static Colors {
    if theme == Theme::Dark { &DARK } else { &LIGHT }
}

/// The colours of the theme that a part of the window is drawn in.
pub fn of(ui: &egui::Ui) -> &'static Colors {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn scene_colors(theme: Theme) -> SceneColors {
    if theme == Theme::Dark { SceneColors::DARK } else { SceneColors::LIGHT }
}

fn preference(theme: Theme) -> egui::Theme {
    if theme == Theme::Dark { egui::Theme::Dark } else { egui::Theme::Light }
}

pub fn mode_color(mode: Mode) -> Color32 {
    let [red, green, blue] = palette::mode_color(&mode.name());
    Color32::from_rgb(red, green, blue)
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

fn fonts() -> FontDefinitions {
    // egui's own face is too thin to read from the back; it stays for glyphs that Noto lacks.
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Monospace].clone();
    for (name, family, data) in [
        ("Noto Sans", regular(BODY).family, notosans::REGULAR_TTF),
        ("Noto Sans Bold", bold(BODY).family, notosans::BOLD_TTF),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(data)));
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    // So code has all the letters that text has.
    fonts.families.entry(FontFamily::Monospace).or_default().push("Noto Sans".into());
    fonts
}

/// Tells whether the window can show a letter.
pub fn font_coverage() -> impl FnMut(char) -> bool {
    let mut fonts = Fonts::new(TextOptions::default(), fonts());
    move |letter| fonts.has_glyph(&regular(BODY), letter)
}

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.options_mut(|options| options.zoom_with_keyboard = false);
    for theme in [Theme::Dark, Theme::Light] {
        context.style_mut_of(preference(theme), |style| restyle(style, colors(theme)));
    }
}

/// Sets the theme from this frame on. A small screen gets buttons that a finger can hit.
pub fn apply(ui: &mut egui::Ui, theme: Theme, is_small: bool) {
    ui.ctx().set_theme(preference(theme));
    ui.set_style(ui.ctx().style_of(preference(theme)));
    if is_small {
        let style = ui.style_mut();
        style.text_styles.insert(TextStyle::Button, regular(15.0));
        style.spacing.interact_size.y = 38.0;
        (style.spacing.item_spacing.x, style.spacing.button_padding.x) = (4.0, 8.0);
    }
}

fn restyle(style: &mut egui::Style, colors: &Colors) {
    style.text_styles = [
        (TextStyle::Heading, bold(20.0)),
        (TextStyle::Body, regular(BODY)),
        (TextStyle::Button, regular(BODY)),
        (TextStyle::Small, regular(SMALL)),
        (TextStyle::Monospace, FontId::monospace(SMALL)),
    ]
    .into();
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 3.0);
    style.spacing.interact_size.y = 28.0;
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.1;
    style.animation_time = 0.0;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (colors.page, colors.card, colors.raised);
    visuals.window_stroke = Stroke::new(1.0, colors.line);
    visuals.weak_text_color = Some(colors.muted);
    visuals.selection.bg_fill = colors.accent;
    visuals.selection.stroke = Stroke::new(1.0, colors.card);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, colors.card),
        (&mut widgets.inactive, colors.raised),
        (&mut widgets.hovered, colors.line),
        (&mut widgets.active, colors.line),
        (&mut widgets.open, colors.line),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (colors.line, fill);
        (widget.fg_stroke, widget.bg_stroke) =
            (Stroke::new(1.5, colors.text), Stroke::new(1.0, fill));
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(6), 0.0);
    }
}
