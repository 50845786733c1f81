//! `cuberace costs`: this machine's price list.

use anyhow::Result;

use super::bench::OutputArgs;
use super::{context, progress};
use crate::dataset::scene::SceneCache;
use crate::hosts::platform;
use crate::measure::Run;
use crate::measure::arguments::CostsArgs;

const EXAMPLES: &str = "\
Examples:
  cuberace costs
  cuberace costs --details        Also print the bench command that repeats each price
  cuberace costs -o prices.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    costs: CostsArgs,
}

pub fn run(Args { output, costs }: Args) -> Result<()> {
    let files = output.files()?;
    let (mut bench, note) = context::open_for_run(&costs.context, SceneCache::default())?;
    let run = Run::of_costs(&bench, &costs.settings(), platform::this_machine())?;
    output.finish(progress::drive(run.noting(note), &mut bench), costs.label, files, &[])
}
