//! Results as people read them: the terminal table, CSV, Markdown, charts and pages.
//!
//! Every format takes its names from `names`, its cells from `grid` and its sentences from
//! `findings`, so that no two of them can disagree. `docs/reports.md` is the manual.

mod before_after;
mod chart;
mod class;
mod collection;
mod csv;
mod figures;
mod findings;
mod grid;
mod layout;
mod markdown;
mod names;
mod overview;
mod page;
mod scale;
mod terminal;
mod text;

use std::fmt::Write;
use std::path::Path;

use crate::results::Results;
pub use collection::Collection;
pub use page::{CheckedPart, of_check as check_page};
pub use scale::{BarScale, tick_label};
pub use terminal::summary_table;
pub use text::sanitize;

/// A way to write one run's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// For a terminal, with ANSI styles.
    Table,
    /// The whole record, which `cuberace report` reads.
    Json,
    /// A row a case, for a spreadsheet.
    Csv,
    /// The tables and findings, for a lab report.
    Markdown,
    /// A page with charts, in one file.
    Html,
    /// The main chart alone.
    Svg,
}

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub fn from_path(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "txt" => Self::Table,
            "json" => Self::Json,
            "csv" => Self::Csv,
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" => Self::Html,
            "svg" => Self::Svg,
            _ => return None,
        })
    }
}

/// One run's results as text that ends in a newline.
pub fn render(results: &Results, format: Format) -> anyhow::Result<String> {
    Ok(with_newline(match format {
        Format::Table => terminal::render(results),
        Format::Json => json(results)?,
        Format::Csv => csv::render([(None, results)])?,
        Format::Markdown => markdown::render(results),
        Format::Html => page::of_run(results, &[])?,
        Format::Svg => chart::standalone(results)?,
    }))
}

/// What a run says in words, as plain text.
pub struct Sentences {
    /// The renderer, the label if there is one, and the scene.
    pub heading: Vec<String>,
    /// What the figures show, the main finding first.
    pub findings: Vec<String>,
    /// What to know before trusting them.
    pub warnings: Vec<String>,
}

/// The words that stand around a run's table.
pub fn sentences(results: &Results) -> Sentences {
    let names = names::Names::new(&results.results);
    let mut heading = vec![overview::renderer(results)];
    heading.extend(overview::label(results));
    heading.push(overview::scene(results, &names));
    Sentences {
        heading,
        findings: findings::of(results, &names),
        warnings: overview::warnings(results),
    }
}

fn with_newline(text: String) -> String {
    if text.ends_with('\n') { text } else { text + "\n" }
}

/// JSON in ASCII alone, since a PowerShell redirect garbles every other character.
fn json(results: &Results) -> anyhow::Result<String> {
    let mut ascii = String::new();
    for character in serde_json::to_string_pretty(results)?.chars() {
        if character < '\u{7f}' {
            ascii.push(character);
        } else {
            for unit in character.encode_utf16(&mut [0; 2]) {
                write!(ascii, "\\u{unit:04x}")?;
            }
        }
    }
    Ok(ascii)
}
