//! A case as a complete program: its listing, with data, a window, a camera and a timer around it.

mod data;
mod layout;
mod scene;

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use minijinja::context;
use minijinja::value::Serde;

use crate::dataset::case::{Api, Flag, PositionType, Size, Upload};
use crate::dataset::scene::{IndexType, Scene, SceneCache};
use crate::draw::Batch;
use crate::gl::{Capabilities, Feature};
use crate::measure::plan::Job;
use crate::report::sanitize;
use crate::teaching::listing::{
    self, ArrayId, Arrays, CodeLine, Language, Listing, Used, field_spans, fill, translate,
};
use crate::units;
use data::ExportedData;

/// A linker takes up to 2 GiB of arrays, and a browser less.
const MOST_BYTES: usize = 1 << 30;

/// What to write a program for.
pub struct Export<'a> {
    /// The case.
    pub job: &'a Job,
    /// The context that the program asks for. A WebGL makes it a page; any other, C.
    pub capabilities: &'a Capabilities,
    /// The size of its window.
    pub size: Size,
    /// The name of its file, for the compile line.
    pub file_name: &'a str,
}

/// A name for a case's program that tells it from other cases': `vbo-merged-100.c`.
pub fn file_name(job: &Job, language: Language) -> String {
    let values = job.case.changed().map(|setting| setting.to_string().replace(',', ""));
    let stem = [job.mode.to_string()].into_iter().chain(values).join("-");
    let stem = stem.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    format!("{stem}.{}", language.pick("c", "html"))
}

impl Export<'_> {
    /// The program's text, or why the case cannot be one.
    pub fn program(&self, scenes: &mut SceneCache) -> Result<String> {
        let Self { job, capabilities, .. } = *self;
        job.mode
            .runs_on(capabilities)
            .map_err(|why| anyhow!("{why}; try --mode vbo, or a .c file"))?;
        let scene = listing::scene_for(job, capabilities, scenes)?;
        let vertices = scene.arrays.iter().map(|array| array.bytes().len());
        let bytes: usize = vertices.chain(scene.passes().iter().map(|l| l.indices().len())).sum();
        ensure!(
            bytes <= MOST_BYTES,
            "its arrays would take {}, and the limit is 1 GiB; try fewer --cubes",
            units::memory(bytes as u64)
        );
        let listing = Listing::new(job.mode, &scene, capabilities)?;
        ensure!(
            listing.is_complete,
            "{} gives GL data that it works out by itself, which its calls do not show",
            job.mode
        );
        let (file_name, language) = (self.file_name, Language::of(capabilities));
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        let values = context! {
            files => Serde([file_name.into(), format!("./{stem}")].map(|name: String| shell_words([name]))),
            command => self.command(),
            mode => job.mode.to_string(),
            summary => job.mode.about.summary,
            size => Serde([self.size.width, self.size.height]),
            api => Serde(capabilities.api),
            version => Serde(version_to_ask_for(job, capabilities)),
            code => layout::text(&self.code(&scene, listing)?),
        };
        let template = language.pick(include_str!("program.c.in"), include_str!("page.html.in"));
        Ok(fill(template, language, values)? + "\n")
    }

    /// Everything but the window and the timer.
    fn code(&self, scene: &Scene, listing: Listing) -> Result<Vec<CodeLine>> {
        let Listing { types, shaders, variables, set_up, camera, frame, used, .. } = listing;
        let language = Language::of(self.capabilities);
        let (data, arrays) =
            ExportedData::new(Arrays::new(scene, self.capabilities.api), &used, language);
        let [arrays, recorder, motion] = [
            arrays,
            self.recorder(scene, &used)?,
            scene::code(scene, self.size, &data, &used, language)?,
        ]
        .map(|lines| translate(lines, self.capabilities));
        let parts = [types, arrays, shaders, variables, recorder, set_up, camera, frame, motion];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        Ok(parts.join(&CodeLine::default()))
    }

    /// The recorder's code, if the calls use it.
    fn recorder(&self, scene: &Scene, used: &Used) -> Result<Vec<CodeLine>> {
        if !used.has("clear_recorder") {
            return Ok(Vec::new());
        }
        let arrays = Arrays::new(scene, self.capabilities.api);
        let vertex = &arrays.recorded;
        let values = context! {
            used => Serde(used.words()),
            Vertex => arrays.c_type(ArrayId::RecordedVertices).0,
            fields => Serde(field_spans(vertex)),
            vertex_numbers => vertex.stride / 4,
            batches => Batch::all(scene).flat_map(Batch::models).count(),
            short_range => self.capabilities.index_limits().range(IndexType::U16),
        };
        Ok(layout::indented(&fill(
            include_str!("recorder.in"),
            Language::of(self.capabilities),
            values,
        )?))
    }

    /// The command that writes this program.
    fn command(&self) -> String {
        let api = match self.capabilities.api {
            Api::Webgl2 => None,
            Api::Webgl1 => Some(Api::Es2),
            api => Some(api),
        };
        let api = api.map(|api| ["--api".into(), api.to_string()]).into_iter().flatten();
        // Unlike the other commands, this one takes few objects unless it is told.
        let (case, mut words) = (&self.job.case, vec!["cuberace".to_string(), "export".into()]);
        words.extend(case.with(Flag::Cubes.default_setting()).arguments());
        words.extend(["--cubes".into(), case.cubes.to_string()].into_iter().chain(api));
        if self.size != Size::default() {
            words.extend(["--size".into(), self.size.to_string()]);
        }
        shell_words(words.into_iter().chain(["--output".into(), self.file_name.into()]))
    }
}

/// Words as a shell takes them, safe to put in a comment.
fn shell_words(words: impl IntoIterator<Item = String>) -> String {
    let quoted = |word: String| shlex::try_quote(&sanitize(&word)).unwrap_or_default().into_owned();
    words.into_iter().map(quoted).join(" ")
}

/// The oldest version that has what the case needs, so that the program runs on most machines.
fn version_to_ask_for(job: &Job, capabilities: &Capabilities) -> (u32, u32) {
    let needed = match capabilities.api {
        Api::Es1 => (1, 1),
        Api::Es2 => (2, 0),
        Api::Es3 => (3, 0),
        _ if job.case.upload == Upload::Persistent => (4, 4),
        _ if job.mode.about.needs.contains(&Feature::MultiDrawIndirect) => (4, 3),
        _ if job.case.position_type == PositionType::Fixed => (4, 1),
        _ => (3, 3),
    };
    needed.min(capabilities.version)
}
