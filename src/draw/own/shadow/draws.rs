//! What a draw call asks for, and whether all of that is there to read.

use super::{Pointer, Shadow};
use crate::draw::own::OwnCall;
use crate::draw::own::call::{number, type_bytes};
use crate::gl::{self, Arg, CallKind};
use crate::units::{counted, grouped};

/// No system has memory below this address, so a smaller number was meant as an offset.
const LOWEST_ADDRESS: i64 = 1 << 16;
/// And a larger one that is past its buffer was meant as an address.
pub const LARGEST_OFFSET: i64 = 1 << 30;

/// One draw, or one of those of a multi-draw.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Draw {
    pub count: usize,
    /// The first vertex, or what is added to each index.
    pub first: i64,
    /// Their type, and their offset or address.
    pub indices: Option<(u32, i64)>,
    pub instances: usize,
    pub first_instance: usize,
}

impl Shadow {
    /// The draws of a call that draws from arrays.
    pub fn draws(&self, call: &OwnCall) -> Vec<Draw> {
        let (name, last) = (&call.function.name, call.whole.len().max(1) - 1);
        let (has_indices, has_base) = (name.contains("Elements"), name.contains("BaseVertex"));
        let one = Draw { instances: 1, ..Draw::default() };
        match call.function.kind {
            CallKind::Draw { count_at, instances_at, .. } => {
                let has_first_instance = name.ends_with("BaseInstance");
                let first_at = if has_base { last - usize::from(has_first_instance) } else { 1 };
                vec![Draw {
                    count: call.count(count_at),
                    first: if has_base || !has_indices { call.arg(first_at) } else { 0 },
                    indices: call.function.kind.indices(call.whole).map(|it| (it.kind, it.start)),
                    instances: instances_at.map_or(1, |at| call.count(at)),
                    first_instance: if has_first_instance { call.count(last) } else { 0 },
                }]
            }
            CallKind::MultiDraw { counts_at, draws_at } => {
                let list = |at| call.numbers_at(at, call.count(draws_at), gl::INT);
                let firsts =
                    (has_base || !has_indices).then(|| list(if has_base { last } else { 1 }));
                let bytes = if has_indices { call.count(draws_at) * size_of::<usize>() } else { 0 };
                let starts: Vec<usize> =
                    bytemuck::pod_collect_to_vec(call.memory(call.arg(3), bytes));
                let draw = |(at, count): (usize, f64)| Draw {
                    count: count as usize,
                    first: firsts.as_ref().and_then(|it| it.get(at)).map_or(0, |&it| it as i64),
                    indices: starts.get(at).map(|&start| (call.name(2), start as i64)),
                    ..one
                };
                list(counts_at).into_iter().enumerate().map(draw).collect()
            }
            CallKind::IndirectDraw { offset_at, command_words } => {
                let commands = match self.bound(gl::DRAW_INDIRECT_BUFFER) {
                    Some(buffer) => {
                        buffer.contents().get(call.count(offset_at)..).unwrap_or_default()
                    }
                    None => &[],
                };
                let count = if name.contains("Multi") { call.count(offset_at + 1) } else { 1 };
                let stride = call.count(offset_at + 2).max(4 * command_words);
                let draw = |command: &[u8]| {
                    let words = command.get(..4 * command_words)?;
                    let words: Vec<i32> = bytemuck::pod_collect_to_vec(words);
                    let whole = |at: usize| words[at].max(0) as usize;
                    let start = whole(2) as i64 * type_bytes(call.name(1)) as i64;
                    Some(Draw {
                        count: whole(0),
                        first: words[command_words - 2].into(),
                        indices: has_indices.then_some((call.name(1), start)),
                        instances: whole(1),
                        first_instance: whole(command_words - 1),
                    })
                };
                commands.chunks(stride).take(count).filter_map(draw).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The bytes of a draw's indices; or why they cannot be read.
    pub fn index_bytes<'a>(&'a self, call: &OwnCall<'a>, draw: &Draw) -> Result<&'a [u8], String> {
        let Some((kind, start)) = draw.indices else { return Ok(&[]) };
        let place = format_args!("{}: {}", call.line, call.function.name);
        if ![gl::UNSIGNED_BYTE, gl::UNSIGNED_SHORT, gl::UNSIGNED_INT].contains(&kind) {
            let kind = Arg::Enum(kind);
            return Err(format!(
                "{place}: {kind} is not a type of index; GL_UNSIGNED_INT, _SHORT and _BYTE are"
            ));
        }
        let bytes = draw.count.saturating_mul(type_bytes(kind));
        let Some(buffer) = self.bound(gl::ELEMENT_ARRAY_BUFFER) else {
            if self.is_address(start) {
                return Ok(call.memory(start, bytes));
            }
            return Err(format!(
                "{place}: no buffer is bound to GL_ELEMENT_ARRAY_BUFFER, so it has no indices to read"
            ));
        };
        if !(0..LARGEST_OFFSET.max(buffer.size as i64)).contains(&start) {
            return Err(format!(
                "{place}: a buffer of indices is bound, so the draw takes an offset into it, such \
                 as 0. This one is an address."
            ));
        }
        if (start as usize).saturating_add(bytes) > buffer.size {
            let [bytes, start, size] =
                [bytes, start as usize, buffer.size].map(|it| grouped(it as u64));
            return Err(format!(
                "{place}: it reads {bytes} bytes of indices from offset {start}, and {} gave their \
                 buffer {size}\nA draw's count is in indices. Offsets and sizes are in bytes.",
                buffer.sized_on
            ));
        }
        Ok(buffer.contents().get(start as usize..start as usize + bytes).unwrap_or_default())
    }

    /// The element of the arrays that each of a draw's vertices reads. `None` starts a new strip.
    pub fn elements<'a>(
        &self,
        draw: &Draw,
        indices: &'a [u8],
    ) -> impl Iterator<Item = Option<i64>> + use<'a> {
        let (Draw { count, first, .. }, restart) = (*draw, self.restart_index);
        let kind = draw.indices.map(|(kind, _)| (kind, type_bytes(kind)));
        (0..kind.map_or(count, |(_, size)| indices.len() / size)).map(move |at| {
            let Some((kind, size)) = kind else { return Some(first + at as i64) };
            let index = number(&indices[at * size..][..size], kind) as i64;
            let restarts = match restart {
                Restart::Never => false,
                Restart::At(restart) => index == restart,
                Restart::AtLargest => index == (1 << (8 * size)) - 1,
            };
            (!restarts).then_some(first + index)
        })
    }

    /// `Ok` if every array that a draw reads holds all that it reads.
    pub fn check_bounds(&self, call: &OwnCall, draw: &Draw) -> Result<(), String> {
        if draw.count == 0 || draw.instances == 0 {
            return Ok(());
        }
        let last_vertex = self.last_vertex(draw, self.index_bytes(call, draw)?);
        for input in &self.program().inputs {
            let array = self.array(input.array);
            let last = match array.divisor {
                0 => last_vertex,
                divisor => ((draw.instances - 1) / divisor + draw.first_instance) as u64,
            };
            let (name, line) = (&input.name, call.line);
            match array.pointer {
                _ if !array.is_enabled => {}
                Some(pointer) => self.check_pointer(&pointer, name, last, call)?,
                None => {
                    return Err(format!(
                        "{line}: the array for \"{name}\" is enabled, but no pointer call has said \
                         where it is"
                    ));
                }
            }
        }
        Ok(())
    }

    /// Many draws have the same indices as the one before, so that one's answer is kept.
    fn last_vertex(&self, draw: &Draw, indices: &[u8]) -> u64 {
        if draw.indices.is_none() {
            return draw.first.max(0) as u64 + draw.count as u64 - 1;
        }
        let buffer = self.bound(gl::ELEMENT_ARRAY_BUFFER).filter(|buffer| !buffer.is_mapped());
        let key = buffer.map(|buffer| (*draw, self.vertex_array.indices, buffer.version));
        if let Some((_, last)) = self.last_draw.get().filter(|(known, _)| Some(*known) == key) {
            return last;
        }
        let last = self.elements(draw, indices).flatten().max().unwrap_or(0).max(0) as u64;
        self.last_draw.set(key.map(|key| (key, last)));
        last
    }

    fn check_pointer(
        &self,
        pointer: &Pointer,
        name: &str,
        last: u64,
        call: &OwnCall,
    ) -> Result<(), String> {
        let Pointer { line, start, .. } = *pointer;
        let Some(buffer) = self.buffers.get(&pointer.buffer) else {
            return self.is_address(start).then_some(()).ok_or_else(|| {
                format!(
                    "{line}: no buffer is bound here, so GL takes {start} for the address of \
                     \"{name}\". Bind the buffer before the pointer call."
                )
            });
        };
        if !(0..LARGEST_OFFSET.max(buffer.size as i64)).contains(&start) {
            return Err(format!(
                "{line}: a buffer is bound here, so the pointer of \"{name}\" is an offset into it, \
                 such as 0. This one is an address."
            ));
        }
        let needed = pointer.bytes_up_to(last).saturating_add(start as u64);
        if needed <= buffer.size as u64 {
            return Ok(());
        }
        let (draw, has) = (call.line, counted(buffer.size as u64, "byte"));
        let reads = format!("\"{name}\" up to number {}", grouped(last));
        Err(match buffer.version {
            0 => format!(
                "{draw}: the draw reads {reads}, but no call has filled the buffer of {line}"
            ),
            _ => format!(
                "{}: the buffer gets {has}, but the draw on {draw} reads {reads}, which needs {}\n\
                 Sizes are in bytes{}. Also check the draw's count, its indices and the stride.",
                buffer.sized_on,
                grouped(needed),
                if self.has_client_arrays {
                    ", and sizeof a pointer is not that of its array"
                } else {
                    ""
                },
            ),
        })
    }

    fn is_address(&self, start: i64) -> bool {
        self.has_client_arrays && !(0..LOWEST_ADDRESS).contains(&start)
    }
}

/// The index that starts a new strip.
#[derive(Clone, Copy, Default)]
pub enum Restart {
    #[default]
    Never,
    At(i64),
    AtLargest,
}
