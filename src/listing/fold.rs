//! Finds the loops in a list of statements.

use hashbrown::HashMap;

use super::pattern::Pattern;

/// The most statements in a loop's body, with a loop inside it counted as one.
const LONGEST_BODY: usize = 48;

/// One call, or one whole run of a loop.
#[derive(Clone, Copy, Debug)]
pub struct Statement {
    pattern: u32,
    /// Where its operands are; or for a loop, its turns.
    at: u32,
}

/// What statements refer to. It is kept small, because a frame can have millions.
#[derive(Default)]
pub struct StatementTable {
    patterns: Vec<Pattern>,
    numbers: HashMap<Pattern, u32>,
    operands: Vec<i32>,
    /// For each run of a loop, the statements of all its turns.
    loops: Vec<Vec<Statement>>,
}

impl StatementTable {
    pub fn statement(&mut self, pattern: Pattern, operands: &[i32]) -> Statement {
        let at = self.operands.len() as u32;
        self.operands.extend(operands);
        Statement { pattern: self.number(pattern), at }
    }

    pub fn pattern(&self, statement: Statement) -> &Pattern {
        &self.patterns[statement.pattern as usize]
    }

    pub fn operand(&self, statement: Statement, number: usize) -> i64 {
        self.operands[statement.at as usize + number].into()
    }

    /// The statements of all the turns of a loop.
    pub fn turns(&self, statement: Statement) -> &[Statement] {
        &self.loops[statement.at as usize]
    }

    /// Turns whatever repeats into loops, the shortest first.
    pub fn fold(&mut self, mut statements: Vec<Statement>) -> Vec<Statement> {
        while let Some(body) = (1..=LONGEST_BODY).find_map(|size| repeated(&statements, size)) {
            statements = self.gather(&statements, body);
        }
        statements
    }

    /// Makes a loop of every run of `body`, even of a single turn: the turns of a loop around it
    /// are alike only then.
    fn gather(&mut self, mut rest: &[Statement], body: Vec<u32>) -> Vec<Statement> {
        let (pattern, mut folded) = (self.number(Pattern::Loop(body.clone())), Vec::new());
        let is_turn = |turn: &&[Statement]| turn.iter().map(|one| &one.pattern).eq(&body);
        while let Some(&first) = rest.first() {
            let length = body.len() * rest.chunks_exact(body.len()).take_while(is_turn).count();
            if length == 0 {
                folded.push(first);
            } else {
                folded.push(Statement { pattern, at: self.loops.len() as u32 });
                self.loops.push(rest[..length].to_vec());
            }
            rest = &rest[length.max(1)..];
        }
        folded
    }

    fn number(&mut self, pattern: Pattern) -> u32 {
        *self.numbers.entry(pattern).or_insert_with_key(|pattern| {
            self.patterns.push(pattern.clone());
            self.patterns.len() as u32 - 1
        })
    }
}

/// The first `size` patterns that come twice in a row.
fn repeated(statements: &[Statement], size: usize) -> Option<Vec<u32>> {
    let mut alike = 0;
    let end = statements.iter().zip(statements.get(size..)?).position(|(one, later)| {
        alike = if one.pattern == later.pattern { alike + 1 } else { 0 };
        alike == size
    })?;
    Some(statements[end + 1 - size..=end].iter().map(|one| one.pattern).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::listing::ArrayId;

    fn fold(kinds: &[u8]) -> (StatementTable, Vec<Statement>) {
        let mut program = StatementTable::default();
        let statement =
            |(at, &kind)| program.statement(Pattern::Command(ArrayId::Commands(kind)), &[at]);
        let statements = (0..).zip(kinds).map(statement).collect();
        let folded = program.fold(statements);
        (program, folded)
    }

    fn unfold(program: &StatementTable, statements: &[Statement]) -> Vec<i64> {
        let operands = |&statement: &Statement| match program.pattern(statement) {
            Pattern::Loop(_) => unfold(program, program.turns(statement)),
            _ => vec![program.operand(statement, 0)],
        };
        statements.iter().flat_map(operands).collect()
    }

    #[test]
    fn folding_keeps_every_call_in_its_place() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let kinds: Vec<u8> = (0..random.usize(..80)).map(|_| random.u8(..3)).collect();
            let (program, folded) = fold(&kinds);
            assert!(unfold(&program, &folded).into_iter().eq(0..kinds.len() as i64));
        }
    }

    #[test]
    fn inner_loops_of_any_length_make_one_outer_loop() {
        assert_eq!(fold(&[0, 1, 2, 0, 1, 2, 0, 1, 2, 1, 2, 0, 1, 2, 1, 2, 1, 2]).1.len(), 1);
    }
}
