//! Works out from the calls alone what they draw and how many bytes they hand over.

mod kind;

use hashbrown::HashMap;
use itertools::Itertools;

use super::{self as gl, Arg, Call, Function, GlPrimitive};
use kind::as_number;
pub use kind::{CallKind, DrawIndices, split_name};

/// What a stretch of calls amounts to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Totals {
    /// Every GL call.
    pub gl_calls: u64,
    /// The calls that draw.
    pub draw_calls: u64,
    /// Vertices named by draws, repeats included.
    pub vertices: u64,
    /// Triangles drawn.
    pub triangles: u64,
    /// Bytes passed as arguments of per-vertex calls.
    pub call_bytes: u64,
    /// Bytes that draws read from the program's own arrays.
    pub array_bytes: u64,
    /// Bytes copied into buffers.
    pub upload_bytes: u64,
    /// Bytes of the uniforms and matrix calls that move or colour objects.
    pub translation_bytes: u64,
    /// Calls that give one attribute of one vertex.
    pub vertex_calls: u64,
    /// New values for a uniform, and draws that have a new matrix in the fixed pipeline.
    pub uniform_changes: u64,
    /// The times that the positions are pointed at a buffer.
    pub buffer_changes: u64,
    /// Vertex array objects bound.
    pub vao_changes: u64,
    /// Textures bound.
    pub texture_changes: u64,
    /// Programs put to use.
    pub program_changes: u64,
    /// Copies into buffers.
    pub uploads: u64,
}

impl Totals {
    /// All vertex, index and translation data handed to GL.
    pub fn bytes_sent(&self) -> u64 {
        self.call_bytes + self.array_bytes + self.upload_bytes + self.translation_bytes
    }

    /// Those of one frame, if these are of several. Rounding up lets no call or byte hide.
    pub fn divided_by(self, frames: u64) -> Self {
        let counts: [u64; 15] = bytemuck::cast(self);
        bytemuck::cast(counts.map(|count| count.div_ceil(frames)))
    }
}

/// The bytes that GL has been given to keep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resident {
    /// In display lists, as passed; the driver may pack them.
    pub lists: u64,
    /// In vertex buffers.
    pub vertices: u64,
    /// In index buffers.
    pub indices: u64,
    /// In buffers of draw commands.
    pub commands: u64,
}

#[derive(Default)]
struct BufferRecord {
    target: u32,
    size: u64,
    /// Kept for command buffers only.
    words: Vec<u32>,
}

#[derive(Default)]
struct ArrayRecord {
    enabled: bool,
    /// Per vertex; zero if the array is in a buffer.
    client_bytes: u64,
}

#[derive(Default)]
pub(super) struct CallTally {
    pub totals: Totals,
    bound: HashMap<u32, u32>,
    buffers: HashMap<u32, BufferRecord>,
    /// By client state or attribute slot; their numbers do not overlap.
    arrays: HashMap<u32, ArrayRecord>,
    /// The bound vertex array object, and the arrays and index buffer of each of the others.
    vao: u32,
    other_vaos: HashMap<u32, (HashMap<u32, ArrayRecord>, u32)>,
    lists: HashMap<u32, Totals>,
    compiling: Option<(u32, Totals)>,
    /// Whether that list is also drawn.
    executes_list: bool,
    begun: Option<(GlPrimitive, u64)>,
    /// Whether the fixed pipeline's matrix has changed since the last draw.
    has_new_matrix: bool,
    /// Whether strips or fans have been drawn, or put in a list.
    pub has_strips: bool,
}

impl CallTally {
    /// Counts a call of a built-in path.
    pub fn enter_built_in(&mut self, Call { function, args }: Call) {
        /// No function that is counted has more arguments.
        const MOST: usize = 6;
        let numbers: [i64; MOST] = std::array::from_fn(|at| args.get(at).map_or(0, as_number));
        // SAFETY: each address is that of a slice which `args` holds, but for a draw's indices,
        // which its caller has promised to GL.
        unsafe { self.enter(CallKind::of(function), &numbers) };
        match (function, args) {
            // That is a copy by the program, and no call of GL's.
            (Function::Memcpy, _) => self.totals.gl_calls -= 1,
            (
                Function::BufferData,
                &[Arg::Enum(target @ gl::DRAW_INDIRECT_BUFFER), _, Arg::Data(data), _],
            ) => {
                let buffer = self.buffers.entry(self.bound(target)).or_default();
                buffer.words = bytemuck::pod_collect_to_vec(data);
            }
            _ => {}
        }
    }

