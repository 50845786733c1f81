//! The calls that paths make. Each tells its probe and then calls the driver; with the silent
//! probe, only the driver's call is left after inlining.

#![allow(non_snake_case)]

use std::panic::Location;
use std::ptr::null;

use super::Arg::{self, *};
use super::{self as gl, Call, Capabilities, Device, GlPrimitive, Probe, Raw};

/// OpenGL for a render path, watched by the probe `P`.
pub struct Gl<'a, P> {
    raw: &'a Raw,
    /// What the context can do.
    pub capabilities: &'a Capabilities,
    probe: P,
}

/// A point in the command stream that can be waited for.
pub struct Fence(gl::types::GLsync);

/// A byte offset into the bound buffer, in the shape of the pointer that GL takes for it.
pub fn offset(bytes: usize) -> *const u8 {
    std::ptr::without_provenance(bytes)
}

/// Declares `fn Name(parameters) [arguments as shown] (arguments as passed);`.
macro_rules! calls {
    (safe { $($safe:tt)* } reading_memory { $($unsafe:tt)* } by_hand { $($other:ident)* }) => {
        calls!(@names [$($other)*] $($safe)* $($unsafe)*);
        impl<P: Probe> Gl<'_, P> {
            calls!(@methods {} "" $($safe)*);
            calls!(@methods {unsafe} "\n# Safety\nEvery pointer given to GL must cover all \
                that draws read through it, for as long as they do." $($unsafe)*);
        }
    };
    (@names [$($other:ident)*] $(fn $name:ident $params:tt $(-> $out:ty)? [$($shown:tt)*] $passed:tt;)*) => {
        /// The functions that a probe can see, named without `gl`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
        #[allow(missing_docs)]
        pub enum Function { $($name,)* $($other,)* }
    };
    (@methods $safety:tt $note:literal $(fn $name:ident $params:tt $(-> $out:ty)? [$($shown:tt)*] $passed:tt;)*) => {
        $(calls!(@method $safety $note $name $params [$($out)?] [$($shown)*] $passed);)*
    };
    (@method {$($unsafe:tt)?} $note:literal $name:ident ($($param:ident: $type:ty),*) [$($out:ty)?]
        [$($shown:expr),*] ($($passed:expr),*)) => {
        #[doc = concat!("`gl", stringify!($name), "`.", $note)]
        #[inline(always)]
        #[track_caller]
        pub $($unsafe)? fn $name(&self, $($param: $type),*) $(-> $out)? {
            self.note(Function::$name, || [$($shown),*]);
            // SAFETY: a `Device` is current, and the planner lets a path run only where its calls
            // exist. References cover what the call reads; raw pointers are the caller's promise.
            unsafe { self.raw.$name($($passed),*) as _ }
        }
    };
}

fn int(value: impl TryInto<i64>) -> Arg {
    Int(value.try_into().unwrap_or(i64::MAX))
}

