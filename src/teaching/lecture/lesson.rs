//! The lessons, and the part of one that is on show.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::direction::Direction;
use super::selection::{Argument, Selection};
use super::support::Support;
use crate::dataset::case::Panel;
use crate::teaching::arguments::{CaseLists, Place};
use crate::teaching::lessons::{self, Lesson, Part, Passage, ShownStep, Slide};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonAction {
    /// Goes to a part of a lesson, both by position.
    Open {
        lesson: usize,
        part: usize,
    },
    Move(Direction),
    Close,
}

#[derive(Default)]
pub struct Lessons {
    all: Vec<Lesson>,
    /// The page or the folder that each came from, unless it is built in.
    paths: Vec<Option<PathBuf>>,
    /// The positions of the lesson and of its part.
    at: Option<(usize, usize)>,
    /// The step whose scene is on show. It stays under the question that follows it.
    step: Option<ShownStep>,
    /// That step's scene, as the lesson has it.
    scene: Option<Selection>,
}

/// What a lesson has on the screen.
pub struct ShownPart<'a> {
    pub title: &'a str,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Slide(&'a Slide),
    Question(&'a Passage),
    Step { step: &'a ShownStep, heading: &'a str, number: usize, of: usize },
}

impl Lessons {
    pub fn new(all: Vec<Lesson>) -> Self {
        Self { all, ..Self::default() }
    }

    pub fn with_paths(self, paths: Vec<Option<PathBuf>>) -> Self {
        Self { paths, ..self }
    }

    /// Whether a part of a lesson is on show.
    pub fn is_open(&self) -> bool {
        self.at.is_some()
    }

    /// The scene that the part on show comes with.
    pub fn scene(&self) -> Option<&Selection> {
        let (lesson, part) = self.part_with_scene()?;
        self.all[lesson].parts[part].as_step().and(self.scene.as_ref())
    }

    /// The panel that the step on show is about.
    pub fn panel(&self) -> Panel {
        let Some(ShownStep { args, .. }) = &self.step else { return Panel::Data };
        args.panel.unwrap_or(if CaseLists::of(args).is_empty() { Panel::Data } else { Panel::Bars })
    }

    /// The flags that open the part on show: the title or the last step, and the clicks after it.
    pub fn place(&self) -> Option<Vec<Argument>> {
        let (lesson, part) = self.at?;
        let number = lessons::numbers(&self.all).nth(lesson)?;
        let so_far = &self.all[lesson].parts[..=part];
        let place = match so_far.iter().filter_map(Part::as_step).count() {
            0 => number.to_string(),
            step => format!("{number}.{step}"),
        };
        let last_step = so_far.iter().rposition(|part| part.as_step().is_some());
        let value = match self.paths.get(lesson) {
            // A number alone after a single page would be a step.
            Some(own @ Some(path))
                if last_step.is_none() && !self.paths[..lesson].contains(own) =>
            {
                path.display().to_string()
            }
            Some(Some(path)) => format!("{}:{place}", path.display()),
            _ => place,
        };
        let clicks = part - last_step.unwrap_or(0);
        let next = (clicks > 0).then(|| Argument::new("next", clicks));
        Some([Argument::new("lesson", value)].into_iter().chain(next).collect())
    }

    /// The part on show as plain text, a paragraph to a line.
    pub fn text(&self) -> Option<String> {
        let ShownPart { title, content } = self.current()?;
        Some(match content {
            Content::Slide(slide) => format!("{title}\n{}", slide.plain_text()),
            Content::Question(question) => format!("Question\n{}", question.plain_text()),
            Content::Step { step, number, of, .. } => {
                let note = step.note.as_deref().unwrap_or_default();
                format!("Step {number} of {of}\n{}\n{note}", step.caption.plain_text())
            }
        })
    }

    /// Whether the lesson on show names this model.
    pub fn uses_model(&self, model: &Path) -> bool {
        self.at.is_some_and(|(lesson, _)| self.all[lesson].models().any(|(path, _)| path == model))
    }

    /// The action that opens a place.
    pub fn find(&self, place: Place) -> Result<LessonAction> {
        lessons::find(&self.all, place).map(|(lesson, part)| LessonAction::Open { lesson, part })
    }

    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|lesson| lesson.title.as_str())
    }

    pub fn current(&self) -> Option<ShownPart<'_>> {
        let (lesson, part) = self.at.map(|(lesson, part)| (&self.all[lesson], part))?;
        let content = match &lesson.parts[part] {
            Part::Slide(slide) => Content::Slide(slide),
            Part::Question(question) => Content::Question(question),
            Part::Step(step) => Content::Step {
                heading: &step.heading,
                step: self.step.as_ref()?,
                number: lesson.parts[..=part].iter().filter_map(Part::as_step).count(),
                of: lesson.steps().count(),
            },
        };
        Some(ShownPart { title: &lesson.title, content })
    }

    /// Whether a slide covers the views.
    pub fn shows_slide(&self) -> bool {
        self.current().is_some_and(|part| matches!(part.content, Content::Slide(_)))
    }

    pub fn shows_question(&self) -> bool {
        self.current().is_some_and(|part| matches!(part.content, Content::Question(_)))
    }

    /// The part next to the one on show, in this lesson or in the one next to it.
    pub fn next(&self, direction: Direction) -> Option<(usize, usize)> {
        let (lesson, part) = self.at?;
        match direction {
            Direction::Back if part > 0 => Some((lesson, part - 1)),
            Direction::Back => lesson.checked_sub(1).map(|at| (at, self.all[at].parts.len() - 1)),
            Direction::Forward if part + 1 < self.all[lesson].parts.len() => {
                Some((lesson, part + 1))
            }
            Direction::Forward => (lesson + 1 < self.all.len()).then_some((lesson + 1, 0)),
        }
    }

    /// Returns what the views should show, if the action leads to another scene.
    pub fn apply(&mut self, action: LessonAction, support: Support) -> Option<Selection> {
        let scene_before = self.part_with_scene();
        self.at = match action {
            LessonAction::Open { lesson, part } => Some((lesson, part)),
            LessonAction::Move(direction) => self.next(direction).or(self.at),
            LessonAction::Close => None,
        };
        let (lesson, part) = self.part_with_scene().filter(|&now| Some(now) != scene_before)?;
        let step = self.all[lesson].parts[part].as_step()?;
        let shown = self.step.insert(step.shown_on(support.capabilities, support.scenes));
        let scene = Selection::new(&shown.args, support);
        Some(self.scene.insert(scene).clone())
    }

    fn part_with_scene(&self) -> Option<(usize, usize)> {
        self.at.map(|(lesson, part)| (lesson, part - usize::from(self.shows_question())))
    }
}
