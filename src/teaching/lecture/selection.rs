//! What is on show, in the terms of the command line.

use std::fmt;

use itertools::Itertools;

use super::compare::ListedCases;
use super::support::Support;
use crate::dataset::case::{Case, CountFlag, Detail, Flag, MeshName, Raster, Setting, Shape, View};
use crate::draw::Mode;
use crate::measure::plan::Job;
use crate::paths::{self, MODES};
use crate::teaching::arguments::{CaseLists, WindowArgs};
use crate::units::grouped;

const DEFAULT_RACE_MS: f64 = 1e3 / 60.0;

/// A state of the lecture that a command line can reproduce.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    pub view: View,
    /// The modes to choose from: the built-in ones, then those loaded at run time.
    pub all_modes: Vec<Mode>,
    /// The mode that Compare shows.
    pub mode: Mode,
    /// The modes that Race and Curve show.
    pub compared_modes: Vec<Mode>,
    /// The scene flags.
    pub flags: Case,
    pub raster: Raster,
    /// What Compare has several values of. Its picture shows one of the cases.
    pub lists: CaseLists,
    pub detail: Detail,
    /// The count along the bottom of the curve.
    pub along: CountFlag,
    /// The race's time for a frame.
    pub race_ms: f64,
}

impl Selection {
    /// What some arguments show. Of the modes that were not named, only those that run are used.
    pub fn new(args: &WindowArgs, support: Support) -> Self {
        let runs = |mode: &Mode| mode.runs_on(support.capabilities).is_ok();
        let (view, request) = (args.view, &args.scene.0);
        let all_modes: Vec<Mode> =
            MODES.iter().chain(&request.modes).copied().unique_by(|mode| mode.file_name).collect();
        let available = || MODES.iter().copied().filter(&runs);
        let mode = request.modes.first().copied().or(available().next()).unwrap_or(MODES[0]);
        let mut compared_modes: Vec<Mode> =
            all_modes.iter().copied().filter(|mode| request.modes.contains(mode)).collect();
        if !view.has_several_modes() && compared_modes.len() < 2 || compared_modes.is_empty() {
            // The classic four, or what this context has in their place.
            let classic = paths::classic();
            compared_modes = match classic.iter().all(&runs) {
                true => classic.to_vec(),
                false => available().take(classic.len()).collect(),
            };
        }
        let mut selection = Self {
            lists: CaseLists::of(args),
            view,
            all_modes,
            mode,
            compared_modes,
            flags: request.first_flags(),
            raster: args.raster.first(),
            detail: args.detail,
            along: args.along,
            race_ms: args.frame_ms.unwrap_or(DEFAULT_RACE_MS),
        };
        if args.shows_code() && !runs(&mode) {
            // Its code is shown, and another mode draws the picture.
            selection.lists.modes.clone_from(&request.modes);
        }
        if !selection.lists.is_empty() {
            selection.mode = if runs(&mode) { mode } else { available().next().unwrap_or(mode) };
            let cases = selection.listed().each();
            let last = cases.iter().rposition(|(job, _)| support.refusal(job).is_none());
            last.into_iter().for_each(|at| selection.show_listed(at));
        }
        selection
    }

    /// The cases that the lists give; without any, the one on show.
    pub fn listed(&self) -> ListedCases {
        let Self { lists, raster, .. } = self;
        let rasters = if lists.rasters.is_empty() { vec![*raster] } else { lists.rasters.clone() };
        ListedCases { jobs: lists.jobs(self.mode, &self.flags), rasters }
    }

    /// Makes the picture show one of those.
    pub fn show_listed(&mut self, at: usize) {
        let Some((job, raster)) = self.listed().each().into_iter().nth(at) else { return };
        (self.mode, self.raster) = (job.mode, raster);
        let unused = job.unused_flags();
        for flag in self.lists.flags.keys().filter(|flag| !unused.contains(flag)) {
            self.flags.set(job.case.get(*flag));
        }
    }

    /// Gives a flag one value, in place of its list if it has one.
    pub fn set(&mut self, setting: Setting) {
        self.lists.flags.remove(&setting.flag());
        self.flags.set(setting);
    }

    /// Puts a mode in place of the one from the same file, or else at the end of the list.
    pub fn put_mode(&mut self, new: Mode) {
        let places =
            self.all_modes.iter_mut().chain(&mut self.compared_modes).chain(&mut self.lists.modes);
        let places = places.chain([&mut self.mode]).filter(|old| old.file_name == new.file_name);
        places.for_each(|old| *old = new);
        if !self.all_modes.contains(&new) {
            self.all_modes.push(new);
        }
    }

