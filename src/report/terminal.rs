//! One run as a terminal shows it.

use super::curves::Curves;
use super::figures::TimedCase;
use super::findings::corners::Corners;
use super::layout::{BOLD, CAUTION, DIM, PLAIN, TextLayout};
use super::names::Names;
use super::own_paths::Judgement;
use super::prices::{self, PriceTable};
use super::{columns, findings, overview};
use crate::results::{CaseResult, Results};

/// More rows than this leave no room for the findings on a screen of 24 lines.
const MOST_ROWS_IN_A_LIST: usize = 8;
const MORE_NOTE: &str = "--details shows more.";

/// A run's table and findings, with ANSI styles.
pub fn render(results: &Results, layout: TextLayout) -> String {
    if let Some(table) = PriceTable::of(results) {
        return prices::text::for_terminal(&table, results, layout);
    }
    let cases = &results.results;
    let names = Names::new(cases);
    let mut text = layout.paragraph("", &overview::renderer(results), BOLD);
    text.extend(overview::label(results).map(|label| layout.paragraph("", &label, PLAIN)));
    if layout.details {
        text += &layout.paragraph("", &overview::machine(results), DIM);
    }
    text += &layout.paragraph("", &overview::scene(results, &names), PLAIN);

    let curves = Curves::find(cases, &names);
    text.extend(curves.as_ref().map(|curves| format!("\n{}", layout.whole_table(&curves.table()))));
    // The answers of `--fps` are only in the table of cases.
    if curves.is_none() || layout.details || results.settings.fps.is_some() {
        text += &case_table(results, &names, layout);
    } else {
        text += &layout.paragraph("", MORE_NOTE, DIM);
    }

    let findings = findings::of(results, &names);
    let (main, others) = findings.split_at(1);
    text += &layout.list("• ", main, BOLD);
    text.extend(
        Corners::find(cases, &names)
            .map(|corners| layout.list("  ", &corners.lines(&names), PLAIN)),
    );
    text += &layout.list("• ", others, PLAIN);
    let reasons = if layout.details { overview::reasons } else { overview::brief_reasons };
    text += &layout.list("- ", &reasons(results, &names), PLAIN);
    text += &layout.list("! ", &overview::warnings(results), CAUTION);
    let judgements = Judgement::all(results);
    text.extend((!judgements.is_empty()).then_some('\n'));
    text.extend(judgements.iter().map(|judgement| judgement.for_terminal(layout)));
    text
}

/// A row for each case, and the notes that explain them.
fn case_table(results: &Results, names: &Names, layout: TextLayout) -> String {
    let cases = &results.results;
    let table = columns::of_cases(cases, names, results.settings.fps);
    let is_long = table.rows().count() > MOST_ROWS_IN_A_LIST && !names.workload_varies();
    let halves = (is_long && !layout.details).then(|| layout.halves(&table)).flatten();
    let mut legend = vec![columns::base_note(cases, names)];
    legend.extend(columns::mark_note(cases));
    if columns::speedup_scale(cases).is_logarithmic() {
        legend.push("Bars are logarithmic.".into());
    }
    let mut text = halves.unwrap_or_else(|| format!("\n{}", layout.table(&table)));
    if layout.details {
        let follow_ups = columns::of_follow_ups(&results.follow_ups);
        text.extend(follow_ups.map(|table| format!("\n{}", layout.table(&table))));
        text += "\n";
    }
    if !TimedCase::all(cases).is_empty() {
        legend.push(if layout.details { columns::columns_note() } else { MORE_NOTE.into() });
        text += &layout.paragraph("", &legend.join(" "), DIM);
    }
    text
}

/// A table alone, with ANSI styles, for cases that may differ in any flag.
pub fn summary_table(cases: &[CaseResult], width: usize) -> String {
    let layout = TextLayout::new(width, false);
    let table = columns::of_cases(cases, &Names::new(cases), None);
    layout.table(&table) + &layout.list("", columns::mark_note(cases).as_slice(), DIM)
}
