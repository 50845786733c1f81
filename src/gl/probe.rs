//! What watches the calls: nothing while the clock runs, an observer on other frames.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::Location;

use hashbrown::HashMap;

use super::tally::CallTally;
use super::{Call, CallKind, Function, Listener, Resident, Totals};
use crate::results::PerFrame;

/// A path is generic over this, and so compiled once for each probe.
pub trait Probe {
    /// Whether the calls reach the driver.
    const HAS_DRIVER: bool = true;
    /// Whether there is a [`listener`](Self::listener).
    const HAS_LISTENER: bool = false;

    /// Who counts each call.
    fn observer(&self) -> Option<&Observer>;

    /// Who is told of each call with its arguments, and of the loops around it.
    #[inline(always)]
    fn listener(&self) -> Option<&dyn Listener> {
        None
    }

    /// A new object's name, where there is no driver to give one.
    fn made_up_name(&self) -> u32 {
        0
    }
}

/// The probe that costs nothing.
#[derive(Clone, Copy)]
pub struct Silent;

impl Probe for Silent {
    #[inline(always)]
    fn observer(&self) -> Option<&Observer> {
        None
    }
}

/// The probe that makes no call at all, for timing the program's own share of a frame. Arguments
/// are worked out and dropped, objects are made up, and nothing is copied into a mapping.
#[derive(Clone, Copy)]
pub struct NoDriver;

impl Probe for NoDriver {
    const HAS_DRIVER: bool = false;

    #[inline(always)]
    fn observer(&self) -> Option<&Observer> {
        None
    }
}

impl Probe for &Observer {
    fn observer(&self) -> Option<&Observer> {
        Some(self)
    }
}

/// A line of the source.
pub type Site = &'static Location<'static>;

/// How often one source line called one function.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The line.
    pub site: Site,
    /// The function.
    pub function: Function,
    /// How often.
    pub calls: u64,
}

/// What an observer saw since it was last asked.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// The sums.
    pub totals: Totals,
    /// What the driver held at the end.
    pub resident: Resident,
    /// The calls by source line.
    pub lines: Vec<Line>,
    /// The same for a user's path: how many calls each line made, from line 1.
    pub own_lines: BTreeMap<u32, u64>,
    /// Whether the path draws strips or fans.
    pub has_strips: bool,
    /// The driver's count of vertex shader runs, if someone asked it.
    pub vertex_shader_runs: Option<u64>,
}

impl Observed {
    /// The counts as they are saved.
    pub fn per_frame(&self) -> PerFrame {
        let Totals { gl_calls, draw_calls, vertices, triangles, .. } = self.totals;
        let (bytes_sent, vertex_shader_runs) = (self.totals.bytes_sent(), self.vertex_shader_runs);
        PerFrame { gl_calls, draw_calls, bytes_sent, vertices, triangles, vertex_shader_runs }
    }
}

/// Counts calls. It must see a path's set-up too, to know what lists and buffers hold.
#[derive(Default)]
pub struct Observer {
    tally: RefCell<CallTally>,
    lines: RefCell<HashMap<(*const Location<'static>, Function), Line>>,
    own_lines: RefCell<BTreeMap<u32, u64>>,
    pin: Cell<Option<Site>>,
}

impl Observer {
    /// Returns what was seen and starts counting afresh.
    pub fn take(&self) -> Observed {
        let mut tally = self.tally.borrow_mut();
        let mut lines: Vec<Line> = self.lines.take().into_values().collect();
        lines.sort_by_key(|line| (line.site, line.function as u32));
        Observed {
            totals: std::mem::take(&mut tally.totals),
            resident: tally.resident(),
            lines,
            own_lines: self.own_lines.take(),
            has_strips: tally.has_strips,
            vertex_shader_runs: None,
        }
    }

    /// Counts a call of a user's path, on a line of their file if that is known. The arguments are
    /// C's, with an address as its number; one that is not a whole number may be anything.
    ///
    /// # Safety
    /// A draw's indices, if no buffer has them, and a multi-draw's counts must be readable there.
    pub unsafe fn note_own(&self, line: Option<u32>, kind: CallKind, args: &[i64]) {
        // SAFETY: the caller's promise.
        unsafe { self.tally.borrow_mut().enter(kind, args) };
        self.note_own_line(line);
    }

    /// Counts a call of a user's path that makes several draws, each with its vertices and instances.
    pub fn note_own_draws(
        &self,
        line: Option<u32>,
        primitive: u32,
        draws: impl Iterator<Item = (u64, u64)>,
    ) {
        self.tally.borrow_mut().enter_draws(primitive, draws);
        self.note_own_line(line);
    }

    /// Counts a call of a user's path that plays several lists.
    pub fn note_own_lists(&self, line: Option<u32>, lists: impl Iterator<Item = u32>) {
        self.tally.borrow_mut().enter_lists(lists);
        self.note_own_line(line);
    }

    /// Counts bytes that a user's path has written into a buffer without a call.
    pub fn note_own_upload(&self, bytes: u64) {
        self.tally.borrow_mut().upload(bytes);
    }

    /// The calls that have been counted since [`take`](Self::take).
    pub fn calls(&self) -> u64 {
        self.tally.borrow().totals.gl_calls
    }

    fn note_own_line(&self, line: Option<u32>) {
        if let Some(line) = line {
            *self.own_lines.borrow_mut().entry(line).or_default() += 1;
        }
    }

    pub(super) fn note(&self, site: Site, call: Call) {
        let site = self.pin.get().unwrap_or(site);
        self.tally.borrow_mut().enter_built_in(call);
        if call.function != Function::Memcpy {
            let line = Line { site, function: call.function, calls: 0 };
            self.lines.borrow_mut().entry((site, call.function)).or_insert(line).calls += 1;
        }
    }

    pub(super) fn pinned(&self, site: Site, calls: impl FnOnce()) {
        let outer = self.pin.replace(self.pin.get().or(Some(site)));
        calls();
        self.pin.set(outer);
    }
}
