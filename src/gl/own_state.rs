//! Keeps the GL state of a user's path apart from everyone else's. A path finds the state as it
//! left it, and so does the rest of the program.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::null_mut;

use super::backend::Functions;
use super::{self as gl, Capabilities, Device, Feature};

/// The generic attributes that every context of the last twenty years has.
const SLOTS: u32 = 16;
/// The same for the binding points of uniform blocks.
const UNIFORM_BLOCKS: u32 = 24;

/// The textbook's arrays, each with the queries for its size, type, stride, buffer and address.
#[rustfmt::skip]
const ARRAYS: [(u32, [u32; 5]); 4] = [
    (gl::VERTEX_ARRAY, [gl::VERTEX_ARRAY_SIZE, gl::VERTEX_ARRAY_TYPE, gl::VERTEX_ARRAY_STRIDE,
        gl::VERTEX_ARRAY_BUFFER_BINDING, gl::VERTEX_ARRAY_POINTER]),
    (gl::COLOR_ARRAY, [gl::COLOR_ARRAY_SIZE, gl::COLOR_ARRAY_TYPE, gl::COLOR_ARRAY_STRIDE,
        gl::COLOR_ARRAY_BUFFER_BINDING, gl::COLOR_ARRAY_POINTER]),
    // A normal has no size to ask for.
    (gl::NORMAL_ARRAY, [gl::NORMAL_ARRAY_TYPE, gl::NORMAL_ARRAY_TYPE, gl::NORMAL_ARRAY_STRIDE,
        gl::NORMAL_ARRAY_BUFFER_BINDING, gl::NORMAL_ARRAY_POINTER]),
    (gl::TEXTURE_COORD_ARRAY, [gl::TEXTURE_COORD_ARRAY_SIZE, gl::TEXTURE_COORD_ARRAY_TYPE,
        gl::TEXTURE_COORD_ARRAY_STRIDE, gl::TEXTURE_COORD_ARRAY_BUFFER_BINDING,
        gl::TEXTURE_COORD_ARRAY_POINTER]),
];

/// A kind of GL object that a path can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum ObjectKind {
    Buffer,
    VertexArray,
    List,
    Program,
    Shader,
}

/// One thing that a path can change. They are set in this order: the arrays belong to our vertex
/// array object, and setting one of them binds its buffer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    /// By its place in [`ARRAYS`].
    Array(usize),
    ArrayEnabled(u32),
    Attribute(u32),
    AttributeEnabled(u32),
    Divisor(u32),
    IndexBuffer,
    VertexBuffer,
    VertexArrayObject,
    /// By its binding point. Setting one also binds its buffer to the target.
    UniformBlock(u32),
    /// A target that is not for vertices, and its query.
    OtherBuffer(u32, u32),
    Switch(u32),
    /// By its query.
    Setting(u32),
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Value {
    /// The value; for an array, its buffer.
    number: u32,
    size: i32,
    kind: u32,
    stride: i32,
    normalized: bool,
    integer: bool,
    address: usize,
}

type State = BTreeMap<Item, Value>;

/// The state of one path.
pub struct OwnState {
    pub(super) raw: Functions,
    capabilities: Capabilities,
    /// As it was on entering.
    ours: State,
    /// What the path has changed, as it left it.
    changes: State,
    /// Whether the driver is keeping a log of errors.
    logs: bool,
}

// SAFETY, for every call of `raw` in this file: the context is current, it has the call because
// `items` asks, each query has room for its answer, and what is set was read from GL.
#[allow(clippy::undocumented_unsafe_blocks)]
impl OwnState {
    /// # Safety
    /// The device must outlive it.
    pub unsafe fn new(device: &Device) -> Self {
        let (raw, capabilities) = (device.raw.clone(), device.capabilities.clone());
        Self { raw, capabilities, ours: State::new(), changes: State::new(), logs: false }
    }

