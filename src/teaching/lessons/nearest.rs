//! What a step shows on a context that cannot draw all that it asks for.

use itertools::Itertools;

use super::{Passage, Step, Version};
use crate::dataset::case::{Api, ModeName, Setting, Style, Upload, Usage, View};
use crate::dataset::scene::SceneCache;
use crate::draw::Mode;
use crate::gl::Capabilities;
use crate::measure::plan::{Job, Request};
use crate::paths::{self, MODES};
use crate::teaching::arguments::{CaseLists, WindowArgs};

/// A step as one context shows it.
pub struct ShownStep {
    /// What to look at.
    pub caption: Passage,
    /// What to open the window on.
    pub args: WindowArgs,
    /// A sentence, if that is not what the step asks for first.
    pub note: Option<String>,
}

impl Step {
    /// The first version that the context can draw, or else the nearest thing to the last.
    pub fn shown_on(&self, capabilities: &Capabilities, scenes: &SceneCache) -> ShownStep {
        let context = Available { capabilities, scenes };
        let can_draw = |version: &&Version| context.can_draw(&version.args);
        let (first, last) = (&self.versions[0], &self.versions[self.versions.len() - 1]);
        let (caption, args) = match self.versions.iter().find(can_draw) {
            Some(version) => (version.caption.clone(), version.args.clone()),
            None => (last.caption.clone(), context.nearest(&last.args)),
        };
        if keeps_its_cases(&args) && self.versions.iter().all(|it| !can_draw(&it)) {
            let note = context.what_is_lacking(&last.args, &args);
            return ShownStep { caption, args, note: Some(note) };
        }
        let asked = &first.args.scene.0;
        let missing = match keeps_its_cases(&first.args) {
            true => only_in(asked, &args.scene.0),
            false => only_in(asked, &context.nearest(&first.args).scene.0),
        };
        let note = match only_in(&args.scene.0, asked) {
            _ if missing.is_empty() => None,
            added if added.is_empty() => Some(format!("Not available here: {missing}.")),
            added => Some(format!("Not available here: {missing}. Showing {added}.")),
        };
        ShownStep { caption, args, note }
    }
}

/// Whether a case that cannot be drawn keeps its place, as a bar or as code with no time.
fn keeps_its_cases(args: &WindowArgs) -> bool {
    args.shows_code() || !CaseLists::of(args).is_empty()
}

/// Whether even the context that can do least can draw this.
pub fn runs_anywhere(args: &WindowArgs) -> bool {
    let capabilities = &Capabilities::new(Api::Webgl1, (2, 0), "");
    Available { capabilities, scenes: &SceneCache::default() }.can_draw(args)
}

#[derive(Clone, Copy)]
struct Available<'a> {
    capabilities: &'a Capabilities,
    scenes: &'a SceneCache,
}

impl Available<'_> {
    fn runs(self, mode: &Mode) -> bool {
        mode.runs_on(self.capabilities).is_ok()
    }

    fn can_draw(self, args: &WindowArgs) -> bool {
        let (request, flags) = (&args.scene.0, args.scene.0.first_flags());
        let default =
            MODES.iter().find(|mode| self.runs(mode)).filter(|_| request.modes.is_empty());
        let lists = CaseLists::of(args);
        let mut jobs = request.modes.iter().chain(default).flat_map(|&it| lists.jobs(it, &flags));
        // Step makes no GL calls of its own.
        args.view == View::Step || jobs.all(|job| self.is_possible(&job))
    }

    fn is_possible(self, job: &Job) -> bool {
        let mesh = self.scenes.mesh_stats(&job.case);
        mesh.is_ok_and(|mesh| job.possible(self.capabilities, mesh).is_ok())
    }

    /// Says which of a step's cases are emulated, and which get no time.
    fn what_is_lacking(self, asked: &WindowArgs, shown: &WindowArgs) -> String {
        let (asked, lists, shown) = (&asked.scene.0, CaseLists::of(shown), &shown.scene.0);
        let emulated = asked.modes.iter().filter(|mode| !shown.modes.contains(mode)).join(", ");
        let jobs = shown.modes.iter().flat_map(|&mode| lists.jobs(mode, &shown.first_flags()));
        let name = |job: Job| {
            let mut listed = lists.flags.keys().map(|&it| format!("--{it} {}", job.case.get(it)));
            if self.runs(&job.mode) && listed.len() > 0 {
                listed.join(" ")
            } else {
                job.mode.to_string()
            }
        };
        let missing = jobs.filter(|job| !self.is_possible(job)).map(name).unique().join(", ");
        let sentences = [("Emulated here", emulated), ("Not available here", missing)];
        let sentences = sentences.into_iter().filter(|(_, names)| !names.is_empty());
        sentences.map(|(what, names)| format!("{what}: {names}.")).join(" ")
    }

    /// With the nearest modes, and as few flags changed as will do.
    fn nearest(self, asked: &WindowArgs) -> WindowArgs {
        let mut args = asked.clone();
        if self.can_draw(asked) {
            return args;
        }
        if keeps_its_cases(asked) {
            // Code needs no context, so it is that of the mode itself.
            for mode in
                args.scene.0.modes.iter_mut().filter(|it| !self.runs(it) && !asked.shows_code())
            {
                let emulation = paths::named(&ModeName(format!("{mode}-emulated")));
                *mode = emulation.filter(|it| !asked.scene.0.modes.contains(it)).unwrap_or(*mode);
            }
            return args;
        }
        let modes = asked.scene.0.modes.iter().map(|&mode| self.nearest_mode(mode));
        args.scene.0.modes = modes.unique_by(|mode| mode.file_name).collect();
        let changed = |settings: Vec<Setting>| {
            let mut args = args.clone();
            let lists = settings.iter().map(|setting| (setting.flag(), vec![substitute(setting)]));
            args.scene.0.lists.extend(lists);
            args
        };
        // Later flags say how, and earlier ones what, so the later give way first.
        let settings = args.scene.0.first_flags().changed().collect_vec().into_iter().rev();
        let nearest = settings.powerset().map(changed).find(|args| self.can_draw(args));
        nearest.unwrap_or(args)
    }

    fn nearest_mode(self, mode: Mode) -> Mode {
        let others =
            mode.about.instead.iter().filter_map(|&name| paths::named(&ModeName(name.into())));
        let mut all = [mode].into_iter().chain(others).chain(MODES.iter().copied());
        all.find(|mode| self.runs(mode)).unwrap_or(mode)
    }
}

/// The nearest value that every context has.
fn substitute(setting: &Setting) -> Setting {
    match setting {
        Setting::Upload(Upload::Map | Upload::Persistent) => Setting::Upload(Upload::Orphan),
        Setting::Usage(_) => Setting::Usage(Usage::DynamicDraw),
        Setting::Style(Style::Wireframe) => Setting::Style(Style::Edges),
        other => other.flag().default_setting(),
    }
}

/// The modes and flags that one request has and the other has not.
fn only_in(one: &Request, other: &Request) -> String {
    let modes = one.modes.iter().filter(|mode| !other.modes.contains(mode));
    let (flags, others) = (one.first_flags(), other.first_flags());
    let settings = flags.changed().filter(|setting| others.get(setting.flag()) != *setting);
    let settings = settings.map(|setting| format!("--{} {setting}", setting.flag()));
    modes.map(Mode::to_string).chain(settings).join(", ")
}
