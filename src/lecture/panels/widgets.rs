//! Small pieces that several panels use.

use egui::{
    Align, Align2, Color32, FontId, Label, Layout, Pos2, Rect, RichText, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, vec2,
};

use crate::lecture::theme::{self, BODY, SMALL};

pub const GAP: f32 = 8.0;
pub const ROUNDING: f32 = 8.0;
pub const PADDING: Vec2 = vec2(12.0, 8.0);

/// Cuts a rectangle along one axis in proportion to `shares`, with gaps between.
fn cut<const N: usize>(whole: Rect, axis: usize, shares: [f32; N]) -> [Rect; N] {
    let room = (whole.size()[axis] - GAP * (N - 1) as f32).max(0.0);
    let (total, mut start) = (shares.iter().sum::<f32>(), whole.min[axis]);
    shares.map(|share| {
        let mut part = whole;
        (part.min[axis], part.max[axis]) = (start, start + (room * share / total).max(0.0).round());
        start = part.max[axis] + GAP;
        part
    })
}

pub fn columns<const N: usize>(whole: Rect, shares: [f32; N]) -> [Rect; N] {
    cut(whole, 0, shares)
}

pub fn rows<const N: usize>(whole: Rect, shares: [f32; N]) -> [Rect; N] {
    cut(whole, 1, shares)
}

/// A panel with a fixed place, which nothing inside can spill out of.
pub fn card(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(rect, ROUNDING, theme::of(ui).card);
    let inside = rect.shrink2(PADDING);
    if inside.width() > 60.0 && inside.height() > 30.0 {
        let mut child =
            ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::top_down(Align::Min)));
        child.shrink_clip_rect(rect.shrink(2.0));
        contents(&mut child);
    }
}

/// A card's title, with `right` laid out from the right edge.
pub fn title_row(ui: &mut Ui, title: &str, right: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 22.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.spacing_mut().interact_size.y = 22.0;
            ui.label(RichText::new(title).font(theme::bold(BODY)));
            ui.with_layout(Layout::right_to_left(Align::Center), right);
        },
    );
}

/// Quiet text that gives way when there is no room.
pub fn aside(ui: &mut Ui, text: impl Into<String>) -> egui::Response {
    ui.add(Label::new(RichText::new(text).size(SMALL).weak()).truncate())
}

/// A fill in a mode's colour, outlined so that a pale one shows on a pale ground.
pub fn swatch(ui: &Ui, rect: Rect, color: Color32) {
    let outline = Stroke::new(1.0, color.lerp_to_gamma(Color32::BLACK, 0.3));
    ui.painter().rect(rect, 3.0, color, outline, StrokeKind::Inside);
}

/// One line of text, made smaller if it would be wider than `width`.
pub fn fitted(
    ui: &Ui,
    at: Pos2,
    anchor: Align2,
    text: &str,
    mut font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    let natural = ui.painter().layout_no_wrap(text.into(), font.clone(), color).size().x;
    if natural > width {
        font.size = (font.size * width / natural).floor().max(6.0);
    }
    ui.painter().text(at, anchor, text, font, color)
}

/// Says in the middle of a place why it is empty.
pub fn empty_message(ui: &Ui, rect: Rect, text: &str) {
    let color = theme::of(ui).warning;
    let galley = ui.painter().layout(
        text.into(),
        theme::regular(18.0),
        color,
        (rect.width() - 48.0).max(60.0),
    );
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
}

/// Wrapped text on a plate, over a picture.
pub fn overlay_text(
    ui: &Ui,
    at: Pos2,
    anchor: Align2,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> Rect {
    let galley = ui.painter().layout(text.into(), font, color, (width - 16.0).max(40.0));
    let rect = anchor.anchor_size(at, galley.size() + vec2(16.0, 6.0));
    ui.painter().rect_filled(rect, 6.0, theme::of(ui).background.gamma_multiply(0.85));
    ui.painter().galley(rect.min + vec2(8.0, 3.0), galley, color);
    rect
}

/// A line that ends in a solid head at `to`.
pub fn arrow(ui: &Ui, from: Pos2, to: Pos2, stroke: Stroke) {
    let (along, size) = ((to - from).normalized(), 7.0 + stroke.width);
    let (base, across) = (to - along * size, along.rot90() * (4.0 + stroke.width * 0.75));
    if (to - from).length() > size {
        ui.painter().line_segment([from, base], stroke);
    }
    ui.painter().add(egui::Shape::convex_polygon(
        vec![to, base - across, base + across],
        stroke.color,
        Stroke::NONE,
    ));
}
