//! A scene's arrays in an exported program. One mesh that stands still is written out as GL gets
//! it. Otherwise the mesh is written out once, and loops make the rest from it.

use itertools::Itertools;
use serde::Serialize;

use super::layout::WIDTH;
use crate::dataset::scene::{ArrayLayout, Attribute, StoredBatch, StoredPass};
use crate::teaching::listing::{ArrayId, Arrays, CodeLine, Language, Used};

/// Without indices, vertices repeat. More than this many are not written out with their repeats.
const MOST_WITH_REPEATS: usize = 36;

/// Indices are written in groups, a face or a strip to each, of at most this many.
const MOST_IN_A_GROUP: usize = 14;

/// What the loops in `scene.in` need to fill the arrays.
#[derive(Serialize)]
pub struct ExportedData {
    /// Whether objects stand anywhere but at the origin.
    has_lattice: bool,
    /// Whether a table says which cell each object has.
    has_cells: bool,
    is_baked: bool,
    meshes: usize,
    /// `None` if the vertices are written out in full.
    vertices: Option<VertexLoop>,
    indices: Vec<IndexLoop>,
}

#[derive(Serialize)]
struct VertexLoop {
    arrays: Vec<CopiedArray>,
    /// The vertices in one copy of the mesh.
    count: usize,
    /// How many pieces are stored one after another, each with all its copies.
    pieces: usize,
    /// Whether a table says which of the model's vertices each one is.
    has_order: bool,
    is_fixed_point: bool,
    moves: bool,
}

#[derive(Serialize)]
struct CopiedArray {
    name: String,
    model: String,
    is_structure: bool,
    numbers: usize,
    /// Where the position is among those numbers, if it is.
    position: Option<usize>,
}

#[derive(Serialize)]
struct IndexLoop {
    name: String,
    model: String,
    count: usize,
    /// The vertices in one copy of the mesh.
    step: usize,
    /// How many copies the index type can reach, if that is not all.
    per_batch: Option<usize>,
}

/// A float with just the digits that give it back exactly, and no sign on a zero.
pub fn number(value: f32) -> String {
    (value + 0.0).to_string()
}

struct Definitions<'a> {
    arrays: Arrays<'a>,
    language: Language,
    lines: Vec<CodeLine>,
}

impl ExportedData {
    /// With the arrays' definitions, for code that has some words.
    pub fn new(arrays: Arrays, used: &Used, language: Language) -> (Self, Vec<CodeLine>) {
        let scene = arrays.scene;
        let mut definitions = Definitions { arrays, language, lines: Vec::new() };
        let copies = if scene.baked { scene.case.cubes.0 as usize } else { scene.meshes() };
        let vertices = definitions.vertices(copies);
        let passes = (0..).zip(scene.passes()).filter(|(_, pass)| !pass.indices().is_empty());
        let indices = passes.filter_map(|(number, pass)| definitions.indices(number, pass, copies));
        let indices = indices.collect();
        definitions.declare(ArrayId::Translations);
        for (c_type, name, values) in used.tables(scene) {
            definitions.write_table(c_type, &name, values);
        }
        if let Some(cells) = &scene.cells {
            definitions.write_table("int", "cells", cells.iter().copied());
        }
        let data = Self {
            has_lattice: scene.case.cubes.0 > 1 || scene.objects_move(),
            has_cells: scene.cells.is_some(),
            is_baked: scene.baked,
            meshes: scene.meshes(),
            vertices,
            indices,
        };
        (data, definitions.lines)
    }
}

