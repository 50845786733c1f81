//! What a class can learn from its runs: what was gained, what won where, and where machines
//! disagree about the order. It is for the projector, so it names nobody.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::run_set::{RunKind, RunSet, SetMember};
use crate::dataset::case::{Batching, Flag};
use crate::report::figures::{SpeedDifference, times};
use crate::report::findings::winner;
use crate::report::names::{Names, differences};
use crate::report::palette::mode_color;
use crate::report::text::{group_by, listed, sanitize};
use crate::results::{PRACTICAL_MARGIN, median};
use crate::units::counted;

/// Two cases, each of which is clearly the faster on some machine.
#[derive(Serialize)]
pub struct Disagreement {
    /// The side with more machines first.
    pub sides: [Side; 2],
    /// The machines that timed both and could not tell them apart.
    pub unclear: usize,
    pub sentence: String,
}

#[derive(Serialize)]
pub struct Side {
    case: String,
    color: [u8; 3],
    machines: usize,
}

/// The disagreements between cases that differ in their path or in one flag, the most even first.
pub fn disagreements(set: &RunSet, names: &Names) -> Vec<Disagreement> {
    let cases = &set.cases;
    let pairs = (0..cases.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| {
        let modes_differ = cases[a].case.mode != cases[b].case.mode;
        differences(&cases[a], &cases[b]).take(2).count() + usize::from(modes_differ) == 1
    });
    let mut disagreements: Vec<Disagreement> =
        pairs.filter_map(|pair| disagreement(set, names, pair)).collect();
    disagreements.sort_by_key(|disagreement| Reverse(disagreement.sides[1].machines));
    disagreements
}

fn disagreement(set: &RunSet, names: &Names, (a, b): (usize, usize)) -> Option<Disagreement> {
    let mut sides: [(usize, Vec<&SetMember>); 2] = [(a, Vec::new()), (b, Vec::new())];
    let mut unclear = 0;
    for member in &set.members {
        let (Some(a), Some(b)) = (member.timed[a], member.timed[b]) else { continue };
        match SpeedDifference::of(a.speedup_over(b)) {
            SpeedDifference::Faster => sides[0].1.push(member),
            SpeedDifference::Slower => sides[1].1.push(member),
            SpeedDifference::Unclear => unclear += 1,
        }
    }
    sides.sort_by_key(|(_, members)| Reverse(members.len()));
    let [(first, many), (second, few)] = &sides;
    (!few.is_empty()).then(|| Disagreement {
        sentence: format!(
            "{} is faster on {}, but {} on {}.",
            names.in_workload(*first),
            machines(many),
            names.in_workload(*second),
            machines(few)
        ),
        sides: sides.each_ref().map(|(case, members)| Side {
            case: names.in_workload(*case),
            color: mode_color(&set.cases[*case].case.mode),
            machines: members.len(),
        }),
        unclear,
    })
}

/// Some machines by their number, and by what most of them have in common.
fn machines(members: &[&SetMember]) -> String {
    let mut renderers = group_by(members, |member| member.run.results.gl.name());
    renderers.sort_by_key(|(_, members)| Reverse(members.len()));
    let (count, (renderer, most)) = (counted(members.len() as u64, "machine"), &renderers[0]);
    let renderer = sanitize(renderer);
    if most.len() == members.len() {
        format!("{count} with {renderer}")
    } else if members.iter().all(|member| member.kind().software) {
        format!("{count} (all software)")
    } else if 2 * most.len() > members.len() {
        format!("{count} ({} with {renderer})", most.len())
    } else {
        count
    }
}

/// The findings for a set of several runs, the main one first.
pub fn of(set: &RunSet, names: &Names, disagreements: &[Disagreement]) -> Vec<String> {
    if set.cases.len() == 1 {
        return vec![format!(
            "Only {} was timed, so there is no order to compare.",
            set.base_name()
        )];
    }
    let kinds = set.kinds().into_iter().filter(|&kind| set.of_kind(kind).count() > 1).collect_vec();
    let mut sentences = Vec::new();
    for (place, &kind) in kinds.iter().enumerate() {
        sentences.extend(gain(set, names, kind));
        // These follow on from that sentence, and are about the same machines.
        if place == 0 {
            sentences.extend(merging(set, names, kind));
            sentences.extend(code_and_machine(set, kind));
        }
    }
    sentences.push(winners(set, names));
    sentences.push(match disagreements.len() {
        0 => "No two machines clearly disagree about which of two like cases is faster.".into(),
        some => format!(
            "For {} of cases, the machine decides which one is faster.",
            counted(some as u64, "pair")
        ),
    });
    sentences
}

