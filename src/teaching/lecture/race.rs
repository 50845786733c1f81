//! The Race view: each mode searches for the most objects that it can draw in the same time.

use egui::TextureId;

use super::canvas::Canvas;
use crate::measure::SearchState;
use crate::measure::plan::Job;

#[derive(Default)]
pub struct RaceView {
    /// Empty until the race starts.
    pub lanes: Vec<Lane>,
    /// The place of a lane's picture. All have one size.
    pub canvas: Canvas,
}

/// One mode in the race.
pub struct Lane {
    pub job: Job,
    /// Why it cannot race, if it cannot.
    pub refusal: Option<String>,
    /// The objects in the picture; 0 if not even one fits the budget.
    pub count: u32,
    pub search: SearchState,
    pub picture: Option<TextureId>,
}

impl Lane {
    pub fn new(job: Job) -> Self {
        let search = SearchState::Searching;
        Self { job, refusal: None, count: 0, search, picture: None }
    }

    /// Whether it could draw more, but not store or set up more.
    pub fn is_at_limit(&self) -> bool {
        matches!(self.search, SearchState::Confirmed(answer, _) if answer.at_least)
    }
}
