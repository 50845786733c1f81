//! Declares what the calls use.

use std::collections::BTreeSet;

use anyhow::Result;
use itertools::Itertools;
use minijinja::context;
use minijinja::value::Serde;
use strum::VariantArray;

use super::arrays::{command_fields, number_type};
use super::language::{EXTENSIONS, fill, words};
use super::ranges::{Table, prefix};
use super::scope::range_names;
use super::write::{CallWriter, slots};
use super::{ArrayId, Arrays, CodeLine, Language};
use crate::dataset::scene::{ArrayLayout, Scene};
use crate::draw::RING_REGIONS;
use crate::measure::harness::Pattern;

/// The words of some code.
#[derive(Default)]
pub struct Used(BTreeSet<String>);

impl Used {
    pub fn by(code: &[CodeLine]) -> Self {
        Self(code.iter().flat_map(|line| words(&line.text)).map(|(word, _)| word.into()).collect())
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    /// For a template, which asks `"word" in used`.
    pub fn words(&self) -> &BTreeSet<String> {
        &self.0
    }

    /// The type in C, the name and the values of each table that the code reads.
    pub fn tables<'a>(
        &self,
        scene: &'a Scene,
    ) -> impl Iterator<Item = (&'static str, String, impl Iterator<Item = usize> + use<'a>)> {
        let all = scene.passes().iter().enumerate().cartesian_product(Table::VARIANTS);
        all.map(|((number, pass), table)| (table.c_type(), table.name(number), table.values(pass)))
            .filter(|(_, name, _)| self.has(name))
    }
}

pub struct Declarations<'a> {
    pub arrays: &'a Arrays<'a>,
    pub language: Language,
    pub used: &'a Used,
}

fn lines(texts: impl IntoIterator<Item = String>) -> Vec<CodeLine> {
    texts.into_iter().map(|text| CodeLine::new(0, text)).collect()
}

