//! Where a draw's uniforms or matrices put its vertices.

use glam::{Mat4, Vec3};

use super::expected::{Expected, Frame, written};
use super::state::State;
use crate::draw::own::shadow::{Program, Shadow};
use crate::draw::own::{Line, nearest_name};
use crate::gl::{self, ActiveVariable};

/// What moves a draw's vertices into the scene.
#[derive(Default)]
pub struct Placement {
    pub matrix: Mat4,
    /// The line that gave the translation, if one did.
    pub set_on: Option<Line>,
    /// What to say if the vertices then land in the wrong place.
    pub suspect: Option<String>,
    /// Whether the program has data that is not followed here.
    pub is_unsure: bool,
}

/// It fails with the cause if the camera is wrong.
pub fn of_draw(state: &State, shadow: &Shadow, expected: &Expected) -> Result<Placement, String> {
    let (program, now) = (shadow.program_named(state.program), expected.now());
    let mut placement = Placement { is_unsure: program.has_hidden_data, ..Placement::default() };
    if program.reads_matrices {
        by_matrices(state, now, &mut placement)?;
    } else if let (_, Some(line)) = state.modelview() {
        placement.suspect = Some(format!(
            "{line}: the shader in use does not read the matrix that this call changes. Call \
             glUseProgram(0) first, or move each object with the shader's uniform."
        ));
    }
    if Some(state.program) == shadow.our_program {
        let location = now.shading.translation_location.into();
        if let Some((numbers, line)) = state.uniforms.get(&(state.program, location)) {
            by_vector(numbers, *line, expected, &mut placement);
        }
        return Ok(placement);
    }
    let (mut has_camera, mut unknown) = (program.reads_matrices || program.has_hidden_data, None);
    for uniform in program.uniforms.iter().filter(|it| it.location.is_some() && it.length == 1) {
        let locations = program.locations.iter().filter(|(_, name)| **name == uniform.name);
        let values = locations.filter_map(|(&at, _)| state.uniforms.get(&(state.program, at)));
        let name = &uniform.name;
        match (uniform.kind, values.last()) {
            (gl::FLOAT_MAT4, None) => return Err(never_set(uniform, program, state)),
            (gl::FLOAT_VEC3, None) => {
                placement.suspect.get_or_insert_with(|| never_set(uniform, program, state));
            }
            (gl::FLOAT_VEC3 | gl::FLOAT_VEC4, Some((numbers, line))) => {
                by_vector(numbers, *line, expected, &mut placement);
            }
            (gl::FLOAT_MAT4, Some((numbers, line))) if numbers.len() == 16 => {
                let matrix = Mat4::from_cols_slice(numbers);
                if let Some((is_camera, translation)) = split(matrix, now) {
                    has_camera |= is_camera;
                    by_vector(&translation.to_array(), *line, expected, &mut placement);
                } else if split(matrix.transpose(), now).is_some() {
                    return Err(format!(
                        "{line}: the matrix for \"{name}\" is transposed. Ours are column by column, \
                         as GL takes them, so the argument \"transpose\" must be false."
                    ));
                } else if expected.frames.iter().any(|frame| split(matrix, frame).is_some()) {
                    return Err(format!(
                        "{line}: \"{name}\" still has the camera of an earlier frame. The camera \
                         moves, so send it in each frame, before the draws."
                    ));
                } else {
                    unknown = Some(format!(
                        "{line}: the matrix for \"{name}\" is not the scene's camera."
                    ));
                    placement.is_unsure = true;
                }
            }
            _ => {}
        }
    }
    unknown.filter(|_| !has_camera).map_or(Ok(placement), Err)
}

