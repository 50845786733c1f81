//! `cuberace check`: the whole product against one driver, saved as files and a page.

mod folder;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::output::{self, Force};
use super::progress::{self, Stopped};
use crate::dataset::case::{Api, Flag, Size, Value};
use crate::dataset::scene::SceneCache;
use crate::hosts::platform::{self, ContextError, ContextRequest, SystemClock};
use crate::measure::arguments;
use crate::measure::clock::Clock;
use crate::measure::plan::Request;
use crate::measure::{Bench, CHECK_SIZE, Ending, Run};
use crate::paths;
use crate::report::{self, CheckedPart, Format};
use crate::results::{Results, Settings, Status, median};
use crate::units::counted;
use folder::Folder;

/// The time for all parts. It leaves room within five minutes for a case that runs late.
const TIME_LIMIT: Duration = Duration::from_secs(260);
/// A driver that takes longer than this for the default scene gets a smaller one.
const SLOW_FRAME_MS: f64 = 30.0;

const EXAMPLES: &str = "Example:\n  cuberace check --output my-gpu     Then open my-gpu/index.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The directory for the results files and pages; it is created if need be
    #[arg(short, long, value_name = "DIR", default_value = "cuberace-check")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Which GPU, as `cuberace info` numbers them
    #[arg(long, value_name = "N", value_parser = arguments::number(0..=255usize), allow_negative_numbers = true)]
    gpu: Option<usize>,
    /// A name for this machine in the pages
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
    /// Small scenes and single frames: it checks the pictures, and its times mean little
    #[arg(long)]
    quick: bool,
}

