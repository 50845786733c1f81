//! The command line. `docs/commands.md` is its manual.

#![cfg_attr(target_os = "android", allow(dead_code))] // what only the window uses

mod bench;
mod check;
mod context;
mod costs;
mod export;
mod info;
mod lessons;
mod new;
mod output;
mod own;
mod progress;
#[cfg(not(target_os = "android"))]
mod reload;
mod render;
mod report;
#[cfg(not(target_os = "android"))]
mod resume;
mod signals;
mod trace;
#[cfg(not(target_os = "android"))]
mod window;
mod written;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::draw::own::Mistake;
use crate::measure::arguments::{BadUsage, MeasuringArgs, SceneArgs};
use crate::teaching::arguments::WindowArgs;

const EXAMPLES: &str = "\
Examples:
  cuberace bench                      Compare every mode, in about ten seconds
  cuberace costs                      Measure what a draw or a change of state costs here
  cuberace --mode vbo                 Open the window on one mode
  cuberace --lesson 0                 Open the window on the lecture
  cuberace bench --output mine.json   Save the results, to hand in
  cuberace trace --mode immediate     Print the GL calls that a mode makes
  cuberace new mine.c --from vbo      Start a path of your own, in C";

/// One cube dataset, drawn every way OpenGL has offered, verified and timed.
///
/// Without a command it opens the lecture window.
#[derive(Parser)]
#[command(name = "cuberace", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Compare the modes off screen; no display is needed
    Bench(bench::Args),
    /// Measure what a draw, a change of state, an upload, a triangle and a pixel cost here
    Costs(costs::Args),
    /// Save one frame as a picture
    Render(render::Args),
    /// Print the GL calls of set-up and of one frame
    Trace(trace::Args),
    /// Write one case as a complete program, in C or as a WebGL page
    Export(export::Args),
    /// Start a path of your own, in C or C++, to check and time with --mode FILE
    New(new::Args),
    /// Make a page, a table or a chart from saved results
    Report(report::Args),
    /// List the GPUs, the context obtained, and the modes that it can run
    Info(info::Args),
    /// Check every mode on every API that the driver offers, and save the results
    Check(check::Args),
    /// List or check lessons, or write the built-in ones out as a start for your own
    Lessons(lessons::Args),
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the program.
pub fn main() -> ExitCode {
    let status = run();
    crate::hosts::own::end_process(status);
    status.into()
}

fn run() -> u8 {
    let cli = Cli::parse();
    let outcome = match cli.command {
        #[cfg(not(target_os = "android"))]
        None => window::run(cli.window),
        #[cfg(target_os = "android")]
        None => bench_instead("On Android the window is the page cuberace.html", cli.window),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Costs(args)) => costs::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Trace(args)) => trace::run(args),
        Some(Command::Export(args)) => export::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Report(args)) => report::run(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Lessons(args)) => lessons::run(args),
        Some(Command::Completions { shell }) => completions(shell),
    };
    let Err(error) = outcome else { return 0 };
    if let Some(own::DoneElsewhere(status)) = error.downcast_ref()
        && let Some(code) = status.code().and_then(|code| u8::try_from(code).ok())
    {
        return code;
    }
    if error.is::<progress::Stopped>() {
        output::note(&error.to_string());
        return signals::INTERRUPTED_STATUS;
    }
    match error.downcast_ref::<Mistake>() {
        // Its lines are a compiler's or a driver's.
        Some(_) => format!("error: {error:#}").lines().for_each(output::note),
        None => output::note(&format!("error: {error:#}")),
    }
    if crate::hosts::platform::console_closes_with_program() {
        output::note("Press Enter to close this window.");
        let _ = std::io::stdin().read_line(&mut String::new());
    }
    if error.is::<BadUsage>() { 2 } else { 1 }
}

fn bench_instead(why: &str, args: WindowArgs) -> Result<()> {
    output::note(&format!("{why}, so this runs `cuberace bench`."));
    let WindowArgs { seconds, frames, raster, scene: SceneArgs(request), context, .. } = args;
    let measuring = MeasuringArgs { seconds, frames, raster, ..MeasuringArgs::default() };
    bench::run(bench::Args::plain(request, context, measuring))
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cuberace", &mut script);
    output::print(&String::from_utf8(script)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_names_every_command_and_flag() {
        let (cli, manual) = (Cli::command(), include_str!("../../../docs/commands.md"));
        cli.clone().debug_assert();
        for command in cli.get_subcommands().chain([&cli]) {
            assert!(manual.contains(command.get_name()), "{}", command.get_name());
            for flag in command.get_arguments().filter_map(|arg| arg.get_long()) {
                assert!(manual.contains(&format!("--{flag}")), "--{flag}");
            }
        }
    }
}
