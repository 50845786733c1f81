//! Takes an item of a list apart into its commands and the text around them.

use itertools::Itertools;

use super::{Block, Code, Mark, Span, Text, command};

/// What an item holds.
pub enum Piece {
    /// A part of a caption or of a question.
    Block(Block),
    Command(Command),
}

/// A command that opens the window.
pub struct Command {
    /// What follows the program's name.
    pub flags: String,
    /// Its first line, as the page has it.
    pub source: Span,
}

/// Whether a block of an item has a command that opens the window.
pub fn has_command(block: &Block) -> bool {
    match block {
        Block::Code(code) => code_pieces(code).any(|piece| matches!(piece, Piece::Command(_))),
        Block::Paragraph(text) => (0..text.0.len()).any(|at| is_command(&text.0, at)),
        Block::List(items) => items.iter().any(|item| item.body.0.iter().any(has_command)),
        _ => false,
    }
}

/// Each command comes after all of its caption. If the item has a command in a block of code, those
/// in its text are only text.
pub fn pieces(blocks: Vec<Block>) -> Vec<Piece> {
    let is_in_code = blocks.iter().any(|it| matches!(it, Block::Code(_)) && has_command(it));
    let pieces = blocks.into_iter().flat_map(|block| match block {
        _ if !has_command(&block) => vec![Piece::Block(block)],
        Block::Code(code) => code_pieces(&code).collect(),
        Block::Paragraph(text) if !is_in_code => text_pieces(text),
        other => vec![Piece::Block(other)],
    });
    pieces.collect()
}

fn code_pieces(code: &Code) -> impl Iterator<Item = Piece> {
    let piece = |lines: &[Span]| match command::flags(&command::joined(lines)) {
        Some(flags) => Piece::Command(Command { flags: flags.into(), source: lines[0].clone() }),
        None => {
            Piece::Block(Block::Code(Code { language: code.language.clone(), lines: lines.into() }))
        }
    };
    let pieces = code.lines.chunk_by(|line, _| command::goes_on(&line.text));
    let pieces = pieces.filter(|lines| !lines[0].text.is_empty()).map(piece);
    let mut joined = Vec::new();
    for piece in pieces {
        match (joined.last_mut(), piece) {
            (Some(Piece::Block(Block::Code(last))), Piece::Block(Block::Code(more))) => {
                last.lines.extend(more.lines)
            }
            (_, piece) => joined.push(piece),
        }
    }
    joined.into_iter()
}

/// A command stays in the caption if its sentence goes on after it. Another caption and command can
/// follow one that ends a line or stands after a whole sentence.
fn text_pieces(Text(spans): Text) -> Vec<Piece> {
    let commands = (0..spans.len()).filter(|&at| is_command(&spans, at)).collect_vec();
    let (mut pieces, mut caption, mut current) = (Vec::new(), Vec::new(), None);
    let mut at = 0;
    while at < spans.len() {
        if current.is_some() || commands.binary_search(&at).is_err() {
            caption.push(spans[at].clone());
            at += 1;
            continue;
        }
        let end = at + 1 + continued_lines(&spans[at..]);
        let flags = command::flags(&command::joined(&spans[at..end])).unwrap_or("").into();
        let command = Command { flags, source: spans[at].clone() };
        let follows_sentence = spans[..at]
            .last()
            .is_some_and(|before| before.text.trim_end().ends_with(['.', ':', '!', '?']));
        let ends_line = ends_line(&spans, end - 1);
        if commands.last() > Some(&at) && (ends_line || follows_sentence) {
            pieces.extend(paragraph(std::mem::take(&mut caption)));
            pieces.push(Piece::Command(command));
        } else {
            let stands_apart = end == spans.len() || ends_line && starts_line(&spans, at);
            caption.extend(spans[at..end].iter().filter(|_| !stands_apart).cloned());
            current = Some(command);
        }
        at = end;
    }
    pieces.extend(paragraph(caption));
    pieces.extend(current.map(Piece::Command));
    pieces
}

fn paragraph(spans: Vec<Span>) -> Option<Piece> {
    let text = Text::tidy(spans);
    (!text.is_empty()).then_some(Piece::Block(Block::Paragraph(text)))
}

/// A command in text is between backticks, or has a line to itself.
fn is_command(spans: &[Span], at: usize) -> bool {
    command::opens_window(&spans[at].text)
        && (spans[at].style.has(Mark::Code) || starts_line(spans, at) && ends_line(spans, at))
}

/// How many more lines a command without backticks has.
fn continued_lines(spans: &[Span]) -> usize {
    let goes_on = |[one, next]: &&[Span; 2]| {
        !one.style.has(Mark::Code) && next.line > one.line && command::is_flag(&next.text)
    };
    spans.array_windows().take_while(goes_on).count()
}

fn starts_line(spans: &[Span], at: usize) -> bool {
    spans[..at].last().is_none_or(|before| before.line < spans[at].line)
}

fn ends_line(spans: &[Span], at: usize) -> bool {
    let next = spans[at + 1..].iter().find(|span| !span.text.trim().is_empty());
    next.is_none_or(|next| next.line > spans[at].line)
}