calls! {
    safe {
        fn Clear(bits: u32) [Bits(bits)] (bits);
        fn Flush() [] ();
        fn Enable(switch: u32) [Enum(switch)] (switch);
        fn Disable(switch: u32) [Enum(switch)] (switch);
        fn LoadMatrixf(matrix: &[f32; 16]) [Text("camera")] (matrix.as_ptr());
        fn Translatef(x: f32, y: f32, z: f32) [Float(x), Float(y), Float(z)] (x, y, z);
        fn Uniform3fv(at: i32, value: &[f32; 3])
            [int(at), Int(1), Arg::floats(value)] (at, 1, value.as_ptr());
        fn Uniform1f(at: i32, value: f32) [int(at), Float(value)] (at, value);

        fn Begin(mode: GlPrimitive) [Mode(mode)] (mode as u32);
        fn End() [] ();
        fn Color3fv(value: &[f32; 3]) [Arg::floats(value)] (value.as_ptr());
        fn Normal3fv(value: &[f32; 3]) [Arg::floats(value)] (value.as_ptr());
        fn TexCoord2fv(value: &[f32; 2]) [Arg::floats(value)] (value.as_ptr());
        fn Vertex3fv(value: &[f32; 3]) [Arg::floats(value)] (value.as_ptr());

        fn GenLists(count: i32) -> u32 [int(count)] (count);
        fn NewList(list: u32, mode: u32) [int(list), Enum(mode)] (list, mode);
        fn EndList() [] ();
        fn CallList(list: u32) [int(list)] (list);
        fn DeleteLists(first: u32, count: i32) [int(first), int(count)] (first, count);

        fn EnableClientState(array: u32) [Enum(array)] (array);
        fn DisableClientState(array: u32) [Enum(array)] (array);
        fn EnableVertexAttribArray(slot: u32) [int(slot)] (slot);
        fn DisableVertexAttribArray(slot: u32) [int(slot)] (slot);
        fn VertexAttribDivisor(slot: u32, divisor: u32) [int(slot), int(divisor)] (slot, divisor);

        fn BindBuffer(target: u32, buffer: u32) [Enum(target), int(buffer)] (target, buffer);
        fn DeleteBuffers(buffers: &[u32])
            [int(buffers.len()), Text("buffers")] (buffers.len() as i32, buffers.as_ptr());
        fn BufferData(target: u32, data: &[u8], usage: u32)
            [Enum(target), int(data.len()), Data(data), Enum(usage)]
            (target, data.len() as isize, data.as_ptr().cast(), usage);
        fn BufferSubData(target: u32, start: usize, data: &[u8])
            [Enum(target), int(start), int(data.len()), Data(data)]
            (target, start as isize, data.len() as isize, data.as_ptr().cast());
        fn BufferStorage(target: u32, size: usize, flags: u32)
            [Enum(target), int(size), Text("NULL"), Bits(flags)] (target, size as isize, null(), flags);
        fn MapBuffer(target: u32, access: u32) -> *mut u8
            [Enum(target), Enum(access)] (target, access);
        fn MapBufferRange(target: u32, size: usize, access: u32) -> *mut u8
            [Enum(target), Int(0), int(size), Bits(access)] (target, 0, size as isize, access);
        fn UnmapBuffer(target: u32) -> u8 [Enum(target)] (target);
    }
    reading_memory {
        fn VertexPointer(size: i32, kind: u32, stride: i32, start: *const u8)
            [int(size), Enum(kind), int(stride), Pointer(start)] (size, kind, stride, start.cast());
        fn ColorPointer(size: i32, kind: u32, stride: i32, start: *const u8)
            [int(size), Enum(kind), int(stride), Pointer(start)] (size, kind, stride, start.cast());
        fn TexCoordPointer(size: i32, kind: u32, stride: i32, start: *const u8)
            [int(size), Enum(kind), int(stride), Pointer(start)] (size, kind, stride, start.cast());
        fn NormalPointer(kind: u32, stride: i32, start: *const u8)
            [Enum(kind), int(stride), Pointer(start)] (kind, stride, start.cast());
        fn InterleavedArrays(format: u32, stride: i32, start: *const u8)
            [Enum(format), int(stride), Pointer(start)] (format, stride, start.cast());
        fn VertexAttribPointer(slot: u32, size: i32, kind: u32, stride: i32, start: *const u8)
            [int(slot), int(size), Enum(kind), Text("GL_FALSE"), int(stride), Pointer(start)]
            (slot, size, kind, gl::FALSE, stride, start.cast());

        fn DrawArrays(mode: GlPrimitive, first: i32, count: i32)
            [Mode(mode), int(first), int(count)] (mode as u32, first, count);
        fn DrawElements(mode: GlPrimitive, count: i32, kind: u32, start: *const u8)
            [Mode(mode), int(count), Enum(kind), Pointer(start)]
            (mode as u32, count, kind, start.cast());
        fn DrawRangeElements(mode: GlPrimitive, low: u32, high: u32, count: i32, kind: u32, start: *const u8)
            [Mode(mode), int(low), int(high), int(count), Enum(kind), Pointer(start)]
            (mode as u32, low, high, count, kind, start.cast());
        fn DrawArraysInstanced(mode: GlPrimitive, first: i32, count: i32, copies: i32)
            [Mode(mode), int(first), int(count), int(copies)] (mode as u32, first, count, copies);
        fn DrawElementsInstanced(mode: GlPrimitive, count: i32, kind: u32, start: *const u8, copies: i32)
            [Mode(mode), int(count), Enum(kind), Pointer(start), int(copies)]
            (mode as u32, count, kind, start.cast(), copies);
        fn MultiDrawArraysIndirect(mode: GlPrimitive, start: *const u8, commands: i32)
            [Mode(mode), Pointer(start), int(commands), Int(0)]
            (mode as u32, start.cast(), commands, 0);
        fn MultiDrawElementsIndirect(mode: GlPrimitive, kind: u32, start: *const u8, commands: i32)
            [Mode(mode), Enum(kind), Pointer(start), int(commands), Int(0)]
            (mode as u32, kind, start.cast(), commands, 0);
    }
    by_hand { GenBuffers FenceSync ClientWaitSync DeleteSync Memcpy }
}