    /// # Safety
    /// As for [`Observer::note_own`](crate::gl::Observer::note_own).
    pub unsafe fn enter(&mut self, kind: CallKind, args: &[i64]) {
        // GL refuses a negative count, and the call then does nothing.
        let arg = |at: usize| args.get(at).map_or(0, |&value| value.max(0) as u64);
        let name = |at: usize| arg(at) as u32;
        self.totals.gl_calls += 1;
        match kind {
            CallKind::Vertex { bytes } => self.give_attribute(bytes, true),
            CallKind::Attribute { bytes } => self.give_attribute(bytes, false),
            CallKind::GenericAttribute { bytes } => self.give_attribute(bytes, arg(0) == 0),
            CallKind::ArrayElement => self.give_attribute(self.client_bytes(), true),
            CallKind::Uniform { bytes, takes_array } => {
                self.totals.translation_bytes += bytes * if takes_array { arg(1) } else { 1 };
                self.totals.uniform_changes += 1;
            }
            CallKind::Matrix { bytes } => {
                self.totals.translation_bytes += bytes;
                self.has_new_matrix = true;
            }
            CallKind::UseProgram => self.totals.program_changes += 1,
            CallKind::BindTexture => self.totals.texture_changes += 1,
            CallKind::BindVertexArray => self.bind_vao(name(0)),

            CallKind::Begin => self.begun = Some((primitive(name(0)), 0)),
            CallKind::End => {
                if let Some((primitive, vertices)) = self.begun.take() {
                    self.draw_runs(primitive, [(vertices, 1)]);
                }
            }
            CallKind::NewList => {
                self.compiling = Some((name(0), Totals::default()));
                self.executes_list = name(1) == gl::COMPILE_AND_EXECUTE;
            }
            CallKind::EndList => self.end_list(),
            CallKind::CallList => self.call_list(name(0)),

            CallKind::SwitchArray { on } => self.arrays.entry(name(0)).or_default().enabled = on,
            CallKind::Pointer { array } => self.point(array, attribute_bytes(arg(0), name(1))),
            CallKind::NormalPointer => self.point(gl::NORMAL_ARRAY, attribute_bytes(3, name(0))),
            CallKind::GenericPointer => self.point(name(0), attribute_bytes(arg(1), name(2))),
            CallKind::InterleavedArrays => {
                self.arrays.retain(|&array, _| array < gl::VERTEX_ARRAY);
                self.arrays.entry(gl::VERTEX_ARRAY).or_default().enabled = true;
                self.point(gl::VERTEX_ARRAY, interleaved_bytes(name(0)));
            }

            CallKind::BindBuffer { name_at } => _ = self.bound.insert(name(0), name(name_at)),
            CallKind::BufferData => {
                let buffer = BufferRecord { target: name(0), size: arg(1), words: Vec::new() };
                self.buffers.insert(self.bound(name(0)), buffer);
                self.upload(if arg(2) == 0 { 0 } else { arg(1) });
            }
            CallKind::WritePart => self.upload(arg(2)),
            CallKind::MapBuffer => self.upload(self.bound_size(name(0)).unwrap_or(0)),

            CallKind::Draw { count_at, instances_at, .. } => {
                self.draw_runs(primitive(name(0)), [(arg(count_at), instances_at.map_or(1, arg))]);
                // SAFETY: the caller vouches for the indices.
                unsafe { self.read_client_arrays(arg(count_at), kind.indices(args)) };
            }
            CallKind::MultiDraw { counts_at, draws_at } => {
                // SAFETY: the caller vouches for a count for each draw.
                let counts = unsafe { read::<i32>(arg(counts_at), arg(draws_at)) };
                let counts = counts.map(|count| count.max(0) as u64);
                self.totals.array_bytes += counts.clone().sum::<u64>() * self.client_bytes();
                self.draw_runs(primitive(name(0)), counts.map(|count| (count, 1)));
            }
            CallKind::IndirectDraw { offset_at, command_words } => {
                let buffer = self.buffers.get(&self.bound(gl::DRAW_INDIRECT_BUFFER));
                let words = buffer.and_then(|it| it.words.get(arg(offset_at) as usize / 4..));
                let commands = words.unwrap_or_default().chunks_exact(command_words);
                let runs = commands.map(|command| (command[0].into(), command[1].into()));
                let runs = runs.take(arg(offset_at + 1) as usize).collect_vec();
                self.draw_runs(primitive(name(0)), runs);
            }
            CallKind::Other => {}
        }
    }

