//! The flags that choose a context and bound what it may be asked for.

use super::{BadUsage, memory, number, one};
use crate::case::{Api, Size, Value};
use crate::harness::{Renderer, Target};
use crate::units;

/// `--api`: a kind of context, or the best.
#[derive(Clone, Copy, Default)]
pub struct ApiChoice(pub Option<Api>);

impl std::fmt::Display for ApiChoice {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.map_or("auto".into(), |api| api.to_string()).fmt(f)
    }
}

impl Value for ApiChoice {
    fn choices() -> Vec<Self> {
        [None].into_iter().chain(Api::choices().into_iter().map(Some)).map(Self).collect()
    }

    fn parse(text: &str) -> Result<Self, String> {
        crate::case::pick(text, &Self::choices())
    }
}

/// Which context to draw with, and how large.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Context")]
pub struct ContextArgs {
    /// The kind of OpenGL context; auto takes the one that runs the most modes
    #[arg(long, default_value_t, value_parser = one::<ApiChoice>())]
    pub api: ApiChoice,
    /// Which GPU, as `cuberace info` numbers them
    #[arg(long, value_name = "N", value_parser = number(0..=255usize), allow_negative_numbers = true)]
    pub gpu: Option<usize>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value_t, value_parser = one::<Size>())]
    pub size: Size,
    /// Skip a case that would need more memory than this
    #[arg(long, value_name = "AMOUNT", default_value = "4GiB", value_parser = memory)]
    pub max_memory: u64,
}

impl ContextArgs {
    /// A sentence if the context obtained is not the one asked for.
    pub fn api_warning(&self, obtained: Api) -> Option<String> {
        let asked = self.api.0.filter(|&asked| asked != obtained)?;
        Some(format!("--api {asked} was asked for, and the driver gave {obtained}."))
    }

    /// Refuses a size that the context cannot draw.
    pub fn check_size(&self, renderer: &Renderer) -> Result<(), BadUsage> {
        let (size, longest) = (self.size, Target::longest_side(renderer));
        if size.width.max(size.height) > longest {
            return Err(BadUsage(format!(
                "--size {size} is past this driver's limit of {longest} pixels a side"
            )));
        }
        let needed = Target::extra_memory(size);
        if needed > self.max_memory {
            let needed = units::memory(needed);
            return Err(BadUsage(format!(
                "--size {size} would need about {needed}, which is over --max-memory"
            )));
        }
        Ok(())
    }
}
