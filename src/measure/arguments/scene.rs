//! `--mode` and the scene flags.

use anyhow::{Result, anyhow};
use clap::{Arg, ArgAction, ArgMatches, Command};
use itertools::Itertools;

use super::values::{Named, names};
use crate::dataset::case::{Batching, Flag, Setting, Value};
use crate::draw::Mode;
use crate::measure::Bench;
use crate::measure::plan::{Job, Request};
use crate::paths::MODES;

/// `--mode` and the scene flags; each takes a list if `LISTS`.
#[derive(Clone, Default)]
pub struct SceneArgs<const LISTS: bool>(pub Request);

impl<const LISTS: bool> clap::Args for SceneArgs<LISTS> {
    fn augment_args(command: Command) -> Command {
        let action = if LISTS { ArgAction::Append } else { ArgAction::Set };
        let heading = if LISTS { "Scene (each takes a comma-separated list)" } else { "Scene" };
        let arg = |name: &'static str| {
            Arg::new(name)
                .long(name)
                .help_heading(heading)
                .action(action.clone())
                .allow_negative_numbers(true)
        };
        let modes = Named(parse_modes, [names(MODES), vec!["all".into()]].concat());
        let mode = arg("mode").value_name("MODE").help("The render path").value_parser(modes);
        command.arg(mode).args(Flag::ALL.iter().map(|&flag| {
            let parse = move |text: &str| {
                if LISTS { flag.parse_list(text) } else { Ok(vec![flag.parse(text)?]) }
            };
            let numeric = flag.choices().is_empty();
            let arg = arg(flag.into()).value_name(if numeric { "N" } else { "NAME" });
            arg.help(flag.about()).value_parser(Named(parse, names(&flag.choices())))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const LISTS: bool> clap::FromArgMatches for SceneArgs<LISTS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let modes = matches.get_many::<Vec<Mode>>("mode").into_iter().flatten().flatten();
        let lists = Flag::ALL.iter().filter_map(|&flag| {
            Some((
                flag,
                matches.get_many::<Vec<Setting>>(flag.into())?.flatten().cloned().collect(),
            ))
        });
        Ok(Self(Request { modes: modes.copied().collect(), lists: lists.collect() }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

/// Reads a list of modes, in which `all` stands for every one.
fn parse_modes(text: &str) -> Result<Vec<Mode>, String> {
    let spelled_out = |name: &str| match name.trim().eq_ignore_ascii_case("all") {
        true => MODES.iter().join(","),
        false => name.into(),
    };
    Mode::parse_list(&text.split(',').map(spelled_out).join(","))
}

/// The one case of a command that draws one: the mode named, or the first that the context runs.
pub fn single_job(request: &mut Request, bench: &mut Bench) -> Result<Job> {
    request.adapt(bench.capabilities());
    let runs = |mode: &&Mode| mode.runs_on(bench.capabilities()).is_ok();
    let mode = *request.modes.first().or(MODES.iter().find(runs)).unwrap_or(&MODES[0]);
    let mut flags = request.first_flags();
    if mode.about.data.merged_only && !request.lists.contains_key(&Flag::Batch) {
        flags.batch = Batching::Merged;
    }
    let job = Job::new(mode, &flags);
    let mesh = bench.mesh_stats(&job)?;
    job.possible(bench.capabilities(), mesh)
        .map_err(|why| anyhow!("{mode} is unsupported here: {why}"))?;
    Ok(if request.lists.contains_key(&Flag::Cubes) { job } else { job.with_default_count(mesh) })
}
