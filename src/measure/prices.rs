//! Prices from the samples of pairs of cases. A price is worked out in each round by itself, so
//! that the machine's drift reaches both of its cases alike.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::FrameTimes;
use super::entry::Entry;
use crate::dataset::case::{Raster, Size};
use crate::gl::Totals;
use crate::results::{Counts, Driver, Estimate, Item, Price, Processor, TimeKind, median};

/// The part of its time by which a case may be off in every round alike, for example because of
/// where its data lies in memory. Rounds cannot show that, and a difference magnifies it.
const LASTING_ERROR: f64 = 0.02;

/// An item, and the places among a run's entries of the case with fewer and the case with more.
pub type Pair = (Item, [usize; 2]);

/// A figure for each round, by the round's number.
type ByRound = BTreeMap<u32, f64>;

/// Under this share of the other case's time, it does not matter what a case waits for.
const NEGLIGIBLE: f64 = 0.05;

/// How often a frame with these calls does each item.
pub fn counts(totals: Totals, has_fence: bool, size: Size, raster: Raster) -> Counts {
    let pixels = u64::from(size.width) * u64::from(size.height);
    let first_uniforms = totals.uniform_changes.min(totals.draw_calls);
    let counts = [
        (Item::VertexCall, totals.vertex_calls),
        (Item::Draw, totals.draw_calls),
        (Item::Uniform, first_uniforms),
        (Item::SecondUniform, totals.uniform_changes - first_uniforms),
        (Item::Buffer, totals.buffer_changes),
        (Item::Vao, totals.vao_changes),
        (Item::Texture, totals.texture_changes),
        (Item::Program, totals.program_changes),
        (Item::Upload, totals.uploads),
        (Item::Byte, totals.upload_bytes + totals.array_bytes),
        (Item::Fence, has_fence.into()),
        (Item::Triangle, totals.triangles),
        (Item::Pixel, if raster == Raster::On { pixels } else { 0 }),
    ];
    counts.into_iter().filter(|&(_, count)| count > 0).collect()
}

/// The price of each pair's item. The pairs must be in the working order of their items.
pub fn of_pairs(pairs: &[Pair], entries: &[Entry], driver: &Driver) -> Vec<Price> {
    let mut found: Vec<(Price, ByRound)> = Vec::new();
    for &(item, cases) in pairs {
        let both = cases.map(|case| &entries[case]);
        let counts = both.map(|entry| &entry.result.counts);
        let extra = |item| {
            let [fewer, more] = counts.map(|it| *it.get(&item).unwrap_or(&0) as f64);
            more - fewer
        };
        let time = what_to_subtract(item, both, driver);
        let is_taken_off =
            |other: Item| item.takes_off(other, driver.software) && extra(other) != 0.0;
        let others = found.iter().filter(|(other, _)| is_taken_off(other.item));
        let others = others.collect_vec();
        let [fewer, more] = both.map(|entry| times_ms(entry, time));
        // Frames that wait for the CPU say nothing of what the GPU costs.
        let is_shown =
            item.processor() == Processor::Cpu || driver.software || both[1].waits_for_gpu();
        let in_round = |(round, more_ms): (&u32, &f64)| {
            let others = others.iter().map(|(other, ns)| Some(ns.get(round)? * extra(other.item)));
            let own_ns = 1e6 * (more_ms - fewer.get(round)?) - others.sum::<Option<f64>>()?;
            (extra(item) > 0.0 && is_shown).then(|| (*round, own_ns / extra(item)))
        };
        let rounds: ByRound = more.iter().filter_map(in_round).collect();
        let lasting_ns =
            1e6 * LASTING_ERROR * median(more.into_values()).unwrap_or(0.0) / extra(item);
        let ns = Estimate::of_differences(rounds.values().copied(), lasting_ns);
        found.push((Price { item, cases, time, ns }, rounds));
    }
    found.into_iter().map(|(price, _)| price).sorted_by_key(|price| price.item).collect()
}

/// The time in which a pair's difference is the item's work alone.
fn what_to_subtract(item: Item, both: [&Entry; 2], driver: &Driver) -> TimeKind {
    // A software renderer has no GPU. A browser's driver works after the submit time has ended.
    let submit_is_cpu_time = !driver.software && !driver.api.is_webgl();
    let frame_ms = |entry: &Entry| FrameTimes::typical(entry.times()).map_or(0.0, |it| it.frame_ms);
    let matters = |entry: &Entry| frame_ms(entry) > NEGLIGIBLE * frame_ms(both[1]);
    let waits_for_gpu = both.into_iter().any(|entry| matters(entry) && entry.waits_for_gpu());
    match item.processor() {
        Processor::Cpu if submit_is_cpu_time && waits_for_gpu => TimeKind::Submit,
        _ => TimeKind::Frame,
    }
}

fn times_ms(entry: &Entry, time: TimeKind) -> ByRound {
    let ms =
        |times: FrameTimes| if time == TimeKind::Submit { times.submit_ms } else { times.frame_ms };
    entry.samples.iter().map(|&(round, times)| (round, ms(times))).collect()
}
