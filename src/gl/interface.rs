//! What a linked program reads, as GL tells it.

/// A program's active attributes and uniforms.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[allow(missing_docs)]
pub struct ProgramInterface {
    pub attributes: Vec<ActiveVariable>,
    pub uniforms: Vec<ActiveVariable>,
}

/// One attribute or uniform.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct ActiveVariable {
    /// As the shader has it.
    pub name: String,
    /// `GL_FLOAT_VEC3` or the like.
    pub kind: u32,
    /// More than 1 for an array.
    pub length: i32,
    /// `None` if it is built in, or in a block.
    pub location: Option<i64>,
}
