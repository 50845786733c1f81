//! The calls that a case makes, written as a textbook's C or JavaScript.
//!
//! The path runs with no driver (`run`). The iterators that it is handed say which loop it is in,
//! and a few iterations of each are collected (`collect`). A loop gives names to some numbers
//! (`scope`), and each argument says what kind of number it is, so a call can be written with those
//! names (`write`). Only a form that is true in every iteration is kept (`tree`).

mod arrays;
mod collect;
mod declare;
mod iterations;
mod language;
mod number;
mod objects;
mod ranges;
mod run;
mod scope;
mod tree;
mod write;

use std::cell::RefCell;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::dataset::case::{Api, Pipeline};
use crate::dataset::scene::{IndexType, Scene, SceneCache};
use crate::draw::Mode;
use crate::gl::Capabilities;
use crate::measure::harness::{Variant, tint_in_source};
use crate::measure::plan::Job;
pub(crate) use arrays::{ArrayId, Arrays, field_spans};
use collect::{Collector, Sample, Shown};
use declare::Declarations;
pub(crate) use declare::Used;
pub use language::Language;
pub(crate) use language::{fill, translate};
use objects::Objects;
pub use run::{Phase, TracedCase};
use write::CallWriter;

/// A case is listed with both. A number that the path has worked out from how many iterations it took
/// then differs, and so is not written as if it were true of the whole scene.
const SAMPLES: [Sample; 2] =
    [Sample { iterations: 2, vertices: 12 }, Sample { iterations: 3, vertices: 24 }];

/// A case's calls as source code.
pub struct Listing {
    /// Constants and types.
    pub types: Vec<CodeLine>,
    /// The arrays, without their contents.
    pub arrays: Vec<CodeLine>,
    /// GL's objects, and the functions and tables that the calls use.
    pub variables: Vec<CodeLine>,
    /// The function `set_up`.
    pub set_up: Vec<CodeLine>,
    /// The same, with one comment in place of the calls that every mode makes.
    pub folded_set_up: Vec<CodeLine>,
    /// The function `set_camera`, which is neither counted nor timed.
    pub camera: Vec<CodeLine>,
    /// The function `draw_frame`.
    pub frame: Vec<CodeLine>,
    /// Whether the calls use nothing but the scene's own data, so that they can run elsewhere.
    pub is_complete: bool,
    /// The shaders, as strings.
    pub shaders: Vec<CodeLine>,
    pub(crate) used: Used,
}

/// One line of a listing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CodeLine {
    /// How many blocks it is inside.
    pub depth: usize,
    /// The code, without indentation.
    pub text: String,
    /// The calls that it makes in one set-up or one frame; `None` if it is not counted.
    pub calls: Option<u64>,
    /// Who takes those calls.
    pub receiver: Receiver,
}

/// Who takes a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Receiver {
    /// The driver.
    #[default]
    Gl,
    /// The recorder of an emulated mode.
    Recorder,
}

/// The calls that some lines make to one receiver.
pub fn calls_to(receiver: Receiver, lines: &[CodeLine]) -> u64 {
    lines.iter().filter(|line| line.receiver == receiver).filter_map(|line| line.calls).sum()
}

impl CodeLine {
    /// A line that is not counted.
    pub fn new(depth: usize, text: impl Into<String>) -> Self {
        Self { depth, text: text.into(), ..Self::default() }
    }

    /// A source's lines, with four spaces to a level.
    pub fn all(source: &str) -> impl Iterator<Item = Self> {
        source
            .lines()
            .map(|row| Self::new((row.len() - row.trim_start().len()) / 4, row.trim_start()))
    }

    /// The text with its indentation.
    pub fn indented(&self) -> String {
        "    ".repeat(self.depth) + &self.text
    }
}

/// A job's scene as a context would store it, or why the job cannot exist there.
pub fn scene_for(job: &Job, capabilities: &Capabilities, scenes: &mut SceneCache) -> Result<Scene> {
    let mesh = scenes.mesh_stats(&job.case)?;
    job.possible(capabilities, mesh)?;
    scenes.scene(&job.case, job.packing(capabilities, mesh))
}

/// The vertex shader and the fragment shader, as compiled; `None` on the fixed pipeline.
pub fn shaders(mode: Mode, scene: &Scene, capabilities: &Capabilities) -> Option<[String; 2]> {
    let variant = Variant::of(scene, mode.about.data.instanced);
    (scene.case.pipeline == Pipeline::Shader).then(|| variant.sources(capabilities))
}

