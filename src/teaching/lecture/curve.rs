//! The Curve view: the rate of some modes as one count grows.

use itertools::Itertools;

use super::selection::Selection;
use crate::dataset::case::{CountFlag, Raster};
use crate::measure::plan::{Job, has_batch};
use crate::report::{CurvePlot, Outline};
use crate::results::Results;

/// What is measured.
#[derive(Clone, Debug, PartialEq)]
pub struct CurveCases {
    pub jobs: Vec<Job>,
    pub raster: Raster,
}

#[derive(Default)]
pub struct CurveView {
    /// The cases that `state` is about; `None` if they have yet to be measured.
    pub cases: Option<CurveCases>,
    pub state: CurveState,
}

#[derive(Default)]
pub enum CurveState {
    #[default]
    NotStarted,
    /// How far it has got, from 0 to 1.
    Measuring(f32),
    Measured {
        /// `None` if no mode was timed at two counts.
        plot: Option<CurvePlot>,
        outline: Box<Outline>,
    },
    Failed(String),
}

impl CurveState {
    pub fn of(results: &Results) -> Self {
        Self::Measured { plot: CurvePlot::of(results), outline: Outline::of(results).into() }
    }
}

impl CurveCases {
    /// Each chosen mode at each count.
    pub fn new(selection: &Selection) -> Self {
        let Selection { along, flags, raster, .. } = selection;
        let counts = counts(*along, flags.cubes.0).into_iter();
        // A flag takes no count that is past its limit.
        let settings = counts.filter_map(|count| along.flag().parse(&count.to_string()).ok());
        let scenes = settings.map(|setting| flags.with(setting));
        // A mode that cannot draw one object at a time starts its batch curve at the next count.
        let jobs = (scenes.cartesian_product(selection.modes()))
            .filter(|(flags, mode)| *along != CountFlag::Batch || has_batch(**mode, flags.batch))
            .map(|(flags, &mode)| Job::fitted(mode, &flags))
            .collect();
        Self { jobs, raster: *raster }
    }
}

/// The counts at which a scene of `objects` is measured.
fn counts(along: CountFlag, objects: u32) -> Vec<u32> {
    if along == CountFlag::Subdivide {
        return vec![1, 2, 4, 8];
    }
    let powers = (0..).map(|power| 10u32.pow(power)).take_while(|&count| count < objects);
    powers.chain([objects]).collect()
}
