//! The calls of set-ups and frames. Each tells its probe and then calls the driver; with the silent
//! probe, only the driver's call is left after inlining. A new function is one entry in `calls!`.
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
use super::Meaning::{self, *};
use super::backend::Functions;
use super::{
    self as gl, Call, Capabilities, ContextId, Device, GlPrimitive, Listener, Probe, Tracer,
};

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
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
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
    meaning(Plain, value)
}

pub(super) fn meaning(meaning: Meaning, value: impl TryInto<i64>) -> Arg<'static> {
    Int(value.try_into().unwrap_or(i64::MAX), meaning)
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
        fn LoadMatrixf(matrix: &[f32; 16]) [Floats(matrix)] (matrix.as_ptr());
        fn Translatef(x: f32, y: f32, z: f32) [Float(x), Float(y), Float(z)] (x, y, z);
        fn Uniform3fv(at: i32, value: &[f32; 3])
            [meaning(Object, at), meaning(Length, 1), Floats(value)] (at, 1, value.as_ptr());
        fn Uniform1f(at: i32, value: f32) [meaning(Object, at), Float(value)] (at, value);
        fn Uniform3f(at: i32, x: f32, y: f32, z: f32)
            [meaning(Object, at), Float(x), Float(y), Float(z)] (at, x, y, z);
        fn Uniform4fv(at: i32, value: &[f32; 4])
            [meaning(Object, at), meaning(Length, 1), Floats(value)] (at, 1, value.as_ptr());
        fn UniformMatrix4fv(at: i32, matrix: &[f32; 16])
            [meaning(Object, at), meaning(Length, 1), Text("GL_FALSE"), Floats(matrix)]
            (at, 1, gl::FALSE, matrix.as_ptr());

        fn CompileShader(shader: u32) [meaning(Object, shader)] (shader);
        fn AttachShader(program: u32, shader: u32)
            [meaning(Object, program), meaning(Object, shader)] (program, shader);
        fn DeleteShader(shader: u32) [meaning(Object, shader)] (shader);
        fn LinkProgram(program: u32) [meaning(Object, program)] (program);
        fn UseProgram(program: u32) [meaning(Object, program)] (program);

        fn BindTexture(target: u32, texture: u32)
            [Enum(target), meaning(Object, texture)] (target, texture);
        fn TexParameteri(target: u32, name: u32, value: u32)
            [Enum(target), Enum(name), Enum(value)] (target, name, value as i32);
        fn GenerateMipmap(target: u32) [Enum(target)] (target);

        fn BindFramebuffer(target: u32, name: u32) [Enum(target), meaning(Object, name)] (target, name);
        fn Viewport(x: i32, y: i32, width: i32, height: i32)
            [int(x), int(y), int(width), int(height)] (x, y, width, height);
        fn Scissor(x: i32, y: i32, width: i32, height: i32)
            [int(x), int(y), int(width), int(height)] (x, y, width, height);
        fn ClearColor(red: f32, green: f32, blue: f32, alpha: f32)
            [Float(red), Float(green), Float(blue), Float(alpha)] (red, green, blue, alpha);
        fn CullFace(side: u32) [Enum(side)] (side);
        fn FrontFace(winding: u32) [Enum(winding)] (winding);
        fn PointSize(pixels: f32) [Float(pixels)] (pixels);
        fn PolygonMode(side: u32, fill: u32) [Enum(side), Enum(fill)] (side, fill);
        fn PolygonOffset(factor: f32, units: f32) [Float(factor), Float(units)] (factor, units);

        fn MatrixMode(matrix: u32) [Enum(matrix)] (matrix);
        fn LoadIdentity() [] ();
        fn Lightfv(light: u32, name: u32, values: &[f32; 4])
            [Enum(light), Enum(name), Floats(values)] (light, name, values.as_ptr());
        fn LightModelfv(name: u32, values: &[f32; 4]) [Enum(name), Floats(values)] (name, values.as_ptr());
        fn Fogf(name: u32, value: f32)
            [Enum(name), if name == gl::FOG_MODE { Enum(value as u32) } else { Float(value) }]
            (name, value);
        fn Fogfv(name: u32, values: &[f32; 4]) [Enum(name), Floats(values)] (name, values.as_ptr());

        fn Begin(primitive: GlPrimitive) [Primitive(primitive)] (primitive as u32);
        fn End() [] ();
        fn Color3fv(value: &[f32; 3]) [Floats(value)] (value.as_ptr());
        fn Normal3fv(value: &[f32; 3]) [Floats(value)] (value.as_ptr());
        fn TexCoord2fv(value: &[f32; 2]) [Floats(value)] (value.as_ptr());
        fn Vertex3fv(value: &[f32; 3]) [Floats(value)] (value.as_ptr());

        fn NewList(list: u32, action: u32) [meaning(List, list), Enum(action)] (list, action);
        fn EndList() [] ();
        fn CallList(list: u32) [meaning(List, list)] (list);
        fn DeleteLists(first: u32, count: i32) [meaning(List, first), int(count)] (first, count);

        fn DisableClientState(array: u32) [Enum(array)] (array);
        fn DisableVertexAttribArray(slot: u32) [meaning(Slot, slot)] (slot);
    }
    unsafe {
        // Old drivers let `glEnable` switch arrays on too.
        fn Enable(switch: u32) [Enum(switch)] (switch);
        fn EnableClientState(array: u32) [Enum(array)] (array);
        fn EnableVertexAttribArray(slot: u32) [meaning(Slot, slot)] (slot);
        fn VertexAttribDivisor(slot: u32, divisor: u32) [meaning(Slot, slot), int(divisor)] (slot, divisor);

        fn BufferData(target: u32, data: &[u8], usage: u32)
            [Enum(target), meaning(Size, data.len()), Data(data), Enum(usage)]
            (target, data.len() as isize, void(data.as_ptr()), usage);
        fn BufferSubData(target: u32, start: usize, data: &[u8])
            [Enum(target), int(start), meaning(Size, data.len()), Data(data)]
            (target, start as isize, data.len() as isize, void(data.as_ptr()));
        fn BufferStorage(target: u32, size: usize, flags: u32)
            [Enum(target), meaning(Size, size), Text("NULL"), Bits(flags)]
            (target, size as isize, void(null()), flags);

        fn VertexPointer(size: i32, kind: u32, stride: i32, start: *const u8)
            [int(size), Enum(kind), meaning(Stride, stride), Pointer(start)] (size, kind, stride, void(start));
        fn ColorPointer(size: i32, kind: u32, stride: i32, start: *const u8)
            [int(size), Enum(kind), meaning(Stride, stride), Pointer(start)] (size, kind, stride, void(start));
        fn TexCoordPointer(size: i32, kind: u32, stride: i32, start: *const u8)
            [int(size), Enum(kind), meaning(Stride, stride), Pointer(start)] (size, kind, stride, void(start));
        fn NormalPointer(kind: u32, stride: i32, start: *const u8)
            [Enum(kind), meaning(Stride, stride), Pointer(start)] (kind, stride, void(start));
        fn InterleavedArrays(format: u32, stride: i32, start: *const u8)
            [Enum(format), meaning(Stride, stride), Pointer(start)] (format, stride, void(start));
        fn VertexAttribPointer(slot: u32, size: i32, kind: u32, stride: i32, start: *const u8)
            [meaning(Slot, slot), int(size), Enum(kind), Text("GL_FALSE"), meaning(Stride, stride), Pointer(start)]
            (slot, size, kind, gl::FALSE, stride, void(start));

        fn DrawArrays(primitive: GlPrimitive, first: i32, count: i32)
            [Primitive(primitive), meaning(First, first), meaning(Count, count)] (primitive as u32, first, count);
        fn DrawElements(primitive: GlPrimitive, count: i32, kind: u32, start: *const u8)
            [Primitive(primitive), meaning(Count, count), Enum(kind), Pointer(start)]
            (primitive as u32, count, kind, void(start));
        fn DrawRangeElements(primitive: GlPrimitive, low: u32, high: u32, count: i32, kind: u32, start: *const u8)
            [Primitive(primitive), int(low), meaning(LastIndex, high), meaning(Count, count), Enum(kind), Pointer(start)]
            (primitive as u32, low, high, count, kind, void(start));
        fn DrawArraysInstanced(primitive: GlPrimitive, first: i32, count: i32, copies: i32)
            [Primitive(primitive), meaning(First, first), meaning(Count, count), meaning(Instances, copies)]
            (primitive as u32, first, count, copies);
        fn DrawElementsInstanced(primitive: GlPrimitive, count: i32, kind: u32, start: *const u8, copies: i32)
            [Primitive(primitive), meaning(Count, count), Enum(kind), Pointer(start), meaning(Instances, copies)]
            (primitive as u32, count, kind, void(start), copies);
        fn MultiDrawArrays(primitive: GlPrimitive, firsts: &[i32], counts: &[i32])
            [Primitive(primitive), Ints(firsts, First), Ints(counts, Count), meaning(Draws, counts.len())]
            (primitive as u32, firsts[..counts.len()].as_ptr(), counts.as_ptr(), counts.len() as i32);
        fn MultiDrawElements(primitive: GlPrimitive, counts: &[i32], kind: u32, offsets: &[usize])
            [Primitive(primitive), Ints(counts, Count), Enum(kind), Offsets(offsets), meaning(Draws, counts.len())]
            (primitive as u32, counts.as_ptr(), kind,
                offsets[..counts.len()].as_ptr().cast::<*const std::ffi::c_void>(), counts.len() as i32);
        fn MultiDrawArraysIndirect(primitive: GlPrimitive, start: *const u8, commands: i32)
            [Primitive(primitive), Pointer(start), meaning(Commands, commands), int(0)]
            (primitive as u32, void(start), commands, 0);
        fn MultiDrawElementsIndirect(primitive: GlPrimitive, kind: u32, start: *const u8, commands: i32)
            [Primitive(primitive), Enum(kind), Pointer(start), meaning(Commands, commands), int(0)]
            (primitive as u32, kind, void(start), commands, 0);
    }
    // These give a result, or take a handle or a string: see below, `handles.rs` and `program.rs`.
    by_hand {
        CreateProgram CreateShader ShaderSource BindAttribLocation GetUniformLocation GetShaderiv
        GetShaderInfoLog GetProgramiv GetProgramInfoLog GenTextures TexImage2D BindBufferBase
        GenLists GenBuffers BindBuffer DeleteBuffers MapBuffer MapBufferRange Memcpy UnmapBuffer
        GenVertexArrays BindVertexArray DeleteVertexArrays FenceSync ClientWaitSync DeleteSync
    }
}

