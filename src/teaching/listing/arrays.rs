//! The arrays that calls can point into, with their names and types.

use super::Language;
use super::iterations::total_iterations;
use super::number::Number;
use crate::dataset::case::Api;
use crate::dataset::scene::{ArrayLayout, Attribute, Scene, Translation};
use crate::draw::arrays::plain_layout;
use crate::gl::Loop;

/// One array in the program's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArrayId {
    /// One of the scene's vertex arrays.
    Vertices(u8),
    /// The indices of a pass.
    Indices(u8),
    Translations,
    /// The indirect commands of a pass.
    Commands(u8),
    RecordedVertices,
    RecordedIndices,
    /// The block that has the camera.
    View,
    /// Something that a path has worked out by itself.
    Own,
}

pub struct Arrays<'a> {
    pub scene: &'a Scene,
    /// The scene's own arrays.
    pub stored: Vec<(ArrayId, &'a [u8])>,
    /// The recorder's vertices. On ES 1.1 they have an alpha that the scene's lack.
    pub recorded: ArrayLayout,
}

impl<'a> Arrays<'a> {
    pub fn new(scene: &'a Scene, api: Api) -> Self {
        let vertices = (0..).zip(&scene.arrays).map(|(n, all)| (ArrayId::Vertices(n), all.bytes()));
        let indices =
            (0..).zip(scene.passes()).map(|(n, all)| (ArrayId::Indices(n), all.indices()));
        let translations = (ArrayId::Translations, bytemuck::cast_slice(scene.translations()));
        let stored = vertices.chain(indices).chain([translations]);
        let stored = stored.filter(|(_, bytes)| !bytes.is_empty()).collect();
        Self { scene, stored, recorded: plain_layout(api, scene) }
    }

    /// The scene's array that an address is in, and how many bytes in.
    pub fn locate(&self, address: usize) -> Option<(ArrayId, usize)> {
        self.stored.iter().find_map(|&(array, bytes)| {
            let offset = address.wrapping_sub(bytes.as_ptr().addr());
            (offset < bytes.len()).then_some((array, offset))
        })
    }

    pub fn layout(&self, array: ArrayId) -> Option<&ArrayLayout> {
        match array {
            ArrayId::Vertices(number) => self.scene.layouts().get(usize::from(number)),
            ArrayId::RecordedVertices => Some(&self.recorded),
            _ => None,
        }
    }

    /// The layout, if the array holds whole vertices.
    pub fn structure(&self, array: ArrayId) -> Option<&ArrayLayout> {
        self.layout(array).filter(|layout| layout.fields.len() > 1)
    }

    /// Splits a number of bytes into whole elements and the attribute at which the rest ends. It
    /// is `None` if the rest ends at no attribute.
    pub fn place(&self, array: ArrayId, bytes: usize) -> Option<(usize, Option<Attribute>)> {
        let size = self.element_bytes(array);
        let (element, rest) = (bytes / size, bytes % size);
        let Some(layout) = self.structure(array) else {
            return (rest == 0).then_some((element, None));
        };
        let field = layout.fields.iter().find(|field| field.offset == rest)?;
        Some((element, Some(field.attribute)))
    }

    /// What one element is called: `vertex`, `position`, `edge_index`.
    pub fn noun(&self, array: ArrayId) -> String {
        match array {
            ArrayId::Vertices(_) if self.structure(array).is_none() => self
                .layout(array)
                .map_or_else(String::new, |one| one.fields[0].attribute.to_string()),
            ArrayId::Vertices(_) | ArrayId::RecordedVertices => "vertex".into(),
            ArrayId::Indices(0) | ArrayId::RecordedIndices => "index".into(),
            ArrayId::Indices(_) => "edge_index".into(),
            ArrayId::Translations => "translation".into(),
            ArrayId::Commands(0) => "command".into(),
            ArrayId::Commands(_) => "edge_command".into(),
            ArrayId::View => "view".into(),
            ArrayId::Own => "own".into(),
        }
    }

    pub fn name(&self, array: ArrayId) -> String {
        let noun = self.noun(array);
        let plural =
            noun.strip_suffix("ex").map_or(format!("{noun}s"), |stem| format!("{stem}ices"));
        match array {
            ArrayId::RecordedVertices | ArrayId::RecordedIndices => format!("recorded_{plural}"),
            ArrayId::Own => "own_data".into(),
            ArrayId::View => noun,
            _ => plural,
        }
    }

    /// In JavaScript, `translations` is a list of views of one typed array.
    pub fn flat_name(&self, array: ArrayId, language: Language) -> String {
        match (language, array) {
            (Language::JavaScript, ArrayId::Translations) => "all_translations".into(),
            _ => self.name(array),
        }
    }

