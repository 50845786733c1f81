//! Makes a lesson of a page. It goes by the page's shape and by no word, so any language will do.

use std::collections::HashSet;
use std::mem::take;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::item::{self, Command, Piece, has_command};
use super::remarks::excerpt;
use super::source::Source;
use super::{
    Block, Item, Lesson, Part, Passage, Remarks, Slide, Span, Step, Text, Version, command,
    markdown, nearest, slide,
};
use crate::report::sanitize;

pub fn read(path: &Path, contents: &[u8]) -> Result<Lesson> {
    let mut remarks = Remarks::default();
    let source = Source::read(contents, &mut remarks)?;
    let blocks = with_commands_in_items(markdown::blocks(&source, &mut remarks)?);
    let unused_commands = commands_in_lists(&blocks);
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut builder =
        Builder { folder, parts: Vec::new(), remarks, unused_commands, heading: String::new() };
    let mut title = None;
    for section in blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))) {
        match section {
            [Block::Heading(heading), body @ ..] if title.is_none() && !builder.has_steps() => {
                title = Some(heading.clone());
                builder.add_section(Text::default(), body)?
            }
            [Block::Heading(heading), body @ ..] => builder.add_section(heading.clone(), body)?,
            body => builder.add_section(Text::default(), body)?,
        }
    }
    ensure!(title.is_some() || !builder.parts.is_empty(), "it has nothing to show");
    let Builder { mut parts, mut remarks, unused_commands, .. } = builder;
    if !matches!(parts.first(), Some(Part::Slide(_))) {
        parts.insert(0, Part::Slide(Slide::default()));
    }
    for Span { text, line, .. } in unused_commands {
        let rule =
            "A step's command has no subcommand, and has a block of code or backticks to itself";
        remarks.warn(line, format!("\"{}\" is not a step. {rule}", excerpt(&text)));
    }
    remarks.unshown.sort_by_key(|unshown| *unshown.lines.start());
    let file_name = || path.file_stem().unwrap_or_default().to_string_lossy().into();
    Ok(Lesson {
        title_line: title.as_ref().map_or(1, |title| title.0[0].line),
        title: sanitize(&title.map_or_else(file_name, |title| title.plain_text())),
        parts,
        remarks,
        folder: folder.into(),
    })
}

/// Code under a numbered item is a part of it even if it is not indented, and commands and steps
/// come out of a quotation.
fn with_commands_in_items(blocks: Vec<Block>) -> Vec<Block> {
    let mut all = Vec::new();
    for block in blocks {
        let numbered = match all.last_mut() {
            Some(Block::List(items)) if items[0].number.is_some() => Some(items),
            _ => None,
        };
        match (block, numbered) {
            (code @ Block::Code(_), Some(items)) => {
                let last = items.len() - 1;
                items[last].body.0.push(code)
            }
            (Block::List(mut items), numbered) => {
                for item in &mut items {
                    item.body.0 = with_commands_in_items(take(&mut item.body.0));
                }
                match numbered.filter(|_| items[0].number.is_some()) {
                    Some(before) => before.extend(items),
                    None => all.push(Block::List(items)),
                }
            }
            (Block::Quote(quote), _) => {
                let is_text = |it: &Block| matches!(it, Block::Paragraph(_)) || !has_command(it);
                for run in with_commands_in_items(quote.0).chunk_by(|a, b| is_text(a) && is_text(b))
                {
                    let quote = || Block::Quote(Passage(run.into()));
                    all.push(if is_text(&run[0]) { quote() } else { run[0].clone() });
                }
            }
            (other, _) => all.push(other),
        }
    }
    all
}

fn commands_in_lists(blocks: &[Block]) -> HashSet<Span> {
    let in_block = |block: &Block| match block {
        Block::List(_) => {
            block.spans().into_iter().filter(|span| command::is_mentioned(span)).cloned().collect()
        }
        Block::Quote(quote) => commands_in_lists(&quote.0),
        _ => HashSet::new(),
    };
    blocks.iter().flat_map(in_block).collect()
}

fn is_steps(block: &Block) -> bool {
    matches!(block, Block::List(_)) && has_command(block)
}

struct Builder<'a> {
    folder: &'a Path,
    parts: Vec<Part>,
    remarks: Remarks,
    /// The commands in lists that have not become steps.
    unused_commands: HashSet<Span>,
    /// That of the steps that are being added.
    heading: String,
}

