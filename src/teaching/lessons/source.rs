//! A page's bytes as Markdown, without what is hidden in it.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use pulldown_cmark::{Event, Parser, Tag};

use super::{Remarks, Span, UnshownKind};

/// The largest page that is read.
pub const MAX_PAGE_BYTES: u64 = 1 << 20;

/// Markdown takes all the lines after a tag for HTML. It does not if this invisible letter is first.
pub const BEFORE_TAG: char = '\u{2060}';

/// What starts and what ends hidden text.
const HIDING_MARKS: [(&str, &str); 6] = [
    ("<aside", "</aside>"),
    ("%%", "%%"),
    ("<!--", "-->"),
    ("<details", "</details>"),
    ("<script", "</script>"),
    ("<style", "</style>"),
];

/// The Markdown that is left.
#[derive(Default)]
pub struct Source {
    pub text: String,
    /// Where in `text` each line of the page starts, from the second on.
    line_starts: Vec<usize>,
}

impl Source {
    pub fn read(contents: &[u8], remarks: &mut Remarks) -> Result<Self> {
        let page = with_marked_tags(&decode(contents)?);
        let hiding = HidingMarks::new(&page);
        let mut code = code_in(&page).peekable();
        let mut source = Self::default();
        let mut at = front_matter_length(&page);
        source.leave_out(&page[..at], UnshownKind::Metadata, remarks);
        while let Some(next) = page[at..].chars().next() {
            let rest = &page[at..];
            let starts_line = at == 0 || page[..at].ends_with('\n');
            let line = starts_line.then(|| rest.lines().next()).flatten();
            at += if let Some(code) = code.next_if(|code| code.start <= at) {
                source.keep(&rest[..code.end.saturating_sub(at)])
            } else if let Some(line) = line.filter(|line| is_metadata(line)) {
                source.leave_out(line, UnshownKind::Metadata, remarks)
            } else if let Some(length) = hiding.length_at(at, source.last_line(), remarks) {
                let is_note = rest
                    .trim_start_matches(BEFORE_TAG)
                    .get(..6)
                    .is_some_and(|it| it.eq_ignore_ascii_case("<aside"));
                let kind = if is_note { UnshownKind::Notes } else { UnshownKind::Hidden };
                source.leave_out(&rest[..length], kind, remarks)
            } else {
                source.keep(&rest[..next.len_utf8()])
            };
        }
        Ok(source)
    }

    /// The line of the page that a place in `text` came from.
    pub fn line(&self, at: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= at)
    }

    fn last_line(&self) -> usize {
        1 + self.line_starts.len()
    }

    /// Returns the length of `text`.
    fn keep(&mut self, text: &str) -> usize {
        let start = self.text.len();
        self.line_starts.extend(text.match_indices('\n').map(|(at, _)| start + at + 1));
        self.text += text;
        text.len()
    }

    /// Returns the length of `text`.
    fn leave_out(&mut self, text: &str, kind: UnshownKind, remarks: &mut Remarks) -> usize {
        let span = |(text, line): (&str, usize)| Span {
            text: text.replace(BEFORE_TAG, ""),
            line,
            ..Span::default()
        };
        let spans: Vec<Span> = text.lines().zip(self.last_line()..).map(span).collect();
        remarks.leave_out(kind, &spans);
        self.line_starts.extend(text.matches('\n').map(|_| self.text.len()));
        text.len()
    }
}

fn decode(contents: &[u8]) -> Result<String> {
    ensure!(contents.len() as u64 <= MAX_PAGE_BYTES, "it is larger than the limit of 1 MiB");
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(contents);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_bad = |line: &str| line.contains('\0') || has_errors && line.contains('\u{fffd}');
    if let Some(before) = text.lines().position(is_bad) {
        bail!(
            "line {}: this is not UTF-8 text. In your editor, save the file as UTF-8",
            before + 1
        );
    }
    // Text that was copied from a web page or a word processor has these.
    let invisible = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}', '\u{1a}', '\u{fe0f}'];
    Ok(text.replace(['\u{a0}', '\u{202f}'], " ").replace(invisible, ""))
}

