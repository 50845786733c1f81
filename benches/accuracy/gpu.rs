//! A GPU of known cost beside a real driver. It knows the default scene only.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::ffi::{CStr, c_char, c_void};
use std::time::{Duration, Instant};

use anyhow::Result;
use cuberace::gl::Device;

/// The frames that may wait for the GPU before a flush waits too.
const QUEUE: usize = 3;

#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct ModelGpu {
    pub triangles_per_s: f64,
    pub clear_ms: f64,
    /// Whether work starts only when the framebuffer changes, as on Mali.
    pub defers_flushes: bool,
}

#[derive(Default)]
struct Timeline {
    model: ModelGpu,
    /// The clears since the last submission.
    clears: u32,
    /// When each of the latest submissions ends.
    ends: VecDeque<Instant>,
    /// When each fence that has not been waited for passes. A stream waits for them in order.
    fences: VecDeque<Instant>,
    framebuffer: u32,
    compiling: u32,
}

thread_local! {
    static TIMELINE: RefCell<Timeline> = RefCell::default();
    /// Apart from the timeline, so that counting them adds next to nothing to a call.
    static VERTICES: Cell<u64> = const { Cell::new(0) };
    /// The vertices of each list, and of the one that was called last.
    static LISTS: RefCell<HashMap<u32, u64>> = RefCell::default();
    static LAST_LIST: Cell<(u32, u64)> = const { Cell::new((0, 0)) };
}

fn add_vertices(count: u64) {
    VERTICES.set(VERTICES.get() + count);
}

fn wait_until(end: Instant) {
    while Instant::now() < end {
        // A sleep would last too long, and the driver's threads may need this processor.
        std::thread::yield_now();
    }
}

impl Timeline {
    fn submit(&mut self) {
        let triangles = (VERTICES.take() / 3) as f64;
        let clears = f64::from(std::mem::take(&mut self.clears));
        let seconds = triangles / self.model.triangles_per_s + clears * self.model.clear_ms / 1e3;
        let start = self.ends.back().map_or(Instant::now(), |&end| end.max(Instant::now()));
        if seconds > 0.0 {
            self.ends.push_back(start + Duration::from_secs_f64(seconds));
        }
        let too_many = self.ends.len().saturating_sub(QUEUE);
        self.ends.drain(..too_many).for_each(wait_until);
    }
}

/// Declares a function for each name, which does its part and then calls the driver's.
macro_rules! interposed {
    ($($name:ident($($param:ident: $type:ty),*) $(-> $out:ty)? $body:block)*) => {
        fn interpose(name: &CStr, real: *const c_void) -> *const c_void {
            $(if name.to_bytes() == concat!("gl", stringify!($name)).as_bytes() {
                type Real = unsafe extern "system" fn($($type),*) $(-> $out)?;
                thread_local!(static REAL: Cell<Option<Real>> = const { Cell::new(None) });
                unsafe extern "system" fn function($($param: $type),*) $(-> $out)? {
                    $body
                    // SAFETY: the arguments are those that the caller meant for the driver.
                    REAL.get().map(|real| unsafe { real($($param),*) }).unwrap_or_default()
                }
                // SAFETY: the driver's function of this name has this signature, or is null.
                REAL.set(unsafe { std::mem::transmute::<*const c_void, Option<Real>>(real) });
                return function as *const c_void;
            })*
            real
        }
    };
}

interposed! {
    Clear(bits: u32) { TIMELINE.with_borrow_mut(|gpu| gpu.clears += 1) }
    Vertex3fv(position: usize) { add_vertices(1) }
    DrawArrays(kind: u32, first: i32, count: i32) { add_vertices(count as u64) }
    DrawElements(kind: u32, count: i32, index: u32, at: usize) { add_vertices(count as u64) }
    DrawElementsInstanced(kind: u32, count: i32, index: u32, at: usize, copies: i32) {
        add_vertices(count as u64 * copies as u64)
    }
    MultiDrawElementsIndirect(kind: u32, index: u32, at: usize, cubes: i32, stride: i32) {
        add_vertices(36 * cubes as u64)
    }
    NewList(list: u32, action: u32) {
        TIMELINE.with_borrow_mut(|gpu| {
            gpu.submit();
            gpu.compiling = list;
        })
    }
    EndList() {
        let compiled = (TIMELINE.with_borrow(|gpu| gpu.compiling), VERTICES.take());
        LISTS.with_borrow_mut(|lists| lists.insert(compiled.0, compiled.1));
        LAST_LIST.set(compiled);
    }
    CallList(list: u32) {
        if LAST_LIST.get().0 != list {
            LAST_LIST.set((list, LISTS.with_borrow(|lists| lists[&list])));
        }
        add_vertices(LAST_LIST.get().1)
    }
    BindFramebuffer(target: u32, name: u32) {
        TIMELINE.with_borrow_mut(|gpu| {
            if std::mem::replace(&mut gpu.framebuffer, name) != name {
                gpu.submit();
            }
        })
    }
    Flush() { TIMELINE.with_borrow_mut(|gpu| if !gpu.model.defers_flushes { gpu.submit() }) }
    FenceSync(condition: u32, flags: u32) -> usize {
        TIMELINE.with_borrow_mut(|gpu| {
            gpu.submit();
            gpu.fences.extend(gpu.ends.back().copied().or(Some(Instant::now())));
        })
    }
    ClientWaitSync(fence: usize, flags: u32, timeout: u64) -> u32 {
        TIMELINE.with_borrow_mut(|gpu| gpu.fences.pop_front().into_iter().for_each(wait_until))
    }
    Finish() {
        TIMELINE.with_borrow_mut(|gpu| {
            gpu.submit();
            gpu.fences.clear();
            gpu.ends.drain(..).for_each(wait_until);
        })
    }
}

/// Puts another GPU in the place of the present one.
pub fn replace(model: ModelGpu) {
    TIMELINE.with_borrow_mut(|gpu| gpu.model = model);
}

/// The context of `driver`, which must come from EGL, with a GPU beside it.
pub fn beside(driver: Device, model: ModelGpu) -> Result<Device> {
    replace(model);
    // SAFETY: the library is loaded already, and this is its function's signature. `driver` owns
    // the current context, and is used for nothing else from here on.
    unsafe {
        let egl = libloading::Library::new("libEGL.so.1")?;
        let real =
            *egl.get::<extern "C" fn(*const c_char) -> *const c_void>(b"eglGetProcAddress")?;
        let address = move |name: &CStr| interpose(name, real(name.as_ptr()));
        Device::new(driver.driver.api, address, Box::new((driver, egl)))
    }
}
