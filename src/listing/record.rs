//! Turns each call into a statement, by working out what its arguments mean.

use super::fold::{Statement, StatementTable};
use super::objects::{BufferUse, Objects};
use super::pattern::{Pattern, Quantity, Term, VertexCall};
use super::vertices::VertexCalls;
use super::{ArrayId, Arrays, Phase};
use crate::draw::RING_REGIONS;
use crate::gl::Arg::{self, *};
use crate::gl::{self, Call, Function as F};

/// The most statements that a set-up or a frame may have before its loops are found.
pub const MOST_STATEMENTS: usize = 8_000_000;

pub struct Recording<'a> {
    pub arrays: Arrays<'a>,
    pub objects: Objects,
    pub program: StatementTable,
    /// Those of the set-up, and those of the frame.
    pub statements: [Vec<Statement>; 2],
    phase: Phase,
    vertices: VertexCalls<'a>,
    /// Those of the statement that is being made.
    operands: Vec<i32>,
    fences: usize,
    last_object: usize,
}

impl<'a> Recording<'a> {
    pub fn new(arrays: Arrays<'a>, mut objects: Objects) -> Self {
        objects.restart();
        let (phase, vertices) = (Phase::SetUp, VertexCalls::new(arrays.scene));
        let (program, statements, operands, fences, last_object) = Default::default();
        Self {
            arrays,
            objects,
            program,
            statements,
            phase,
            vertices,
            operands,
            fences,
            last_object,
        }
    }

    #[inline]
    pub fn enter(&mut self, phase: Phase, call: Call) {
        if let &[Floats(values)] = call.args
            && let Some((array @ ArrayId::Vertices(_), bytes)) =
                self.arrays.locate(values.as_ptr().addr())
            && let Some((vertex, field)) = self.arrays.place(array, bytes)
        {
            self.vertices.enter(vertex, VertexCall { function: call.function, array, field });
        } else {
            self.enter_other(phase, call);
        }
    }

    fn enter_other(&mut self, phase: Phase, call: Call) {
        self.vertices.finish();
        for (pattern, operands) in std::mem::take(&mut self.vertices.finished) {
            self.operands.extend(operands);
            self.push(pattern);
        }
        self.phase = phase;
        self.objects.enter(call, &mut self.arrays);
        match (call.function, call.args) {
            (F::Begin, &[Primitive(primitive)]) => self.vertices.begin(primitive),
            (F::BufferData, &[_, _, Data(data), _]) => self.write_commands(call, data),
            (F::FenceSync, _) => self.fences += 1,
            _ => {}
        }
        let mut terms = [None; 6];
        for (position, term) in terms.iter_mut().enumerate().take(call.args.len() + 1) {
            *term = match call.args.get(position) {
                Some(&arg) => Some(self.term(call, position, arg)),
                None => self.result(call),
            };
        }
        self.push(Pattern::Call(call.function, terms));
    }

    fn push(&mut self, pattern: Pattern) {
        let statements = &mut self.statements[self.phase as usize];
        if statements.len() < MOST_STATEMENTS {
            statements.push(self.program.statement(pattern, &self.operands));
        }
        self.operands.clear();
    }

    /// Indirect commands are draw calls too, so they are written out and folded as calls are.
    fn write_commands(&mut self, call: Call, data: &[u8]) {
        let (array @ ArrayId::Commands(_), _) = self.source(call, data) else { return };
        for (number, command) in (0..).zip(data.chunks(self.arrays.element_bytes(array))) {
            let words = command.as_chunks().0.iter().map(|&word| i32::from_ne_bytes(word));
            self.operands.extend([number].into_iter().chain(words));
            self.push(Pattern::Command(array));
        }
    }

    fn with(&mut self, term: Term, operands: &[usize]) -> Term {
        self.operands.extend(operands.iter().map(|&operand| operand as i32));
        term
    }

