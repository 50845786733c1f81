//! `cuberace check`: the whole product against one driver, saved as files and a page.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::output::{self, OutputFile};
use super::progress;
use crate::arguments;
use crate::case::{Api, Flag, Size, Value};
use crate::measure::Bench;
use crate::paths::{self, MODES};
use crate::plan::Request;
use crate::platform::{self, ContextRequest};
use crate::report::{self, CheckedPart, Format};
use crate::results::{Results, Settings};
use crate::scene::SceneCache;
use crate::units::counted;

const EXAMPLES: &str = "Example:\n  cuberace check --output my-gpu     Then open my-gpu/index.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The directory for the results files and pages; it is created if need be
    #[arg(long, value_name = "DIR", default_value = "cuberace-check")]
    output: PathBuf,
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
struct Part {
    name: String,
    api: Option<Api>,
    lists: Vec<(Flag, &'static str)>,
    seconds: f64,
}

fn parts(quick: bool) -> Vec<Part> {
    let cubes = (Flag::Cubes, if quick { "30" } else { "10k" });
    let every_api = Api::choices().into_iter().map(|api| Part {
        name: api.to_string(),
        api: Some(api),
        lists: vec![cubes, (Flag::Motion, "none,objects,vertices")],
        seconds: 12.0,
    });
    let part = |name: &str, lists, seconds| Part { name: name.into(), api: None, lists, seconds };
    let uploads = (Flag::Upload, "sub-data,orphan,map,persistent");
    let moving = vec![
        cubes,
        (Flag::Mesh, "cube-faces"),
        (Flag::Batch, "merged"),
        (Flag::Motion, "objects"),
        uploads,
    ];
    let counts = if quick { "1,10,100" } else { "1,100,10k,100k,1M,4M" };
    every_api
        .chain([part("uploads", moving, 8.0), part("sweep", vec![(Flag::Cubes, counts)], 60.0)])
        .collect()
}

pub fn run(args: Args) -> Result<()> {
    std::fs::create_dir_all(&args.output)
        .with_context(|| format!("cannot create {}", args.output.display()))?;
    let file = |name: String| OutputFile::check(&args.output.join(name));
    let index = file("index.html".into())?;
    // Without any context there is nothing to check, and the error says what to install.
    let driver =
        platform::headless(ContextRequest { api: None, gpu: args.gpu }, paths::missing_modes)?
            .driver
            .clone();
    output::print(&format!("{}\n", report::sanitize(&driver.renderer)))?;

    let mut checked = Vec::new();
    for part in parts(args.quick).into_iter().take_while(|_| !progress::interrupted()) {
        let files = [
            (file(format!("{}.json", part.name))?, Format::Json),
            (file(format!("{}.html", part.name))?, Format::Html),
        ];
        let results = measure(&part, &args, &driver.renderer)?;
        if let Some(results) = &results {
            for (file, format) in files {
                file.write_text(&report::render(results, format)?)?;
            }
        }
        let brief = CheckedPart::new(&part.name, results.as_ref());
        let faults: String =
            brief.faults.iter().map(|fault| format!("         {fault}\n")).collect();
        output::print(&format!("{:<8} {}\n{faults}", brief.name, brief.outcome))?;
        checked.push(brief);
    }
    index.write_text(&report::check_page(&driver, &checked, !progress::interrupted())?)?;
    let faults: u64 = checked.iter().map(|part| part.faults.len() as u64).sum();
    output::print(&format!("Open {}\n", report::sanitize(&index.name.to_string_lossy())))?;
    if faults > 0 {
        bail!("{} drew a wrong picture or failed", counted(faults, "case"));
    }
    Ok(())
}

/// `None` if this GPU does not have the part's API.
fn measure(part: &Part, args: &Args, renderer: &str) -> Result<Option<Results>> {
    let device =
        platform::headless(ContextRequest { api: part.api, gpu: args.gpu }, paths::missing_modes)
            .ok();
    let offered = device.filter(|device| {
        device.driver.renderer == renderer && part.api.is_none_or(|api| api == device.driver.api)
    });
    let Some(device) = offered else { return Ok(None) };
    let lists = part
        .lists
        .iter()
        .map(|&(flag, values)| Ok((flag, flag.parse_list(values).map_err(anyhow::Error::msg)?)));
    let request = Request { modes: MODES.to_vec(), lists: lists.collect::<Result<_>>()? };
    let settings = match args.quick {
        true => Settings {
            size: Size { width: 320, height: 180 },
            frames: Some(1),
            ..Settings::default()
        },
        // The sweep must end in time on a slow driver too.
        false => {
            Settings { seconds: Some(part.seconds), max_frame_ms: 600.0, ..Settings::default() }
        }
    };
    let clock = std::rc::Rc::new(platform::SystemClock::default());
    let mut bench = Bench::new(device, SceneCache::default(), clock)?;
    let run =
        crate::measure::Run::of_request(&bench, request, &settings, platform::this_machine())?;
    let (results, _) = progress::drive(run, &mut bench);
    let label = args.label.iter().chain([&part.name]).cloned().collect::<Vec<_>>().join(", ");
    Ok(Some(Results { label: Some(label), ..results }))
}