impl<'a, P: Probe> Gl<'a, P> {
    pub(super) fn new(device: &'a Device, probe: P) -> Self {
        Self { raw: &device.raw, capabilities: &device.capabilities, probe }
    }

    #[inline(always)]
    #[track_caller]
    fn note<const N: usize>(&self, function: Function, args: impl FnOnce() -> [Arg; N]) {
        if let Some(observer) = self.probe.observer() {
            observer.note(Location::caller(), Call { function, args: &args() });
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

    /// `glGenBuffers` for one buffer.
    #[track_caller]
    pub fn GenBuffer(&self) -> u32 {
        self.note(Function::GenBuffers, || [Int(1), Text("&buffer")]);
        let mut name = 0;
        // SAFETY: there is room for the one name asked for.
        unsafe { self.raw.GenBuffers(1, &mut name) };
        name
    }

    /// `glBufferData` with a null pointer: fresh storage, contents undefined.
    #[track_caller]
    pub fn BufferDataEmpty(&self, target: u32, size: usize, usage: u32) {
        self.note(Function::BufferData, || [Enum(target), int(size), Text("NULL"), Enum(usage)]);
        // SAFETY: GL reads nothing through a null pointer here.
        unsafe { self.raw.BufferData(target, size as isize, null(), usage) };
    }

    /// `glFenceSync`.
    #[track_caller]
    pub fn FenceSync(&self) -> Fence {
        self.note(Function::FenceSync, || [Enum(gl::SYNC_GPU_COMMANDS_COMPLETE), Int(0)]);
        // SAFETY: the call takes no pointer.
        Fence(unsafe { self.raw.FenceSync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0) })
    }

    /// `glClientWaitSync`, until the fence has passed.
    #[track_caller]
    pub fn ClientWaitSync(&self, fence: &Fence) {
        let args = || [Text("fence"), Text("GL_SYNC_FLUSH_COMMANDS_BIT"), Text("one_second")];
        loop {
            self.note(Function::ClientWaitSync, args);
            // SAFETY: a `Fence` is live until `DeleteSync` consumes it.
            let outcome = unsafe {
                self.raw.ClientWaitSync(fence.0, gl::SYNC_FLUSH_COMMANDS_BIT, 1_000_000_000)
            };
            if outcome != gl::TIMEOUT_EXPIRED {
                break;
            }
        }
    }

    /// `glDeleteSync`.
    #[track_caller]
    pub fn DeleteSync(&self, fence: Fence) {
        self.note(Function::DeleteSync, || [Text("fence")]);
        // SAFETY: the fence is live, and consumed here.
        unsafe { self.raw.DeleteSync(fence.0) };
    }

    /// Writes into a mapped buffer: no GL call, but bytes sent all the same. A null `mapping`
    /// is a failed one, which has already raised a GL error.
    ///
    /// # Safety
    /// `mapping` must be null, or writable for `start + data.len()` bytes.
    #[track_caller]
    pub unsafe fn memcpy(&self, mapping: *mut u8, start: usize, data: &[u8]) {
        self.note(Function::Memcpy, || [Text("mapping"), Data(data), int(data.len())]);
        if !mapping.is_null() {
            // SAFETY: the caller's promise; the driver's memory cannot overlap `data`.
            unsafe { mapping.add(start).copy_from_nonoverlapping(data.as_ptr(), data.len()) };
        }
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
    Begin(mode: GlPrimitive);
    End();
    Color3fv(color: &[f32; 3]);
    Normal3fv(normal: &[f32; 3]);
    TexCoord2fv(texcoord: &[f32; 2]);
    Vertex3fv(position: &[f32; 3]);
    Translatef(x: f32, y: f32, z: f32);
    CallList(list: u32);
}