/// One `bench` run of the check.
struct CheckPart {
    name: String,
    api: Option<Api>,
    /// Without a count, it has that of the [`Scale`].
    lists: Vec<(Flag, &'static str)>,
    seconds: f64,
}

/// How large the scenes and the pictures are.
#[derive(Clone, Copy)]
struct Scale {
    cubes: &'static str,
    size: Size,
}

fn parts(quick: bool) -> Vec<CheckPart> {
    let every_api = Api::choices().into_iter().map(|api| CheckPart {
        name: api.to_string(),
        api: Some(api),
        lists: vec![(Flag::Motion, "none,objects,vertices")],
        seconds: 12.0,
    });
    let part =
        |name: &str, lists, seconds| CheckPart { name: name.into(), api: None, lists, seconds };
    let moving = vec![
        (Flag::Mesh, "cube-faces"),
        (Flag::Batch, "merged"),
        (Flag::Motion, "objects"),
        (Flag::Upload, "sub-data,orphan,map,persistent"),
    ];
    let counts = if quick { "1,10,100" } else { "1,100,10k,100k,1M,4M" };
    every_api
        .chain([part("uploads", moving, 12.0), part("sweep", vec![(Flag::Cubes, counts)], 36.0)])
        .collect()
}

pub fn run(args: Args) -> Result<()> {
    let (started, parts) = (SystemClock.now(), parts(args.quick));
    // Without any context there is nothing to check, and the error says what to install.
    let mut bench = open(None, &args)?;
    let names =
        parts.iter().flat_map(|part| ["json", "html"].map(|end| format!("{}.{end}", part.name)));
    let mut folder = Folder::open(&args.output, names, args.force)?;
    let driver = bench.renderer.device.driver.clone();
    output::print(&format!("{}\n", report::sanitize(&driver.renderer)))?;
    let scale =
        if args.quick { Scale { cubes: "30", size: CHECK_SIZE } } else { scale(&mut bench)? };
    drop(bench);

    let (mut checked, mut ending) = (Vec::new(), Ending::Complete);
    folder.write_index(&report::check_page(&driver, &checked, false)?)?;
    for (number, part) in parts.iter().enumerate() {
        let share = part.seconds / parts[number..].iter().map(|part| part.seconds).sum::<f64>();
        // An early part may take more than its share: the first has the most cases.
        let time_limit =
            TIME_LIMIT.saturating_sub(SystemClock.now() - started).mul_f64((1.5 * share).min(1.0));
        let results = measure(part, &args, scale, time_limit)?.map(|(results, how)| {
            ending = how;
            results
        });
        let is_reached = |results: &Results| {
            results
                .results
                .iter()
                .any(|case| case.status() == Status::Ok || case.status().is_fault())
        };
        if ending == Ending::Stopped && !results.as_ref().is_some_and(is_reached) {
            break;
        }
        if let Some(results) = &results {
            folder
                .write(&format!("{}.json", part.name), &report::render(results, Format::Json)?)?;
            folder
                .write(&format!("{}.html", part.name), &report::render(results, Format::Html)?)?;
        }
        let brief = CheckedPart::new(&part.name, results.as_ref());
        let faults = brief.faults.iter().map(|fault| format!("         {fault}\n")).join("");
        output::print(&format!("{:<8} {}\n{faults}", brief.name, brief.outcome))?;
        checked.push(brief);
        let complete = checked.len() == parts.len() && ending == Ending::Complete;
        folder.write_index(&report::check_page(&driver, &checked, complete)?)?;
        if ending != Ending::Complete {
            break;
        }
    }

    if ending == Ending::Complete {
        folder.replace_earlier()?;
    }
    output::print(&format!("Open {}\n", report::sanitize(&folder.index().to_string_lossy())))?;
    let kept = if folder.keeps_earlier() { " The earlier check is left as it was." } else { "" };
    match (checked.iter().map(|part| part.faults.len() as u64).sum(), ending) {
        (0, Ending::Complete) => Ok(()),
        (0, Ending::Stopped) => {
            bail!(Stopped(format!("The check was stopped before its end.{kept}")))
        }
        (_, Ending::ContextLost) => bail!("the GPU was reset, so the check ended early.{kept}"),
        (faults, _) => bail!("{} drew a wrong picture or failed", counted(faults, "case")),
    }
}

fn open(api: Option<Api>, args: &Args) -> Result<Bench> {
    let device = platform::headless(ContextRequest { api, gpu: args.gpu }, paths::missing_modes)?;
    Bench::new(device, SceneCache::default(), Rc::new(SystemClock))
}

fn request(lists: impl IntoIterator<Item = (Flag, &'static str)>) -> Request {
    let parse =
        |(flag, values): (Flag, &str)| (flag, flag.parse_list(values).expect("it is valid"));
    Request { modes: paths::MODES.to_vec(), lists: lists.into_iter().map(parse).collect() }
}

/// The default scene; or for a driver that could not get through all parts with that, a smaller one.
fn scale(bench: &mut Bench) -> Result<Scale> {
    let settings = Settings { frames: Some(1), verify: false, ..Settings::default() };
    let trial = Run::of_request(
        bench,
        request([(Flag::Batch, "merged")]),
        &settings,
        platform::this_machine(),
    )?;
    let (results, _) = progress::drive(trial, bench);
    let times = results.results.iter().filter_map(|case| Some(case.timings()?.frame_ms.value));
    Ok(match median(times).is_some_and(|ms| ms > SLOW_FRAME_MS) {
        true => Scale { cubes: "1k", size: Size { width: 640, height: 360 } },
        false => Scale { cubes: "10k", size: Size::default() },
    })
}

/// `None` if this GPU does not have the part's API.
fn measure(
    part: &CheckPart,
    args: &Args,
    scale: Scale,
    time_limit: Duration,
) -> Result<Option<(Results, Ending)>> {
    let mut bench = match open(part.api, args) {
        Err(error) if matches!(error.downcast_ref(), Some(ContextError::NotOffered { .. })) => {
            return Ok(None);
        }
        bench => bench?,
    };
    // A driver may answer with another kind of context than the one asked for.
    if part.api.is_some_and(|api| api != bench.capabilities().api) {
        return Ok(None);
    }
    let settings = match args.quick {
        true => Settings { frames: Some(1), ..Settings::default() },
        false => {
            Settings { seconds: Some(part.seconds), max_frame_ms: 600.0, ..Settings::default() }
        }
    };
    let request = request([(Flag::Cubes, scale.cubes)].into_iter().chain(part.lists.clone()));
    let settings = Settings { size: scale.size, ..settings };
    let run = Run::of_request(&bench, request, &settings, platform::this_machine())?;
    let (results, ending) = progress::drive(run.within(time_limit).without_flags(), &mut bench);
    let label = args.label.iter().chain([&part.name]).join(", ");
    Ok(Some((Results { label: Some(label), ..results }, ending)))
}
