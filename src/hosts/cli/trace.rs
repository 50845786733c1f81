//! `cuberace trace`: the calls that a mode really makes.

use std::fmt::Write;

use anyhow::Result;

use super::context;
use super::output;
use crate::draw::Mode;
use crate::gl::{Observer, Totals};
use crate::measure::arguments::{ContextArgs, SceneArgs};
use crate::measure::harness::{Target, Watched};
use crate::report::sanitize;
use crate::teaching::listing::{CodeLine, Listing, Receiver, calls_to};
use crate::units::{counted, grouped};

const EXAMPLES: &str = "\
Examples:
  cuberace trace --mode immediate
  cuberace trace --mode vbo --cubes 100 --motion vertices --upload orphan

`cuberace export` writes the same calls as a complete program.";

/// The column at which a line's number of calls stands, if the code leaves room.
const COUNT_COLUMN: usize = 58;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs<false>,
    #[command(flatten)]
    context: ContextArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (mut bench, job) = context::open_smallest(&args.context, args.scene)?;
    let target = Target::new(&bench.renderer, args.context.size)?;
    let (mut prepared, observer) = (bench.prepare(&job)?, Observer::default());
    prepared.set_up_observed(&observer)?;
    let set_up = prepared.watched().map_or(observer.take().totals, |own| own.set_up.totals);
    let params = prepared.frame_params(&target, 0);
    let frame = prepared.observe_steady_frame(params, &observer)?.totals;

    let (case, driver) = (&job.case, &bench.renderer.device.driver);
    let objects = counted(u64::from(case.cubes.0), "object");
    let heading =
        format!("{}, {}, {objects} ({}), on {}", job.mode, case.batch, case.mesh, driver.api);
    let mut text = format!("{}\n{}\n", sanitize(&heading), job.mode.about.summary);
    if let Some(watched) = prepared.watched().cloned() {
        write_part(
            &mut text,
            "Source, with the calls of set-up and of one frame",
            &own_lines(job.mode, &watched),
        )?;
        write_total(&mut text, "Set-up", set_up)?;
        write_total(&mut text, "Frame", frame)?;
        output::print(&text)?;
        return bench.check_watched(&job, &target).map(drop);
    }
    match Listing::new(job.mode, &prepared.scene, bench.capabilities()) {
        Ok(listing) => {
            // Only a few turns of each loop were heard, and a path may leave one later than that.
            if calls_to(Receiver::Gl, &listing.frame) != frame.gl_calls {
                output::warn(
                    "this mode skips some turns of a loop, which the listing does not show.",
                );
            }
            let declarations = [listing.types, listing.arrays, listing.shaders, listing.variables];
            write_part(&mut text, "Declarations", &declarations.concat())?;
            write_part(&mut text, "Set-up", &listing.set_up)?;
            write_total(&mut text, "Set-up", set_up)?;
            write_part(&mut text, "Before each frame", &listing.camera)?;
            write_part(&mut text, "Frame", &listing.frame)?;
        }
        Err(why) => {
            output::warn(&format!("{why}."));
            write_total(&mut text, "Set-up", set_up)?;
        }
    }
    write_total(&mut text, "Frame", frame)?;
    output::print(&text)
}

fn own_lines(mode: Mode, watched: &Watched) -> Vec<CodeLine> {
    let line = |(number, text): (u32, &str)| {
        let counts = [&watched.set_up, &watched.frame].map(|it| it.own_lines.get(&number).copied());
        let calls = counts.into_iter().flatten().reduce(|set_up, frame| set_up + frame);
        let text = format!("{number:>3}  {}", sanitize(&text.replace('\t', "    ")));
        CodeLine { calls, ..CodeLine::new(0, text.trim_end()) }
    };
    (1..).zip(mode.source.lines()).map(line).collect()
}

fn write_part(text: &mut String, title: &str, lines: &[CodeLine]) -> Result<()> {
    let (bold, dim) = (anstyle::Style::new().bold(), anstyle::Style::new().dimmed());
    writeln!(text, "\n{bold}{title}{bold:#}")?;
    for line in lines {
        let code = line.indented();
        match line.calls {
            // As a comment, so that the code can be copied.
            Some(calls) => {
                let note = if line.receiver == Receiver::Recorder { ", not GL" } else { "" };
                writeln!(text, "{code:COUNT_COLUMN$} {dim}// {}x{note}{dim:#}", grouped(calls))
            }
            None => writeln!(text, "{code}"),
        }?;
    }
    let recorded = calls_to(Receiver::Recorder, lines);
    if recorded > 0 {
        writeln!(text, "The recorder takes {}.", counted(recorded, "call"))?;
    }
    Ok(())
}

fn write_total(text: &mut String, title: &str, totals: Totals) -> Result<()> {
    let (calls, bytes) =
        (counted(totals.gl_calls, "GL call"), counted(totals.bytes_sent(), "byte"));
    write!(text, "{title} total: {calls}, {bytes} sent")?;
    if totals.draw_calls > 0 {
        let (draws, vertices) = (counted(totals.draw_calls, "draw"), grouped(totals.vertices));
        write!(text, ", {draws}, {vertices} vertices, {}", counted(totals.triangles, "triangle"))?;
    }
    Ok(writeln!(text)?)
}
