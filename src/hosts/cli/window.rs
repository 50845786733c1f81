//! `cuberace` with no command: the lecture window.

use std::rc::Rc;
use std::sync::OnceLock;

use anyhow::{Result, bail};
use winit::event_loop::EventLoop;

use super::reload::Reloader;
use super::resume::Resume;
use super::{bench_instead, context, lessons, output, own, signals};
use crate::dataset::case::Api;
use crate::dataset::scene::SceneCache;
use crate::gl::Device;
use crate::hosts::platform::window::{self, WindowOwner};
use crate::hosts::platform::{self, SystemClock};
use crate::measure::Bench;
use crate::measure::arguments::BadUsage;
use crate::report::{self, sanitize, summary_table};
use crate::results::{CaseResult, Results};
use crate::teaching::arguments::{Place, WindowArgs};
use crate::teaching::lecture::{App, VisitLog};
use crate::teaching::lessons::Lesson;

pub fn run(mut args: WindowArgs) -> Result<()> {
    args.check()?;
    let workspace =
        own::load(&mut args.scene.0.modes, args.context.max_memory, own::OwnCommand::Other)?;
    let resume = workspace.as_ref().map(|workspace| Resume::new(workspace, &mut args));
    let reloader = workspace
        .map(|workspace| Reloader::new(workspace, &args.scene.0.modes, args.context.max_memory));
    let mut scenes = context::read_models(&args.scene.0)?;
    let lessons =
        args.lesson.as_ref().map(|choice| lessons::choose(choice, &mut scenes)).transpose()?;
    // Before the event loop: a process gets only one, and `bench` may need it for a hidden window.
    if args.context.api.0 == Some(Api::Es1) {
        return bench_instead("The window cannot run on OpenGL ES 1.1", args);
    }
    let events = match EventLoop::new() {
        Ok(events) => events,
        Err(_) if platform::has_display() => {
            return bench_instead("The display cannot be reached", args);
        }
        Err(_) => return bench_instead("There is no display", args),
    };
    // Asked before the window has its context, since only one can be in use.
    let gpu = args.context.gpu.map(platform::gpu_for_window).transpose()?.flatten();
    // Display servers count pixels in 16 bits; the driver's own limit is checked once it is known.
    let size = args.context.size;
    if size.width.max(size.height) > i16::MAX as u32 {
        bail!(BadUsage(format!("--size {size} is past the limit of a window")));
    }
    signals::catch();
    #[cfg(all(unix, not(target_os = "macos")))]
    window::on_lost_display(&events, || {
        let _ = print_table();
        output::note("error: the display has gone away");
        std::process::exit(1)
    });
    let mut terminal =
        Terminal { args: &args, scenes, lessons, gpu, reloader, resume, visited: Ok(Vec::new()) };
    window::run(events, &args, &mut terminal)?;
    let visited = terminal.visited?;
    match visited.iter().find_map(|result| Some((&result.case.mode, result.reason()?))) {
        Some((mode, why)) => bail!("{mode} drew a wrong picture: {why}"),
        None => Ok(()),
    }
}

struct Terminal<'a> {
    args: &'a WindowArgs,
    scenes: SceneCache,
    /// What `--lesson` stands for.
    lessons: Option<(Vec<Lesson>, Place)>,
    /// The renderer that `--gpu` stands for.
    gpu: Option<String>,
    /// Both only with a path of the user's own.
    reloader: Option<Reloader>,
    resume: Option<Resume>,
    /// The cases in the closing table, once it is printed.
    visited: Result<Vec<CaseResult>>,
}

impl WindowOwner for Terminal<'_> {
    fn start(&mut self, device: Device, egui: &egui::Context) -> Result<App> {
        let mut scenes = std::mem::take(&mut self.scenes);
        let notes = context::print_notes(&mut scenes);
        let bench = Bench::new(device, scenes, Rc::new(SystemClock))?;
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
        let mut app = App::new(self.args.clone(), bench, egui)?;
        if let Some((lessons, place)) = self.lessons.take() {
            app.open_lessons(lessons, place, self.args)?;
        }
        if !notes.is_empty() {
            app.notify(notes.join(" "));
        }
        self.log(&heading);
        let _ = VISITS.set(app.visits());
        Ok(app)
    }

    fn poll(&mut self, app: &mut App) {
        if let Some((reloader, resume)) = self.reloader.as_mut().zip(self.resume.as_mut()) {
            reloader.poll(app);
            resume.keep(&app.visits());
        }
    }

    fn log(&mut self, line: &str) {
        // A lecture goes on even if nobody can read the terminal.
        let _ = output::print(&format!("{}\n", sanitize(line)));
    }

    fn report(&mut self, results: &Results) {
        let table = report::for_terminal(results, output::layout(false));
        let _ = output::print(&format!("\n{table}\n"));
    }

    fn interrupted(&self) -> bool {
        signals::interrupted()
    }

    fn closed(&mut self) {
        if let Some(resume) = &self.resume {
            resume.print_earlier();
        }
        self.visited = print_table();
    }
}

/// Not in `Terminal`, which cannot be reached when the display goes away.
static VISITS: OnceLock<VisitLog> = OnceLock::new();

/// Prints the cases visited, unless that has been done, and returns them.
fn print_table() -> Result<Vec<CaseResult>> {
    let visited = VISITS.get().map(VisitLog::take).unwrap_or_default();
    if !visited.is_empty() {
        output::print(&format!("\n{}", summary_table(&visited, output::terminal_width())))?;
    }
    Ok(visited)
}
