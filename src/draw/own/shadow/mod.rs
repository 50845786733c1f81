//! A shadow copy of the GL state that decides what a user's draws read: buffers, arrays and programs.

mod array;
mod buffer;
mod draws;
mod program;

use std::cell::Cell;

use hashbrown::HashMap;

use super::{Line, OwnCall, Shading};
use crate::dataset::case::Api;
use crate::dataset::scene::VertexFormat;
use crate::gl::{self, CallKind, ProgramInterface};
pub use array::{Array, Pointer, attribute_value};
pub use buffer::Buffer;
use buffer::Mapping;
use draws::Restart;
pub use draws::{Draw, LARGEST_OFFSET};
pub use program::{Input, Program};

#[derive(Clone, Default)]
struct VertexArray {
    /// By their names or slots, which do not overlap.
    arrays: HashMap<u32, Array>,
    indices: u32,
}

/// A draw, with the name and the version of its index buffer.
type DrawKey = (Draw, u32, u64);

#[derive(Default)]
pub struct Shadow {
    pub buffers: HashMap<u32, Buffer>,
    /// By target, but for the indices.
    bindings: HashMap<u32, u32>,
    vertex_array: VertexArray,
    vertex_array_name: u32,
    other_vertex_arrays: HashMap<u32, VertexArray>,
    /// For `glPushClientAttrib`; `None` where it left the arrays out.
    pushed: Vec<Option<(VertexArray, u32)>>,
    /// Ours, the fixed pipeline as 0, and the path's own.
    pub programs: HashMap<u32, Program>,
    pub current_program: u32,
    pub our_program: Option<u32>,
    unlinked: Program,
    pub has_client_arrays: bool,
    restart_index: Restart,
    last_draw: Cell<Option<(DrawKey, u64)>>,
}

impl Shadow {
    pub fn new(api: Api) -> Self {
        let restart_index = if api == Api::Webgl2 { Restart::AtLargest } else { Restart::Never };
        Self { has_client_arrays: !api.is_webgl(), restart_index, ..Self::default() }
    }

    /// Takes our program, which is in use at first.
    pub fn start(&mut self, api: Api, format: VertexFormat, shading: &Shading) {
        if self.our_program.replace(shading.program).is_none() {
            let mut ours = Program::ours(format, api == Api::Compat);
            ours.locations.insert(shading.translation_location.into(), "translation".into());
            let fixed = Program { reads_matrices: true, ..Program::ours(format, true) };
            self.programs.extend([(shading.program, ours), (0, fixed)]);
            self.current_program = shading.program;
        }
    }

    pub fn follow(&mut self, call: &OwnCall) {
        let (line, first) = (call.line, call.name(0));
        match (call.function.kind, &*call.function.stem) {
            (CallKind::BindBuffer { name_at }, _) => self.bind(first, call.name(name_at)),
            (CallKind::BindVertexArray, _) => {
                let old = std::mem::take(&mut self.vertex_array);
                self.other_vertex_arrays.insert(self.vertex_array_name, old);
                self.vertex_array = self.other_vertex_arrays.remove(&first).unwrap_or_default();
                self.vertex_array_name = first;
            }
            (CallKind::SwitchArray { on }, _) => self.array_mut(first).is_enabled = on,
            (CallKind::UseProgram, _) => self.current_program = first,
            (CallKind::BufferData, _) => self.change(first, |buffer| buffer.fill(call)),
            (_, "BufferSubData") => self.change(first, |buffer| {
                let data = call.memory(call.arg(3), call.count(2).min(buffer.size));
                buffer.write(call.count(1), data, line);
            }),
            (_, "CopyBufferSubData") => {
                let all = self.bound(first).and_then(|it| it.contents().get(call.count(2)..));
                let data = all.and_then(|it| it.get(..call.count(4))).unwrap_or_default().to_vec();
                self.change(call.name(1), |buffer| buffer.write(call.count(3), &data, line));
            }
            (_, "UnmapBuffer") => self.change(first, |buffer| buffer.unmap(line)),
            (_, "DeleteBuffers") => {
                let names = call.numbers_at(1, call.count(0), gl::UNSIGNED_INT);
                names.into_iter().for_each(|name| self.delete_buffer(name as u32));
            }
            (_, "DeleteVertexArrays") => {
                for name in call.numbers_at(1, call.count(0), gl::UNSIGNED_INT) {
                    self.delete_vertex_array(name as u32);
                }
            }
            (_, "VertexAttribDivisor") => {
                let array = self.array_mut(first);
                (array.divisor, array.divisor_on) = (call.count(1), line);
            }
            (_, "PrimitiveRestartIndex") => self.restart_index = Restart::At(first.into()),
            (_, "Enable") if first == gl::PRIMITIVE_RESTART_FIXED_INDEX => {
                self.restart_index = Restart::AtLargest;
            }
            (_, "PushClientAttrib") => {
                let has_arrays = first & gl::CLIENT_VERTEX_ARRAY_BIT != 0;
                let state = || (self.vertex_array.clone(), self.binding(gl::ARRAY_BUFFER));
                self.pushed.push(has_arrays.then(state));
            }
            (_, "PopClientAttrib") => {
                if let Some((arrays, buffer)) = self.pushed.pop().flatten() {
                    self.vertex_array = arrays;
                    self.bind(gl::ARRAY_BUFFER, buffer);
                }
            }
            (_, stem) if stem.ends_with("Pointer") || stem == "InterleavedArrays" => {
                let enables = stem == "InterleavedArrays";
                if enables {
                    self.vertex_array.arrays.retain(|&array, _| array < gl::VERTEX_ARRAY);
                }
                for (name, pointer) in Pointer::all_of(call, self.binding(gl::ARRAY_BUFFER)) {
                    let array = self.array_mut(name);
                    (array.pointer, array.is_enabled) =
                        (Some(pointer), array.is_enabled || enables);
                }
            }
            _ => {}
        }
    }

