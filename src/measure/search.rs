//! Finds the most objects that fit a frame budget, for `bench --fps` and the window's race.

/// The search ends when the counts that fit and fail are this close.
const PRECISION: f64 = 1.03;
/// An answer stands while its frame time is this close to the budget.
const DRIFT: f64 = 1.1;

/// Grows the count until a frame is too slow, then closes in.
#[derive(Clone, Debug)]
pub struct Search {
    budget_ms: f64,
    limit: u32,
    growth: f64,
    fits: u32,
    fails: Option<u32>,
    next: u32,
}

impl Search {
    /// Starts at `first`, never goes past `limit`, and grows by at most `growth` a step.
    pub fn new(budget_ms: f64, first: u32, limit: u32, growth: f64) -> Self {
        Self { budget_ms, limit, growth, fits: 0, fails: None, next: first.min(limit).max(1) }
    }

    /// The count to time next; once there is an answer, that, but at least 1.
    pub fn count(&self) -> u32 {
        self.answer().map_or(self.next, |answer| answer.max(1))
    }

    /// The most that fit, once that is known.
    pub fn answer(&self) -> Option<u32> {
        let close = |fails: u32| {
            fails <= self.fits + 1 || f64::from(fails) <= f64::from(self.fits) * PRECISION
        };
        (self.is_at_limit() || self.fails.is_some_and(close)).then_some(self.fits)
    }

    /// Whether the answer is the limit, and not what the budget allows.
    pub fn is_at_limit(&self) -> bool {
        self.fits >= self.limit
    }

    /// Lowers the limit, which must not go below the present count.
    pub fn cap(&mut self, limit: u32) {
        self.limit = self.limit.min(limit);
    }

    /// Takes the frame time of [`count`](Self::count) objects.
    pub fn record(&mut self, frame_ms: f64) {
        if self.answer().is_some() {
            return;
        }
        if frame_ms <= self.budget_ms {
            self.fits = self.next;
        } else {
            self.fails = Some(self.next);
        }
        // Aim a little past the budget, so as to have a count on each side of it soon.
        let (count, room) = (f64::from(self.next), self.budget_ms / frame_ms);
        let guess = match self.fails {
            None => count * (1.2 * room).min(self.growth),
            Some(_) if self.fits == 0 => count * 0.8 * room,
            Some(fails) => (f64::from(self.fits) * f64::from(fails)).sqrt(),
        };
        let highest = self.fails.map_or(self.limit, |fails| self.limit.min(fails - 1));
        self.next = (guess as u32).min(highest).max(self.fits + 1);
    }

    /// Takes a later frame time of the answer, and scales the answer if the machine's speed has
    /// changed. Searching again would make it leap about.
    pub fn follow(&mut self, frame_ms: f64) {
        let room = self.budget_ms / frame_ms;
        if !(1.0 / DRIFT..=DRIFT).contains(&room) {
            self.fits = ((f64::from(self.count()) * room.min(self.growth)) as u32).min(self.limit);
            self.fails = Some(self.fits + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(mut search: Search, cost_ms: impl Fn(u32) -> f64) -> u32 {
        for _ in 0..80 {
            search.record(cost_ms(search.count()));
        }
        search.answer().expect("it settles")
    }

    #[test]
    fn it_lands_just_under_the_budget() {
        let mut random = fastrand::Rng::with_seed(9);
        for _ in 0..500 {
            let (fixed, each) = (10.0 * random.f64(), 10f64.powf(-5.0 * random.f64()));
            let search = Search::new(16.0, random.u32(1..100_000), 16_000_000, 4.0);
            let found = f64::from(solve(search, |count| fixed + each * f64::from(count)));
            let best = ((16.0 - fixed) / each).floor();
            assert!(found <= best && found * PRECISION >= best, "{found} for {best}");
        }
    }

    #[test]
    fn an_answer_follows_a_changing_machine_without_overshooting() {
        let mut random = fastrand::Rng::with_seed(10);
        for _ in 0..500 {
            let (fixed, each) = (4.0 * random.f64(), 10f64.powf(-2.0 - 3.0 * random.f64()));
            let cost_ms = |count: u32| fixed + each * f64::from(count);
            let mut search = Search::new(16.0, 50, 16_000_000, 2.0);
            (0..80).for_each(|_| search.record(cost_ms(search.count())));
            let first = search.answer().unwrap();
            search.follow(cost_ms(first));
            assert_eq!(search.answer(), Some(first), "a steady machine keeps its answer");

            let slowdown = [0.6, 1.5][random.usize(..2)];
            for _ in 0..8 {
                let before = search.count();
                search.follow(slowdown * cost_ms(before));
                let after = search.answer().expect("it stays settled");
                assert!(if slowdown > 1.0 { after <= before } else { after >= before });
            }
            assert!((slowdown * cost_ms(search.count()) / 16.0).ln().abs() <= DRIFT.ln());
        }
    }

    #[test]
    fn following_keeps_to_both_ends() {
        let mut search = Search::new(16.0, 1, 3, 2.0);
        search.record(20.0);
        let answers = [40.0, 1.0, 1.0, 1.0, 99.0].map(|frame_ms| {
            search.follow(frame_ms);
            search.answer()
        });
        assert_eq!(answers, [0, 2, 3, 3, 0].map(Some));
    }

    #[test]
    fn it_knows_both_ends() {
        assert_eq!(solve(Search::new(16.0, 500, 9000, 4.0), |_| 20.0), 0);
        assert_eq!(solve(Search::new(16.0, 500, 9000, 4.0), |_| 1.0), 9000);
        assert_eq!(solve(Search::new(16.0, 500, 0, 4.0), |_| 1.0), 0);
    }
}
