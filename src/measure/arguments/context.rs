//! The flags that choose a context and bound what it may be asked for.

use itertools::Itertools;

use super::{BadUsage, List, memory, number, one};
use crate::dataset::case::{Api, Size, Value};
use crate::measure::harness::{Renderer, Target};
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
        crate::dataset::case::pick(text, &Self::choices())
    }
}

/// Which context to draw with, and how large.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Context")]
pub struct ContextArgs<S: Value + Default + Clone + Send + Sync + 'static = Size> {
    /// The kind of OpenGL context; auto takes the one that runs the most modes
    #[arg(long, default_value_t, value_parser = one::<ApiChoice>())]
    pub api: ApiChoice,
    /// Which GPU, as `cuberace info` numbers them
    #[arg(long, value_name = "N", value_parser = number(0..=255usize), allow_negative_numbers = true)]
    pub gpu: Option<usize>,
    /// The picture's size in pixels; bench takes a list
    #[arg(long, value_name = "WxH", default_value_t, value_parser = one::<S>())]
    pub size: S,
    /// Skip a case that would need more memory than this
    #[arg(long, value_name = "AMOUNT", default_value = "4GiB", value_parser = memory)]
    pub max_memory: u64,
}

impl<S: Value + Default + Clone + Send + Sync> ContextArgs<S> {
    /// The same with another value for `--size`.
    pub fn with_size<T: Value + Default + Clone + Send + Sync>(&self, size: T) -> ContextArgs<T> {
        ContextArgs { api: self.api, gpu: self.gpu, size, max_memory: self.max_memory }
    }

    fn check_memory(&self, needed: u64) -> Result<(), BadUsage> {
        if needed > self.max_memory {
            let (size, needed) = (&self.size, units::memory(needed));
            return Err(BadUsage(format!(
                "--size {size} would need about {needed}, which is over --max-memory"
            )));
        }
        Ok(())
    }
}

impl ContextArgs<List<Size>> {
    /// Refuses sizes that the context cannot draw, or cannot hold together.
    pub fn check_sizes(&self, renderer: &Renderer) -> Result<(), BadUsage> {
        let sizes = || self.size.all().iter().copied().unique();
        sizes().try_for_each(|size| self.with_size(size).check_size(renderer))?;
        self.check_memory(sizes().map(Target::extra_memory).sum())
    }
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
        self.check_memory(Target::extra_memory(size))
    }
}
