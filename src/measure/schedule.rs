//! Warm-up and shuffled, interleaved rounds. It knows lanes and a clock, and nothing of GL.

use std::time::Duration;

use super::{Timing, frames_for};
use crate::results::Sample;

/// With `--frames`, the rounds that they are spread over.
const ROUNDS_FOR_FRAMES: u32 = 25;
/// More rounds than this would only swell the results file.
const MOST_ROUNDS: u32 = 1000;

/// Why a lane gave no sample.
#[derive(Clone, Debug, PartialEq)]
pub enum SampleError {
    /// This lane is out; the others go on.
    Failed(String),
    /// Nothing more can be drawn.
    ContextLost(String),
}

/// What is being timed.
pub trait Track {
    /// The time since the run began.
    fn now(&self) -> Duration;
    /// Times `frames` frames of one lane.
    fn sample(&mut self, lane: usize, round: u32, frames: u32) -> Result<Timing, SampleError>;
    /// Is told how far the rounds have got, from 0 to 1, and answers whether to go on.
    fn proceed(&mut self, done: f64) -> bool;
}

/// When the rounds end.
#[derive(Clone, Copy, Debug)]
pub enum Length {
    /// At a time, but not before some rounds are done.
    Until { deadline: Duration, least_rounds: u32 },
    /// After this many timed frames in each lane.
    Frames(u32),
}

/// One lane's outcome.
#[derive(Clone, Debug, Default)]
pub struct Lane {
    pub setup_ms: Option<f64>,
    pub samples: Vec<Sample>,
    pub gpu_ms: Vec<f64>,
    pub failure: Option<String>,
}

/// The outcome of all lanes. Lanes that did not fail have a sample of every finished round.
#[derive(Debug)]
pub struct Heat {
    pub lanes: Vec<Lane>,
    pub rounds: u32,
    pub cut_short: bool,
}

/// Warms the lanes up and runs rounds, numbered from `first_round`.
pub fn race(track: &mut impl Track, lanes: usize, length: Length, first_round: u32) -> Heat {
    let mut heat = Heat { lanes: vec![Lane::default(); lanes], rounds: 0, cut_short: false };
    heat.cut_short = heat.run(track, length, first_round).is_none();
    heat
}

impl Heat {
    /// `None` if it was stopped early.
    fn run(&mut self, track: &mut impl Track, length: Length, first_round: u32) -> Option<()> {
        let mut order: Vec<usize> = (0..self.lanes.len()).collect();
        let sizes: Vec<u32> =
            order.iter().map(|&lane| self.warm_up(track, lane)).collect::<Option<_>>()?;
        // The order only has to be unrelated to the machine's drift, so a fixed seed will do.
        let mut random = fastrand::Rng::with_seed(u64::from(first_round));
        let start = track.now();
        while let Some(done) = self.progress(length, start, track.now()) {
            let round = first_round + self.rounds;
            random.shuffle(&mut order);
            let mut taken = Vec::new();
            for &lane in &order {
                let frames = match length {
                    Length::Until { .. } => sizes[lane],
                    Length::Frames(total) => {
                        (total - 1 - self.rounds) / total.min(ROUNDS_FOR_FRAMES) + 1
                    }
                };
                taken.extend(
                    self.attempt(track, lane, round, frames, done)?
                        .map(|timing| (lane, frames, timing)),
                );
            }
            for (lane, frames, Timing { frame_ms, submit_ms, gpu_ms }) in taken {
                self.lanes[lane].samples.push(Sample { round, frames, frame_ms, submit_ms });
                self.lanes[lane].gpu_ms.extend(gpu_ms);
            }
            self.rounds += 1;
        }
        Some(())
    }

    /// How far the rounds have got, or `None` when there is to be no other.
    fn progress(&self, length: Length, start: Duration, now: Duration) -> Option<f64> {
        let share = |rounds: u32| f64::from(self.rounds) / f64::from(rounds);
        match length {
            Length::Frames(total) => {
                Some(share(total.min(ROUNDS_FOR_FRAMES))).filter(|&done| done < 1.0)
            }
            Length::Until { deadline, least_rounds } => {
                let another_fits = now + (now - start) / self.rounds.max(1) <= deadline;
                let by_clock =
                    (now - start).as_secs_f64() / deadline.saturating_sub(start).as_secs_f64();
                let more = self.rounds < least_rounds || another_fits && self.rounds < MOST_ROUNDS;
                more.then(|| share(least_rounds).min(by_clock))
            }
        }
    }

    /// Draws until the frame time has settled, and returns how many frames make a sample.
    fn warm_up(&mut self, track: &mut impl Track, lane: usize) -> Option<u32> {
        const SETTLED_AT_ONCE_MS: f64 = 100.0;
        let mut frames = 1;
        for step in 0..4 {
            let Some(timing) = self.attempt(track, lane, 0, frames, 0.0)? else { break };
            let before = std::mem::replace(&mut frames, frames_for(timing.frame_ms));
            if timing.frame_ms > SETTLED_AT_ONCE_MS || step > 0 && frames <= before {
                break;
            }
        }
        Some(frames)
    }

