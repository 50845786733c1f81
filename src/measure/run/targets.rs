//! The pictures that a run draws into.

use anyhow::Result;

use crate::dataset::case::{Case, Size};
use crate::measure::harness::Target;
use crate::measure::{Bench, CHECK_SIZE};
use crate::results::Settings;

/// A picture with a shorter side than this shows too little to be checked.
const LEAST_CHECKED_SIDE: u32 = 32;

/// One for each size of a run.
pub struct Targets {
    /// The run's own size comes first.
    timed: Vec<Target>,
    /// For checking the cases of a size that is too small for that.
    larger: Option<Target>,
    verify: bool,
}

fn is_too_small(size: Size) -> bool {
    size.width.min(size.height) < LEAST_CHECKED_SIDE
}

impl Targets {
    pub fn new(bench: &Bench, settings: &Settings) -> Result<Self> {
        let (new, verify) = (|size| Target::new(&bench.renderer, size), settings.verify);
        let needs_larger = verify && settings.sizes().any(is_too_small);
        Ok(Self {
            timed: settings.sizes().map(new).collect::<Result<_>>()?,
            larger: needs_larger.then(|| new(CHECK_SIZE)).transpose()?,
            verify,
        })
    }

    /// Where a case is timed.
    pub fn of(&self, case: &Case) -> &Target {
        let own = self.timed.iter().find(|target| Some(target.size) == case.pixels.size);
        own.unwrap_or(&self.timed[0])
    }

    /// Where its picture is checked; `None` if the run checks none.
    pub fn for_check(&self, case: &Case) -> Option<&Target> {
        let own = self.of(case);
        if is_too_small(own.size) { self.larger.as_ref() } else { self.verify.then_some(own) }
    }

    /// A sentence for each size that is checked at another.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let sizes = self.timed.iter().map(|target| target.size);
        sizes.filter(|&size| self.verify && is_too_small(size)).map(|size| {
            format!(
                "A picture of {size} is too small to check. The cases were checked at {CHECK_SIZE}."
            )
        })
    }
}
