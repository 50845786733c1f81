//! Lines of code as the text of a file.

use itertools::Itertools;

use crate::teaching::listing::CodeLine;

/// The widest line that is not wrapped.
pub const WIDTH: usize = 100;

pub fn text(lines: &[CodeLine]) -> String {
    lines.iter().map(|line| wrapped(line) + "\n").collect()
}

/// The lines of a template's code, indented by their brackets. A template can then leave out a loop
/// without moving what is in it.
pub fn indented(code: &str) -> Vec<CodeLine> {
    let mut depth = 0;
    let place = |row: &str| {
        let code = row.split(" //").next().unwrap_or(row);
        depth -= usize::from(code.starts_with(['}', ']']));
        let line = CodeLine::new(if row.is_empty() { 0 } else { depth }, row);
        depth += usize::from(code.ends_with(['{', '[']));
        line
    };
    code.lines().map(str::trim).map(place).collect()
}

/// Breaks a line after commas, unless that could cut a string or a comment.
fn wrapped(line: &CodeLine) -> String {
    let text = line.indented();
    if text.contains("//") || text.contains('"') {
        return text;
    }
    let hang = "    ".repeat(line.depth + 1);
    let rows = text.split_inclusive(", ").map(String::from).coalesce(|row, piece| {
        match row.len() + piece.trim_end().len() <= WIDTH {
            true => Ok(row + &piece),
            false => Err((row.trim_end().into(), format!("{hang}{piece}"))),
        }
    });
    rows.collect::<Vec<_>>().join("\n")
}
