//! Turns flags into cases, and decides which of them can exist on a context.

mod memory;
mod rules;

use std::collections::BTreeMap;

use crate::dataset::case::Pixels;
use crate::dataset::case::{
    Api, Batching, Case, Cubes, Flag, MeshName, Motion, Pipeline, Setting, Upload,
};
use crate::dataset::scene::MeshStats;
use crate::draw::Mode;
use crate::gl::{Capabilities, Feature};
use crate::units::two_digits;

/// The most cases in one run.
pub const MOST_CASES: u128 = 500;

/// With no count given, a model from a file gets no more copies than make this many triangles.
const MOST_DEFAULT_TRIANGLES: u64 = 1_000_000;

/// Why a case is not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// It cannot exist on this context. The text names the nearest case that can.
    #[error("{0}")]
    Unsupported(String),
    /// It is over a limit of memory or time.
    #[error("{0}")]
    TooBig(String),
}

/// A case with its path.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    /// The path.
    pub mode: Mode,
    /// The flags; those that mean nothing to the path are at their defaults.
    pub case: Case,
}

impl Job {
    /// `flags` as they apply to `mode`.
    pub fn new(mode: Mode, flags: &Case) -> Self {
        let mut job = Self { mode, case: Case { mode: mode.name(), ..flags.clone() } };
        job.unused_flags().into_iter().for_each(|flag| job.case.set(flag.default_setting()));
        job
    }

    /// The same, but merged if that is the only batching that the mode has.
    pub fn fitted(mode: Mode, flags: &Case) -> Self {
        let batch = if has_batch(mode, flags.batch) { flags.batch } else { Batching::Merged };
        Self::new(mode, &Case { batch, ..flags.clone() })
    }

    /// The same with another number of objects.
    pub fn with_cubes(&self, cubes: u32) -> Self {
        Self { mode: self.mode, case: Case { cubes: Cubes(cubes), ..self.case.clone() } }
    }

    /// The same with a size and a raster of its own.
    pub fn with_pixels(&self, pixels: Pixels) -> Self {
        Self { mode: self.mode, case: Case { pixels, ..self.case.clone() } }
    }

    /// The same with the count that it gets if none is given. That depends on the mesh alone, so a
    /// class that shares a model also shares the scene.
    pub fn with_default_count(&self, mesh: MeshStats) -> Self {
        let (default, most) = (Cubes::default().0, MOST_DEFAULT_TRIANGLES / mesh.triangles.max(1));
        self.with_cubes(match self.case.mesh {
            MeshName::File(_) => two_digits(most.min(default.into()) as u32),
            MeshName::BuiltIn(_) => default,
        })
    }

    /// The flags that mean nothing to this case.
    pub fn unused_flags(&self) -> Vec<Flag> {
        Flag::ALL
            .iter()
            .copied()
            .filter(|&flag| why_unused(self.mode, &self.case, flag).is_some())
            .collect()
    }
}

/// Whether a mode can draw with this batching.
pub fn has_batch(mode: Mode, batch: Batching) -> bool {
    batch != Batching::PerObject || !mode.about.data.merged_only
}

/// Why a flag means nothing to a mode with these other flags, if so.
pub fn why_unused(mode: Mode, case: &Case, flag: Flag) -> Option<&'static str> {
    let data = mode.about.data;
    let merged = case.batch == Batching::Merged || !has_batch(mode, case.batch);
    let uploads = match case.motion {
        Motion::None => false,
        Motion::Objects => merged || case.batch != Batching::PerObject,
        Motion::Vertices | Motion::Streamed => true,
    };
    match flag {
        Flag::Meshes
        | Flag::Index
        | Flag::Layout
        | Flag::PositionType
        | Flag::Primitive
        | Flag::Usage
        | Flag::Upload
        | Flag::Pipeline
            if mode.is_own() =>
        {
            Some("your own code decides that")
        }
        Flag::Subdivide if matches!(case.mesh, MeshName::File(_)) => {
            Some("only built-in meshes are subdivided")
        }
        Flag::Meshes if case.motion == Motion::Streamed => Some("a streamed mesh is not stored"),
        Flag::Change | Flag::Order if case.materials.0 == 1 => Some("there is only one material"),
        Flag::Order if merged => Some("a merged scene has one draw for each material"),
        Flag::Index | Flag::Layout | Flag::PositionType if !data.uses_arrays() => {
            Some("it is for modes that are given arrays, not a call for each vertex")
        }
        Flag::Usage | Flag::Upload if !data.uses_buffers() => {
            Some("it is for modes that keep the scene's arrays in buffers")
        }
        Flag::Upload if !uploads => Some("no buffer's data moves in this scene"),
        Flag::Usage if uploads && case.upload == Upload::Persistent => {
            Some("persistent storage takes no hint")
        }
        _ => None,
    }
}

/// The modes and flag values that were asked for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The modes.
    pub modes: Vec<Mode>,
    /// The values of the flags that were given.
    pub lists: BTreeMap<Flag, Vec<Setting>>,
}

/// One level of the cross product.
#[derive(Clone, Copy)]
enum Level {
    Mode,
    Flag(Flag),
}

impl Request {
    /// The first value of each flag that was given, and the defaults for the rest.
    pub fn first_flags(&self) -> Case {
        let mut case = Case::default();
        self.lists
            .values()
            .filter_map(|list| list.first())
            .for_each(|value| case.set(value.clone()));
        case
    }

