//! A GPU and its driver with known costs, on a clock of their own. The GPU works beside the CPU
//! and starts at a flush. It draws nothing: a picture is the clear colour, or white after a draw.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use cuberace::dataset::case::Api;
use cuberace::dataset::scene::SceneCache;
use cuberace::gl::Device;
use cuberace::measure::Bench;
use cuberace::measure::clock::Clock;

/// The GPU's speed at its lowest clock.
const IDLE_SPEED: f64 = 0.4;
/// The clock follows the load over this time. It rises while the GPU is busy for over 80% of it,
/// and falls by half of its range while it is busy for under 40%.
const GOVERNOR_MS: f64 = 100.0;

/// What the machine is like. Times are in milliseconds.
#[derive(Clone, Copy)]
pub struct Costs {
    /// The driver's time for each triangle drawn, and for each draw call.
    pub cpu_per_triangle: f64,
    pub cpu_per_draw: f64,
    /// The driver's time for each upload.
    pub cpu_per_upload: f64,
    /// The same for the fence after a frame.
    pub cpu_per_fence: f64,
    /// The driver's time for each `glVertex`, and for each byte put into a buffer.
    pub cpu_per_vertex_call: f64,
    pub cpu_per_byte: f64,
    /// The driver's time for each `glUniform3fv`, `glVertexPointer`, `glBindVertexArray`,
    /// `glBindTexture` and `glUseProgram`.
    pub cpu_per_uniform: f64,
    pub cpu_per_buffer_change: f64,
    pub cpu_per_vao_change: f64,
    pub cpu_per_texture_change: f64,
    pub cpu_per_program_change: f64,
    /// What a draw takes more if any uniform has changed since the last.
    pub cpu_per_draw_with_new_uniforms: f64,
    /// Whether an upload over old contents waits for the draws that are queued.
    pub uploads_wait: bool,
    /// What the driver puts off until the first draw after a buffer is filled.
    pub deferred: f64,
    /// What each of the first three frames of a draw costs more, after half a second without it.
    pub reallocation: f64,
    /// What the driver stalls for in the second frame after a wait, if that frame sends data.
    pub stall_after_wait: f64,
    /// How many times as long the driver takes for a lone frame: the first after a wait, with the
    /// GPU's timer around it.
    pub lone_frame_factor: f64,
    /// How long a swap goes on after it has returned. Meanwhile the driver and the GPU have a third
    /// of their speed.
    pub swap: f64,
    /// How long after its return a swap takes the driver for itself, and for how long.
    pub swap_stall: (f64, f64),
    /// Whether the driver works on a thread of its own.
    pub threaded: bool,
    /// The frames that the driver lets wait before it holds the program up.
    pub frames_in_flight: usize,
    pub gpu_per_triangle: f64,
    /// The GPU's time for the pixels of each triangle and of each draw, unless a scissor box leaves none.
    pub gpu_fill_per_triangle: f64,
    pub gpu_fill_per_draw: f64,
    /// The same for each pixel of the viewport, in each draw.
    pub gpu_per_pixel: f64,
    pub gpu_clear: f64,
    /// How long the GPU stands still for each upload, until the draws before it are over.
    pub gpu_per_upload: f64,
    /// Whether a flush does nothing until the framebuffer changes, and a clear alone nothing at all,
    /// as in ANGLE on Vulkan.
    pub defers_flushes: bool,
    /// The busy time in which the GPU's clock rises to its highest; 0 if it stays there.
    pub ramp: f64,
    /// What a wait takes beyond the work that it waits for.
    pub round_trip: f64,
    pub has_fences: bool,
    pub has_timer: bool,
    /// The part of the true time that the timer reads.
    pub timer_reads: f64,
    /// Whether the count of primitives includes every instance.
    pub counts_instances: bool,
    /// When the GPU is reset.
    pub reset_at: f64,
    /// The step of the clock, as in a browser.
    pub tick: f64,
    /// How much slower the CPU is at a time.
    pub slowdown: fn(f64) -> f64,
    /// When a wait for the GPU is held up once, and for how long.
    pub pause: Option<(f64, f64)>,
}