    /// Notes our state, and brings the path's changes back.
    pub fn enter(&mut self, log_errors: bool) {
        let now = self.read(self.items());
        self.ours = now.clone();
        // Our paths point their arrays afresh for each frame. What they left is forgotten, so that
        // the path's pointer counts as its change even where it is the same.
        for (item, value) in &mut self.ours {
            if matches!(item, Item::Array(_) | Item::Attribute(_)) {
                *value = Value { size: value.size, kind: value.kind, ..Value::default() };
            }
        }
        let wanted = self.ours.clone().into_iter().chain(self.changes.clone()).collect();
        self.write(&wanted, &now);
        self.logs =
            log_errors && !self.capabilities.api.is_es() && self.capabilities.version >= (4, 3);
        if self.logs {
            unsafe { self.raw.Enable(gl::DEBUG_OUTPUT) };
        }
    }

    /// Notes the path's changes, and brings our state back.
    pub fn leave(&mut self) {
        if self.logs {
            while self.next_message().is_some() {}
            unsafe { self.raw.Disable(gl::DEBUG_OUTPUT) };
        }
        let its_object = self
            .read([Item::VertexArrayObject].into_iter().filter(|it| self.ours.contains_key(it)));
        for item in its_object.keys() {
            self.set(*item, self.ours[item]);
        }
        let mut now = self.read(self.ours.keys().copied());
        self.write(&self.ours, &now);
        now.extend(its_object);
        now.retain(|item, value| *value != self.ours[item] || self.changes.contains_key(item));
        self.changes = now;
    }

    /// Adds a switch of `glEnable` to what is kept apart. Call it before the path changes one.
    pub fn follow_switch(&mut self, switch: u32) {
        if !self.ours.contains_key(&Item::Switch(switch)) {
            self.ours.insert(Item::Switch(switch), self.get(Item::Switch(switch)));
        }
    }

    /// Ends what a path has begun and not ended, and names the first such pair of calls.
    pub fn close_blocks(&self) -> Option<(&'static str, &'static str)> {
        if !self.capabilities.has(Feature::FixedPipeline) {
            return None;
        }
        let (raw, mut open) = (&self.raw, Vec::new());
        unsafe {
            // After glBegin no query is answered, and no stack is empty.
            if self.integer(gl::MODELVIEW_STACK_DEPTH) == 0 {
                raw.End();
                open.push(("glBegin", "glEnd"));
            }
            if self.integer(gl::LIST_INDEX) != 0 {
                raw.EndList();
                open.push(("glNewList", "glEndList"));
            }
            for _ in 0..self.integer(gl::ATTRIB_STACK_DEPTH) {
                raw.PopAttrib();
                open.push(("glPushAttrib", "glPopAttrib"));
            }
            for _ in 0..self.integer(gl::CLIENT_ATTRIB_STACK_DEPTH) {
                raw.PopClientAttrib();
                open.push(("glPushClientAttrib", "glPopClientAttrib"));
            }
            let chosen = self.integer(gl::MATRIX_MODE);
            for (matrix, depth) in [
                (gl::MODELVIEW, gl::MODELVIEW_STACK_DEPTH),
                (gl::PROJECTION, gl::PROJECTION_STACK_DEPTH),
                (gl::TEXTURE, gl::TEXTURE_STACK_DEPTH),
            ] {
                raw.MatrixMode(matrix);
                for _ in 1..self.integer(depth) {
                    raw.PopMatrix();
                    open.push(("glPushMatrix", "glPopMatrix"));
                }
            }
            // The other two are set before each frame.
            raw.LoadIdentity();
            raw.MatrixMode(chosen);
        }
        open.first().copied()
    }

    /// The driver's pending error, with its own words for it if it has any.
    pub fn take_error(&self) -> Option<(u32, Option<String>)> {
        let code = Some(unsafe { self.raw.GetError() }).filter(|&code| code != gl::NO_ERROR)?;
        let mut messages = std::iter::from_fn(|| self.logs.then(|| self.next_message())?);
        let said = messages.find(|(kind, _)| *kind == gl::DEBUG_TYPE_ERROR);
        Some((code, said.map(|(_, text)| text)))
    }

