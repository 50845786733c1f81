//! The styled text and the pictures of one paragraph. What is not clearly a style stays as typed.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::source::{BEFORE_TAG, Source};
use super::{Mark, Picture, Span, Style, Text};
use crate::report::sanitize;

/// HTML tags that give a style.
const STYLE_TAGS: [(Mark, &[&str]); 7] = [
    (Mark::Bold, &["b", "strong", "mark"]),
    (Mark::Italic, &["i", "em", "var"]),
    (Mark::Code, &["code", "kbd", "tt"]),
    (Mark::Struck, &["s", "del", "strike"]),
    (Mark::Underlined, &["u", "ins"]),
    (Mark::Superscript, &["sup"]),
    (Mark::Subscript, &["sub"]),
];
/// HTML tags that only wrap their text.
const WRAPPING_TAGS: [&str; 9] =
    ["a", "center", "div", "figcaption", "figure", "font", "p", "small", "span"];

/// The tags that a page closes. So `<b>` can be bold, while `vector<int>` stays as it is.
pub struct ClosedTags(HashSet<String>);

impl ClosedTags {
    pub fn of(page: &str) -> Self {
        Self(page.split("</").skip(1).map(tag_name).collect())
    }
}

/// Whether an event is a part of a paragraph.
pub fn is_inline(event: &Event) -> bool {
    use TagEnd::{Emphasis, Image, Link, Strikethrough, Strong};
    let is_inline = |tag| matches!(tag, Emphasis | Strong | Strikethrough | Link | Image);
    match event {
        Event::Start(tag) => is_inline(tag.to_end()),
        Event::End(tag) => is_inline(*tag),
        other => *other != Event::Rule,
    }
}

/// Text of the page as it can be shown.
pub fn printable(text: &str) -> String {
    sanitize(&text.replace(BEFORE_TAG, ""))
}

/// Reads the events of one paragraph. Its pictures come after its text.
pub fn read<'a>(
    events: impl Iterator<Item = (Event<'a>, Range<usize>)>,
    source: &Source,
    closed_tags: &ClosedTags,
) -> (Text, Vec<Picture>) {
    let events = events.collect_vec();
    let mut reader = Reader {
        source,
        closed_tags,
        end: events.last().map_or(0, |(_, range)| range.end),
        done_until: 0,
        style: Style::default(),
        spans: Vec::new(),
        pictures: Vec::new(),
    };
    for (event, range) in events {
        reader.take(event, range);
    }
    (Text::tidy(reader.spans), reader.pictures)
}

struct Reader<'a> {
    source: &'a Source,
    closed_tags: &'a ClosedTags,
    /// Where the paragraph ends.
    end: usize,
    /// The events before this place are inside something that was taken whole.
    done_until: usize,
    style: Style,
    spans: Vec<Span>,
    pictures: Vec<Picture>,
}