impl Default for Costs {
    fn default() -> Self {
        Self {
            cpu_per_triangle: 0.0,
            cpu_per_draw: 1e-4,
            cpu_per_upload: 0.0,
            cpu_per_fence: 0.0,
            cpu_per_vertex_call: 0.0,
            cpu_per_byte: 0.0,
            cpu_per_uniform: 0.0,
            cpu_per_buffer_change: 0.0,
            cpu_per_vao_change: 0.0,
            cpu_per_texture_change: 0.0,
            cpu_per_program_change: 0.0,
            cpu_per_draw_with_new_uniforms: 0.0,
            uploads_wait: true,
            deferred: 0.0,
            reallocation: 0.0,
            stall_after_wait: 0.0,
            lone_frame_factor: 1.0,
            swap: 0.0,
            swap_stall: (0.0, 0.0),
            threaded: false,
            frames_in_flight: 3,
            // Five thousand million triangles a second.
            gpu_per_triangle: 2e-7,
            gpu_fill_per_triangle: 0.0,
            gpu_fill_per_draw: 0.0,
            gpu_per_pixel: 0.0,
            gpu_clear: 0.03,
            gpu_per_upload: 0.0,
            defers_flushes: false,
            ramp: 0.0,
            round_trip: 0.1,
            has_fences: true,
            has_timer: true,
            timer_reads: 1.0,
            counts_instances: true,
            reset_at: f64::INFINITY,
            tick: 0.0,
            slowdown: |_| 1.0,
            pause: None,
        }
    }
}

#[derive(Default)]
pub struct Machine {
    pub costs: Costs,
    pub now: f64,
    /// The longest that the GPU has worked on one submission.
    pub longest_submission: f64,
    driver_free_at: f64,
    /// When each of the latest submissions ends.
    in_flight: VecDeque<f64>,
    /// GPU work at full speed that has yet to be flushed.
    pending: f64,
    /// How far the GPU's clock has risen, from 0 to 1.
    warmth: f64,
    /// The time since the clock was last set, and the busy part of it.
    watched: f64,
    busy: f64,
    /// The clears since the last wait, and whether the stall after that wait is over.
    pub frames_since_wait: u32,
    has_stalled: bool,
    /// When the last swap's work ends, and when it takes the driver.
    swap_ends_at: f64,
    swap_stalls_at: Option<f64>,
    has_deferred_work: bool,
    has_new_uniforms: bool,
    /// By the number of triangles in a draw: when it was last made, and how often since a pause.
    recent: HashMap<u64, (f64, u32)>,
    pub(super) state: super::entry_points::State,
}

thread_local! {
    static MACHINE: RefCell<Machine> = RefCell::default();
}

/// Works with this thread's machine.
pub fn machine<T>(work: impl FnOnce(&mut Machine) -> T) -> T {
    MACHINE.with_borrow_mut(work)
}

impl Machine {
    pub fn gpu_free_at(&self) -> f64 {
        self.in_flight.back().copied().unwrap_or(0.0)
    }

    pub fn speed(&self) -> f64 {
        if self.costs.ramp == 0.0 { 1.0 } else { IDLE_SPEED + (1.0 - IDLE_SPEED) * self.warmth }
    }

    pub fn driver_works(&mut self, ms: f64) {
        let (start, costs) = (self.driver_free_at.max(self.now), self.costs);
        let stall = self.swap_stalls_at.take_if(|&mut at| start >= at);
        let start = stall.map_or(start, |at| start.max(at + costs.swap_stall.1));
        let is_lone = self.frames_since_wait == 1 && self.state.is_timer_running();
        let lone = if is_lone { costs.lone_frame_factor } else { 1.0 };
        self.driver_free_at =
            start + ms * lone * (costs.slowdown)(self.now) * self.swap_slowdown(start);
        if !self.costs.threaded {
            self.now = self.driver_free_at;
        }
    }

    fn swap_slowdown(&self, at: f64) -> f64 {
        if at < self.swap_ends_at { 3.0 } else { 1.0 }
    }

    /// Shows a window's frame. It returns at once.
    pub fn swap(&mut self) {
        self.swap_ends_at = self.now + self.costs.swap;
        self.swap_stalls_at = Some(self.now + self.costs.swap_stall.0);
    }

    pub fn send(&mut self, bytes: f64) {
        let stalls = self.frames_since_wait == 2 && !std::mem::replace(&mut self.has_stalled, true);
        let stall = f64::from(stalls) * self.costs.stall_after_wait;
        self.driver_works(self.costs.cpu_per_byte * bytes + stall);
    }

    pub fn gpu_works(&mut self, ms: f64) {
        self.pending += ms;
        self.state.gpu_work += ms;
    }

    pub fn fill_buffer(&mut self, bytes: f64) {
        self.send(bytes);
        self.has_deferred_work = true;
    }

    pub fn set_uniform(&mut self) {
        let is_first = !std::mem::replace(&mut self.has_new_uniforms, true);
        let at_draw = f64::from(is_first) * self.costs.cpu_per_draw_with_new_uniforms;
        self.driver_works(self.costs.cpu_per_uniform + at_draw);
    }

