//! Results made up in code, with times that a test chooses.

use std::collections::HashMap;

use cuberace::dataset::case::{Api, Batching, Case, Cubes, Flag, ModeName};
use cuberace::report::{self, Collection, Format, InputFile, TextLayout};
use cuberace::results::*;

pub const MODES: [&str; 9] = [
    "immediate",
    "immediate-emulated",
    "display-list",
    "display-list-emulated",
    "client-arrays",
    "vbo",
    "vao",
    "instanced",
    "indirect",
];

/// A case from words such as `vbo batch=merged index=u8`.
pub fn case(words: &str) -> Case {
    let mut words = words.split(' ');
    let mut case = Case { mode: ModeName(words.next().unwrap().into()), ..Case::default() };
    for (name, value) in words.map(|word| word.split_once('=').unwrap()) {
        let flag = Flag::ALL.iter().find(|flag| flag.to_string() == name).unwrap();
        case.set(flag.parse(value).unwrap());
    }
    case
}

/// Twelve rounds within 2% of `ms`, with 40% of each spent submitting.
pub fn timed(case: Case, ms: f64) -> CaseResult {
    let mut random = fastrand::Rng::with_seed(ms.to_bits());
    let sample = |round| {
        let frame_ms = ms * (0.98 + 0.04 * random.f64());
        Sample { round, frames: 1, frame_ms, submit_ms: frame_ms * 0.4 }
    };
    let rounds: Vec<Sample> = (0..12).map(sample).collect();
    let cubes = u64::from(case.cubes.0);
    let draw_calls = if case.batch == Batching::Merged { 1 } else { cubes };
    let timings =
        Timings { setup_ms: Some(1.5), limit: Limit::Pixels, ..Timings::of(rounds).unwrap() };
    CaseResult {
        per_frame: Some(PerFrame {
            gl_calls: 2 * draw_calls + 4,
            draw_calls,
            bytes_sent: 876 * cubes,
            vertices: 36 * cubes,
            triangles: 12 * cubes,
            vertex_shader_runs: Some(8 * cubes),
        }),
        ..CaseResult::new(case, Vec::new(), Outcome::Ok(timings))
    }
}

pub fn unsupported(words: &str, reason: &str) -> CaseResult {
    CaseResult::new(case(words), Vec::new(), Outcome::Unsupported(reason.into()))
}

/// A run of these cases, with the speed-ups that `bench` would give them.
pub fn run_of(mut results: Vec<CaseResult>) -> Results {
    add_speedups(&mut results);
    Results {
        format: FORMAT,
        method: Method::CURRENT,
        version: "0.1.0".into(),
        label: None,
        partial: false,
        settings: Settings { debug_build: false, ..Settings::default() },
        host: Machine { os: "Linux".into(), cpu: "Test CPU".into(), browser: None },
        warnings: Vec::new(),
        gl: Driver {
            vendor: "Test".into(),
            renderer: "Test GPU".into(),
            version: "4.6".into(),
            api: Api::Compat,
            software: false,
        },
        empty_frame_ms: Estimate::of([0.001]),
        results,
        follow_ups: Vec::new(),
        prices: Vec::new(),
        own_paths: Vec::new(),
        picture: None,
    }
}

pub fn run(cases: &[(&str, f64)]) -> Results {
    run_of(cases.iter().map(|&(words, ms)| timed(case(words), ms)).collect())
}

/// The sixteen cases of a default run, at a time given by each one's place.
pub fn default_run(mut ms: impl FnMut(usize) -> f64) -> Results {
    let per_object = MODES[..7].iter().map(|mode| case(mode));
    let merged = MODES.iter().map(|mode| Case { batch: Batching::Merged, ..case(mode) });
    run_of(per_object.chain(merged).enumerate().map(|(at, case)| timed(case, ms(at))).collect())
}

/// A run of two cases. Different times keep two of them from being taken for copies.
pub fn pair(immediate: f64, vbo: f64) -> Results {
    run(&[("immediate", immediate), ("vbo", vbo)])
}

/// A default run as a GPU gives it: the cases differ by 1000x.
pub fn gpu_run() -> Results {
    let per_object = [40.0, 30.0, 9.0, 7.0, 15.0, 5.0, 4.0];
    let merged = [20.0, 12.0, 0.054, 0.055, 3.0, 0.054, 0.054, 0.055, 0.3];
    let times = [&per_object[..], &merged].concat();
    let mut run = default_run(|at| times[at]);
    run.empty_frame_ms = Estimate::of([0.03]);
    for (timings, ms) in timings_of(&mut run).zip(times) {
        timings.limit = if ms < 0.5 { Limit::Vertices } else { Limit::Cpu };
    }
    run
}

