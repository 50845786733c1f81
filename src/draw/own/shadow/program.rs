//! What a program reads.

use hashbrown::HashMap;

use crate::dataset::scene::{Attribute, VertexFormat};
use crate::draw::arrays::SLOTS;
use crate::draw::own::Line;
use crate::gl::{self, ActiveVariable, ProgramInterface};

#[derive(Default)]
pub struct Program {
    pub inputs: Vec<Input>,
    pub uniforms: Vec<ActiveVariable>,
    /// The name of the uniform at each location that the path has learned.
    pub locations: HashMap<i64, String>,
    /// The names that the path has asked for in vain.
    pub not_found: Vec<(String, Line)>,
    /// Whether it gets data in a way that is not followed here.
    pub has_hidden_data: bool,
    pub reads_matrices: bool,
}

/// One attribute of a program.
#[derive(Clone)]
pub struct Input {
    pub name: String,
    /// The name or the slot of its array.
    pub array: u32,
    /// Known unless the path has named it itself.
    pub attribute: Option<Attribute>,
}

const BUILT_IN: [(Attribute, &str, u32); 4] = [
    (Attribute::Position, "gl_Vertex", gl::VERTEX_ARRAY),
    (Attribute::Color, "gl_Color", gl::COLOR_ARRAY),
    (Attribute::Normal, "gl_Normal", gl::NORMAL_ARRAY),
    (Attribute::TexCoord, "gl_MultiTexCoord0", gl::TEXTURE_COORD_ARRAY),
];

impl Program {
    /// Our shader or the fixed pipeline, which read the textbook's arrays or else our slots.
    pub fn ours(format: VertexFormat, reads_built_ins: bool) -> Self {
        let count = match format {
            VertexFormat::Colored => 2,
            VertexFormat::Lit => 3,
            VertexFormat::Textured => 4,
        };
        let input = |&(attribute, _, array): &(Attribute, &str, u32)| {
            let (name, slot) = SLOTS[attribute as usize];
            let array = if reads_built_ins { array } else { slot };
            Input { name: name.into(), array, attribute: Some(attribute) }
        };
        Self { inputs: BUILT_IN[..count].iter().map(input).collect(), ..Self::default() }
    }

    /// One that the path has linked.
    pub fn of(ProgramInterface { attributes, uniforms }: ProgramInterface) -> Self {
        let input = |ActiveVariable { name, kind, location, .. }| {
            match BUILT_IN.iter().find(|it| it.1 == name) {
                Some(&(attribute, _, array)) => {
                    Some(Input { name, array, attribute: Some(attribute) })
                }
                // A model matrix has the translation in its last column.
                None => {
                    let column = if kind == gl::FLOAT_MAT4 { 3 } else { 0 };
                    Some(Input {
                        name,
                        array: u32::try_from(location?).ok()? + column,
                        attribute: None,
                    })
                }
            }
        };
        let (built_in, uniforms): (Vec<_>, Vec<_>) =
            uniforms.into_iter().partition(|it| it.name.starts_with("gl_"));
        let located = uniforms.iter().filter_map(|it| Some((it.location?, it.name.clone())));
        let mut inputs: Vec<_> = attributes.into_iter().filter_map(input).collect();
        inputs.sort_by_key(|input| input.array);
        Self {
            inputs,
            locations: located.collect(),
            not_found: Vec::new(),
            has_hidden_data: uniforms.iter().any(|it| it.location.is_none() || it.length > 1),
            reads_matrices: !built_in.is_empty(),
            uniforms,
        }
    }
}
