//! The page's address, read as a command line: `?bench&cubes=1k` is `cuberace bench --cubes 1k`.

use anyhow::{Result, ensure};
use clap::{Args, Command, FromArgMatches};
use itertools::Itertools;
use wasm_bindgen::prelude::*;

use super::Message;
use super::browser::Browser;
use crate::dataset::case::Api;
use crate::measure::arguments::{
    ApiChoice, BadUsage, ComparisonArgs, ContextArgs, CostsArgs, one_of,
};
use crate::teaching::arguments::WindowArgs;

const APIS: &[ApiChoice] =
    &[ApiChoice(None), ApiChoice(Some(Api::Webgl2)), ApiChoice(Some(Api::Webgl1))];
/// Half of what WebAssembly can address.
const MOST_MEMORY: u64 = 2 << 30;

/// What an address asks for.
pub(super) enum Screen {
    Start(ContextArgs),
    Lecture(WindowArgs),
    Comparison(ComparisonArgs),
    Costs(CostsArgs),
}

/// An address whose flags are all good.
#[wasm_bindgen]
pub struct Address {
    pub(super) screen: Screen,
    /// The names that mean nothing here.
    ignored: Vec<String>,
}

#[wasm_bindgen]
impl Address {
    /// Reads the query's names and their values, or fails with the command line's message.
    #[wasm_bindgen(constructor)]
    pub fn new(
        browser: &Browser,
        names: Vec<String>,
        values: Vec<String>,
    ) -> Result<Self, Message> {
        let mut flags =
            names.iter().map(|name| name.trim_start_matches('-')).zip(&values).collect();
        let is_bench = !remove(&mut flags, &["bench"]).is_empty();
        let mut ignored = remove(&mut flags, &["gpu", "vsync"]);
        let screen = if is_bench {
            Screen::Comparison(parse(browser, &mut flags, &mut ignored)?)
        } else if !remove(&mut flags, &["costs"]).is_empty() {
            Screen::Costs(parse(browser, &mut flags, &mut ignored)?)
        } else {
            ignored.extend(remove(&mut flags, &["seconds", "frames", "size"]));
            let args: WindowArgs = parse(browser, &mut flags, &mut ignored)?;
            args.check()?;
            match flags.iter().all(|(name, _)| ["api", "max-memory"].contains(name)) {
                true => Screen::Start(args.context),
                false => Screen::Lecture(args),
            }
        };
        let address = Self { screen, ignored };
        address.check_memory()?;
        Ok(address)
    }

    /// `start`, `lecture`, `comparison` or `costs`.
    pub fn screen(&self) -> String {
        String::from(match self.screen {
            Screen::Start(_) => "start",
            Screen::Lecture(_) => "lecture",
            Screen::Comparison(_) => "comparison",
            Screen::Costs(_) => "costs",
        })
    }

    /// `auto`, `webgl2` or `webgl1`.
    pub fn api(&self) -> String {
        self.context().api.to_string()
    }

    /// The names that were left out.
    pub fn ignored(&self) -> Vec<String> {
        self.ignored.clone()
    }

    /// A sentence on the names that were left out, if any were.
    pub fn note(&self) -> Option<String> {
        let names = self.ignored.iter().filter(|name| !name.is_empty()).unique().join(", ");
        (!names.is_empty()).then(|| format!("This page ignores a part of its address: {names}."))
    }
}

impl Address {
    fn context(&self) -> ContextArgs {
        match &self.screen {
            Screen::Start(context) => context.clone(),
            Screen::Lecture(args) => args.context.clone(),
            Screen::Comparison(args) => args.context(),
            Screen::Costs(args) => args.context.clone(),
        }
    }

    fn check_memory(&self) -> Result<()> {
        let fits = self.context().max_memory <= MOST_MEMORY;
        ensure!(fits, "max-memory in the address is at most 2GiB");
        Ok(())
    }
}

/// Whether a name in an address is the program's, and not one that a course site has added.
#[wasm_bindgen(js_name = isFlag)]
pub fn is_flag(name: &str) -> bool {
    let name = name.trim_start_matches('-');
    ["bench", "costs", "edit"].contains(&name)
        || takes(&command::<ComparisonArgs>(), name)
        || takes(&command::<WindowArgs>(), name)
}

fn command<T: Args>() -> Command {
    T::augment_args(Command::new("cuberace"))
}

fn takes(command: &Command, name: &str) -> bool {
    command.get_arguments().any(|flag| flag.get_long() == Some(name))
}

type Flags<'a> = Vec<(&'a str, &'a String)>;

fn remove(flags: &mut Flags, names: &[&str]) -> Vec<String> {
    let removed = flags.extract_if(.., |(name, _)| names.contains(name));
    removed.map(|(name, _)| name.into()).collect()
}

/// Course sites add names of their own to an address. So an unknown name is ignored.
fn parse<T: Args + FromArgMatches>(
    browser: &Browser,
    flags: &mut Flags,
    ignored: &mut Vec<String>,
) -> Result<T, BadUsage> {
    let command = command::<T>()
        .no_binary_name(true)
        .disable_help_flag(true)
        .override_usage("cuberace.html?FLAG=VALUE&FLAG=VALUE")
        .mut_arg("api", |api| api.value_parser(one_of(APIS)))
        .mut_arg("max_memory", |memory| memory.default_value(browser.memory_limit()));
    let word = |(name, value): &(&str, &String)| match value.is_empty() {
        true => format!("--{name}"),
        false => format!("--{name}={value}"),
    };
    let foreign = flags.extract_if(.., |(name, _)| !takes(&command, name));
    ignored.extend(foreign.map(|(name, _)| name.into()));
    let matches = command.try_get_matches_from(flags.iter().map(word));
    let args = matches.and_then(|matches| T::from_arg_matches(&matches));
    args.map_err(|error| BadUsage(error.to_string()))
}
