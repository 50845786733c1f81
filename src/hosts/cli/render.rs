//! `cuberace render`: one frame as a picture.

use std::path::PathBuf;

use anyhow::Result;

use super::context;
use super::output::{Force, OutputFile};
use crate::measure::arguments::{self, ContextArgs, SceneArgs};
use crate::measure::harness::Target;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cuberace render --mode vbo --mesh cube-faces --cubes 100 --output cubes.png"
)]
pub struct Args {
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE.png", value_parser = png_path)]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    /// The moment of the orbit and of the motion
    #[arg(long, value_name = "K", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = arguments::number(0..=u32::MAX))]
    frame: u32,
    #[command(flatten)]
    scene: SceneArgs<false>,
    #[command(flatten)]
    context: ContextArgs,
}

fn png_path(text: &str) -> Result<PathBuf, &'static str> {
    text.to_lowercase()
        .ends_with(".png")
        .then(|| text.into())
        .ok_or("it takes a file name ending in .png")
}

pub fn run(args: Args) -> Result<()> {
    let file = OutputFile::check(&args.output)?;
    file.check_replaceable(args.force)?;
    let (mut bench, job) = context::open_single(&args.context, args.scene)?;
    let target = Target::new(&bench.renderer, args.context.size)?;
    let mut prepared = bench.prepare(&job)?;
    prepared.set_up()?;
    let params = prepared.frame_params(&target, args.frame);
    file.write(&prepared.picture(params)?.png()?)
}
