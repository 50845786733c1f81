//! Which of a workload's cases is the fastest, and by how much.

use itertools::Itertools;

use crate::report::figures::{SpeedDifference, TimedCase, count, number, times};
use crate::report::names::Names;
use crate::results::PRACTICAL_MARGIN;

/// The mode that a course is about.
pub const VBO: &str = "vbo";
/// Times within this factor are close. A mode that is only so much faster does not take its place.
const CLOSE: f64 = 1.1;

pub fn fastest<'a>(cases: impl IntoIterator<Item = TimedCase<'a>>) -> Option<TimedCase<'a>> {
    cases.into_iter().min_by(|a, b| a.frame_ms.value.total_cmp(&b.frame_ms.value))
}

/// The case that is clearly faster than each of the others, if there are others and one is.
pub fn clear<'a>(cases: &[TimedCase<'a>]) -> Option<TimedCase<'a>> {
    let best = fastest(cases.iter().copied()).filter(|_| cases.len() > 1)?;
    let is_beaten =
        |it: &&TimedCase| SpeedDifference::of(best.speedup_over(**it)) == SpeedDifference::Faster;
    (cases.iter().filter(is_beaten).count() == cases.len() - 1).then_some(best)
}

/// The cases of one workload, as the first finding sees them.
pub struct Lead<'a> {
    /// The case that the finding is about: the fastest, or `vbo`.
    pub subject: TimedCase<'a>,
    /// The one that it is compared with; `None` if it beats none.
    pub other: Option<TimedCase<'a>>,
    /// All of them, the fastest first.
    cases: Vec<TimedCase<'a>>,
}

impl<'a> Lead<'a> {
    /// `cases` is not empty, and starts with the table's base.
    pub fn new(cases: &[TimedCase<'a>]) -> Self {
        let (base, mut cases) = (cases[0], cases.to_vec());
        cases.sort_by(|a, b| a.frame_ms.value.total_cmp(&b.frame_ms.value));
        let (best, slowest) = (cases[0], cases[cases.len() - 1]);
        let gain = |case: TimedCase, over| case.speedup_over(over).value;
        let vbo = cases.iter().copied().find(|case| case.result.case.mode.0 == VBO);
        let vbo = vbo.filter(|&vbo| gain(best, vbo) < CLOSE && gain(vbo, slowest) > CLOSE);
        let subject = vbo.unwrap_or(best);
        let other = [base, slowest].into_iter().find(|&it| gain(subject, it) > PRACTICAL_MARGIN);
        Self { subject, other, cases }
    }

    /// `workload` is named if the run has several.
    pub fn sentence(&self, names: &Names, workload: Option<String>) -> String {
        let (subject, name) = (self.subject, names.in_workload(self.subject.index));
        let ends = [self.cases[0], self.cases[self.cases.len() - 1]];
        let ms = ends.map(|case| number(case.frame_ms.value)).iter().dedup().join(" to ");
        let (opening, rest) = match self.other {
            None if self.cases.len() == 1 => {
                ("Only", format!("{name} was timed: {ms} ms a frame."))
            }
            None => ("All", format!("cases take {ms} ms. This run cannot tell which is fastest.")),
            Some(other) => {
                let (gain, than) = (subject.speedup_over(other), names.in_workload(other.index));
                let rest = self.cases.iter().copied().filter(|case| case.index != subject.index);
                let (close, behind): (Vec<_>, Vec<_>) =
                    rest.partition(|&case| subject.speedup_over(case).value < CLOSE);
                let is_alone = close.iter().all(|case| case.index == other.index);
                let rival = behind.into_iter().find(|&case| subject.speedup_over(case).low <= 1.0);
                let then = match rival.or(Some(other).filter(|_| !gain.is_distinct())) {
                    Some(rival) => format!(
                        " This run is too noisy to be sure that it beats {}.",
                        names.in_workload(rival.index)
                    ),
                    None => savings(subject, other).unwrap_or_default(),
                };
                let gain = times(gain.value);
                let opening = if is_alone { "The" } else { "One of the" };
                (opening, format!("fastest is {name}: {gain} as fast as {than}.{then}"))
            }
        };
        match workload {
            Some(workload) => format!("At {workload}, {} {rest}", opening.to_lowercase()),
            None => format!("{opening} {rest}"),
        }
    }
}

/// How many calls a case makes, if that is under half of another's, as a sentence after a space.
fn savings(case: TimedCase, other: TimedCase) -> Option<String> {
    let (own, theirs) = (case.result.per_frame?.gl_calls, other.result.per_frame?.gl_calls);
    (2 * own < theirs)
        .then(|| format!(" It makes {} calls a frame, not {}.", count(own), count(theirs)))
}
