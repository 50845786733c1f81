//! A page's Markdown as blocks.

use std::iter::Peekable;
use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;
use pulldown_cmark::{Alignment, CodeBlockKind, Event, OffsetIter, Options, Parser, Tag};

use super::inline::{self, ClosedTags, is_inline, printable};
use super::source::Source;
use super::{Block, Code, Item, Mark, Passage, Remarks, Span, Style, Table, Text, UnshownKind};

/// How deep lists and quotations may be inside each other.
const MAX_DEPTH: usize = 16;

/// The blocks of a page. What cannot be a block goes into `remarks`.
pub fn blocks(source: &Source, remarks: &mut Remarks) -> Result<Vec<Block>> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_MATH
        | Options::ENABLE_WIKILINKS;
    let parser = Parser::new_ext(&source.text, options);
    for (_, link) in parser.reference_definitions().iter() {
        remarks.leave_out(UnshownKind::Metadata, [&span_of(source, link.span.clone())]);
    }
    let (events, closed_tags) =
        (parser.into_offset_iter().peekable(), ClosedTags::of(&source.text));
    Reader { source, closed_tags, events, remarks }.blocks(0)
}

fn span_of(source: &Source, range: Range<usize>) -> Span {
    Span { line: source.line(range.start), text: printable(&source.text[range]), ..Span::default() }
}

struct Reader<'a> {
    source: &'a Source,
    closed_tags: ClosedTags,
    events: Peekable<OffsetIter<'a>>,
    remarks: &'a mut Remarks,
}

impl<'a> Reader<'a> {
    /// The blocks up to the end of the one that holds them.
    fn blocks(&mut self, depth: usize) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        loop {
            // An item of a tight list has text that is in no paragraph.
            let (text, pictures) = self.text();
            blocks.extend((!text.is_empty()).then_some(Block::Paragraph(text)));
            blocks.extend(pictures);
            let (tag, range) = match self.events.next() {
                Some((Event::Start(tag), range)) => (tag, range),
                Some((Event::Rule, _)) => {
                    blocks.push(Block::Rule);
                    continue;
                }
                _ => return Ok(blocks),
            };
            ensure!(
                depth < MAX_DEPTH
                    || !matches!(
                        tag,
                        Tag::List(_) | Tag::BlockQuote(_) | Tag::FootnoteDefinition(_)
                    ),
                "line {}: lists and quotations can be at most {MAX_DEPTH} deep",
                self.source.line(range.start)
            );
            blocks.extend(self.block(tag, depth + 1)?);
        }
    }

    /// The block that `tag` starts, and then the pictures in its text.
    fn block(&mut self, tag: Tag, depth: usize) -> Result<Vec<Block>> {
        Ok(match tag {
            Tag::Heading { .. } => {
                let (text, pictures) = self.text();
                self.events.next();
                let heading = if text.is_empty() { Block::Rule } else { Block::Heading(text) };
                [heading].into_iter().chain(pictures).collect()
            }
            Tag::CodeBlock(kind) => self.code(kind).map(Block::Code).into_iter().collect(),
            Tag::Table(alignments) => self.table(alignments),
            Tag::List(first_number) => {
                let mut items = Vec::new();
                while let Some(range) = self.next_child() {
                    let number = first_number.map(|first| first + items.len() as u64);
                    // The range can start with the end of the line before.
                    let text = &self.source.text[range.clone()];
                    let line = self.source.line(range.end - text.trim_start().len());
                    items.push(Item { number, line, body: Passage(self.blocks(depth)?) });
                }
                vec![Block::List(items)]
            }
            Tag::BlockQuote(_) => {
                let blocks = self.blocks(depth)?;
                let quote = without_callout(blocks, self.remarks);
                (!quote.is_empty()).then_some(Block::Quote(quote)).into_iter().collect()
            }
            Tag::FootnoteDefinition(_) => {
                let footnote = self.blocks(depth)?;
                self.remarks.leave_out_blocks(UnshownKind::Footnote, footnote);
                Vec::new()
            }
            _ => self.blocks(depth)?,
        })
    }

    /// Enters the next item, row or cell, or else leaves what holds them.
    fn next_child(&mut self) -> Option<Range<usize>> {
        self.events.next().and_then(|(event, at)| matches!(event, Event::Start(_)).then_some(at))
    }

    fn text(&mut self) -> (Text, impl Iterator<Item = Block> + use<>) {
        let events = self.events.peeking_take_while(|(event, _)| is_inline(event));
        let (text, pictures) = inline::read(events, self.source, &self.closed_tags);
        (text, pictures.into_iter().map(Block::Picture))
    }

    fn code(&mut self, kind: CodeBlockKind) -> Option<Code> {
        let (mut text, mut first_line) = (String::new(), None);
        while let Some((Event::Text(more), range)) = self.events.next() {
            first_line.get_or_insert(self.source.line(range.start));
            text += &more;
        }
        let style = Style::default().with(Mark::Code);
        let span = |(text, line): (&str, _)| Span {
            text: printable(&text.trim_end().replace('\t', "    ")),
            style,
            line,
        };
        let lines = text.trim_end().lines().zip(first_line?..).map(span).collect_vec();
        let language = match &kind {
            CodeBlockKind::Fenced(about) => about.split([' ', ',']).next().unwrap_or(""),
            CodeBlockKind::Indented => "",
        };
        (!lines.is_empty()).then(|| Code { language: language.to_lowercase(), lines })
    }

    fn table(&mut self, alignments: Vec<Alignment>) -> Vec<Block> {
        let (mut rows, mut pictures) = (Vec::new(), Vec::new());
        while let Some(row) = self.next_child() {
            let (mut cells, mut end) = (Vec::new(), row.start);
            while let Some(cell) = self.next_child() {
                let (text, more_pictures) = self.text();
                self.events.next();
                cells.push(text);
                pictures.extend(more_pictures);
                end = cell.end.clamp(end, row.end);
            }
            let extra = span_of(self.source, end..row.end);
            if !extra.text.trim_matches(['|', ' ']).is_empty() {
                let advice =
                    r"this row has more cells than the first row. In a cell, write \| for |";
                self.remarks.warn(extra.line, advice);
                self.remarks.leave_out(UnshownKind::Hidden, [&extra]);
            }
            rows.push(cells);
        }
        [Block::Table(Table { alignments, rows })].into_iter().chain(pictures).collect()
    }
}

/// A quotation without a label such as `[!question]`. `[!question]-` hides all but the first line.
fn without_callout(mut blocks: Vec<Block>, remarks: &mut Remarks) -> Passage {
    let Some(Block::Paragraph(Text(spans))) = blocks.first_mut() else { return Passage(blocks) };
    let Some((_, rest)) = spans[0].text.strip_prefix("[!").and_then(|text| text.split_once(']'))
    else {
        return Passage(blocks);
    };
    let (is_folded, first_line) = (rest.starts_with('-'), spans[0].line);
    spans[0].text = rest.strip_prefix(['-', '+']).unwrap_or(rest).into();
    let (shown, hidden): (Vec<_>, Vec<_>) =
        spans.drain(..).partition(|span| !is_folded || span.line == first_line);
    blocks[0] = Block::Paragraph(Text::tidy(shown));
    if is_folded {
        let rest = [Block::Paragraph(Text(hidden))].into_iter().chain(blocks.drain(1..));
        remarks.leave_out_blocks(UnshownKind::Hidden, rest.collect());
    }
    blocks.retain(|block| !matches!(block, Block::Paragraph(text) if text.is_empty()));
    Passage(blocks)
}
