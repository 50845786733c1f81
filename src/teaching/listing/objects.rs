//! The variable for each GL object, what each buffer holds, and what is bound.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::scope::Scope;
use super::{ArrayId, Arrays, Phase};
use crate::gl::Arg::*;
use crate::gl::{self, Call, Function as F, Meaning};

#[derive(Clone)]
pub struct Object {
    /// Its variable; or if there are several, their array without the `s`.
    pub noun: String,
    /// The mesh, the batch or the material that it was made for.
    pub number: usize,
    pub of_material: bool,
    /// For a buffer: what it was first filled with, and how many bytes.
    pub contents: Option<(ArrayId, usize)>,
    pub is_ring: bool,
}

/// Made-up names are the same in every run of a path. A buffer is named after what is put in it
/// later, so one run learns the names for the next.
#[derive(Clone, Default)]
pub struct Objects {
    pub all: BTreeMap<i64, Object>,
    /// The source of each shader, by its variable.
    pub sources: Vec<(String, String)>,
    /// The size of each range of display lists.
    pub list_ranges: Vec<i64>,
    /// How many objects share each noun, once that has been learned.
    counts: HashMap<String, usize>,
    /// By target; and for indices, also by vertex array object.
    bound: HashMap<(u32, i64), i64>,
    vao: i64,
    mappings: HashMap<usize, i64>,
    last_mapped: i64,
}

impl Objects {
    /// Takes note of a call, which is made in a phase and inside some loops.
    pub fn enter(&mut self, call: Call, phase: Phase, scope: &Scope) {
        match (call.function, call.args) {
            (function, &[.., Int(name, Meaning::Created)]) => {
                let noun = match (function, call.args) {
                    (F::CreateShader, &[Enum(gl::VERTEX_SHADER), _]) => "vertex_shader".into(),
                    (F::CreateShader, _) => "fragment_shader".into(),
                    (F::CreateProgram, _) => "program".into(),
                    (F::GenTextures, _) => "texture".into(),
                    (F::GenVertexArrays, _) if phase == Phase::Shared => "shared_vao".into(),
                    (F::GenVertexArrays, _) => "vao".into(),
                    (_, &[_, Quoted(uniform), _]) => format!("u_{uniform}"),
                    _ => "own_buffer".into(),
                };
                self.all.entry(name).or_insert(Object {
                    noun,
                    number: scope.new_material().unwrap_or_else(|| scope.batch_number().value),
                    of_material: scope.new_material().is_some(),
                    contents: None,
                    is_ring: false,
                });
            }
            (F::BindBuffer | F::BindBufferBase, &[Enum(target), .., Int(name, _)]) => {
                self.bound.insert(self.binding(target), name);
            }
            (F::BindVertexArray, &[Int(name, _)]) => self.vao = name,
            (F::GenLists, &[Int(count, _)]) => self.list_ranges.push(count),
            (F::ShaderSource, &[Int(name, _), Quoted(source)]) => {
                let shader = self.all.get(&name).map_or("own_shader", |shader| &shader.noun);
                self.sources.push((shader.replace("_shader", "_source"), source.into()));
            }
            (F::MapBuffer | F::MapBufferRange, &[Enum(target), ..]) => {
                self.last_mapped = self.bound(target);
            }
            (F::Memcpy, &[Mapped(address, _), ..]) => {
                self.mappings.entry(address.addr()).or_insert(self.last_mapped);
            }
            (F::BufferStorage, _) => {
                self.buffer_of(call).into_iter().for_each(|it| it.is_ring = true)
            }
            _ => {}
        }
    }

    /// Gives each object a variable of its own, and forgets what belongs to one run.
    pub fn learned(mut self, arrays: &Arrays) -> Self {
        let (mut taken, mut counts) = (HashSet::new(), HashMap::new());
        for object in self.all.values_mut() {
            let noun = match object.contents {
                Some((array, _)) => format!("{}_buffer", arrays.noun(array)),
                None => object.noun.clone(),
            };
            let nouns = [noun.clone()].into_iter().chain((2..).map(|nth| format!("{noun}{nth}")));
            let mut free = nouns.filter(|noun| taken.insert((noun.clone(), object.number)));
            object.noun = free.next().unwrap_or_default();
            let count: &mut usize = counts.entry(object.noun.clone()).or_default();
            *count = (object.number + 1).max(*count);
        }
        Self { all: self.all, counts, ..Self::default() }
    }

    /// How many objects share a noun.
    pub fn count(&self, noun: &str) -> usize {
        self.counts.get(noun).copied().unwrap_or(0)
    }

    /// The buffer that a call reads or fills, if there is one.
    pub fn buffer_of(&mut self, call: Call) -> Option<&mut Object> {
        let name = match (call.function, call.args) {
            (_, &[Mapped(address, _), ..]) => *self.mappings.get(&address.addr())?,
            (F::MultiDrawArraysIndirect | F::MultiDrawElementsIndirect, _) => {
                self.bound(gl::DRAW_INDIRECT_BUFFER)
            }
            (F::DrawArrays | F::DrawArraysInstanced, _) => self.bound(gl::ARRAY_BUFFER),
            (_, &[Primitive(_), _, ..]) => self.bound(gl::ELEMENT_ARRAY_BUFFER),
            (_, &[.., Pointer(_)]) => self.bound(gl::ARRAY_BUFFER),
            (_, &[Enum(target), ..]) => self.bound(target),
            _ => return None,
        };
        self.all.get_mut(&name)
    }

    fn binding(&self, target: u32) -> (u32, i64) {
        (target, if target == gl::ELEMENT_ARRAY_BUFFER { self.vao } else { 0 })
    }

    fn bound(&self, target: u32) -> i64 {
        self.bound.get(&self.binding(target)).copied().unwrap_or(0)
    }
}
