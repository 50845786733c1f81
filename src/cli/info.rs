//! `cuberace info`: what this machine offers.

use std::fmt::Write;

use anyhow::Result;

use super::context;
use super::output;
use crate::arguments::ContextArgs;
use crate::case::Case;
use crate::harness::Target;
use crate::paths::MODES;
use crate::plan::Job;
use crate::platform;
use crate::report::sanitize;
use crate::scene::SceneCache;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    context: ContextArgs,
}

pub fn run(args: Args) -> Result<()> {
    let bold = anstyle::Style::new().bold();
    let mut text = format!("{bold}GPUs{bold:#}\n");
    let gpus = platform::gpus();
    for (number, gpu) in gpus.iter().enumerate() {
        let name = gpu.as_ref().map_or_else(|error| format!("unusable: {error}"), String::clone);
        writeln!(text, "  --gpu {number}  {}", sanitize(&name))?;
    }
    output::print(&(text + if gpus.is_empty() { "  none\n" } else { "" }))?;

    let bench = context::open(&args.context, SceneCache::default())?;
    let (driver, longest) = (&bench.renderer.device.driver, Target::longest_side(&bench.renderer));
    let kind = if driver.software { " (software: the CPU draws)" } else { "" };
    let mut text = format!("\n{bold}Context{bold:#}\n");
    for (name, value) in [
        ("api", driver.api.to_string()),
        ("renderer", format!("{}{kind}", driver.renderer)),
        ("vendor", driver.vendor.clone()),
        ("version", driver.version.clone()),
        ("largest", format!("{longest}x{longest}")),
    ] {
        writeln!(text, "  {name:<9}{}", sanitize(&value))?;
    }

    writeln!(text, "\n{bold}Modes{bold:#}")?;
    let width = MODES.iter().map(|mode| mode.file_stem.len()).max().unwrap_or(0);
    for &mode in MODES {
        let start = format!("  {mode:<width$}  {:<4} ", mode.about.since);
        let state = match Job::new(mode, &Case::default()).mode_possible(bench.capabilities()) {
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
