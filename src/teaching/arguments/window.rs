//! The flags of the lecture window.

use anyhow::Result;
use clap::{Args, Command, FromArgMatches};

use super::{CaseLists, LessonChoice, MOST_LISTED};
use crate::dataset::case::{CountFlag, Detail, Panel, Raster, Theme, View};
use crate::measure::arguments::{BadUsage, ContextArgs, List, SceneArgs, number, one, seconds};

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
    /// The panel of Compare that a lesson or a small screen shows [default: bars; in a step with one case, data]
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
    /// Larger or smaller text, in steps of a tenth
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    #[arg(value_parser = number(Self::TEXT_SIZES))]
    pub text_size: i8,
    /// off fills one pixel only, which leaves the cost of the vertices; on,off times both
    #[arg(long, default_value_t, value_parser = one::<List<Raster>>())]
    pub raster: List<Raster>,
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
    pub scene: SceneArgs<true>,
    /// The context.
    #[command(flatten)]
    pub context: ContextArgs,
}

impl WindowArgs {
    /// The values of `--text-size`.
    pub const TEXT_SIZES: std::ops::RangeInclusive<i8> = -4..=6;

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
        let sets_view = (self.view, self.raster.first(), self.detail, self.along, self.frame_ms)
            != Default::default();
        if self.lesson.is_some() && !self.own_scene && (sets_scene || sets_view) {
            let why = "--lesson sets the view, the mode and the scene itself; leave those out, \
                       or add --own-scene";
            return Err(BadUsage(why.into()));
        }
        let lists = CaseLists::of(self);
        if self.view != View::Compare && !lists.is_empty() {
            let why =
                format!("--view {} takes a list only for --mode; Compare takes others", self.view);
            return Err(BadUsage(why));
        }
        if lists.count() > MOST_LISTED {
            let why = format!(
                "these lists give more than the {MOST_LISTED} cases that the window can show; \
                 give them to cuberace bench"
            );
            return Err(BadUsage(why));
        }
        Ok(())
    }

    /// Whether `--panel` names some code.
    pub fn shows_code(&self) -> bool {
        self.view == View::Compare && matches!(self.panel, Some(Panel::Code | Panel::SetUp))
    }
}
