//! The state that a path's commands have made, each piece with the line that set it.

use std::collections::BTreeMap;

use glam::{Mat4, Vec4};
use hashbrown::HashMap;

use super::commands::{Command, Setting};
use crate::dataset::case::{Case, Cull, FrontFace, Style};
use crate::draw::own::{Line, Shading};
use crate::gl;

/// A value, and the line that gave it. That is `None` for what cuberace has set.
pub type Matrix = (Mat4, Option<Line>);
type Settings = BTreeMap<Setting, (u32, Line, String)>;

#[derive(Default)]
pub struct State {
    pub program: u32,
    pub attributes: HashMap<u32, (Vec4, Line)>,
    /// By program and location.
    pub uniforms: HashMap<(u32, i64), (Vec<f32>, Line)>,
    /// The present matrix of each is last.
    modelview: Vec<Matrix>,
    projection: Vec<Matrix>,
    is_on_projection: bool,
    pub list_base: u32,
    settings: Settings,
    pushed: Vec<(Settings, u32)>,
}

impl State {
    /// cuberace sets the matrices before the path's frames.
    pub fn load_matrices(&mut self, shading: &Shading) {
        self.modelview = vec![(Mat4::from_cols_array(&shading.view), None)];
        self.projection = vec![(Mat4::from_cols_array(&shading.projection), None)];
    }

    pub fn modelview(&self) -> Matrix {
        self.modelview.last().copied().unwrap_or_default()
    }

    pub fn projection(&self) -> Matrix {
        self.projection.last().copied().unwrap_or_default()
    }

    pub fn apply(&mut self, command: &Command, line: Line) {
        let stack = if self.is_on_projection { &mut self.projection } else { &mut self.modelview };
        let Some(top) = stack.last_mut() else { return };
        match *command {
            Command::Attribute(array, value) => {
                _ = self.attributes.insert(position_as_0(array), (value, line))
            }
            Command::UseProgram(program) => self.program = program,
            Command::Uniform(location, ref numbers) => {
                self.uniforms.insert((self.program, location), (numbers.clone(), line));
            }
            Command::MatrixMode(mode) => self.is_on_projection = mode == gl::PROJECTION,
            Command::LoadMatrix(matrix) => *top = (matrix, Some(line)),
            Command::MultiplyMatrix(matrix) => *top = (top.0 * matrix, Some(line)),
            Command::PushMatrix => stack.extend_from_within(stack.len() - 1..),
            Command::PopMatrix => stack.truncate((stack.len() - 1).max(1)),
            Command::ListBase(base) => self.list_base = base,
            Command::Set(setting, value, ref call) => {
                self.settings.insert(setting, (value, line, call.clone()));
            }
            Command::PushSettings => self.pushed.push((self.settings.clone(), self.list_base)),
            Command::PopSettings => {
                (self.settings, self.list_base) = self.pushed.pop().unwrap_or_default();
            }
            _ => {}
        }
    }

    /// The calls in force that ask for another picture than the case does.
    pub fn changed_settings(&self, case: &Case) -> impl Iterator<Item = (Line, &str)> {
        let is_harmless = |setting, value| match setting {
            Setting::Switch(gl::DEPTH_TEST) | Setting::DepthMask => value != 0,
            Setting::Switch(gl::CULL_FACE) => (value != 0) == (case.cull != Cull::None),
            Setting::Switch(_) => value == 0,
            Setting::DepthFunc => [gl::LESS, gl::LEQUAL].contains(&value),
            Setting::CullFace => {
                value == if case.cull == Cull::Front { gl::FRONT } else { gl::BACK }
            }
            Setting::FrontFace => (value == gl::CW) == (case.front_face == FrontFace::Cw),
            Setting::PolygonMode => {
                value == if case.style == Style::Wireframe { gl::LINE } else { gl::FILL }
            }
            Setting::ShadeModel => value == gl::SMOOTH,
        };
        let changed =
            self.settings.iter().filter(move |(it, (value, ..))| !is_harmless(**it, *value));
        changed.map(|(_, (_, line, call))| (*line, call.as_str()))
    }
}

/// The textbook's position and slot 0 are one attribute.
pub fn position_as_0(array: u32) -> u32 {
    if array == gl::VERTEX_ARRAY { 0 } else { array }
}