fn by_matrices(state: &State, now: &Frame, placement: &mut Placement) -> Result<(), String> {
    let [view, projection] =
        [now.shading.view, now.shading.projection].map(|it| Mat4::from_cols_array(&it));
    if let (changed, Some(line)) = state.projection()
        && !changed.abs_diff_eq(projection, 1e-4)
    {
        return Err(format!(
            "{line}: this changes the projection, which cuberace has set for you."
        ));
    }
    let (modelview, line) = state.modelview();
    (placement.matrix, placement.set_on) = (view.inverse() * modelview, line);
    let translation = placement.matrix.w_axis.truncate();
    placement.suspect = line.map(|line| match is_moved(placement.matrix, Mat4::IDENTITY) {
        true if now.object_at(translation).is_some() => None,
        true => Some(format!(
            "{line}: the matrix now moves the mesh to {}, where no object stands. Each call adds to \
             the last, so put glPushMatrix and glPopMatrix around each object.",
            written(translation)
        )),
        false => Some(format!(
            "{line}: after this call the matrix is not the camera's view with a translation. \
             cuberace has put the view in it, so do not replace, turn or scale it."
        )),
    }).unwrap_or_default();
    Ok(())
}

fn by_vector(numbers: &[f32], line: Line, expected: &Expected, placement: &mut Placement) {
    let (Some(vector), now) = (numbers.get(..3).map(Vec3::from_slice), expected.now()) else {
        return;
    };
    let is_light = expected.frames.iter().any(|it| vector == Vec3::from(it.shading.light));
    let object = now.object_at(vector);
    if vector.abs_diff_eq(Vec3::ZERO, 0.02) || is_light {
        placement.set_on = placement.set_on.or(object.map(|_| line));
        return;
    }
    placement.set_on = Some(line);
    placement.matrix *= Mat4::from_translation(object.map_or(vector, |it| now.translations[it]));
    if object.is_none() {
        let is_stale = expected.frames.iter().any(|frame| frame.object_at(vector).is_some());
        let why = if is_stale { "an object stood at an earlier frame" } else { "no object stands" };
        placement.suspect =
            Some(format!("{line}: the translation is {}, where {why}.", written(vector)));
    }
}

/// If a matrix is one of the frame's, times a translation: whether it has the view, and the translation.
fn split(matrix: Mat4, frame: &Frame) -> Option<(bool, Vec3)> {
    let (shading, none) = (&frame.shading, Mat4::IDENTITY.to_cols_array());
    let bases =
        [(true, shading.camera), (true, shading.view), (false, shading.projection), (false, none)];
    bases.into_iter().find_map(|(has_view, base)| {
        let base = Mat4::from_cols_array(&base);
        let moved = base.as_dmat4().inverse() * matrix.w_axis.as_dvec4();
        (is_moved(matrix, base) && (moved.w - 1.0).abs() < 0.01)
            .then(|| (has_view, moved.truncate().as_vec3()))
    })
}

/// Whether two matrices differ by no more than a translation.
fn is_moved(matrix: Mat4, base: Mat4) -> bool {
    (0..3).all(|column| matrix.col(column).abs_diff_eq(base.col(column), 1e-3))
}

fn never_set(uniform: &ActiveVariable, program: &Program, state: &State) -> String {
    let name = &uniform.name;
    let names = || program.uniforms.iter().map(|it| it.name.as_str());
    let is_for_it =
        |(asked, _): &&(String, Line)| nearest_name(asked, names()).is_none_or(|it| it == name);
    if let Some((asked, line)) = program.not_found.iter().find(is_for_it) {
        return format!(
            "{line}: the shader has no uniform \"{asked}\", and its \"{name}\" gets no value."
        );
    }
    let is_its_location = |location| program.locations.get(&location) == Some(name);
    let elsewhere = state.uniforms.iter().filter(|((_, location), _)| is_its_location(*location));
    match elsewhere.map(|(_, (_, line))| *line).min_by_key(|line| line.0) {
        Some(line) => format!(
            "{line}: this sets \"{name}\" of a program that is not in use. Put that program in use first."
        ),
        None => format!("no call gives the shader's uniform \"{name}\" a value before the draw."),
    }
}
