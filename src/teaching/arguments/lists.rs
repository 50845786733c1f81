//! The lists that Compare is given, such as `--mode immediate,vbo`. It shows a bar for each case.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::WindowArgs;
use crate::dataset::case::{Case, Flag, Raster, Setting, View};
use crate::draw::Mode;
use crate::measure::plan::Job;

/// The most cases that the lists may give.
pub const MOST_LISTED: usize = 12;

/// What has several values. All else is the same in every case.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseLists {
    /// Empty if there is one mode.
    pub modes: Vec<Mode>,
    /// Only the flags that have several values.
    pub flags: BTreeMap<Flag, Vec<Setting>>,
    /// Empty if there is one.
    pub rasters: Vec<Raster>,
}

impl CaseLists {
    /// Those of some arguments. Only Compare has any.
    pub fn of(args: &WindowArgs) -> Self {
        fn several<T: Clone>(all: &[T]) -> Vec<T> {
            if all.len() > 1 { all.into() } else { Vec::new() }
        }
        let request = &args.scene.0;
        let flags = request.lists.iter().filter(|(_, values)| values.len() > 1);
        Self {
            modes: if args.view == View::Compare { several(&request.modes) } else { Vec::new() },
            flags: flags.map(|(&flag, values)| (flag, values.clone())).collect(),
            rasters: several(args.raster.all()),
        }
    }

    /// Whether nothing has several values.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The most cases that they can give, without listing them.
    pub fn count(&self) -> usize {
        let lengths =
            self.flags.values().map(Vec::len).chain([self.modes.len(), self.rasters.len()]);
        lengths.fold(1, |count: usize, length| count.saturating_mul(length.max(1)))
    }

    /// The cases, apart from the raster. `mode` and `flags` give what has no list.
    pub fn jobs(&self, mode: Mode, flags: &Case) -> Vec<Job> {
        let modes = if self.modes.is_empty() { &[mode] } else { &self.modes[..] };
        let scene = |settings: Vec<&Setting>| {
            let mut flags = flags.clone();
            settings.into_iter().for_each(|setting| flags.set(setting.clone()));
            flags
        };
        let scenes = self.flags.values().multi_cartesian_product().map(scene);
        let jobs = scenes.cartesian_product(modes).map(|(flags, &mode)| Job::fitted(mode, &flags));
        // A flag that means nothing to a mode gives it no second bar.
        jobs.unique_by(|job| job.case.clone()).collect()
    }
}
