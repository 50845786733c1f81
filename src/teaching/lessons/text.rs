//! A run of styled text, in which each piece knows its line of the page.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

/// A paragraph, a heading or a cell of a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub Vec<Span>);

/// A piece of one line of the page, in one style.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// `\n` starts a new line on the screen.
    pub text: String,
    /// How it looks.
    pub style: Style,
    /// Where it is in the page.
    pub line: usize,
}

/// One way in which text can differ from plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `**this**`
    Bold,
    /// `*this*`
    Italic,
    /// Between backticks.
    Code,
    /// `~~this~~`
    Struck,
    /// `<u>`
    Underlined,
    /// `<sup>`
    Superscript,
    /// `<sub>`
    Subscript,
}

/// A set of marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style(u8);

impl Style {
    /// Whether the mark is in the set.
    pub fn has(self, mark: Mark) -> bool {
        self.0 & 1 << mark as u8 != 0
    }

    pub(super) fn with(self, mark: Mark) -> Self {
        Self(self.0 | 1 << mark as u8)
    }

    pub(super) fn without(self, mark: Mark) -> Self {
        Self(self.0 & !(1 << mark as u8))
    }

    /// What stands for raised or lowered text where there are no styles.
    fn sign(self) -> Option<char> {
        [(Mark::Superscript, '^'), (Mark::Subscript, '_')]
            .into_iter()
            .find_map(|(mark, sign)| self.has(mark).then_some(sign))
    }
}

impl Text {
    /// With single spaces between words, and none at the ends of a line.
    pub(super) fn tidy(spans: impl IntoIterator<Item = Span>) -> Self {
        let mut last = '\n';
        let mut tidy = Vec::new();
        for mut span in spans {
            span.text.retain(|next| {
                let is_extra = next == ' ' && last.is_whitespace() || next == '\n' && last == '\n';
                last = if is_extra { last } else { next };
                !is_extra
            });
            tidy.extend((!span.text.is_empty()).then_some(span));
        }
        while tidy.pop_if(|span| span.text.trim().is_empty()).is_some() {}
        if let Some(span) = tidy.last_mut() {
            span.text.truncate(span.text.trim_end().len());
        }
        Self(tidy)
    }

    /// Its sentences, each with the spaces after it.
    pub(super) fn sentences(&self) -> Vec<Self> {
        let mut letters =
            self.0.iter().flat_map(|span| span.text.chars().map(move |it| (it, span)));
        let take = |sentence: &str| {
            let letters = letters.by_ref().take(sentence.chars().count());
            let runs = letters.chunk_by(|(_, span)| (span.style, span.line));
            let spans = runs.into_iter().map(|((style, line), run)| Span {
                text: run.map(|(letter, _)| letter).collect(),
                style,
                line,
            });
            Self(spans.collect())
        };
        self.0.iter().map(|span| &span.text).join("").split_sentence_bounds().map(take).collect()
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Without styles. Those that change the meaning are written as in `2^16`, `x_(i+1)`, `~~no~~`.
    pub fn plain_text(&self) -> String {
        let meaning = |span: &Span| (span.style.sign(), span.style.has(Mark::Struck));
        let runs = self.0.chunk_by(|one, next| meaning(one) == meaning(next));
        let plain = |run: &[Span]| {
            let text = run.iter().map(|span| &span.text).join("");
            match run[0].style.sign() {
                None if run[0].style.has(Mark::Struck) => format!("~~{text}~~"),
                None => text,
                Some(sign) if text.chars().all(char::is_alphanumeric) => format!("{sign}{text}"),
                Some(sign) => format!("{sign}({text})"),
            }
        };
        runs.map(plain).collect()
    }
}