    /// Makes the fixed pipeline the default on a context without shaders.
    pub fn adapt(&mut self, capabilities: &Capabilities) {
        if !capabilities.has(Feature::Shaders) {
            self.lists.entry(Flag::Pipeline).or_insert(vec![Setting::Pipeline(Pipeline::Fixed)]);
        }
    }

    /// How many cases there are, without listing them.
    pub fn count(&self) -> u128 {
        self.walk(&levels(), None, &mut Case::default(), &mut None)
    }

    /// The cases, by workload, then batching, then mode, then the other flags.
    pub fn jobs(&self) -> Vec<Job> {
        let mut jobs = Vec::new();
        self.walk(&levels(), None, &mut Case::default(), &mut Some(&mut jobs));
        jobs
    }

    /// A sentence for each flag that was given and means nothing to any of `jobs`.
    pub fn idle_flags(&self, jobs: &[Job], api: Api) -> Vec<String> {
        let idle = self.lists.keys().filter_map(|&flag| {
            let reasons = jobs.iter().map(|job| why_unused(job.mode, &job.case, flag));
            let reason = reasons.collect::<Option<Vec<_>>>()?.pop()?;
            Some(format!("{} has no effect here: {reason}.", api.advice(&format!("--{flag}"))))
        });
        idle.collect()
    }

    fn values(&self, flag: Flag) -> Vec<Setting> {
        match self.lists.get(&flag) {
            Some(values) => values.clone(),
            None if flag == Flag::Batch => flag.choices(),
            None => vec![flag.default_setting()],
        }
    }

    fn walk(
        &self,
        levels: &[Level],
        mode: Option<Mode>,
        case: &mut Case,
        jobs: &mut Option<&mut Vec<Job>>,
    ) -> u128 {
        let Some((&level, rest)) = levels.split_first() else {
            if let (Some(jobs), Some(mode)) = (jobs, mode) {
                jobs.push(Job::new(mode, case));
            }
            return 1;
        };
        let Level::Flag(flag) = level else {
            // A merged-only mode is listed once if it can be; asked for per object alone, it is refused.
            let merged_too = self.values(Flag::Batch).contains(&Setting::Batch(Batching::Merged));
            let batch = case.batch;
            let modes = self.modes.iter().filter(|&&mode| !merged_too || has_batch(mode, batch));
            // A user's path is asked for a batch only if they name one.
            let is_default = batch == Batching::PerObject || self.lists.contains_key(&Flag::Batch);
            let modes = modes.filter(|mode| is_default || !mode.is_own());
            return modes.map(|&mode| self.walk(rest, Some(mode), case, jobs)).sum();
        };
        // Nothing that decides whether a flag is used comes after it.
        let unused = why_unused(mode.unwrap_or(crate::paths::MODES[0]), case, flag).is_some();
        let values = if unused { vec![flag.default_setting()] } else { self.values(flag) };
        let decides = matches!(flag, Flag::Mesh | Flag::Batch) || DECIDING.contains(&flag);
        if jobs.is_none() && !decides {
            return self.walk(rest, mode, case, jobs).saturating_mul(values.len() as u128);
        }
        let mut count = 0;
        for value in values {
            case.set(value);
            count += self.walk(rest, mode, case, jobs);
        }
        count
    }
}

/// The inner flags that decide whether others are used.
const DECIDING: [Flag; 3] = [Flag::Motion, Flag::Upload, Flag::Materials];

fn levels() -> Vec<Level> {
    let outer = [Flag::Mesh, Flag::Subdivide, Flag::Cubes, Flag::Batch];
    let rest =
        Flag::ALL.iter().copied().filter(|flag| !outer.contains(flag) && !DECIDING.contains(flag));
    let inner = DECIDING.into_iter().chain(rest).map(Level::Flag);
    outer.map(Level::Flag).into_iter().chain([Level::Mode]).chain(inner).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::case::Value;

    fn request(modes: &str, lists: &[(Flag, &str)]) -> Request {
        let lists = lists.iter().map(|&(flag, text)| (flag, flag.parse_list(text).unwrap()));
        Request { modes: Mode::parse_list(modes).unwrap(), lists: lists.collect() }
    }

    #[test]
    fn merged_only_modes_are_listed_once() {
        let jobs = request("vbo,instanced", &[]).jobs();
        let rows: Vec<_> =
            jobs.iter().map(|job| format!("{} {}", job.mode, job.case.batch)).collect();
        assert_eq!(rows, ["vbo per-object", "vbo merged", "instanced merged"]);
    }

    #[test]
    fn an_unused_flag_does_not_multiply_and_a_repeat_does() {
        let merged = (Flag::Batch, "merged");
        assert_eq!(
            request("immediate,vbo", &[merged, (Flag::Usage, "static-draw,stream-draw")]).count(),
            3
        );
        assert_eq!(request("vbo,vbo", &[merged, (Flag::Cubes, "5,5")]).count(), 4);
        let still = request("vbo", &[merged, (Flag::Upload, "map,orphan")]);
        assert_eq!((still.count(), still.idle_flags(&still.jobs(), Api::Compat).len()), (1, 1));
    }

    #[test]
    fn the_count_is_the_number_of_jobs() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..100 {
            let mut request = Request { modes: Mode::choices(), ..Request::default() };
            for _ in 0..4 {
                let flag = Flag::ALL[random.usize(..Flag::ALL.len())];
                let values = random.choose_multiple(flag.choices(), 3);
                request.lists.extend((!values.is_empty()).then_some((flag, values)));
            }
            assert_eq!(request.count(), request.jobs().len() as u128);
        }
    }
}