    /// `None` to stop altogether; `Some(None)` if this lane is out.
    fn attempt(
        &mut self,
        track: &mut impl Track,
        lane: usize,
        round: u32,
        frames: u32,
        done: f64,
    ) -> Option<Option<Timing>> {
        if !track.proceed(done) {
            return None;
        }
        if self.lanes[lane].failure.is_some() {
            return Some(None);
        }
        let (reason, outcome) = match track.sample(lane, round, frames) {
            Ok(timing) => return Some(Some(timing)),
            Err(SampleError::Failed(reason)) => (reason, Some(None)),
            Err(SampleError::ContextLost(reason)) => (reason, None),
        };
        self.lanes[lane] = Lane { failure: Some(reason), ..Lane::default() };
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::Estimate;

    /// Lanes with known costs on a machine with a fake clock.
    struct Fake {
        costs_ms: Vec<f64>,
        now_ms: f64,
        /// How much slower the machine is at a given second.
        slowdown: fn(f64) -> f64,
        visits: Vec<usize>,
        stumble: Option<(usize, usize, SampleError)>,
        stop_at_ms: f64,
        random: fastrand::Rng,
    }

    fn fake(costs_ms: &[f64]) -> Fake {
        let (costs_ms, random) = (costs_ms.to_vec(), fastrand::Rng::with_seed(8));
        Fake {
            costs_ms,
            now_ms: 0.0,
            slowdown: |_| 1.0,
            visits: vec![],
            stumble: None,
            stop_at_ms: f64::MAX,
            random,
        }
    }

    impl Track for Fake {
        fn now(&self) -> Duration {
            Duration::from_secs_f64(self.now_ms / 1e3)
        }

        fn sample(&mut self, lane: usize, _: u32, frames: u32) -> Result<Timing, SampleError> {
            let visit = self.visits.iter().filter(|&&visited| visited == lane).count();
            self.visits.push(lane);
            if let Some((_, _, stumble)) =
                self.stumble.clone().filter(|s| (s.0, s.1) == (lane, visit))
            {
                return Err(stumble);
            }
            let cold = if visit == 0 { 4.0 } else { 1.0 };
            let noise = 0.98 + 0.04 * self.random.f64();
            let frame_ms = self.costs_ms[lane] * cold * noise * (self.slowdown)(self.now_ms / 1e3);
            self.now_ms += frame_ms * f64::from(frames);
            Ok(Timing { frame_ms, submit_ms: frame_ms / 2.0, gpu_ms: None })
        }

        fn proceed(&mut self, done: f64) -> bool {
            assert!((0.0..=1.0).contains(&done), "{done}");
            self.now_ms < self.stop_at_ms
        }
    }

    fn seconds(seconds: u64) -> Length {
        Length::Until { deadline: Duration::from_secs(seconds), least_rounds: 3 }
    }

    #[test]
    fn drift_cancels_out_of_ratios() {
        let drifts: [fn(f64) -> f64; 3] =
            [|s| 1.0 + 0.2 * s, |s| 1.5 + 0.5 * s.sin(), |s| if s < 2.5 { 1.0 } else { 2.0 }];
        for slowdown in drifts {
            let heat = race(&mut Fake { slowdown, ..fake(&[20.0, 10.0, 20.0]) }, 3, seconds(5), 0);
            let against_first = |lane: usize| {
                Estimate::speedup(&heat.lanes[0].samples, &heat.lanes[lane].samples).unwrap()
            };
            assert!((against_first(1).median - 2.0).abs() < 0.04 && against_first(1).is_distinct());
            assert!(
                (against_first(2).median - 1.0).abs() < 0.02 && !against_first(2).is_distinct()
            );
        }
    }

    #[test]
    fn rounds_are_warm_shuffled_and_within_the_budget() {
        let mut track = fake(&[20.0, 0.01, 5.0]);
        let heat = race(&mut track, 3, seconds(2), 0);
        assert!((1950.0..=2005.0).contains(&track.now_ms), "{}", track.now_ms);
        assert!(
            heat.lanes[0].samples.iter().all(|sample| sample.frame_ms < 21.0 && sample.frames == 1)
        );
        assert!(heat.lanes[1].samples.iter().all(|sample| sample.frames > 700));
        let timed = &track.visits[track.visits.len() - 3 * heat.rounds as usize..];
        let orders: std::collections::HashSet<_> = timed.chunks(3).collect();
        assert_eq!(orders.len(), 6);
    }

    #[test]
    fn a_frame_count_is_met_exactly() {
        for total in [1, 7, 25, 26, 1003] {
            let heat = race(&mut fake(&[1.0, 30.0]), 2, Length::Frames(total), 0);
            for lane in heat.lanes {
                assert_eq!(lane.samples.iter().map(|sample| sample.frames).sum::<u32>(), total);
            }
        }
    }

    #[test]
    fn slow_lanes_still_get_the_least_rounds() {
        assert_eq!(race(&mut fake(&[3000.0]), 1, seconds(1), 0).rounds, 3);
    }

    #[test]
    fn an_interruption_keeps_whole_rounds() {
        let heat = race(&mut Fake { stop_at_ms: 555.0, ..fake(&[20.0; 4]) }, 4, seconds(10), 0);
        assert!(heat.cut_short && heat.rounds > 0);
        assert!(heat.lanes.iter().all(|lane| lane.samples.len() == heat.rounds as usize));
    }

    #[test]
    fn a_failure_costs_only_its_own_lane() {
        for (stumble, cut_short) in [
            (SampleError::Failed("why".into()), false),
            (SampleError::ContextLost("why".into()), true),
        ] {
            let heat = race(
                &mut Fake { stumble: Some((1, 9, stumble)), ..fake(&[20.0; 2]) },
                2,
                seconds(1),
                0,
            );
            assert_eq!(
                (heat.lanes[1].failure.as_deref(), heat.lanes[1].samples.len()),
                (Some("why"), 0)
            );
            assert!(heat.lanes[0].failure.is_none() && heat.lanes[0].samples.len() >= 6);
            assert_eq!(heat.cut_short, cut_short);
        }
    }
}