    pub fn element_bytes(&self, array: ArrayId) -> usize {
        let index_type = |pass: u8| self.scene.passes()[usize::from(pass)].index_type;
        match array {
            ArrayId::Vertices(_) | ArrayId::RecordedVertices => {
                self.layout(array).map_or(1, |layout| layout.stride)
            }
            ArrayId::Indices(pass) => index_type(pass).map_or(1, |width| width as usize),
            ArrayId::Translations => size_of::<Translation>(),
            ArrayId::Commands(pass) => 4 * command_fields(index_type(pass).is_some()).len(),
            ArrayId::RecordedIndices | ArrayId::View | ArrayId::Own => 1,
        }
    }

    /// All the copies of the mesh that are stored.
    pub fn copies(&self) -> Number {
        match self.scene.meshes() {
            _ if self.scene.baked => Number::named("CUBES", self.scene.translations().len()),
            1 => Number::literal(1),
            meshes => Number::named("MESHES", meshes),
        }
    }

    /// The vertices or the indices in one copy of the mesh.
    pub fn per_copy(&self, array: ArrayId) -> usize {
        let bytes = self.stored.iter().find(|stored| stored.0 == array).map_or(0, |it| it.1.len());
        bytes / self.element_bytes(array) / self.copies().value
    }

    /// The number of elements.
    pub fn length(&self, array: ArrayId) -> Number {
        let cubes = Number::named("CUBES", self.scene.translations().len());
        match array {
            ArrayId::Translations => cubes,
            ArrayId::Commands(pass) => {
                let nest = [Loop::Batches(pass.into()), Loop::Objects, Loop::Draws];
                let per_cube = total_iterations(self.scene, &nest, false) / cubes.value as u64;
                cubes * per_cube as usize
            }
            _ => self.copies() * self.per_copy(array),
        }
    }

    /// An element's type in C, and how many of that type it has if it is an array of them.
    pub fn c_type(&self, array: ArrayId) -> (&'static str, Option<usize>) {
        match (array, self.layout(array).map(|layout| &layout.fields[..])) {
            (_, Some([field])) => (number_type(field.fixed_point), Some(field.components)),
            (ArrayId::RecordedVertices, _) if self.recorded != self.scene.layouts()[0] => {
                ("RecordedVertex", None)
            }
            (_, Some(_)) => ("Vertex", None),
            (ArrayId::Translations, _) => ("GLfloat", Some(3)),
            (ArrayId::Commands(_), _) => ("Command", None),
            _ => match self.element_bytes(array) {
                1 => ("GLubyte", None),
                2 => ("GLushort", None),
                _ => ("GLuint", None),
            },
        }
    }

    /// The lines that declare an array of known length, with nothing in it.
    pub fn declaration(&self, array: ArrayId, language: Language) -> Vec<String> {
        let (name, length) = (self.name(array), self.length(array));
        let ((element, inner), (kind, numbers)) = (self.c_type(array), self.javascript_type(array));
        let inner = inner.map_or_else(String::new, |inner| format!("[{inner}]"));
        let numbers = if numbers > 1 { format!(" * {numbers}") } else { String::new() };
        match (language, array) {
            (Language::C, _) => vec![format!("{element} {name}[{length}]{inner};")],
            (_, ArrayId::Translations) => vec![
                format!("const all_translations = new {kind}({length}{numbers});"),
                "const translation_of = i => all_translations.subarray(3 * i, 3 * i + 3);".into(),
                "const translations = Array.from({ length: CUBES }, (_, i) => translation_of(i));"
                    .into(),
            ],
            _ => vec![format!("const {name} = new {kind}({length}{numbers});")],
        }
    }

    /// Its kind of typed array in JavaScript, and how many numbers of that an element has.
    pub fn javascript_type(&self, array: ArrayId) -> (&'static str, usize) {
        match self.c_type(array).0 {
            "GLubyte" => ("Uint8Array", 1),
            "GLushort" => ("Uint16Array", 1),
            "GLuint" => ("Uint32Array", 1),
            _ => ("Float32Array", self.element_bytes(array) / 4),
        }
    }
}

/// Each attribute's name, and where its numbers start and end among those of a vertex.
pub fn field_spans(layout: &ArrayLayout) -> Vec<(String, usize, usize)> {
    let fields = layout.fields.iter().map(|field| (field, field.offset / 4));
    fields
        .map(|(field, first)| (field.attribute.to_string(), first, first + field.components))
        .collect()
}

pub fn number_type(fixed_point: bool) -> &'static str {
    if fixed_point { "GLfixed" } else { "GLfloat" }
}

/// The words of an indirect command, as GL defines them.
pub fn command_fields(indexed: bool) -> &'static [&'static str] {
    match indexed {
        true => &["count", "instances", "first_index", "base_vertex", "base_instance"],
        false => &["count", "instances", "first", "base_instance"],
    }
}
