//! The calls that GL carries out in order, and that a display list can hold.

use glam::{Mat4, Vec3, Vec4};

use crate::draw::own::OwnCall;
use crate::draw::own::call::largest;
use crate::draw::own::shadow::attribute_value;
use crate::gl::{self, Arg, CallKind};

#[derive(Clone)]
pub enum Command {
    /// A value for the attribute with this array's name or slot.
    Attribute(u32, Vec4),
    Begin(u32),
    End,
    UseProgram(u32),
    /// A location and its numbers. A matrix's are column by column.
    Uniform(i64, Vec<f32>),
    MatrixMode(u32),
    LoadMatrix(Mat4),
    MultiplyMatrix(Mat4),
    PushMatrix,
    PopMatrix,
    CallList(u32),
    CallLists(Vec<u32>),
    ListBase(u32),
    /// A switch or a function, its new value, and the call in words.
    Set(Setting, u32, String),
    PushSettings,
    PopSettings,
}

/// Some state that changes how the right triangles look.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Switch(u32),
    DepthFunc,
    DepthMask,
    CullFace,
    FrontFace,
    PolygonMode,
    ShadeModel,
}

impl Command {
    /// What a call is, if it is one of these.
    pub fn of(call: &OwnCall) -> Option<Self> {
        let (function, first) = (call.function, call.name(0));
        let floats = |at| call.value(at).into_iter().map(|it| it as f32).collect::<Vec<_>>();
        let vector = |at: usize| Some(Vec3::from_slice(floats(0).get(at..at + 3)?));
        let matrix = || Some(Mat4::from_cols_slice(floats(0).get(..16)?));
        let attribute = |array, at, is_normalized| {
            let scale = if is_normalized { largest(function.number_type) } else { 1.0 };
            Self::Attribute(array, attribute_value(call.value(at).into_iter().map(|it| it / scale)))
        };
        let set = |setting, value: u32| {
            let shown =
                if setting == Setting::DepthMask { value } else { call.name(call.whole.len() - 1) };
            Self::Set(setting, value, format!("{}({})", function.name, Arg::Enum(shown)))
        };
        Some(match &*function.stem {
            "Vertex" => attribute(gl::VERTEX_ARRAY, 0, false),
            "Color" => attribute(gl::COLOR_ARRAY, 0, true),
            "Normal" => attribute(gl::NORMAL_ARRAY, 0, true),
            "TexCoord" => attribute(gl::TEXTURE_COORD_ARRAY, 0, false),
            "VertexAttrib" => attribute(first, 1, function.name.contains("4N")),
            "Begin" => Self::Begin(first),
            "End" => Self::End,
            "UseProgram" => Self::UseProgram(first),
            "UniformMatrix" => match floats(3) {
                all if all.len() == 16 && call.arg(2) != 0 => {
                    let matrix = Mat4::from_cols_slice(&all).transpose();
                    Self::Uniform(call.arg(0), matrix.to_cols_array().into())
                }
                all => Self::Uniform(call.arg(0), all),
            },
            "Uniform" => {
                let takes_array =
                    matches!(function.kind, CallKind::Uniform { takes_array: true, .. });
                Self::Uniform(call.arg(0), floats(1 + usize::from(takes_array)))
            }
            "MatrixMode" => Self::MatrixMode(first),
            "LoadIdentity" => Self::LoadMatrix(Mat4::IDENTITY),
            "LoadMatrix" => Self::LoadMatrix(matrix()?),
            "MultMatrix" => Self::MultiplyMatrix(matrix()?),
            "Translate" => Self::MultiplyMatrix(Mat4::from_translation(vector(0)?)),
            "Scale" => Self::MultiplyMatrix(Mat4::from_scale(vector(0)?)),
            "Rotate" => {
                let (axis, angle) = (vector(1)?.try_normalize()?, floats(0)[0].to_radians());
                Self::MultiplyMatrix(Mat4::from_axis_angle(axis, angle))
            }
            "PushMatrix" => Self::PushMatrix,
            "PopMatrix" => Self::PopMatrix,
            "CallList" => Self::CallList(first),
            "CallLists" => Self::CallLists(call.lists()),
            "ListBase" => Self::ListBase(first),
            "Enable" => set(Setting::Switch(first), 1),
            "Disable" => set(Setting::Switch(first), 0),
            "DepthFunc" => set(Setting::DepthFunc, first),
            "DepthMask" => set(Setting::DepthMask, first),
            "CullFace" => set(Setting::CullFace, first),
            "FrontFace" => set(Setting::FrontFace, first),
            "PolygonMode" => set(Setting::PolygonMode, call.name(1)),
            "ShadeModel" => set(Setting::ShadeModel, first),
            "PushAttrib" => Self::PushSettings,
            "PopAttrib" => Self::PopSettings,
            _ => return None,
        })
    }
}