impl Builder<'_> {
    fn has_steps(&self) -> bool {
        self.parts.iter().rev().any(|part| part.as_step().is_some())
    }

    /// The heading goes on each slide before the first step.
    fn add_section(&mut self, mut heading: Text, body: &[Block]) -> Result<()> {
        let parts_before = self.parts.len();
        let is_divider = |block: &Block| *block == Block::Rule || is_steps(block);
        for run in body.chunk_by(|one, next| !is_divider(one) && !is_divider(next)) {
            match run {
                [Block::Rule] => {}
                [list @ Block::List(items)] if is_steps(list) => {
                    let heading = take(&mut heading);
                    let has_no_slide = self.parts.len() == parts_before;
                    self.heading =
                        if has_no_slide { sanitize(&heading.plain_text()) } else { String::new() };
                    self.add_steps(&[], items)?;
                }
                run => self.add_slides(&heading, run.into()),
            }
        }
        if self.parts.len() == parts_before && !heading.is_empty() {
            self.parts.push(Part::Slide(Slide { heading, body: Passage::default() }));
        }
        Ok(())
    }

    fn add_slides(&mut self, heading: &Text, blocks: Vec<Block>) {
        let slide = |body| Part::Slide(Slide { heading: heading.clone(), body });
        self.parts.extend(slide::paginate(blocks).into_iter().map(slide));
    }

    /// `lead` is the text of the items that hold this list. It starts each caption.
    fn add_steps(&mut self, lead: &[Block], items: &[Item]) -> Result<()> {
        for Item { line, body, .. } in items {
            if !body.0.iter().any(has_command) {
                let advice = "this item has no command that opens the window, such as \
                    `cuberace --mode vbo`. So it is a slide, and not a step";
                self.remarks.warn(*line, advice);
                self.add_slides(&Text::default(), body.0.clone());
                continue;
            }
            let mut own_text = Vec::new();
            for run in body.0.chunk_by(|one, next| is_steps(one) == is_steps(next)) {
                if is_steps(&run[0]) {
                    let lead = [lead, &self.add_question(take(&mut own_text))].concat();
                    for list in run {
                        let Block::List(items) = list else { continue };
                        self.add_steps(&lead, items)?;
                    }
                } else if run.iter().any(has_command) {
                    self.add_step(lead, run.into())?;
                } else {
                    own_text = run.into();
                }
            }
            self.add_slides(&Text::default(), own_text);
        }
        Ok(())
    }

    /// Makes a question of the quotations, and returns the other blocks.
    fn add_question(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let (quotes, others): (Vec<_>, _) = blocks.into_iter().partition_map(|block| match block {
            Block::Quote(quote) => itertools::Either::Left(quote.0),
            other => itertools::Either::Right(other),
        });
        match (quotes.concat(), self.parts.last()) {
            (question, Some(Part::Step(_))) if !question.is_empty() => {
                self.parts.push(Part::Question(Passage(question)))
            }
            (question, _) => self.add_slides(&Text::default(), question),
        }
        others
    }

    fn add_step(&mut self, lead: &[Block], blocks: Vec<Block>) -> Result<()> {
        let (mut versions, mut text) = (Vec::<Version>::new(), Vec::new());
        for piece in item::pieces(self.add_question(blocks)) {
            match piece {
                Piece::Block(block) => text.push(block),
                Piece::Command(command) => {
                    versions.push(self.version(command, take(&mut text), versions.last())?)
                }
            }
        }
        for Version { caption, .. } in &mut versions {
            caption.0 = [lead, &caption.0, &text].concat();
        }
        self.parts.push(Part::Step(Step { heading: self.heading.clone(), versions }));
        Ok(())
    }

    fn version(
        &mut self,
        Command { flags, source }: Command,
        mut caption: Vec<Block>,
        before: Option<&Version>,
    ) -> Result<Version> {
        let line = source.line;
        let args = command::parse(&flags, self.folder).with_context(|| format!("line {line}"))?;
        self.unused_commands.remove(&source);
        if let Some(before) = before {
            if caption.is_empty() || nearest::runs_anywhere(&before.args) {
                let advice = format!(
                    "this command is not a step. It is used only if the context cannot draw the one \
                     on line {}. To make it a step, give it its own item",
                    before.line
                );
                self.remarks.warn(line, advice);
            }
            if caption.is_empty() {
                caption = before.caption.0.clone();
            }
        }
        Ok(Version { caption: Passage(caption), args, line })
    }
}