    fn term(&mut self, call: Call, position: usize, arg: Arg) -> Term {
        match (call.function, arg) {
            (F::ClientWaitSync | F::DeleteSync, _) if position == 0 => self.fence(false),
            (F::Translatef, _) => match self.translated_object(call.args) {
                Some(object) => self.with(Term::Translation(Some(position as u8)), &[object]),
                None => Term::Own(["x", "y", "z"][position]),
            },
            (_, Enum(value)) => Term::Enum(value),
            (_, Bits(bits)) => Term::Bits(bits),
            (_, Primitive(primitive)) => Term::Primitive(primitive),
            (_, Text(text)) => Term::Text(text),
            (_, Float(value)) => Term::Float(value.to_bits()),
            (_, Int(value)) => self.integer(call, position, value),
            (_, Pointer(pointer)) => self.pointer(call, pointer.addr()),
            (_, Floats(values)) => match self.arrays.locate(values.as_ptr().addr()) {
                Some((array @ ArrayId::Translations, bytes)) => {
                    self.with(Term::Translation(None), &[bytes / self.arrays.element_bytes(array)])
                }
                _ => Term::Own("own_data"),
            },
            (_, Data(data)) => {
                let (array, element) = self.source(call, data);
                self.with(Term::Address(array, None), &[element])
            }
            (_, Mapped(address, start)) => {
                let buffer = self.objects.mapped_buffer(address.addr());
                self.mapping(buffer, start)
            }
        }
    }

    fn result(&mut self, call: Call) -> Option<Term> {
        match call.function {
            F::GenLists => Some(self.with(Term::List, &[0])),
            F::FenceSync => Some(self.fence(true)),
            F::MapBuffer | F::MapBufferRange => {
                self.buffer_of(call).map(|buffer| self.mapping(buffer, 0))
            }
            _ => None,
        }
    }

    fn integer(&mut self, call: Call, position: usize, value: i64) -> Term {
        let number = value as usize;
        match (call.function, position) {
            (F::Uniform3fv | F::Uniform1f, 0) => Term::Uniform(value as i32),
            (F::EnableVertexAttribArray | F::DisableVertexAttribArray, 0)
            | (F::VertexAttribDivisor | F::VertexAttribPointer, 0) => Term::Slot(value as u32),
            (F::BindBuffer | F::BindVertexArray, _) if value == 0 => Term::NoObject,
            (F::GenBuffers | F::BindBuffer | F::DeleteBuffers, 1) => {
                let buffer = self.objects.buffer(value);
                self.with(Term::Buffer(buffer.array), &[buffer.number])
            }
            (F::GenVertexArrays | F::DeleteVertexArrays, 1) | (F::BindVertexArray, 0) => {
                self.with(Term::Vao, &[self.objects.vaos.get(&value).copied().unwrap_or(0)])
            }
            (F::NewList | F::CallList | F::DeleteLists, 0) => {
                self.with(Term::List, &[number.wrapping_sub(1)])
            }
            (F::BufferData | F::BufferStorage | F::BufferSubData | F::MapBufferRange, _)
            | (F::Memcpy, _) => self.size(call, number),
            (F::DrawArrays | F::DrawArraysInstanced, 1) | (F::DrawRangeElements, 1 | 2) => {
                self.with(Term::Number(Quantity::Start), &[number])
            }
            (F::DrawArrays | F::DrawArraysInstanced, 2)
            | (F::DrawElements | F::DrawElementsInstanced, 1)
            | (F::DrawRangeElements, 3) => self.with(Term::Number(Quantity::Count), &[number]),
            (F::DrawArraysInstanced | F::MultiDrawElementsIndirect, 3)
            | (F::DrawElementsInstanced, 4)
            | (F::MultiDrawArraysIndirect, 2) => {
                self.with(Term::Number(Quantity::Instances), &[number])
            }
            // In every call that sets a pointer, the stride is just before it.
            _ => match call.args.get(position + 1) {
                Some(Pointer(pointer)) => match self.pointed_at(call, pointer.addr()).0 {
                    array if self.arrays.element_bytes(array) == number => Term::Stride(array),
                    _ => Term::Int(value),
                },
                _ => Term::Int(value),
            },
        }
    }

    /// The buffer that a call reads or fills, if one is bound.
    fn buffer_of(&mut self, call: Call) -> Option<BufferUse> {
        self.objects.bound_buffer(match (call.function, call.args) {
            (_, &[Mapped(address, _), ..]) => {
                return Some(self.objects.mapped_buffer(address.addr()));
            }
            (F::MultiDrawArraysIndirect | F::MultiDrawElementsIndirect, _) => {
                gl::DRAW_INDIRECT_BUFFER
            }
            (_, &[Primitive(_), ..]) => gl::ELEMENT_ARRAY_BUFFER,
            (_, &[.., Pointer(_)]) => gl::ARRAY_BUFFER,
            (_, &[Enum(target), ..]) => target,
            _ => return None,
        })
    }