    /// Takes `count` names for lists, and gives the first.
    pub fn make_lists(&self, count: i32) -> u32 {
        if self.capabilities.has(Feature::DisplayLists) {
            unsafe { self.raw.GenLists(count) }
        } else {
            0
        }
    }

    /// Deletes an object by its number.
    ///
    /// # Safety
    /// The path must have made it. Another's buffer may be mapped, and still be written to:
    ///
    /// ```compile_fail,E0133
    /// # use cuberace::gl::{ObjectKind, OwnState};
    /// fn delete_a_ring(state: &OwnState) {
    ///     state.delete(ObjectKind::Buffer, 1);
    /// }
    /// ```
    pub unsafe fn delete(&self, kind: ObjectKind, name: u32) {
        unsafe {
            match kind {
                ObjectKind::Buffer => self.raw.DeleteBuffers(1, &name),
                ObjectKind::VertexArray => self.raw.DeleteVertexArrays(1, &name),
                ObjectKind::List => self.raw.DeleteLists(name, 1),
                ObjectKind::Program => self.raw.DeleteProgram(name),
                ObjectKind::Shader => self.raw.DeleteShader(name),
            }
        }
    }

    fn next_message(&self) -> Option<(u32, String)> {
        let (mut kind, mut length, mut text) = (0, 0, vec![0u8; 16 << 10]);
        let (room, none, into) = (text.len() as i32, null_mut(), text.as_mut_ptr().cast());
        let count = unsafe {
            self.raw.GetDebugMessageLog(1, room, none, &mut kind, none, none, &mut length, into)
        };
        let text = &text[..(length - 1).max(0) as usize];
        (count == 1).then(|| (kind, String::from_utf8_lossy(text).trim().into()))
    }

    /// All that this context has, and the switches that the path has changed.
    fn items(&self) -> Vec<Item> {
        use Item::*;
        let (has, version) = (|feature| self.capabilities.has(feature), self.capabilities.version);
        let slots = || 0..SLOTS.min(self.integer(gl::MAX_VERTEX_ATTRIBS));
        let mut items = vec![IndexBuffer, VertexBuffer];
        items.extend(
            [
                gl::CURRENT_PROGRAM,
                gl::DEPTH_FUNC,
                gl::DEPTH_WRITEMASK,
                gl::CULL_FACE_MODE,
                gl::FRONT_FACE,
                gl::TEXTURE_BINDING_2D,
            ]
            .map(Setting),
        );
        items.extend(slots().flat_map(|slot| [Attribute(slot), AttributeEnabled(slot)]));
        items.extend(slots().map(Divisor).filter(|_| has(Feature::Instancing)));
        items.extend(has(Feature::VertexArrays).then_some(VertexArrayObject));
        items.extend(has(Feature::PolygonMode).then_some(Setting(gl::POLYGON_MODE)));
        if has(Feature::FixedPipeline) {
            items.extend((0..ARRAYS.len()).flat_map(|at| [Array(at), ArrayEnabled(ARRAYS[at].0)]));
            items.extend([gl::MATRIX_MODE, gl::SHADE_MODEL, gl::LIST_BASE].map(Setting));
        }
        if !self.capabilities.api.is_es() && version >= (3, 1) {
            items.push(Setting(gl::PRIMITIVE_RESTART_INDEX));
        }
        if version >= if self.capabilities.api.is_es() { (3, 0) } else { (3, 1) } {
            items.extend((0..UNIFORM_BLOCKS).map(UniformBlock));
            items.push(OtherBuffer(gl::UNIFORM_BUFFER, gl::UNIFORM_BUFFER_BINDING));
            items.extend(
                [gl::COPY_READ_BUFFER, gl::COPY_WRITE_BUFFER].map(|it| OtherBuffer(it, it)),
            );
        }
        if has(Feature::MultiDrawIndirect) {
            items.push(OtherBuffer(gl::DRAW_INDIRECT_BUFFER, gl::DRAW_INDIRECT_BUFFER_BINDING));
        }
        items.extend(self.changes.keys().filter(|item| matches!(item, Switch(_))));
        items
    }

