//! `cuberace new`: a file in which to write a path of one's own.

use std::path::Path;

use anyhow::Result;

use super::output::{self, Force, OutputFile};
use crate::hosts::own;
use crate::measure::arguments;
use crate::results::{Language, Start};

const EXAMPLES: &str = "\
Examples:
  cuberace new mine.c --from vbo
  cuberace bench --mode vbo,mine.c --cubes 1k,10k,100k
  cuberace --mode mine.c              The window loads it again when you save it
  cuberace new cuberace.h             The header, if your editor wants to see it";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write: .c for C, or .cpp for C++
    #[arg(value_parser = file_name)]
    file: String,
    /// Start from the calls of this mode; without it, the two functions are empty
    #[arg(long, value_name = "MODE", value_parser = arguments::one::<Start>())]
    from: Option<Start>,
    #[command(flatten)]
    force: Force,
}

fn is_header(file: &str) -> bool {
    Path::new(file).ends_with("cuberace.h")
}

fn file_name(text: &str) -> Result<String, &'static str> {
    match Language::of_file(text) {
        _ if text.contains(',') => Err("--mode takes a list, so the name cannot have a comma"),
        Some(Language::C | Language::Cpp) => Ok(text.into()),
        Some(Language::JavaScript) => Err("JavaScript is written in the page's editor"),
        None if is_header(text) => Ok(text.into()),
        None => Err("it takes a file name ending in .c or .cpp"),
    }
}

pub fn run(Args { file: name, from, force }: Args) -> Result<()> {
    let file = OutputFile::check(Path::new(&name))?;
    file.check_replaceable(force)?;
    if is_header(&name) {
        return file.write(own::header().as_bytes());
    }
    file.write(Start::source(from).as_bytes())?;
    let modes = format!("{},{name}", from.unwrap_or(Start::Vbo));
    let modes = if modes.contains(' ') { format!("\"{modes}\"") } else { modes };
    output::note(&format!("Wrote {name}. To check and time it: cuberace bench --mode {modes}"));
    Ok(())
}
