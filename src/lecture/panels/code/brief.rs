//! Which lines of a listing to show when there is no room for all.

use crate::lecture::compare::CodeText;
use crate::listing::Weight;

/// Lines of this rank are shown only with all the others.
const LEAST_RANK: u8 = 8;

/// For each line, whether to show it: the frame's uploads and draws, and then as many more kinds
/// of line as `fits` allows.
pub fn choose(text: &CodeText, fits: impl Fn(&[bool]) -> bool) -> Vec<bool> {
    let rank = |number: usize| match (
        text.lines[number].weight,
        number >= text.start,
        text.changed[number],
    ) {
        (Weight::Key, true, _) => 0,
        (Weight::Key, false, true) => 1,
        (Weight::Detail, true, true) => 2,
        (_, _, true) => 3,
        (Weight::Key, false, _) => 4,
        (Weight::Detail, true, _) => 5,
        (Weight::Detail, false, _) => 6,
        (Weight::Routine, true, _) => 7,
        (Weight::Routine, false, _) => LEAST_RANK,
    };
    let all = vec![true; text.lines.len()];
    if fits(&all) {
        return all;
    }
    // A block's first and last lines come with what is in it.
    let depth = |number: Option<usize>| {
        number.and_then(|at| text.lines.get(at)).map_or(0, |line| line.depth)
    };
    let is_statement =
        |at: usize| depth(Some(at + 1)).max(depth(at.checked_sub(1))) <= depth(Some(at));
    let mut chosen = vec![false; all.len()];
    for wanted in 0..LEAST_RANK {
        let mut more = chosen.clone();
        for number in
            (0..all.len()).filter(|&number| rank(number) == wanted && is_statement(number))
        {
            add_with_blocks(text, number, &mut more);
        }
        if wanted == 0 || fits(&more) {
            chosen = more;
        }
    }
    chosen
}

/// Chooses a line, the first lines of the blocks that it is in, and the ends of those that are
/// loops.
fn add_with_blocks(text: &CodeText, number: usize, chosen: &mut [bool]) {
    chosen[number] = true;
    for depth in 0..text.lines[number].depth {
        let is_edge = |&other: &usize| text.lines[other].depth <= depth;
        let end = (number..chosen.len()).find(is_edge).filter(|_| depth > 0);
        (0..number).rfind(is_edge).into_iter().chain(end).for_each(|edge| chosen[edge] = true);
    }
}
