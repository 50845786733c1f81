//! Fits tables and paragraphs into a terminal's width.

use anstyle::{Ansi256Color, AnsiColor, Style};
use itertools::Itertools;
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

use super::figures::NOISE_MARK;
use super::table::{CaseTable, Priority, TableColumn, TableRow};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const FAULT: Style = AnsiColor::Red.on_default().bold();
pub const CAUTION: Style = AnsiColor::Yellow.on_default();

const SHORTEST_BAR: usize = 6;
const LONGEST_BAR: usize = 20;
/// Columns give way to names up to this long. Longer names wrap.
const NAME_ROOM: usize = 40;

/// How to write for a terminal.
#[derive(Clone, Copy, Debug)]
pub struct TextLayout {
    width: usize,
    pub(super) details: bool,
}

impl TextLayout {
    /// For a terminal with this many columns. Without `details`, a run gets one short table.
    pub fn new(width: usize, details: bool) -> Self {
        // Fewer columns cannot hold a name and its figures, and more make sentences hard to follow.
        Self { width: width.clamp(50, 110), details }
    }

    /// Text wrapped to the width, after `lead` and indented as far, with a newline at its end.
    pub fn paragraph(self, lead: &str, text: &str, style: Style) -> String {
        let indent = " ".repeat(display_width(lead));
        let lines = wrap(text, self.width, lead, &indent);
        lines.iter().map(|line| format!("{style}{line}{style:#}\n")).collect()
    }

    /// A paragraph for each item.
    pub(super) fn list(self, lead: &str, items: &[String], style: Style) -> String {
        items.iter().map(|item| self.paragraph(lead, item, style)).collect()
    }

    /// The most important columns that fit. With details, the others follow in more tables.
    pub(super) fn table(self, table: &CaseTable) -> String {
        let (comparison, _) = table.split_off_details();
        let is_first = comparison.columns.iter().any(|column| column.priority == Priority::Always);
        let names = name_width(table).min(NAME_ROOM);
        let fits = |places: &[usize]| {
            let figures: usize = places.iter().map(|&at| column_width(table, at) + 1).sum();
            names + figures + bar_room(table) <= self.width
        };
        let eligible = |at: usize| !is_first || table.columns[at].priority != Priority::Detail;
        let shown = choose(table, eligible, fits);
        let (first, rest) = table.split(|at, _| shown.contains(&at));
        match rest.filter(|_| self.details) {
            Some(rest) => format!("{}\n{}", self.rows(&first), self.table(&rest)),
            None => self.rows(&first),
        }
    }

    /// Every column, in order. Those that do not fit go on in more tables.
    pub(super) fn whole_table(self, table: &CaseTable) -> String {
        let ends = (0..table.columns.len()).scan(name_width(table).min(NAME_ROOM), |end, at| {
            *end += column_width(table, at) + 1;
            Some(*end)
        });
        let fitting = ends.take_while(|&end| end <= self.width).count().max(1);
        match table.split(|at, _| at < fitting) {
            (first, Some(rest)) => format!("{}\n{}", self.rows(&first), self.whole_table(&rest)),
            (first, None) => self.rows(&first),
        }
    }

    fn rows(self, table: &CaseTable) -> String {
        let widths = (0..table.columns.len()).map(|at| column_width(table, at)).collect_vec();
        let figures = |gap: usize| widths.iter().map(|width| width + gap).sum::<usize>();
        let roomy = name_width(table) + figures(2) + 2 * bar_room(table) <= self.width;
        let gap = if roomy { 2 } else { 1 };
        let notes = table.rows().flat_map(|row| &row.note).map(|note| note.len() + 2);
        let after_name = notes.fold(figures(gap) + bar_room(table), usize::max);
        let names = name_width(table).min(self.width.saturating_sub(after_name)).max(8);
        let bar_width = self.width.saturating_sub(names + figures(gap) + 1).min(LONGEST_BAR);
        let widths = widths.iter().map(|width| width + gap).collect_vec();

        let mut text = String::new();
        for line in 0..2 {
            let headings = table.columns.iter().map(|column| column.heading[line].as_str());
            let headings = aligned(table, headings, &widths);
            if !headings.trim().is_empty() {
                text += &format!("{BOLD}{:names$}{}{BOLD:#}\n", "", headings.trim_end());
            }
        }
        for section in &table.sections {
            text += &self.paragraph("", &section.heading, BOLD);
            for row in &section.rows {
                let name = wrap(&row.name, names, "  ", "    ");
                let figures = figures_of(table, row, &widths, bar_width);
                text += &format!("{}{}\n", padded(&name[0], names), figures.trim_end());
                text.extend(name[1..].iter().map(|line| format!("{line}\n")));
            }
        }
        text
    }

