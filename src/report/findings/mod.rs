//! Sentences worked out from a run's figures. None claims a difference that is within noise.

pub mod effects;
pub mod routes;
pub mod sweep;
pub mod winner;

use std::cmp::Reverse;

use itertools::Itertools;

use super::figures::{RateUnit, SpeedDifference, TimedCase, number_with_prefix, times};
use super::names::{Names, workload, workload_key};
use super::text::{group_by, listed};
use crate::case::Flag;
use crate::results::{CaseResult, Limit, Results};
use crate::units::counted;
use routes::Corners;

/// The most sentences about workloads, and the most about crossovers.
const MOST_OF_A_KIND: usize = 3;

/// What the run shows, the main finding first.
pub fn of(results: &Results, names: &Names) -> Vec<String> {
    let timed = TimedCase::all(&results.results);
    let mut workloads = group_by(timed.iter().copied(), |case| workload_key(&case.result.case));
    // The heaviest scene says most about the paths.
    workloads.sort_by_key(|(_, cases)| Reverse(sweep::cubes(&cases[0])));
    let (mut sentences, mut corners) = (Vec::new(), None);
    match workloads.as_slice() {
        [] => return vec!["No case was timed, so there is nothing to compare.".into()],
        [_] if !names.workload_varies() => {
            sentences.push(winner::sentence(&timed, names, None));
            corners = Corners::find(&timed);
            sentences.extend(corners.iter().map(|corners| corners.sentence(names)));
            sentences.extend(highest_rate(&results.results, names));
        }
        all => {
            let ends = [&all[0], &all[all.len() - 1]];
            let shown = if all.len() > MOST_OF_A_KIND { ends.into() } else { Vec::from_iter(all) };
            sentences.extend(shown.into_iter().map(|(_, cases)| {
                winner::sentence(cases, names, Some(workload(&cases[0].result.case)))
            }));
            sentences.extend(crossovers(&timed, names));
        }
    }
    let is_told = |flag: Flag| flag == Flag::Batch && corners.is_some();
    let flags = Flag::ALL.iter().filter(|&&flag| names.varies(flag) && !is_told(flag));
    sentences.extend(flags.flat_map(|&flag| effects::sentences(&timed, flag, names)));
    sentences.extend(copies(&timed, names));
    sentences.extend(limits(&results.results, names));
    sentences
}

/// The highest true rate, if some cases needed a heavier scene to show theirs.
fn highest_rate(results: &[CaseResult], names: &Names) -> Option<String> {
    let (rate, timed) = (RateUnit::for_run(results), TimedCase::all(results));
    let heaviest = timed.iter().map(|case| case.follow_up(results).unwrap_or(*case));
    let rates = heaviest.filter_map(|case| Some((case, rate.of(case)?)));
    let (best, most) = rates.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    let (name, most) = (names.full(best.index), number_with_prefix(most));
    best.result.follow_up.then(|| format!("The top rate is {most} {rate}/s: {name}."))
}

fn crossovers(timed: &[TimedCase], names: &Names) -> Vec<String> {
    let sweeps = sweep::find(timed, names);
    let mut all: Vec<_> = sweeps.iter().flat_map(|sweep| &sweep.crossovers).collect();
    all.sort_by_key(|crossover| Reverse(crossover.passed));
    let mut sentences: Vec<String> =
        all.iter().map(|crossover| crossover.sentence.clone()).collect();
    if sentences.len() > MOST_OF_A_KIND {
        let more = sentences.split_off(MOST_OF_A_KIND - 1).len();
        sentences.push(format!("The page (-o FILE.html) shows {more} more changes of order."));
    } else if sentences.is_empty() && sweeps.iter().any(|sweep| sweep.series.len() > 1) {
        sentences.push("The order of the cases does not clearly change with the count.".into());
    }
    sentences
}

/// How far apart the measurements of one and the same case came out.
fn copies(timed: &[TimedCase], names: &Names) -> Option<String> {
    let same = group_by(timed.iter().copied(), |case| &case.result.case);
    let pairs = same.iter().flat_map(|(_, cases)| {
        cases[1..].iter().map(|copy| (cases[0].index, copy.speedup_over(cases[0])))
    });
    let (index, ratio) = pairs.max_by(|(_, a), (_, b)| {
        let size = |ratio: f64| ratio.ln().abs();
        a.is_distinct().cmp(&b.is_distinct()).then(size(a.median).total_cmp(&size(b.median)))
    })?;
    let factor = ratio.median.max(1.0 / ratio.median);
    Some(match SpeedDifference::of(ratio) {
        SpeedDifference::Unclear => format!(
            "Measuring the same case again changed its time by up to {:.1}%: that is the noise.",
            100.0 * (factor - 1.0)
        ),
        _ => format!(
            "Two measurements of {} differ by {}, so do not trust other differences of that size.",
            names.full(index),
            times(factor)
        ),
    })
}

/// What holds the cases back, where that is known.
fn limits(results: &[CaseResult], names: &Names) -> Option<String> {
    let timed = TimedCase::all(results);
    let kinds = [Limit::Program, Limit::Driver, Limit::Gpu, Limit::Unknown];
    let with =
        |limit: Limit| timed.iter().filter(|case| case.limit(results) == limit).collect_vec();
    let found = kinds.into_iter().filter(|&limit| !with(limit).is_empty()).collect_vec();
    let clauses = found.iter().enumerate().map(|(place, &limit)| {
        let what = if limit == Limit::Unknown { limit.to_string() } else { format!("the {limit}") };
        match with(limit).as_slice() {
            _ if timed.len() == 1 => what,
            _ if found.len() == 1 => format!("{what} in every case"),
            cases if timed.len() <= 3 => {
                let cases = cases.iter().map(|case| names.full(case.index)).collect_vec();
                format!("{what} for {}", listed(&cases))
            }
            cases if place == 0 => format!("{what} in {}", counted(cases.len() as u64, "case")),
            cases => format!("{what} in {}", cases.len()),
        }
    });
    (found != [Limit::Unknown]).then(|| format!("The limit is {}.", listed(&clauses.collect_vec())))
}
