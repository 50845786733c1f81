//! The Step view's mesh: numbered corners, and primitives as they form.

use egui::{Align2, Color32, FontId, Mesh, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use glam::{Quat, Vec3};
use itertools::Itertools;

use super::screen::least_text;
use super::widgets::{ROUNDING, arrow, empty_message, fitted, overlay_text, steerable, text_width};
use crate::dataset::case::{Cull, Detail, FrontFace, MeshName};
use crate::dataset::scene::{Camera, SMALL_MODEL_VERTICES};
use crate::teaching::lecture::action::Actions;
use crate::teaching::lecture::selection::Selection;
use crate::teaching::lecture::step::{Formed, IndexReader, StepView};
use crate::teaching::lecture::theme::{self, SMALL};

/// With more vertices than this, only the lit ones are numbered.
const MOST_LABELS: usize = 40;
const LONGEST_HEADING: &str = "Triangle 33, 34, 35: clockwise from inside, front, culled";
const HEADING_MARGINS: f32 = 28.0;

pub fn color_of(color: Vec3) -> Color32 {
    let [red, green, blue] = (color * 255.0).to_array().map(|level| level as u8);
    Color32::from_rgb(red, green, blue)
}

struct Sketch<'a> {
    ui: &'a Ui,
    reader: &'a IndexReader,
    /// Each stored vertex on the screen.
    points: Vec<Pos2>,
}

pub fn show(
    ui: &mut Ui,
    rect: Rect,
    view: &StepView,
    selection: &Selection,
    actions: &mut Actions,
) {
    let colors = theme::of(ui);
    ui.painter().rect_filled(rect, ROUNDING, colors.background);
    steerable(ui, rect, actions);
    let reader = match view.reader() {
        Ok(reader) => reader,
        Err(why) => return empty_message(ui, rect, why),
    };
    let (font, height) = heading_font(ui, rect.width());
    // With room for the number on a corner at the very top.
    let top = height + 31.0;
    let inside = Rect::from_min_max(rect.min + vec2(24.0, top), rect.max - vec2(24.0, 16.0));
    if !inside.is_positive() {
        return;
    }
    let viewpoint = view.orbit.applied_to(reader.first_viewpoint());
    let Camera { view, projection } = reader.scene.camera(viewpoint, inside.aspect_ratio());
    let project = |position: Vec3| {
        let point = (projection * view).project_point3(position);
        inside.center() + vec2(point.x, -point.y) * inside.size() / 2.0
    };
    let mut child = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    child.shrink_clip_rect(rect);
    let sketch = Sketch {
        ui: &child,
        reader,
        points: reader.vertices.iter().map(|vertex| project(vertex.position)).collect(),
    };

    for face in &reader.scene.mesh.faces {
        let corners = face
            .corners()
            .iter()
            .map(|&corner| project(reader.scene.mesh.vertices[corner as usize].position));
        child.painter().add(Shape::closed_line(corners.collect(), Stroke::new(1.0, colors.line)));
    }
    // Far faces first, which is right for a convex mesh. Within each group, by distance.
    let order = |formed: &&Formed| {
        let middle = reader.positions(formed).into_iter().sum::<Vec3>() / formed.0.len() as f32;
        (sketch.is_counter_clockwise(formed), (view.transform_point3(middle).z * 1e3) as i32)
    };
    reader.complete().sorted_by_key(order).for_each(|formed| sketch.primitive(formed));
    axes(&child, rect, viewpoint.rotation());
    sketch.highlight();
    sketch.labels();
    let caption = match reader.scene.case.mesh == selection.flags.mesh {
        true => sketch.caption(selection.detail),
        false => {
            format!("Step shows models of up to {SMALL_MODEL_VERTICES} vertices. This is the cube.")
        }
    };
    overlay_text(
        ui,
        rect.min + vec2(6.0, 6.0),
        Align2::LEFT_TOP,
        &caption,
        font,
        colors.text,
        rect.width() - 12.0,
    );
}

/// The largest font in which any heading takes one line, and the most height that one takes. The
/// model keeps its place as the heading changes.
fn heading_font(ui: &Ui, width: f32) -> (FontId, f32) {
    let (mut font, width) = (theme::bold(18.0), width - HEADING_MARGINS);
    while font.size > least_text(ui).max(12.0)
        && text_width(ui, LONGEST_HEADING, font.clone()) > width
    {
        font.size -= 1.0;
    }
    let longest =
        ui.painter().layout(LONGEST_HEADING.into(), font.clone(), Color32::PLACEHOLDER, width);
    (font, longest.size().y)
}

