//! The cases that a class's speed-ups can be taken against.

use super::run_set::{self, RunSet};
use crate::report::base::BaseChoice;
use crate::report::collection::Collection;
use crate::report::names::Names;

impl Collection {
    /// The cases of the main scene, each as [`BaseChoice`] reads it.
    pub fn bases(&self) -> Vec<String> {
        let Some(main) = self.main_set(None) else { return Vec::new() };
        let names = Names::new(&main.cases);
        (0..main.cases.len()).map(|case| names.in_workload(case)).collect()
    }

    /// The one of [`Self::bases`] that is in use.
    pub fn base(&self) -> Option<String> {
        self.base_if_chosen(self.base.as_ref())
    }

    /// The one that is in use until another is chosen.
    pub(in crate::report) fn usual_base(&self) -> Option<String> {
        self.base_if_chosen(None)
    }

    fn base_if_chosen(&self, chosen: Option<&BaseChoice>) -> Option<String> {
        let (offered, shown) = (self.main_set(None)?, self.main_set(chosen)?);
        let base = &shown.cases[shown.base].case;
        let place = offered.cases.iter().position(|offered| offered.case == *base)?;
        Some(Names::new(&offered.cases).in_workload(place))
    }

    fn main_set(&self, base: Option<&BaseChoice>) -> Option<RunSet<'_>> {
        run_set::sort(&self.runs, base).into_iter().next()
    }
}
