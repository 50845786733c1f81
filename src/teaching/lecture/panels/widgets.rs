//! Small pieces that several panels use.

use egui::{
    Align, Align2, Button, Color32, FontId, IntoAtoms, Label, Layout, Pos2, Rect, Response,
    RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

pub use super::fitted::fitted;
use crate::teaching::lecture::action::{Action, Actions};
use crate::teaching::lecture::orbit::Steering;
use crate::teaching::lecture::theme::{self, BODY, SMALL};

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
        let builder = UiBuilder::new().id_salt((rect.left() as i32, rect.top() as i32));
        let builder = builder.max_rect(inside).layout(Layout::top_down(Align::Min));
        let mut child = ui.new_child(builder);
        child.shrink_clip_rect(rect.shrink(2.0));
        contents(&mut child);
    }
}

/// Gives `contents` all the room that there is, and scrolls if that is less than `height`.
pub fn scrolling(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui, Rect)) {
    let (width, room) = (ui.available_width(), ui.available_height());
    let scroll_bar = if height > room { 8.0 } else { 0.0 };
    // By default egui drags only once it has seen a touch, so a phone's first swipe would be lost.
    let area = ScrollArea::vertical().scroll_source(egui::scroll_area::ScrollSource::ALL);
    area.auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        let size = vec2(width - scroll_bar, height.max(room));
        let (all, _) = ui.allocate_exact_size(size, Sense::hover());
        contents(ui, all);
    });
}

/// A button that asks for an action.
pub fn button<'a>(ui: &mut Ui, name: impl IntoAtoms<'a>, action: Action, actions: &mut Actions) {
    actions.extend(ui.button(name).clicked().then_some(action));
}

/// A button that shows whether it is on.
pub fn toggle(ui: &mut Ui, name: &str, on: bool, action: Action, actions: &mut Actions) {
    actions.extend(ui.add(Button::new(name).selected(on)).clicked().then_some(action));
}

/// The button that a screen is there for.
pub fn main_button(ui: &mut Ui, name: &str, action: Action, actions: &mut Actions) {
    let size = ui.style().text_styles[&egui::TextStyle::Button].size;
    let text = RichText::new(name).font(theme::bold(size)).color(theme::ON_HIGHLIGHT);
    let button = Button::new(text).fill(theme::of(ui).highlight);
    actions.extend(ui.add(button).clicked().then_some(action));
}

/// Makes a painted part a button with this name.
pub fn painted_button(ui: &Ui, rect: Rect, name: &str, selected: bool) -> Response {
    let id = ui.scope_id().with(("button", rect.min.x as i32, rect.min.y as i32));
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, name));
    response
}

/// Tells screen readers and tests of text that was painted.
pub fn painted_label(ui: &Ui, rect: Rect, text: &str) {
    let id =
        ui.scope_id().with(("label", [rect.min, rect.max].map(|at| [at.x as i32, at.y as i32])));
    let response = ui.interact(rect, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

/// Lets a picture be turned by dragging, and zoomed by scrolling or pinching.
pub fn steerable(ui: &Ui, rect: Rect, actions: &mut Actions) {
    let response = ui.interact(rect, ui.scope_id().with("picture"), Sense::drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The scene"));
    let is_pointed_at = response.contains_pointer();
    let zoom = ui.input_mut(|input| match is_pointed_at {
        true => {
            input.zoom_delta() * (std::mem::take(&mut input.smooth_scroll_delta.y) / 300.0).exp()
        }
        false => 1.0,
    });
    let steering = Steering { turn: response.drag_delta() / 150.0, zoom };
    if steering.turn != Vec2::ZERO || zoom != 1.0 {
        actions.push(Action::Steer(steering));
    }
}

/// The width of one line of text.
pub fn text_width(ui: &Ui, text: &str, font: FontId) -> f32 {
    ui.painter().layout_no_wrap(text.into(), font, Color32::PLACEHOLDER).size().x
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

/// A fill in a mode's colour, outlined so that a pale one shows on a pale background.
pub fn swatch(ui: &Ui, rect: Rect, color: Color32) {
    let outline = Stroke::new(1.0, color.lerp_to_gamma(Color32::BLACK, 0.3));
    ui.painter().rect(rect, 3.0, color, outline, StrokeKind::Inside);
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
    let rect = Rect::from_center_size(rect.center(), galley.size());
    ui.painter().galley(rect.min, galley, color);
    painted_label(ui, rect, text);
}

/// Wrapped text on a backing, over a picture.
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
    painted_label(ui, rect, text);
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