fn with_marked_tags(page: &str) -> String {
    let mut marked = String::new();
    for word in page.split_inclusive(char::is_whitespace) {
        marked.extend(word.starts_with('<').then_some(BEFORE_TAG));
        marked += word;
    }
    marked
}

/// Where the page has code, in which no mark counts.
fn code_in(page: &str) -> impl Iterator<Item = Range<usize>> {
    Parser::new(page).into_offset_iter().filter_map(|(event, range)| {
        matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_))).then_some(range)
    })
}

/// Front matter is at the top, between two `---`, and starts with a line such as `title: Indices`.
/// Or it is between two `+++`.
fn front_matter_length(page: &str) -> usize {
    let blank = page.len() - page.trim_start().len();
    let lines: Vec<&str> = page[blank..].split_inclusive('\n').collect();
    let is_key = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    let has_key = |line: &str| line.split_once(':').is_some_and(|(key, _)| is_key(key));
    let is_end = |line: &&str| matches!(line.trim_end(), "---" | "...");
    match &lines[..] {
        [first, rest @ ..] if first.trim_end() == "---" => {
            let end = rest.iter().position(is_end).filter(|_| has_key(rest[0]));
            end.map_or(0, |end| blank + lines[..end + 2].concat().len())
        }
        [first, rest @ ..] if first.trim_end() == "+++" => {
            let end = rest.iter().position(|line| line.trim_end() == "+++");
            end.map_or(0, |end| blank + lines[..end + 2].concat().len())
        }
        _ => 0,
    }
}

/// Whether a line asks for a table of contents, or has only tags such as `#week3`.
fn is_metadata(line: &str) -> bool {
    let is_tag = |word: &str| {
        word.strip_prefix('#').is_some_and(|name| name.starts_with(char::is_alphabetic))
    };
    let is_contents = ["[toc]", "[[toc]]", "[[_toc_]]"].contains(&&*line.trim().to_lowercase());
    is_contents || line.starts_with('#') && line.split_whitespace().all(is_tag)
}

struct HidingMarks {
    /// The page, with ASCII letters in lower case.
    page: String,
    /// For each pair of marks, where its end is for the last time.
    last_ends: [Option<usize>; HIDING_MARKS.len()],
}

impl HidingMarks {
    fn new(page: &str) -> Self {
        let page = page.to_ascii_lowercase();
        Self { last_ends: HIDING_MARKS.map(|(_, end)| page.rfind(end)), page }
    }

    /// The length of the hidden text that starts at `at`, with its marks.
    fn length_at(&self, at: usize, line: usize, remarks: &mut Remarks) -> Option<usize> {
        let rest = self.page[at..].trim_start_matches(BEFORE_TAG);
        let ((start, end), last_end) =
            HIDING_MARKS.into_iter().zip(self.last_ends).find(|((start, end), _)| {
                let is_whole = |after: &str| !end.starts_with('<') || after.starts_with([' ', '>']);
                rest.strip_prefix(start).is_some_and(is_whole)
            })?;
        let inside = self.page.len() - rest.len() + start.len();
        let Some(last_end) = last_end.filter(|&last_end| last_end >= inside) else {
            remarks
                .warn(line, format!("{start} has no {end}, so it hides the rest of its paragraph"));
            return Some(self.page[at..].find("\n\n").unwrap_or(self.page.len() - at));
        };
        // Only details can be inside others.
        let (mut depth, mut from) = (1, inside);
        while let Some(length) = self.page[from..last_end + end.len()].find(end) {
            if start == "<details" {
                depth += self.page[from..from + length].matches(start).count();
            }
            (depth, from) = (depth - 1, from + length + end.len());
            if depth == 0 {
                break;
            }
        }
        Some(from - at)
    }
}