impl Declarations<'_> {
    pub fn types(&self) -> Vec<CodeLine> {
        let scene = self.arrays.scene;
        let meshes = (scene.meshes() > 1).then(|| ("MESHES".into(), scene.meshes()));
        let materials = (scene.materials() > 1).then(|| ("MATERIALS".into(), scene.materials()));
        let ranges = scene.passes().iter().enumerate().flat_map(|(number, pass)| {
            let groups = pass.batches.iter().map(|batch| batch.groups.len()).sum();
            [(range_names(scene).1, pass.batches.len()), ("BATCHES", groups)]
                .map(|(name, count)| (format!("{}{name}", prefix(number).to_uppercase()), count))
        });
        let ranges = ranges.unique();
        let others =
            ranges.chain([("REGIONS".into(), RING_REGIONS)]).filter(|it| self.used.has(&it.0));
        let counts = [("CUBES".into(), scene.translations().len())].into_iter().chain(meshes);
        let mut types = lines(self.constants(counts.chain(materials).chain(others)));
        let slots = self.used_constants(slots().map(|(name, slot)| (name, slot as usize)));
        types.extend(lines(slots.map(|line| line + " // the attributes' slots")));

        let vertex = self.arrays.structure(ArrayId::Vertices(0));
        if self.language == Language::JavaScript {
            let sizes = [
                ("FLOAT_BYTES".into(), 4),
                ("INDEX_BYTES".into(), self.arrays.element_bytes(ArrayId::Indices(0))),
                ("VERTEX_BYTES".into(), vertex.map_or(0, |layout| layout.stride)),
            ];
            let fields = vertex.iter().flat_map(|layout| &layout.fields);
            let offsets = fields
                .map(|field| (format!("{}_OFFSET", field.attribute).to_uppercase(), field.offset));
            types.extend(lines(self.used_constants(sizes.into_iter())));
            types.extend(lines(self.used_constants(offsets)));
            let quads = self.used.has("GL_QUADS");
            types.extend(lines(
                quads.then(|| "const QUADS = 7; // only our recorder has these".into()),
            ));
            return types;
        }
        let recorded = self.used.has("RecordedVertex").then_some(&self.arrays.recorded);
        for (name, layout) in [("Vertex", vertex), ("RecordedVertex", recorded)] {
            types.extend(layout.map(|layout| CodeLine::new(0, vertex_type(name, layout))));
        }
        if self.used.has("Command") {
            let fields = self.command_fields().join(", ");
            types.push(CodeLine::new(0, format!("typedef struct {{ GLuint {fields}; }} Command;")));
        }
        types
    }

    /// What an exported program has to fill.
    pub fn arrays(&self) -> Vec<CodeLine> {
        let Self { arrays, language, used } = *self;
        let stored = arrays.stored.iter().map(|stored| stored.0).filter(|&array| {
            used.has(&arrays.name(array))
                || used.has(&arrays.flat_name(array, language))
                || array == ArrayId::Vertices(0) && used.has("position_of")
        });
        let mut texts: Vec<_> =
            stored.flat_map(|array| arrays.declaration(array, language)).collect();
        if used.has("draw_count") && used.has("RANGES") {
            texts.push("// A range is as much of a mesh as its indices can reach.".into());
        }
        texts.extend(used.tables(arrays.scene).map(|(c_type, name, values)| {
            let length = values.count();
            language.pick(
                format!("{c_type} {name}[{length}];"),
                format!("const {name} = Array({length});"),
            )
        }));
        if used.has("own_data") || used.has(super::tree::OWN_VALUE) {
            texts.push(
                "// own_data and own_value stand for what the mode works out by itself.".into(),
            );
        }
        if used.has("clear_recorder") {
            texts.push(
                "// Our recorder keeps recorded_vertices. An exported program has its code.".into(),
            );
        }
        lines(texts)
    }

    pub fn variables(&self, writer: &CallWriter) -> Result<Vec<CodeLine>> {
        let Self { arrays, language, used } = *self;
        let objects = &writer.objects;
        let nouns = objects.all.values().map(|object| &object.noun[..]).unique();
        let lists = ["list", "first_list"].into_iter().filter(|list| used.has(list));
        let (uniforms, others): (Vec<_>, Vec<_>) =
            nouns.chain(lists).partition(|noun| noun.starts_with("u_"));
        let variable = |noun: &str| match objects.count(noun) {
            0 | 1 => noun.into(),
            _ if language == Language::JavaScript => format!("{noun}s = []"),
            count => format!("{noun}s[{count}]"),
        };
        let extensions = EXTENSIONS.map(|(_, object, _)| object);
        let extensions = extensions.into_iter().filter(|object| used.has(object)).collect();
        let groups = [("GLuint", others), ("GLint", uniforms), ("", extensions)];
        let mut texts = Vec::new();
        for (c_type, nouns) in groups.into_iter().filter(|group| !group.1.is_empty()) {
            let variables = nouns.into_iter().map(variable).join(", ");
            texts.push(format!("{} {variables};", language.pick(c_type, "let")));
        }
        let constants = writer.constants.iter().unique();
        texts.extend(
            constants.map(|(name, values)| format!("const GLfloat {name}[] = {{{values}}};")),
        );
        let commands = [0, 1].map(ArrayId::Commands).into_iter();
        let commands = commands.filter(|&array| used.has(&arrays.name(array)));
        texts.extend(commands.flat_map(|array| arrays.declaration(array, language)));

        let layout = &arrays.scene.layouts()[0];
        let values = context! {
            used => Serde(used.words()),
            materials => arrays.scene.materials(),
            meshes => arrays.scene.meshes(),
            texture_side => Pattern::of(arrays.scene).side,
            command_fields => Serde(self.command_fields()),
            vertex_numbers => layout.stride / 4,
            fields => Serde(super::arrays::field_spans(layout)),
        };
        let helpers = fill(include_str!("helpers.in"), language, values)?;
        Ok(lines(texts).into_iter().chain(CodeLine::all(&helpers)).collect())
    }

    fn command_fields(&self) -> &'static [&'static str] {
        command_fields(self.arrays.scene.passes()[0].index_type.is_some())
    }

    fn constants(&self, all: impl Iterator<Item = (String, usize)>) -> Option<String> {
        let list = all.map(|(name, value)| format!("{name} = {value}")).join(", ");
        let text = self.language.pick(format!("enum {{ {list} }};"), format!("const {list};"));
        (!list.is_empty()).then_some(text)
    }

    fn used_constants(&self, all: impl Iterator<Item = (String, usize)>) -> Option<String> {
        self.constants(all.filter(|(name, _)| self.used.has(name)))
    }
}

fn vertex_type(name: &str, layout: &ArrayLayout) -> String {
    let (mut members, mut end) = (Vec::new(), 0);
    for field in &layout.fields {
        if field.offset > end {
            members.push(("GLfloat", format!("padding[{}]", (field.offset - end) / 4)));
        }
        let name = format!("{}[{}]", field.attribute, field.components);
        members.push((number_type(field.fixed_point), name));
        end = field.offset + 4 * field.components;
    }
    let groups = members.chunk_by(|one, next| one.0 == next.0).map(|group| {
        format!("{} {};", group[0].0, group.iter().map(|member| &member.1).join(", "))
    });
    format!("typedef struct {{ {} }} {name};", groups.collect::<Vec<_>>().join(" "))
}
