//! The stand-in's GL functions. It knows triangles, and an indirect command only as one cube.

use std::ffi::{CStr, c_void};

use cuberace::gl;

use super::stand_in::{Costs, Named, machine};

#[derive(Default)]
pub struct State {
    /// The sums so far that queries take differences of.
    pub gpu_work: f64,
    pub primitives: u64,
    pub pixel: [u8; 4],
    /// Whether nothing could be seen of a draw, so that the driver drops it.
    pub discards: bool,
    pub is_scissored: bool,
    /// Those of the viewport.
    pub pixels: f64,
    /// The cost of a clear that no draw has followed yet.
    pub deferred_clear: f64,
    /// Whether anything has been drawn since the last clear.
    pub has_drawn: bool,
    framebuffer: u32,
    clear_color: [u8; 4],
    last_name: u32,
    /// Whether the vertex buffer has fresh storage, which no queued draw reads.
    orphaned: bool,
    mappings: Vec<Vec<u8>>,
    vertices: u64,
    compiling: Option<u32>,
    lists: Named<u64>,
    /// By target: the query's name and the sum at its start.
    running: Named<(u32, f64)>,
    answers: Named<u64>,
}

impl State {
    pub fn is_timer_running(&self) -> bool {
        self.running.contains_key(&gl::TIME_ELAPSED)
    }
}

fn new_name() -> u32 {
    machine(|machine| {
        machine.state.last_name += 4;
        machine.state.last_name
    })
}

fn sum(target: u32) -> f64 {
    machine(|machine| match target {
        gl::TIME_ELAPSED => machine.state.gpu_work * 1e6,
        _ => machine.state.primitives as f64,
    })
}

fn draw(vertices: i32, copies: i32) {
    machine(|machine| machine.draw(vertices as u64 / 3, copies as u64));
}

fn charge(cost: fn(&Costs) -> f64) {
    machine(|machine| machine.driver_works(cost(&machine.costs)));
}

macro_rules! entry_points {
    ($($($name:literal)|+ => fn($($param:tt: $type:ty),*) $(-> $out:ty)? $body:block)*) => {
        /// The function of a name.
        pub fn address(name: &CStr) -> *const c_void {
            extern "C" fn nothing() {}
            match name.to_str().unwrap().strip_prefix("gl").unwrap() {
                $($($name)|+ => {
                    unsafe extern "system" fn function($($param: $type),*) $(-> $out)? {
                        // SAFETY: GL's caller gives room for all that a function writes.
                        #[allow(unused_unsafe)]
                        unsafe { $body }
                    }
                    function as *const c_void
                })*
                // The caller clears its own arguments away, so one function can ignore any.
                _ => nothing as *const c_void,
            }
        }
    };
}

