//! Frames that flow as in a real program: the CPU makes the calls of one while the GPU draws the
//! one before. Everything that is timed is a part of such a stream.

use std::collections::VecDeque;

use super::Bench;
use super::bench::Interrupted;
use crate::gl::{Fence, Query};
use crate::measure::harness::Frames;

/// What keeps the CPU from running ahead of the GPU without end, as a window's swap would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pacing {
    /// A fence follows each block of frames. The GPU is never left without work.
    Fences {
        /// The frames of a block.
        block: u32,
        /// The blocks that may be on their way at once.
        in_flight: usize,
    },
    /// A software renderer must finish a frame before it can show it.
    EachFrame,
    /// Without fences, the only way to wait is for everything. So each span ends with that.
    EachSpan,
}

impl Pacing {
    /// A fence takes time too, so a block lasts up to this long.
    const BLOCK_MS: f64 = 3.0;

    /// For frames of about `frame_ms`. `streams` is as [`PreparedCase::streams`](crate::measure::harness::PreparedCase::streams) says.
    pub fn new(bench: &Bench, frame_ms: f64, streams: bool) -> Self {
        match (Self::BLOCK_MS / frame_ms) as u32 {
            _ if bench.is_software() => Self::EachFrame,
            _ if !bench.sets_fences() => Self::EachSpan,
            0 => Self::Fences { block: 1, in_flight: 2 },
            // Without a fence of its own, radeonsi does not use a frame's copy of the data again. The
            // third frame covers the time that the CPU takes to wake up.
            _ if streams => Self::Fences { block: 1, in_flight: 3 },
            block => Self::Fences { block, in_flight: 2 },
        }
    }

    /// The frames that are drawn between two waits. A span is a whole number of them.
    pub fn block(self) -> u32 {
        if let Self::Fences { block, .. } = self { block } else { 1 }
    }
}

/// The times of some frames of a stream.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub total_ms: f64,
    /// The part of that in which the stream waited for the GPU.
    pub waited_ms: f64,
}

/// A stream of one case's frames. It ends when it is dropped, and the GPU is then idle.
pub struct Stream<'a, 'f> {
    bench: &'a Bench,
    frames: &'a mut Frames<'f>,
    pacing: Pacing,
    fences: VecDeque<Fence>,
}

impl<'a, 'f> Stream<'a, 'f> {
    pub fn new(bench: &'a Bench, frames: &'a mut Frames<'f>, pacing: Pacing) -> Self {
        frames.work_out_motion();
        bench.renderer.device.finish();
        Self { bench, frames, pacing, fences: VecDeque::new() }
    }

    /// Draws one frame, and waits until the driver has passed it on. Returns how long that took,
    /// and the GPU's timer around the frame.
    pub fn draw_watched(&mut self) -> Result<(f64, Option<Query<'a>>), Interrupted> {
        let (bench, start) = (self.bench, self.bench.clock.now());
        self.next_frame()?;
        let timer = bench.renderer.device.submit(|| self.frames.submit());
        let (calls_ms, waited_ms) = (bench.clock.ms_since(start), self.end_block());
        // A fence is a part of a frame only if every frame has one.
        let with_fence_ms = bench.clock.ms_since(start) - waited_ms;
        Ok((if self.pacing.block() == 1 { with_fence_ms } else { calls_ms }, timer))
    }

    /// Draws some frames. A span starts and ends at the same point of the pacing, so once the
    /// stream is steady, it takes exactly their time.
    pub fn draw(&mut self, count: u32) -> Result<Span, Interrupted> {
        let (bench, block) = (self.bench, self.pacing.block());
        let (start, mut waited_ms) = (bench.clock.now(), 0.0);
        for number in 1..=count {
            self.next_frame()?;
            self.frames.submit();
            if number % block == 0 {
                waited_ms += self.end_block();
            } else {
                self.frames.flush();
            }
        }
        if self.pacing == Pacing::EachSpan {
            // A wait for the driver's own thread is no wait for the GPU.
            bench.renderer.device.submit(|| ());
            waited_ms += self.time(|| bench.renderer.device.finish());
        }
        Ok(Span { total_ms: bench.clock.ms_since(start), waited_ms })
    }

    fn next_frame(&mut self) -> Result<(), Interrupted> {
        self.bench.go_on()?;
        self.frames.move_scene();
        if self.pacing != Pacing::EachFrame {
            self.frames.switch_picture();
        }
        Ok(())
    }

    /// Flushes, and returns how long it then waited for the GPU.
    fn end_block(&mut self) -> f64 {
        let (device, gl) = (&self.bench.renderer.device, self.bench.renderer.device.silent());
        let mut due = None;
        if let Pacing::Fences { in_flight, .. } = self.pacing {
            self.fences.push_back(gl.FenceSync());
            due = (self.fences.len() == in_flight).then(|| self.fences.pop_front()).flatten();
        }
        self.frames.flush();
        self.time(|| match due {
            Some(fence) => self.wait_for(fence),
            None if self.pacing == Pacing::EachFrame => device.finish(),
            None => {}
        })
    }

    fn wait_for(&self, fence: Fence) {
        let gl = self.bench.renderer.device.silent();
        gl.ClientWaitSync(&fence);
        gl.DeleteSync(fence);
    }

    fn time(&self, work: impl FnOnce()) -> f64 {
        let start = self.bench.clock.now();
        work();
        self.bench.clock.ms_since(start)
    }
}

impl Drop for Stream<'_, '_> {
    fn drop(&mut self) {
        // radeonsi may take a buffer for busy until the fence of that very frame has been waited for.
        std::mem::take(&mut self.fences).into_iter().for_each(|fence| self.wait_for(fence));
        self.bench.renderer.device.finish();
    }
}
