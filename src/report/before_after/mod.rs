//! Two runs, case by case.

mod own_paths;

use itertools::Itertools;
use serde::Serialize;

use super::collection::{Collection, NamedRun};
use super::conditions::{CaseKey, RunConditions};
use super::figures::{NOISE_MARK, SpeedDifference, TimedCase, marked_times, number, spread};
use super::layout::{BOLD, CAUTION, DIM, PLAIN, TextLayout};
use super::names::{Names, workloads};
use super::table::{CaseTable, Priority, TableColumn, TableRow};
use super::text::listed;
use super::{columns, overview};
use crate::dataset::case::{Batching, Case, ModeName};
use crate::results::{CaseResult, Estimate, Results};
use crate::units::counted;
use own_paths::{PathVersions, path_change};

const LEGEND: &str = "A change above 1 means faster. A machine's speed drifts between runs, so the \
    speed-ups within each run are more reliable than the change.";

/// One case's result in each run that has it.
type Pair<'a> = [Option<&'a CaseResult>; 2];

/// What the terminal and the page both say of two runs.
#[derive(Serialize)]
pub struct BeforeAfter {
    /// Before, then after.
    runs: [RunHeading; 2],
    table: CaseTable,
    legend: Vec<String>,
    findings: Vec<String>,
    own_paths: Vec<PathVersions>,
    /// Each after the run that it is about, or `both`.
    warnings: Vec<(&'static str, String)>,
    verified: bool,
    other_method: Option<String>,
}

#[derive(Serialize)]
struct RunHeading {
    name: String,
    renderer: String,
    facts: String,
}

impl BeforeAfter {
    pub fn new(files: &Collection, pair: [&NamedRun; 2]) -> Self {
        let runs = pair.map(|run| files.with_base(run));
        let [before, after] = runs.each_ref().map(|run| &run.results);
        let pairs = paired(before, after);
        let cases: Vec<CaseResult> = pairs.iter().filter_map(example).cloned().collect();
        let obstacle = why_not_compared(pair);
        let changes: Vec<Option<Estimate>> = (pairs.iter())
            .map(|pair| both_timed(pair).filter(|_| obstacle.is_none()))
            .map(|both| both.map(|[before, after]| before.frame_ms.divided_by(after.frame_ms)))
            .collect();
        let table = comparison(&pairs, &cases, &Names::new(&cases), &changes);

        let mut legend = vec![LEGEND.to_string()];
        if table.rows().flat_map(|row| &row.cells).any(|cell| cell.ends_with(NOISE_MARK)) {
            legend.push(columns::noise_note());
        }
        let paths = before.own_paths.iter().chain(&after.own_paths).map(|path| &path.name);
        let paths = paths.unique().collect_vec();
        let of_path = |name: &&ModeName| path_change(name, [before, after], &pairs, &changes);
        let mut findings = paths.iter().map(of_path).collect_vec();
        findings.push(obstacle.map_or_else(|| tally(&changes), String::from));
        findings.extend(differences(before, after));
        Self {
            runs: runs.each_ref().map(RunHeading::of),
            table,
            legend,
            findings,
            own_paths: paths.iter().map(|name| PathVersions::of(name, before, after)).collect(),
            warnings: warnings(before, after),
            verified: before.settings.verify && after.settings.verify,
            other_method: before.method.note().or(after.method.note()),
        }
    }

    pub fn for_terminal(&self, layout: TextLayout) -> String {
        let mut text = String::new();
        for (lead, run) in ["before: ", "after:  "].into_iter().zip(&self.runs) {
            text += &layout.paragraph(lead, &format!("{} · {}", run.name, run.renderer), BOLD);
            text += &layout.paragraph("        ", &run.facts, PLAIN);
        }
        text += &format!("\n{}\n", layout.table(&self.table));
        text += &format!("{}\n", layout.list("", &self.legend, DIM));
        text += &layout.list("• ", &self.findings, PLAIN);
        for (run, warning) in &self.warnings {
            text += &layout.paragraph(&format!("! {run}: "), warning, CAUTION);
        }
        let faults = self.own_paths.iter().filter_map(PathVersions::fault_that_stays);
        text.extend(faults.map(|fault| format!("\n{}", fault.for_terminal(layout))));
        text
    }
}

impl RunHeading {
    fn of(run: &NamedRun) -> Self {
        let results = &run.results;
        let mut facts = vec![format!("{} context", results.gl.api), workloads(&results.results)];
        facts.extend(RunConditions::of(results).facts());
        facts.extend(Names::new(&results.results).constants());
        Self {
            name: run.name.clone(),
            renderer: overview::renderer(results),
            facts: facts.join(" · "),
        }
    }
}

/// On one computer, a change of `--raster` or `--size` is the experiment. With another computer as
/// well, nobody could say what made the difference.
fn why_not_compared([before, after]: [&NamedRun; 2]) -> Option<&'static str> {
    let [first, second] = [before, after].map(|run| RunConditions::of(&run.results));
    if before.results.method != after.results.method {
        Some("The two runs were timed by different methods, so their times are not compared.")
    } else if first != second
        && !(before.is_from_computer_of(after) && first.differ_only_in_pixels(second))
    {
        Some("The two runs' settings differ, so their times are not compared.")
    } else if before.identical.is_some() {
        Some("The two files hold the very same measurements, so there is no change to show.")
    } else {
        None
    }
}

