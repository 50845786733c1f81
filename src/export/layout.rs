//! Lines of code as the text of a file.

use itertools::Itertools;

use crate::listing::{CodeLine, Weight};

/// How much goes on a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// One statement.
    Usual,
    /// As many statements as fit, unless they send data or draw.
    Tight,
}

impl Spacing {
    /// The widest line that is not wrapped.
    pub fn width(self) -> usize {
        if self == Self::Usual { 100 } else { 120 }
    }

    pub fn text(self, lines: &[CodeLine]) -> String {
        let joined = lines.iter().cloned().coalesce(|one, next| match self.joins(&one, &next) {
            true => Ok(CodeLine { text: format!("{} {}", one.text, next.text), ..one }),
            false => Err((one, next)),
        });
        joined.map(|line| self.wrapped(&line) + "\n").collect()
    }

    fn joins(self, one: &CodeLine, next: &CodeLine) -> bool {
        let is_small = |line: &CodeLine| {
            line.weight != Weight::Key
                && (line.text.ends_with(';') || line.text.ends_with(";\\n\""))
        };
        let fits = one.depth == next.depth && one.indented().len() + next.text.len() < self.width();
        self == Self::Tight && fits && is_small(one) && is_small(next) && !one.text.contains("//")
    }

    /// Breaks a line after commas, unless that could cut a string or a comment.
    fn wrapped(self, line: &CodeLine) -> String {
        let text = line.indented();
        if text.contains("//") || text.contains('"') {
            return text;
        }
        let hang = "    ".repeat(line.depth + 1);
        let rows = text.split_inclusive(", ").map(String::from).coalesce(|row, piece| {
            match row.len() + piece.trim_end().len() <= self.width() {
                true => Ok(row + &piece),
                false => Err((row.trim_end().into(), format!("{hang}{piece}"))),
            }
        });
        rows.collect::<Vec<_>>().join("\n")
    }
}
