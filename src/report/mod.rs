//! Results as people read them: the terminal table, CSV, Markdown, charts and pages.
//!
//! Every format takes its names from `names`, and its cells and sentences from
//! `outline`, so that no two of them can disagree. `docs/reports.md` and `docs/class.md` are the
//! manual.

mod base;
mod before_after;
mod chart;
mod class;
mod collection;
mod columns;
mod conditions;
mod csv;
mod curves;
mod figures;
mod findings;
mod layout;
mod markdown;
mod names;
mod outline;
mod overview;
mod own_paths;
mod page;
pub(crate) mod palette;
mod prices;
mod scale;
mod table;
mod terminal;
mod text;

use std::fmt::Write;
use std::path::Path;

use anyhow::bail;

use crate::results::Results;
pub use base::BaseChoice;
use before_after::BeforeAfter;
use class::Class;
pub use class::marks::{SourceFile, marks, sources};
pub use collection::{
    Cause, Collection, InputFile, LeftOut, MOST_FILES, TooMuchInput, View, is_hidden,
    may_hold_results,
};
pub use curves::{CurvePlot, PlotLine};
pub use layout::TextLayout;
pub use outline::Outline;
pub use own_paths::Judgement;
pub use page::{CheckedPart, of_check as check_page};
pub use prices::{PriceGroup, PriceRow, PriceTable};
pub use scale::{BarScale, LogAxis, tick_label};
pub use terminal::{render as for_terminal, summary_table};
pub use text::{in_natural_order, sanitize};

/// A way to write results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// Plain text with every figure, and with ANSI styles.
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

    /// Whether it can hold more than one run.
    pub fn holds_several(self) -> bool {
        !matches!(self, Self::Json | Self::Markdown)
    }
}

/// The layout of a text file.
fn file_layout() -> TextLayout {
    TextLayout::new(100, true)
}

/// One run's results as text that ends in a newline.
pub fn render(results: &Results, format: Format) -> anyhow::Result<String> {
    Ok(with_newline(match format {
        Format::Table => terminal::render(results, file_layout()),
        Format::Json => json(results)?,
        Format::Csv if !results.prices.is_empty() => prices::text::as_csv([("", results)])?,
        Format::Csv => csv::render(results)?,
        Format::Markdown => markdown::render(results),
        Format::Html => page::of_run(results, &[])?,
        Format::Svg => chart::of_run(results)?,
    }))
}

/// A collection's runs as text that ends in a newline. It fails if there is no run, or if there
/// are several and `format` holds one.
pub fn render_collection(files: &Collection, format: Format) -> anyhow::Result<String> {
    files.require_runs()?;
    let only_prices = files.runs.iter().all(|run| !run.results.prices.is_empty());
    Ok(with_newline(match (format, files.view(), files.pair()) {
        (Format::Table, ..) => collection_for_terminal(files, file_layout())?,
        (Format::Html, View::BeforeAfter, Some(pair)) => {
            page::of_before_after(&BeforeAfter::new(files, pair), files.left_out())?
        }
        (Format::Html, View::Class, _) => page::of_class(&Class::new(files))?,
        (Format::Html, ..) => page::of_run(&first_run(files), files.left_out())?,
        (Format::Csv, View::Class, _) if !only_prices => {
            csv::for_spreadsheet(&csv::of_collection(files)?)
        }
        _ if files.run_count() == 1 => render(&first_run(files), format)?,
        (Format::Svg, ..) if only_prices => bail!("{format} holds one price list, not several"),
        (Format::Svg, ..) => chart::of_class(&Class::new(files))?,
        (Format::Csv, ..) if only_prices => {
            let runs = files.runs.iter().map(|run| (run.file.as_str(), &run.results));
            csv::for_spreadsheet(&prices::text::as_csv(runs)?)
        }
        (Format::Csv, ..) => csv::for_spreadsheet(&csv::of_collection(files)?),
        (Format::Json | Format::Markdown, ..) => bail!("{format} holds one run, not several"),
    }))
}

/// A collection for a terminal. Here two runs are a before and an after even on two computers.
pub fn collection_for_terminal(files: &Collection, layout: TextLayout) -> anyhow::Result<String> {
    files.require_runs()?;
    Ok(match (files.view(), files.pair()) {
        (View::Run, _) => terminal::render(&first_run(files), layout),
        (_, Some(pair)) => BeforeAfter::new(files, pair).for_terminal(layout),
        (_, None) => class::terminal::render(&Class::new(files), layout),
    })
}

fn first_run(files: &Collection) -> Results {
    files.with_base(&files.runs[0]).results
}

/// Each case's name among all of a run, such as `merged vbo at 1,000 cubes`.
pub fn case_names(results: &Results) -> Vec<String> {
    let names = names::Names::new(&results.results);
    (0..results.results.len()).map(|index| names.full(index)).collect()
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
