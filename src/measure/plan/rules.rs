//! What cannot exist, and how a case that can is stored.

use super::{Job, Refusal, has_batch};
use crate::dataset::case::{
    Api, Batching, Change, Cull, Index, Layout, ModeName, Motion, Pipeline, PositionType,
    Primitive, Style, Upload, Usage,
};
use crate::dataset::scene::{Cut, IndexType, MeshStats, Packing};
use crate::gl::{Capabilities, Feature};
use crate::paths;

impl Job {
    /// `Ok` if the case can exist on a context; else why not, with the nearest thing that can.
    pub fn possible(&self, capabilities: &Capabilities, mesh: MeshStats) -> Result<(), Refusal> {
        self.mode_possible(capabilities)?;
        let (case, data, api) = (&self.case, self.mode.about.data, capabilities.api);
        let recorded = data.is_recorded();
        let (instanced, fixed) = (data.instanced, case.pipeline == Pipeline::Fixed);
        let (quads, packed) = (case.primitive == Primitive::Quads, case.layout == Layout::Packed);
        let fixed_point = case.position_type == PositionType::Fixed;
        let wireframe = case.style == Style::Wireframe;

        let unsupported = |why: &str, instead| {
            Refusal::Unsupported(format!("{why}; try {}", api.advice(instead)))
        };
        let need = |wanted: bool, feature, instead: &'static str| match wanted {
            true => capabilities.require(feature).map_err(|why| unsupported(&why, instead)),
            false => Ok(()),
        };
        let refuse = |clash: bool, why: &str, instead: &'static str| match clash {
            true => Err(unsupported(why, instead)),
            false => Ok(()),
        };
        refuse(
            !has_batch(self.mode, case.batch),
            "this mode draws many objects at once",
            "--batch merged",
        )?;
        let is_own = self.mode.is_own();
        refuse(
            is_own && case.style == Style::Edges,
            "your own path is given no edges",
            "--style wireframe",
        )?;
        let (streamed, no_groups) = (case.motion == Motion::Streamed, !data.draws_groups);
        let cut_by_path = matches!(case.batch, Batching::Of(_)) && data.cut() != Cut::Draws;
        let has_materials = case.used_materials() > 1;
        refuse(no_groups && cut_by_path, "this mode does not cut its batches", "--batch merged")?;
        refuse(no_groups && has_materials, "this mode does not change materials", "--materials 1")?;
        refuse(no_groups && streamed, "this mode does not stream", "--motion objects")?;
        refuse(
            streamed && instanced,
            "instances share their vertices, so a batch has none to send",
            "--motion objects",
        )?;
        let fills_a_buffer = streamed && data.uses_buffers();
        refuse(
            fills_a_buffer && case.layout == Layout::Separate,
            "a stream refills one buffer",
            "--layout interleaved",
        )?;
        need(fills_a_buffer && case.upload == Upload::Map, Feature::MapRange, "--upload orphan")?;
        refuse(
            fixed && has_materials && case.change != Change::Texture,
            "the fixed pipeline has no uniforms or programs to change",
            "--change texture",
        )?;
        need(fixed, Feature::FixedPipeline, "--pipeline shader")?;
        need(!fixed, Feature::Shaders, "--pipeline fixed")?;
        refuse(
            fixed && instanced,
            "only a shader can read an instance's translation",
            "--pipeline shader",
        )?;

        need(quads && !recorded, Feature::Quads, "--primitive triangles")?;
        refuse(
            quads && !mesh.all_quads,
            "this mesh is not made of quads",
            "--primitive triangles",
        )?;
        refuse(
            case.style != Style::Solid && !case.primitive.has_faces(),
            "edges and wireframe need a primitive with faces",
            "--primitive triangles",
        )?;
        need(wireframe, Feature::PolygonMode, "--primitive lines")?;
        refuse(
            wireframe && quads && recorded,
            "the recorder cuts quads into triangles, whose diagonals would show",
            "--primitive line-loop",
        )?;

        let strips_in_list =
            data.driver_collects() && data.kept && case.primitive == Primitive::TriangleStrip;
        refuse(
            wireframe && strips_in_list && case.cull != Cull::Back,
            "a driver may join a list's strips with empty triangles, whose outlines would show",
            "--cull back",
        )?;

        need(case.index == Index::U32, Feature::WideIndices, "--index u16")?;
        need(packed, Feature::InterleavedArrays, "--layout interleaved")?;
        need(fixed_point, Feature::FixedPoint, "--position-type float")?;
        refuse(
            packed && fixed_point,
            "glInterleavedArrays takes only floats",
            "--layout interleaved",
        )?;
        refuse(
            fixed_point && fixed && api == Api::Compat,
            "desktop glVertexPointer does not take GL_FIXED",
            "--pipeline shader or --api es1",
        )?;

        let hint_exists = match case.usage {
            Usage::Auto | Usage::StaticDraw | Usage::DynamicDraw => true,
            Usage::StreamDraw => api != Api::Es1,
            _ => !matches!(api, Api::Es1 | Api::Es2 | Api::Webgl1),
        };
        let family = if api.is_webgl() { "WebGL" } else { "OpenGL ES" };
        let no_hint = format!("this version of {family} does not have that hint");
        refuse(!hint_exists, &no_hint, "--usage dynamic-draw")?;
        let maps = case.upload == Upload::Map && !capabilities.has(Feature::MapRange);
        need(maps, Feature::MapBuffer, "--upload orphan")?;
        let ring = [Feature::BufferStorage, Feature::MapRange, Feature::Fences];
        ring.into_iter()
            .try_for_each(|part| need(case.upload == Upload::Persistent, part, "--upload orphan"))
    }

    /// `Ok` if the context has the path at all; else why not, with the nearest path that it has.
    pub fn mode_possible(&self, capabilities: &Capabilities) -> Result<(), Refusal> {
        self.mode.runs_on(capabilities).map_err(|why| {
            let mut others = self
                .mode
                .about
                .instead
                .iter()
                .filter_map(|&name| paths::named(&ModeName(name.into())));
            Refusal::Unsupported(match others.find(|other| other.runs_on(capabilities).is_ok()) {
                Some(other) => {
                    format!("{why}; try {}", capabilities.api.advice(&format!("--mode {other}")))
                }
                None => why,
            })
        })
    }

    /// How the scene is stored for this case.
    pub fn packing(&self, capabilities: &Capabilities, mesh: MeshStats) -> Packing {
        let arrays = self.mode.about.data.uses_arrays();
        let index_type = match self.case.index {
            // These indices are only read by our own loops, never by GL.
            _ if !arrays => Some(IndexType::U32),
            Index::Auto => {
                let copies = match self.case.motion {
                    Motion::Streamed => self.case.batch.objects(self.case.cubes).into(),
                    _ => self.copies().div_ceil(self.case.stored_meshes().into()),
                };
                Some(capabilities.index_limits().fitting(copies * mesh.vertices))
            }
            index => IndexType::named(index),
        };
        Packing {
            baked: self.is_baked(),
            cut: self.mode.about.data.cut(),
            index_type,
            index_limits: capabilities.index_limits(),
            wide_color: arrays && capabilities.api == Api::Es1,
        }
    }

    pub(super) fn is_baked(&self) -> bool {
        let shares_vertices =
            self.case.batch == Batching::PerObject && self.case.motion != Motion::Streamed;
        !shares_vertices && !self.mode.about.data.instanced && !self.mode.is_own()
    }

    /// How many copies of the mesh the scene stores.
    pub(super) fn copies(&self) -> u64 {
        u64::from(if self.is_baked() { self.case.cubes.0 } else { self.case.stored_meshes() })
    }
}
