//! What a path's calls can tell of a wrong picture. Each hint is a fact about those calls.

use std::collections::BTreeMap;

use super::functions::Function;
use super::header::Line;
use crate::gl::{self, Arg, DrawIndices};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hint {
    IndexType,
    UnusedMatrix,
    UnusedAttribute,
}

#[derive(Default)]
pub struct Hints {
    /// The address of the scene's indices.
    pub scene_indices: i64,
    pub our_program: u32,
    /// Whether our shader reads the textbook's attributes, and no generic ones.
    pub reads_built_ins: bool,
    uses_other_program: bool,
    /// Whether the last indices that were put in a buffer were the scene's.
    has_scene_indices: bool,
    /// The last matrix call, and the last pointer to a generic attribute, with their lines.
    matrix: Option<(&'static str, Line)>,
    generic_pointer: Option<Line>,
    found: BTreeMap<Hint, String>,
}

impl Hints {
    pub fn note(&mut self, function: &Function, line: Line, args: &[i64]) {
        match function.name {
            "glUseProgram" => self.uses_other_program = args[0] != i64::from(self.our_program),
            "glBufferData" if args[0] == i64::from(gl::ELEMENT_ARRAY_BUFFER) => {
                self.has_scene_indices = args[2] == self.scene_indices;
            }
            "glTranslatef" | "glTranslated" | "glMultMatrixf" | "glLoadMatrixf" => {
                self.matrix = Some((function.name, line));
            }
            "glVertexAttribPointer" if args[0] != 0 => self.generic_pointer = Some(line),
            _ if function.kind.draws() => self.note_draw(),
            _ => {}
        }
        if let Some(DrawIndices { kind, start, .. }) = function.kind.indices(args)
            && kind != gl::UNSIGNED_INT
            && (self.has_scene_indices || start == self.scene_indices)
        {
            self.found.entry(Hint::IndexType).or_insert_with(|| {
                let kind = Arg::Enum(kind);
                format!("The scene's indices are GL_UNSIGNED_INT, and {line} reads them as {kind}.")
            });
        }
    }

    fn note_draw(&mut self) {
        let matrix = self.matrix.take();
        if self.uses_other_program {
            return;
        }
        if let Some((function, line)) = matrix {
            self.found.entry(Hint::UnusedMatrix).or_insert_with(|| {
                format!(
                    "Our shader does not read the matrix that {function} changes on {line}. \
                     Call glUseProgram(0) first, or set the uniform at scene->translation_location."
                )
            });
        }
        if let Some(line) = self.generic_pointer.filter(|_| self.reads_built_ins) {
            self.found.entry(Hint::UnusedAttribute).or_insert_with(|| {
                format!(
                    "On this context our shader does not read the attribute of {line}. Use \
                     glColorPointer and the like, or a shader of your own."
                )
            });
        }
    }

    pub fn sentences(&self) -> Vec<String> {
        self.found.values().cloned().collect()
    }
}