/// The directions of x, y and z, in the lower left corner.
fn axes(ui: &Ui, rect: Rect, rotation: Quat) {
    let length = (rect.size().min_elem() / 9.0).clamp(20.0, 38.0);
    let origin = rect.left_bottom() + vec2(length + 18.0, -length - 16.0);
    for (name, axis) in [("x", Vec3::X), ("y", Vec3::Y), ("z", Vec3::Z)] {
        // The colours of the cube's corners grow in these directions too.
        let color = color_of(0.3 + 0.6 * axis).lerp_to_gamma(theme::of(ui).text, 0.15);
        let turned = rotation * axis;
        let along = vec2(turned.x, -turned.y);
        arrow(ui, origin, origin + length * along, Stroke::new(2.5, color));
        let at = origin + length * along + 10.0 * along.normalized();
        fitted(
            ui,
            at,
            Align2::CENTER_CENTER,
            name,
            theme::bold(SMALL + 1.0),
            theme::of(ui).text,
            20.0,
        );
    }
}

fn centre(points: &[Pos2]) -> Pos2 {
    (points.iter().fold(Vec2::ZERO, |sum, point| sum + point.to_vec2()) / points.len() as f32)
        .to_pos2()
}

impl Sketch<'_> {
    fn corners(&self, positions: &[usize]) -> Vec<Pos2> {
        positions.iter().map(|&at| self.points[self.reader.indices[at]]).collect()
    }

    /// As the viewer sees it, which is how GL decides. Lines and points count as facing the viewer.
    fn is_counter_clockwise(&self, formed: &Formed) -> bool {
        let [a, b, c, ..] = self.corners(&formed.0)[..] else { return true };
        (b - a).x * (c - a).y < (b - a).y * (c - a).x
    }

    fn is_front(&self, formed: &Formed) -> bool {
        self.is_counter_clockwise(formed) == (self.reader.scene.case.front_face == FrontFace::Ccw)
    }

    fn is_culled(&self, formed: &Formed) -> bool {
        let side = if self.is_front(formed) { Cull::Front } else { Cull::Back };
        formed.0.len() > 2 && self.reader.scene.case.cull == side
    }

    fn primitive(&self, formed: &Formed) {
        let (painter, colors, corners) =
            (self.ui.painter(), theme::of(self.ui), self.corners(&formed.0));
        let color = |corner: usize| {
            color_of(self.reader.vertices[self.reader.indices[formed.0[corner]]].color)
        };
        if self.is_culled(formed) {
            let ring: Vec<Pos2> = corners.iter().chain(&corners[..1]).copied().collect();
            painter.extend(Shape::dashed_line(&ring, Stroke::new(1.5, colors.muted), 6.0, 6.0));
            for stroke in [vec2(6.0, 6.0), vec2(6.0, -6.0)] {
                painter.line_segment(
                    [centre(&corners) - stroke, centre(&corners) + stroke],
                    Stroke::new(2.5, colors.warning),
                );
            }
            return;
        }
        match corners[..] {
            [point] => _ = painter.circle_filled(point, 19.0, color(0)),
            [from, to] => _ = painter.line_segment([from, to], Stroke::new(4.0, colors.accent)),
            _ => {
                let mut mesh = Mesh::default();
                corners.iter().enumerate().for_each(|(corner, &at)| {
                    mesh.colored_vertex(at, color(corner).gamma_multiply(0.8))
                });
                (2..corners.len() as u32).for_each(|last| mesh.add_triangle(0, last - 1, last));
                painter.add(mesh);
                painter.add(Shape::closed_line(corners, Stroke::new(1.5, colors.background)));
            }
        }
    }

    /// The primitive that is forming, with arrows in the order of its corners.
    fn highlight(&self) {
        let Some(formed) = self.reader.forming() else { return };
        let (colors, corners) = (theme::of(self.ui), self.corners(&self.reader.lit()));
        let closed = corners.len() > 2 && corners.len() == formed.0.len();
        if closed && self.is_culled(formed) {
            self.primitive(formed);
        }
        let next = corners.iter().cycle().skip(1);
        for (&from, &to) in corners.iter().zip(next).take(corners.len() - usize::from(!closed)) {
            for (width, color) in [(7.0, theme::ON_HIGHLIGHT), (4.0, colors.highlight)] {
                self.ui.painter().line_segment([from, to], Stroke::new(width, color));
            }
            let (middle, along) = (from.lerp(to, 0.5), (to - from).normalized());
            arrow(self.ui, middle, middle + along * 13.0, Stroke::new(11.0, theme::ON_HIGHLIGHT));
            arrow(self.ui, middle, middle + along * 9.5, Stroke::new(6.0, colors.highlight));
        }
    }

    /// Where a vertex's number goes, and whether it is in sight. Copies of one corner move in
    /// towards their own primitives, and those of far faces are out of sight.
    fn label_place(&self, vertex: usize) -> (Pos2, bool) {
        let (reader, at) = (self.reader, self.points[vertex]);
        if self.points.iter().filter(|&&other| other == at).count() == 1 {
            return (at, true);
        }
        let uses = |formed: &&Formed| formed.0.iter().any(|&at| reader.indices[at] == vertex);
        let own: Vec<&Formed> = reader.primitives.iter().filter(uses).collect();
        let around: Vec<Pos2> = own.iter().flat_map(|formed| self.corners(&formed.0)).collect();
        let near = own.first().is_some_and(|formed| self.is_counter_clockwise(formed));
        (at.lerp(centre(&around), 0.34), near)
    }

    fn labels(&self) {
        let (reader, colors, painter) = (self.reader, theme::of(self.ui), self.ui.painter());
        let lit = reader.lit_vertices();
        let mut placed: Vec<(usize, Pos2)> =
            lit.iter().rev().map(|&vertex| (vertex, self.label_place(vertex).0)).collect();
        for vertex in (0..reader.vertices.len()).filter(|_| reader.vertices.len() <= MOST_LABELS) {
            let (at, in_sight) = self.label_place(vertex);
            if in_sight && placed.iter().all(|&(_, other)| other.distance(at) > 27.0) {
                placed.push((vertex, at));
            }
        }
        for (vertex, at) in placed.into_iter().rev() {
            let (radius, fill, text) = match (lit.contains(&vertex), reader.has_read(vertex)) {
                (true, _) => (
                    if reader.current() == Some(vertex) { 18.0 } else { 14.0 },
                    colors.highlight,
                    theme::ON_HIGHLIGHT,
                ),
                (_, true) => (13.0, colors.text, colors.card),
                _ => (13.0, colors.raised, colors.muted),
            };
            let rim = if fill == colors.raised { colors.line } else { theme::ON_HIGHLIGHT };
            painter.circle(at, radius, fill, Stroke::new(1.5, rim));
            painter.text(
                at,
                Align2::CENTER_CENTER,
                vertex,
                theme::bold(SMALL + radius - 12.0),
                text,
            );
        }
    }

    fn caption(&self, detail: Detail) -> String {
        let reader = self.reader;
        let Some(formed) = reader.forming() else {
            return "No vertex has been read yet".into();
        };
        let corners: Vec<String> = formed
            .0
            .iter()
            .map(|&at| if at < reader.read { reader.indices[at].to_string() } else { "…".into() })
            .collect();
        let name = format!("{} {}", reader.primitive_name(), corners.join(", "));
        let winding_matters = detail == Detail::Full || reader.scene.case.cull != Cull::None;
        if !winding_matters || formed.0.len() < 3 || formed.complete_at() > reader.read {
            return name;
        }
        // The built-in solids go counter-clockwise from outside. A file's may go either way.
        let is_solid =
            matches!(reader.scene.case.mesh, MeshName::BuiltIn(_)) && !reader.scene.mesh.is_flat();
        let winding = match (self.is_counter_clockwise(formed), is_solid) {
            (true, _) => "counter-clockwise",
            (false, true) => "clockwise from inside",
            (false, false) => "clockwise",
        };
        let side = if self.is_front(formed) { "front" } else { "back" };
        let fate = if self.is_culled(formed) { "culled" } else { "drawn" };
        format!("{name}: {winding}, {side}, {fate}")
    }
}