impl<'a> Gl<'a, Tracer<'a>> {
    /// The calls of a context that need not exist: each goes to `listener`, and no further.
    pub fn traced(capabilities: &'a Capabilities, listener: &'a dyn Listener) -> Self {
        Self {
            raw: None,
            capabilities,
            context: ContextId::NO_DRIVER,
            probe: Tracer::new(listener),
        }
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
        } else if let Some(listener) = self.probe.listener() {
            listener.call(Location::caller(), Call { function, args: &args() });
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

    /// `glClearColor` for an opaque colour.
    #[track_caller]
    pub fn set_clear_color(&self, color: [u8; 3]) {
        let [red, green, blue] = color.map(|level| f32::from(level) / 255.0);
        self.ClearColor(red, green, blue, 1.0);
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
        self.note(Function::BufferData, || {
            [Enum(target), meaning(Size, size), Text("NULL"), Enum(usage)]
        });
        driver!(self.BufferData(target, size as isize, void(null()), usage))
    }
}

macro_rules! immediate_calls {
    ($($name:ident($($param:ident: $type:ty),*);)*) => {
        /// The calls of immediate mode, which the driver and the recorder both take.
        pub trait Immediate {
            /// Whether a listing is told of the calls.
            const HAS_LISTENER: bool = false;

            $(#[doc = concat!("`gl", stringify!($name), "`.")]
            fn $name(&mut self, $($param: $type),*);)*
        }

        impl<P: Probe> Immediate for &Gl<'_, P> {
            const HAS_LISTENER: bool = P::HAS_LISTENER;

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
