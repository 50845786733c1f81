//! Which lines of a listing to show when there is no room for all.

use crate::lecture::compare::CodeText;
use crate::listing::Weight;

/// Where lines are taken from.
#[derive(Clone, Copy, PartialEq)]
enum LineRange {
    Frame,
    Anywhere,
}

/// The sets of lines to add, in order: those of a part that have at least some weight, and
/// whether only those that changed. A set is shown whole or not at all.
const SETS: [(LineRange, Weight, bool); 11] = [
    (LineRange::Frame, Weight::Key, false),
    (LineRange::Anywhere, Weight::Key, true),
    (LineRange::Frame, Weight::Detail, true),
    (LineRange::Anywhere, Weight::Detail, true),
    (LineRange::Frame, Weight::Binding, true),
    (LineRange::Anywhere, Weight::Routine, true),
    (LineRange::Anywhere, Weight::Key, false),
    (LineRange::Frame, Weight::Detail, false),
    (LineRange::Frame, Weight::Binding, false),
    (LineRange::Frame, Weight::Routine, false),
    (LineRange::Anywhere, Weight::Binding, false),
];

/// For each line, whether to show it: the frame's uploads and draws, and then as many more kinds
/// of line as `fits` allows.
pub fn choose(text: &CodeText, fits: impl Fn(&[bool]) -> bool) -> Vec<bool> {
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
    for (part, weight, must_have_changed) in SETS {
        let mut more = chosen.clone();
        for (number, line) in text.lines.iter().enumerate() {
            let is_declaration = line.depth == 0 && line.weight == Weight::Routine;
            let is_in_set = (part == LineRange::Anywhere || number >= text.start)
                && line.weight >= weight
                && (text.changed[number] || !must_have_changed);
            if is_in_set && is_statement(number) && !is_declaration {
                add_with_blocks(text, number, &mut more);
            }
        }
        if !chosen.contains(&true) || fits(&more) {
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
