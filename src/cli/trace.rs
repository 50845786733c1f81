//! `cuberace trace`: the calls that a mode really makes.

use std::fmt::Write;

use anyhow::Result;

use super::context;
use super::output;
use crate::arguments::{ContextArgs, SceneArgs};
use crate::case::{Cubes, Flag, Setting};
use crate::gl::{Capabilities, Observed, Observer};
use crate::harness::Target;
use crate::report::sanitize;
use crate::units::{counted, grouped};

const EXAMPLES: &str = "\
Examples:
  cuberace trace --mode immediate
  cuberace trace --mode vbo --cubes 100 --motion vertices --upload orphan";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs<false>,
    #[command(flatten)]
    context: ContextArgs,
}

pub fn run(mut args: Args) -> Result<()> {
    // One object for each mesh is the least that shows every call.
    let cubes = Cubes(args.scene.0.first_flags().meshes.0);
    args.scene.0.lists.entry(Flag::Cubes).or_insert(vec![Setting::Cubes(cubes)]);
    let (mut bench, job) = context::open_single(&args.context, args.scene)?;
    let target = Target::new(&bench.renderer, args.context.size)?;
    let (mut prepared, observer) = (bench.prepare(&job)?, Observer::tracing());
    prepared.set_up_observed(&observer)?;
    let set_up = observer.take();
    let params = prepared.frame_params(&target, 0);
    let frame = prepared.observe_steady_frame(params, &observer)?;

    let (case, driver) = (&job.case, &bench.renderer.device.driver);
    let objects = counted(u64::from(case.cubes.0), "object");
    let heading =
        format!("{}, {}, {objects} ({}), on {}", job.mode, case.batch, case.mesh, driver.api);
    let mut text = format!("{}\n{}\n", sanitize(&heading), job.mode.about.summary);
    write_section(&mut text, "Set-up", &set_up, bench.capabilities())?;
    write_section(&mut text, "Frame", &frame, bench.capabilities())?;
    output::print(&text)
}

fn write_section(
    text: &mut String,
    title: &str,
    seen: &Observed,
    capabilities: &Capabilities,
) -> Result<()> {
    let bold = anstyle::Style::new().bold();
    writeln!(text, "\n{bold}{title}{bold:#}")?;
    for line in seen.trace.lines(capabilities) {
        writeln!(text, "  {line}")?;
    }
    let totals = seen.totals;
    write!(
        text,
        "{title} total: {}, {} sent",
        counted(totals.gl_calls, "GL call"),
        counted(totals.bytes_sent(), "byte")
    )?;
    if totals.draw_calls > 0 {
        let vertices = grouped(totals.vertices);
        write!(
            text,
            ", {}, {vertices} vertices, {}",
            counted(totals.draw_calls, "draw"),
            counted(totals.triangles, "triangle")
        )?;
    }
    Ok(writeln!(text)?)
}
