//! One run as Markdown, to paste into a lab report.

use comfy_table::{CellAlignment, presets};

use super::curves::Curves;
use super::findings::corners::Corners;
use super::names::Names;
use super::own_paths::Judgement;
use super::prices::{self, PriceTable};
use super::table::{CaseTable, TableColumn};
use super::text::sanitize_lines;
use super::{columns, findings, overview};
use crate::results::Results;

pub fn render(results: &Results) -> String {
    if let Some(table) = PriceTable::of(results) {
        return prices::text::as_markdown(&table, results);
    }
    let cases = &results.results;
    let names = Names::new(cases);
    let mut blocks = vec![format!("# cuberace on {}", escaped(&overview::renderer(results)))];
    let mut facts = Vec::from_iter(overview::label(results).map(|label| format!("Run: {label}")));
    facts.push(format!("Machine: {}", overview::machine(results)));
    facts.push(format!("Scene: {}", overview::scene(results, &names)));
    blocks.push(bullets(&facts));
    blocks.extend(Curves::find(cases, &names).map(|curves| table(&curves.table())));
    let all = columns::of_cases(cases, &names, results.settings.fps);
    let (comparison, details) = all.split_off_details();
    blocks.push(table(&comparison));
    if let Some(details) = details {
        let legend = format!("{} {}", columns::base_note(cases, &names), columns::columns_note());
        blocks.extend([legend].iter().chain(&columns::mark_note(cases)).map(|note| escaped(note)));
        blocks.push(table(&details));
    }
    blocks.extend(columns::of_follow_ups(&results.follow_ups).map(|follow_ups| table(&follow_ups)));
    let lists = [
        ("Not timed", overview::reasons(results, &names)),
        ("Findings", findings::of(results, &names)),
        ("Warnings", overview::warnings(results)),
    ];
    for (heading, sentences) in lists.iter().filter(|(_, sentences)| !sentences.is_empty()) {
        blocks.extend([format!("## {heading}"), bullets(sentences)]);
    }
    if let Some(corners) = Corners::find(cases, &names) {
        blocks.extend(["## Merging or the path?".into(), code(&corners.lines(&names))]);
    }
    for path in &results.own_paths {
        let judgement = Judgement::new(path, results);
        blocks.push(format!("## {}: {}", escaped(&judgement.name), judgement.verdict));
        blocks.extend(judgement.opening().map(escaped));
        blocks.extend((!judgement.details.is_empty()).then(|| code(&judgement.details)));
        blocks.extend(["Its source:".into(), code(&sanitize_lines(&path.source))]);
    }
    blocks.join("\n\n")
}

/// An indented block, which no text in it can end.
fn code(lines: &[String]) -> String {
    lines.iter().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

pub fn bullets(sentences: &[String]) -> String {
    let items = sentences.iter().map(|sentence| format!("- {}", escaped(sentence)));
    items.collect::<Vec<_>>().join("\n")
}

fn table(cells: &CaseTable) -> String {
    table_of("case", cells)
}

/// A table with `what` over the names of its rows.
pub fn table_of(what: &str, cells: &CaseTable) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header([what.into()].into_iter().chain(cells.columns.iter().map(TableColumn::title)));
    for section in &cells.sections {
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
pub fn escaped(text: &str) -> String {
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
