//! The GL functions that a user's path may call.
//!
//! Whatever they can change must be something that [`OwnState`](crate::gl::OwnState) puts back.

use std::sync::LazyLock;

use crate::draw::own::OwnFunction;
use crate::gl::{Capabilities, Feature};

/// A function's name, its result's type, and its parameters' types and names, in C.
type Prototype = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const PROTOTYPES: &[Prototype] = &include!(concat!(env!("OUT_DIR"), "/prototypes.rs"));

/// What a context must have for a function.
#[derive(Clone, Copy)]
enum Need {
    Nothing,
    Feature(Feature),
    /// A version of OpenGL, and one of ES if there is one.
    Version((u32, u32), Option<(u32, u32)>),
}

/// A `#` stands for every ending with a count and a type, such as `3f` and `4ubv`.
#[rustfmt::skip]
const OFFERED: &[(Need, &str)] = {
    use Feature::*;
    &[
        (Need::Nothing, "DrawArrays DrawElements Enable Disable IsEnabled DepthFunc DepthMask CullFace
            FrontFace BindTexture Flush Finish GetError GetBooleanv GetIntegerv GetFloatv GetString"),
        (Need::Feature(BeginEnd), "Begin End Vertex# Color# Normal# TexCoord# ArrayElement"),
        (Need::Feature(DisplayLists), "GenLists NewList EndList CallList CallLists ListBase DeleteLists
            IsList PushAttrib PopAttrib PushClientAttrib PopClientAttrib GetDoublev"),
        (Need::Feature(FixedPipeline), "EnableClientState DisableClientState VertexPointer
            ColorPointer NormalPointer TexCoordPointer MatrixMode PushMatrix PopMatrix LoadIdentity
            LoadMatrixf LoadMatrixd MultMatrixf MultMatrixd Translatef Translated Rotatef Rotated
            Scalef Scaled ShadeModel"),
        (Need::Feature(InterleavedArrays), "InterleavedArrays"),
        (Need::Feature(PolygonMode), "PolygonMode"),
        (Need::Feature(RangeElements), "DrawRangeElements"),
        (Need::Feature(MultiDraw), "MultiDrawArrays MultiDrawElements"),
        (Need::Feature(Buffers), "GenBuffers BindBuffer BufferData BufferSubData DeleteBuffers
            IsBuffer GetBufferParameteriv"),
        (Need::Feature(MapBuffer), "MapBuffer"),
        (Need::Feature(MapRange), "MapBufferRange FlushMappedBufferRange"),
        (Need::Version((1, 5), Some((3, 0))), "UnmapBuffer"),
        (Need::Feature(Fences), "FenceSync ClientWaitSync DeleteSync"),
        (Need::Feature(Shaders), "CreateShader ShaderSource CompileShader GetShaderiv
            GetShaderInfoLog DeleteShader CreateProgram AttachShader DetachShader BindAttribLocation
            LinkProgram ValidateProgram GetProgramiv GetProgramInfoLog UseProgram DeleteProgram
            IsProgram IsShader GetActiveAttrib GetActiveUniform
            GetAttribLocation GetUniformLocation Uniform# UniformMatrix# VertexAttrib#
            EnableVertexAttribArray DisableVertexAttribArray VertexAttribPointer"),
        (Need::Feature(VertexArrays), "GenVertexArrays BindVertexArray DeleteVertexArrays
            IsVertexArray"),
        (Need::Feature(Instancing), "DrawArraysInstanced DrawElementsInstanced VertexAttribDivisor"),
        (Need::Feature(BufferStorage), "BufferStorage"),
        (Need::Feature(MultiDrawIndirect), "DrawArraysIndirect DrawElementsIndirect
            MultiDrawArraysIndirect MultiDrawElementsIndirect"),
        (Need::Version((3, 0), Some((3, 0))), "VertexAttribIPointer GetStringi"),
        (Need::Version((3, 1), Some((3, 0))), "BindBufferBase BindBufferRange GetUniformBlockIndex
            UniformBlockBinding GetActiveUniformBlockiv GetUniformIndices GetActiveUniformsiv
            CopyBufferSubData"),
        (Need::Version((4, 2), None), "DrawArraysInstancedBaseInstance
            DrawElementsInstancedBaseInstance DrawElementsInstancedBaseVertexBaseInstance"),
        (Need::Version((3, 0), None), "BindFragDataLocation"),
        (Need::Version((3, 1), None), "PrimitiveRestartIndex"),
        (Need::Version((3, 2), Some((3, 2))), "DrawElementsBaseVertex DrawRangeElementsBaseVertex
            DrawElementsInstancedBaseVertex"),
        (Need::Version((3, 2), None), "MultiDrawElementsBaseVertex"),
    ]
};

/// One that a path may call.
pub struct Function {
    pub name: &'static str,
    pub result: &'static str,
    pub parameters: &'static [(&'static str, &'static str)],
    pub meaning: OwnFunction,
    need: Need,
}

/// The header and the calls that it reports number the functions by their places here.
pub static FUNCTIONS: LazyLock<Vec<Function>> = LazyLock::new(|| {
    let patterns = OFFERED
        .iter()
        .flat_map(|&(need, names)| names.split_whitespace().map(move |pattern| (need, pattern)));
    let functions = patterns.flat_map(|(need, pattern)| {
        let matching = PROTOTYPES.iter().filter(move |(name, ..)| matches(pattern, &name[2..]));
        matching.map(move |&(name, result, parameters)| Function {
            name,
            result,
            parameters,
            meaning: OwnFunction::named(name),
            need,
        })
    });
    functions.collect()
});

fn matches(pattern: &str, name: &str) -> bool {
    let Some(stem) = pattern.strip_suffix('#') else { return name == pattern };
    let Some([count, kind @ ..]) = name.strip_prefix(stem).map(str::as_bytes) else { return false };
    // Uniforms of doubles came after 3.3.
    let is_later = stem.starts_with("Uniform") && kind.contains(&b'd');
    count.is_ascii_digit() && kind.iter().all(u8::is_ascii_alphabetic) && !is_later
}

impl Function {
    /// `Ok` if a context has it, else why not.
    pub fn exists_on(&self, capabilities: &Capabilities) -> Result<(), String> {
        match self.need {
            Need::Nothing => Ok(()),
            Need::Feature(feature) => capabilities.require(feature),
            Need::Version(desktop @ (major, minor), es) => {
                let since = if capabilities.api.is_es() { es } else { Some(desktop) };
                let has_it = since.is_some_and(|since| capabilities.version >= since);
                has_it.then_some(()).ok_or_else(|| format!("it needs OpenGL {major}.{minor}"))
            }
        }
    }

    /// Whether even the timed copy reports its calls, which make or change what must be undone.
    pub fn is_always_watched(&self) -> bool {
        let makes_or_deletes = |start| self.name.starts_with(start);
        ["glGen", "glCreate", "glDelete"].into_iter().any(makes_or_deletes)
            || matches!(self.name, "glEnable" | "glDisable" | "glNewList" | "glIsList")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_in_the_list_is_a_function() {
        for pattern in OFFERED.iter().flat_map(|(_, names)| names.split_whitespace()) {
            assert!(FUNCTIONS.iter().any(|it| matches(pattern, &it.name[2..])), "{pattern}");
        }
        let has = |name| FUNCTIONS.iter().any(|function| function.name == name);
        assert!(
            ["glVertex3f", "glVertex3fv", "glColor4ub", "glVertexAttrib4Nub"].map(has) == [true; 4]
        );
        assert!(["glUniform3d", "glVertexP3ui", "glViewport"].map(has) == [false; 3]);
    }

    #[test]
    fn a_student_may_call_what_a_built_in_mode_does() {
        let uploads = [
            include_str!("../../paths/upload/persistent.rs"),
            include_str!("../../paths/upload/map.rs"),
        ];
        let shared =
            [include_str!("../../paths/material.rs"), include_str!("../../paths/translation.rs")];
        let sources =
            crate::paths::MODES.iter().map(|mode| mode.source).chain(uploads).chain(shared);
        let called =
            sources.flat_map(|source| source.split("gl.").filter_map(|it| it.split_once('(')));
        let names = called.map(|(name, _)| format!("gl{name}"));
        let real = Vec::from_iter(names.filter(|name| PROTOTYPES.iter().any(|it| it.0 == name)));
        assert!(real.len() > 50);
        for name in real {
            assert!(FUNCTIONS.iter().any(|function| function.name == name), "{name}");
        }
    }

    #[test]
    fn the_manual_names_them_all() {
        let manual = include_str!("../../../docs/own-paths.md");
        for pattern in OFFERED.iter().flat_map(|(_, names)| names.split_whitespace()) {
            assert!(manual.contains(&format!("`{}`", pattern.replace('#', "*"))), "{pattern}");
        }
    }
}
