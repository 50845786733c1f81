//! The arguments that several commands share.

use std::ffi::OsStr;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::BadUsage;
use crate::case::{Api, Batch, Case, Flag, Setting, Size, Value};
use crate::context::{self, Wish};
use crate::draw::{Data, Mode};
use crate::measure::Lab;
use crate::paths::{self, MODES};
use crate::plan::{Job, Request};
use crate::render::{Stage, Target};
use crate::results::Settings;
use crate::scene::Stock;
use crate::units;

/// Reads values with our own rules, and tells clap their names for help and completion.
#[derive(Clone)]
pub struct Named<F>(F, Vec<String>);

impl<T, F> TypedValueParser for Named<F>
where
    T: Clone + Send + Sync + 'static,
    F: Fn(&str) -> Result<T, String> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        self.0.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.1.is_empty()).then(|| Box::new(self.1.iter().map(PossibleValue::new)) as _)
    }
}

fn names<T: ToString>(choices: &[T]) -> Vec<String> {
    choices.iter().map(T::to_string).collect()
}

/// The parser for one value of a type.
pub fn one<T: Value + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    Named(T::parse, names(&T::choices()))
}

/// The parser for one of some values, by name.
pub fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: std::fmt::Display + Clone + Send + Sync,
{
    Named(move |text: &str| crate::case::pick(text, choices), names(choices))
}

/// The parser for a number in a range.
pub fn number<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display + Clone + Send + Sync + 'static,
{
    move |text: &str| {
        let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
        let number =
            text.trim().replace('_', "").parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("it takes a {kind} from {} to {}", range.start(), range.end()))
    }
}

/// Reads a time such as `10`, `2.5` or `10s`.
pub fn seconds(text: &str) -> Result<f64, String> {
    let number = text.trim().trim_end_matches(['s', 'S']).trim().parse().ok();
    number
        .filter(|seconds| *seconds > 0.0 && *seconds <= 86_400.0)
        .ok_or("it takes a number of seconds above 0, up to 86400".into())
}

/// Reads an amount of memory such as `4GiB`, `512M` or `1.5 gb`. All units are binary.
pub fn memory(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "k", "m", "g", "t"]
        .iter()
        .position(|&prefix| prefix == unit.trim_end_matches(['i', 'b']));
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(power)
        .map(|(n, power)| n * 1024f64.powi(power as i32));
    // A bare "4" is a slip for gigabytes far more often than it is four bytes.
    let bytes = bytes.filter(|bytes| (1024.0..1e18).contains(bytes));
    bytes
        .map(|bytes| bytes as u64)
        .ok_or("it takes an amount with its unit, such as 512MiB or 4GiB".into())
}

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
        let modes = Named(Mode::parse_list, names(MODES));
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

/// Reads the mesh files that a request names, so that a bad one is found before any work.
pub fn stock_for(request: &Request) -> Result<Stock> {
    let mut stock = Stock::default();
    for mesh in request.lists.get(&Flag::Mesh).into_iter().flatten() {
        stock.outline(&Case::default().with(mesh.clone()))?;
    }
    Ok(stock)
}

/// The one case of a command that draws one: the mode named, or the first that the context runs.
pub fn single_job(request: &mut Request, lab: &mut Lab) -> Result<Job> {
    request.adapt(lab.capabilities());
    let runs = |mode: &&Mode| mode.runs_on(lab.capabilities()).is_ok();
    let mode = *request.modes.first().or(MODES.iter().find(runs)).unwrap_or(&MODES[0]);
    let mut flags = request.first_flags();
    if mode.about.data == Data::Instances && !request.lists.contains_key(&Flag::Batch) {
        flags.batch = Batch::Merged;
    }
    let job = Job::new(mode, &flags);
    let mesh = lab.outline(&job)?;
    job.possible(lab.capabilities(), mesh)
        .map_err(|why| anyhow!("{mode} is unsupported here: {why}"))?;
    Ok(job)
}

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
        crate::case::pick(text, &Self::choices())
    }
}

/// Which context to draw with, and how large.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Context")]
pub struct ContextArgs {
    /// The kind of OpenGL context; auto takes the one that runs the most modes
    #[arg(long, default_value_t, value_parser = one::<ApiChoice>())]
    pub api: ApiChoice,
    /// Which GPU, as `cuberace info` numbers them
    #[arg(long, value_name = "N", value_parser = number(0..=255usize), allow_negative_numbers = true)]
    pub gpu: Option<usize>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value_t, value_parser = one::<Size>())]
    pub size: Size,
    /// Skip a case that would need more memory than this
    #[arg(long, value_name = "AMOUNT", default_value = "4GiB", value_parser = memory)]
    pub max_memory: u64,
}

impl ContextArgs {
    /// Opens an off-screen context that can draw at `--size`.
    pub fn lab(&self, stock: Stock) -> Result<Lab> {
        let device = context::headless(Wish { api: self.api.0, gpu: self.gpu }, paths::shortfall)?;
        let lab = Lab::new(device, stock)?;
        self.check_api_and_size(&lab.stage)?;
        Ok(lab)
    }

    /// Says if the context is not the one asked for, and refuses a size that it cannot draw.
    pub fn check_api_and_size(&self, stage: &Stage) -> Result<()> {
        let obtained = stage.device.driver.api;
        if let Some(asked) = self.api.0.filter(|&asked| asked != obtained) {
            super::output::warn(&format!(
                "--api {asked} was asked for, and the driver gave {obtained}."
            ));
        }
        let (size, longest) = (self.size, Target::longest_side(stage));
        if size.width.max(size.height) > longest {
            return Err(BadUsage(format!(
                "--size {size} is past this driver's limit of {longest} pixels a side"
            ))
            .into());
        }
        // Colour, depth, the frame read back, and the reference frames.
        let needed = 32 * u64::from(size.width) * u64::from(size.height);
        if needed > self.max_memory.max(Settings::default().max_memory) {
            let needed = units::memory(needed);
            return Err(BadUsage(format!(
                "--size {size} would need about {needed}, which is over --max-memory"
            ))
            .into());
        }
        Ok(())
    }

    /// Opens a context and picks the one case that `scene` describes.
    pub fn single(&self, SceneArgs(mut request): SceneArgs<false>) -> Result<(Lab, Job)> {
        if request.modes.len() > 1 {
            return Err(BadUsage(
                "--mode takes one mode here; `cuberace bench` takes a list".into(),
            )
            .into());
        }
        let mut lab = self.lab(stock_for(&request)?)?;
        let job = single_job(&mut request, &mut lab)?;
        job.fits(lab.outline(&job)?, self.max_memory)
            .map_err(|why| anyhow!("the scene is too big: {why}"))?;
        request
            .idle_flags(std::slice::from_ref(&job))
            .iter()
            .for_each(|idle| super::output::warn(idle));
        Ok((lab, job))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_read_as_people_type_it() {
        for text in ["4GiB", "4G", "4 gb", "4096M", "4294967296"] {
            assert_eq!(memory(text), Ok(4 << 30), "{text}");
        }
        for text in ["4", "", "-1G", "4 bananas", "infG", "é"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
