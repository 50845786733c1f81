//! What a cohort shows: who won where, and where machines disagree about the order.

use std::cmp::Reverse;

use serde::Serialize;

use super::cohort::{Cohort, Member};
use crate::palette::mode_color;
use crate::report::figures::{Verdict, times};
use crate::report::findings::winner;
use crate::report::names::{Names, differences};
use crate::report::text::{gathered, listed, sanitize};
use crate::units::counted;

/// Two cases, each of which is clearly the faster on some machine.
#[derive(Serialize)]
pub struct Dispute {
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

/// The disputes between cases that differ in their path or in one flag, the most even first.
pub fn disputes(cohort: &Cohort, names: &Names) -> Vec<Dispute> {
    let cases = &cohort.cases;
    let pairs = (0..cases.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| {
        let modes_differ = cases[a].case.mode != cases[b].case.mode;
        differences(&cases[a], &cases[b]).take(2).count() + usize::from(modes_differ) == 1
    });
    let mut disputes: Vec<Dispute> =
        pairs.filter_map(|pair| dispute(cohort, names, pair)).collect();
    disputes.sort_by_key(|dispute| Reverse(dispute.sides[1].machines));
    disputes
}

fn dispute(cohort: &Cohort, names: &Names, (a, b): (usize, usize)) -> Option<Dispute> {
    let mut sides: [(usize, Vec<&Member>); 2] = [(a, Vec::new()), (b, Vec::new())];
    let mut unclear = 0;
    for member in &cohort.members {
        let (Some(a), Some(b)) = (member.timed[a], member.timed[b]) else { continue };
        match Verdict::of(a.speedup_over(b)) {
            Verdict::Faster => sides[0].1.push(member),
            Verdict::Slower => sides[1].1.push(member),
            Verdict::Unclear => unclear += 1,
        }
    }
    sides.sort_by_key(|(_, members)| Reverse(members.len()));
    let [(first, many), (second, few)] = &sides;
    (!few.is_empty()).then(|| Dispute {
        sentence: format!(
            "{} is faster on {}, but {} on {}.",
            names.in_workload(*first),
            machines(many),
            names.in_workload(*second),
            machines(few)
        ),
        sides: sides.each_ref().map(|(case, members)| Side {
            case: names.in_workload(*case),
            color: mode_color(&cohort.cases[*case].case.mode),
            machines: members.len(),
        }),
        unclear,
    })
}

/// A few machines by name; more by their number, and by their renderers if those are few.
fn machines(members: &[&Member]) -> String {
    let names: Vec<String> = members.iter().map(|member| member.run.name.clone()).collect();
    let mut renderers = gathered(members, |member| &member.run.results.gl.renderer);
    renderers.sort_by_key(|(_, members)| Reverse(members.len()));
    let count = counted(members.len() as u64, "machine");
    match (members.len(), &renderers[0]) {
        (..=3, _) => listed(&names),
        _ if members.iter().all(|member| member.is_software()) => format!("{count} (all software)"),
        (all, (renderer, most)) if 2 * most.len() > all => {
            format!("{count} ({} with {})", most.len(), sanitize(renderer))
        }
        _ => count,
    }
}

/// The findings for a cohort of several runs, short of the disputes themselves.
pub fn findings(cohort: &Cohort, names: &Names, disputes: &[Dispute]) -> Vec<String> {
    let base = names.in_workload(cohort.base);
    if cohort.cases.len() == 1 {
        return vec![format!("Only {base} was timed, so there is no order to compare.")];
    }
    let mut sentences = vec![winners(cohort, names)];
    for (software, kind) in [(false, "GPU"), (true, "software renderer")] {
        let all = cohort.members.iter().filter(|member| member.is_software() == software).count();
        // A case that few machines ran would stand for those machines only.
        let common = (0..cohort.cases.len())
            .filter_map(|case| Some((case, cohort.typical(case, software)?)))
            .filter(|(case, typical)| *case != cohort.base && 2 * typical.samples > all);
        let best = common.max_by(|(_, a), (_, b)| a.median.total_cmp(&b.median));
        sentences.extend(best.filter(|_| all > 1).map(|(case, typical)| {
            format!(
                "On {kind}s, the highest median speed-up over {base} is {}, for {} ({}).",
                times(typical.median),
                names.in_workload(case),
                counted(typical.samples as u64, "machine"),
            )
        }));
    }
    sentences.push(match disputes.len() {
        0 => "No two machines clearly disagree about the order of two cases that differ in their \
              path or in one flag."
            .into(),
        some => format!(
            "For {} of cases, which is the faster depends on the machine.",
            counted(some as u64, "pair")
        ),
    });
    sentences
}

fn winners(cohort: &Cohort, names: &Names) -> String {
    const MOST_WINNERS: usize = 3;
    let winners = cohort.members.iter().filter_map(|member| winner::clear(&member.cases()));
    let mut tally = gathered(winners, |case| case.index);
    tally.sort_by_key(|(_, wins)| Reverse(wins.len()));
    let (decided, all) = (tally.iter().map(|(_, wins)| wins.len()).sum(), cohort.members.len());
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