    /// The array that some data for a buffer comes from, and its first element there.
    fn source(&mut self, call: Call, data: &[u8]) -> (ArrayId, usize) {
        let (array, bytes) = self.arrays.locate(data.as_ptr().addr()).unwrap_or_else(|| {
            let array = self.buffer_of(call).map(|buffer| buffer.array);
            let is_made = |array: &ArrayId| self.arrays.stored.iter().all(|one| one.0 != *array);
            (array.filter(is_made).unwrap_or(ArrayId::Own), 0)
        });
        let size = self.arrays.element_bytes(array);
        let is_whole = bytes.is_multiple_of(size) && data.len().is_multiple_of(size);
        if is_whole { (array, bytes / size) } else { (ArrayId::Own, 0) }
    }

    fn size(&mut self, call: Call, bytes: usize) -> Term {
        let buffer = self.buffer_of(call);
        let array = match call.args {
            &[_, _, _, Data(data)] | &[_, _, Data(data), _] | &[_, Data(data), _] => {
                self.source(call, data).0
            }
            _ => buffer.map_or(ArrayId::Own, |buffer| buffer.array),
        };
        let size = self.arrays.element_bytes(array);
        match buffer {
            Some(BufferUse { ring: Some(_), bytes: region, .. })
                if bytes == RING_REGIONS * region =>
            {
                self.with(Term::RingSize(array), &[region / size])
            }
            _ if bytes.is_multiple_of(size) => self.with(Term::Size(array), &[bytes / size]),
            _ => self.with(Term::Size(ArrayId::Own), &[bytes]),
        }
    }

    /// The array that a pointer is into, how many bytes in, and the buffer that holds it.
    fn pointed_at(&mut self, call: Call, pointer: usize) -> (ArrayId, usize, Option<BufferUse>) {
        match self.buffer_of(call) {
            Some(buffer) => (buffer.array, pointer, Some(buffer)),
            None => {
                let (array, bytes) = self.arrays.locate(pointer).unwrap_or((ArrayId::Own, 0));
                (array, bytes, None)
            }
        }
    }

    fn pointer(&mut self, call: Call, pointer: usize) -> Term {
        let (array, bytes, buffer) = self.pointed_at(call, pointer);
        let (in_region, bytes) = buffer.map_or((false, bytes), |buffer| in_region(buffer, bytes));
        let (array, element, field) = match self.arrays.place(array, bytes) {
            Some((element, _)) if call.function == F::InterleavedArrays => (array, element, None),
            Some((element, field)) => (array, element, field),
            None => (ArrayId::Own, bytes, None),
        };
        match buffer {
            Some(buffer) => {
                let region = buffer.bytes / self.arrays.element_bytes(array);
                self.with(Term::Offset { array, field, in_region }, &[element, region])
            }
            None => self.with(Term::Address(array, field), &[element]),
        }
    }

    fn mapping(&mut self, buffer: BufferUse, start: usize) -> Term {
        let (in_region, start) = in_region(buffer, start);
        let is_whole = start.is_multiple_of(self.arrays.element_bytes(buffer.array));
        let array = if is_whole { buffer.array } else { ArrayId::Own };
        let size = self.arrays.element_bytes(array);
        let term = Term::Mapping { array, is_ring: buffer.ring.is_some(), in_region };
        self.with(term, &[buffer.ring.unwrap_or(0), start / size, buffer.bytes / size])
    }

    /// Each ring sets one fence a frame, in the order in which the rings were made.
    fn fence(&mut self, of_last_frame: bool) -> Term {
        match self.fences.checked_sub(1).filter(|&ring| ring < self.objects.rings.len()) {
            Some(ring) => self.with(Term::Fence { of_last_frame }, &[ring]),
            None => Term::Own("fence"),
        }
    }

    /// `glTranslatef` takes values, so its object is looked for where it is likely to be: the same
    /// one, the next, the first of the same mesh, or the very first.
    fn translated_object(&mut self, args: &[Arg]) -> Option<usize> {
        let (scene, last) = (self.arrays.scene, self.last_object);
        let mesh = ((last as u64 + 1) * scene.meshes() as u64 - 1) / u64::from(scene.case.cubes.0);
        let likely = [last, last + 1, scene.objects_of(mesh as usize).start, 0];
        let is_it = |&object: &usize| {
            scene.translations().get(object).is_some_and(|xyz| xyz.map(Float) == args)
        };
        self.last_object = likely.into_iter().find(is_it)?;
        Some(self.last_object)
    }
}

/// Whether an offset is past a ring's first region, and what is left of it within its region.
fn in_region(buffer: BufferUse, bytes: usize) -> (bool, usize) {
    match buffer.ring {
        Some(_) if (1..=bytes).contains(&buffer.bytes) => (true, bytes % buffer.bytes),
        _ => (false, bytes),
    }
}