/// Any mix of flags, statuses, magnitudes and long text.
pub fn random_run(random: &mut fastrand::Rng) -> Results {
    let flags: Vec<Flag> = Flag::ALL.iter().copied().filter(|_| random.u8(..4) == 0).collect();
    let long = |random: &mut fastrand::Rng| ["word ", "x", "机"][random.usize(..3)].repeat(70);
    let mut results = Vec::new();
    for _ in 0..random.usize(..16) {
        let mut case = case(MODES[random.usize(..9)]);
        if random.u8(..12) == 0 {
            case.mode.0 = long(random);
        }
        for flag in &flags {
            random.choice(flag.choices()).into_iter().for_each(|setting| case.set(setting));
        }
        if flags.contains(&Flag::Cubes) {
            case.cubes = Cubes([1, 1000, Cubes::MAX][random.usize(..3)]);
        }
        results.push(match random.u8(..6) {
            0 => CaseResult::new(case, Vec::new(), Outcome::WrongPicture(long(random))),
            _ => timed(case, 10f64.powf(random.f64() * 11.0 - 5.0)),
        });
    }
    let mut run = run_of(results);
    (run.label, run.gl.renderer) = (Some(long(random)), long(random));
    run.warnings.push(long(random));
    run.settings.fps = random.bool().then_some(59.94);
    for timings in timings_of(&mut run) {
        timings.cubes_at_fps =
            Some(CubesAtFps { cubes: random.u32(..Cubes::MAX), at_least: random.bool() });
    }
    run
}

pub fn timings_of(run: &mut Results) -> impl Iterator<Item = &mut Timings> {
    run.results.iter_mut().filter_map(CaseResult::timings_mut)
}

pub fn without_styles(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// What a terminal of 80 columns shows by default.
pub fn table(results: &Results) -> String {
    without_styles(&report::for_terminal(results, TextLayout::new(80, false)))
}

/// What it shows with `--details`.
pub fn details(results: &Results) -> String {
    without_styles(&report::for_terminal(results, TextLayout::new(80, true)))
}

pub fn json(run: &Results) -> String {
    report::render(run, Format::Json).unwrap()
}

pub fn csv_rows(text: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn html(files: &Collection) -> String {
    report::render_collection(files, Format::Html).unwrap()
}

/// Text on one line with single spaces, so that a test need not know where it wraps.
pub fn flowed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The runs as files named `1.json`, `2.json` and so on.
pub fn collection(runs: impl IntoIterator<Item = Results>) -> Collection {
    let texts: Vec<String> = runs.into_iter().map(|run| json(&run)).collect();
    let file = |(number, text)| InputFile::new(&format!("{number}.json"), String::as_bytes(text));
    Collection::read((1..).zip(&texts).map(file)).unwrap()
}

/// A run in which `vbo` starts behind `immediate` and ends ahead.
pub fn sweep() -> Results {
    run(&[
        ("immediate cubes=1", 1.0),
        ("vbo cubes=1", 2.0),
        ("immediate cubes=10k", 90.0),
        ("vbo cubes=10k", 30.0),
    ])
}

/// Puts `text` into every field that a user or a driver fills.
pub fn with_text_everywhere(mut run: Results, text: &str) -> Results {
    run.results.push(unsupported("other", text));
    for result in &mut run.results {
        result.case.mode.0 += text;
        result.case.mesh = format!("{text}.obj").replace('/', "").into();
    }
    let (gl, host) = (&mut run.gl, &mut run.host);
    for field in [&mut gl.vendor, &mut gl.renderer, &mut gl.version, &mut host.os, &mut host.cpu] {
        *field = text.into();
    }
    (run.label, run.picture, run.version) = (Some(text.into()), Some(text.into()), text.into());
    run.warnings.push(text.into());
    run
}

/// A black JPEG file in base64.
pub fn jpeg(width: u32) -> String {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(width, 18).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    base64::Engine::encode(&base64::prelude::BASE64_STANDARD, jpeg.get_ref())
}

/// Makes one of a run's modes a user's own path that passed.
pub fn with_path(mut run: Results, name: &str, source: &str) -> Results {
    let (name, source) = (ModeName(name.into()), source.into());
    let verdict = Verdict::Passed;
    run.own_paths.push(OwnPathResult {
        name,
        source,
        verdict,
        reason: None,
        pictures: None,
        headers: Vec::new(),
        uses: None,
    });
    run
}

/// Makes every case of a run's last own path go wrong.
pub fn failing(mut run: Results, verdict: Verdict, reason: &str) -> Results {
    let path = run.own_paths.last_mut().unwrap();
    (path.verdict, path.reason) = (verdict, Some(reason.into()));
    let first_line = reason.lines().next().unwrap().into();
    let outcome = if verdict == Verdict::WrongPicture {
        let [drawn, expected, difference] = [32, 40, 48].map(jpeg);
        path.pictures = Some(ComparedPictures { objects: 8, drawn, expected, difference });
        Outcome::WrongPicture(first_line)
    } else {
        Outcome::Failed(first_line)
    };
    for result in run.results.iter_mut().filter(|result| result.case.mode == path.name) {
        *result = CaseResult::new(result.case.clone(), Vec::new(), outcome.clone());
    }
    run
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in: {text}");
    }
}
