//! Listens to a path: a few turns of each loop, however many the scene has.

use std::cell::RefCell;

use super::spell::Speller;
use super::tree::{Line, Node, Statement, merge};
use super::{Phase, Weight};
use crate::gl::{Call, Listener, Loop, Site, Step};

/// The most lines that the turns of one run may have, all together, apart from its materials'.
const MOST_LINES: usize = 20_000;

/// How many turns of the inner loops are taken. Vertices come in whole lines, triangles and quads.
#[derive(Clone, Copy)]
pub struct Sample {
    pub turns: usize,
    pub vertices: usize,
}

/// Which loops are shown as loops. The others are written out in full.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    All,
    AllButVertices,
    None,
}

enum OpenTurn {
    /// With its statements so far.
    Heard(Vec<Node>),
    /// A path may keep something for every mesh or group, so those turns are all taken, but not all heard.
    Unheard,
    WrittenOut,
}

pub struct Hearing<'a> {
    pub speller: Speller<'a>,
    /// `None` while nothing is to be heard.
    pub phase: Option<Phase>,
    /// By phase; `None` once the calls have turned out not to fit the loops.
    pub statements: Option<[Vec<Node>; 4]>,
    sample: Sample,
    shown: Shown,
    open: Vec<OpenTurn>,
    lines: usize,
}

impl<'a> Hearing<'a> {
    pub fn new(speller: Speller<'a>, sample: Sample, shown: Shown) -> Self {
        let statements = Some(Default::default());
        Self { speller, phase: None, statements, sample, shown, open: Vec::new(), lines: 0 }
    }

    /// Where statements go now, if they are heard.
    fn body(&mut self) -> Option<&mut Vec<Node>> {
        let outermost = &mut self.statements.as_mut()?[self.phase? as usize];
        match self.open.iter_mut().rfind(|turn| !matches!(turn, OpenTurn::WrittenOut)) {
            Some(OpenTurn::Heard(body)) => Some(body),
            Some(_) => None,
            None => Some(outermost),
        }
    }

    fn hear(&mut self, spell: impl FnOnce(&mut Speller<'a>, Phase) -> Vec<Line>) {
        let (Some(phase), Some(_)) = (self.phase, self.body()) else { return };
        let mut lines = spell(&mut self.speller, phase);
        if matches!(phase, Phase::Shared | Phase::Camera) {
            for line in &mut lines {
                (line.receiver, line.weight) = (None, Weight::Routine);
            }
        }
        if self.speller.scope.new_material().is_none() {
            self.lines += lines.len();
        }
        if self.lines > MOST_LINES {
            self.statements = None;
        }
        if let Some(body) = self.body() {
            body.extend(
                lines
                    .into_iter()
                    .map(|line| Node { statement: Statement::Line(line), only_if: None }),
            );
        }
    }

    /// The first two meshes and the last are heard, each with its first two batches and its last.
    /// So it is with groups. Any group may use any material, so those are all heard.
    fn is_heard(&self, over: Loop, turn: usize) -> bool {
        let scope = &self.speller.scope;
        let (scene, is_outer) = (scope.scene, |nth, count| nth < 2 || nth + 1 == count);
        match (over, scope.turns.first()) {
            (Loop::Batches(pass), _) => {
                let batches = &scene.passes()[pass].batches;
                let is_edge = |at: usize| batches.get(at).is_none_or(|batch| batch.starts_mesh);
                is_outer(batches[turn].mesh, scene.meshes())
                    && (turn.saturating_sub(1)..=turn + 1).any(is_edge)
            }
            (Loop::Groups, Some(&(Loop::Batches(pass), batch))) => {
                is_outer(turn, scene.passes()[pass].batches[batch].groups.len())
            }
            (Loop::Materials, _) => true,
            _ => is_outer(turn, scene.meshes()),
        }
    }

    fn start_turn(&mut self, over: Loop, turn: usize) -> Option<OpenTurn> {
        let takes_all =
            matches!(over, Loop::Meshes | Loop::Materials | Loop::Batches(_) | Loop::Groups);
        let taken = if over == Loop::Vertices { self.sample.vertices } else { self.sample.turns };
        let is_taken = takes_all || turn < taken;
        if self.body().is_none() {
            return is_taken.then_some(OpenTurn::Unheard);
        }
        if self.shown == Shown::None
            || self.shown == Shown::AllButVertices && over == Loop::Vertices
        {
            return Some(OpenTurn::WrittenOut);
        }
        if !self.speller.scope.allows(over) {
            self.statements = None;
            return is_taken.then_some(OpenTurn::Unheard);
        }
        if !is_taken {
            return None;
        } else if takes_all && !self.is_heard(over, turn) {
            return Some(OpenTurn::Unheard);
        }
        self.speller.scope.turns.push((over, turn));
        Some(OpenTurn::Heard(Vec::new()))
    }

    fn end_turn(&mut self) {
        let Some(OpenTurn::Heard(heard)) = self.open.pop() else { return };
        let scope = &mut self.speller.scope;
        let (head, failed_test) = (scope.head(), scope.test_that_fails());
        let (Some((over, turn)), Some(outer)) = (scope.turns.pop(), self.body()) else { return };
        let agrees = match outer.last_mut().map(|node| &mut node.statement) {
            _ if turn == 0 => {
                outer.push(Node {
                    statement: Statement::Loop { over, head, body: heard },
                    only_if: None,
                });
                true
            }
            Some(Statement::Loop { over: open, body, .. }) if *open == over => {
                merge(body, heard, failed_test.as_deref()).is_ok()
            }
            _ => false,
        };
        if !agrees {
            self.statements = None;
        }
    }
}

impl Listener for RefCell<Hearing<'_>> {
    fn call(&self, site: Site, call: Call) {
        self.borrow_mut().hear(|speller, phase| vec![speller.call(site, call, phase)]);
    }

    fn step(&self, site: Site, step: Step) {
        self.borrow_mut().hear(|speller, _| speller.step(site, step));
    }

    fn start_turn(&self, over: Loop, turn: usize) -> bool {
        let hearing = &mut *self.borrow_mut();
        hearing.start_turn(over, turn).map(|turn| hearing.open.push(turn)).is_some()
    }

    fn end_turn(&self) {
        self.borrow_mut().end_turn();
    }
}
