//! Which pixels a case fills, in a run with a list for `--size` or `--raster`.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Raster, Size};

/// A case's own `--size` and `--raster`. Each is `None` if the whole run has one value for it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Pixels {
    /// The size of its picture.
    pub size: Option<Size>,
    /// Whether its timed frames fill pixels.
    pub raster: Option<Raster>,
}

impl Pixels {
    /// Each size with each raster; nothing if there is only one of each.
    pub fn of_lists(sizes: &[Size], rasters: &[Raster]) -> Vec<Self> {
        let all = sizes.iter().cartesian_product(rasters).map(|(&size, &raster)| Self {
            size: (sizes.len() > 1).then_some(size),
            raster: (rasters.len() > 1).then_some(raster),
        });
        all.filter(|pixels| !pixels.is_as_the_run()).collect()
    }

    /// Whether it has nothing of its own.
    pub fn is_as_the_run(&self) -> bool {
        *self == Self::default()
    }
}

impl fmt::Display for Pixels {
    /// Each value after a space: ` size=640x360 raster=off`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.size.iter().try_for_each(|size| write!(f, " size={size}"))?;
        self.raster.iter().try_for_each(|raster| write!(f, " raster={raster}"))
    }
}
