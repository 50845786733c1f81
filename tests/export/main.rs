//! Exported programs, compiled and run, against the pictures that cuberace draws.

mod c;
#[path = "../common/mod.rs"]
mod common;
mod own_mode;
mod page;
#[path = "../../docs/lab/range_elements.rs"]
#[allow(unsafe_op_in_unsafe_fn)] // as in `paths`
mod range_elements;

use common::{SIZE, cubes, execute, open, random_job};
use cuberace::dataset::case::{Api, Flag, MeshName, Shape, Value};
use cuberace::draw::{self, Mode};
use cuberace::gl::Capabilities;
use cuberace::measure::Bench;
use cuberace::measure::harness::Target;
use cuberace::measure::plan::Job;
use cuberace::paths::{material, translation}; // for `range_elements`
use cuberace::teaching::export::Export;
use cuberace::teaching::listing::Language;
use image::RgbImage;

/// The moment that is compared: well into the orbit and the motion.
const FRAME: u32 = 100;
const SECONDS: f64 = FRAME as f64 / 60.0;

/// Reads `mode flag=value …`.
fn job(line: &str) -> Job {
    let (mode, settings) = line.split_once(' ').unwrap_or((line, ""));
    let mut flags = cubes(1);
    for (name, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
        let flag = Flag::ALL.iter().find(|flag| flag.to_string() == name).unwrap();
        flags.set(flag.parse(value).unwrap());
    }
    Job::fitted(Mode::parse(mode).unwrap(), &flags)
}

fn program(bench: &mut Bench, job: &Job, capabilities: &Capabilities) -> anyhow::Result<String> {
    let file_name = if capabilities.api.is_webgl() { "cube.html" } else { "cube.c" };
    Export { job, capabilities, size: SIZE, file_name }.program(&mut bench.scenes)
}

/// An exported program, and the picture that it should draw.
struct Trial {
    name: String,
    program: String,
    expected: RgbImage,
}

/// The chosen cases, and then random ones that have something to see.
fn trials(api: Api, chosen: &[&str], random_count: usize) -> Vec<Trial> {
    let mut bench = open(if api.is_webgl() { Api::Core } else { api });
    let capabilities = match api {
        Api::Webgl1 => Language::JavaScript.context(&Capabilities::new(Api::Es2, (2, 0), "")),
        Api::Webgl2 => Language::JavaScript.context(bench.capabilities()),
        _ => bench.capabilities().clone(),
    };
    let target = Target::new(&bench.renderer, SIZE).unwrap();
    // `None` if one of the two contexts lacks something that the case needs.
    let mut trial = |job: Job| {
        let name = format!("--api {api} {}", job.case.arguments().join(" "));
        let mesh = bench.mesh_stats(&job).expect(&name);
        job.possible(&capabilities, mesh).and(job.possible(bench.capabilities(), mesh)).ok()?;
        let program = program(&mut bench, &job, &capabilities).expect(&name);
        let mut prepared = bench.prepare(&job).expect(&name);
        let params = prepared.frame_params(&target, FRAME);
        let expected = prepared.picture(params).unwrap().upright();
        Some(Trial { name, program, expected })
    };
    let mut trials: Vec<Trial> = chosen.iter().map(|line| trial(job(line)).expect(line)).collect();
    let mut random = fastrand::Rng::with_seed(api as u64);
    // Where two faces of `cube-faces` meet, two lines lie in one place and rounding picks one.
    let has_ties = |job: &Job| {
        job.case.mesh == MeshName::BuiltIn(Shape::CubeFaces) && !job.case.primitive.has_faces()
    };
    let jobs = std::iter::repeat_with(|| random_job(&mut random)).filter(|job| !has_ties(job));
    let others = jobs.filter_map(trial);
    trials.extend(others.filter(|trial| covered(&trial.expected) > 200).take(random_count));
    trials
}

fn covered(picture: &RgbImage) -> usize {
    picture.pixels().filter(|&&pixel| pixel != picture[(0, 0)]).count()
}

/// All but `percent` of the covered pixels must have a pixel within `reach` in the other picture
/// that is within `levels` of them.
#[derive(Clone, Copy)]
struct Tolerance {
    reach: u32,
    levels: u8,
    percent: usize,
}

#[track_caller]
fn assert_alike(name: &str, drawn: &RgbImage, expected: &RgbImage, tolerance: Tolerance) {
    let Tolerance { reach, levels, percent } = tolerance;
    let unmatched = |one: &RgbImage, other: &RgbImage| {
        let is_matched = |&(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
            let [xs, ys] = [x, y].map(|at| at.saturating_sub(reach)..=at + reach);
            let mut near =
                itertools::iproduct!(xs, ys).filter_map(|(x, y)| other.get_pixel_checked(x, y));
            near.any(|near| (0..3).all(|channel| near[channel].abs_diff(pixel[channel]) <= levels))
        };
        one.enumerate_pixels().filter(|pixel| !is_matched(pixel)).count()
    };
    let (wrong, covered) =
        (unmatched(drawn, expected).max(unmatched(expected, drawn)), covered(expected));
    assert!(
        covered > 50 && 100 * wrong <= percent * covered,
        "{name}: {wrong} of {covered} pixels differ"
    );
}

#[test]
fn what_cannot_be_exported_says_why_and_leaves_the_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, name, status, why) in [
        ("--mode display-list", "a.html", 1, "WebGL 2 does not have display lists; try --mode vbo"),
        ("--style wireframe", "a.HTML", 1, "WebGL 2 does not have glPolygonMode"),
        ("", "a.py", 2, "ending in .c or .html"),
    ] {
        let file = folder.path().join(name);
        std::fs::write(&file, "mine").unwrap();
        let ended = execute(&format!("export {flags} --output {}", file.display()));
        ended.expect(status);
        assert!(ended.stderr.contains(why), "{}", ended.stderr);
        assert_eq!(std::fs::read_to_string(file).unwrap(), "mine");
    }
}