    /// Counts one call that makes several draws, each with its vertices and its instances.
    pub fn enter_draws(&mut self, constant: u32, runs: impl Iterator<Item = (u64, u64)>) {
        self.totals.gl_calls += 1;
        self.draw_runs(primitive(constant), runs);
    }

    /// Counts one call that plays several lists.
    pub fn enter_lists(&mut self, lists: impl Iterator<Item = u32>) {
        self.totals.gl_calls += 1;
        let lists = lists.filter_map(|list| self.lists.get(&list));
        let sum = lists.fold((0, 0), |sum, list| (sum.0 + list.vertices, sum.1 + list.triangles));
        self.draw(sum.0, sum.1);
    }

    fn give_attribute(&mut self, bytes: u64, ends_vertex: bool) {
        self.totals.vertex_calls += 1;
        self.totals.call_bytes += bytes;
        if let Some((_, list)) = &mut self.compiling {
            list.call_bytes += bytes;
        }
        if let Some((_, vertices)) = &mut self.begun {
            *vertices += u64::from(ends_vertex);
        }
    }

    fn end_list(&mut self) {
        if let Some((list, totals)) = self.compiling.take() {
            self.lists.insert(list, totals);
            if self.executes_list {
                self.call_list(list);
            }
        }
    }

    fn call_list(&mut self, list: u32) {
        let list = self.lists.get(&list).copied().unwrap_or_default();
        self.draw(list.vertices, list.triangles);
    }

    fn bind_vao(&mut self, vao: u32) {
        self.totals.vao_changes += 1;
        let old = (std::mem::take(&mut self.arrays), self.bound(gl::ELEMENT_ARRAY_BUFFER));
        self.other_vaos.insert(self.vao, old);
        let (arrays, indices) = self.other_vaos.remove(&vao).unwrap_or_default();
        (self.vao, self.arrays) = (vao, arrays);
        self.bound.insert(gl::ELEMENT_ARRAY_BUFFER, indices);
    }

    fn point(&mut self, array: u32, bytes: u64) {
        let in_buffer = self.bound(gl::ARRAY_BUFFER) != 0;
        self.arrays.entry(array).or_default().client_bytes = if in_buffer { 0 } else { bytes };
        self.totals.buffer_changes += u64::from(in_buffer && matches!(array, 0 | gl::VERTEX_ARRAY));
    }

    pub fn upload(&mut self, bytes: u64) {
        self.totals.upload_bytes += bytes;
        self.totals.uploads += u64::from(bytes > 0);
    }

    /// Counts what a draw of `count` vertices takes from the program's own memory.
    ///
    /// # Safety
    /// Indices that no buffer has must be readable at their address.
    unsafe fn read_client_arrays(&mut self, count: u64, indices: Option<DrawIndices>) {
        // WebGL has no indices outside buffers.
        let in_memory = self.bound(gl::ELEMENT_ARRAY_BUFFER) == 0 && !cfg!(target_family = "wasm");
        let mut vertices = count;
        if let Some(DrawIndices { kind, start, .. }) = indices.filter(|_| in_memory) {
            self.totals.array_bytes += count * type_bytes(kind);
            // SAFETY: the caller's promise.
            vertices = unsafe {
                match type_bytes(kind) {
                    1 => index_span(read::<u8>(start as u64, count)),
                    2 => index_span(read::<u16>(start as u64, count)),
                    _ => index_span(read::<u32>(start as u64, count)),
                }
            };
        }
        self.totals.array_bytes += vertices * self.client_bytes();
    }

