//! The value of `--lesson`.

use std::path::PathBuf;

/// Which lessons to show, and where in them to start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LessonChoice {
    /// A page or a folder of pages; `None` for the built-in lessons.
    pub path: Option<PathBuf>,
    /// Where to start.
    pub place: Place,
}

/// A lesson and a step, by their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// `None` for the first.
    pub lesson: Option<usize>,
    /// `None` for the title.
    pub step: Option<usize>,
}

impl LessonChoice {
    /// Reads `3`, `3.4`, `PATH`, `PATH:3` or `PATH:3.4`.
    pub fn parse(text: &str) -> Result<Self, String> {
        if let Some(place) = Place::parse(text) {
            return Ok(Self { path: None, place });
        }
        if !text
            .contains(|character: char| !character.is_ascii_digit() && !"-., ".contains(character))
            && !matches!(text, "." | "..")
        {
            return Err("it takes a lesson (3), a step (3.4), a FILE.md or a folder".into());
        }
        let split =
            text.rsplit_once(':').and_then(|(path, place)| Some((path, Place::parse(place)?)));
        let (path, place) = split.unwrap_or((text, Place::default()));
        Ok(Self { path: Some(path.into()), place })
    }
}

impl Place {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches('.');
        let (lesson, step) = match text.split_once(['.', ',']) {
            Some((lesson, step)) => (lesson, Some(step.parse().ok()?)),
            None => (text, None),
        };
        Some(Self { lesson: Some(lesson.parse().ok()?), step })
    }

    /// The same place in a single page, where one number is a step.
    pub fn in_one_page(self) -> Self {
        Self { lesson: None, step: self.step.or(self.lesson) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_follows_a_colon_or_stands_alone() {
        for (text, path, lesson, step) in [
            ("3", None, Some(3), None),
            (" 3.10 ", None, Some(3), Some(10)),
            ("3,4", None, Some(3), Some(4)),
            (".", Some("."), None, None),
            ("3.md", Some("3.md"), None, None),
            (r"C:\week 3", Some(r"C:\week 3"), None, None),
            (r"C:\week 3:2.5", Some(r"C:\week 3"), Some(2), Some(5)),
        ] {
            let choice = LessonChoice { path: path.map(Into::into), place: Place { lesson, step } };
            assert_eq!(LessonChoice::parse(text), Ok(choice));
        }
        assert!(["", "-1", "3.4.5"].iter().all(|text| LessonChoice::parse(text).is_err()));
    }
}