/// The case with the highest median speed-up.
fn gain(set: &RunSet, names: &Names, kind: RunKind) -> Option<String> {
    // A case that few machines ran would stand for those machines only.
    let common = (0..set.cases.len())
        .filter_map(|case| Some((case, set.typical(case, kind)?)))
        .filter(|&(case, _)| 2 * set.speedups(case, kind).count() > set.of_kind(kind).count());
    let (case, typical) = common.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
    let (least, most) = set.speedups(case, kind).minmax().into_option()?;
    let base = set.base_name();
    if typical < PRACTICAL_MARGIN {
        return Some(format!("On {kind}, no case is typically faster than {base}."));
    }
    Some(format!(
        "On {kind}, {} is typically {} as fast as {base} ({} to {} on {}).",
        names.in_workload(case),
        times(typical),
        times(least),
        times(most),
        counted(set.speedups(case, kind).count() as u64, "machine"),
    ))
}

/// The paths that gain least and most from merging.
fn merging(set: &RunSet, names: &Names, kind: RunKind) -> Option<String> {
    let cases = &set.cases;
    let with = |batch: Batching| cases.iter().positions(move |result| result.case.batch == batch);
    let pairs =
        with(Batching::PerObject).cartesian_product(with(Batching::Merged)).filter(|&(a, b)| {
            cases[a].case.mode == cases[b].case.mode
                && differences(&cases[a], &cases[b]).eq([Flag::Batch])
        });
    let gains = pairs.filter_map(|(a, b)| {
        let gain = |member: &SetMember| Some(member.timed[b]?.speedup_over(member.timed[a]?).value);
        Some((median(set.of_kind(kind).filter_map(gain))?, a))
    });
    let (least, most) = gains.minmax().into_option()?;
    let ends =
        [most, least].map(|(gain, case)| format!("{} {} as fast", names.row(case), times(gain)));
    let ends = ends.iter().dedup().join(", and ");
    Some(format!("On those machines, merging the objects typically makes {ends}."))
}

/// How much the code matters, beside how much the machine does.
fn code_and_machine(set: &RunSet, kind: RunKind) -> Option<String> {
    let span = |times: Vec<f64>| times.into_iter().minmax().into_option().map(|(a, b)| b / a);
    let own = |member: &SetMember| span(member.cases().iter().map(|c| c.frame_ms.value).collect());
    let by_code = median(set.of_kind(kind).filter_map(own))?;
    let base_ms = set.of_kind(kind).filter_map(|m| Some(m.timed[set.base]?.frame_ms.value));
    let (by_code, by_machine) = (times(by_code), times(span(base_ms.collect())?));
    Some(format!(
        "The way of drawing changes the frame time by about {by_code} on one machine. The choice \
         of machine changes it by up to {by_machine}, for {}.",
        set.base_name()
    ))
}

fn winners(set: &RunSet, names: &Names) -> String {
    const MOST_WINNERS: usize = 3;
    let winners = set.members.iter().filter_map(|member| winner::clear(&member.cases()));
    let mut tally = group_by(winners, |case| case.index);
    tally.sort_by_key(|(_, wins)| Reverse(wins.len()));
    let (decided, all) = (tally.iter().map(|(_, wins)| wins.len()).sum(), set.members.len());
    let shown = if tally.len() > MOST_WINNERS + 1 { MOST_WINNERS } else { tally.len() };
    let rest: usize = tally.split_off(shown).iter().map(|(_, wins)| wins.len()).sum();
    let named = tally.iter().map(|(case, wins)| (names.in_workload(*case), wins.len()));
    let wins = named.chain((rest > 0).then(|| ("other cases".into(), rest)));
    let wins: Vec<String> = wins.map(|(case, count)| format!("{case} on {count}")).collect();
    match decided {
        0usize => format!("None of the {all} machines has a clear winner."),
        _ => format!("There is a clear winner on {decided} of {all} machines: {}.", listed(&wins)),
    }
}
