//! When cases from different runs may be compared.

use crate::dataset::case::{Case, MeshName, Raster, Size};
use crate::results::{CaseResult, Method, Results};

/// The settings that change what a time means. The time budget changes only its precision, and
/// the kind of context is part of the machine: a Mac offers no choice of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RunConditions {
    method: Method,
    size: Size,
    raster: Raster,
    debug_build: bool,
    verify: bool,
}

impl RunConditions {
    pub fn of(results: &Results) -> Self {
        let settings = &results.settings;
        Self {
            method: results.method,
            size: settings.size,
            raster: settings.raster,
            debug_build: settings.debug_build,
            verify: settings.verify,
        }
    }

    /// Those of one case, which may have a size and a raster of its own.
    pub fn of_case(results: &Results, case: &Case) -> Self {
        let (size, raster) = (results.settings.size_of(case), results.settings.raster_of(case));
        Self { size, raster, ..Self::of(results) }
    }

    /// Whether they differ at most in how many pixels are filled, which a user changes on purpose.
    pub fn differ_only_in_pixels(self, other: Self) -> bool {
        Self { size: other.size, raster: other.raster, ..self } == other
    }

    /// The size, and whatever else is not at its default.
    pub fn facts(self) -> Vec<String> {
        let notes = [
            (self.raster == Raster::Off, "raster off"),
            (self.debug_build, "debug build"),
            (!self.verify, "pictures not checked"),
        ];
        let notes = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.into());
        [format!("{} pixels", self.size)]
            .into_iter()
            .chain(notes)
            .chain(self.method.note())
            .collect()
    }
}

/// Equal for cases that drew the same thing in the same way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CaseKey<'a> {
    case: &'a Case,
    /// The triangles of a frame, or its vertices if it has none, for a mesh from a file: two
    /// people's `model.obj` need not be the same model.
    model_size: Option<u64>,
}

impl<'a> CaseKey<'a> {
    pub fn of(result: &'a CaseResult) -> Self {
        let frame = result.per_frame.filter(|_| matches!(result.case.mesh, MeshName::File(_)));
        let model_size = frame.map(|f| if f.triangles > 0 { f.triangles } else { f.vertices });
        Self { case: &result.case, model_size }
    }

    pub fn same_workload(self, other: Self) -> bool {
        self.case.same_workload(other.case) && self.model_size == other.model_size
    }
}
