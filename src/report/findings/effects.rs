//! What changing one flag did, from the pairs of cases that differ in nothing else.

use itertools::Itertools;

use super::winner::Lead;
use crate::report::figures::{TimedCase, times};
use crate::report::names::{Names, WORKLOAD_FLAGS, assignment, differences};
use crate::report::text::group_by;
use crate::results::{Estimate, PRACTICAL_MARGIN};

/// The one option in which a case differs from another of its mode, and the case's `option=value`.
fn only_change(from: TimedCase, to: TimedCase) -> Option<(&'static str, String)> {
    let (old, new) = (&from.result.case, &to.result.case);
    let flags =
        differences(from.result, to.result).map(|flag| (flag.into(), assignment(&new.get(flag))));
    let size = new.pixels.size.filter(|_| new.pixels.size != old.pixels.size);
    let raster = new.pixels.raster.filter(|_| new.pixels.raster != old.pixels.raster);
    let changes = (flags.chain(size.map(|size| ("size", format!("size={size}")))))
        .chain(raster.map(|raster| ("raster", format!("raster={raster}"))));
    // Another workload is other work, not the same work done faster.
    let is_same_work = WORKLOAD_FLAGS.iter().all(|&flag| old.get(flag) == new.get(flag));
    (old.mode == new.mode && is_same_work).then(|| changes.exactly_one().ok())?
}

/// How far a ratio is from 1, as a factor.
fn size(ratio: Estimate) -> f64 {
    ratio.value.max(1.0 / ratio.value)
}

/// For each option that varies, the largest change that it made. The largest of those comes first.
pub fn of_flags(timed: &[TimedCase], lead: &Lead, names: &Names) -> Vec<String> {
    // If the first finding is about an option, it has said the most that there is to say of it.
    let told = lead.other.and_then(|other| only_change(other, lead.subject)).map(|it| it.0);
    let pairs = timed.iter().copied().array_combinations().filter_map(|[from, to]| {
        let (option, change) = only_change(from, to).filter(|it| Some(it.0) != told)?;
        Some((option, change, from.index, to.speedup_over(from)))
    });
    let sentences = group_by(pairs, |pair| pair.0).into_iter().map(|(option, pairs)| {
        let sure = pairs.into_iter().filter(|(.., ratio)| ratio.is_distinct());
        let Some((_, change, from, ratio)) = sure.max_by(|a, b| size(a.3).total_cmp(&size(b.3)))
        else {
            return (1.0, format!("This run cannot tell whether --{option} changes the time."));
        };
        let (name, factor) = (names.full(from), times(size(ratio)));
        let speed = if ratio.value > 1.0 { "fast" } else { "slow" };
        (size(ratio), format!("With {change}, {name} becomes {factor} as {speed}."))
    });
    sentences.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, sentence)| sentence).collect()
}

/// How far apart the measurements of one and the same case came out.
pub fn of_copies(timed: &[TimedCase], names: &Names) -> Option<String> {
    let same = group_by(timed.iter().copied(), |case| &case.result.case);
    let pairs = same.iter().flat_map(|(_, cases)| {
        cases[1..].iter().map(|copy| (cases[0].index, size(copy.speedup_over(cases[0]))))
    });
    let (index, factor) = pairs.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let gap = match factor {
        ..PRACTICAL_MARGIN => format!("{:.1}%", 100.0 * (factor - 1.0)),
        _ => times(factor),
    };
    Some(format!("Two measurements of {} differ by {gap}: that is the noise.", names.full(index)))
}
