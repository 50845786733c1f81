//! Lines inside loops. Each iteration that is listed is written out, and the iterations must then agree.

use super::iterations::total_iterations;
use super::language::block;
use super::{CodeLine, Receiver};
use crate::dataset::scene::Scene;
use crate::gl::{Loop, Site};

/// Stands for a value that changes from iteration to iteration in a way that the path has not told of.
pub const OWN_VALUE: &str = "own_value";

/// The ways to write one piece of a line that are true so far, the best first.
pub type Forms = Vec<String>;

pub struct Line {
    pub site: Site,
    pub pieces: Vec<Forms>,
    /// `None` if it is not counted.
    pub receiver: Option<Receiver>,
}

pub enum Statement {
    Line(Line),
    Loop { over: Loop, head: Option<String>, body: Vec<Node> },
}

pub struct Node {
    pub statement: Statement,
    /// The test for the iterations in which it runs, if that is not all of them.
    pub only_if: Option<String>,
}

/// Two iterations of a loop made different calls.
pub struct Disagreement;

/// Keeps in `body` only what is also true of another iteration. If `failed_test` is given, that iteration may
/// lack some statements, which then run only where the test passes.
pub fn merge(
    body: &mut [Node],
    iteration: Vec<Node>,
    failed_test: Option<&str>,
) -> Result<(), Disagreement> {
    let mut iteration = iteration.into_iter().peekable();
    for node in body {
        let Some(other) = iteration.next_if(|other| node.statement.is_like(&other.statement))
        else {
            node.only_if = Some(failed_test.ok_or(Disagreement)?.into());
            continue;
        };
        node.only_if = node.only_if.take().or(other.only_if);
        match (&mut node.statement, other.statement) {
            (Statement::Line(line), Statement::Line(other)) => {
                for (forms, others) in line.pieces.iter_mut().zip(other.pieces) {
                    forms.retain(|form| others.contains(form));
                }
            }
            // Its head is the test that leaves some iterations empty.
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
    iteration.next().map_or(Ok(()), |_| Err(Disagreement))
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
            Some(test) => block(format!("if ({test}) {{"), self.at_mesh_starts().statements(group)),
            None => self.statements(group),
        };
        groups.flat_map(write_group).collect()
    }

    /// Only the first batch of each mesh passes a test.
    fn at_mesh_starts(&self) -> Self {
        Self { mesh_starts_only: true, ..self.clone() }
    }

    fn statements(&self, nodes: &[Node]) -> Vec<CodeLine> {
        let write_one = |node: &Node| match &node.statement {
            Statement::Line(line) => vec![self.line(line)],
            Statement::Loop { over, head, body } => self.repeat(*over, head.clone(), body),
        };
        nodes.iter().flat_map(write_one).collect()
    }

    fn repeat(&self, over: Loop, head: Option<String>, body: &[Node]) -> Vec<CodeLine> {
        let inside = Self { loops: [&self.loops[..], &[over]].concat(), ..*self }.body(body);
        match head {
            Some(head) if !inside.is_empty() => block(head, inside),
            _ => inside,
        }
    }

    fn line(&self, line: &Line) -> CodeLine {
        let pieces = line.pieces.iter().map(|piece| piece.first().map_or(OWN_VALUE, |best| best));
        let iterations = || total_iterations(self.scene, &self.loops, self.mesh_starts_only);
        CodeLine {
            depth: 0,
            text: pieces.collect(),
            calls: line.receiver.map(|_| iterations()),
            receiver: line.receiver.unwrap_or_default(),
        }
    }
}