    fn read(&self, items: impl IntoIterator<Item = Item>) -> State {
        items.into_iter().map(|item| (item, self.get(item))).collect()
    }

    /// Sets each of `wanted` that is not so `now`.
    fn write(&self, wanted: &State, now: &State) {
        // Setting an array or a block changes the bound buffer.
        let differs = |item, value| {
            now.get(item) != Some(value)
                || matches!(item, Item::VertexBuffer | Item::OtherBuffer(..))
        };
        for (&item, &value) in wanted.iter().filter(|&(item, value)| differs(item, value)) {
            self.set(item, value);
        }
    }

    fn integer(&self, name: u32) -> u32 {
        let mut values = [0; 4];
        unsafe { self.raw.GetIntegerv(name, values.as_mut_ptr()) };
        values[0] as u32
    }

    fn get(&self, item: Item) -> Value {
        let (raw, mut address) = (&self.raw, null_mut::<c_void>());
        let of_slot = |slot, name| {
            let mut values = [0; 4];
            unsafe { raw.GetVertexAttribiv(slot, name, values.as_mut_ptr()) };
            values[0] as u32
        };
        let number = match item {
            Item::Array(at) => {
                let [size, kind, stride, buffer, pointer] = ARRAYS[at].1;
                let [size, kind, stride, number] =
                    [size, kind, stride, buffer].map(|it| self.integer(it));
                unsafe { raw.GetPointerv(pointer, &raw mut address) };
                let (size, stride, address) = (size as i32, stride as i32, address as usize);
                return Value { number, size, kind, stride, address, ..Value::default() };
            }
            Item::Attribute(slot) => {
                unsafe {
                    raw.GetVertexAttribPointerv(
                        slot,
                        gl::VERTEX_ATTRIB_ARRAY_POINTER,
                        &raw mut address,
                    )
                };
                let has_integers = self.capabilities.version >= (3, 0);
                return Value {
                    number: of_slot(slot, gl::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
                    size: of_slot(slot, gl::VERTEX_ATTRIB_ARRAY_SIZE) as i32,
                    kind: of_slot(slot, gl::VERTEX_ATTRIB_ARRAY_TYPE),
                    stride: of_slot(slot, gl::VERTEX_ATTRIB_ARRAY_STRIDE) as i32,
                    normalized: of_slot(slot, gl::VERTEX_ATTRIB_ARRAY_NORMALIZED) != 0,
                    integer: has_integers && of_slot(slot, gl::VERTEX_ATTRIB_ARRAY_INTEGER) != 0,
                    address: address as usize,
                };
            }
            Item::ArrayEnabled(switch) | Item::Switch(switch) => {
                unsafe { raw.IsEnabled(switch) }.into()
            }
            Item::AttributeEnabled(slot) => of_slot(slot, gl::VERTEX_ATTRIB_ARRAY_ENABLED),
            Item::Divisor(slot) => of_slot(slot, gl::VERTEX_ATTRIB_ARRAY_DIVISOR),
            Item::UniformBlock(point) => {
                let [number, start, size] =
                    [gl::UNIFORM_BUFFER_BINDING, gl::UNIFORM_BUFFER_START, gl::UNIFORM_BUFFER_SIZE]
                        .map(|name| {
                            let mut value = 0;
                            unsafe { raw.GetIntegeri_v(name, point, &mut value) };
                            value
                        });
                return Value {
                    number: number as u32,
                    size,
                    address: start as usize,
                    ..Value::default()
                };
            }
            Item::OtherBuffer(_, query) => self.integer(query),
            Item::IndexBuffer => self.integer(gl::ELEMENT_ARRAY_BUFFER_BINDING),
            Item::VertexBuffer => self.integer(gl::ARRAY_BUFFER_BINDING),
            Item::VertexArrayObject => self.integer(gl::VERTEX_ARRAY_BINDING),
            // Both sides, so that a change of either is seen.
            Item::Setting(gl::POLYGON_MODE) => {
                let mut sides = [0; 4];
                unsafe { raw.GetIntegerv(gl::POLYGON_MODE, sides.as_mut_ptr()) };
                return Value {
                    number: sides[0] as u32,
                    kind: sides[1] as u32,
                    ..Value::default()
                };
            }
            Item::Setting(name) => self.integer(name),
        };
        Value { number, ..Value::default() }
    }

    fn set(&self, item: Item, value: Value) {
        let Value { number, size, kind, stride, .. } = value;
        let (raw, address, is_on) = (&self.raw, value.address as *const c_void, number != 0);
        unsafe {
            if matches!(item, Item::Array(_) | Item::Attribute(_)) {
                raw.BindBuffer(gl::ARRAY_BUFFER, number);
            }
            match item {
                Item::Array(at) => match ARRAYS[at].0 {
                    gl::VERTEX_ARRAY => raw.VertexPointer(size, kind, stride, address),
                    gl::COLOR_ARRAY => raw.ColorPointer(size, kind, stride, address),
                    gl::NORMAL_ARRAY => raw.NormalPointer(kind, stride, address),
                    _ => raw.TexCoordPointer(size, kind, stride, address),
                },
                Item::ArrayEnabled(array) if is_on => raw.EnableClientState(array),
                Item::ArrayEnabled(array) => raw.DisableClientState(array),
                Item::Attribute(slot) if value.integer => {
                    raw.VertexAttribIPointer(slot, size, kind, stride, address)
                }
                Item::Attribute(slot) => raw.VertexAttribPointer(
                    slot,
                    size,
                    kind,
                    value.normalized.into(),
                    stride,
                    address,
                ),
                Item::AttributeEnabled(slot) if is_on => raw.EnableVertexAttribArray(slot),
                Item::AttributeEnabled(slot) => raw.DisableVertexAttribArray(slot),
                Item::Divisor(slot) => raw.VertexAttribDivisor(slot, number),
                Item::UniformBlock(point) if size == 0 => {
                    raw.BindBufferBase(gl::UNIFORM_BUFFER, point, number)
                }
                Item::UniformBlock(point) => raw.BindBufferRange(
                    gl::UNIFORM_BUFFER,
                    point,
                    number,
                    value.address as isize,
                    size as isize,
                ),
                Item::OtherBuffer(target, _) => raw.BindBuffer(target, number),
                Item::IndexBuffer => raw.BindBuffer(gl::ELEMENT_ARRAY_BUFFER, number),
                Item::VertexBuffer => raw.BindBuffer(gl::ARRAY_BUFFER, number),
                Item::VertexArrayObject => raw.BindVertexArray(number),
                Item::Switch(switch) if is_on => raw.Enable(switch),
                Item::Switch(switch) => raw.Disable(switch),
                Item::Setting(gl::CURRENT_PROGRAM) => raw.UseProgram(number),
                Item::Setting(gl::DEPTH_FUNC) => raw.DepthFunc(number),
                Item::Setting(gl::DEPTH_WRITEMASK) => raw.DepthMask(is_on.into()),
                Item::Setting(gl::TEXTURE_BINDING_2D) => raw.BindTexture(gl::TEXTURE_2D, number),
                Item::Setting(gl::LIST_BASE) => raw.ListBase(number),
                Item::Setting(gl::CULL_FACE_MODE) => raw.CullFace(number),
                Item::Setting(gl::FRONT_FACE) => raw.FrontFace(number),
                Item::Setting(gl::POLYGON_MODE) => raw.PolygonMode(gl::FRONT_AND_BACK, number),
                Item::Setting(gl::MATRIX_MODE) => raw.MatrixMode(number),
                Item::Setting(gl::SHADE_MODEL) => raw.ShadeModel(number),
                Item::Setting(_) => raw.PrimitiveRestartIndex(number),
            }
        }
    }
}