    pub fn draw(&mut self, triangles: u64, copies: u64) {
        if self.state.discards {
            return;
        }
        self.has_new_uniforms = false;
        let (costs, all) = (self.costs, (triangles * copies) as f64);
        let deferred = f64::from(std::mem::take(&mut self.has_deferred_work)) * costs.deferred;
        self.driver_works(costs.cpu_per_draw + costs.cpu_per_triangle * all + deferred);
        if costs.reallocation > 0.0 {
            let (last, count) = self.recent.entry(triangles * copies).or_default();
            (*last, *count) = (self.now, if self.now - *last > 500.0 { 1 } else { *count + 1 });
            let extra = if *count <= 3 { costs.reallocation } else { 0.0 };
            self.driver_works(extra);
        }
        let fill = if self.state.is_scissored {
            0.0
        } else {
            costs.gpu_fill_per_draw
                + costs.gpu_fill_per_triangle * all
                + costs.gpu_per_pixel * self.state.pixels
        };
        let clear = std::mem::take(&mut self.state.deferred_clear);
        self.gpu_works(clear + costs.gpu_per_triangle * all + fill);
        self.state.has_drawn = true;
        self.state.primitives += triangles * if costs.counts_instances { copies } else { 1 };
        self.state.pixel = [255; 4];
    }

    pub fn wait_for_driver(&mut self) {
        self.now = self.now.max(self.driver_free_at);
    }

    pub fn flush(&mut self) {
        self.driver_works(0.005);
        if !self.costs.defers_flushes {
            self.submit();
        }
    }

    /// Hands the pending work to the GPU.
    pub fn submit(&mut self) {
        if self.pending == 0.0 {
            return;
        }
        let start = self.driver_free_at.max(self.gpu_free_at());
        self.govern(start - self.gpu_free_at(), false);
        let mut end = start;
        while self.pending > 0.0 {
            let work = self.pending.min(5.0);
            let taken = work / self.speed() * self.swap_slowdown(end);
            (self.pending, end) = (self.pending - work, end + taken);
            self.govern(taken, true);
        }
        self.longest_submission = self.longest_submission.max(end - start);
        self.in_flight.push_back(end);
        if self.in_flight.len() > self.costs.frames_in_flight {
            self.now = self.now.max(self.in_flight.pop_front().unwrap());
        }
    }

    /// Lets some of the GPU's time pass.
    fn govern(&mut self, mut ms: f64, busy: bool) {
        while ms > 0.0 && self.costs.ramp > 0.0 {
            let part = ms.min(GOVERNOR_MS - self.watched);
            (ms, self.watched) = (ms - part, self.watched + part);
            self.busy += f64::from(busy) * part;
            if self.watched >= GOVERNOR_MS - 1e-9 {
                let change = match self.busy / self.watched {
                    0.8.. => GOVERNOR_MS / self.costs.ramp,
                    0.4.. => 0.0,
                    _ => -0.5,
                };
                (self.warmth, self.watched, self.busy) =
                    ((self.warmth + change).clamp(0.0, 1.0), 0.0, 0.0);
            }
        }
    }

    pub fn finish(&mut self) {
        self.submit();
        self.wait_for_driver();
        self.now = self.now.max(self.gpu_free_at()) + self.costs.round_trip;
        (self.frames_since_wait, self.has_stalled) = (0, false);
        let now = self.now;
        self.now += self.costs.pause.take_if(|&mut (at, _)| now >= at).map_or(0.0, |(_, ms)| ms);
    }
}

struct FakeClock;

impl Clock for FakeClock {
    fn now(&self) -> Duration {
        machine(|machine| {
            machine.now += 1e-5;
            let (now, tick) = (machine.now, machine.costs.tick);
            Duration::from_secs_f64(
                if tick > 0.0 { (now / tick).floor() * tick } else { now } / 1e3,
            )
        })
    }

    fn tick(&self) -> Duration {
        Duration::from_secs_f64(machine(|machine| machine.costs.tick) / 1e3)
    }
}

/// A context on a new machine. Whatever was made on this thread's last one must be gone.
pub fn open(costs: Costs) -> Bench {
    MACHINE.set(Machine { costs, ..Machine::default() });
    // SAFETY: the entry points need no context, and keep to what GL lets them read and write.
    let device = unsafe { Device::new(Api::Compat, super::entry_points::address, Box::new(())) };
    Bench::new(device.unwrap(), SceneCache::default(), Rc::new(FakeClock)).unwrap()
}

/// GL's objects by name.
pub type Named<T> = HashMap<u32, T>;
