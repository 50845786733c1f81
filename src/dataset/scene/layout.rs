//! Where each attribute of a vertex lies in memory.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::{Vertex, VertexFormat};
use crate::dataset::case::{Layout, PositionType};

/// The foreign field of the padded layout. A path that gets the stride wrong draws this.
const PADDING: [u32; 4] = [0x7E7E_7E7E; 4];

/// A part of a vertex, in the order that `glInterleavedArrays` stores them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Attribute {
    TexCoord,
    Color,
    Normal,
    Position,
}

/// Where one attribute is in an array. Every component is four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Which attribute.
    pub attribute: Attribute,
    /// How many numbers.
    pub components: usize,
    /// Bytes from the start of the vertex.
    pub offset: usize,
    /// 16.16 fixed point in place of floats.
    pub fixed_point: bool,
}

/// The shape of one array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArrayLayout {
    /// The attributes that it holds.
    pub fields: Vec<Field>,
    /// Bytes from one vertex to the next.
    pub stride: usize,
    /// The format to give `glInterleavedArrays`, if that is to be used.
    pub packed: Option<VertexFormat>,
}

impl ArrayLayout {
    /// The arrays that hold vertices of a format. `wide_color` is for ES 1.1, which takes
    /// colour arrays only with alpha.
    pub fn all(
        format: VertexFormat,
        layout: Layout,
        position: PositionType,
        wide_color: bool,
    ) -> Vec<Self> {
        use Attribute::*;
        let attributes: &[_] = match format {
            VertexFormat::Colored => &[(Color, if wide_color { 4 } else { 3 }), (Position, 3)],
            VertexFormat::Lit => &[(Color, 4), (Normal, 3), (Position, 3)],
            VertexFormat::Textured => &[(TexCoord, 2), (Color, 4), (Normal, 3), (Position, 3)],
        };
        let array = |attributes: &[(Attribute, usize)]| {
            let mut stride = 0;
            let fields = attributes.iter().map(|&(attribute, components)| {
                if attribute == Position && layout == Layout::Padded {
                    stride += size_of_val(&PADDING);
                }
                let fixed_point = attribute == Position && position == PositionType::Fixed;
                let field = Field { attribute, components, offset: stride, fixed_point };
                stride += 4 * components;
                field
            });
            let fields = fields.collect();
            let packed = (layout == Layout::Packed).then_some(format);
            Self { fields, stride, packed }
        };
        attributes
            .chunks(if layout == Layout::Separate { 1 } else { usize::MAX })
            .map(array)
            .collect()
    }

    /// The plain interleaved array of a format.
    pub fn interleaved(format: VertexFormat, wide_color: bool) -> Self {
        Self::all(format, Layout::Interleaved, PositionType::Float, wide_color).remove(0)
    }

    /// An attribute's field, if this array holds it.
    pub fn field(&self, attribute: Attribute) -> Option<Field> {
        self.fields.iter().copied().find(|field| field.attribute == attribute)
    }

    /// Appends one vertex.
    pub fn encode(&self, vertex: &Vertex, words: &mut Vec<u32>) {
        let start = words.len();
        words.resize(start + self.stride / 4, PADDING[0]);
        for field in &self.fields {
            let values = match field.attribute {
                Attribute::TexCoord => vertex.texcoord.extend(0.0),
                Attribute::Color => vertex.color,
                Attribute::Normal => vertex.normal,
                Attribute::Position => vertex.position,
            };
            let [x, y, z] = field.encode(values);
            words[start + field.offset / 4..][..field.components]
                .copy_from_slice(&[x, y, z, 1f32.to_bits()][..field.components]);
        }
    }
}

impl Field {
    /// Three numbers in this field's format.
    #[inline]
    pub fn encode(self, values: Vec3) -> [u32; 3] {
        if self.fixed_point {
            (values * 65536.0).to_array().map(|value| value as i32 as u32)
        } else {
            values.to_array().map(f32::to_bits)
        }
    }
}

/// A vertex of [`VertexFormat::Colored`], as `GL_C3F_V3F` stores it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct ColoredVertex {
    pub color: [f32; 3],
    pub position: [f32; 3],
}

/// A vertex of [`VertexFormat::Lit`], as `GL_C4F_N3F_V3F` stores it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct LitVertex {
    pub color: [f32; 3],
    pub alpha: f32,
    pub normal: [f32; 3],
    pub position: [f32; 3],
}

/// A vertex of [`VertexFormat::Textured`], as `GL_T2F_C4F_N3F_V3F` stores it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs)]
pub struct TexturedVertex {
    pub texcoord: [f32; 2],
    pub color: [f32; 3],
    pub alpha: f32,
    pub normal: [f32; 3],
    pub position: [f32; 3],
}
