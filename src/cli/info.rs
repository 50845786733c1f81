//! `cuberace info`: what this machine offers.

use std::fmt::Write;

use anyhow::Result;

use super::args::ContextArgs;
use super::output;
use crate::case::Case;
use crate::context;
use crate::paths::MODES;
use crate::plan::Job;
use crate::render::Target;
use crate::report::plain;
use crate::scene::Stock;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    context: ContextArgs,
}

pub fn run(args: Args) -> Result<()> {
    let bold = anstyle::Style::new().bold();
    let mut text = format!("{bold}GPUs{bold:#}\n");
    let gpus = context::gpus();
    for (number, gpu) in gpus.iter().enumerate() {
        let name = gpu.as_ref().map_or_else(|error| format!("unusable: {error}"), String::clone);
        writeln!(text, "  --gpu {number}  {}", plain(&name))?;
    }
    output::print(&(text + if gpus.is_empty() { "  none\n" } else { "" }))?;

    let lab = args.context.lab(Stock::default())?;
    let (driver, longest) = (&lab.stage.device.driver, Target::longest_side(&lab.stage));
    let kind = if driver.software { " (software: the CPU draws)" } else { "" };
    let mut text = format!("\n{bold}Context{bold:#}\n");
    for (name, value) in [
        ("api", driver.api.to_string()),
        ("renderer", format!("{}{kind}", driver.renderer)),
        ("vendor", driver.vendor.clone()),
        ("version", driver.version.clone()),
        ("largest", format!("{longest}x{longest}")),
    ] {
        writeln!(text, "  {name:<9}{}", plain(&value))?;
    }

    writeln!(text, "\n{bold}Modes{bold:#}")?;
    let width = MODES.iter().map(|mode| mode.file_stem.len()).max().unwrap_or(0);
    for &mode in MODES {
        let start = format!("  {mode:<width$}  {:<4} ", mode.about.since);
        let state = match Job::new(mode, &Case::default()).mode_possible(lab.capabilities()) {
            Ok(()) => format!("available    {}", mode.about.summary),
            Err(why) => format!("unsupported  {why}"),
        };
        let indent = " ".repeat(start.len() + "unsupported  ".len());
        let options = textwrap::Options::new(100).initial_indent(&start).subsequent_indent(&indent);
        writeln!(
            text,
            "{}",
            textwrap::fill(&state, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
        )?;
    }
    output::print(&text)
}