impl Definitions<'_> {
    fn vertices(&mut self, copies: usize) -> Option<VertexLoop> {
        let scene = self.arrays.scene;
        let order = scene.pieces().concat();
        let has_order = !order.iter().copied().eq(0..scene.mesh.vertices.len() as u32);
        let in_full = copies == 1
            && !scene.vertices_move()
            && (!has_order || order.len() <= MOST_WITH_REPEATS);
        let ids = (0..scene.arrays.len() as u8).map(ArrayId::Vertices);
        if in_full {
            for (id, array) in ids.zip(&scene.arrays) {
                self.write_vertices(id, "", &array.layout, bytemuck::cast_slice(array.bytes()));
            }
            return None;
        }
        let copied = |(id, layout): (ArrayId, &ArrayLayout)| {
            let mut words = Vec::new();
            scene.mesh.vertices.iter().for_each(|vertex| layout.encode(vertex, &mut words));
            CopiedArray {
                name: self.name("", id),
                model: self.write_vertices(id, "model_", layout, &words),
                is_structure: layout.fields.len() > 1,
                numbers: layout.stride / 4,
                position: layout.field(Attribute::Position).map(|field| field.offset / 4),
            }
        };
        let arrays = ids.clone().zip(scene.layouts()).map(copied).collect();
        if has_order {
            self.write_table("int", "order", order.iter().map(|&vertex| vertex as usize));
        }
        let pieces = if copies > scene.meshes() { scene.pieces().len() } else { 1 };
        if pieces > 1 {
            let ends = scene.pieces().iter().scan(0, |sum, piece| {
                *sum += piece.len();
                Some(*sum)
            });
            self.write_table("int", "pieces", [0].into_iter().chain(ends));
        }
        ids.for_each(|id| self.declare(id));
        let is_fixed_point = scene.layouts().iter().flat_map(|l| &l.fields).any(|f| f.fixed_point);
        let (count, moves) = (order.len(), scene.vertices_move());
        Some(VertexLoop { arrays, count, pieces, has_order, is_fixed_point, moves })
    }

    fn indices(&mut self, number: u8, pass: &StoredPass, copies: usize) -> Option<IndexLoop> {
        let (scene, id) = (self.arrays.scene, ArrayId::Indices(number));
        let total = self.arrays.length(id).value;
        let (count, step) = (total / copies, scene.pieces().iter().map(Vec::len).sum::<usize>());
        let widest = pass.batches.iter().map(|batch| batch.vertices / step).max();
        let per_batch = widest.filter(|_| pass.batches.len() > scene.meshes());
        // A mesh that is stored in pieces follows no such simple rule, nor do uneven batches.
        let is_even =
            |batch: &StoredBatch| batch.first_vertex.is_multiple_of(step * widest.unwrap_or(1));
        let has_rule = scene.pieces().len() == 1 && pass.batches.iter().all(is_even);
        let is_copied = copies > 1 && (!scene.baked || has_rule);
        let written = (0..if is_copied { count } else { total }).filter_map(|at| pass.index(at));
        let group = match pass.primitive.independent_size() {
            Some(size) => size,
            None => pass.batches[0].draws[0].count as usize,
        };
        let groups = written.chunks(group.min(MOST_IN_A_GROUP));
        let rows = groups.into_iter().map(|mut group| group.join(", ") + ", ").collect();
        let model = self.write(id, if is_copied { "model_" } else { "" }, rows, true);
        is_copied.then(|| {
            self.declare(id);
            IndexLoop { name: self.name("", id), model, count, step, per_batch }
        })
    }

    fn name(&self, prefix: &str, array: ArrayId) -> String {
        format!("{prefix}{}", self.arrays.name(array))
    }

    fn declare(&mut self, array: ArrayId) {
        let texts = self.arrays.declaration(array, self.language);
        self.lines.extend(texts.into_iter().map(|text| CodeLine::new(0, text)));
    }

    fn write_table(&mut self, c_type: &str, name: &str, mut values: impl Iterator<Item = usize>) {
        let values = values.join(", ");
        let c = format!("const {c_type} {name}[] = {{{values}}};");
        self.lines.push(CodeLine::new(
            0,
            self.language.pick(c, format!("const {name} = new Int32Array([{values}]);")),
        ));
    }

    fn write_vertices(
        &mut self,
        array: ArrayId,
        prefix: &str,
        layout: &ArrayLayout,
        words: &[u32],
    ) -> String {
        let (language, is_structure) = (self.language, layout.fields.len() > 1);
        let braced = |text: String| language.pick(format!("{{{text}}}"), text);
        let row = |vertex: &[u32]| {
            let (mut members, mut end) = (Vec::new(), 0);
            for field in &layout.fields {
                let start = field.offset / 4;
                if start > end {
                    members.push(vec!["0"; language.pick(1, start - end)].join(", "));
                }
                end = start + field.components;
                let value = |&word: &u32| match field.fixed_point {
                    true => (word as i32).to_string(),
                    false => number(f32::from_bits(word)),
                };
                members.push(vertex[start..end].iter().map(value).join(", "));
            }
            let members = members.into_iter().map(braced).join(language.pick(", ", ",   "));
            if is_structure { braced(members) + "," } else { members + ", " }
        };
        let rows = words.chunks(layout.stride / 4).map(row).collect();
        self.write(array, prefix, rows, !is_structure)
    }

    /// Defines an array from its rows, which may share lines, and returns its name.
    fn write(
        &mut self,
        array: ArrayId,
        prefix: &str,
        rows: Vec<String>,
        share_lines: bool,
    ) -> String {
        let (name, (element, inner)) = (self.name(prefix, array), self.arrays.c_type(array));
        let inner = inner.map_or_else(String::new, |inner| format!("[{inner}]"));
        let kind = self.arrays.javascript_type(array).0;
        let mut head = self.language.pick(
            format!("{element} {name}[]{inner} = {{"),
            format!("const {name} = new {kind}(["),
        );
        if let Some(layout) = self.arrays.structure(array) {
            head +=
                &format!(" // {}", layout.fields.iter().map(|field| field.attribute).join(", "));
        }
        let join =
            |one: String, next: String| match share_lines && one.len() + next.len() < WIDTH - 4 {
                true => Ok(format!("{one} {next}")),
                false => Err((one, next)),
            };
        self.lines.push(CodeLine::new(0, head));
        self.lines
            .extend(rows.into_iter().coalesce(join).map(|row| CodeLine::new(1, row.trim_end())));
        self.lines.push(CodeLine::new(0, self.language.pick("};", "]);")));
        name
    }
}
