//! The calls that paths make. Each tells its probe and then calls the driver; with the silent
//! probe, only the driver's call is left after inlining.
//!
//! # Safety
//! A draw reads through whatever arrays and buffers GL was last told of. So the calls that change
//! those are unsafe, like the draws, and their caller promises three things:
//!
//! - Every enabled array holds all that a draw reads from it.
//! - Only the caller's own buffers are filled, mapped or unmapped.
//! - What was enabled or bound is disabled or unbound again before the path returns.
//!
//! Safe code cannot leave an array behind for another path's draw to read:
//!
//! ```compile_fail,E0133
//! # use cuberace::draw::prelude::*;
//! fn enable(gl: &Gl<impl Probe>) {
//!     gl.EnableClientState(gl::NORMAL_ARRAY);
//! }
//! ```

#![allow(non_snake_case)]

use std::hint::black_box;
use std::panic::Location;
use std::ptr::null;

use super::Arg::{self, *};
use super::backend::Functions;
use super::{self as gl, Call, Capabilities, ContextId, Device, GlPrimitive, Probe, Tracer};

/// OpenGL for a render path, watched by the probe `P`.
pub struct Gl<'a, P> {
    /// `None` only if the probe has no driver.
    pub(super) raw: Option<&'a Functions>,
    /// What the context can do.
    pub capabilities: &'a Capabilities,
    pub(super) context: ContextId,
    pub(super) probe: P,
}

/// A byte offset into the bound buffer, in the shape of the pointer that GL takes for it.
pub fn offset(bytes: usize) -> *const u8 {
    std::ptr::without_provenance(bytes)
}

/// Makes one call to the driver, or gives `made_up` if the probe has no driver.
macro_rules! driver {
    ($gl:ident.$name:ident($($passed:expr),*) $(or $made_up:expr)?) => {
        if P::HAS_DRIVER {
            // SAFETY: a probe with a driver comes from a `Device`, which is current, and the planner
            // lets a path run only where its calls exist. References and handles cover what the
            // call uses; the rest is the promise of an unsafe method's caller.
            unsafe { $gl.raw.unwrap_unchecked().$name($($passed),*) }
        } else {
            $(black_box($passed);)*
            $($made_up)?
        }
    };
}
pub(super) use driver;

/// Declares `fn Name(parameters) [arguments as shown] (arguments as passed);`.
macro_rules! calls {
    (safe { $($safe:tt)* } unsafe { $($unsafe:tt)* } by_hand { $($other:ident)* }) => {
        calls!(@names [$($other)*] $($safe)* $($unsafe)*);
        impl<P: Probe> Gl<'_, P> {
            calls!(@methods {} "" $($safe)*);
            calls!(@methods {unsafe} "\n# Safety\nEvery enabled array must hold all that draws \
                read from it, only your own buffers may change, and what is enabled or bound must \
                be undone before the path returns." $($unsafe)*);
        }
    };
    (@names [$($other:ident)*] $(fn $name:ident $params:tt [$($shown:tt)*] $passed:tt;)*) => {
        /// The functions that a probe can see, named without `gl`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
        #[allow(missing_docs)]
        pub enum Function { $($name,)* $($other,)* }
    };
    (@methods $safety:tt $note:literal $(fn $name:ident $params:tt [$($shown:tt)*] $passed:tt;)*) => {
        $(calls!(@method $safety $note $name $params [$($shown)*] $passed);)*
    };
    (@method {$($unsafe:tt)?} $note:literal $name:ident ($($param:ident: $type:ty),*)
        [$($shown:expr),*] ($($passed:expr),*)) => {
        #[doc = concat!("`gl", stringify!($name), "`.", $note)]
        #[inline(always)]
        #[track_caller]
        pub $($unsafe)? fn $name(&self, $($param: $type),*) {
            self.note(Function::$name, || [$($shown),*]);
            driver!(self.$name($($passed),*))
        }
    };
}

pub(super) fn int(value: impl TryInto<i64>) -> Arg<'static> {
    Int(value.try_into().unwrap_or(i64::MAX))
}

/// GL's type for an address.
fn void(address: *const u8) -> *const std::ffi::c_void {
    address.cast()
}

