//! The flags of the lecture window.

use super::{ContextArgs, SceneArgs, number, one, seconds};
use crate::case::{Theme, View};
use crate::lessons;

/// What the window opens on, and when it closes.
#[derive(clap::Args)]
#[command(next_help_heading = "Window")]
pub struct WindowArgs {
    /// The view to open on
    #[arg(long, default_value_t, value_parser = one::<View>())]
    pub view: View,
    /// Open on a lesson; Page Up and Page Down move through its steps
    #[arg(long, value_name = "N", value_parser = number(1..=lessons::PAGES.len()), allow_negative_numbers = true)]
    pub lesson: Option<usize>,
    /// The colours
    #[arg(long, default_value_t, value_parser = one::<Theme>())]
    pub theme: Theme,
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
