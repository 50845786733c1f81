//! `cuberace export`: one case as a program that stands alone.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::context;
use super::output::{self, Force, OutputFile};
use crate::dataset::case::Value;
use crate::draw::Mode;
use crate::measure::arguments::{BadUsage, ContextArgs, SceneArgs};
use crate::teaching::export::Export;
use crate::teaching::listing::Language;

const EXAMPLES: &str = "\
Without --mode and --cubes it exports one cube in the mode vbo.

Examples:
  cuberace export --mode immediate --output cube.c
  cuberace export --mode vao --api core --mesh cube-faces --output cube.c
  cuberace export --mode instanced --cubes 10k --output cubes.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write: .c for GLFW and libepoxy, or .html for WebGL
    #[arg(short, long, value_name = "FILE", value_parser = program_path)]
    output: (PathBuf, Language),
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    scene: SceneArgs<false>,
    #[command(flatten)]
    context: ContextArgs,
}

fn program_path(text: &str) -> Result<(PathBuf, Language), &'static str> {
    let path = PathBuf::from(text);
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("c") => Ok((path, Language::C)),
        Some("html" | "htm") => Ok((path, Language::JavaScript)),
        _ => Err("it takes a file name ending in .c or .html"),
    }
}

pub fn run(mut args: Args) -> Result<()> {
    let (path, language) = args.output;
    let file = OutputFile::check(&path)?;
    if let Some(mode) = args.scene.0.modes.iter().find(|mode| mode.is_own()) {
        bail!(BadUsage(format!("{mode} is your own code already; export takes a built-in mode")));
    }
    if args.scene.0.modes.is_empty() {
        args.scene.0.modes.extend(Mode::parse("vbo"));
    }
    let (mut bench, job) = context::open_smallest(&args.context, args.scene)?;
    let capabilities = language.context(bench.capabilities());
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    let export = Export {
        job: &job,
        capabilities: &capabilities,
        size: args.context.size,
        file_name: &file_name,
    };
    let program = export.program(&mut bench.scenes).context("cannot export this case")?;
    file.check_replaceable(args.force)?;
    file.write(program.as_bytes())?;
    let next = match language {
        Language::C => "Its first line says how to compile it.",
        Language::JavaScript => "Open it in a browser.",
    };
    output::note(&format!("Wrote {}. {next}", path.display()));
    Ok(())
}