calls! {
    safe {
        fn Clear(bits: u32) [Bits(bits)] (bits);
        fn Flush() [] ();
        fn Disable(switch: u32) [Enum(switch)] (switch);
        fn LoadMatrixf(matrix: &[f32; 16]) [Text("view_matrix")] (matrix.as_ptr());
        fn Translatef(x: f32, y: f32, z: f32) [Float(x), Float(y), Float(z)] (x, y, z);
        fn Uniform3fv(at: i32, value: &[f32; 3])
            [int(at), Int(1), Floats(value)] (at, 1, value.as_ptr());
        fn Uniform1f(at: i32, value: f32) [int(at), Float(value)] (at, value);

        fn Begin(primitive: GlPrimitive) [Primitive(primitive)] (primitive as u32);
        fn End() [] ();
        fn Color3fv(value: &[f32; 3]) [Floats(value)] (value.as_ptr());
        fn Normal3fv(value: &[f32; 3]) [Floats(value)] (value.as_ptr());
        fn TexCoord2fv(value: &[f32; 2]) [Floats(value)] (value.as_ptr());
        fn Vertex3fv(value: &[f32; 3]) [Floats(value)] (value.as_ptr());

        fn NewList(list: u32, action: u32) [int(list), Enum(action)] (list, action);
        fn EndList() [] ();
        fn CallList(list: u32) [int(list)] (list);
        fn DeleteLists(first: u32, count: i32) [int(first), int(count)] (first, count);

        fn DisableClientState(array: u32) [Enum(array)] (array);
        fn DisableVertexAttribArray(slot: u32) [int(slot)] (slot);
    }
    unsafe {
        // Old drivers let `glEnable` switch arrays on too.
        fn Enable(switch: u32) [Enum(switch)] (switch);
        fn EnableClientState(array: u32) [Enum(array)] (array);
        fn EnableVertexAttribArray(slot: u32) [int(slot)] (slot);
        fn VertexAttribDivisor(slot: u32, divisor: u32) [int(slot), int(divisor)] (slot, divisor);

        fn BufferData(target: u32, data: &[u8], usage: u32)
            [Enum(target), int(data.len()), Data(data), Enum(usage)]
            (target, data.len() as isize, void(data.as_ptr()), usage);
        fn BufferSubData(target: u32, start: usize, data: &[u8])
            [Enum(target), int(start), int(data.len()), Data(data)]
            (target, start as isize, data.len() as isize, void(data.as_ptr()));
        fn BufferStorage(target: u32, size: usize, flags: u32)
            [Enum(target), int(size), Text("NULL"), Bits(flags)]
            (target, size as isize, void(null()), flags);

        fn VertexPointer(size: i32, kind: u32, stride: i32, start: *const u8)
            [int(size), Enum(kind), int(stride), Pointer(start)] (size, kind, stride, void(start));
        fn ColorPointer(size: i32, kind: u32, stride: i32, start: *const u8)
            [int(size), Enum(kind), int(stride), Pointer(start)] (size, kind, stride, void(start));
        fn TexCoordPointer(size: i32, kind: u32, stride: i32, start: *const u8)
            [int(size), Enum(kind), int(stride), Pointer(start)] (size, kind, stride, void(start));
        fn NormalPointer(kind: u32, stride: i32, start: *const u8)
            [Enum(kind), int(stride), Pointer(start)] (kind, stride, void(start));
        fn InterleavedArrays(format: u32, stride: i32, start: *const u8)
            [Enum(format), int(stride), Pointer(start)] (format, stride, void(start));
        fn VertexAttribPointer(slot: u32, size: i32, kind: u32, stride: i32, start: *const u8)
            [int(slot), int(size), Enum(kind), Text("GL_FALSE"), int(stride), Pointer(start)]
            (slot, size, kind, gl::FALSE, stride, void(start));

        fn DrawArrays(primitive: GlPrimitive, first: i32, count: i32)
            [Primitive(primitive), int(first), int(count)] (primitive as u32, first, count);
        fn DrawElements(primitive: GlPrimitive, count: i32, kind: u32, start: *const u8)
            [Primitive(primitive), int(count), Enum(kind), Pointer(start)]
            (primitive as u32, count, kind, void(start));
        fn DrawRangeElements(primitive: GlPrimitive, low: u32, high: u32, count: i32, kind: u32, start: *const u8)
            [Primitive(primitive), int(low), int(high), int(count), Enum(kind), Pointer(start)]
            (primitive as u32, low, high, count, kind, void(start));
        fn DrawArraysInstanced(primitive: GlPrimitive, first: i32, count: i32, copies: i32)
            [Primitive(primitive), int(first), int(count), int(copies)]
            (primitive as u32, first, count, copies);
        fn DrawElementsInstanced(primitive: GlPrimitive, count: i32, kind: u32, start: *const u8, copies: i32)
            [Primitive(primitive), int(count), Enum(kind), Pointer(start), int(copies)]
            (primitive as u32, count, kind, void(start), copies);
        fn MultiDrawArraysIndirect(primitive: GlPrimitive, start: *const u8, commands: i32)
            [Primitive(primitive), Pointer(start), int(commands), Int(0)]
            (primitive as u32, void(start), commands, 0);
        fn MultiDrawElementsIndirect(primitive: GlPrimitive, kind: u32, start: *const u8, commands: i32)
            [Primitive(primitive), Enum(kind), Pointer(start), int(commands), Int(0)]
            (primitive as u32, kind, void(start), commands, 0);
    }
    // All but the first are in `handles.rs`.
    by_hand {
        GenLists GenBuffers BindBuffer DeleteBuffers MapBuffer MapBufferRange Memcpy UnmapBuffer
        GenVertexArrays BindVertexArray DeleteVertexArrays FenceSync ClientWaitSync DeleteSync
    }
}

