//! Which lines of a listing to show when there is no room for all.

use itertools::Itertools;

use crate::teaching::lecture::compare::CodeText;
use crate::teaching::listing::Weight;

/// A kind of line.
#[derive(Clone, Copy)]
enum Kind {
    /// It is in the frame, and draws or sends data, or is a call in a loop.
    Work,
    /// It is in the frame, with at least this weight.
    InFrame(Weight),
    /// The case before did not have it.
    Changed(Weight),
    Any(Weight),
}

impl Kind {
    fn includes(self, text: &CodeText, at: usize) -> bool {
        let (line, is_in_frame) = (&text.lines[at], at >= text.start);
        let is_declaration = line.depth == 0 && line.weight == Weight::Routine;
        match self {
            _ if is_declaration => false,
            Self::Work => {
                let (is_call, is_key) = (line.calls.is_some(), line.weight == Weight::Key);
                is_in_frame && if line.depth > 1 { is_call || is_key } else { is_call && is_key }
            }
            Self::InFrame(weight) => is_in_frame && line.weight >= weight,
            Self::Changed(weight) => text.changed[at] && line.weight >= weight,
            Self::Any(weight) => line.weight >= weight,
        }
    }
}

/// These say where the data is and what is new, and are worth smaller text.
const MAIN: [Kind; 6] = [
    Kind::InFrame(Weight::Key),
    Kind::Changed(Weight::Key),
    Kind::Changed(Weight::Detail),
    Kind::Any(Weight::Key),
    Kind::InFrame(Weight::Binding),
    Kind::Changed(Weight::Binding),
];
const OTHERS: [Kind; 5] = [
    Kind::InFrame(Weight::Detail),
    Kind::Any(Weight::Binding),
    Kind::Changed(Weight::Routine),
    Kind::InFrame(Weight::Routine),
    Kind::Any(Weight::Routine),
];

/// How much of a listing fits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Scrolls,
    /// The frame's work.
    Least,
    Main,
}

/// For each line, whether to show it: the frame's work, even if the panel must then scroll, and as
/// many more lines as `fits` allows, by kind.
pub fn choose(text: &CodeText, fits: impl Fn(&[bool]) -> bool) -> (Vec<bool>, Fit) {
    let all = vec![true; text.lines.len()];
    if fits(&all) {
        return (all, Fit::Main);
    }
    let mut shown = vec![false; all.len()];
    let work = runs(text, &[Kind::Work]).concat();
    work.into_iter().for_each(|at| add_with_blocks(text, at, &mut shown));
    if !fits(&shown) {
        return (shown, Fit::Scrolls);
    }
    let add = |lines: &[usize], shown: &mut Vec<bool>| {
        let mut more = shown.clone();
        lines.iter().for_each(|&at| add_with_blocks(text, at, &mut more));
        fits(&more).then(|| *shown = more).is_some()
    };
    let mut fit = Fit::Main;
    for run in runs(text, &MAIN) {
        if !add(&run, &mut shown) {
            // Its first and last calls, such as `glNewList` and `glEndList`.
            let mut calls = run.into_iter().filter(|&at| text.lines[at].calls.is_some());
            add(&calls.next().into_iter().chain(calls.next_back()).collect_vec(), &mut shown);
            fit = Fit::Least;
        }
    }
    // The indentation also shows where a loop ends, so its brace can wait until now.
    add(&loop_ends(text, &shown), &mut shown);
    for run in runs(text, &OTHERS) {
        let mut more = shown.clone();
        run.iter().for_each(|&at| add_with_blocks(text, at, &mut more));
        add(&[run, loop_ends(text, &more)].concat(), &mut shown);
    }
    (shown, fit)
}

/// For each kind in turn, the runs of statements that are of it, the frame's first. Lines are added
/// by the run, since `glBegin` without `glEnd` would mislead.
fn runs(text: &CodeText, kinds: &[Kind]) -> Vec<Vec<usize>> {
    let depth =
        |at: Option<usize>| at.and_then(|at| text.lines.get(at)).map_or(0, |line| line.depth);
    // A block's first and last lines come with what is in it.
    let is_statement =
        |&at: &usize| depth(Some(at + 1)).max(depth(at.checked_sub(1))) <= depth(Some(at));
    let mut runs = Vec::new();
    for &kind in kinds {
        for part in [text.start..text.lines.len(), 0..text.start] {
            let chunks = part.filter(is_statement).chunk_by(|&at| kind.includes(text, at));
            let wanted = chunks.into_iter().filter(|(is_of_kind, _)| *is_of_kind);
            runs.extend(wanted.map(|(_, run)| run.collect()));
        }
    }
    runs
}

/// Chooses a line, and the first lines of the blocks that it is in.
fn add_with_blocks(text: &CodeText, number: usize, chosen: &mut [bool]) {
    chosen[number] = true;
    for depth in 0..text.lines[number].depth {
        let first = (0..number).rfind(|&at| text.lines[at].depth <= depth);
        first.into_iter().for_each(|at| chosen[at] = true);
    }
}

/// The last lines of the loops whose first lines are chosen.
fn loop_ends(text: &CodeText, chosen: &[bool]) -> Vec<usize> {
    let lines = &text.lines;
    let opens = |&at: &usize| chosen[at] && lines[at].depth > 0 && lines[at].text.ends_with('{');
    let end = |at: usize| (at + 1..lines.len()).find(|&end| lines[end].depth <= lines[at].depth);
    (0..lines.len()).filter(opens).filter_map(end).collect()
}
