//! `cuberace trace`: the calls that a mode really makes.

use std::fmt::Write;

use anyhow::Result;

use super::args::{ContextArgs, SceneArgs};
use super::output;
use crate::case::{Cubes, Flag, Setting};
use crate::gl::{Capabilities, Observed, Observer};
use crate::render::Target;
use crate::report::plain;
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
    args.scene.0.lists.entry(Flag::Cubes).or_insert(vec![Setting::Cubes(Cubes(1))]);
    let (mut lab, job) = args.context.single(args.scene)?;
    let target = Target::new(&lab.stage, args.context.size)?;
    let (mut runner, observer) = (lab.runner(&job)?, Observer::tracing());
    runner.set_up_observed(&observer)?;
    let set_up = observer.take();
    let shot = runner.shot(&target, 0);
    let frame = runner.observe_steady_frame(shot, &observer)?;

    let (case, driver) = (&job.case, &lab.stage.device.driver);
    let objects = counted(u64::from(case.cubes.0), "object");
    let heading =
        format!("{}, {}, {objects} ({}), on {}", job.mode, case.batch, case.mesh, driver.api);
    let mut text = format!("{}\n{}\n", plain(&heading), job.mode.about.summary);
    write_section(&mut text, "Set-up", &set_up, lab.capabilities())?;
    write_section(&mut text, "Frame", &frame, lab.capabilities())?;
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
