//! The code that places and moves an exported scene, with the numbers that cuberace itself uses.

use anyhow::Result;
use itertools::Itertools;
use minijinja::context;
use minijinja::value::Serde;

use super::data::{ExportedData, number};
use super::layout::indented;
use crate::dataset::case::Size;
use crate::dataset::scene::{
    FIRST_PHASE, FRAMES_A_CYCLE, FRAMES_A_TURN, HUE_STEPS, SPACING, STRAY, STRETCH, TWIST, WAVE,
};
use crate::dataset::scene::{Scene, VertexFormat};
use crate::measure::harness::{LIGHT, Pattern};
use crate::teaching::listing::{CodeLine, Language, Used, fill};

/// An exported program moves by the clock, as fast as the window does at this rate.
const FRAMES_A_SECOND: f32 = 60.0;

/// The functions from `place_cubes` to `make_scene`, after their constants.
pub fn code(
    scene: &Scene,
    size: Size,
    data: &ExportedData,
    used: &Used,
    language: Language,
) -> Result<Vec<CodeLine>> {
    let camera = scene.camera(scene.viewpoint(0), size.aspect());
    let list = |column: [f32; 4]| column.into_iter().map(number).join(", ");
    let values = context! {
        data => Serde(data),
        used => Serde(used.words()),
        motion => Serde(scene.case.motion),
        pattern => Serde(used.has("texels").then(|| Pattern::of(scene))),
        has_materials => scene.materials() > 1,
        is_lit => scene.mesh.format != VertexFormat::Colored,
        swings => scene.mesh.is_flat(),
        view_translation => list(camera.view.w_axis.to_array()),
        projection => Serde(camera.projection.to_cols_array_2d().map(list)),
    };
    let functions = indented(&fill(include_str!("scene.in"), language, values)?);
    Ok([constants(scene, &Used::by(&functions), language), functions].join(&CodeLine::default()))
}

fn constants(scene: &Scene, used: &Used, language: Language) -> Vec<CodeLine> {
    let (cells, viewpoint) = (scene.lattice.cells(), scene.viewpoint(0));
    let seconds = |frames: u32| frames as f32 / FRAMES_A_SECOND;
    let whole = [("ACROSS", cells.x), ("HIGH", cells.y), ("DEEP", cells.z)];
    let real = [
        ("SPACING", SPACING),
        ("STRAY", STRAY),
        ("WAVE_X", WAVE.x),
        ("WAVE_Y", WAVE.y),
        ("WAVE_Z", WAVE.z),
        ("TWIST", TWIST),
        ("STRETCH", STRETCH),
        ("FIRST_PHASE", FIRST_PHASE),
        ("SECONDS_A_CYCLE", seconds(FRAMES_A_CYCLE)),
        ("SECONDS_A_TURN", seconds(FRAMES_A_TURN)),
        ("FIRST_YAW", viewpoint.yaw),
        ("PITCH", viewpoint.pitch),
        ("HUE_A_MATERIAL", HUE_STEPS[0]),
        ("HUE_A_CHANNEL", HUE_STEPS[1]),
        ("LIGHT_X", LIGHT.x),
        ("LIGHT_Y", LIGHT.y),
        ("LIGHT_Z", LIGHT.z),
    ];
    let all = (whole.into_iter().map(|(name, value)| ("int", name, value.to_string())))
        .chain(real.map(|(name, value)| ("double", name, number(value))))
        .chain([("double", "PI", std::f64::consts::PI.to_string())]);
    let declare = |(c_type, name, value)| {
        let head = language.pick(format!("const {c_type}"), "const".into());
        CodeLine::new(0, format!("{head} {name} = {value};"))
    };
    all.filter(|constant| used.has(constant.1)).map(declare).collect()
}
