//! One run as Markdown, to paste into a lab report.

use comfy_table::{CellAlignment, Table, presets};

use super::grid::{self, Grid};
use super::names::Names;
use super::{findings, overview};
use crate::results::Results;

pub fn render(results: &Results) -> String {
    let cases = &results.results;
    let names = Names::new(cases);
    let mut blocks = vec![format!("# cuberace on {}", escaped(&overview::renderer(results)))];
    let mut facts = Vec::from_iter(overview::label(results).map(|label| format!("Run: {label}")));
    facts.push(format!("Machine: {}", overview::machine(results)));
    facts.push(format!("Scene: {}", overview::scene(results, &names)));
    blocks.push(bullets(&facts));
    blocks.push(table(&grid::comparison(cases, &names, results.settings.fps)));

    let details = grid::details(cases, &names);
    if !details.sections.is_empty() {
        blocks.extend([escaped(&grid::legend(cases, &names)), table(&details)]);
    }
    let lists = [
        ("Not timed", overview::reasons(cases, &names)),
        ("Findings", findings::of(results, &names)),
        ("Caveats", overview::warnings(results)),
    ];
    for (heading, sentences) in lists.iter().filter(|(_, sentences)| !sentences.is_empty()) {
        blocks.extend([format!("## {heading}"), bullets(sentences)]);
    }
    blocks.join("\n\n")
}

fn bullets(sentences: &[String]) -> String {
    let items = sentences.iter().map(|sentence| format!("- {}", escaped(sentence)));
    items.collect::<Vec<_>>().join("\n")
}

fn table(grid: &Grid) -> String {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header(["case".into()].into_iter().chain(grid.headings()));
    for section in &grid.sections {
        table.add_row([format!("**{}**", escaped(&section.heading))]);
        for row in &section.rows {
            let cells = [&row.name].into_iter().chain(&row.note).chain(&row.cells);
            table.add_row(cells.map(|text| escaped(text)));
        }
    }
    table.column_iter_mut().skip(1).for_each(|c| c.set_cell_alignment(CellAlignment::Right));
    // A colon at the end of a column's rule tells a Markdown reader to align it right.
    let mut lines: Vec<String> = table.lines().collect();
    if let Some(rule) = lines.get_mut(1) {
        *rule = rule.replace("-|", ":|").replacen(":|", "-|", 1);
    }
    lines.join("\n")
}

/// Text that Markdown, with GitHub's extensions, shows as it is.
fn escaped(text: &str) -> String {
    let text = text.trim();
    let mut safe = String::new();
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let starts_list = || before.bytes().all(|b| b.is_ascii_digit()) && after.starts_with(' ');
        let special = match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' | '$' | '@' => {
                true
            }
            '-' | '+' => at == 0,
            ':' => after.starts_with("//"),
            '.' | ')' => starts_list() || before.ends_with("www"),
            _ => false,
        };
        if special {
            safe.push('\\');
        }
        safe.push(character);
    }
    safe
}
