//! A page as a flat run of blocks of plain text.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading,
    Paragraph,
    /// The first paragraph of an item of an outermost list.
    Item {
        numbered: bool,
    },
    Quote,
    Code,
}

#[derive(Debug)]
pub struct Block {
    pub kind: Kind,
    /// With its line breaks, and a command in backticks on a line of its own.
    pub text: String,
    /// The line of the page on which the text starts.
    pub line: usize,
    /// Whether it is an item or a part of one.
    pub in_list: bool,
}

/// The blocks of a page whose lines end in `\n`. Pictures, tables and HTML are left out.
pub fn blocks(page: &str) -> Vec<Block> {
    let line_ends: Vec<usize> = page.match_indices('\n').map(|(at, _)| at).collect();
    let mut reader = Reader::default();
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    for (event, range) in Parser::new_ext(page, options).into_offset_iter() {
        reader.take(event, 1 + line_ends.partition_point(|&end| end < range.start));
    }
    let is_kept =
        |block: &Block| matches!(block.kind, Kind::Item { .. }) || !block.text.trim().is_empty();
    reader.blocks.into_iter().filter(is_kept).collect()
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    /// Whether text goes on the end of the last block.
    is_open: bool,
    /// Whether each list around this place is numbered.
    lists: Vec<bool>,
    quotes: usize,
    left_out: usize,
}

impl Reader {
    fn take(&mut self, event: Event, line: usize) {
        match event {
            Event::Start(Tag::Image { .. } | Tag::Table(_) | Tag::MetadataBlock(_)) => {
                self.left_out += 1
            }
            Event::End(TagEnd::Image | TagEnd::Table | TagEnd::MetadataBlock(_)) => {
                self.left_out -= 1
            }
            _ if self.left_out > 0 => {}
            Event::Start(Tag::Heading { .. }) if self.lists.is_empty() => {
                self.start(Kind::Heading, line)
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                self.start(Kind::Code, line + usize::from(kind != CodeBlockKind::Indented))
            }
            Event::Start(Tag::List(first_number)) => self.lists.push(first_number.is_some()),
            Event::End(TagEnd::List(_)) => _ = self.lists.pop(),
            Event::Start(Tag::Item) => match self.lists[..] {
                [numbered] => self.start(Kind::Item { numbered }, line),
                _ => self.is_open = false,
            },
            Event::Start(Tag::BlockQuote(_)) => {
                (self.quotes, self.is_open) = (self.quotes + 1, false)
            }
            Event::End(TagEnd::BlockQuote(_)) => self.quotes -= 1,
            Event::End(
                TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Item,
            ) => self.is_open = false,
            Event::Code(code) if !self.lists.is_empty() && command::opens_window(&code) => {
                self.append(&format!("\n{code}\n"), line)
            }
            Event::Text(text) | Event::Code(text) => self.append(&text, line),
            Event::SoftBreak | Event::HardBreak => self.append("\n", line),
            _ => {}
        }
    }

    fn start(&mut self, kind: Kind, line: usize) {
        let in_list = !self.lists.is_empty();
        self.blocks.push(Block { kind, text: String::new(), line, in_list });
        self.is_open = true;
    }

    fn append(&mut self, text: &str, line: usize) {
        if !self.is_open {
            self.start(if self.quotes > 0 { Kind::Quote } else { Kind::Paragraph }, line);
        }
        if let Some(block) = self.blocks.last_mut() {
            block.text += text;
        }
    }
}
