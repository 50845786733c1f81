//! Where a long slide goes on to another.

use super::{Block, Code, Item, Passage, Table, Text};

/// The room on a slide, in lines of running text. With more, a projector's text would be too small.
const LINES: f32 = 13.5;
/// A longer list, table or block of code is cut. The rest of the room is for what leads up to it.
const BLOCK_LINES: f32 = 11.0;
const LETTERS_IN_LINE: usize = 85;
const CODE_LINE: f32 = 0.9;
const PICTURE_LINES: f32 = 7.0;
const GAP: f32 = 0.3;

/// The blocks as one passage for each screen. It goes by no screen's size, so that a place in a
/// lesson is the same on all.
pub fn paginate(blocks: Vec<Block>) -> Vec<Passage> {
    let (mut screens, mut screen) = (Vec::new(), Vec::new());
    for block in blocks.into_iter().flat_map(cut) {
        if height_of(&screen) + height(&block) > LINES {
            // A paragraph stays with the block that it leads up to.
            let lead =
                screen.pop_if(|last| matches!(last, Block::Paragraph(_)) && height(last) < 4.0);
            let full = std::mem::replace(&mut screen, Vec::from_iter(lead));
            screens.extend((!full.is_empty()).then_some(Passage(full)));
        }
        screen.push(block);
    }
    screens.extend((!screen.is_empty()).then_some(Passage(screen)));
    screens
}

/// A block in pieces that each fit on a screen. Each piece of a table has its head.
fn cut(block: Block) -> Vec<Block> {
    match block {
        Block::Paragraph(ref text) if height(&block) > LINES => {
            even_groups(text.sentences(), sentence_height)
                .map(|part| Block::Paragraph(Text::tidy(part.into_iter().flat_map(|it| it.0))))
                .collect()
        }
        Block::List(items) => {
            let items = items.into_iter().flat_map(cut_item).collect();
            even_groups(items, item_height).map(Block::List).collect()
        }
        Block::Quote(quote) => paginate(quote.0).into_iter().map(Block::Quote).collect(),
        Block::Code(Code { language, lines }) => even_groups(lines, |_| CODE_LINE)
            .map(|lines| Block::Code(Code { language: language.clone(), lines }))
            .collect(),
        Block::Table(Table { alignments, mut rows }) if rows.len() > 1 => {
            let head = rows.remove(0);
            let with_head = |rows| [vec![head.clone()], rows].concat();
            even_groups(rows, |row| row_height(row))
                .map(|rows| {
                    Block::Table(Table { alignments: alignments.clone(), rows: with_head(rows) })
                })
                .collect()
        }
        other => vec![other],
    }
}

fn cut_item(item: Item) -> Vec<Item> {
    if item_height(&item) <= LINES {
        return vec![item];
    }
    let Item { number, line, body } = item;
    paginate(body.0).into_iter().map(|body| Item { number, line, body }).collect()
}

fn even_groups<T>(all: Vec<T>, height: impl Fn(&T) -> f32) -> impl Iterator<Item = Vec<T>> {
    let total: f32 = all.iter().map(&height).sum();
    let share = total / (total / BLOCK_LINES).ceil();
    let (mut groups, mut above) = (Vec::<Vec<T>>::new(), 0.0);
    for one in all {
        let middle = above + height(&one) / 2.0;
        above += height(&one);
        let has_room = middle < share * groups.len() as f32;
        match groups.last_mut() {
            Some(group) if has_room => group.push(one),
            _ => groups.push(vec![one]),
        }
    }
    groups.into_iter()
}

fn height_of(blocks: &[Block]) -> f32 {
    blocks.iter().map(height).sum()
}

fn height(block: &Block) -> f32 {
    GAP + match block {
        Block::Heading(text) | Block::Paragraph(text) => lines(&text.plain_text()),
        Block::Code(code) => CODE_LINE * code.lines.len() as f32,
        Block::Picture(_) => PICTURE_LINES,
        Block::Table(table) => table.rows.iter().map(|row| row_height(row)).sum(),
        Block::List(items) => items.iter().map(item_height).sum::<f32>() - GAP,
        Block::Quote(quote) => height_of(&quote.0) - GAP,
        Block::Rule => 0.0,
    }
}

fn item_height(item: &Item) -> f32 {
    height_of(&item.body.0).max(1.0)
}

/// A sentence shares its last line with the next one, unless it ends that line.
fn sentence_height(sentence: &Text) -> f32 {
    let text = sentence.plain_text();
    let share = text.chars().count() as f32 / LETTERS_IN_LINE as f32;
    if text.ends_with('\n') { share.ceil() } else { share }
}

fn row_height(row: &[Text]) -> f32 {
    lines(&row.iter().map(Text::plain_text).collect::<String>()).max(1.0)
}

fn lines(text: &str) -> f32 {
    text.lines().map(|line| line.chars().count().div_ceil(LETTERS_IN_LINE)).sum::<usize>() as f32
}
