//! Two runs in a terminal, case by case.

use super::class::likeness::{Conditions, Likeness};
use super::collection::Run;
use super::figures::{NOISE_MARK, Timed, Verdict, marked_times, number, spread};
use super::grid::{self, Grid, Row};
use super::layout::{BOLD, CAUTION, DIM, PLAIN, paragraph, table};
use super::names::{Names, workload};
use super::overview;
use super::text::{listed, listed_briefly, unique};
use crate::results::{CaseResult, Estimate};
use crate::units::counted;

/// One case's result in each run that has it.
type Pair<'a> = [Option<&'a CaseResult>; 2];

pub fn render(before: &Run, after: &Run) -> String {
    let pairs = paired(&before.results.results, &after.results.results);
    let cases: Vec<CaseResult> = pairs.iter().filter_map(|[a, b]| a.or(*b).cloned()).collect();
    let names = Names::new(&cases);
    let conditions = [before, after].map(|run| Conditions::of(&run.results));
    let alike = conditions[0] == conditions[1];
    let changes: Vec<Option<Estimate>> = (pairs.iter())
        .map(|pair| both_timed(pair).filter(|_| alike))
        .map(|both| both.map(|[before, after]| before.frame_ms.divided_by(after.frame_ms)))
        .collect();

    let mut text = String::new();
    for ((lead, run), conditions) in
        [("before: ", before), ("after:  ", after)].into_iter().zip(conditions)
    {
        let results = &run.results;
        text += &paragraph(lead, &format!("{} · {}", run.name, overview::renderer(results)), BOLD);
        let mut facts = vec![format!("{} context", results.gl.api)];
        let workloads = unique(results.results.iter().map(|result| workload(&result.case)));
        facts.push(listed_briefly(&workloads, 4));
        facts.extend(conditions.facts());
        facts.extend(Names::new(&results.results).constants());
        text += &paragraph("        ", &facts.join(" · "), PLAIN);
    }
    text += &format!("\n{}\n", table(&comparison(&pairs, &cases, &names, &changes)));
    let legend = format!(
        "Change is the time before over the time after, so above 1 is faster; {NOISE_MARK} marks \
         one within noise. A machine drifts between runs by more than the intervals show. The \
         speed-ups, each within its own run and against the first row that both timed with the \
         same mesh and count, are steadier."
    );
    text += &paragraph("", &legend, DIM);
    text += "\n";
    text += &paragraph("• ", &outcome(&changes, alike), PLAIN);
    if before.results.gl.renderer != after.results.gl.renderer {
        text += &paragraph("• ", "The runs used different renderers.", PLAIN);
    }
    let [first, second] = [before, after].map(|run| overview::warnings(&run.results));
    for warning in unique(first.iter().chain(&second)) {
        let lead = match (first.contains(warning), second.contains(warning)) {
            (true, true) => "! both: ",
            (true, false) => "! before: ",
            (false, _) => "! after: ",
        };
        text += &paragraph(lead, warning, CAUTION);
    }
    text
}

/// Matches like cases, and the second of two copies with the second.
fn paired<'a>(before: &'a [CaseResult], after: &'a [CaseResult]) -> Vec<Pair<'a>> {
    let mut pairs: Vec<Pair> = before.iter().map(|result| [Some(result), None]).collect();
    for result in after {
        // A case that did not run has no model size to tell it from its like.
        let like = |other: &CaseResult| match other.per_frame.and(result.per_frame) {
            Some(_) => Likeness::of(other) == Likeness::of(result),
            None => other.case == result.case,
        };
        match pairs.iter_mut().find(|[a, b]| b.is_none() && a.is_some_and(like)) {
            Some([_, slot]) => *slot = Some(result),
            None => pairs.push([None, Some(result)]),
        }
    }
    pairs
}

fn both_timed<'a>([before, after]: &Pair<'a>) -> Option<[Timed<'a>; 2]> {
    Some([Timed::new(0, (*before)?)?, Timed::new(0, (*after)?)?])
}

fn comparison(
    pairs: &[Pair],
    cases: &[CaseResult],
    names: &Names,
    changes: &[Option<Estimate>],
) -> Grid {
    let columns = [
        ["before", "ms"],
        ["", ""],
        ["after", "ms"],
        ["", ""],
        ["", "change"],
        ["speed-up", "before"],
        ["speed-up", "after"],
    ];
    let ratio = |ratio: Estimate| marked_times(ratio.median, ratio.is_distinct());
    Grid::new(columns.map(|heading| heading.map(String::from)).into(), names, |at| {
        let timed = pairs[at].map(|result| Timed::new(at, result?));
        let mut cells = Vec::new();
        for (result, timed) in pairs[at].iter().zip(timed) {
            cells.extend(match timed {
                Some(case) => [number(case.frame_ms.median), spread(case.frame_ms)],
                None => [result.map_or("not run".into(), grid::status), String::new()],
            });
        }
        cells.push(changes[at].map(ratio).unwrap_or_default());
        let peers =
            (0..pairs.len()).filter(|&peer| cases[peer].case.same_workload(&cases[at].case));
        let base = peers.filter_map(|peer| Some((peer, both_timed(&pairs[peer])?))).next();
        cells.extend([0, 1].map(|run| match (base, timed[run]) {
            (Some((place, _)), _) if place == at => "base".into(),
            (Some((_, base)), Some(case)) => ratio(case.speedup_over(base[run])),
            _ => String::new(),
        }));
        Row::new(names.row(at), &cases[at], cells)
    })
}

fn outcome(changes: &[Option<Estimate>], alike: bool) -> String {
    let verdicts: Vec<Verdict> = changes.iter().flatten().copied().map(Verdict::of).collect();
    if !alike {
        return "The two runs' settings differ, so their times are not compared.".into();
    }
    if verdicts.is_empty() {
        return "No case was timed in both runs, so there is nothing to compare.".into();
    }
    let kinds = [
        (Verdict::Faster, "got faster"),
        (Verdict::Slower, "got slower"),
        (Verdict::Unclear, "stayed within noise"),
    ];
    let tally = kinds.into_iter().filter_map(|(verdict, words)| {
        let count = verdicts.iter().filter(|&&other| other == verdict).count();
        (count > 0).then(|| format!("{count} {words}"))
    });
    let compared = counted(verdicts.len() as u64, "case");
    format!("Of the {compared} that both runs timed, {}.", listed(&tally.collect::<Vec<_>>()))
}
