//! What one call, byte, triangle or pixel costs on a machine. `docs/costs.md` is the manual.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Estimate;

/// Something that a frame does many times, and that has a price.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Item {
    /// A `glVertex`, `glColor` or the like.
    VertexCall,
    /// A draw with nothing changed before it.
    Draw,
    /// A new value for a uniform; in the fixed pipeline, a new matrix.
    Uniform,
    /// The same before a draw that has one already. The driver passes them on together.
    SecondUniform,
    /// Pointing the arrays at another buffer.
    Buffer,
    /// Binding a vertex array object.
    Vao,
    /// Binding a texture.
    Texture,
    /// Using another program.
    Program,
    /// Putting data into a buffer, without the bytes themselves.
    Upload,
    /// One byte of an upload, or of an array that a draw reads from the program's memory.
    Byte,
    /// The fence with which a frame that sends data waits for an earlier one.
    Fence,
    /// A triangle that fills no pixel.
    Triangle,
    /// A pixel of a picture that the block of cubes is drawn into.
    Pixel,
}

/// Which processor does some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Processor {
    /// The CPU: the program and the driver.
    Cpu,
    /// The GPU, or what a software renderer does in its place.
    Gpu,
}

impl Item {
    /// The order in which prices are worked out.
    pub const IN_WORKING_ORDER: [Self; 13] = {
        use Item::*;
        [
            Triangle,
            Pixel,
            Fence,
            Byte,
            Draw,
            Uniform,
            SecondUniform,
            VertexCall,
            Buffer,
            Vao,
            Texture,
            Program,
            Upload,
        ]
    };

    /// Whether the cost of `other` is taken off, if this item's two cases also differ in that. A GPU
    /// works beside the CPU, so only on a software renderer does one add to the time of the other.
    pub fn takes_off(self, other: Self, software: bool) -> bool {
        let mut earlier = Self::IN_WORKING_ORDER.into_iter().take_while(|&item| item != self);
        earlier.any(|item| item == other) && (software || other.processor() == self.processor())
    }

    /// Which processor pays for it.
    pub fn processor(self) -> Processor {
        if matches!(self, Self::Triangle | Self::Pixel) { Processor::Gpu } else { Processor::Cpu }
    }
}

/// How often a frame does each item, without those that it never does.
pub type Counts = BTreeMap<Item, u64>;

/// Which of two cases' times a price is the difference of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum TimeKind {
    /// The frame times.
    Frame,
    /// The submit times, because the GPU held up the frames.
    Submit,
    /// Method 3's times of drawing a scene once, from frames that drew it many times.
    Scene,
}

/// What one item costs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Price {
    /// What it is the price of.
    pub item: Item,
    /// The places in the run of the case with fewer of the item, and of the one with more.
    pub cases: [usize; 2],
    /// Which of their times were taken.
    pub time: TimeKind,
    /// Nanoseconds for one. Noise can make them negative. `None` if there is no round in which
    /// both cases were timed, or if they have equally many.
    pub ns: Option<Estimate>,
}

impl Price {
    /// The nanoseconds, if their whole interval is above 0.
    pub fn distinct_ns(&self) -> Option<Estimate> {
        self.ns.filter(|ns| ns.samples > 1 && ns.low > 0.0)
    }
}

/// The milliseconds of a frame's items on one processor. A price without a figure counts as 0.
pub fn cost_ms(prices: &[Price], counts: &Counts, processor: Processor) -> f64 {
    let own = prices.iter().filter(|price| price.item.processor() == processor);
    let ns = |price: &Price| Some(price.distinct_ns()?.value * *counts.get(&price.item)? as f64);
    own.filter_map(ns).sum::<f64>() / 1e6
}
