//! One run as a terminal shows it.

use super::grid::{self, Grid, Row, Section};
use super::layout::{BOLD, CAUTION, DIM, PLAIN, paragraph, table};
use super::names::Names;
use super::text::unique;
use super::{findings, overview};
use crate::case::Flag;
use crate::results::{CaseResult, Results};

pub fn render(results: &Results) -> String {
    let cases = &results.results;
    let names = Names::new(cases);
    let mut text = paragraph("", &overview::renderer(results), BOLD);
    if let Some(label) = overview::label(results) {
        text += &paragraph("", &label, PLAIN);
    }
    text += &paragraph("", &overview::machine(results), DIM);
    text += &paragraph("", &overview::scene(results, &names), PLAIN);
    text += "\n";
    text += &table(&grid::comparison(cases, &names, results.settings.fps));

    let details = grid::details(cases, &names);
    if !details.sections.is_empty() {
        text += "\n";
        text += &paragraph("", &grid::legend(cases, &names), DIM);
        text += "\n";
        text += &table(&side_by_side(&details, &names).unwrap_or(details));
    }
    let lists = [
        ("- ", overview::reasons(cases, &names), PLAIN),
        ("• ", findings::of(results, &names), PLAIN),
        ("! ", overview::warnings(results), CAUTION),
    ];
    for (lead, sentences, style) in lists.iter().filter(|(_, list, _)| !list.is_empty()) {
        text += "\n";
        text.extend(sentences.iter().map(|sentence| paragraph(lead, sentence, *style)));
    }
    text
}

/// The comparison's rows alone, with ANSI styles, for cases that may differ in any flag.
pub fn summary_table(cases: &[CaseResult]) -> String {
    if cases.is_empty() {
        return String::new();
    }
    table(&grid::comparison(cases, &Names::new(cases), None))
}

/// The two batchings of one workload next to each other, which keeps a default run on one screen.
fn side_by_side(details: &Grid, names: &Names) -> Option<Grid> {
    const WIDEST_HALF: usize = 4;
    let [left, right] = details.sections.as_slice() else { return None };
    if names.workload_varies() || !names.varies(Flag::Batch) || details.columns.len() > WIDEST_HALF
    {
        return None;
    }
    let columns = [left, right].into_iter().flat_map(|half| {
        let mut columns = details.columns.clone();
        columns[0][0] = half.heading.split_inclusive(':').take(1).collect();
        columns
    });
    let cells = |half: &Section, name: &str| match half.rows.iter().find(|row| row.name == name) {
        Some(row) => row.cells.clone(),
        None => vec![String::new(); details.columns.len()],
    };
    let all = left.rows.iter().chain(&right.rows);
    let rows =
        unique(all.map(|row| (row.name.clone(), row.color))).into_iter().map(|(name, color)| {
            let cells = [cells(left, &name), cells(right, &name)].concat();
            Row { name, color, cells, note: None, bar: None }
        });
    let section = Section { heading: String::new(), rows: rows.collect() };
    Some(Grid { columns: columns.collect(), sections: vec![section] })
}
