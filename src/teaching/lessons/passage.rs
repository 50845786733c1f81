//! What a slide, a caption or a question holds.

use itertools::Itertools;
use pulldown_cmark::Alignment;

use super::{Picture, Span, Text};

/// Blocks, one under the other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage(pub Vec<Block>);

/// One part of a passage.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// Outside a list or a quotation, it starts a section.
    Heading(Text),
    /// Running text.
    Paragraph(Text),
    /// Lines that are shown as typed.
    Code(Code),
    /// A picture from a file.
    Picture(Picture),
    /// Rows of cells.
    Table(Table),
    /// Numbered or bulleted items.
    List(Vec<Item>),
    /// In a step, it is the question.
    Quote(Passage),
    /// `---`. Outside a list or a quotation, it starts a slide.
    Rule,
}

/// A block of code.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    /// The word after the backticks, if there is one.
    pub language: String,
    /// Without their line ends.
    pub lines: Vec<Span>,
}

/// A table.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// One for each column.
    pub alignments: Vec<Alignment>,
    /// The first is the head. Each has a cell for each column.
    pub rows: Vec<Vec<Text>>,
}

/// An item of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// `None` for a bullet.
    pub number: Option<u64>,
    /// Where it starts in the page.
    pub line: usize,
    /// What it says.
    pub body: Passage,
}

impl Passage {
    /// Without styles, for a terminal or a screen reader.
    pub fn plain_text(&self) -> String {
        self.0.iter().map(Block::plain_text).join("\n")
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All its text, at any depth.
    pub(super) fn spans(&self) -> Vec<&Span> {
        self.0.iter().flat_map(Block::spans).collect()
    }

    /// All its pictures, at any depth.
    pub(super) fn pictures_mut(&mut self) -> Vec<&mut Picture> {
        let pictures = self.0.iter_mut().flat_map(|block| match block {
            Block::Picture(picture) => vec![picture],
            Block::List(items) => items.iter_mut().flat_map(|it| it.body.pictures_mut()).collect(),
            Block::Quote(quote) => quote.pictures_mut(),
            _ => Vec::new(),
        });
        pictures.collect()
    }
}

impl Block {
    pub(super) fn spans(&self) -> Vec<&Span> {
        match self {
            Self::Heading(text) | Self::Paragraph(text) => text.0.iter().collect(),
            Self::Code(code) => code.lines.iter().collect(),
            Self::Picture(picture) => vec![&picture.description],
            Self::Table(table) => table.rows.iter().flatten().flat_map(|cell| &cell.0).collect(),
            Self::List(items) => items.iter().flat_map(|item| item.body.spans()).collect(),
            Self::Quote(quote) => quote.spans(),
            Self::Rule => Vec::new(),
        }
    }

    fn plain_text(&self) -> String {
        match self {
            Self::Heading(text) | Self::Paragraph(text) => text.plain_text(),
            Self::Code(code) => code.text(),
            Self::Picture(picture) => picture.plain_text(),
            Self::Table(table) => {
                table.rows.iter().map(|row| row.iter().map(Text::plain_text).join(" | ")).join("\n")
            }
            Self::List(items) => items.iter().map(Item::plain_text).join("\n"),
            Self::Quote(quote) => quote.plain_text(),
            Self::Rule => "---".into(),
        }
    }
}

impl Code {
    /// Its lines, joined.
    pub fn text(&self) -> String {
        self.lines.iter().map(|line| &line.text).join("\n")
    }
}

impl Item {
    fn plain_text(&self) -> String {
        let marker = self.number.map_or("-".into(), |number| format!("{number}."));
        format!("{marker} {}", self.body.plain_text().replace('\n', "\n  "))
    }
}
