//! Lines inside loops. Each turn that is heard is written out, and the turns must then agree.

use super::language::block;
use super::turns::total_turns;
use super::{CodeLine, Receiver, Weight};
use crate::dataset::scene::Scene;
use crate::gl::{Loop, Site};

/// Stands for a value that changes from turn to turn in a way that the path has not told of.
pub const OWN_VALUE: &str = "own_value";

/// The ways to write one piece of a line that are true so far, the best first.
pub type Spellings = Vec<String>;

pub struct Line {
    pub site: Site,
    pub pieces: Vec<Spellings>,
    pub weight: Weight,
    /// `None` if it is not counted.
    pub receiver: Option<Receiver>,
}

pub enum Statement {
    Line(Line),
    Loop { over: Loop, head: Option<String>, body: Vec<Node> },
}

pub struct Node {
    pub statement: Statement,
    /// The test for the turns in which it runs, if that is not all of them.
    pub only_if: Option<String>,
}

/// Two turns of a loop made different calls.
pub struct Disagreement;

/// Keeps in `body` only what is also true of another turn. If `failed_test` is given, that turn may
/// lack some statements, which then run only where the test passes.
pub fn merge(
    body: &mut [Node],
    turn: Vec<Node>,
    failed_test: Option<&str>,
) -> Result<(), Disagreement> {
    let mut turn = turn.into_iter().peekable();
    for node in body {
        let Some(other) = turn.next_if(|other| node.statement.is_like(&other.statement)) else {
            node.only_if = Some(failed_test.ok_or(Disagreement)?.into());
            continue;
        };
        node.only_if = node.only_if.take().or(other.only_if);
        match (&mut node.statement, other.statement) {
            (Statement::Line(line), Statement::Line(other)) => {
                for (spellings, others) in line.pieces.iter_mut().zip(other.pieces) {
                    spellings.retain(|spelling| others.contains(spelling));
                }
            }
            // Its head is the test that leaves some turns empty.
            (
                Statement::Loop { over: Loop::Change, body, .. },
                Statement::Loop { body: other, .. },
            ) if body.is_empty() || other.is_empty() => body.extend(other),
            (Statement::Loop { body, .. }, Statement::Loop { body: other, .. }) => {
                merge(body, other, None)?;
            }
            _ => return Err(Disagreement),
        }
    }
    turn.next().map_or(Ok(()), |_| Err(Disagreement))
}

impl Statement {
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            // The first piece has the function's name.
            (Self::Line(one), Self::Line(other)) => {
                (one.site, one.pieces.len(), &one.pieces[0])
                    == (other.site, other.pieces.len(), &other.pieces[0])
            }
            (Self::Loop { over, .. }, Self::Loop { over: other, .. }) => over == other,
            _ => false,
        }
    }
}

/// The code of some statements, with how often each line runs.
pub fn write(scene: &Scene, nodes: &[Node]) -> Vec<CodeLine> {
    Nest { scene, loops: Vec::new(), mesh_starts_only: false }.body(nodes)
}

#[derive(Clone)]
struct Nest<'a> {
    scene: &'a Scene,
    loops: Vec<Loop>,
    mesh_starts_only: bool,
}

impl Nest<'_> {
    fn body(&self, nodes: &[Node]) -> Vec<CodeLine> {
        let groups = nodes.chunk_by(|one, next| one.only_if == next.only_if);
        let write_group = |group: &[Node]| match &group[0].only_if {
            Some(test) => block(format!("if ({test}) {{"), self.first_turns().statements(group)),
            None => self.statements(group),
        };
        groups.flat_map(write_group).collect()
    }

    /// The turns of the innermost loop that pass its test.
    fn first_turns(&self) -> Self {
        match self.loops.split_last() {
            Some((Loop::Draws, outer)) => Self { loops: outer.into(), ..*self },
            _ => Self { mesh_starts_only: true, ..self.clone() },
        }
    }

    fn statements(&self, nodes: &[Node]) -> Vec<CodeLine> {
        let write_one = |node: &Node| match &node.statement {
            Statement::Line(line) => vec![self.line(line)],
            Statement::Loop { over, head, body } => self.repeat(*over, head.clone(), body),
        };
        nodes.iter().flat_map(write_one).collect()
    }

    fn repeat(&self, over: Loop, head: Option<String>, body: &[Node]) -> Vec<CodeLine> {
        // What only an object's first draw begins with goes before the loop over its draws.
        let once = body.iter().take_while(|node| over == Loop::Draws && node.only_if.is_some());
        let (before, body) = body.split_at(once.count());
        let inside = Self { loops: [&self.loops[..], &[over]].concat(), ..*self }.body(body);
        let inside = match head {
            Some(head) if !inside.is_empty() => block(head, inside),
            _ => inside,
        };
        [self.statements(before), inside].concat()
    }

    fn line(&self, line: &Line) -> CodeLine {
        let pieces = line.pieces.iter().map(|piece| piece.first().map_or(OWN_VALUE, |best| best));
        let turns = || total_turns(self.scene, &self.loops, self.mesh_starts_only);
        CodeLine {
            depth: 0,
            text: pieces.collect(),
            calls: line.receiver.map(|_| turns()),
            receiver: line.receiver.unwrap_or_default(),
            weight: line.weight,
        }
    }
}