    /// Shows what `next` does, and keeps the modes that were loaded.
    pub fn change_to(&mut self, next: Self) {
        let before = std::mem::replace(self, next);
        before.all_modes.into_iter().for_each(|mode| self.put_mode(mode));
    }

    /// The cases of "Measure all".
    pub fn all_jobs(&self) -> Vec<Job> {
        self.all_modes.iter().map(|&mode| self.job(mode)).collect()
    }

    /// The scene as a mode draws it. A mode that is merged only is shown merged, and says so.
    pub fn job(&self, mode: Mode) -> Job {
        Job::fitted(mode, &self.flags)
    }

    /// The modes that the view draws.
    pub fn modes(&self) -> &[Mode] {
        if self.view.has_several_modes() {
            &self.compared_modes
        } else {
            std::slice::from_ref(&self.mode)
        }
    }

    /// The arguments that open the lecture on this state.
    pub fn arguments(&self) -> Vec<Argument> {
        let view = (self.view != View::Compare).then(|| Argument::new("view", self.view));
        let timed = self.view != View::Step;
        // A user's file keeps its folders.
        let typed =
            |mode: &Mode| if mode.is_own() { mode.file_name.into() } else { mode.to_string() };
        let no_lists = CaseLists::default();
        let lists = if self.view == View::Compare { &self.lists } else { &no_lists };
        let modes = if lists.modes.is_empty() { self.modes() } else { &lists.modes };
        let modes = timed.then(|| Argument::new("mode", modes.iter().map(typed).join(",")));
        // Also those that the chosen mode does not use, since "Measure all" gives them to the others.
        let flags = self.flags.flag_arguments();
        let flags = flags.iter().tuples();
        let flags = flags.map(|(flag, value)| Argument::new(flag.trim_start_matches('-'), value));
        let is_listed =
            |it: &Argument| lists.flags.keys().any(|&flag| it.flag == <&str>::from(flag));
        let listed = lists.flags.iter().map(|(&flag, values): (&Flag, _)| {
            // A comma in a number would part the list, and 1,100 might be one number.
            let texts = || values.iter().map(|value| value.to_string().replace(',', ""));
            let is_clear = flag.parse_list(&texts().join(",")).is_ok_and(|read| read == *values);
            Argument::new(flag.into(), texts().join(if is_clear { "," } else { ", " }))
        });
        let flags = flags.filter(|it| !is_listed(it)).chain(listed);
        let raster = match &lists.rasters[..] {
            [] => (timed && self.raster == Raster::Off).then(|| Argument::new("raster", "off")),
            all => Some(Argument::new("raster", all.iter().join(","))),
        };
        let is_basic = !timed && self.detail == Detail::Basic;
        let detail = is_basic.then(|| Argument::new("detail", self.detail));
        let along = (self.view == View::Curve).then(|| Argument::new("along", self.along));
        let has_own_time = self.view == View::Race && self.race_ms != DEFAULT_RACE_MS;
        let race_ms = has_own_time.then(|| Argument::new("frame-ms", self.race_ms));
        view.into_iter()
            .chain(race_ms)
            .chain(along)
            .chain(detail)
            .chain(modes)
            .chain(flags)
            .chain(raster)
            .collect()
    }
}

/// A flag with its value. It displays as a shell takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// Without the dashes.
    pub flag: String,
    /// Without quotes.
    pub value: String,
}

impl Argument {
    pub(super) fn new(flag: &str, value: impl ToString) -> Self {
        Self { flag: flag.into(), value: value.to_string() }
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.value.is_empty() {
            return write!(f, "--{}", self.flag);
        }
        // A list of modes needs no quotes, and reads better without.
        let is_plain = self.value.chars().all(|c| c.is_ascii_alphanumeric() || ",-.".contains(c));
        let quoted = shlex::try_quote(&self.value).ok().filter(|_| !is_plain);
        write!(f, "--{} {}", self.flag, quoted.as_deref().unwrap_or(&self.value))
    }
}

/// What objects of a mesh are called: `cube`, `tetrahedra`.
pub fn object_name(mesh: &MeshName, count: u32) -> &'static str {
    let [one, several] = match mesh {
        MeshName::BuiltIn(Shape::Cube | Shape::CubeFaces) => ["cube", "cubes"],
        MeshName::BuiltIn(Shape::Tetrahedron) => ["tetrahedron", "tetrahedra"],
        MeshName::BuiltIn(Shape::Quad) => ["quad", "quads"],
        MeshName::BuiltIn(Shape::Triangle) => ["triangle", "triangles"],
        MeshName::File(_) => ["model", "models"],
    };
    if count == 1 { one } else { several }
}

/// `1 cube`, `20 tetrahedra`.
pub fn objects(mesh: &MeshName, count: u32) -> String {
    format!("{} {}", grouped(count.into()), object_name(mesh, count))
}
