//! The files that `cuberace new` writes. A report knows them, to say when one is handed in as it is.

use strum::VariantArray;

use crate::dataset::case::{Value, pick};

/// A working path to start from, named after the mode whose calls it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Start {
    Immediate,
    DisplayList,
    ClientArrays,
    Vbo,
    Vao,
    Instanced,
}

impl Value for Start {
    fn choices() -> Vec<Self> {
        Self::VARIANTS.to_vec()
    }

    fn parse(text: &str) -> Result<Self, String> {
        pick(text, Self::VARIANTS)
    }
}

impl Start {
    /// The text of a new file; with no start, its two functions are empty.
    pub fn source(start: Option<Self>) -> String {
        const BUFFER: &str = include_str!("starts/buffer.c");
        const PROGRAM: &str = include_str!("starts/program.c");
        let parts: &[&str] = match start {
            None => &[include_str!("starts/empty.c")],
            Some(Self::Immediate) => &[include_str!("starts/immediate.c")],
            Some(Self::DisplayList) => &[include_str!("starts/display-list.c")],
            Some(Self::ClientArrays) => &[include_str!("starts/client-arrays.c")],
            Some(Self::Vbo) => &[BUFFER, include_str!("starts/vbo.c")],
            Some(Self::Vao) => &[BUFFER, PROGRAM, include_str!("starts/vao.c")],
            Some(Self::Instanced) => &[BUFFER, PROGRAM, include_str!("starts/instanced.c")],
        };
        let heading = "/* A path for cuberace. It clears the picture and sets the camera; you draw. */\n\
                       #include <cuberace.h>\n";
        [&[heading], parts].concat().join("\n")
    }
}
