//! Holds one draw's vertices and triangles against the scene's.

use glam::{Vec3, Vec4Swizzles};
use itertools::Itertools;

use super::Outcome;
use super::expected::{Expected, POSITION, Role, written};
use super::placement::Placement;
use super::reading::Reading;
use crate::dataset::scene::Attribute;
use crate::draw::own::Line;
use crate::draw::own::call::{number, type_bytes};
use crate::gl::{self, Arg};
use crate::units::grouped;

/// One strip or list of one instance.
pub struct Run<'a> {
    pub line: Line,
    pub primitive: u32,
    pub readings: Vec<Reading<'a>>,
    pub is_instanced: bool,
    /// The type of its indices, and the bytes of all that their buffer has.
    pub indices: Option<(u32, &'a [u8])>,
}

/// An object, and one of its mesh's vertices.
type Corner = (usize, usize);

impl Run<'_> {
    /// Adds its triangles to those that each object has. `culls` says that their winding matters.
    pub fn compare(
        &self,
        placement: &Placement,
        culls: bool,
        expected: &Expected,
        drawn: &mut [usize],
    ) -> Result<(), Outcome> {
        let positions = self.reading(POSITION).ok_or(Outcome::Unknown)?;
        let corners = (0..positions.values.len()).map(|at| self.corner(at, placement, expected));
        let corners: Vec<Corner> = corners.try_collect()?;
        let line = self.line;
        let Some(triangles) = triangles(self.primitive, corners.len()) else {
            let drawn = if self.primitive == gl::POINTS { "points" } else { "lines" };
            return Err(format!("{line}: this draws {drawn}, and the scene has triangles.").into());
        };
        for [a, b, c] in triangles.into_iter().map(|triangle| triangle.map(|at| corners[at])) {
            let is_whole = [a, b, c].iter().all_unique();
            if !is_whole && self.primitive != gl::TRIANGLES {
                continue;
            }
            let is_of_one = a.0 == b.0 && b.0 == c.0;
            let is_reversed = is_of_one && expected.has_triangle([a.1, c.1, b.1]);
            if is_reversed && culls && self.primitive == gl::TRIANGLES {
                return Err(format!(
                    "{line}: a triangle's corners are in the opposite order to the scene's, so GL \
                     takes its front for its back."
                )
                .into());
            }
            if !(is_reversed && !culls || is_of_one && expected.has_triangle([a.1, b.1, c.1])) {
                let joins = match is_of_one {
                    true if is_reversed => "a face's vertices in the opposite order".into(),
                    true => format!(
                        "the vertices {}, {} and {}, which are not on one face",
                        a.1, b.1, c.1
                    ),
                    false => "vertices of two objects".into(),
                };
                let why = match (self.primitive, self.indices) {
                    (gl::TRIANGLES, Some(_)) => {
                        "Check the indices, and that their offset is in bytes."
                    }
                    (gl::TRIANGLES, None) => {
                        "Without indices, every three vertices make a triangle."
                    }
                    _ => "The scene's indices are for GL_TRIANGLES.",
                };
                let primitive = NAMES[(self.primitive - gl::TRIANGLES) as usize];
                return Err(
                    format!("{line}: with {primitive}, a triangle joins {joins}. {why}").into()
                );
            }
            drawn[a.0] += 1;
            if drawn[a.0] > expected.indices.len() / 3 {
                return Err(self.why_again(a.0, placement, expected, drawn));
            }
        }
        Ok(())
    }

    /// What is wrong with the arrays or the type of the indices. That explains all that follows.
    pub fn array_mistake(&self, expected: &Expected) -> Option<String> {
        let of_arrays =
            self.readings.iter().find_map(|it| it.array_mistake(self.is_instanced, expected));
        of_arrays.or_else(|| {
            let (kind, bytes) = self.indices?;
            let begins_right = |&kind: &u32| {
                let read = bytes.chunks_exact(type_bytes(kind)).map(|it| number(it, kind) as usize);
                read.take(6).eq(expected.indices.iter().copied().take(6))
            };
            let all = [kind, gl::UNSIGNED_INT, gl::UNSIGNED_SHORT, gl::UNSIGNED_BYTE, gl::FLOAT];
            let held = all.into_iter().find(begins_right).filter(|&held| held != kind)?;
            let (line, held, kind) = (self.line, Arg::Enum(held), Arg::Enum(kind));
            Some(format!("{line}: the indices are {held}, but the draw reads them as {kind}."))
        })
    }

    fn reading(&self, role: Role) -> Option<&Reading<'_>> {
        self.readings.iter().find(|reading| reading.role == Some(role))
    }

    /// Which vertex of the scene one of its own is. All its attributes must be that vertex's.
    fn corner(
        &self,
        at: usize,
        placement: &Placement,
        expected: &Expected,
    ) -> Result<Corner, Outcome> {
        let value = |role| Some(self.reading(role)?.values[at]);
        let (position, _) = value(POSITION).ok_or(Outcome::Unknown)?;
        let moved = value(Role::Translation).map_or(Vec3::ZERO, |it| it.0.xyz());
        let place = placement.matrix.transform_point3(position.xyz() + moved);
        let now = expected.now();
        let Some((object, vertex)) = now.locate(place) else {
            return Err(self.why_misplaced(at, place, placement, expected));
        };
        for attribute in [Attribute::Color, Attribute::Normal, Attribute::TexCoord] {
            let role = Role::Of(attribute);
            let Some((read, line)) = value(role) else { continue };
            let mut alike = now.vertices_at(now.positions[vertex]);
            if read.is_nan() {
                return Err(Outcome::Unknown);
            } else if !alike.any(|it| role.is_same(read, expected.value(attribute, it))) {
                let (noun, wanted) = (role.noun(), written(expected.value(attribute, vertex)));
                let is_by_calls = self.reading(POSITION).is_some_and(|it| it.array.is_none());
                let order = if is_by_calls { " It must be given before the vertex." } else { "" };
                return Err(format!(
                    "{line}: vertex {vertex} of object {} gets the {noun} {}, and the scene's is \
                     {wanted}.{order}",
                    grouped(object as u64),
                    written(read.xyz())
                )
                .into());
            }
        }
        Ok((object, vertex))
    }

    fn why_misplaced(
        &self,
        at: usize,
        place: Vec3,
        placement: &Placement,
        expected: &Expected,
    ) -> Outcome {
        let now = expected.now();
        for role in [POSITION, Role::Translation] {
            let Some((value, line)) = self.reading(role).map(|it| it.values[at]) else { continue };
            let (noun, text) = (role.noun(), written(value.xyz()));
            if now.has(role, value.xyz()) {
                continue;
            } else if value.is_nan() || placement.is_unsure {
                return Outcome::Unknown;
            } else if expected.has_or_had(role, value) {
                return format!(
                    "{line}: the draw on {} gets the {noun}s of an earlier frame. They move, so send \
                     them in every frame, before the draw.",
                    self.line
                ).into();
            }
            return format!("{line}: this gives the draw on {} the {noun} {text}, which the scene does not have.", self.line).into();
        }
        let is_moved = placement.set_on.is_some() || self.reading(Role::Translation).is_some();
        match (&placement.suspect, self.is_merged(expected)) {
            _ if placement.is_unsure => Outcome::Unknown,
            (Some(suspect), _) => suspect.clone().into(),
            (None, true) => format!(
                "{}: the positions have their translations added already, and this moves them again.",
                placement.set_on.unwrap_or(self.line)
            ).into(),
            (None, false) if is_moved => {
                format!("{}: a vertex lands at {}, where the scene has none.", self.line, written(place)).into()
            }
            (None, false) => self.not_moved(),
        }
    }

    fn not_moved(&self) -> Outcome {
        format!(
            "{}: nothing moves the mesh to its object's translation before this draw.",
            self.line
        )
        .into()
    }

    /// Whether its positions are places in the scene, and not the mesh's own.
    fn is_merged(&self, expected: &Expected) -> bool {
        let first = self.reading(POSITION).and_then(|it| it.values.first());
        first.is_some_and(|it| expected.now().vertices_at(it.0.xyz()).next().is_none())
    }

    fn why_again(
        &self,
        object: usize,
        placement: &Placement,
        expected: &Expected,
        drawn: &[usize],
    ) -> Outcome {
        let (now, line) = (expected.now(), self.line);
        let again = format!("draws object {} again", grouped(object as u64));
        let Some(missing) = drawn.iter().position(|&triangles| triangles == 0) else {
            return format!("{line}: this {again}, after every object has been drawn.").into();
        };
        let array = self.reading(POSITION).and_then(|it| it.array.as_ref());
        let is_missing =
            |value: glam::Vec4| now.locate(value.xyz()).is_some_and(|it| it.0 == missing);
        let stored = array
            .and_then(|array| array.all().position(is_missing))
            .filter(|_| self.is_merged(expected));
        let moved_on =
            self.reading(Role::Translation).map(|it| it.values[0].1).or(placement.set_on);
        // The end of a client array cannot be seen, but 65,536 vertices hold only so many objects.
        let earliest = (missing * now.positions.len()) as u64;
        let wraps = self.indices.is_some_and(|(kind, _)| earliest >> (8 * type_bytes(kind)) > 0);
        let stored = stored.or((wraps && self.is_merged(expected)).then_some(earliest as usize));
        let missing = grouped(missing as u64);
        match (stored, self.indices, moved_on) {
            (Some(vertex), Some((kind, _)), _) if (vertex as u64) >> (8 * type_bytes(kind)) > 0 => format!(
                "{line}: object {missing} starts at vertex {}, which an index of {} cannot reach. The \
                 indices wrap round, so this {again}.",
                grouped(vertex as u64),
                Arg::Enum(kind)
            ).into(),
            (Some(vertex), ..) => format!(
                "{line}: this {again}, and not object {missing}, which starts at vertex {}. Each copy \
                 needs its indices moved on by the vertices before it, and a draw's offset is in bytes.",
                grouped(vertex as u64)
            ).into(),
            _ if placement.is_unsure => Outcome::Unknown,
            _ if let Some(suspect) = &placement.suspect => suspect.clone().into(),
            _ if self.is_merged(expected) => format!(
                "{line}: this {again}, and not object {missing}. Each copy needs its indices moved on \
                 by the vertices before it."
            ).into(),
            (.., Some(set_on)) => format!(
                "{set_on}: this gives a translation that was used already, so {line} {again}. Each \
                 object needs its own."
            ).into(),
            _ => self.not_moved(),
        }
    }
}

/// GL's primitives with faces. Their numbers are too small to have one name each.
const NAMES: [&str; 6] = [
    "GL_TRIANGLES",
    "GL_TRIANGLE_STRIP",
    "GL_TRIANGLE_FAN",
    "GL_QUADS",
    "GL_QUAD_STRIP",
    "GL_POLYGON",
];

/// The triangles that a primitive makes of some vertices, or `None` if it has no faces.
fn triangles(primitive: u32, vertices: usize) -> Option<Vec<[usize; 3]>> {
    let firsts = 0..vertices.saturating_sub(2);
    Some(match primitive {
        gl::TRIANGLES => firsts.step_by(3).map(|at| [at, at + 1, at + 2]).collect(),
        gl::TRIANGLE_STRIP | gl::QUAD_STRIP => {
            firsts.map(|at| [at + at % 2, at + 1 - at % 2, at + 2]).collect()
        }
        gl::TRIANGLE_FAN | gl::POLYGON => firsts.map(|at| [0, at + 1, at + 2]).collect(),
        gl::QUADS => (0..vertices / 4 * 4)
            .step_by(4)
            .flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]])
            .collect(),
        _ => return None,
    })
}
