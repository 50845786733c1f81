//! What is on show, in the terms of the command line.

use std::fmt;

use itertools::Itertools;

use crate::dataset::case::{Case, CountFlag, Detail, MeshName, Raster, Shape, View};
use crate::draw::Mode;
use crate::measure::plan::Job;
use crate::paths::{self, MODES};
use crate::teaching::arguments::WindowArgs;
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
    pub detail: Detail,
    /// The count along the bottom of the curve.
    pub along: CountFlag,
    /// The race's time for a frame.
    pub race_ms: f64,
}

impl Selection {
    /// What some arguments show. Of the modes that were not named, only those that `runs` are used.
    pub fn new(args: &WindowArgs, runs: impl Fn(&Mode) -> bool) -> Self {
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
        Self {
            view,
            all_modes,
            mode,
            compared_modes,
            flags: request.first_flags(),
            raster: args.raster,
            detail: args.detail,
            along: args.along,
            race_ms: args.frame_ms.unwrap_or(DEFAULT_RACE_MS),
        }
    }

    /// Puts a mode in place of the one from the same file, or else at the end of the list.
    pub fn put_mode(&mut self, new: Mode) {
        let places = self.all_modes.iter_mut().chain(&mut self.compared_modes);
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
        let modes = timed.then(|| Argument::new("mode", self.modes().iter().map(typed).join(",")));
        // Also those that the chosen mode does not use, since "Measure all" gives them to the others.
        let flags = self.flags.flag_arguments();
        let flags = flags.iter().tuples();
        let flags = flags.map(|(flag, value)| Argument::new(flag.trim_start_matches('-'), value));
        let raster = (timed && self.raster == Raster::Off).then(|| Argument::new("raster", "off"));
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