    /// A table's two sections side by side, with a line for each name; `None` if they do not fit.
    /// They have the columns with a short heading, and bars in the room that is left.
    pub(super) fn halves(self, table: &CaseTable) -> Option<String> {
        let has_room = |column: &TableColumn| column.short.is_some();
        let mut needed = table.columns.iter().filter(|column| column.priority == Priority::Always);
        let (table, _) = table.split(|_, column| has_room(column));
        let halves: [CaseTable; 2] =
            table.by_section().collect_array().filter(|_| needed.all(has_room))?;
        // No heading stands over the names, so they need no indent.
        let (names, last) =
            (name_width(&table).checked_sub(2)?, table.columns.len().checked_sub(1)?);
        let headings = || table.columns.iter().filter_map(|column| column.short);
        // The last heading also stands over the bars, so its column is as wide as its cells.
        let widths = halves.each_ref().map(|half| {
            let width = |(at, heading): (usize, &str)| {
                1 + cell_width(half, at).max(if at == last { 0 } else { heading.len() })
            };
            headings().enumerate().map(width).collect_vec()
        });
        let figures = widths.each_ref().map(|widths| widths.iter().sum::<usize>());
        let spare = self.width.checked_sub(names + figures[0] + figures[1])?;
        let bar_width = (spare.saturating_sub(2) / 2).min(LONGEST_BAR);
        let left = figures[0] + 1 + bar_width;
        let line = |name: &str, [first, second]: [String; 2]| {
            format!("{}{}{second}", padded(name, names), padded(first.trim_end(), left))
                .trim_end()
                .to_string()
        };
        let tops = [
            halves.each_ref().map(|half| format!(" {}", half.sections[0].heading)),
            [0, 1].map(|side| aligned(&halves[side], headings(), &widths[side])),
        ];
        let fit = |[first, second]: &[String; 2]| {
            let [first, second] = [first, second].map(|text| display_width(text.trim_end()));
            first <= left && names + left + second <= self.width
        };
        let rows = table.rows().map(|row| &row.name).unique().map(|name| {
            let cells = [0, 1].map(|side| {
                let (half, widths) = (&halves[side], &widths[side]);
                let row = half.rows().find(|row| row.name == *name);
                row.map(|row| figures_of(half, row, widths, bar_width)).unwrap_or_default()
            });
            line(name, cells) + "\n"
        });
        let fits = tops.iter().all(fit);
        let tops = tops.map(|halves| format!("{BOLD}{}{BOLD:#}\n", line("", halves)));
        fits.then(|| tops.into_iter().chain(rows).collect())
    }
}

/// The places of the columns to show: all that must stay, and then by priority those that fit.
fn choose(
    table: &CaseTable,
    eligible: impl Fn(usize) -> bool,
    fits: impl Fn(&[usize]) -> bool,
) -> Vec<usize> {
    let mut shown = Vec::new();
    for (at, column) in table.columns.iter().enumerate().sorted_by_key(|(_, c)| c.priority) {
        shown.push(at);
        let must_stay = column.priority == Priority::Always || shown.len() == 1;
        if !(must_stay || eligible(at) && fits(&shown)) {
            shown.pop();
        }
    }
    shown.sort();
    shown
}

fn name_width(table: &CaseTable) -> usize {
    table.rows().map(|row| display_width(&row.name) + 2).max().unwrap_or(0)
}

fn bar_room(table: &CaseTable) -> usize {
    if table.rows().any(|row| row.bar.is_some()) { SHORTEST_BAR + 1 } else { 0 }
}

fn has_mark(cell: &str) -> bool {
    cell.ends_with(NOISE_MARK)
}

/// The room after a column's digits for a mark, so that the digits line up.
fn mark_width(table: &CaseTable, at: usize) -> usize {
    table.rows().filter_map(|row| row.cells.get(at)).any(|cell| has_mark(cell)).into()
}

fn cell_width(table: &CaseTable, at: usize) -> usize {
    let cells = table.rows().filter_map(|row| row.cells.get(at));
    let digits = cells.map(|cell| display_width(cell) - usize::from(has_mark(cell)));
    digits.max().unwrap_or(0) + mark_width(table, at)
}

fn column_width(table: &CaseTable, at: usize) -> usize {
    let heading = table.columns[at].heading.iter().map(String::len).max().unwrap_or(0);
    cell_width(table, at).max(heading + mark_width(table, at))
}

/// Texts aligned right in columns, each after at least one space.
fn aligned<'a>(
    table: &CaseTable,
    texts: impl Iterator<Item = &'a str>,
    widths: &[usize],
) -> String {
    let cells = texts.zip(widths).enumerate().map(|(at, (text, width))| {
        let mark = if has_mark(text) { 0 } else { mark_width(table, at) };
        format!(" {text:>0$}{1:mark$}", width - 1 - mark, "")
    });
    cells.collect()
}

/// A row after its name: its cells and its bar, or its note.
fn figures_of(table: &CaseTable, row: &TableRow, widths: &[usize], bar_width: usize) -> String {
    if let Some(note) = &row.note {
        return format!("  {DIM}{note}{DIM:#}");
    }
    let cells = aligned(table, row.cells.iter().map(String::as_str), widths);
    let Some(length) = row.bar.filter(|_| bar_width > 0) else { return cells };
    let halves = ((length * 2.0 * bar_width as f64).round() as usize).max(1);
    // The nearest of the 216 colours that every terminal has.
    let [red, green, blue] = row.color.map(|level| level.saturating_sub(35) / 40);
    let style = Ansi256Color(16 + 36 * red + 6 * green + blue).on_default();
    format!("{cells} {style}{}{}{style:#}", "█".repeat(halves / 2), "▌".repeat(halves % 2))
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(display_width(text))))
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