entry_points! {
    "GetString" => fn(name: u32) -> *const i8 {
        match name {
            gl::VERSION if machine(|machine| machine.costs.has_fences) => c"3.2 Stand-in",
            gl::VERSION => c"3.1 Stand-in",
            _ => c"Stand-in GPU",
        }.as_ptr().cast()
    }
    "GetStringi" => fn(_: u32, index: u32) -> *const i8 {
        [
            c"GL_ARB_instanced_arrays", c"GL_ARB_multi_draw_indirect", c"GL_ARB_draw_indirect",
            c"GL_ARB_base_instance", c"GL_ARB_buffer_storage", c"GL_ARB_robustness",
            c"GL_ARB_compatibility", c"GL_ARB_timer_query",
        ][index as usize].as_ptr().cast()
    }
    "GetIntegerv" => fn(name: u32, value: *mut i32) {
        machine(|machine| machine.wait_for_driver());
        *value = match name {
            gl::NUM_EXTENSIONS => 7 + i32::from(machine(|machine| machine.costs.has_timer)),
            gl::MAX_RENDERBUFFER_SIZE | gl::MAX_TEXTURE_SIZE | gl::MAX_VIEWPORT_DIMS => 8192,
            _ => 0,
        }
    }
    "GetError" => fn() -> u32 { gl::NO_ERROR }
    "GetGraphicsResetStatusARB" => fn() -> u32 {
        machine(|machine| u32::from(machine.now >= machine.costs.reset_at) * gl::UNKNOWN_CONTEXT_RESET)
    }

    "CreateProgram" => fn() -> u32 { new_name() }
    "CreateShader" | "GenLists" => fn(_: u32) -> u32 { new_name() }
    "GenBuffers" | "GenQueries" | "GenTextures" | "GenFramebuffers" | "GenRenderbuffers"
    | "GenVertexArrays" => fn(count: i32, names: *mut u32) {
        (0..count as usize).for_each(|at| *names.add(at) = new_name())
    }
    "GetShaderiv" | "GetProgramiv" => fn(_: u32, _: u32, value: *mut i32) { *value = 1 }
    "GetUniformLocation" => fn(_: u32, _: *const i8) -> i32 { 1 }
    "CheckFramebufferStatus" => fn(_: u32) -> u32 { gl::FRAMEBUFFER_COMPLETE }

    "Enable" => fn(switch: u32) {
        machine(|machine| {
            machine.state.discards |= switch == gl::RASTERIZER_DISCARD;
            machine.state.is_scissored |= switch == gl::SCISSOR_TEST;
        })
    }
    "Disable" => fn(switch: u32) {
        machine(|machine| machine.state.is_scissored &= switch != gl::SCISSOR_TEST)
    }
    "BindFramebuffer" => fn(_: u32, name: u32) {
        machine(|machine| {
            if std::mem::replace(&mut machine.state.framebuffer, name) != name {
                machine.submit();
            }
        })
    }
    "Viewport" => fn(_: i32, _: i32, width: i32, height: i32) {
        machine(|machine| machine.state.pixels = f64::from(width * height))
    }
    "Uniform3fv" => fn() { machine(|machine| machine.set_uniform()) }
    "VertexPointer" => fn() { charge(|costs| costs.cpu_per_buffer_change) }
    "BindVertexArray" => fn() { charge(|costs| costs.cpu_per_vao_change) }
    "BindTexture" => fn() { charge(|costs| costs.cpu_per_texture_change) }
    "UseProgram" => fn() { charge(|costs| costs.cpu_per_program_change) }
    "Scissor" => fn(_: i32, _: i32, width: i32, height: i32) {
        machine(|machine| machine.state.discards |= width * height == 0)
    }
    "ClearColor" => fn(red: f32, green: f32, blue: f32, _: f32) {
        let color = [red, green, blue, 1.0].map(|level| (level * 255.0).round() as u8);
        machine(|machine| machine.state.clear_color = color)
    }
    "Clear" => fn(_: u32) {
        machine(|machine| {
            match machine.costs.defers_flushes {
                true => machine.state.deferred_clear = machine.costs.gpu_clear,
                false => machine.gpu_works(machine.costs.gpu_clear),
            }
            machine.frames_since_wait += 1;
            machine.state.has_drawn = false;
            machine.state.pixel = machine.state.clear_color;
        })
    }
    "ReadPixels" => fn(_: i32, _: i32, width: i32, height: i32, _: u32, _: u32, to: *mut [u8; 4]) {
        machine(|machine| {
            machine.finish();
            std::slice::from_raw_parts_mut(to, (width * height) as usize).fill(machine.state.pixel);
        })
    }
    "Flush" => fn() { machine(|machine| machine.flush()) }
    "Finish" => fn() { machine(|machine| machine.finish()) }

    "DrawArrays" => fn(_: u32, _: i32, count: i32) { draw(count, 1) }
    "DrawElements" => fn(_: u32, count: i32, _: u32, _: usize) { draw(count, 1) }
    "DrawArraysInstancedARB" => fn(_: u32, _: i32, count: i32, copies: i32) { draw(count, copies) }
    "DrawElementsInstancedARB" => fn(_: u32, count: i32, _: u32, _: usize, copies: i32) {
        draw(count, copies)
    }
    "MultiDrawElementsIndirect" => fn(_: u32, _: u32, _: usize, commands: i32, _: i32) {
        draw(36, commands)
    }
    "Vertex3fv" => fn(_: usize) { machine(|machine| machine.state.vertices += 1) }
    "End" => fn() {
        machine(|machine| {
            let triangles = std::mem::take(&mut machine.state.vertices) / 3;
            machine.driver_works(machine.costs.cpu_per_vertex_call * 3.0 * triangles as f64);
            match machine.state.compiling {
                Some(list) => *machine.state.lists.entry(list).or_default() += triangles,
                None => machine.draw(triangles, 1),
            }
        })
    }
    "NewList" => fn(list: u32, _: u32) {
        machine(|machine| {
            machine.state.lists.insert(list, 0);
            machine.state.compiling = Some(list);
        })
    }
    "EndList" => fn() { machine(|machine| machine.state.compiling = None) }
    "CallList" => fn(list: u32) { machine(|machine| machine.draw(machine.state.lists[&list], 1)) }

    "BufferData" => fn(target: u32, size: isize, data: usize, _: u32) {
        machine(|machine| match data {
            _ if target != gl::ARRAY_BUFFER => {}
            0 => machine.state.orphaned = true,
            _ => machine.fill_buffer(size as f64),
        })
    }
    "BufferSubData" => fn(_: u32, _: isize, size: isize, _: usize) {
        machine(|machine| {
            // The queued draws still read the old contents.
            if !std::mem::take(&mut machine.state.orphaned) && machine.costs.uploads_wait {
                machine.now = machine.now.max(machine.gpu_free_at());
            }
            machine.driver_works(machine.costs.cpu_per_upload);
            machine.send(size as f64);
            machine.gpu_works(machine.costs.gpu_per_upload);
        })
    }
    "MapBufferRange" => fn(_: u32, _: isize, size: isize, _: u32) -> *mut u8 {
        machine(|machine| {
            machine.state.mappings.push(vec![0; size as usize]);
            machine.state.mappings.last_mut().unwrap().as_mut_ptr()
        })
    }
    "UnmapBuffer" => fn(_: u32) -> u8 { machine(|machine| machine.state.mappings.pop().is_some().into()) }
    // A ring's upload is a plain copy, so its cost is charged at the fence that comes before the
    // frame's draws. A fence is the microsecond at which it passes.
    "FenceSync" => fn(_: u32, _: u32) -> usize {
        machine(|machine| {
            match machine.state.has_drawn {
                true => {
                    machine.driver_works(machine.costs.cpu_per_fence);
                    machine.submit();
                }
                false => machine.driver_works(machine.costs.cpu_per_upload),
            }
            // Only the driver's thread can give the answer.
            machine.wait_for_driver();
            (machine.gpu_free_at() * 1e3) as usize + 1
        })
    }
    "ClientWaitSync" => fn(fence: usize, _: u32, _: u64) -> u32 {
        machine(|machine| machine.now = machine.now.max(fence as f64 / 1e3));
        gl::CONDITION_SATISFIED
    }

    "BeginQuery" => fn(target: u32, name: u32) {
        let start = sum(target);
        machine(|machine| _ = machine.state.running.insert(target, (name, start)))
    }
    "EndQuery" => fn(target: u32) {
        let end = sum(target);
        machine(|machine| {
            let (name, start) = machine.state.running.remove(&target).unwrap();
            let scale = match target {
                gl::TIME_ELAPSED => machine.costs.timer_reads / machine.speed(),
                _ => 1.0,
            };
            machine.state.answers.insert(name, ((end - start) * scale) as u64);
        })
    }
    "GetQueryObjectuiv" => fn(name: u32, what: u32, value: *mut u32) {
        machine(|machine| {
            machine.wait_for_driver();
            let is_ready = machine.now >= machine.gpu_free_at();
            *value = if what == gl::QUERY_RESULT { machine.state.answers[&name] as u32 } else { is_ready.into() };
        })
    }
    "GetQueryObjectui64v" => fn(name: u32, _: u32, value: *mut u64) {
        *value = machine(|machine| machine.state.answers[&name])
    }
}