    /// What a draw reads from the program's own arrays for each vertex.
    fn client_bytes(&self) -> u64 {
        self.arrays.values().filter(|array| array.enabled).map(|array| array.client_bytes).sum()
    }

    /// One call that draws some runs, each with its vertices and its instances.
    fn draw_runs(&mut self, primitive: GlPrimitive, runs: impl IntoIterator<Item = (u64, u64)>) {
        let (mut vertices, mut triangles) = (0, 0);
        for (run, instances) in runs {
            vertices += run * instances;
            triangles += primitive.triangles(run) * instances;
        }
        self.draw(vertices, triangles);
        self.has_strips |=
            matches!(primitive, GlPrimitive::TriangleStrip | GlPrimitive::TriangleFan);
    }

    /// A draw made while a list is compiled draws nothing until the list is called.
    fn draw(&mut self, vertices: u64, triangles: u64) {
        // The driver passes on one matrix, however many calls have made it.
        self.totals.uniform_changes += u64::from(std::mem::take(&mut self.has_new_matrix));
        let totals = self.compiling.as_mut().map_or(&mut self.totals, |(_, list)| list);
        totals.draw_calls += 1;
        totals.vertices += vertices;
        totals.triangles += triangles;
    }

    fn bound(&self, target: u32) -> u32 {
        self.bound.get(&target).copied().unwrap_or(0)
    }

    /// The bytes in the buffer that is bound to a target, if one is.
    fn bound_size(&self, target: u32) -> Option<u64> {
        let name = self.bound(target);
        (name != 0).then(|| self.buffers.get(&name).map_or(0, |buffer| buffer.size))
    }

    pub fn resident(&self) -> Resident {
        let size = |target| {
            self.buffers.values().filter(|b| b.target == target).map(|buffer| buffer.size).sum()
        };
        Resident {
            lists: self.lists.values().map(|list| list.call_bytes).sum(),
            vertices: size(gl::ARRAY_BUFFER),
            indices: size(gl::ELEMENT_ARRAY_BUFFER),
            commands: size(gl::DRAW_INDIRECT_BUFFER),
        }
    }
}

/// The values at an address, which a user's code need not have aligned.
///
/// # Safety
/// There must be `count` of them, for as long as the iterator is used.
unsafe fn read<T: Copy>(address: u64, count: u64) -> impl Iterator<Item = T> + Clone {
    let start = std::ptr::with_exposed_provenance::<T>(address as usize);
    // SAFETY: the caller's promise.
    (0..count as usize).map(move |at| unsafe { start.add(at).read_unaligned() })
}

/// The vertices from the lowest index to the highest, which is what a driver has to copy.
fn index_span<T: Copy + Ord + Into<u64>>(indices: impl Iterator<Item = T>) -> u64 {
    indices.minmax().into_option().map_or(0, |(low, high)| high.into() - low.into() + 1)
}

/// Ours that makes as many triangles.
fn primitive(constant: u32) -> GlPrimitive {
    match constant {
        gl::TRIANGLES => GlPrimitive::Triangles,
        gl::QUADS => GlPrimitive::Quads,
        gl::TRIANGLE_STRIP | gl::QUAD_STRIP => GlPrimitive::TriangleStrip,
        gl::TRIANGLE_FAN | gl::POLYGON => GlPrimitive::TriangleFan,
        _ => GlPrimitive::Points,
    }
}

/// The size of one number of a GL type.
pub fn type_bytes(kind: u32) -> u64 {
    match kind {
        gl::BYTE | gl::UNSIGNED_BYTE => 1,
        gl::SHORT | gl::UNSIGNED_SHORT | gl::HALF_FLOAT => 2,
        gl::DOUBLE => 8,
        _ => 4,
    }
}

fn attribute_bytes(size: u64, kind: u32) -> u64 {
    // The size may be `GL_BGRA`, which stands for four.
    size.min(4) * type_bytes(kind)
}

/// The bytes of a vertex in a format of `glInterleavedArrays`.
fn interleaved_bytes(format: u32) -> u64 {
    const WORDS: [u64; 14] = [2, 3, 3, 4, 6, 6, 10, 5, 8, 6, 8, 8, 12, 15];
    4 * WORDS.get(format.wrapping_sub(gl::V2F) as usize).copied().unwrap_or(0)
}