impl Reader<'_> {
    fn take(&mut self, event: Event, range: Range<usize>) {
        let (page, at) = (&self.source.text, range.start);
        let typed = &page[range.clone()];
        match event {
            _ if at < self.done_until => {}
            Event::Text(_) if let Some(end) = self.formula_end(at) => self.push_typed(at - 1..end),
            Event::Text(text) | Event::Html(text) => self.push(&printable(&text), self.style, at),
            Event::Code(code) => self.push(&printable(&code), self.style.with(Mark::Code), at),
            Event::InlineMath(_) | Event::DisplayMath(_) | Event::FootnoteReference(_) => {
                self.push_typed(range)
            }
            Event::SoftBreak => self.push(" ", self.style, at),
            Event::HardBreak => self.push("\n", self.style, at),
            Event::InlineHtml(_) => self.take_tag(typed, at),
            Event::Start(Tag::Image { dest_url, link_type, .. }) => {
                let is_wiki = matches!(link_type, LinkType::WikiLink { .. });
                let description = typed[2..].split(']').next().filter(|_| !is_wiki);
                self.add_picture(&dest_url, description.unwrap_or(""), at);
                self.done_until = range.end;
            }
            // `a[i](x)` and `[[1, 0], [0, 1]]` are formulas.
            Event::Start(Tag::Link { link_type, dest_url, .. })
                if self.follows_operand(at)
                    || matches!(link_type, LinkType::WikiLink { .. }) && dest_url.contains(']') =>
            {
                self.push_typed(range)
            }
            Event::Start(tag) => self.take_emphasis(tag.to_end(), range, Style::with),
            Event::End(tag) => self.take_emphasis(tag, range, Style::without),
            _ => {}
        }
    }

    /// Marks count only around whole words, so `3*8*N` and `a*n + b*m` keep their stars.
    fn take_emphasis(&mut self, tag: TagEnd, range: Range<usize>, set: fn(Style, Mark) -> Style) {
        let typed = &self.source.text[range.clone()];
        let (mark, signs) = match tag {
            TagEnd::Emphasis => (Mark::Italic, &typed[..1]),
            TagEnd::Strong => (Mark::Bold, &typed[..2]),
            TagEnd::Strikethrough if typed.starts_with("~~") => (Mark::Struck, "~~"),
            TagEnd::Strikethrough => (Mark::Struck, "~"),
            _ => return,
        };
        let goes_on = self.source.text[range.end..].starts_with(char::is_alphanumeric);
        if self.follows_operand(range.start) || signs == "~" || signs.len() == 1 && goes_on {
            let last_line = self.spans.last().map_or(0, |span| span.line);
            self.push_on_line(signs, self.style, last_line.max(self.source.line(range.start)));
        } else {
            self.style = set(self.style, mark);
        }
    }

    fn take_tag(&mut self, tag: &str, at: usize) {
        let (name, closes) = (tag_name(tag.trim_start_matches(['<', '/'])), tag.starts_with("</"));
        let is_closed = self.closed_tags.0.contains(&name);
        let mark = STYLE_TAGS.iter().find(|(_, names)| names.contains(&&*name));
        match (&*name, mark) {
            ("br", _) => self.push("\n", self.style, at),
            ("img", _) if let Some(address) = attribute(tag, "src") => {
                self.add_picture(address, attribute(tag, "alt").unwrap_or(""), at)
            }
            (_, Some(&(mark, _))) if closes => self.style = self.style.without(mark),
            (_, Some(&(mark, _))) if is_closed => self.style = self.style.with(mark),
            _ if is_closed && WRAPPING_TAGS.contains(&&*name) => {}
            _ => self.push(&printable(tag), self.style, at),
        }
    }

    /// Where the last backslash ends, if `\(...\)` or `\[...\]` has its first bracket at `at`.
    fn formula_end(&self, at: usize) -> Option<usize> {
        /// Longer than any formula. It keeps the search short.
        const LONGEST: usize = 2000;
        let page = &self.source.text;
        let closing = match page.get(at.checked_sub(1)?..=at)? {
            r"\(" => r"\)",
            r"\[" => r"\]",
            _ => return None,
        };
        let end = page.floor_char_boundary(self.end.min(at + LONGEST));
        Some(at + page.get(at..end)?.find(closing)? + 1)
    }

    fn follows_operand(&self, at: usize) -> bool {
        self.source.text[..at]
            .ends_with(|last: char| last.is_alphanumeric() || ")]}".contains(last))
    }

    fn add_picture(&mut self, address: &str, description: &str, at: usize) {
        let (text, line) = (printable(description), self.source.line(at));
        self.pictures.push(Picture::new(address, Span { text, line, ..Span::default() }));
    }

    fn push_typed(&mut self, range: Range<usize>) {
        self.done_until = range.end;
        self.push(&printable(&self.source.text[range.clone()]), self.style, range.start);
    }

    fn push(&mut self, text: &str, style: Style, at: usize) {
        self.push_on_line(text, style, self.source.line(at));
    }

    fn push_on_line(&mut self, text: &str, style: Style, line: usize) {
        match self.spans.last_mut() {
            Some(last) if (last.style, last.line) == (style, line) => last.text += text,
            _ => self.spans.push(Span { text: text.into(), style, line }),
        }
    }
}

fn tag_name(text: &str) -> String {
    text.chars().take_while(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let start = tag.to_ascii_lowercase().find(&format!(" {name}="))? + name.len() + 2;
    match tag[start..].chars().next()? {
        quote @ ('"' | '\'') => tag[start + 1..].split(quote).next(),
        _ => tag[start..].split([' ', '>']).next(),
    }
}
