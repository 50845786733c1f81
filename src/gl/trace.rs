//! A list of calls with its loops folded as it grows, so that a million cubes fit on a page.

use super::{Arg, Call, Capabilities, Function};
use crate::units::{counted, grouped};

/// The longest loop body that is looked for.
const LONGEST_BODY: usize = 16;
/// How many turns of a loop of plain calls are shown: a triangle's worth.
const TURNS_SHOWN: usize = 3;

/// The calls of a set-up or a frame.
#[derive(Clone, Debug, Default)]
pub struct Trace(Vec<Entry>);

#[derive(Clone, Debug)]
enum Entry {
    Call { function: Function, args: Vec<Arg>, client_memory: bool },
    Loop { first_turns: Vec<Vec<Entry>>, turns: u64 },
}

/// Whether both call the same functions in the same order, whatever their arguments.
fn alike(left: &[Entry], right: &[Entry]) -> bool {
    left.len() == right.len()
        && left.iter().zip(right).all(|pair| match pair {
            (Entry::Call { function: a, .. }, Entry::Call { function: b, .. }) => a == b,
            (
                Entry::Loop { first_turns: a, turns: m },
                Entry::Loop { first_turns: b, turns: n },
            ) => m == n && alike(&a[0], &b[0]),
            _ => false,
        })
}

fn call_count(entries: &[Entry]) -> u64 {
    let count = |entry: &Entry| match entry {
        Entry::Call { function, .. } => u64::from(*function != Function::Memcpy),
        Entry::Loop { first_turns, turns } => turns * call_count(&first_turns[0]),
    };
    entries.iter().map(count).sum()
}

fn unfold<'a>(entries: &'a [Entry], kept: bool, into: &mut Vec<(Function, Option<&'a [Arg]>)>) {
    for entry in entries {
        match entry {
            Entry::Call { function, args, .. } => into.push((*function, kept.then_some(args))),
            Entry::Loop { first_turns, turns } => {
                first_turns.iter().for_each(|turn| unfold(turn, kept, into));
                (first_turns.len() as u64..*turns)
                    .for_each(|_| unfold(&first_turns[0], false, into));
            }
        }
    }
}

impl Trace {
    pub(super) fn push(&mut self, call: Call, client_memory: bool) {
        self.0.push(Entry::Call { function: call.function, args: call.args.into(), client_memory });
        // A loop at the very end may still be turning, so only a call can complete a turn.
        let entries = &mut self.0;
        for body in 1..=LONGEST_BODY.min(entries.len() - 1) {
            let start = entries.len() - body;
            let (before, turn) = entries.split_at_mut(start);
            if let Some(Entry::Loop { first_turns, turns }) = before.last_mut()
                && alike(&first_turns[0], turn)
            {
                *turns += 1;
                if first_turns.len() < TURNS_SHOWN {
                    first_turns.push(turn.to_vec());
                }
                return entries.truncate(start);
            }
            if start >= body && alike(&before[start - body..], turn) {
                let second = entries.split_off(start);
                let first = entries.split_off(start - body);
                return entries.push(Entry::Loop { first_turns: vec![first, second], turns: 2 });
            }
        }
    }

    /// Every call in order. Only the first turns of a loop have kept their arguments.
    pub fn calls(&self) -> Vec<(Function, Option<&[Arg]>)> {
        let mut calls = Vec::new();
        unfold(&self.0, true, &mut calls);
        calls
    }

    /// The calls as C would write them, with the names that this context gives its functions.
    pub fn lines(&self, capabilities: &Capabilities) -> Vec<String> {
        let mut printer = Printer { capabilities, lines: Vec::new(), bases: Vec::new() };
        printer.print(&self.0);
        printer.lines
    }
}

struct Printer<'a> {
    capabilities: &'a Capabilities,
    lines: Vec<String>,
    /// The first address seen in each of the program's arrays, and the name it is shown by.
    bases: Vec<(usize, String)>,
}

impl Printer<'_> {
    fn print(&mut self, entries: &[Entry]) {
        for entry in entries {
            match entry {
                Entry::Call { function, args, client_memory } => {
                    let show = |arg: &Arg| match arg {
                        Arg::Pointer(at) if *client_memory => self.address(*function, at.addr()),
                        other => other.to_string(),
                    };
                    let args = args.iter().map(show).collect::<Vec<_>>().join(", ");
                    self.lines.push(format!("{}({args})", self.name(*function)));
                }
                Entry::Loop { first_turns, turns } => self.print_loop(first_turns, *turns),
            }
        }
    }

    fn print_loop(&mut self, first_turns: &[Vec<Entry>], turns: u64) {
        let body = &first_turns[0];
        let long = call_count(body) > LONGEST_BODY as u64 / 2;
        let shown = if long && turns > 2 { 1 } else { first_turns.len() };
        if turns == shown as u64 {
            return first_turns.iter().for_each(|turn| self.print(turn));
        }
        let calls = counted(turns * call_count(body), "call");
        self.lines.push(format!("repeated {} times ({calls}):", grouped(turns)));
        let inside = self.lines.len();
        first_turns[..shown].iter().for_each(|turn| self.print(turn));
        self.lines.push("...".into());
        self.lines[inside..].iter_mut().for_each(|line| line.insert_str(0, "    "));
    }

    fn name(&self, function: Function) -> String {
        match function {
            Function::Memcpy => "memcpy".into(),
            _ => self.capabilities.entry_point(&format!("gl{}", <&str>::from(function))),
        }
    }

    /// Real addresses differ from run to run and say nothing, so they are shown by name.
    fn address(&mut self, function: Function, address: usize) -> String {
        const WIDEST_VERTEX: usize = 64;
        if <&str>::from(function).starts_with("Draw") {
            return "indices".into();
        }
        match self.bases.iter().find(|(base, _)| (*base..base + WIDEST_VERTEX).contains(&address)) {
            Some((base, name)) if *base == address => name.clone(),
            Some((base, name)) => format!("{name} + {}", address - base),
            None => {
                let name = format!("array{}", self.bases.len() + 1);
                self.bases.push((address, name.clone()));
                name
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_loses_no_call() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let pool = [Function::Begin, Function::Color3fv, Function::End];
            let calls: Vec<_> = (0..random.usize(..80)).map(|_| pool[random.usize(..3)]).collect();
            let mut trace = Trace::default();
            calls.iter().for_each(|&function| trace.push(Call { function, args: &[] }, false));
            assert_eq!(trace.calls().iter().map(|call| call.0).collect::<Vec<_>>(), calls);
        }
    }
}
