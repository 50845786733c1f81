//! Listens to a path: a few iterations of each loop, however many the scene has.

use std::cell::RefCell;

use super::Phase;
use super::tree::{Line, Node, Statement, merge};
use super::write::CallWriter;
use crate::gl::{Call, Listener, Loop, Site, Step};

/// The most lines that the iterations of one run may have, all together, apart from its materials'.
const MOST_LINES: usize = 20_000;

/// How many iterations of the inner loops are taken. Vertices come in whole lines, triangles and quads.
#[derive(Clone, Copy)]
pub struct Sample {
    pub iterations: usize,
    pub vertices: usize,
}

/// Which loops are shown as loops. The others are written out in full.
#[derive(Clone, Copy, PartialEq)]
pub enum Shown {
    All,
    AllButVertices,
    None,
}

enum OpenIteration {
    /// With its statements so far.
    Listed(Vec<Node>),
    /// A path may keep something for every mesh or group, so those iterations are all taken, but not all listed.
    Unlisted,
    WrittenOut,
}

pub struct Collector<'a> {
    pub writer: CallWriter<'a>,
    /// `None` while nothing is to be listed.
    pub phase: Option<Phase>,
    /// By phase; `None` once the calls have turned out not to fit the loops.
    pub statements: Option<[Vec<Node>; 4]>,
    sample: Sample,
    shown: Shown,
    open: Vec<OpenIteration>,
    lines: usize,
}

impl<'a> Collector<'a> {
    pub fn new(writer: CallWriter<'a>, sample: Sample, shown: Shown) -> Self {
        let statements = Some(Default::default());
        Self { writer, phase: None, statements, sample, shown, open: Vec::new(), lines: 0 }
    }

    /// Where statements go now, if they are listed.
    fn body(&mut self) -> Option<&mut Vec<Node>> {
        let outermost = &mut self.statements.as_mut()?[self.phase? as usize];
        match self
            .open
            .iter_mut()
            .rfind(|iteration| !matches!(iteration, OpenIteration::WrittenOut))
        {
            Some(OpenIteration::Listed(body)) => Some(body),
            Some(_) => None,
            None => Some(outermost),
        }
    }

    fn collect(&mut self, write: impl FnOnce(&mut CallWriter<'a>, Phase) -> Vec<Line>) {
        let (Some(phase), Some(_)) = (self.phase, self.body()) else { return };
        let mut lines = write(&mut self.writer, phase);
        if matches!(phase, Phase::Shared | Phase::Camera) {
            for line in &mut lines {
                line.receiver = None;
            }
        }
        if self.writer.scope.new_material().is_none() {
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

    /// The first two meshes and the last are listed, each with its first two batches and its last.
    /// So it is with groups. Any group may use any material, so those are all listed.
    fn is_listed(&self, over: Loop, iteration: usize) -> bool {
        let scope = &self.writer.scope;
        let (scene, is_outer) = (scope.scene, |nth, count| nth < 2 || nth + 1 == count);
        match (over, scope.iterations.first()) {
            (Loop::Batches(pass), _) => {
                let batches = &scene.passes()[pass].batches;
                let is_edge = |at: usize| batches.get(at).is_none_or(|batch| batch.starts_mesh);
                is_outer(batches[iteration].mesh, scene.meshes())
                    && (iteration.saturating_sub(1)..=iteration + 1).any(is_edge)
            }
            (Loop::Groups, Some(&(Loop::Batches(pass), batch))) => {
                is_outer(iteration, scene.passes()[pass].batches[batch].groups.len())
            }
            (Loop::Materials, _) => true,
            _ => is_outer(iteration, scene.meshes()),
        }
    }

    fn start_iteration(&mut self, over: Loop, iteration: usize) -> Option<OpenIteration> {
        let takes_all =
            matches!(over, Loop::Meshes | Loop::Materials | Loop::Batches(_) | Loop::Groups);
        let taken =
            if over == Loop::Vertices { self.sample.vertices } else { self.sample.iterations };
        let is_taken = takes_all || iteration < taken;
        if self.body().is_none() {
            return is_taken.then_some(OpenIteration::Unlisted);
        }
        if self.shown == Shown::None
            || self.shown == Shown::AllButVertices && over == Loop::Vertices
        {
            return Some(OpenIteration::WrittenOut);
        }
        if !self.writer.scope.allows(over) {
            self.statements = None;
            return is_taken.then_some(OpenIteration::Unlisted);
        }
        if !is_taken {
            return None;
        } else if takes_all && !self.is_listed(over, iteration) {
            return Some(OpenIteration::Unlisted);
        }
        self.writer.scope.iterations.push((over, iteration));
        Some(OpenIteration::Listed(Vec::new()))
    }

    fn end_iteration(&mut self) {
        let Some(OpenIteration::Listed(listed)) = self.open.pop() else { return };
        let scope = &mut self.writer.scope;
        let (head, failed_test) = (scope.head(), scope.test_that_fails());
        let (Some((over, iteration)), Some(outer)) = (scope.iterations.pop(), self.body()) else {
            return;
        };
        let agrees = match outer.last_mut().map(|node| &mut node.statement) {
            _ if iteration == 0 => {
                outer.push(Node {
                    statement: Statement::Loop { over, head, body: listed },
                    only_if: None,
                });
                true
            }
            Some(Statement::Loop { over: open, body, .. }) if *open == over => {
                merge(body, listed, failed_test.as_deref()).is_ok()
            }
            _ => false,
        };
        if !agrees {
            self.statements = None;
        }
    }
}

impl Listener for RefCell<Collector<'_>> {
    fn call(&self, site: Site, call: Call) {
        self.borrow_mut().collect(|writer, phase| vec![writer.call(site, call, phase)]);
    }

    fn step(&self, site: Site, step: Step) {
        self.borrow_mut().collect(|writer, _| writer.step(site, step));
    }

    fn start_iteration(&self, over: Loop, iteration: usize) -> bool {
        let collector = &mut *self.borrow_mut();
        collector
            .start_iteration(over, iteration)
            .map(|iteration| collector.open.push(iteration))
            .is_some()
    }

    fn end_iteration(&self) {
        self.borrow_mut().end_iteration();
    }
}
