//! One run as Markdown, to paste into a lab report.

use comfy_table::{CellAlignment, presets};

use super::columns;
use super::curves::Curves;
use super::names::Names;
use super::outline::Outline;
use super::table::{CaseTable, TableColumn};
use super::text::sanitize_lines;
use crate::results::Results;

pub fn render(results: &Results) -> String {
    let run = Outline::of(results);
    let mut facts = Vec::from_iter(run.label.iter().map(|label| format!("Run: {label}")));
    facts.push(format!("Machine: {}", run.machine));
    facts.push(format!("{}{}", if run.prices.is_some() { "" } else { "Scene: " }, run.subject));
    let mut blocks = vec![format!("# cuberace on {}", escaped(&run.renderer)), bullets(&facts)];
    if run.prices.is_some() {
        blocks.push(table_of("what", &run.table));
        blocks.extend(run.legend.as_deref().map(escaped));
    } else {
        let curves = Curves::find(&results.results, &Names::new(&results.results));
        blocks.extend(curves.map(|curves| table(&curves.table())));
        let (comparison, details) = run.table.split_off_details();
        blocks.push(table(&comparison));
        if let (Some(details), Some(base)) = (details, &run.legend) {
            let legend = format!("{base} {}", columns::columns_note());
            blocks.extend([legend].iter().chain(&run.mark_note).map(|note| escaped(note)));
            blocks.push(table(&details));
        }
    }
    blocks.extend(run.follow_ups.iter().map(table));
    let lists = [
        ("Findings", &run.findings),
        ("Without a figure", &run.reasons),
        ("Warnings", &run.warnings),
    ];
    for (heading, sentences) in lists.iter().filter(|(_, sentences)| !sentences.is_empty()) {
        blocks.extend([format!("## {heading}"), bullets(sentences)]);
    }
    if let Some(lines) = &run.corners {
        blocks.extend(["## Merging or the path?".into(), code(lines)]);
    }
    if let Some(prices) = &run.prices {
        blocks.push("## To repeat a price".into());
        for row in prices.rows() {
            let about = format!("**{}.** {}", row.name, row.working);
            blocks.extend([about, format!("    {}", row.command)]);
        }
    }
    for (path, judgement) in results.own_paths.iter().zip(&run.judgements) {
        blocks.push(format!("## {}: {}", escaped(&judgement.name), judgement.verdict));
        blocks.extend(judgement.opening().map(escaped));
        blocks.extend((!judgement.details.is_empty()).then(|| code(&judgement.details)));
        blocks.extend(judgement.uses.clone());
        blocks.extend(["Its source:".into(), code(&sanitize_lines(&path.source))]);
        for header in &path.headers {
            let title = format!("Its header {}:", escaped(&super::sanitize(&header.name)));
            blocks.extend([title, code(&sanitize_lines(&header.source))]);
        }
    }
    blocks.join("\n\n")
}

/// An indented block, which no text in it can end.
fn code(lines: &[String]) -> String {
    lines.iter().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

fn bullets(sentences: &[String]) -> String {
    let items = sentences.iter().map(|sentence| format!("- {}", escaped(sentence)));
    items.collect::<Vec<_>>().join("\n")
}

fn table(cells: &CaseTable) -> String {
    table_of("case", cells)
}

/// A table with `what` over the names of its rows.
fn table_of(what: &str, cells: &CaseTable) -> String {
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
