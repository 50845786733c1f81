//! `cuberace bench`: the comparison.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::output::{self, Force, OutputFile};
use super::progress::{self, Stopped};
use super::{context, own};
use crate::draw::Mode;
use crate::hosts::own::Workspace;
use crate::hosts::platform;
use crate::measure::arguments::{self, ComparisonArgs, ContextArgs, MeasuringArgs, SceneArgs};
use crate::measure::plan::Request;
use crate::measure::{Ending, Run};
use crate::report::{self, Format};
use crate::results::{self, Results, Status};
use crate::units::counted;

/// How long a path is timed when it is only tried out.
const SECONDS_ALONE: f64 = 2.0;

const EXAMPLES: &str = "\
Examples:
  cuberace bench
  cuberace bench --cubes 1,100,10k,100k -o curve.html
  cuberace bench --mode vbo --batch merged --index none,u8,u16,u32
  cuberace bench --mode display-list,vbo --batch merged --motion none,vertices
  cuberace bench --label \"my laptop\" -o mine.json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    comparison: ComparisonArgs,
}

/// Where a run's results go.
#[derive(clap::Args)]
pub struct OutputArgs {
    /// The form of standard output
    #[arg(long, default_value = "table")]
    #[arg(value_parser = arguments::one_of(&[Format::Table, Format::Json, Format::Csv, Format::Markdown]))]
    format: Format,
    /// Also save the results, as .json, .csv, .md, .txt, .html or .svg; may be repeated
    #[arg(short, long, value_name = "FILE", value_parser = output::typed_path)]
    output: Vec<(PathBuf, Format)>,
    #[command(flatten)]
    force: Force,
    /// Print every figure, not only the main table
    #[arg(long)]
    details: bool,
}

impl Args {
    /// The plain comparison of a request.
    pub fn plain(request: Request, context: ContextArgs, measuring: MeasuringArgs) -> Self {
        let context = context.with_size(context.size.into());
        Self {
            output: OutputArgs {
                format: Format::Table,
                output: Vec::new(),
                force: Force::default(),
                details: false,
            },
            comparison: ComparisonArgs { measuring, scene: SceneArgs(request), context },
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let comparison = args.comparison;
    let mut request = comparison.request()?;
    let files = args.output.files()?;
    let (mut settings, alone) = (comparison.settings(), own::tried_alone());
    if let Some(name) = &alone {
        request.modes.retain(|mode| mode.name().0 == *name);
        settings.seconds = Some(SECONDS_ALONE);
    }
    let workspace = own::load(&mut request.modes, settings.max_memory, own::OwnCommand::Bench)?;
    let (mut bench, note) =
        context::open_for_run(&comparison.context(), context::read_models(&request)?)?;
    comparison.context.check_sizes(&bench.renderer)?;
    let modes = request.modes.clone();
    let run = Run::of_request(&bench, request, &settings, platform::this_machine())?;
    let ended = progress::drive(run.noting(note), &mut bench);
    if alone.is_some() {
        return Ok(());
    }
    // Whatever happens now, the run must not be started again, and so be printed twice.
    workspace.iter().for_each(Workspace::end_blame);
    args.output.finish(ended, comparison.measuring.label, files, &modes)
}

type Files = Vec<(OutputFile, Format)>;

impl OutputArgs {
    /// The files to write. One that cannot be written is refused now, before the run.
    pub fn files(&self) -> Result<Files> {
        let check = |(path, format): &(PathBuf, Format)| Ok((OutputFile::check(path)?, *format));
        let files: Vec<_> = self.output.iter().map(check).collect::<Result<_>>()?;
        files.iter().try_for_each(|(file, _)| file.check_replaceable(self.force))?;
        Ok(files)
    }

    /// Prints a run and saves it.
    pub fn finish(
        &self,
        (results, ending): (Results, Ending),
        label: Option<String>,
        files: Files,
        modes: &[Mode],
    ) -> Result<()> {
        let results = Results { label, ..results };
        let any_timed = results.results.iter().any(|result| result.status() == Status::Ok);
        if ending == Ending::Stopped && !any_timed {
            bail!(Stopped(
                "Stopped before the first round ended. Nothing was timed or saved.".into()
            ));
        }

        // Each destination gets its chance, so that one full disk does not lose the run.
        let text = match self.format {
            Format::Table => Ok(report::for_terminal(&results, output::layout(self.details))),
            other => report::render(&results, other),
        };
        let mut written = vec![text.and_then(|text| output::print(&text))];
        if matches!(self.format, Format::Json | Format::Csv) {
            results.warnings.iter().for_each(|warning| output::warn(warning));
        }
        own::save_pictures(modes, &results);
        let save = |(file, format)| save(&results, any_timed, file, format, self.force);
        written.extend(files.into_iter().map(save));
        output::try_all(written)?;
        if let Some(path) = results.own_paths.iter().find(|path| path.verdict.is_fault()) {
            bail!("{} did not pass: {}", path.name, path.verdict);
        }
        match results.results.iter().filter(|result| result.status().is_fault()).count() as u64 {
            0 if ending == Ending::ContextLost => {
                bail!("the GPU was reset, so the run ended early")
            }
            0 if any_timed => Ok(()),
            0 => bail!("no case could run"),
            faults => bail!("{} drew a wrong picture or failed", counted(faults, "case")),
        }
    }
}

/// Writes the results, unless that would put less in the place of an earlier file.
fn save(
    results: &Results,
    any_timed: bool,
    mut file: OutputFile,
    format: Format,
    force: Force,
) -> Result<()> {
    let earlier = file.name.display().to_string();
    // A verdict is a result too.
    if file.exists() && !any_timed && results.own_paths.is_empty() {
        output::warn(&format!("nothing was timed, so {earlier} is left as it was."));
        return Ok(());
    }
    let has_no_times =
        |earlier: Results| earlier.results.iter().all(|it| it.status() != Status::Ok);
    let earlier_run = || results::parse(&std::fs::read(&file.name).ok()?).ok();
    let has_less = results.partial || !any_timed && !earlier_run().is_some_and(has_no_times);
    // Someone may have edited the file while the run went on.
    if file.holds_something() && (has_less || file.check_replaceable(force).is_err()) {
        let kind = if results.partial { "partial" } else { "new" };
        file = file.beside(kind)?;
        let name = file.name.display();
        output::warn(&format!("{earlier} is left as it was, and this {kind} run goes to {name}."));
    }
    file.write_text(&report::render(results, format)?)
}
