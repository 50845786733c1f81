//! The steps of the lessons, and the one on show.

use anyhow::{Context, Result};

use super::action::Direction;
use super::selection::Selection;
use crate::arguments::WindowArgs;
use crate::lessons;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonAction {
    /// Goes to the first step of the lesson with this number.
    Open(usize),
    Move(Direction),
    Close,
}

#[derive(Clone, Debug)]
pub struct LessonStep {
    /// The number of its lesson.
    pub lesson: usize,
    /// Which lesson and which step this is.
    pub heading: String,
    /// What to look at.
    pub caption: String,
    pub selection: Selection,
}

#[derive(Default)]
pub struct Lessons {
    /// Those of every lesson, in order.
    steps: Vec<LessonStep>,
    current: Option<usize>,
}

impl Lessons {
    pub fn built_in() -> Result<Self> {
        let mut all = Self::default();
        lessons::PAGES.iter().try_for_each(|page| all.add(page).map(drop))?;
        Ok(all)
    }

    /// Adds a page after the others, and returns its number.
    pub fn add(&mut self, page: &str) -> Result<usize> {
        let (lesson, steps) = (self.count() + 1, lessons::steps(page));
        anyhow::ensure!(!steps.is_empty(), "the lesson has no steps");
        let read = |(step, number): (&lessons::Step, usize)| {
            let args = WindowArgs::from_words(shlex::split(&step.command).unwrap_or_default())
                .with_context(|| format!("lesson {lesson}, step {number}"))?;
            Ok(LessonStep {
                lesson,
                heading: format!("Lesson {lesson}, {number} of {}", steps.len()),
                caption: step.caption.clone(),
                selection: Selection::new(&args, |_| true),
            })
        };
        self.steps.extend(steps.iter().zip(1..).map(read).collect::<Result<Vec<_>>>()?);
        Ok(lesson)
    }

    pub fn count(&self) -> usize {
        self.steps.last().map_or(0, |step| step.lesson)
    }

    pub fn current(&self) -> Option<&LessonStep> {
        self.steps.get(self.current?)
    }

    /// Returns what to show next, if the action leads to a step.
    pub fn apply(&mut self, action: LessonAction) -> Option<Selection> {
        self.current = match action {
            LessonAction::Open(lesson) => self.steps.iter().position(|step| step.lesson == lesson),
            LessonAction::Move(direction) => {
                self.current.map(|at| direction.next_to(at).min(self.steps.len() - 1))
            }
            LessonAction::Close => None,
        };
        Some(self.current()?.selection.clone())
    }
}
