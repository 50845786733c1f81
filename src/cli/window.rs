//! `cuberace` with no command: the lecture window.

use anyhow::{Context, Result, bail};
use clap::Parser;
use winit::event_loop::EventLoop;

use super::{Cli, bench, context, output, progress};
use crate::arguments::{self, BadUsage, SceneArgs, WindowArgs};
use crate::case::{Api, Flag, View};
use crate::draw::{Data, Mode};
use crate::lecture::{self, Course, Options, Owner, Setup, Slide};
use crate::measure::Bench;
use crate::paths::MODES;
use crate::plan::Request;
use crate::report::{sanitize, summary_table};
use crate::results::Status;
use crate::{lessons, platform};

pub fn run(args: WindowArgs) -> Result<()> {
    let request = &args.scene.0;
    if args.lesson.is_some()
        && (!request.modes.is_empty() || !request.lists.is_empty() || args.view != View::Compare)
    {
        bail!(BadUsage(
            "--lesson sets the view, the mode and the scene itself; leave those out".into()
        ));
    }
    let events = match EventLoop::new() {
        _ if args.context.api.0 == Some(Api::Es1) => {
            return bench_instead("The window cannot run on OpenGL ES 1.1", args);
        }
        Ok(events) => events,
        Err(_) if platform::has_display() => {
            return bench_instead("The display cannot be reached", args);
        }
        Err(_) => return bench_instead("There is no display", args),
    };
    // Asked before the window has its context, since only one can be in use.
    let gpu = args.context.gpu.map(|number| {
        let name = platform::gpus().into_iter().nth(number);
        name.with_context(|| format!("there is no --gpu {number} (`cuberace info` lists them)"))?
    });
    let course = args.lesson.map(course).transpose()?;
    let first_slide = course.as_ref().map(|course| course.slides[course.at].setup.clone());
    let options = Options {
        api: args.context.api.0,
        size: args.context.size,
        max_memory: args.context.max_memory,
        vsync: args.vsync,
        theme: args.theme,
        seconds: args.seconds,
        frames: args.frames,
        course,
        scenes: context::read_models(request)?,
    };
    // Display servers count pixels in 16 bits; the driver's own limit is checked once it is known.
    if options.size.width.max(options.size.height) > i16::MAX as u32 {
        bail!(BadUsage(format!("--size {} is past the limit of a window", options.size)));
    }
    progress::catch_interrupt();
    let (visited, outcome) =
        lecture::run(events, options, &mut Terminal { args, gpu: gpu.transpose()?, first_slide });
    if !visited.is_empty() {
        output::print(&format!("\n{}", summary_table(&visited)))?;
    }
    outcome?;
    match visited.iter().find(|result| result.status() != Status::Ok) {
        Some(wrong) => bail!(
            "{} drew a wrong picture: {}",
            wrong.case.mode,
            wrong.reason().unwrap_or_default()
        ),
        None => Ok(()),
    }
}

fn bench_instead(why: &str, args: WindowArgs) -> Result<()> {
    output::note(&format!("{why}, so this runs `cuberace bench`."));
    let WindowArgs { seconds, frames, scene: SceneArgs(request), context, .. } = args;
    bench::run(bench::Args::plain(request, context, seconds, frames))
}

/// What a request shows. Of the modes that were not named, only those that `runs` are used.
fn setup(view: View, request: &Request, runs: impl Fn(&Mode) -> bool) -> Setup {
    let available = || MODES.iter().copied().filter(&runs);
    let mode = request.modes.first().copied().or(available().next()).unwrap_or(MODES[0]);
    let mut lanes: Vec<Mode> =
        MODES.iter().copied().filter(|mode| request.modes.contains(mode)).collect();
    if view != View::Race && lanes.len() < 2 || lanes.is_empty() {
        // The classic four, or what this context has in their place.
        let classic = |mode: &Mode| {
            matches!(mode.about.data, Data::Calls | Data::List | Data::ClientArrays | Data::Buffers)
        };
        lanes = available().filter(classic).take(4).collect();
        if lanes.len() < 4 {
            lanes = available().take(4).collect();
        }
    }
    Setup { view, mode, lanes, flags: request.first_flags() }
}

/// Every lesson's steps, at the start of one.
fn course(first: usize) -> Result<Course> {
    let mut course = Course { slides: Vec::new(), at: 0 };
    for (page, lesson) in lessons::PAGES.iter().zip(1..) {
        if lesson == first {
            course.at = course.slides.len();
        }
        let steps = lessons::steps(page);
        for (step, number) in steps.iter().zip(1..) {
            let words = shlex::split(&step.command).unwrap_or_default();
            let args = Cli::try_parse_from(words)
                .with_context(|| format!("lesson {lesson}, step {number}"))?
                .window;
            course.slides.push(Slide {
                heading: format!("Lesson {lesson}, {number} of {}", steps.len()),
                caption: step.caption.clone(),
                setup: setup(args.view, &args.scene.0, |_| true),
            });
        }
    }
    Ok(course)
}

struct Terminal {
    args: WindowArgs,
    /// The renderer that `--gpu` stands for.
    gpu: Option<String>,
    first_slide: Option<Setup>,
}

impl Owner for Terminal {
    fn start(&mut self, bench: &mut Bench) -> Result<Setup> {
        context::check_api_and_size(&self.args.context, &bench.renderer)?;
        let driver = &bench.renderer.device.driver;
        if let Some(gpu) = self.gpu.as_ref().filter(|&gpu| *gpu != driver.renderer) {
            bail!(
                "the desktop gives windows {}, not {gpu}. Choose there, or on Linux set DRI_PRIME=1 or \
                 __NV_PRIME_RENDER_OFFLOAD=1; `cuberace bench --gpu` needs neither",
                driver.renderer
            );
        }
        let kind = if driver.software { ", a software renderer" } else { "" };
        let heading = format!("{}{kind}; {} context", driver.renderer, driver.api);

        let (view, request) = (self.args.view, &mut self.args.scene.0);
        let mut shown = setup(view, request, |mode| mode.runs_on(bench.capabilities()).is_ok());
        if view == View::Compare && self.first_slide.is_none() {
            // What was asked for by name is refused by name, not swapped for something else.
            let job = arguments::single_job(request, bench)?;
            if !request.lists.contains_key(&Flag::Batch) {
                shown.flags.batch = job.case.batch;
            }
        }
        self.say(&heading);
        Ok(self.first_slide.take().unwrap_or(shown))
    }

    fn say(&mut self, line: &str) {
        // A lecture goes on even if nobody can read the terminal.
        let _ = output::print(&format!("{}\n", sanitize(line)));
    }

    fn interrupted(&self) -> bool {
        progress::interrupted()
    }
}
