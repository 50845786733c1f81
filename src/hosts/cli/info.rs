//! `cuberace info`: what this machine offers.

use anstyle::Style;
use anyhow::Result;

use super::context;
use super::output;
use crate::dataset::case::Case;
use crate::dataset::scene::SceneCache;
use crate::gl::{self, Feature};
use crate::hosts::platform;
use crate::measure::arguments::ContextArgs;
use crate::measure::harness::Target;
use crate::measure::plan::Job;
use crate::paths::MODES;
use crate::report::sanitize;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    context: ContextArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (layout, bold) = (output::layout(false), Style::new().bold());
    let line = |lead: &str, text: &str| layout.paragraph(lead, &sanitize(text), Style::new());
    let mut text = format!("{bold}GPUs{bold:#}\n");
    let gpus = platform::gpus();
    for (number, gpu) in gpus.iter().enumerate() {
        let name = gpu.as_ref().map_or_else(|error| format!("unusable: {error}"), String::clone);
        text += &line(&format!("  --gpu {number}  "), &name);
    }
    output::print(&(text + if gpus.is_empty() { "  none\n" } else { "" }))?;

    let bench = context::open(&args.context, SceneCache::default())?;
    let (device, longest) = (&bench.renderer.device, Target::longest_side(&bench.renderer));
    let driver = &device.driver;
    let kind = if driver.software { " (software: the CPU draws)" } else { "" };
    let notified = device.capabilities.has(Feature::ResetStatus)
        // SAFETY: it has one value.
        && unsafe { device.integer(gl::RESET_NOTIFICATION_STRATEGY) } as u32 == gl::LOSE_CONTEXT_ON_RESET;
    let mut text = format!("\n{bold}Context{bold:#}\n");
    for (name, value) in [
        ("api", driver.api.to_string()),
        ("renderer", format!("{}{kind}", driver.renderer)),
        ("vendor", driver.vendor.clone()),
        ("version", driver.version.clone()),
        ("largest", format!("{longest}x{longest}")),
        ("resets", format!("a reset of the GPU is {}reported", if notified { "" } else { "not " })),
    ] {
        text += &line(&format!("  {name:<9}"), &value);
    }
    text.extend(device.software_reason.iter().map(|why| line("  ", why)));

    text += &format!("\n{bold}Modes{bold:#}\n");
    let width = MODES.iter().map(|mode| mode.name().0.len()).max().unwrap_or(0);
    for &mode in MODES {
        let job = Job::new(mode, &Case::default());
        let state = match job.mode_possible(bench.capabilities()) {
            Ok(()) => format!("available: {}", mode.about.summary),
            Err(why) => format!("unsupported: {why}"),
        };
        text += &line(&format!("  {mode:<width$}  {:<4} ", mode.about.since), &state);
    }
    output::print(&text)
}
