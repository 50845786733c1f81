//! Tries the driver's count of primitives on draws whose count is known.

use anyhow::Result;

use super::Bench;
use crate::dataset::case::{Batching, Case, Cubes};
use crate::draw::Data;
use crate::gl::{DriverQuery, Feature};
use crate::measure::harness::Target;
use crate::measure::plan::{Job, Request};
use crate::paths::MODES;

const CUBES: u32 = 3;

impl Bench {
    /// Whether the driver counts all that is drawn with instances, or without. Some count on the
    /// CPU, and leave out every instance but the first, or indirect draws altogether.
    pub(super) fn counts_primitives(&mut self, instanced: bool, target: &Target) -> Result<bool> {
        if let Some(known) = self.primitive_query_works[usize::from(instanced)] {
            return Ok(known);
        }
        let mut request = Request::default();
        request.adapt(self.capabilities());
        let flags = Case { cubes: Cubes(CUBES), batch: Batching::Merged, ..request.first_flags() };
        let is_of_kind = |data: Data| data.uses_buffers() && data.instanced == instanced;
        let mut works = self.capabilities().has(Feature::PrimitiveQuery);
        for &mode in MODES.iter().filter(|mode| is_of_kind(mode.about.data)) {
            if works && mode.runs_on(self.capabilities()).is_ok() {
                let (mut prepared, device) =
                    (self.prepare(&Job::new(mode, &flags))?, &self.renderer.device);
                let params = prepared.frame_params(target, 0);
                let ((), count) = prepared.with_state(params, |frames| {
                    DriverQuery::Primitives.around(device, || frames.submit())
                })?;
                // Too many would be a mistake in the mode, which the check should then find.
                works = count >= Some(12 * u64::from(CUBES));
            }
        }
        Ok(*self.primitive_query_works[usize::from(instanced)].insert(works))
    }
}
