//! The Compare view: the chosen mode running, and bars for the modes measured.

mod bars;
mod code;
mod listed;
mod shown;
mod visits;

use super::canvas::Canvas;
use crate::draw::own::Mistake;
pub use bars::{Bar, BarConditions, Bars};
pub use code::{CodeTab, CodeText, CodeView};
pub use listed::{Listed, ListedBar, ListedCases};
pub use shown::{HISTORY, SceneArrays, ShownCase};
pub use visits::VisitLog;

#[derive(Default)]
pub struct CompareView {
    /// The chosen case, or why it cannot be drawn.
    pub current: Option<Result<ShownCase, String>>,
    pub bars: Bars,
    pub listed: Listed,
    pub code: CodeView,
    /// It takes the place of the code.
    pub message: Option<ModeMessage>,
    /// How far "Measure all" has got, from 0 to 1.
    pub measuring_all: Option<f32>,
    pub visits: VisitLog,
    pub canvas: Canvas,
    /// For one object of a scene whose vertices move.
    pub close_up_canvas: Canvas,
}

/// What is wrong with a user's path.
pub struct ModeMessage {
    pub file_name: String,
    pub mistake: Mistake,
    pub pictures: Vec<egui::ColorImage>,
    /// The same, once they have been shown.
    pub textures: std::cell::OnceCell<Vec<egui::TextureHandle>>,
}

impl ModeMessage {
    pub fn new(file_name: &str, mistake: Mistake) -> Self {
        let decoded = mistake.pictures.iter().flat_map(|pictures| pictures.decode()).flatten();
        let pictures = decoded
            .map(|it| egui::ColorImage::from_rgb([it.width() as usize, it.height() as usize], &it))
            .collect();
        Self { file_name: file_name.into(), mistake, pictures, textures: Default::default() }
    }
}

impl CompareView {
    pub fn shown(&self) -> Option<&ShownCase> {
        self.current.as_ref()?.as_ref().ok()
    }

    pub fn toggle_measure_all(&mut self) {
        self.measuring_all = self.measuring_all.xor(Some(0.0));
    }
}
