//! Turns what lies between `Begin` and `End` into draws.

use std::ops::Range;

use super::assemble::{assemble, basic};
use crate::dataset::case::Primitive;
use crate::gl::GlPrimitive;

/// Recorded vertices that one draw call can take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordedDraw {
    /// Points, lines or triangles.
    pub primitive: Primitive,
    /// Which vertices.
    pub range: Range<usize>,
}

impl RecordedDraw {
    /// The first vertex, as GL takes it.
    pub fn first(&self) -> i32 {
        self.range.start as i32
    }

    /// How many vertices, as GL takes it.
    pub fn count(&self) -> i32 {
        self.range.len() as i32
    }
}

/// The draws of a recording.
#[derive(Default)]
pub struct DrawList {
    pub draws: Vec<RecordedDraw>,
    /// The draws that nothing more may join.
    closed: usize,
    /// The open primitive and its first word.
    begun: Option<(GlPrimitive, usize)>,
    scratch: Vec<u32>,
}

impl DrawList {
    pub fn begin(&mut self, primitive: GlPrimitive, items: &[u32]) {
        self.begun.get_or_insert((primitive, items.len()));
    }

    /// Makes plain points, lines or triangles of the items since `begin`, of `width` words each.
    pub fn end(&mut self, items: &mut Vec<u32>, width: usize) {
        let Some((begun, start)) = self.begun.take() else { return };
        let (primitive, first) = (basic(begun), start / width);
        let count = items.len() / width - first;
        if let Some(size) = primitive.independent_size().filter(|_| begun == primitive.into()) {
            items.truncate((first + count - count % size) * width);
        } else {
            self.scratch.clear();
            self.scratch.extend(items.drain(start..));
            assemble(begun, count, |at| items.extend(&self.scratch[at * width..][..width]));
        }
        let range = first..items.len() / width;
        match self.draws[self.closed..].last_mut() {
            _ if range.is_empty() => {}
            Some(draw) if draw.primitive == primitive && draw.range.end == first => {
                draw.range.end = range.end;
            }
            _ => self.draws.push(RecordedDraw { primitive, range }),
        }
    }

    pub fn cut(&mut self) {
        self.closed = self.draws.len();
    }

    pub fn clear(&mut self) {
        self.draws.clear();
        (self.closed, self.begun) = (0, None);
    }
}