    /// Takes the address that `glMapBuffer` or `glMapBufferRange` gave.
    pub fn mapped(&mut self, call: &OwnCall, address: i64) {
        self.change(call.name(0), |buffer| {
            let is_whole = call.function.stem == "MapBuffer";
            let (offset, length) =
                if is_whole { (0, buffer.size) } else { (call.count(1), call.count(2)) };
            buffer.map(Mapping { address, offset, length });
        });
    }

    pub fn linked(&mut self, program: u32, interface: ProgramInterface) {
        self.programs.insert(program, Program::of(interface));
    }

    /// Takes what `glGetUniformLocation` gave.
    pub fn located(&mut self, program: u32, name: &str, location: Option<i64>, line: Line) {
        let Some(program) = self.programs.get_mut(&program) else { return };
        match location {
            Some(location) => _ = program.locations.insert(location, name.into()),
            None if program.not_found.iter().any(|(known, _)| known == name) => {}
            None => program.not_found.push((name.into(), line)),
        }
    }

    pub fn program(&self) -> &Program {
        self.program_named(self.current_program)
    }

    pub fn program_named(&self, name: u32) -> &Program {
        self.programs.get(&name).unwrap_or(&self.unlinked)
    }

    /// The array with a name or a slot. Slot 0 and the textbook's positions are one attribute.
    pub fn array(&self, name: u32) -> Array {
        let get = |name: u32| self.vertex_array.arrays.get(&name).copied().unwrap_or_default();
        let both = [0, gl::VERTEX_ARRAY];
        let alias =
            both.contains(&name).then(|| both.map(get).into_iter().find(|it| it.is_enabled));
        alias.flatten().unwrap_or_else(|| get(name))
    }

    /// The line of the first pointer call whose array the program does not read.
    pub fn unread_pointer(&self) -> Option<Line> {
        let is_read =
            |array: &Array| self.program().inputs.iter().any(|it| self.array(it.array) == *array);
        let unread = self.vertex_array.arrays.values().filter(|it| it.is_enabled && !is_read(it));
        unread.filter_map(|array| Some(array.pointer?.line)).min_by_key(|line| line.0)
    }

    /// The buffer that is bound to a target.
    pub fn bound(&self, target: u32) -> Option<&Buffer> {
        self.buffers.get(&self.binding(target))
    }

    fn binding(&self, target: u32) -> u32 {
        match target {
            gl::ELEMENT_ARRAY_BUFFER => self.vertex_array.indices,
            _ => self.bindings.get(&target).copied().unwrap_or(0),
        }
    }

    fn bind(&mut self, target: u32, buffer: u32) {
        if buffer != 0 {
            self.buffers.entry(buffer).or_default();
        }
        match target {
            gl::ELEMENT_ARRAY_BUFFER => self.vertex_array.indices = buffer,
            _ => _ = self.bindings.insert(target, buffer),
        }
    }

    fn change(&mut self, target: u32, change: impl FnOnce(&mut Buffer)) {
        let name = self.binding(target);
        self.buffers.get_mut(&name).map(change);
    }

    fn array_mut(&mut self, name: u32) -> &mut Array {
        self.vertex_array.arrays.entry(name).or_default()
    }

    /// A vertex array object that is not bound keeps a deleted buffer alive.
    fn delete_buffer(&mut self, name: u32) {
        let Some(mut buffer) = self.buffers.remove(&name) else { return };
        buffer.unmap(buffer.filled_on);
        self.bindings.retain(|_, bound| *bound != name);
        self.last_draw.set(None);
        // GL may give the name out again, so the kept buffer gets one that GL never gives.
        let kept_as = u32::MAX - self.buffers.len() as u32;
        let kept_as = (0..=kept_as).rfind(|it| !self.buffers.contains_key(it)).unwrap_or(0);
        let rename = |vertex_array: &mut VertexArray, new: u32| {
            let pointers = vertex_array.arrays.values_mut().flat_map(|it| &mut it.pointer);
            let names = pointers.map(|it| &mut it.buffer).chain([&mut vertex_array.indices]);
            names.filter(|used| **used == name).map(|used| *used = new).count()
        };
        rename(&mut self.vertex_array, 0);
        if self.other_vertex_arrays.values_mut().map(|it| rename(it, kept_as)).sum::<usize>() > 0 {
            self.buffers.insert(kept_as, buffer);
        }
    }

    fn delete_vertex_array(&mut self, name: u32) {
        if name == 0 {
            return;
        }
        self.other_vertex_arrays.remove(&name);
        if name == self.vertex_array_name {
            self.vertex_array = self.other_vertex_arrays.remove(&0).unwrap_or_default();
            self.vertex_array_name = 0;
        }
    }
}