impl<'a> Gl<'a, Tracer<'a>> {
    /// The calls of a context that need not exist: each goes to `on_call`, and no further.
    pub fn traced(capabilities: &'a Capabilities, on_call: &'a dyn Fn(Call)) -> Self {
        Self { raw: None, capabilities, context: ContextId::NO_DRIVER, probe: Tracer::new(on_call) }
    }
}

impl<'a, P: Probe> Gl<'a, P> {
    pub(super) fn new(device: &'a Device, probe: P) -> Self {
        let context = if P::HAS_DRIVER { device.context } else { ContextId::NO_DRIVER };
        Self { raw: Some(&device.raw), capabilities: &device.capabilities, context, probe }
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn note<'b, const N: usize>(
        &self,
        function: Function,
        args: impl FnOnce() -> [Arg<'b>; N],
    ) {
        if let Some(observer) = self.probe.observer() {
            observer.note(Location::caller(), Call { function, args: &args() });
        } else if let Some(on_call) = self.probe.on_call() {
            on_call(Call { function, args: &args() });
        }
    }

    /// Counts the calls that `calls` makes in other files as made by this line.
    #[inline(always)]
    #[track_caller]
    pub fn as_one_line(&self, calls: impl FnOnce()) {
        match self.probe.observer() {
            Some(observer) => observer.pinned(Location::caller(), calls),
            None => calls(),
        }
    }

    /// `glGenLists`: the first of `count` names in a row.
    #[track_caller]
    pub fn GenLists(&self, count: i32) -> u32 {
        self.note(Function::GenLists, || [int(count)]);
        driver!(self.GenLists(count) or 1)
    }

    /// `glBufferData` with a null pointer: fresh storage, contents undefined.
    ///
    /// # Safety
    /// As for [`BufferData`](Self::BufferData).
    #[track_caller]
    pub unsafe fn BufferDataEmpty(&self, target: u32, size: usize, usage: u32) {
        self.note(Function::BufferData, || [Enum(target), int(size), Text("NULL"), Enum(usage)]);
        driver!(self.BufferData(target, size as isize, void(null()), usage))
    }
}

macro_rules! immediate_calls {
    ($($name:ident($($param:ident: $type:ty),*);)*) => {
        /// The calls of immediate mode, which the driver and the recorder both take.
        pub trait Immediate {
            $(#[doc = concat!("`gl", stringify!($name), "`.")]
            fn $name(&mut self, $($param: $type),*);)*
        }

        impl<P: Probe> Immediate for &Gl<'_, P> {
            $(#[inline(always)]
            #[track_caller]
            fn $name(&mut self, $($param: $type),*) {
                Gl::$name(self, $($param),*)
            })*
        }
    };
}

immediate_calls! {
    Begin(primitive: GlPrimitive);
    End();
    Color3fv(color: &[f32; 3]);
    Normal3fv(normal: &[f32; 3]);
    TexCoord2fv(texcoord: &[f32; 2]);
    Vertex3fv(position: &[f32; 3]);
}
