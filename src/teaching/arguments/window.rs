//! The flags of the lecture window.

use anyhow::Result;
use clap::{Args, Command, FromArgMatches};

use super::LessonChoice;
use crate::dataset::case::{CountFlag, Detail, Panel, Raster, Theme, View};
use crate::measure::arguments::{BadUsage, ContextArgs, SceneArgs, number, one, seconds};

/// What the window opens on, and when it closes.
#[derive(Clone, Args)]
#[command(next_help_heading = "Window")]
pub struct WindowArgs {
    /// The view to open on
    #[arg(long, default_value_t, value_parser = one::<View>())]
    pub view: View,
    /// Open on a lesson (3), a step (3.4), or your own FILE.md or folder (add :4 or :3.4 for a step)
    #[arg(long, value_parser = LessonChoice::parse, allow_negative_numbers = true)]
    pub lesson: Option<LessonChoice>,
    /// With --lesson, go on this many screens, to reach a question or a slide
    #[arg(long, value_name = "N", requires = "lesson", allow_negative_numbers = true)]
    #[arg(value_parser = number(0..=1000u32))]
    pub next: Option<u32>,
    /// With --lesson, show the scene that the other flags give in place of the step's
    #[arg(long, requires = "lesson")]
    pub own_scene: bool,
    /// basic hides the memory, strides and bytes in the Step view
    #[arg(long, default_value_t, value_parser = one::<Detail>())]
    pub detail: Detail,
    /// The panel of Compare that a small screen shows [default: bars, and data in a lesson]
    #[arg(long, value_parser = one::<Panel>())]
    pub panel: Option<Panel>,
    /// The count along the bottom of the Curve view
    #[arg(long, value_name = "FLAG", default_value_t, value_parser = one::<CountFlag>())]
    pub along: CountFlag,
    /// Race's time for a frame, in milliseconds [default: 16.7]
    #[arg(long, value_name = "MS", value_parser = number(1.0..=100.0), allow_negative_numbers = true)]
    pub frame_ms: Option<f64>,
    /// The colours
    #[arg(long, default_value_t, value_parser = one::<Theme>())]
    pub theme: Theme,
    /// off fills one pixel only, which leaves the cost of the vertices
    #[arg(long, default_value_t, value_parser = one::<Raster>())]
    pub raster: Raster,
    /// Wait for the display between frames; the figures leave the wait out
    #[arg(long)]
    pub vsync: bool,
    /// Close after this long
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// Close after this many frames
    #[arg(long, value_name = "N", conflicts_with = "seconds", allow_negative_numbers = true)]
    #[arg(value_parser = number(1..=10_000_000u32))]
    pub frames: Option<u32>,
    /// The mode and the scene.
    #[command(flatten)]
    pub scene: SceneArgs<false>,
    /// The context.
    #[command(flatten)]
    pub context: ContextArgs,
}

impl WindowArgs {
    /// Reads a command line, whose first word is the program's name.
    pub fn from_words(words: impl IntoIterator<Item = String>) -> Result<Self> {
        let matches = Self::augment_args(Command::new("cuberace")).try_get_matches_from(words)?;
        let args = Self::from_arg_matches(&matches)?;
        args.check()?;
        Ok(args)
    }

    /// Refuses flags that contradict each other.
    pub fn check(&self) -> Result<(), BadUsage> {
        let request = &self.scene.0;
        let sets_scene = !request.modes.is_empty() || !request.lists.is_empty();
        let sets_view =
            (self.view, self.raster, self.detail, self.along, self.frame_ms) != Default::default();
        if self.lesson.is_some() && !self.own_scene && (sets_scene || sets_view) {
            let why = "--lesson sets the view, the mode and the scene itself; leave those out, \
                       or add --own-scene";
            return Err(BadUsage(why.into()));
        }
        Ok(())
    }
}
