//! What the author of a page should know: the text that is not shown, and likely mistakes.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Block, Passage, Span, command};
use crate::report::sanitize;

const EXCERPT_LETTERS: usize = 44;

/// The remarks on one page.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// All that the window does not show, in the order of the page.
    pub unshown: Vec<Unshown>,
    /// In the order of the page.
    pub warnings: BTreeSet<Warning>,
}

/// A part of the page that the window does not show.
#[derive(Clone, Debug)]
pub struct Unshown {
    /// Where it is.
    pub lines: RangeInclusive<usize>,
    /// What it is taken for.
    pub kind: UnshownKind,
    /// All of it.
    pub text: String,
}

/// Why a part of the page is not shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum UnshownKind {
    /// Text for readers only, in `<aside>`.
    Notes,
    /// A comment, or text that a reader has to unfold.
    Hidden,
    /// The text of a footnote.
    Footnote,
    /// For other programs: front matter, tags, `[TOC]` and the addresses of links.
    Metadata,
}

/// Something that is probably not as the author meant it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    /// Where it is.
    pub line: usize,
    /// What happens, and what to do.
    pub text: String,
}

impl Remarks {
    pub(super) fn warn(&mut self, line: usize, text: impl Into<String>) {
        self.warnings.insert(Warning { line, text: text.into() });
    }

    /// Names text that is not shown. A step that is hidden with it gets a warning.
    pub(super) fn leave_out<'a>(
        &mut self,
        kind: UnshownKind,
        spans: impl IntoIterator<Item = &'a Span>,
    ) {
        let spans = spans.into_iter().filter(|span| !span.text.trim().is_empty()).collect_vec();
        let Some((first, last)) = spans.iter().map(|span| span.line).minmax().into_option() else {
            return;
        };
        if matches!(kind, UnshownKind::Hidden | UnshownKind::Footnote) {
            for span in spans.iter().filter(|span| command::is_mentioned(span)) {
                self.warn(span.line, "this command is not shown, so it is not a step");
            }
        }
        // Only a change of style cuts a word.
        let runs = spans.chunk_by(|one, next| one.line == next.line && one.style != next.style);
        let text = runs.map(|run| run.iter().map(|span| &span.text).join("")).join(" ");
        self.unshown.push(Unshown { lines: first..=last, kind, text });
    }

    pub(super) fn leave_out_blocks(&mut self, kind: UnshownKind, blocks: Vec<Block>) {
        self.leave_out(kind, Passage(blocks).spans());
    }
}

impl fmt::Display for Unshown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = match (self.lines.start(), self.lines.end()) {
            (first, last) if first == last => format!("line {first}"),
            (first, last) => format!("lines {first}-{last}"),
        };
        write!(f, "{place:<14} {:<9} {}", self.kind, excerpt(&self.text))
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.text)
    }
}

/// The start of a text, on one line.
pub(super) fn excerpt(text: &str) -> String {
    let text = sanitize(&text.split_whitespace().join(" "));
    match text.char_indices().nth(EXCERPT_LETTERS) {
        Some((end, _)) => format!("{}...", text[..end].trim_end()),
        None => text,
    }
}
