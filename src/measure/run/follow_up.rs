//! Heavier scenes for the cases that the default one was too light for.

use anyhow::Result;
use itertools::Itertools;

use super::Run;
use crate::measure::Bench;
use crate::measure::entry::{Cost, Entry};
use crate::measure::light::{count_past, fixed_ms};

impl Run {
    /// Whether a case of the default scene needs a heavier one.
    pub(super) fn has_light_cases(&self) -> bool {
        self.followed_up == 0 && self.light_cases().next().is_some()
    }

    /// Queues a heavier scene for each new case that needs one. They share a count, so that they
    /// can be compared with one another.
    pub(super) fn queue_follow_ups(&mut self, bench: &Bench) -> Result<()> {
        let light = self.light_cases().collect_vec();
        self.followed_up = self.entries.len();
        let Some(cubes) = light.iter().map(|&(_, cubes)| cubes).max() else { return Ok(()) };
        for (number, _) in light {
            let before = &self.entries[number];
            let growth = f64::from(cubes) / f64::from(before.job.case.cubes.0);
            let frame_ms = before.samples.medians().unwrap_or_default().frame_ms;
            let cost =
                Cost { frame_ms: growth * frame_ms, setup_ms: growth * before.cost.setup_ms };
            let fitting = before.job.most_that_fit(bench.mesh_stats(&before.job)?, self.memory());
            // A case that has had one heavier scene needs no row to say that there is no other.
            let is_due = before.follows.is_none() || cubes <= fitting;
            if is_due && cost.frame_ms <= self.settings().max_frame_ms {
                let entry = Entry::new(before.job.with_cubes(cubes), Some(number));
                self.enter(bench, Entry { cost, ..entry })?;
            }
        }
        // If time runs out, it should cost the fewest cases.
        let cost = |&entry: &usize| self.entries[entry].cost.preparation_ms();
        self.queue.make_contiguous().sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        Ok(())
    }

    /// The new entries that are too light, each with the count that it needs.
    fn light_cases(&self) -> impl Iterator<Item = (usize, u32)> {
        let new = (self.followed_up..self.entries.len()).filter(|_| self.follows_up);
        new.filter_map(|number| Some((number, self.count_needed(&self.entries[number])?)))
    }

    fn count_needed(&self, entry: &Entry) -> Option<u32> {
        let (times, cubes) = (entry.samples.medians()?, entry.job.case.cubes.0);
        let mut fixed_ms = fixed_ms(times, self.empty.medians()?);
        if let Some(before) = entry.follows.map(|before| &self.entries[before]) {
            // Two counts show all of the fixed cost, such as filling the pixels.
            let grown_ms = times.frame_ms - before.samples.medians()?.frame_ms;
            if grown_ms < 0.2 * times.frame_ms {
                // The count makes no difference, and a larger one would not either.
                return None;
            }
            let each_ms = grown_ms / f64::from(cubes - before.job.case.cubes.0);
            fixed_ms = fixed_ms.max(times.frame_ms - each_ms * f64::from(cubes));
        }
        count_past(fixed_ms, cubes, times.frame_ms)
    }
}