impl Listing {
    /// What a mode does with a scene on a context: in JavaScript if that is a WebGL, else in C.
    pub fn new(mode: Mode, scene: &Scene, capabilities: &Capabilities) -> Result<Self> {
        anyhow::ensure!(!mode.is_own(), "{mode} is your own code, so it has no other listing");
        let (case, language) =
            (TracedCase::new(mode, scene, capabilities), Language::of(capabilities));
        let arrays = Arrays::new(scene, capabilities.api);
        let collect = |objects: Objects, sample, shown| {
            let writer = CallWriter::new(&arrays, &case.view, language, objects);
            let collector = RefCell::new(Collector::new(writer, sample, shown));
            case.run(&collector, |phase| collector.borrow_mut().phase = phase).ok()?;
            let Collector { writer, statements, .. } = collector.into_inner();
            Some((writer, statements?))
        };
        let list = |shown| {
            let objects =
                collect(Objects::default(), SAMPLES[0], shown)?.0.objects.learned(&arrays);
            let (writer, mut phases) = collect(objects.clone(), SAMPLES[0], shown)?;
            for (body, again) in phases.iter_mut().zip(collect(objects, SAMPLES[1], shown)?.1) {
                tree::merge(body, again, None).ok()?;
            }
            Some((writer, phases.map(|body| mark_gl_calls(tree::write(scene, &body)))))
        };
        let (writer, [shared, set_up, camera, frame]) =
            [Shown::All, Shown::AllButVertices, Shown::None].into_iter().find_map(list).context(
                "this mode's calls do not follow the loops that it is given, and there are too \
                 many to list one by one; try fewer --cubes",
            )?;

        let used = Used::by(&[&set_up[..], &frame].concat());
        ensure!(
            !used.has("weld") || !splits_lists(scene, capabilities),
            "this context has only 16-bit indices, so the recorder cuts a list this big into \
             pieces, which the listing cannot show; try fewer --cubes"
        );
        let folded = CodeLine::new(0, "// (The shared state, such as the depth test.)");
        let folded_set_up = language.function("set_up", [&[folded], &set_up[..]].concat());
        let folded_set_up = language::translate(folded_set_up, capabilities);
        let note = set_up.first().map(|_| CodeLine::new(0, "// The mode's own calls:"));
        let set_up =
            [extensions(&used, capabilities), shared, Vec::from_iter(note), set_up].concat();
        let turn_ring = ["int last = region;", "region = (region + 1) % REGIONS;"]
            .map(|text| CodeLine::new(0, text));
        let frame = turn_ring.into_iter().filter(|_| used.has("region")).chain(frame).collect();
        let set_up = language.function("set_up", set_up);
        let camera = language.function("set_camera", camera);
        let frame = language.function("draw_frame", frame);

        let used = Used::by(&[&set_up[..], &camera, &frame].concat());
        let declarations = Declarations { arrays: &arrays, language, used: &used };
        let [types, arrays, variables, set_up, camera, frame] = [
            declarations.types(),
            declarations.arrays(),
            declarations.variables(&writer)?,
            set_up,
            camera,
            frame,
        ]
        .map(|lines| language::translate(lines, capabilities));
        let Objects { sources, list_ranges, .. } = &writer.objects;
        // Materials' programs differ only in their tints, which `tint_source` fills in.
        let source = |(name, source): &(String, String)| {
            language.string(name, &source.replace(&tint_in_source(0), "%.3f, %.3f, %.3f"))
        };
        let shaders = sources.iter().unique_by(|source| &source.0).flat_map(source).collect();
        let is_complete =
            !used.has("own_data") && !used.has(tree::OWN_VALUE) && list_ranges.len() <= 1;
        Ok(Self {
            types,
            arrays,
            variables,
            set_up,
            folded_set_up,
            camera,
            frame,
            is_complete,
            shaders,
            used,
        })
    }

    /// Everything but the shaders, with a blank line between the parts.
    pub fn lines(&self) -> Vec<CodeLine> {
        let declarations = [&self.types[..], &self.arrays, &self.variables].concat();
        [&declarations[..], &self.set_up, &self.camera, &self.frame].join(&CodeLine::default())
    }
}

/// Whether a display list may have more vertices than the context's indices reach.
fn splits_lists(scene: &Scene, capabilities: &Capabilities) -> bool {
    let (limits, last) = (capabilities.index_limits(), scene.meshes() - 1);
    // No mesh has more objects than the last.
    let (mut vertices, objects) = (scene.vertices_of(last..last + 1).len(), scene.objects_of(last));
    if scene.baked {
        let in_list = scene.case.batch.objects(scene.case.cubes) as usize;
        vertices = vertices / objects.len() * objects.len().min(in_list);
    }
    limits.narrow_only && vertices > limits.range(IndexType::U16)
}

/// Puts a comment where the calls to the recorder end and those to GL begin.
fn mark_gl_calls(lines: Vec<CodeLine>) -> Vec<CodeLine> {
    let (mut marked, mut last) = (Vec::new(), Receiver::Gl);
    for line in lines {
        if line.calls.is_some()
            && std::mem::replace(&mut last, line.receiver) == Receiver::Recorder
            && last == Receiver::Gl
        {
            marked.push(CodeLine::new(line.depth, "// What they become for GL:"));
        }
        marked.push(line);
    }
    marked
}

/// The lines that switch on what some calls need of WebGL. Our own page does that for all modes.
fn extensions(used: &Used, capabilities: &Capabilities) -> Vec<CodeLine> {
    let is_used = |parts: &[&str]| {
        used.words().iter().any(|word| parts.iter().any(|part| word.contains(part)))
    };
    let objects =
        language::extensions(capabilities.api).iter().filter(|extension| is_used(extension.0));
    let objects =
        objects.map(|(_, object, name)| format!("{object} = glGetExtension(\"{name}\");"));
    let wide = (used.has("GL_UNSIGNED_INT") || used.has("weld"))
        .then(|| "glGetExtension(\"OES_element_index_uint\");".into());
    let all = objects.chain(wide.filter(|_| capabilities.api == Api::Webgl1));
    all.map(|text| CodeLine::new(0, text)).collect()
}
