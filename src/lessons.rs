//! The lessons. Each page under `docs/lessons` is also the source of the window's steps.

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};

/// The heading over a page's list of steps.
const STEPS_HEADING: &str = "In the window";

macro_rules! pages {
    ($($name:literal),*) => { &[$(include_str!(concat!("../docs/lessons/", $name, ".md"))),*] };
}

/// The pages, in order.
pub const PAGES: &[&str] = pages![
    "1-vertex-by-vertex",
    "2-primitives",
    "3-indices",
    "4-display-lists",
    "5-client-arrays",
    "6-buffer-objects",
    "7-draw-calls",
    "8-measuring"
];

/// One item of a page's list of steps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// Its text.
    pub caption: String,
    /// Its code block: the command line that opens the window on it.
    pub command: String,
}

/// The steps of a page.
pub fn steps(page: &str) -> Vec<Step> {
    enum Place {
        Elsewhere,
        Heading,
        Caption,
        Command,
    }
    let (mut steps, mut heading, mut place) = (Vec::<Step>::new(), String::new(), Place::Elsewhere);
    for event in Parser::new(page) {
        match (event, &place, steps.last_mut()) {
            (Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }), ..) => {
                (heading, place) = (String::new(), Place::Heading);
            }
            (Event::Start(Tag::Item), ..) if heading == STEPS_HEADING => {
                steps.push(Step::default());
                place = Place::Caption;
            }
            (Event::Start(Tag::CodeBlock(_)), Place::Caption, _) => place = Place::Command,
            (Event::End(TagEnd::Heading(_) | TagEnd::Item), ..) => place = Place::Elsewhere,
            (Event::Text(text), Place::Heading, _) => heading += &text,
            (Event::Text(text) | Event::Code(text), Place::Caption, Some(step)) => {
                step.caption += &text
            }
            (Event::SoftBreak, Place::Caption, Some(step)) => step.caption.push(' '),
            (Event::Text(text), Place::Command, Some(step)) => step.command += text.trim(),
            _ => {}
        }
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_come_from_their_own_section_only() {
        let page = "# T\n\n## Idea\n\n1. No.\n\n## In the window\n\n1. Watch `glEnd`\n   go by.\n\n   \
                    ```sh\n   cuberace --view step\n   ```\n\n## Next\n\n- No.\n";
        let step =
            Step { caption: "Watch glEnd go by.".into(), command: "cuberace --view step".into() };
        assert_eq!(steps(page), std::slice::from_ref(&step));
        assert_eq!(steps(&page.replace('\n', "\r\n")), [step]);
    }
}
