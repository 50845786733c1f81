//! One run as a terminal shows it.

use super::curves::Curves;
use super::layout::{BOLD, CAUTION, DIM, PLAIN, TextLayout};
use super::names::Names;
use super::outline::Outline;
use super::{columns, prices};
use crate::results::{CaseResult, Results};

/// More rows than this leave no room for the findings on a screen of 24 lines.
const MOST_ROWS_IN_A_LIST: usize = 8;
const MORE_NOTE: &str = "--details shows more.";

/// A run's table and findings, with ANSI styles.
pub fn render(results: &Results, layout: TextLayout) -> String {
    let run = Outline::of(results);
    let mut text = layout.paragraph("", &run.renderer, BOLD);
    text.extend(run.label.iter().map(|label| layout.paragraph("", label, PLAIN)));
    text.extend(layout.details.then(|| layout.paragraph("", &run.machine, DIM)));
    text += &layout.paragraph("", &run.subject, PLAIN);
    text += &match &run.prices {
        Some(prices) => prices::text::for_terminal(prices, layout),
        None => cases(&run, results, layout),
    };
    let (main, others) = run.findings.split_at(run.findings.len().min(1));
    text += &layout.list("• ", main, BOLD);
    text.extend(run.corners.iter().map(|lines| layout.list("  ", lines, PLAIN)));
    text += &layout.list("• ", others, PLAIN);
    let reasons = if layout.details { &run.reasons } else { &run.brief_reasons };
    text += &layout.list("- ", reasons, PLAIN);
    text += &layout.list("! ", &run.warnings, CAUTION);
    text.extend((!run.judgements.is_empty()).then_some('\n'));
    text.extend(run.judgements.iter().map(|judgement| judgement.for_terminal(layout)));
    text
}

/// The curves or a row for each case, and the notes that explain them.
fn cases(run: &Outline, results: &Results, layout: TextLayout) -> String {
    let names = Names::new(&results.results);
    let curves = Curves::find(&results.results, &names);
    let mut text: String =
        curves.iter().map(|curves| format!("\n{}", layout.whole_table(&curves.table()))).collect();
    // The answers of `--fps` are only in the table of cases.
    if curves.is_some() && !layout.details && results.settings.fps.is_none() {
        return text + &layout.paragraph("", MORE_NOTE, DIM);
    }
    let is_long = run.table.rows().count() > MOST_ROWS_IN_A_LIST && !names.workload_varies();
    let halves = (is_long && !layout.details).then(|| layout.halves(&run.table)).flatten();
    text += &halves.unwrap_or_else(|| format!("\n{}", layout.table(&run.table)));
    if layout.details {
        text.extend(run.follow_ups.iter().map(|table| format!("\n{}", layout.table(table))));
        text += "\n";
    }
    if let Some(base) = &run.legend {
        let mut legend = vec![base.clone()];
        legend.extend(run.mark_note.clone());
        if columns::speedup_scale(&results.results).is_logarithmic() {
            legend.push("Bars are logarithmic.".into());
        }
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
