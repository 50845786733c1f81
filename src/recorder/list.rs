//! Commands kept for later, as between `glNewList` and `glEndList`.

use crate::gl::{GlPrimitive, Immediate};

#[derive(Clone, Copy, Debug)]
enum Command {
    Begin(GlPrimitive),
    End,
    Color([f32; 3]),
    Normal([f32; 3]),
    TexCoord([f32; 2]),
    Vertex([f32; 3]),
    Translate([f32; 3]),
    Call(u32),
}

/// A list that other lists can call by name. As in GL, it uses whatever colour and translation
/// are current when it is called, and leaves behind those that it sets.
#[derive(Clone, Debug, Default)]
pub struct List(Vec<Command>);

impl List {
    /// Makes the list's calls.
    pub fn play(&self, gl: &mut impl Immediate) {
        for command in &self.0 {
            match *command {
                Command::Begin(mode) => gl.Begin(mode),
                Command::End => gl.End(),
                Command::Color(color) => gl.Color3fv(&color),
                Command::Normal(normal) => gl.Normal3fv(&normal),
                Command::TexCoord(texcoord) => gl.TexCoord2fv(&texcoord),
                Command::Vertex(position) => gl.Vertex3fv(&position),
                Command::Translate([x, y, z]) => gl.Translatef(x, y, z),
                Command::Call(list) => gl.CallList(list),
            }
        }
    }
}

impl Immediate for List {
    fn Begin(&mut self, mode: GlPrimitive) {
        self.0.push(Command::Begin(mode));
    }

    fn End(&mut self) {
        self.0.push(Command::End);
    }

    fn Color3fv(&mut self, color: &[f32; 3]) {
        self.0.push(Command::Color(*color));
    }

    fn Normal3fv(&mut self, normal: &[f32; 3]) {
        self.0.push(Command::Normal(*normal));
    }

    fn TexCoord2fv(&mut self, texcoord: &[f32; 2]) {
        self.0.push(Command::TexCoord(*texcoord));
    }

    fn Vertex3fv(&mut self, position: &[f32; 3]) {
        self.0.push(Command::Vertex(*position));
    }

    fn Translatef(&mut self, x: f32, y: f32, z: f32) {
        self.0.push(Command::Translate([x, y, z]));
    }

    fn CallList(&mut self, list: u32) {
        self.0.push(Command::Call(list));
    }
}
