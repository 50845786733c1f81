//! Each piece of GL state that a path can change, and how to read it and set it.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::null_mut;

use super::{self as gl, Feature, OwnState};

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

/// One thing that a path can change. They are set in this order: the arrays belong to our vertex
/// array object, and setting one of them binds its buffer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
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
pub struct Value {
    /// The value; for an array, its buffer.
    pub number: u32,
    pub size: i32,
    pub kind: u32,
    pub stride: i32,
    pub normalized: bool,
    pub integer: bool,
    pub address: usize,
}

pub type State = BTreeMap<Item, Value>;

// SAFETY, for every call of `raw` in this file: the context is current, it has the call because
// `items` asks, each query has room for its answer, and what is set was read from GL.
#[allow(clippy::undocumented_unsafe_blocks)]
impl OwnState {
    /// All that this context has, and the switches that the path has changed.
    pub(super) fn items(&self) -> Vec<Item> {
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

    pub(super) fn read(&self, items: impl IntoIterator<Item = Item>) -> State {
        items.into_iter().map(|item| (item, self.get(item))).collect()
    }

    /// Sets each of `wanted` that is not so `now`.
    pub(super) fn write(&self, wanted: &State, now: &State) {
        // Setting an array or a block changes the bound buffer.
        let differs = |item, value| {
            now.get(item) != Some(value)
                || matches!(item, Item::VertexBuffer | Item::OtherBuffer(..))
        };
        for (&item, &value) in wanted.iter().filter(|&(item, value)| differs(item, value)) {
            self.set(item, value);
        }
    }

    pub(super) fn integer(&self, name: u32) -> u32 {
        let mut values = [0; 4];
        unsafe { self.raw.GetIntegerv(name, values.as_mut_ptr()) };
        values[0] as u32
    }

    pub(super) fn get(&self, item: Item) -> Value {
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

    pub(super) fn set(&self, item: Item, value: Value) {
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
