//! Fits tables and paragraphs into a terminal's 100 columns without cutting anything.

use anstyle::{Ansi256Color, AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use super::grid::{Grid, Row};

pub const WIDTH: usize = 100;
pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();

const SHORTEST_BAR: usize = 8;
const LONGEST_BAR: usize = 20;

/// Text wrapped to the width, after `lead` and indented as far, with a newline at its end.
pub fn paragraph(lead: &str, text: &str, style: Style) -> String {
    let indent = " ".repeat(display_width(lead));
    let lines = wrap(text, WIDTH, lead, &indent);
    lines.iter().map(|line| format!("{style}{line}{style:#}\n")).collect()
}

fn wrap(text: &str, width: usize, first: &str, later: &str) -> Vec<String> {
    // Mode names and flags hold hyphens, and must stay whole to be copied.
    let options = Options::new(width)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .initial_indent(first)
        .subsequent_indent(later);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// The grid as lines. When room is short the gaps narrow first, and then the names wrap.
pub fn table(grid: &Grid) -> String {
    let rows: Vec<&Row> = grid.sections.iter().flat_map(|section| &section.rows).collect();
    let longest_name = rows.iter().map(|row| display_width(&row.name) + 2).max().unwrap_or(0);
    let bar_room = if rows.iter().any(|row| row.bar.is_some()) { SHORTEST_BAR + 1 } else { 0 };
    let room_for_names =
        |lines: &[String]| WIDTH.saturating_sub(display_width(&lines[0]) + bar_room);
    let mut figures = aligned(grid, &rows, 2);
    if room_for_names(&figures) < longest_name {
        figures = aligned(grid, &rows, 1);
    }
    let name_width = longest_name.min(room_for_names(&figures)).max(8);
    let bar_width = WIDTH.saturating_sub(name_width + display_width(&figures[0]) + 1);

    let mut text = String::new();
    let mut figures = figures.iter();
    for heading in figures.by_ref().take(2).filter(|line| !line.trim().is_empty()) {
        text += &format!("{BOLD}{:name_width$}{}{BOLD:#}\n", "", heading.trim_end());
    }
    for section in &grid.sections {
        if !section.heading.is_empty() {
            text += &paragraph("", &section.heading, BOLD);
        }
        for (row, figures) in section.rows.iter().zip(figures.by_ref()) {
            let name = wrap(&row.name, name_width, "  ", "    ");
            let padding = " ".repeat(name_width.saturating_sub(display_width(&name[0])));
            let rest = match &row.note {
                Some(note) => format!("  {DIM}{note}{DIM:#}"),
                None => format!("{}{}", figures.trim_end(), bar(row, bar_width.min(LONGEST_BAR))),
            };
            text += &format!("{}{padding}{rest}\n", name[0]);
            text.extend(name[1..].iter().map(|line| format!("{line}\n")));
        }
    }
    text
}

/// The two heading lines and a line for each row, all equally long, without the names.
fn aligned(grid: &Grid, rows: &[&Row], gap: u16) -> Vec<String> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    for line in 0..2 {
        table.add_row(grid.columns.iter().map(|heading| &heading[line]));
    }
    for row in rows {
        let cell = |at| row.cells.get(at).map_or("", String::as_str);
        table.add_row((0..grid.columns.len()).map(cell));
    }
    for (column, heading) in table.column_iter_mut().zip(&grid.columns) {
        // A column without a heading belongs to the one before it.
        let attached = heading.iter().all(String::is_empty);
        column.set_padding((if attached { 1 } else { gap }, 0));
        column.set_cell_alignment(if attached {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    table.lines().collect()
}

fn bar(row: &Row, width: usize) -> String {
    let Some(length) = row.bar.filter(|_| width > 0) else { return String::new() };
    let halves = ((length.clamp(0.0, 1.0) * 2.0 * width as f64).round() as usize).max(1);
    // The nearest of the 216 colours that every terminal has.
    let [red, green, blue] = row.color.map(|level| level.saturating_sub(35) / 40);
    let style = Ansi256Color(16 + 36 * red + 6 * green + blue).on_default();
    format!(" {style}{}{}{style:#}", "█".repeat(halves / 2), "▌".repeat(halves % 2))
}