/// What a change may come from, apart from the cases themselves.
fn differences(before: &Results, after: &Results) -> Vec<String> {
    let (first, second) = (&before.settings, &after.settings);
    let mut sentences = Vec::new();
    // Cases with a value of their own are paired by it, so it has not changed.
    let own = first.pixels.first().copied().unwrap_or_default();
    if first.raster != second.raster && own.raster.is_none() {
        sentences.push(format!(
            "The raster went from {} to {}. A case that is much faster with it off spends its time on \
             filling pixels.",
            first.raster, second.raster
        ));
    }
    if first.size != second.size && own.size.is_none() {
        sentences.push(format!(
            "The size went from {} to {}. A case that is much faster at the smaller size spends its \
             time on filling pixels.",
            first.size, second.size
        ));
    }
    if before.gl.renderer != after.gl.renderer {
        sentences.push("The runs used different renderers.".into());
    }
    sentences
}

fn warnings(before: &Results, after: &Results) -> Vec<(&'static str, String)> {
    let [first, second] = [before, after].map(overview::warnings);
    let whose = |warning: &String| match (first.contains(warning), second.contains(warning)) {
        (true, true) => "both",
        (true, false) => "before",
        (false, _) => "after",
    };
    first.iter().chain(&second).unique().map(|warning| (whose(warning), warning.clone())).collect()
}

/// Matches like cases, and the second of two copies with the second.
fn paired<'a>(before: &'a Results, after: &'a Results) -> Vec<Pair<'a>> {
    // Without a list of batches, an own path's batch is what its code does, and an edit may change it.
    let chooses_batch = |mode: &ModeName| {
        [before, after].into_iter().all(|run| {
            let cases = run.own_path(mode).map(|path| run.cases_of(path));
            cases.is_some_and(|cases| cases.map(|it| without_batch(&it.case)).all_unique())
        })
    };
    let mut pairs: Vec<Pair> = before.results.iter().map(|result| [Some(result), None]).collect();
    for result in &after.results {
        let any_batch = chooses_batch(&result.case.mode);
        // A case that did not run has no model size to tell it from its like.
        let like = |other: &CaseResult| match other.per_frame.and(result.per_frame) {
            _ if any_batch => without_batch(&other.case) == without_batch(&result.case),
            Some(_) => CaseKey::of(other) == CaseKey::of(result),
            None => other.case == result.case,
        };
        match pairs.iter_mut().find(|[a, b]| b.is_none() && a.is_some_and(like)) {
            Some([_, slot]) => *slot = Some(result),
            None => pairs.push([None, Some(result)]),
        }
    }
    pairs
}

fn without_batch(case: &Case) -> Case {
    Case { batch: Batching::default(), ..case.clone() }
}

/// The case that stands for a pair. One that went wrong has no known batch.
fn example<'a>(pair: &Pair<'a>) -> Option<&'a CaseResult> {
    pair.iter().flatten().copied().find_or_first(|result| !result.status().is_fault())
}

fn both_timed<'a>([before, after]: &Pair<'a>) -> Option<[TimedCase<'a>; 2]> {
    Some([TimedCase::new(0, (*before)?)?, TimedCase::new(0, (*after)?)?])
}

fn comparison(
    pairs: &[Pair],
    cases: &[CaseResult],
    names: &Names,
    changes: &[Option<Estimate>],
) -> CaseTable {
    let headings = [
        ("before", "ms", Priority::Always),
        ("", "95%", Priority::Low),
        ("after", "ms", Priority::Always),
        ("", "95%", Priority::Low),
        ("", "change", Priority::Always),
        ("speed-up", "before", Priority::High),
        ("speed-up", "after", Priority::High),
    ];
    let ratio = |ratio: Estimate| marked_times(ratio.value, ratio.is_distinct());
    CaseTable::new(
        headings.map(|(top, bottom, priority)| TableColumn::new(top, bottom, priority)).into(),
        names,
        |at| {
            let timed = pairs[at].map(|result| TimedCase::new(at, result?));
            let mut cells = Vec::new();
            for (result, timed) in pairs[at].iter().zip(timed) {
                cells.extend(match timed {
                    Some(case) => [number(case.frame_ms.value), spread(case.frame_ms)],
                    None => [result.map_or("not run".into(), columns::status), String::new()],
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
            let later = timed[1].map(|case| case.result.case.batch);
            let name = match later.filter(|&batch| batch != cases[at].case.batch) {
                Some(batch) => format!("{}, now {}", names.row(at), batch.name()),
                None => names.row(at).into(),
            };
            TableRow::new(&name, &cases[at], cells)
        },
    )
}

fn tally(changes: &[Option<Estimate>]) -> String {
    let differences: Vec<SpeedDifference> =
        changes.iter().flatten().copied().map(SpeedDifference::of).collect();
    if differences.is_empty() {
        return "No case was timed in both runs, so there is nothing to compare.".into();
    }
    let kinds = [
        (SpeedDifference::Faster, "got faster"),
        (SpeedDifference::Slower, "got slower"),
        (SpeedDifference::Unclear, "changed too little to be sure"),
    ];
    let counts = kinds.into_iter().filter_map(|(difference, words)| {
        let count = differences.iter().filter(|&&other| other == difference).count();
        (count > 0).then(|| format!("{count} {words}"))
    });
    let compared = counted(differences.len() as u64, "case");
    format!("Of the {compared} that both runs timed, {}.", listed(&counts.collect::<Vec<_>>()))
}
