//! `cuberace bench`: the comparison.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::context;
use super::output::{self, OutputFile};
use super::progress::Progress;
use crate::arguments::{self, BadUsage, ContextArgs, MeasuringArgs, SceneArgs};
use crate::measure::{self, Bench};
use crate::paths::MODES;
use crate::plan::{MOST_CASES, Request};
use crate::report::{self, Format};
use crate::results::{Results, Settings, Status};
use crate::units::{counted, grouped};

const EXAMPLES: &str = "\
Examples:
  cuberace bench
  cuberace bench --cubes 1,100,10k,100k --output sweep.html
  cuberace bench --mode vbo --batch merged --index none,u8,u16,u32
  cuberace bench --mode display-list,vbo --batch merged --motion none,vertices
  cuberace bench --label \"my laptop\" --output mine.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    measuring: MeasuringArgs,
    /// The form of standard output
    #[arg(long, default_value = "table")]
    #[arg(value_parser = arguments::one_of(&[Format::Table, Format::Json, Format::Csv, Format::Markdown]))]
    format: Format,
    /// Also save the results, as .json, .csv, .md, .txt, .html or .svg; may be repeated
    #[arg(long, value_name = "FILE", value_parser = output::typed_path)]
    output: Vec<(PathBuf, Format)>,
    #[command(flatten)]
    scene: SceneArgs<true>,
    #[command(flatten)]
    context: ContextArgs,
}

impl Args {
    /// The plain comparison of a request.
    pub fn plain(
        request: Request,
        context: ContextArgs,
        seconds: Option<f64>,
        frames: Option<u32>,
    ) -> Self {
        Self {
            measuring: MeasuringArgs { seconds, frames, ..MeasuringArgs::default() },
            format: Format::Table,
            output: Vec::new(),
            scene: SceneArgs(request),
            context,
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let SceneArgs(mut request) = args.scene;
    if request.modes.is_empty() {
        request.modes = MODES.to_vec();
    }
    let count = request.count();
    if count > MOST_CASES {
        let count = grouped(count.try_into().unwrap_or(u64::MAX));
        bail!(BadUsage(format!(
            "these lists make {count} cases, and the limit is {MOST_CASES}; shorten one"
        )));
    }
    let check = |(path, format): &(PathBuf, Format)| Ok((OutputFile::check(path)?, *format));
    let files: Vec<_> = args.output.iter().map(check).collect::<Result<_>>()?;
    let mut bench = context::open(&args.context, context::read_models(&request)?)?;
    let settings = args.measuring.settings(&args.context);
    let results =
        Results { label: args.measuring.label, ..measure(&mut bench, request, &settings)? };

    // Each destination gets its chance, so that one full disk does not lose the run.
    let mut written =
        vec![report::render(&results, args.format).and_then(|text| output::print(&text))];
    if matches!(args.format, Format::Json | Format::Csv) {
        results.warnings.iter().for_each(|warning| output::warn(warning));
    }
    let any_timed = results.results.iter().any(|result| result.status() == Status::Ok);
    for (file, format) in files {
        if any_timed || !file.exists() {
            written.push(report::render(&results, format).and_then(|text| file.write_text(&text)));
        } else {
            output::warn(&format!(
                "nothing was timed, so {} is left as it was.",
                file.name.display()
            ));
        }
    }
    written.into_iter().collect::<Result<()>>()?;
    match results.results.iter().filter(|result| result.status().is_fault()).count() as u64 {
        0 if any_timed => Ok(()),
        0 => bail!("no case could run"),
        faults => bail!("{} drew a wrong picture or failed", counted(faults, "case")),
    }
}

/// Measures a request, with a progress bar.
pub fn measure(bench: &mut Bench, mut request: Request, settings: &Settings) -> Result<Results> {
    request.adapt(bench.capabilities());
    let jobs = request.jobs();
    let mut results =
        measure::run(bench, &jobs, settings, crate::platform::this_machine(), &Progress::start())?;
    results.warnings.extend(request.idle_flags(&jobs));
    Ok(results)
}
